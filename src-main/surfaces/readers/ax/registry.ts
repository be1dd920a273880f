import { randomBytes } from 'node:crypto';
import type { Ref } from '../../desktop/macos/native/library.ts';
import type { Natives } from './natives.ts';

/** Five whole readings of the largest size. */
const MOST_KEPT = 20_000;

/** Gives each element an id that lasts, by keeping the element. Those that were met longest ago are let go first. */
export class Registry {
  readonly #natives: Natives;
  /** Keeps an id from an earlier worker from naming some other element. */
  readonly #prefix = randomBytes(4).toString('hex');
  readonly #elements = new Map<string, Ref>();
  readonly #idsByHash = new Map<string, string[]>();
  #count = 0;

  constructor(natives: Natives) {
    this.#natives = natives;
  }

  idOf(element: Ref): string {
    const { cf, accessibility } = this.#natives;
    const hash = String(cf.CFHash(element));
    const ids = this.#idsByHash.get(hash) ?? [];
    const known = ids.find((id) => cf.CFEqual(this.#elements.get(id), element));
    const id = known ?? `${this.#prefix}-${this.#count++}`;
    const kept: Ref = this.#elements.get(id) ?? accessibility.cf.native.CFRetain(element);
    this.#elements.delete(id);
    this.#elements.set(id, kept);
    if (!known) this.#idsByHash.set(hash, [...ids, id]);
    if (this.#elements.size > MOST_KEPT) this.#drop(this.#elements.keys().next().value!);
    return id;
  }

  /** The caller must release it. */
  copy(id: string): Ref | undefined {
    const element = this.#elements.get(id);
    return element && this.#natives.accessibility.cf.native.CFRetain(element);
  }

  clear(): void {
    for (const id of this.#elements.keys()) this.#drop(id);
  }

  #drop(id: string): void {
    const element = this.#elements.get(id);
    const hash = String(this.#natives.cf.CFHash(element));
    const others = this.#idsByHash.get(hash)!.filter((other) => other !== id);
    if (others.length > 0) this.#idsByHash.set(hash, others);
    else this.#idsByHash.delete(hash);
    this.#elements.delete(id);
    this.#natives.accessibility.cf.native.CFRelease(element);
  }
}
