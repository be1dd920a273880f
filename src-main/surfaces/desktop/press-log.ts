import type { Presses } from '../surface.ts';

/** Counts the presses that were not Chaperone's. Times are those of `performance.now()`. */
export class PressLog {
  readonly #counts = { key: 0, click: 0, switch: 0 };
  readonly #times = { key: -Infinity, click: -Infinity, switch: -Infinity };

  note(kind: keyof Presses, at = performance.now()): void {
    this.#counts[kind]++;
    this.#times[kind] = Math.max(this.#times[kind], at);
  }

  read(): Presses {
    const of = (kind: keyof Presses) => ({ count: this.#counts[kind], agoMs: performance.now() - this.#times[kind] });
    return { key: of('key'), click: of('click'), switch: of('switch') };
  }
}
