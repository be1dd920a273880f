import { safeStorage } from 'electron';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KeyOutcome } from '../../src-shared/run-view.ts';
import type { KeyedBrain } from '../../src-shared/runs.ts';
import type { Keychain } from '../seal.ts';

interface Sealed {
  key: string;
  address: string;
}

/**
 * A brain's API key, encrypted with the system's keychain. It never goes back to a page. It is sealed with the address that it
 * was entered for, because any program can start the app with another address and ask for a run.
 */
export class StoredKey {
  readonly #path: string;
  readonly #address: () => string | undefined;

  constructor(home: string, brain: KeyedBrain, address: () => string | undefined) {
    this.#address = address;
    this.#path = join(home, `${brain}-key`);
  }

  /** Tells without touching the keychain, which on a Mac may ask the person. */
  get exists(): boolean {
    return existsSync(this.#path);
  }

  /** A key that the keychain will not open is as good as none. */
  read(): string | undefined {
    try {
      const { key, address } = JSON.parse(safeStorage.decryptString(readFileSync(this.#path))) as Sealed;
      return address === (this.#address() ?? '') ? key : undefined;
    } catch {
      return undefined;
    }
  }

  /** An empty key removes the one that is kept. */
  write(key: string): KeyOutcome {
    if (!/^[!-~]*$/.test(key)) return 'malformed';
    if (key && !isProtected()) return 'no-keyring';
    const sealed: Sealed = { key, address: this.#address() ?? '' };
    try {
      if (key) writeFileSync(this.#path, safeStorage.encryptString(JSON.stringify(sealed)), { mode: 0o600 });
      else rmSync(this.#path, { force: true });
      return 'saved';
    } catch {
      return 'not-saved';
    }
  }
}

/** With no keyring, Chromium on Linux encrypts with a password that is the same everywhere. */
function isProtected(): boolean {
  if (process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text') return false;
  return safeStorage.isEncryptionAvailable();
}

/** The system keychain, which seals what the person has approved for good. */
export const keychain: Keychain = {
  isProtected,
  encrypt: (text) => safeStorage.encryptString(text),
  decrypt: (data) => safeStorage.decryptString(data),
};
