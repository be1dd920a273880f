// Opening an app or a web address.
import type { Risk } from '../../../src-shared/protocol/requests.ts';
import { isDocumentFile, isOrdinaryApp } from './apps.ts';
import { risky, safe, type Verdict } from './verdict.ts';
import { riskOfCommand } from './wording.ts';

export function judgeOpening({ app = '', url }: { app?: string; url?: string }): Verdict {
  const risk = url === undefined ? (isOrdinaryApp(app) ? undefined : 'install') : riskOfAddress(new URL(url));
  return risk ? risky(risk, 'address') : safe('ordinary-address');
}

/** A link to "#" or to a script is a button in a link's clothes. */
export function isOrdinaryLink(href: string | undefined): boolean {
  const address = href && !href.endsWith('#') ? URL.parse(href, 'https://relative.invalid') : null;
  return address !== null && !riskOfAddress(address) && !riskOfWord(address.pathname.split('/').findLast(Boolean));
}

/** An ordinary web address carries no login, and is no command with arguments, such as /delete?id=7. */
function riskOfAddress({ protocol, host, username, password, pathname, search, searchParams }: URL): Risk | undefined {
  if (protocol === 'file:' && host === '' && isDocumentFile(pathname)) return undefined;
  if (!['http:', 'https:'].includes(protocol) || username || password) return 'other';
  return riskOfWord(search && pathname.split('/').at(-1)) ?? riskOfWord(searchParams.get('action'));
}

const riskOfWord = (word: string | null | undefined): Risk | undefined =>
  word && /^[a-z]+$/.test(word) ? riskOfCommand(word) : undefined;
