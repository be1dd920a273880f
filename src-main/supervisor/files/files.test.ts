import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { TaskScope } from '../access/scope.ts';
import { systemClock } from '../clock.ts';
import { asksOnlyToReplace } from '../confirm/bare-question.ts';
import { Progress } from '../progress.ts';
import { concernOfFile, riskOfFile } from '../risk/files.ts';
import { Files } from './files.ts';
import { checkPath, withHome } from './paths.ts';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'files-')));
afterAll(() => rmSync(root, { recursive: true }));
const at = (name: string) => `${root}/${name}`;

const FILES = {
  'own/settings.json': '{}',
  'own/history/frames/a.jpg': '',
  'owner.txt': '',
  'sales.csv': 'a,b',
  'page.html': '<p>',
  'budget.xlsm': '',
  'setup.sh': 'ls',
  'disguised.txt': '#!/bin/sh',
  'photo.png': '\x7fELF',
  'launcher.pdf': '[Desktop Entry]',
  'alias.txt': 'book\0\0\0\0mark',
  '.ssh/notes.txt': '',
  '.config/autostart/notes.txt': '',
  'Library/Preferences/notes.txt': '',
  'Library/Mobile Documents/notes.txt': '',
  'Thing.app/Contents/Info.plist': '',
  'Fish.saver/Contents/Info.plist': '',
  'two\nlines.txt': '',
};
for (const [name, text] of Object.entries(FILES)) {
  mkdirSync(dirname(at(name)), { recursive: true });
  writeFileSync(at(name), text);
}
const LINKS = {
  'to-settings.txt': 'own/settings.json',
  'to-own': at('own'),
  'to-frames': 'own/history/frames',
  'dangling.txt': 'own/remembered.json',
  'twice.txt': 'dangling.txt',
  'keys.txt': '.ssh/notes.txt',
  'report.csv': 'setup.sh',
  loop: 'loop',
  'dangling-loop': 'none/../dangling-loop',
  'lines.txt': 'two\nlines.txt',
};
for (const [name, target] of Object.entries(LINKS)) symlinkSync(target, at(name));
execFileSync('mkfifo', [at('pipe.txt')]);

function filesFor({ app = { name: 'Office' }, apps = undefined, privateApps = [] } = {}) {
  const scope = new TaskScope(
    () => ({ apps }),
    1,
    () => privateApps,
  );
  const screen = { scope, progress: new Progress(systemClock, new AbortController().signal) };
  return new Files({ screen }, { documents: { appFor: async () => app } }, at('own'));
}

describe('a path', () => {
  test.each([
    'own',
    'own/settings.json',
    'own/new.txt',
    'own/history/frames/a.jpg',
    '.ssh/../own/settings.json',
    'to-settings.txt',
    'to-own/settings.json',
    'to-frames/../../settings.json',
    'dangling.txt',
    'twice.txt',
  ])('%s leads into Chaperone’s own folder, and is off limits', async (name) => {
    for (const use of ['open', 'read', 'write'])
      await expect(filesFor().examine(at(name), use)).rejects.toMatchObject({ reason: 'off-limits' });
  });

  test.each([
    ['none.txt', 'read', 'not-found'],
    ['none/new.txt', 'write', 'not-found'],
    ['loop', 'open', 'invalid'],
    ['dangling-loop', 'write', 'invalid'],
    ['lines.txt', 'read', 'invalid'],
    ['pipe.txt', 'open', 'invalid'],
    ['alias.txt', 'open', 'invalid'],
    ['sales.csv/inner', 'write', 'invalid'],
  ])('%s to %s is %s', async (name, use, reason) => {
    await expect(filesFor().examine(at(name), use)).rejects.toMatchObject({ reason });
  });

  test('must be full, and on one line', () => {
    for (const bad of ['notes.txt', '-a', '~other/notes.txt', '/a\nb'])
      expect(() => checkPath(bad)).toThrow('full path');
    expect(withHome('~/메모 $&.txt')).toBe(`${homedir()}/메모 $&.txt`);
  });
});

