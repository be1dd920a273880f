/** The base address of an OpenAI-compatible server in its one spelling, or undefined. A bare host means its `/v1`. */
export function parseServerAddress(text: string): string | undefined {
  const url = URL.parse(text.trim());
  // A password in an address would be stored and shown in the clear.
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password || url.search)
    return undefined;
  return `${url.origin}${url.pathname.replace(/\/+$/, '') || '/v1'}`;
}

/** Whether the address can only be this computer's. */
export const isLoopback = ({ hostname }: URL): boolean =>
  hostname === 'localhost' || hostname === '[::1]' || /^127(\.\d+){3}$/.test(hostname);
