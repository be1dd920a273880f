import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { connect, isIP, type AddressInfo, type LookupFunction } from 'node:net';
import type { Duplex } from 'node:stream';
import * as tls from 'node:tls';
import { newCertificate } from './certificate.ts';
import { messagesOf } from './messages.ts';
import { addressesOf, mayReach } from './nearness.ts';

export interface SocketRules {
  allowsSocket(url: URL): boolean;
  /** `gone` aborts when the server has hung up. */
  allowsMessage(url: URL, payload: Buffer, gone: AbortSignal): Promise<boolean>;
}

const TLS_HANDSHAKE = 0x16;
/** Of one socket, behind a message that is held. */
const MOST_WAITING = { bytes: 64 << 20, messages: 10_000 };

/**
 * DevTools cannot hold a WebSocket, and a script in the page could be gone round and would miss workers. So the browser
 * is given this proxy for its WebSockets alone. To read a wss: socket, it ends the TLS with a key that only this one
 * browser trusts, and checks the server's certificate itself.
 */
export class SocketRelay {
  /** Until it has rules, it lets nothing through. */
  rules: SocketRules | undefined;
  readonly #server = createServer((request) => request.destroy());
  readonly #certificate = newCertificate();
  readonly #streams = new Set<Duplex>();
  #trust: tls.SecureContext | undefined;

  static async start(): Promise<SocketRelay> {
    const relay = new SocketRelay();
    relay.#server.on('connect', ({ url }, tunnel) => void relay.#accept(url!, tunnel).catch(() => tunnel.destroy()));
    await once(relay.#server.listen(0, '127.0.0.1'), 'listening');
    return relay;
  }

  /** Chromium takes the proxy that is listed for "socks" for WebSockets, whatever that proxy's own scheme. */
  get browserArguments(): string[] {
    const { port } = this.#server.address() as AddressInfo;
    return [
      `--proxy-server=http=direct://;https=direct://;socks=http://127.0.0.1:${port}`,
      '--proxy-bypass-list=<-loopback>',
      `--ignore-certificate-errors-spki-list=${this.#certificate.pin}`,
    ];
  }

  close(): void {
    this.rules = undefined;
    this.#server.close().closeAllConnections();
    for (const stream of this.#streams) stream.destroy();
  }

  #keep<Stream extends Duplex>(stream: Stream): Stream {
    this.#streams.add(stream);
    return stream.on('error', () => stream.destroy()).on('close', () => this.#streams.delete(stream));
  }

  async #accept(authority: string, tunnel: Duplex): Promise<void> {
    this.#keep(tunnel).write('HTTP/1.1 200 OK\r\n\r\n');
    await once(tunnel, 'readable');
    const start = tunnel.read() as Buffer;
    tunnel.unshift(start);
    const isSecure = start[0] === TLS_HANDSHAKE;
    const page = isSecure ? this.#keep(new tls.TLSSocket(tunnel, { isServer: true, ...this.#certificate })) : tunnel;
    // A browser's cookies for one site can be far longer than Node allows by default.
    const parser = createServer({ maxHeaderSize: 1 << 20 }, (request) => request.destroy());
    parser.emit('connection', page);
    const [request] = (await once(parser, 'upgrade')) as [IncomingMessage];
    const url = new URL(new URL(`${isSecure ? 'wss' : 'ws'}://${authority}`).origin + request.url);

    if (!this.rules?.allowsSocket(url)) return void page.destroy();
    const addresses = await addressesOf(url);
    if (!(await mayReach(request.headers.origin, addresses)) || !this.rules) return void page.destroy();
    const server = this.#keep(this.#connect(url, (_name, _options, found) => found(null, addresses)));
    server.on('close', () => page.end());
    await once(server, isSecure ? 'secureConnect' : 'connect');
    server.write(handshakeOf(request), 'latin1');
    server.pipe(page);
    await this.#pass(url, page, server);
  }

  #connect(url: URL, lookup: LookupFunction): Duplex {
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const common = { host, lookup, autoSelectFamily: true, noDelay: true };
    if (url.protocol === 'ws:') return connect({ ...common, port: Number(url.port || 80) });
    this.#trust ??= tls.createSecureContext({ ca: [...tls.getCACertificates(), ...tls.getCACertificates('system')] });
    const servername = isIP(host) ? undefined : host;
    return tls.connect({ ...common, port: Number(url.port || 443), servername, secureContext: this.#trust });
  }

  /** Messages wait their turn, also once the page has gone. Pings and pongs do not, so that the socket stays open. */
  async #pass(url: URL, page: Duplex, server: Duplex): Promise<void> {
    const gone = new AbortController();
    server.on('close', () => gone.abort());
    // What the server says after the page has gone is let go, so that its end is still heard.
    page.on('close', () => server.unpipe(page).resume());
    const waiting = { bytes: 0, messages: 0 };
    let turn = Promise.resolve();
    try {
      for await (const { kind, frames, payload } of messagesOf(page)) {
        if (kind === 'pulse') {
          server.write(frames);
          continue;
        }
        waiting.bytes += frames.length;
        if (waiting.bytes > MOST_WAITING.bytes || ++waiting.messages > MOST_WAITING.messages) server.destroy();
        if (server.destroyed) break;
        turn = turn.then(async () => {
          if (kind === 'close' || (await this.rules?.allowsMessage(url, payload, gone.signal))) server.write(frames);
          waiting.bytes -= frames.length;
          waiting.messages--;
        });
      }
    } finally {
      page.destroy();
      await turn.finally(() => server.end());
    }
  }
}

/** The browser's own handshake, but with no offer to compress, which would hide the messages. */
function handshakeOf({ url, rawHeaders }: IncomingMessage): string {
  const lines = rawHeaders.flatMap((name, index) =>
    index % 2 === 0 && name.toLowerCase() !== 'sec-websocket-extensions' ? `${name}: ${rawHeaders[index + 1]}\r\n` : [],
  );
  return `GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`;
}
