import { identityOf, type Remembered } from '../../../src-shared/allowances.ts';
import type { Allowance, Happening, Reach } from '../../../src-shared/events.ts';

/** What the person has asked Chaperone to remember, for every task. */
export interface Memory {
  has(allowance: Allowance): boolean;
  add(entry: Remembered): void;
}

/** The yeses that reach beyond their one step, as they stand for a task and its children. */
export class Allowances {
  readonly #memory: Memory;
  /** Where unknown controls, and where unknown writes, pass until the task ends. */
  readonly #places = { controls: new Set<string>(), writes: new Set<string>() };
  readonly #denied = new Set<string>();

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  /** Which choice of the person's lets this pass unasked, if any does. Whoever lets it pass emits `allowed`. */
  covers(allowance: Allowance | undefined, kind: 'controls' | 'writes' = 'controls'): Reach | undefined {
    if (!allowance || this.#denied.has(identityOf(allowance))) return undefined;
    if (this.#memory.has(allowance)) return 'always';
    return allowance.mayPassForTask && this.#places[kind].has(allowance.place) ? 'task' : undefined;
  }

  /** Every answer of the task comes here by itself, so asking with an `allowance` is all that it takes to offer one. */
  note({ prompt, answer, reach }: Extract<Happening, { type: 'answered' }>): void {
    if (prompt.kind !== 'confirm' || !prompt.allowance) return;
    const { place, control, key } = prompt.allowance;
    if (answer === 'no') this.#denied.add(identityOf(prompt.allowance));
    if (reach === 'task') this.#places[prompt.isWrite ? 'writes' : 'controls'].add(place);
    if (reach === 'always' && control) this.#memory.add({ place, control, key });
  }
}
