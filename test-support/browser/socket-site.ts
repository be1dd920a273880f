import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
// This is the ws package as Playwright carries it, so that the other end of a socket is not of our own writing.
import bundle from 'playwright-core/lib/utilsBundle';

/** A WebSocket server on loopback that keeps and echoes what it gets. With a certificate it serves wss. */
export async function serveSockets(certificate = undefined) {
  const server = certificate ? createSecureServer(certificate) : createServer();
  const sockets = new bundle.wsServer({ server, perMessageDeflate: true });
  const site = { messages: [], handshakes: [], clients: sockets.clients };
  sockets.on('connection', (socket, { headers }) => {
    site.handshakes.push(headers);
    socket.on('message', (data, binary) => {
      site.messages.push(String(data));
      socket.send(data, { binary });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `${certificate ? 'localhost' : '127.0.0.1'}:${server.address().port}`;
  function close() {
    for (const socket of sockets.clients) socket.terminate();
    server.close();
  }
  return { ...site, host, url: `${certificate ? 'wss' : 'ws'}://${host}/live`, close };
}
