import { writeFileSync } from 'atomically';
import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { identityOf, rememberedSchema, type Remembered, type RememberedList } from '../../src-shared/allowances.ts';
import type { Allowance } from '../../src-shared/events.ts';
import { Sealer, type Keychain } from '../seal.ts';

const fileSchema = z.strictObject({
  version: z.literal(1),
  entries: z.array(rememberedSchema.extend({ seal: z.string() })),
});

/**
 * The controls and writes that pass unasked, in `remembered.json`. An entry counts only while its seal fits. Each save
 * seals the entries to a new edition, which a second file names, so that an older copy brings back nothing.
 */
export class RememberedStore extends EventEmitter<{ changed: [] }> {
  readonly #path: string;
  readonly #editionPath: string;
  readonly #sealer: Sealer;
  #entries = new Map<string, Remembered>();
  #wasAltered = false;

  constructor(home: string, keychain: Keychain) {
    super();
    this.#path = join(home, 'remembered.json');
    this.#editionPath = join(home, 'remembered.edition');
    this.#sealer = new Sealer(keychain, home, 'remembered control');
    if (!existsSync(this.#path)) return;
    try {
      const edition = readFileSync(this.#editionPath, 'utf8');
      for (const { seal, ...entry } of fileSchema.parse(JSON.parse(readFileSync(this.#path, 'utf8'))).entries) {
        if (this.#sealer.fits(seal, [edition, identityOf(entry)])) this.#entries.set(identityOf(entry), entry);
        else this.#wasAltered = true;
      }
    } catch {
      this.#wasAltered = true;
    }
  }

  has(allowance: Allowance): boolean {
    return this.#entries.has(identityOf(allowance));
  }

  list(): RememberedList {
    return { entries: [...this.#entries.values()], lasts: this.#sealer.lasts, wasAltered: this.#wasAltered };
  }

  /** Only the person's answer to a prompt may reach this. What cannot be saved is not remembered, and asks again. */
  add(entry: Remembered): void {
    try {
      this.#save(new Map(this.#entries).set(identityOf(entry), entry));
    } catch (error) {
      console.error('A control could not be remembered.', error);
    }
  }

  /** Throws if it cannot be saved. The entry then stays in the list, since it would be back after a restart. */
  revoke(entry: Remembered): void {
    this.#save(new Map([...this.#entries].filter(([identity]) => identity !== identityOf(entry))));
  }

  #save(entries: Map<string, Remembered>): void {
    if (this.#sealer.lasts) {
      const edition = randomUUID();
      const sealed = [...entries].map(([identity, entry]) => ({
        ...entry,
        seal: this.#sealer.seal([edition, identity]),
      }));
      // A save that is cut short between the two leaves nothing remembered.
      writeFileSync(this.#path, JSON.stringify({ version: 1, entries: sealed }, null, 2), { mode: 0o600 });
      writeFileSync(this.#editionPath, edition, { mode: 0o600 });
    }
    this.#entries = entries;
    this.#wasAltered = false;
    this.emit('changed');
  }
}
