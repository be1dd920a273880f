// How far a log has been read, and the steps that have come of it.
import type { Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Window } from '../../surfaces/surface.ts';
import { Drafts } from './drafts.ts';
import { isTypingKey } from './keys.ts';
import type { Log, Move } from './log.ts';

export class Reading {
  readonly log: Log;
  readonly mod: Modifier;
  readonly drafts = new Drafts();
  /** The index of the next move to read. */
  next = 0;
  /** Something was copied during the recording, so a paste carries data that is new each time. */
  hasCopied = false;

  constructor(log: Log, mod: Modifier) {
    this.log = log;
    this.mod = mod;
  }

  turnAt(index: number): number {
    return this.log.moves[index]?.turn ?? Infinity;
  }

  /** Takes the moves from here on that pass the test and stay in one window. */
  take(window: Window, test: (move: Move) => boolean): Move[] {
    const { moves } = this.log;
    const start = this.next;
    while (moves[this.next]?.window?.id === window.id && test(moves[this.next]!)) this.next++;
    return moves.slice(start, this.next);
  }

  isTyping(move: Move): boolean {
    return move.kind === 'character' || (move.kind === 'key' && isTypingKey(move, this.mod));
  }
}
