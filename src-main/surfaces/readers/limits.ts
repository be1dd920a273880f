/** A reading that reaches one of these ends there, and is marked `cut`. */
export const READ_LIMITS = {
  ms: 1500,
  treeNodes: 4000,
  pageElements: 5000,
  /** A node with more children than this is never asked for all of them. */
  children: 2000,
  /** Of one field or terminal. */
  valueChars: 100_000,
};

/** An app that leaves one question unanswered for this long counts as hung. */
export const ANSWER_MS = 2000;

/** About two frames, which is what a page takes to answer a hit test. */
export const HIT_TEST_MS = 35;

/** What one walk of a tree has left. */
export class Budget {
  cut = false;
  #nodes = READ_LIMITS.treeNodes;
  readonly #deadline = performance.now() + READ_LIMITS.ms;

  /** Ask only before more work, because a yes marks the walk as cut. */
  isSpent(): boolean {
    const spent = this.#nodes <= 0 || performance.now() >= this.#deadline;
    if (spent) this.cut = true;
    return spent;
  }

  /** Pays for one more node, if it can. */
  take(): boolean {
    return !this.isSpent() && this.#nodes-- > 0;
  }
}
