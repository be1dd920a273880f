import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { describeSettingsFault } from '../../src-shared/messages/describe.ts';
import { createMessages } from '../../src-shared/messages/index.ts';
import { SettingsFile } from './settings-file.ts';

let home, path, file;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'chaperone 설정-'));
  path = join(home, 'settings.json');
  file = new SettingsFile(home);
});
afterEach(() => rmSync(home, { recursive: true }));

test('no file is no fault', () => {
  expect(file.read()).toBeUndefined();
});

test('changes add up in a private file with a version', () => {
  file.write({ theme: 'dark' });
  file.write({ language: 'ko' });
  expect(new SettingsFile(home).read()).toEqual({ changes: { theme: 'dark', language: 'ko' } });
  expect(JSON.parse(readFileSync(path, 'utf8')).version).toBe(1);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test('a byte order mark and CRLF read the same', () => {
  writeFileSync(path, '\ufeff{\r\n"version": 1,\r\n"theme": "dark"\r\n}\r\n');
  expect(file.read()).toEqual({ changes: { theme: 'dark' } });
});

const GOOD = '{\n"version": 1,\n"privateApps": ["카카오톡"]\n}';

test.each([
  ['nothing', '', { kind: 'syntax' }],
  ['a list', '[]', { kind: 'syntax' }],
  ['null', 'null', { kind: 'syntax' }],
  ['a lost end', GOOD.slice(0, -6), { kind: 'syntaxAt', line: 3 }],
  ['curly quotes', GOOD.replaceAll(/"(.*?)"/g, '“$1”'), { kind: 'syntaxAt', line: 2 }],
  ['single quotes', GOOD.replaceAll('"', "'"), { kind: 'syntaxAt', line: 2 }],
  ['a comment', GOOD.replace('1,', '1,\n// mine'), { kind: 'syntaxAt', line: 3 }],
  ['UTF-16', Buffer.from(`\ufeff${GOOD}`, 'utf16le'), { kind: 'encoding' }],
  ['UTF-16 with no mark', Buffer.from('{"version": 1}', 'utf16le'), { kind: 'syntaxAt', line: 1 }],
  ['Latin-1', Buffer.from(GOOD.replace('카카오톡', 'Café'), 'latin1'), { kind: 'encoding' }],
  ['a key twice', GOOD.replace(']', '],\n"privateApps": []'), { kind: 'repeatedKey', line: 4 }],
  ['a mistyped key', GOOD.replace('Apps', 'apps'), { kind: 'unknownKey', key: 'privateapps' }],
  ['a wrong type', GOOD.replace(/\[(.*)]/, '$1'), { kind: 'value', key: 'privateApps' }],
  ['a wrong value', '{"version": 1, "stopShortcut": ""}', { kind: 'value', key: 'stopShortcut' }],
  ['no version', '{"privateApps": []}', { kind: 'version' }],
  ['a newer version', '{"version": 2, "theme": 4, "more": 1}', { kind: 'newer' }],
])('%s is a fault until the file is replaced, and no history is deleted for it', (_, content, fault) => {
  writeFileSync(path, content);
  const { changes } = file.read();
  expect(() => file.write({ theme: 'light' })).toThrow('has a fault');
  expect(new SettingsFile(home).read()).toMatchObject({ fault, changes: { keepDays: 0, keepMegabytes: 10_000_000 } });
  for (const language of ['en', 'ko'])
    expect(describeSettingsFault(createMessages().getFixedT(language), fault)).not.toMatch(/settings\.fault|\{\{/);

  file.replace(changes);
  expect(file.read()).toEqual({ changes });
  const aside = readdirSync(home).find((name) => name.startsWith('settings.broken-'));
  expect(readFileSync(join(home, aside))).toEqual(Buffer.from(content));
});

test.each([
  ['a folder', () => mkdirSync(path)],
  ['a link to nothing', () => symlinkSync(join(home, 'unplugged'), path)],
])('%s in the file’s place is a fault too', (_, make) => {
  make();
  expect(file.read().fault).toEqual({ kind: 'unopenable' });
  file.replace({ theme: 'dark' });
  expect(file.read()).toEqual({ changes: { theme: 'dark' } });
});

test.each([{ them: 'dark' }, { theme: 'drak' }, { version: 2 }])('a slip such as %j costs no other setting', (slip) => {
  const good = { privateApps: ['Signal'], language: 'ko', keepDays: 7 };
  writeFileSync(path, JSON.stringify({ version: 1, ...good, ...slip }));
  const changes = { ...good, keepMegabytes: 10_000_000 };
  expect(file.read()).toEqual({ changes, fault: expect.any(Object) });
});

test.each([
  ['', ['Signal']],
  ['{"version": 1, "privateApp": ["Signal"]}', ['Signal']],
  ['{"version": 1, "privateApps": ["", 3, "Mail"]}', ['Signal', 'Mail']],
  ['{"version": 1, "privateApps": "Mail"}', ['Signal', 'Mail']],
  ['{"version": 1, "privateApps": ["Signal" "카카오톡"], "theme": "dark"}', ['Signal', '카카오톡']],
])('private apps stay private after %j', (text, privateApps) => {
  file.write({ privateApps: ['Signal'] });
  writeFileSync(path, text);
  expect(new SettingsFile(home).read().changes.privateApps).toEqual(privateApps);
});

test('a list that was written by hand is remembered too', () => {
  file.write({ privateApps: ['Signal'] });
  writeFileSync(path, '{"version": 1, "privateApps": ["Mail"]}');
  file.read();
  writeFileSync(path, '');
  expect(file.read().changes.privateApps).toEqual(['Mail']);
});
