// What a path really names on the disk.
import type { Stats } from 'node:fs';
import { open, readlink, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { invalid, quote } from '../blocked.ts';

/** A shebang line, an ELF, Mach-O or Windows program, and a launcher, whatever their files are called. */
const PROGRAM_START = /^(2321|7f454c46|c[ef]faedfe|cafebabe|4d5a90|5b4465736b746f7020456e7472795d)/;
/** A Finder alias, which macOS follows although it is no link. */
const ALIAS_START = /^626f6f6b000000006d61726b/;
const START_BYTES = 16;

export function checkPath(given: string): void {
  if (!isAbsolute(withHome(given)) || /\p{Cc}/u.test(given))
    throw invalid(`${quote(given)} is not a full path. Accepted: such as "/home/me/notes.txt" or "~/notes.txt".`);
}

export const withHome = (given: string): string => given.replace(/^~(?=\/|$)/, () => homedir());

/** The path with every link followed, also one that leads to a file that is not there yet. */
export async function withoutLinks(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // There is no way back out of a missing folder, and a link could otherwise circle through one.
    if (code !== 'ENOENT' || basename(path) === '..') throw invalid(`${quote(path)} cannot be reached (${code}).`);
    const folder = await withoutLinks(dirname(path));
    const here = join(folder, basename(path));
    const target = await readlink(here).catch(() => undefined);
    return target === undefined ? here : withoutLinks(isAbsolute(target) ? target : `${folder}/${target}`);
  }
}

export const statOf = (path: string): Promise<Stats | undefined> => stat(path).catch(() => undefined);

/** Folders are compared by identity, since one folder can have several paths, in several cases. */
export async function liesIn(path: string, folder: string): Promise<boolean> {
  const [own, here] = await Promise.all([statOf(folder), statOf(path)]);
  if (own && here && own.dev === here.dev && own.ino === here.ino) return true;
  return resolve(path) !== '/' && liesIn(dirname(path), folder);
}

export async function kindByContent(path: string): Promise<'program' | 'alias' | undefined> {
  await using file = await open(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw invalid(`${quote(path)} cannot be read (${code}).`);
  });
  const start = (await file.read(Buffer.alloc(START_BYTES), 0, START_BYTES, 0)).buffer.toString('hex');
  return PROGRAM_START.test(start) ? 'program' : ALIAS_START.test(start) ? 'alias' : undefined;
}
