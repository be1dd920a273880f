import type { Part } from '../reader.ts';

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

/** The same for a part of a window that was asked for by itself. */
export const PART_LIMITS = { ms: 4000, treeNodes: 15_000 };

/** The same for the search for a text, which asks each node much less than a reading does. */
export const SEARCH_LIMITS = { ms: 8000, treeNodes: 100_000 };

const HURRIED_MS = 3500;

/** How many cells of a sheet are asked for: out of view in a plain reading, and in a part. */
export const SHEET_CELLS = { beyondView: 1200, part: 10_000 };

/** How many paragraphs a plain reading gives on either side of what a word processor shows. */
export const PARAGRAPHS_BEYOND_VIEW = 400;

/** An app that leaves one question unanswered for this long counts as hung. */
export const ANSWER_MS = 2000;

/** About two frames, which is what a page takes to answer a hit test. */
export const HIT_TEST_MS = 35;

/** What is found has still to be read when the search has used up its own time. */
export const budgetFor = (part: Part | undefined): Budget =>
  new Budget(part && { ...PART_LIMITS, ms: PART_LIMITS.ms + ('text' in part ? SEARCH_LIMITS.ms : 0) });

/** What one walk of a tree has left. */
export class Budget {
  cut = false;
  #nodes: number;
  #deadline: number;
  readonly #start = performance.now();

  constructor({ ms, treeNodes }: { ms: number; treeNodes: number } = READ_LIMITS) {
    this.#nodes = treeNodes;
    this.#deadline = this.#start + ms;
  }

  /** Ask only before more work, because a yes marks the walk as cut. */
  isSpent(): boolean {
    const spent = this.#nodes <= 0 || performance.now() >= this.#deadline;
    if (spent) this.cut = true;
    return spent;
  }

  /** A search that has found something does not use all its time to look for more. */
  hurry(): void {
    this.#deadline = Math.min(this.#deadline, this.#start + HURRIED_MS);
  }

  /** Pays for one more node, if it can. */
  take(): boolean {
    return !this.isSpent() && this.#nodes-- > 0;
  }
}
