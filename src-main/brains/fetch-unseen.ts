import { request, type IncomingMessage } from 'node:http';

/**
 * A `fetch` for the SDKs that shows the screen and the key to nobody but the server named. It follows no redirect. Node can
 * be told to fetch everything through a proxy, even from this computer, so plain HTTP takes a connection of its own.
 */
export async function fetchUnseen(address: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const url = new URL(address as string);
  if (url.protocol === 'https:') return fetch(url, { ...init, redirect: 'manual' });
  const { method, signal, body } = init;
  const headers = Object.fromEntries(new Headers(init.headers));
  const answer = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { method, headers, signal: signal ?? undefined, agent: false }, resolve)
      .on('error', reject)
      .end(body);
  });
  return new Response(answer as unknown as BodyInit, {
    status: answer.statusCode,
    headers: answer.headers as Record<string, string>,
  });
}
