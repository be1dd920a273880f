import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { StoredKey } from './secrets.ts';

// A stand-in for the system's keychain. It encrypts nothing.
vi.mock('electron', () => ({
  safeStorage: {
    getSelectedStorageBackend: () => 'gnome_libsecret',
    isEncryptionAvailable: () => true,
    encryptString: (text) => Buffer.from(text),
    decryptString: String,
  },
}));

test('a kept key is given only for the address that it was entered for', () => {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const keyAt = (address, brain = 'anthropic') => new StoredKey(home, brain, () => address);
  expect(['a b', '키', 'dum.my:1'].map((key) => keyAt().write(key))).toEqual(['malformed', 'malformed', 'saved']);
  expect([keyAt().read(), keyAt(undefined, 'openai-compatible').read()]).toEqual(['dum.my:1', undefined]);
  const moved = keyAt('http://127.0.0.1:1');
  expect(moved.read()).toBeUndefined();
  moved.write('other');
  expect([moved.read(), keyAt().read()]).toEqual(['other', undefined]);
});
