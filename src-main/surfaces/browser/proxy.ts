import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import type { Socket } from 'node:net';
import { isOnSites, isWeb } from '../../../src-shared/sites.ts';
import { Refused } from '../surface.ts';

/** The system's proxy for an address, as a PAC file would give it: "DIRECT", or such as "PROXY proxy.example:3128". */
export type ResolveProxy = (url: string) => Promise<string>;

const SCHEMES = new Map([
  ['PROXY', 'http'],
  ['HTTPS', 'https'],
]);
/** Stands for any site. Nothing is sent to it. */
const ANY_HOST = 'example.com';
const THIS_COMPUTER = ['localhost', '127.0.0.1', '[::1]'];

/** The proxy's origin, or undefined for a direct connection. Of several, only the first is used. */
export async function proxyFor(resolve: ResolveProxy, url: URL | string): Promise<string | undefined> {
  const [kind = '', address] = (await resolve(String(url))).split(';')[0]!.trim().split(/\s+/);
  if (kind === 'DIRECT') return undefined;
  if (SCHEMES.has(kind)) return `${SCHEMES.get(kind)}://${address}`;
  throw new Refused(
    'no-permission',
    `This computer uses a ${kind} proxy, and the background browser works only with an HTTP or HTTPS one.`,
  );
}

/** The answer to a GET that goes the way that the system says. */
export async function get(
  resolve: ResolveProxy,
  url: URL,
  options: Pick<http.RequestOptions, 'headers' | 'signal'>,
): Promise<http.IncomingMessage> {
  const proxy = await proxyFor(resolve, url);
  const client = url.protocol === 'https:' ? https : http;
  const agent = new client.Agent({ proxyEnv: { HTTP_PROXY: proxy, HTTPS_PROXY: proxy } });
  return new Promise((answer, fail) => client.get(url, { ...options, agent }, answer).on('error', fail));
}

/** A connection to `authority`, which is a host and its port, through a proxy. */
export async function tunnelThrough(proxy: string, authority: string): Promise<Socket> {
  const client = proxy.startsWith('https:') ? https : http;
  const request = client.request(proxy, {
    method: 'CONNECT',
    path: authority,
    headers: { host: authority },
    agent: false,
  });
  const [{ statusCode }, socket] = (await once(request.end(), 'connect')) as [http.IncomingMessage, Socket];
  if (statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`The proxy answered ${statusCode}.`);
}

/**
 * The way that one browser's requests go. Chromium takes either the system's proxy settings or ours, and it needs ours for
 * its WebSockets. So the system's are copied when it starts, and each request is checked against them.
 */
export class Routes {
  readonly #resolve: ResolveProxy;
  readonly #proxies: { http?: string; https?: string };
  /** The sites that the system exempts, as far as they could be known beforehand. */
  readonly #direct: string[];

  static async of(resolve: ResolveProxy, sites: string[] = []): Promise<Routes> {
    const proxiesOf = (host: string) =>
      Promise.all(['http', 'https'].map((scheme) => proxyFor(resolve, `${scheme}://${host}/`)));
    const [plain, secure] = await proxiesOf(ANY_HOST);
    // A model names the sites, and a semicolon in one would add a rule to Chromium's list.
    const plainSites = sites.filter((site) => /^[\w.:[\]-]+$/.test(site));
    const direct = [];
    for (const site of plain || secure ? [...THIS_COMPUTER, ...plainSites] : []) {
      if (!(await proxiesOf(site)).some(Boolean)) direct.push(site);
    }
    return new Routes(resolve, { http: plain, https: secure }, direct);
  }

  private constructor(resolve: ResolveProxy, proxies: { http?: string; https?: string }, direct: string[]) {
    this.#resolve = resolve;
    this.#proxies = proxies;
    this.#direct = direct;
  }

  /** Chromium's `proxy` preference. It takes the proxy that is listed for "socks" for WebSockets, whatever its scheme. */
  preference(socketProxy: string): object {
    const { http: plain = 'direct://', https: secure = 'direct://' } = this.#proxies;
    const exempt = this.#direct.flatMap((site) =>
      ['http://', 'https://', 'http://*.', 'https://*.'].map((start) => start + site),
    );
    return {
      mode: 'fixed_servers',
      server: `http=${plain};https=${secure};socks=${socketProxy}`,
      bypass_list: ['<-loopback>', ...exempt].join(';'),
    };
  }

  /** Throws if the browser would send this another way than the system says. */
  async check(url: URL): Promise<void> {
    if (!isWeb(url)) return;
    const taken = isOnSites(url, this.#direct)
      ? undefined
      : this.#proxies[url.protocol === 'https:' ? 'https' : 'http'];
    const wanted = await proxyFor(this.#resolve, url);
    if (wanted === taken) return;
    throw new Refused(
      'no-permission',
      wanted
        ? `This computer has another proxy for ${url.host} than the background browser started with, so nothing was sent there.`
        : `This computer exempts ${url.host} from its proxy. The background browser reaches it only in a task that starts with it among its sites.`,
    );
  }
}
