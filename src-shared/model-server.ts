/** The base address of an OpenAI-compatible server in its one spelling, or undefined. A bare host means its `/v1`. */
export function parseServerAddress(given: string): string | undefined {
  const text = given.trim();
  // Only on this computer is it safe to take a missing scheme for http.
  const local = /^[^/]+:\d+(\/|$)/.test(text) && URL.parse(`http://${text}`);
  const url = local && isLoopback(local) ? local : URL.parse(text);
  // A password in an address would be stored and shown in the clear.
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password || url.search)
    return undefined;
  // The servers' own examples give the address of a request.
  const path = url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$|(?<=\/v1)\/models$/, '');
  return `${url.origin}${path || '/v1'}`;
}

/** Whether the address can only be this computer's. */
export const isLoopback = ({ hostname }: URL): boolean =>
  ['localhost', '[::1]', '0.0.0.0'].includes(hostname) || /^127(\.\d+){3}$/.test(hostname);

/** What the person is told, and a grant is held to. A gateway's path may choose the account, and plain HTTP can be overheard. */
export function nameOfServer(url: URL): string {
  const isOverheard = url.protocol === 'http:' && !isLoopback(url);
  return `${isOverheard ? url.origin : url.host}${url.pathname.replace(/(\/v1)?\/*$/, '')}`;
}