describe('opening', () => {
  test.each([
    ['sales.csv', undefined],
    ['owner.txt', undefined],
    ['page.html', undefined],
    ['.', undefined],
    ['Library/Mobile Documents/notes.txt', undefined],
    ['budget.xlsm', 'unknown-kind'],
    ['setup.sh', 'program'],
    ['report.csv', 'program'],
    ['disguised.txt', 'program'],
    ['photo.png', 'program'],
    ['launcher.pdf', 'program'],
    ['Thing.app', 'program'],
    ['Fish.saver', 'unknown-kind'],
    ['.ssh/notes.txt', 'hidden'],
    ['keys.txt', 'hidden'],
    ['Library/Preferences/notes.txt', 'hidden'],
    ['.config/autostart/notes.txt', 'startup'],
  ])('%s raises the concern %s', async (name, concern) => {
    const file = await filesFor().toOpen(at(name));
    expect(concernOfFile(file)).toBe(concern);
    expect(riskOfFile({ file })).toBe(concern && (concern === 'program' ? 'install' : 'other'));
  });

  test('a folder with a dot in its name is only shown by a file manager', async () => {
    expect(concernOfFile(await filesFor({ app: { name: 'Finder' } }).toOpen(at('Fish.saver')))).toBeUndefined();
  });

  test.each(['/System/Volumes/Data/private/etc/hosts', '/System/Volumes/Data/Users/kim/bin/ls'])(
    '%s is a start-up path by a Mac’s other name for it',
    (path) => expect(concernOfFile({ named: path, path, use: 'write', kind: 'new' })).toBe('startup'),
  );

  test.each([
    { app: { name: 'Terminal' } },
    { app: { name: 'Vim', isTerminal: true } },
    { app: { name: 'Runner', program: 'python3.11' } },
    ...['pypy3', 'ipython3', 'julia', 'gjs'].map((program) => ({ app: { name: 'Runner', program } })),
    { app: { name: 'Script Editor' } },
    { app: { name: 'Python Launcher' } },
    { apps: ['Mail'] },
    { privateApps: ['Office'] },
    { app: { name: 'Text Editor', program: 'gnome-text-editor' }, privateApps: ['gnome-text-editor'] },
  ])('is off limits with %j', async (given) => {
    await expect(filesFor(given).toOpen(at('sales.csv'))).rejects.toMatchObject({ reason: 'off-limits' });
  });
});

describe('choosing', () => {
  test.each([
    ['new.txt', 'write', 'Mousepad', undefined],
    ['sales.csv', 'read', 'Thunderbird', undefined],
    ['setup.sh', 'read', 'Thunderbird', undefined],
    ['sales.csv', 'write', 'Mousepad', 'overwrite'],
    ['sales.csv', 'read', 'Firefox', 'send'],
    ['keys.txt', 'read', 'Thunderbird', 'other'],
    ['.bashrc', 'write', 'Mousepad', 'other'],
    ['.config/autostart/new.desktop', 'write', 'Mousepad', 'other'],
  ])('%s to %s in %s has the risk %s', async (name, use, app, risk) => {
    expect(riskOfFile({ file: await filesFor().examine(at(name), use), window: { app } })).toBe(risk);
  });

  const GTK = 'A file named “a.txt” already exists. Do you want to replace it?';
  test.each([
    [[GTK, 'The file already exists in “Letters”. Replacing it will overwrite its contents.'], true],
    [['Save As', 'a.txt already exists. Do you want to replace it?'], true],
    [['“a.txt”이(가) 이미 존재합니다. 대치하겠습니까?'], true],
    [[GTK.replace('a.txt', 'a.txt.odt')], false],
    [[GTK, 'Its backups will be purged.'], false],
    [['The file already exists. Do you want to replace it?'], false],
  ])('the app’s own question %j asks only what was confirmed: %s', (texts, expected) => {
    expect(asksOnlyToReplace([...texts, 'Replace'], '/home/me/Letters/a.txt')).toBe(expected);
  });
});
