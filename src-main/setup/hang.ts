import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const TOLD_FOR_MS = 7 * 24 * 60 * 60_000;

/** Where the app leaves the name of a native call that never returned, as it ends itself. */
export const hangFile = (home: string): string => join(home, 'hung-call');

/** Tells of that for a week. */
export function lastHang(home: string): string | undefined {
  const file = hangFile(home);
  const when = statSync(file, { throwIfNoEntry: false })?.mtime;
  if (!when || Date.now() - when.getTime() > TOLD_FOR_MS) return undefined;
  const day = when.toISOString().slice(0, 10);
  return `On ${day} Chaperone ended itself, because macOS did not return from ${readFileSync(file, 'utf8')}. Report it.`;
}
