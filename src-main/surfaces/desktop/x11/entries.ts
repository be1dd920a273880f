import { readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import type { InstalledApp } from '../../surface.ts';

/** An installed app, as its .desktop file describes it. Its name is untranslated, to be the same in every language. */
export interface DesktopEntry extends InstalledApp {
  /** What it may be asked for by, in lower case: its id, and its name in every language. */
  aliases: string[];
  /** What its windows may give as their class, in lower case. */
  classes: string[];
}

/** The apps that the person's own menu offers. */
export async function readDesktopEntries(): Promise<DesktopEntry[]> {
  const { XDG_DATA_HOME, XDG_DATA_DIRS } = process.env;
  const roots = [
    XDG_DATA_HOME || join(homedir(), '.local/share'),
    ...(XDG_DATA_DIRS || '/usr/local/share:/usr/share').split(':'),
  ];
  const paths = new Map<string, string>();
  for (const folder of roots.filter((root) => root.startsWith('/')).map((root) => join(root, 'applications'))) {
    const files = await readdir(folder, { recursive: true }).catch(() => []);
    for (const file of files.filter((name) => name.endsWith('.desktop'))) {
      const id = file.replaceAll('/', '-').replace(/\.desktop$/, '');
      // An earlier folder overrides a later one, which is also how a person hides an app.
      if (!paths.has(id)) paths.set(id, join(folder, file));
    }
  }
  const entries = await Promise.all([...paths].map(([id, path]) => readEntry(id, path)));
  return entries.filter((entry) => entry !== undefined);
}

async function readEntry(id: string, path: string): Promise<DesktopEntry | undefined> {
  const groups = (await readFile(path, 'utf8').catch(() => '')).split(/^(?=\[)/m);
  const main = groups.find((group) => group.startsWith('[Desktop Entry]')) ?? '';
  const fields = new Map(
    Array.from(main.matchAll(/^([^#=\s]+) *= *(.*)$/gm), ([, key, value]) => [key!, value!.trim()]),
  );
  const name = fields.get('Name');
  const isHidden = fields.get('Hidden') === 'true' || fields.get('NoDisplay') === 'true';
  if (!name || fields.get('Type') !== 'Application' || isHidden) return undefined;
  const names = [...fields].flatMap(([key, value]) => (/^Name(\[|$)/.test(key) ? [value] : []));
  const lower = (words: (string | undefined)[]) => words.flatMap((word) => (word ? [word.toLowerCase()] : []));
  const categories = fields.get('Categories')?.split(';') ?? [];
  // The command may be quoted, or follow `env` and its variables.
  const command = (fields.get('Exec') ?? '').match(/"[^"]*"|\S+/g)?.find((word) => !/^(\S*\/)?env$|^-|=/.test(word));
  return {
    path,
    name,
    program: basename(command?.replaceAll('"', '') ?? ''),
    isTerminal: fields.get('Terminal') === 'true' || categories.includes('TerminalEmulator'),
    editsText: categories.includes('TextEditor'),
    aliases: lower([id, `${id}.desktop`, ...names]),
    classes: lower([id, fields.get('StartupWMClass')]),
  };
}
