import { lookup } from 'node:dns/promises';
import { BlockList, isIPv6 } from 'node:net';

/** This computer, and then the local network. */
const RANGES = [
  ['127.0.0.0/8', '0.0.0.0/8', '::1/128', '::/128'],
  ['10.0.0.0/8', '100.64.0.0/10', '169.254.0.0/16', '172.16.0.0/12', '192.168.0.0/16', 'fc00::/7', 'fe80::/10'],
];
const familyOf = (address: string) => (isIPv6(address) ? 'ipv6' : 'ipv4');

/** 0 for this computer, 1 for the local network and 2 for the internet. */
function distanceOf(address: string): number {
  const index = RANGES.findIndex((ranges) => {
    const list = new BlockList();
    for (const [start = '', bits] of ranges.map((range) => range.split('/')))
      list.addSubnet(start, Number(bits), familyOf(start));
    return list.check(address, familyOf(address));
  });
  return index === -1 ? RANGES.length : index;
}

/** The addresses of a URL's host. Browsers take every name under localhost for this computer. */
export async function addressesOf({ hostname }: URL): Promise<{ address: string; family: number }[]> {
  return lookup(hostname.replace(/^\[|\]$/g, '').replace(/^.*\.localhost$/, 'localhost'), { all: true });
}

/**
 * Chromium keeps a page from the internet away from this computer and its network, but cannot where a proxy makes the
 * connection. So the relay does: a page may reach only what is no nearer than itself.
 */
export async function mayReach(origin: string | undefined, addresses: { address: string }[]): Promise<boolean> {
  const wanted = Math.min(...addresses.map(({ address }) => distanceOf(address)));
  if (wanted === RANGES.length) return true;
  const page = URL.parse(origin ?? '');
  const own = page ? await addressesOf(page).catch(() => []) : [];
  return own.length > 0 && own.every(({ address }) => distanceOf(address) <= wanted);
}
