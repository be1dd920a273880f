import { createHash, randomBytes } from 'node:crypto';

/** Encrypts with a key that the system keeps. */
export interface Keychain {
  /** False where there is no such key, only one that anyone could know. */
  isProtected(this: void): boolean;
  encrypt(this: void, text: string): Buffer;
  decrypt(this: void, data: Buffer): string;
}

/** Chromium starts what it encrypts with the name of the key, such as "v11". */
const KEY_NAME = 3;

/** Ties an approval to all that was approved, and to the folder that it was given in. */
export class Sealer {
  readonly #keychain: Keychain;
  readonly #home: string;
  readonly #subject: string;
  /** With no keychain, a seal is a random name for a digest that only this process remembers. */
  readonly #remembered = new Map<string, string>();

  /** `subject` keeps these seals apart from whatever else is encrypted with the same key. */
  constructor(keychain: Keychain, home: string, subject: string) {
    this.#subject = subject;
    this.#keychain = keychain;
    this.#home = home;
  }

  /** Whether a seal outlives this process. */
  get lasts(): boolean {
    return this.#keychain.isProtected();
  }

  seal(approved: unknown[]): string {
    const digest = this.#digest(approved);
    if (this.lasts) return this.#keychain.encrypt(digest).toString('base64');
    const name = randomBytes(16).toString('base64');
    this.#remembered.set(name, digest);
    return name;
  }

  fits(seal: string, approved: unknown[]): boolean {
    const digest = this.#digest(approved);
    if (!this.lasts) return this.#remembered.get(seal) === digest;
    const { encrypt, decrypt } = this.#keychain;
    const sealed = Buffer.from(seal, 'base64');
    try {
      // On Linux, Chromium also opens what was encrypted with its built-in password, which anyone can do.
      return sealed.subarray(0, KEY_NAME).equals(encrypt(digest).subarray(0, KEY_NAME)) && decrypt(sealed) === digest;
    } catch {
      return false;
    }
  }

  #digest(approved: unknown[]): string {
    const hash = createHash('sha256').update(JSON.stringify([this.#home, ...approved]));
    return `${this.#subject} ${hash.digest('hex')}`;
  }
}
