// Opens the desktop programs of the chores, each with new settings, and makes and reads their documents.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { end, until, type TestDesktop } from '../../test-support/desktop/desktop.ts';
import { frontWindowTitled } from '../../test-support/desktop/office.ts';

/** The text of each file by its path. A path that ends in a slash is an empty folder. */
export type Files = Record<string, string>;

export const RIGHT = { button: 3 };
export const TWICE = { count: 2 };

export function writeFiles(folder: string, files: Files) {
  for (const [name, text] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(name.endsWith('/') ? path : dirname(path), { recursive: true });
    if (!name.endsWith('/')) writeFileSync(path, text);
  }
}

/** Every file below a folder. */
export function filesIn(folder: string): Files {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return Object.fromEntries(
    names
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name, readFileSync(join(folder, name), 'utf8')]),
  );
}

/** Files that each hold their own name, so that a copy tells where it came from. */
export const named = (names: string[]): Files => Object.fromEntries(names.map((name) => [name, name]));

export const lines = (rows: string[]) => rows.map((row) => `${row}\n`).join('');

/** The person's Documents folder, which holds these files and nothing from an earlier take. */
export function documents(desktop: TestDesktop, files: Files = {}) {
  const folder = join(desktop.env.HOME, 'Documents');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  writeFiles(folder, files);
  return folder;
}

/** Starts a program in Documents, and waits for a window with this title. `settings` lie below its XDG_CONFIG_HOME. */
export async function openProgram(desktop: TestDesktop, command: string[], title: string, settings: Files = {}) {
  const own = mkdtempSync(join(desktop.folder, 'settings-'));
  const [config, data, cache] = ['config', 'data', 'cache'].map((name) => join(own, name));
  const folder = join(desktop.env.HOME, 'Documents');
  for (const path of [config, data, cache, folder]) mkdirSync(path, { recursive: true });
  writeFiles(config, { 'user-dirs.dirs': 'XDG_DOCUMENTS_DIR="$HOME/Documents"\n', ...settings });
  // The input method is found through a file in the settings folder.
  execFileSync('ln', ['-s', join(desktop.env.HOME, '.config/ibus'), config]);
  const process = desktop.spawn('env', ['-C', folder, ...command], {
    LANG: 'C.UTF-8',
    XDG_CONFIG_HOME: config,
    XDG_DATA_HOME: data,
    XDG_CACHE_HOME: cache,
    GSETTINGS_BACKEND: 'keyfile',
    GSK_RENDERER: 'cairo',
    // As a Debian session sets it, for the programs that are made with GTK 2.
    GTK_MODULES: 'gail:atk-bridge',
    QT_LINUX_ACCESSIBILITY_ALWAYS_ON: '1',
  });
  const id = await frontWindowTitled(desktop, title);
  const hasGone = () =>
    desktop.run('xdotool', 'getwindowname', id).then(
      () => false,
      () => true,
    );
  return { id, folder, config, data, close: () => end(process).then(() => until(`${title} to close`, hasGone)) };
}

/** What a command prints. */
export const printed = (command: string, ...args: string[]) =>
  execFileSync(command, args, { encoding: 'utf8', stdio: 'pipe', env: { PATH: process.env.PATH, LANG: 'C.UTF-8' } });

/** A PDF with one line of Latin text on each page. */
export function pdfOf(pages: string[]) {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${4 + 2 * index} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    ...pages.flatMap((text, index) => {
      const stream = `BT /F1 28 Tf 72 740 Td (${text}) Tj ET`;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F1 3 0 R >> >> /Contents ${5 + 2 * index} 0 R >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let [body, table] = ['%PDF-1.4\n', `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`];
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${body}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
}

/** The text on each page of a PDF. */
export const pagesOf = (path: string) =>
  printed('pdftotext', path, '-')
    .split('\f')
    .slice(0, -1)
    .map((page) => page.trim());

const QUERY = `import json, shutil, sqlite3, sys, glob, os, tempfile
with tempfile.TemporaryDirectory() as folder:
    for path in glob.glob(sys.argv[1]) + glob.glob(sys.argv[1] + '-wal'): shutil.copy(path, folder)
    print(json.dumps(sqlite3.connect(os.path.join(folder, os.path.basename(sys.argv[1]))).execute(sys.argv[2]).fetchall()))`;

/** Asks a copy of an SQLite file, since its program may hold a lock on it. */
export const rowsOf = (path: string, query: string): string[][] =>
  JSON.parse(printed('python3', '-c', QUERY, path, query));
