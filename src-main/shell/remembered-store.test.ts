import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { RememberedStore } from './remembered-store.ts';

const entry = { place: 'Ledger', control: 'Reconcile' };

const standInKeychain = (isProtected = true) => ({
  isProtected: () => isProtected,
  encrypt: (text) => Buffer.from(`v11${text}`),
  decrypt: (data) => String(data).slice(3),
});

function folder() {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  return {
    home,
    file: join(home, 'remembered.json'),
    open: (keychain = standInKeychain()) => new RememberedStore(home, keychain),
  };
}

test('what is remembered, and what is revoked, outlasts a restart', () => {
  const { open } = folder();
  open().add(entry);
  const store = open();
  expect(store.list()).toEqual({ entries: [entry], lasts: true, wasAltered: false });
  expect([entry, { ...entry, place: 'Mail' }, { ...entry, key: 'PUT' }].map((each) => store.has(each))).toEqual([
    true,
    false,
    false,
  ]);
  store.revoke(entry);
  expect([store.has(entry), open().has(entry)]).toEqual([false, false]);
});

test.each([
  ['edited', (text) => text.replace('Reconcile', 'Wipe')],
  ['broken', (text) => text.slice(5)],
])('a file that is %s grants nothing', (_, change) => {
  const { open, file } = folder();
  open().add(entry);
  writeFileSync(file, change(readFileSync(file, 'utf8')));
  expect(open().list()).toMatchObject({ entries: [], wasAltered: true });
});

test('an older copy of the file brings back nothing that was revoked, also with no edition beside it', () => {
  const { home, open, file } = folder();
  const kept = { ...entry, control: 'Recalculate' };
  const store = open();
  store.add(entry);
  store.add(kept);
  const older = readFileSync(file);
  store.revoke(entry);
  expect(open().list().entries).toEqual([kept]);
  writeFileSync(file, older);
  expect(open().list()).toMatchObject({ entries: [], wasAltered: true });
  rmSync(join(home, 'remembered.edition'));
  expect(open().list()).toMatchObject({ entries: [], wasAltered: true });
});

test('files that are copied to another folder grant nothing', () => {
  const [first, second] = [folder(), folder()];
  first.open().add(entry);
  cpSync(first.home, second.home, { recursive: true });
  expect(second.open().has(entry)).toBe(false);
});

test('with no keychain it lasts until the app quits, and no file counts', () => {
  const { open, file } = folder();
  const store = open(standInKeychain(false));
  store.add(entry);
  expect([store.has(entry), store.list().lasts, existsSync(file)]).toEqual([true, false, false]);
  open().add(entry);
  expect(open(standInKeychain(false)).has(entry)).toBe(false);
});

test('a revocation that cannot be saved says so, and the entry stays listed', () => {
  const { open, file } = folder();
  const store = open();
  store.add(entry);
  rmSync(file);
  mkdirSync(file);
  expect(() => store.revoke(entry)).toThrow(/EISDIR/);
  expect(store.list().entries).toEqual([entry]);
});
