import { LRUCache } from 'lru-cache';
import { setTimeout as sleep } from 'node:timers/promises';
import robotsParser from 'robots-parser';
import { isOnSites, isWeb } from '../../../src-shared/sites.ts';
import { Refused } from '../surface.ts';
import { get, type ResolveProxy } from './proxy.ts';

type Rules = ReturnType<typeof robotsParser>;

const AGENT = 'Chaperone';
const PACE_MS = 1_000;
/** A tab answers nothing while its request is held, so a longer wait is left to the model. */
const LONGEST_WAIT_MS = 3_000;
const FETCH_MS = 5_000;
const RULES_MS = 60 * 60_000;
/** The least that RFC 9309 asks a reader to take. */
const MOST_BYTES = 512_000;
const MOST_REDIRECTS = 5;
const WAY_OUT = 'Only the user can lift this for the site, in Settings.';

/** Paces the pages that tasks ask of each site, and keeps to its robots.txt. All tasks share one. */
export class Manners {
  readonly #exempt: () => string[];
  readonly #resolveProxy: ResolveProxy;
  readonly #rules = new LRUCache<string, Rules>({ max: 100, ttl: RULES_MS });
  readonly #lastAt = new LRUCache<string, number>({ max: 1_000 });

  constructor(exempt: () => string[], resolveProxy: ResolveProxy) {
    this.#resolveProxy = resolveProxy;
    this.#exempt = exempt;
  }

  /** Returns when the page may be asked for. Unless it `isPaced`, as a redirect is not, only robots.txt is checked. */
  async admit(url: URL, sites: string[] | undefined, isPaced: boolean): Promise<void> {
    if (isOnSites(url, this.#exempt())) return;
    const rules = this.#rules.get(url.origin) ?? (await fetchRules(this.#resolveProxy, url, sites));
    this.#rules.set(url.origin, rules, { noUpdateTTL: true });
    if (rules.isDisallowed(url.href, AGENT)) {
      throw new Refused('off-limits', `The robots.txt of ${url.host} keeps agents from that page. ${WAY_OUT}`);
    }
    if (!isPaced) return;

    const gap = Math.max(PACE_MS, (rules.getCrawlDelay(AGENT) ?? 0) * 1_000);
    const now = performance.now();
    const wait = Math.max(0, (this.#lastAt.get(url.host) ?? -Infinity) + gap - now);
    if (wait > LONGEST_WAIT_MS) {
      throw new Refused('no-effect', `${url.host} asks for a pause between pages. Wait ${Math.ceil(wait / 1_000)} s.`);
    }
    this.#lastAt.set(url.host, now + wait);
    await sleep(wait);
  }
}

async function fetchRules(resolveProxy: ResolveProxy, page: URL, sites: string[] | undefined): Promise<Rules> {
  const url = new URL('/robots.txt', page.origin);
  try {
    return robotsParser(url.href, await fetchText(resolveProxy, url, sites, AbortSignal.timeout(FETCH_MS)));
  } catch {
    throw new Refused('no-effect', `${page.host} did not answer for its robots.txt, so no page was asked of it.`);
  }
}

/** Empty where the site has no such file, or has put it where the task may not go. */
async function fetchText(
  resolveProxy: ResolveProxy,
  url: URL,
  sites: string[] | undefined,
  signal: AbortSignal,
  hops = 0,
): Promise<string> {
  if (hops > MOST_REDIRECTS || !isWeb(url) || !isOnSites(url, sites)) return '';
  const response = await get(resolveProxy, url, { signal, headers: { 'user-agent': AGENT } });
  if (response.statusCode! >= 300) {
    response.destroy();
    if (response.statusCode! >= 500) throw new Error(response.statusMessage);
    const next = response.headers.location;
    return next ? fetchText(resolveProxy, new URL(next, url), sites, signal, hops + 1) : '';
  }
  let text = '';
  for await (const part of response.setEncoding('utf8') as AsyncIterable<string>) {
    text += part;
    if (text.length > MOST_BYTES) break;
  }
  return text;
}
