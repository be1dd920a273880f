import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { connect } from 'node:net';

/** A proxy on loopback that lists what passes. It takes every name under .test for this computer, and refuses all others. */
export async function serveProxy() {
  const passed = [];
  const tunnels = new Set();
  const server = createServer((request, response) => {
    const { hostname, port, pathname } = new URL(request.url);
    if (!hostname.endsWith('.test')) return void response.writeHead(403).end();
    const { method, headers } = request;
    if (pathname !== '/favicon.ico') passed.push(`${method} ${hostname}${pathname}`);
    const onward = forward({ host: '127.0.0.1', port, path: pathname, method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  });
  server.on('connect', ({ url }, client) => {
    const { hostname, port } = new URL(`http://${url}`);
    tunnels.add(client.on('error', () => {}));
    if (!hostname.endsWith('.test')) return void client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    passed.push(`CONNECT ${hostname}`);
    const onward = connect(Number(port), '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    client.pipe(onward.on('error', () => client.destroy())).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  function close() {
    for (const tunnel of tunnels) tunnel.destroy();
    server.close().closeAllConnections();
  }
  return { host: `127.0.0.1:${server.address().port}`, passed, close };
}
