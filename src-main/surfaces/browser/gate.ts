import { abortable } from '../waiting.ts';
import type { DecideWrite, Write, Writes } from '../writes.ts';

/** The one place where a task's writes wait for their answer. It outlasts a browser that crashes. */
export class WriteGate implements Writes {
  #subscriber: { decide: DecideWrite; ending: AbortController } | undefined;
  readonly #held = new Set<Promise<boolean>>();
  #isClosed = false;

  hold(decide: DecideWrite): () => void {
    this.#subscriber?.ending.abort();
    const ending = new AbortController();
    this.#subscriber = { decide, ending };
    return () => ending.abort();
  }

  /** Whether the write may go. `gone` aborts when it no longer can. */
  async allows(write: Write, gone: AbortSignal): Promise<boolean> {
    if (!this.#subscriber || this.#isClosed) return false;
    const { decide, ending } = this.#subscriber;
    const signal = AbortSignal.any([ending.signal, gone]);
    if (signal.aborted) return false;
    const asking = (async () => decide(write, signal))();
    const answer = abortable(asking, signal).catch(() => false);
    this.#held.add(answer);
    return answer.finally(() => this.#held.delete(answer));
  }

  /** A signal that aborts once a yes that was given now no longer holds. */
  get validity(): AbortSignal {
    return this.#subscriber?.ending.signal ?? AbortSignal.abort();
  }

  /** Resolves once all that is held now has its answer. Undefined if nothing is held. */
  answered(): Promise<unknown> | undefined {
    return this.#held.size > 0 ? Promise.all(this.#held) : undefined;
  }

  close(): void {
    this.#isClosed = true;
    this.#subscriber?.ending.abort();
  }
}
