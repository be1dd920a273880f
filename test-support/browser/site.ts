import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** A site on loopback. `pages` has HTML or a handler for each path. */
export async function serve(pages, hostname = '127.0.0.1', port = 0) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = request.url.split('?')[0];
    const body = await text(request);
    if (path !== '/favicon.ico')
      requests.push({ method: request.method, path, body, at: performance.now(), cookie: request.headers.cookie });
    const page = pages[path];
    if (typeof page === 'function') return page(response);
    response.writeHead(page === undefined ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const host = `${hostname}:${server.address().port}`;
  return { host, url: `http://${host}`, pages, requests, close: () => server.close().closeAllConnections() };
}
