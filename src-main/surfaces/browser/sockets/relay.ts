import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect, isIP, type AddressInfo, type LookupFunction, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import * as tls from 'node:tls';
import type { Page } from 'playwright-core';
import { Refused } from '../../surface.ts';
import { proxyFor, tunnelThrough, type ResolveProxy } from '../proxy.ts';
import { newCertificate } from './certificate.ts';
import { messagesOf } from './messages.ts';
import { addressesOf, mayReach } from './nearness.ts';

export interface SocketRules {
  allowsSocket(url: URL): boolean;
  /** `gone` aborts when the server has hung up. */
  allowsMessage(url: URL, payload: Buffer, gone: AbortSignal): Promise<boolean>;
}

const DOMAIN = 'relay.invalid';
const TLS_HANDSHAKE = 0x16;
/** Of one socket, behind a message that is held. */
const MOST_WAITING = { bytes: 64 << 20, messages: 10_000 };

/**
 * DevTools cannot hold a WebSocket, and a script in the page could be gone round and would miss workers. So the browser
 * is given this proxy for its WebSockets alone. To read a wss: socket, it ends the TLS with a key that only this one
 * browser trusts, and checks the server's certificate itself.
 *
 * Any user of the computer can connect to a port on loopback. So the relay serves only a client that calls it by a secret
 * name in its TLS handshake, and that name stands nowhere but in the browser's private profile.
 */
export class SocketRelay {
  /** Until it has rules, it lets nothing through. */
  rules: SocketRules | undefined;
  readonly #name = `${randomBytes(16).toString('hex')}.${DOMAIN}`;
  readonly #certificate = newCertificate();
  readonly #server = createSecureServer(this.#certificate, (request) => request.destroy());
  readonly #resolveProxy: ResolveProxy;
  readonly #streams = new Set<Duplex>();
  #trust: tls.SecureContext | undefined;
  #wasReached = false;

  static async start(resolveProxy: ResolveProxy): Promise<SocketRelay> {
    const relay = new SocketRelay(resolveProxy);
    relay.#server.on('connect', ({ url }, tunnel) => void relay.#accept(url!, tunnel).catch(() => tunnel.destroy()));
    await once(relay.#server.listen(0, '127.0.0.1'), 'listening');
    return relay;
  }

  private constructor(resolveProxy: ResolveProxy) {
    this.#resolveProxy = resolveProxy;
  }

  /** This is a secret, so it must not go on a command line, which other users can read. */
  get address(): string {
    return `https://${this.#name}:${(this.#server.address() as AddressInfo).port}`;
  }

  get browserArguments(): string[] {
    return [
      `--host-resolver-rules=MAP *.${DOMAIN} 127.0.0.1`,
      `--ignore-certificate-errors-spki-list=${this.#certificate.pin}`,
    ];
  }

  /** Throws unless a page's sockets come here. A policy that an administrator has set for the browser would outrank ours. */
  async requireUseBy(page: Page): Promise<void> {
    await page.evaluate((url) => new Promise((end) => (new WebSocket(url).onclose = () => end(0))), `wss://${DOMAIN}/`);
    if (this.#wasReached) return;
    throw new Refused(
      'no-permission',
      "A policy sets this browser's proxy, so Chaperone could not hold what its pages send on a WebSocket.",
    );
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
    if ((this.#keep(tunnel) as tls.TLSSocket).servername !== this.#name) return void tunnel.destroy();
    this.#wasReached = true;
    if (!this.rules) return void tunnel.destroy();
    tunnel.write('HTTP/1.1 200 OK\r\n\r\n');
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
    const proxy = await proxyFor(this.#resolveProxy, url);
    const line = this.#keep(
      await (proxy ? tunnelThrough(proxy, authority) : connectDirectly(url, request.headers.origin)),
    );
    if (!this.rules) return void line.destroy();
    const server: Duplex = isSecure ? this.#keep(this.#secure(url, line)) : line;
    server.on('close', () => page.end());
    if (isSecure) await once(server, 'secureConnect');
    server.write(handshakeOf(request), 'latin1');
    server.pipe(page);
    await this.#pass(url, page, server);
  }

  #secure(url: URL, socket: Socket): Duplex {
    const host = hostOf(url);
    this.#trust ??= tls.createSecureContext({ ca: [...tls.getCACertificates(), ...tls.getCACertificates('system')] });
    const servername = isIP(host) ? undefined : host;
    return tls.connect({ socket, host, servername, secureContext: this.#trust });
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

const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$/g, '');

/** `origin` is the page's. The addresses that were judged are the ones that are connected to. */
async function connectDirectly(url: URL, origin: string | undefined): Promise<Socket> {
  const addresses = await addressesOf(url);
  if (!(await mayReach(origin, addresses))) throw new Error('The page may not reach that address.');
  const lookup: LookupFunction = (_name, _options, found) => found(null, addresses);
  const port = Number(url.port || (url.protocol === 'ws:' ? 80 : 443));
  const socket = connect({ host: hostOf(url), port, lookup, autoSelectFamily: true, noDelay: true });
  await once(socket, 'connect');
  return socket;
}

/** The browser's own handshake, but with no offer to compress, which would hide the messages. */
function handshakeOf({ url, rawHeaders }: IncomingMessage): string {
  const lines = rawHeaders.flatMap((name, index) =>
    index % 2 === 0 && name.toLowerCase() !== 'sec-websocket-extensions' ? `${name}: ${rawHeaders[index + 1]}\r\n` : [],
  );
  return `GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`;
}
