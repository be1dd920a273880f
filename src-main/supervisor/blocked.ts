import type { Hindrance } from '../../src-shared/events.ts';
import type { Rect } from '../../src-shared/geometry.ts';
import type { Block, BlockReason } from '../../src-shared/protocol/results.ts';
import { Refused } from '../surfaces/surface.ts';
import { NoAnswer } from './clock.ts';

const STOP = 'Stop, and never work around this. Tell the user.';

/** What resolves each block. */
const ADVICE: Record<BlockReason, string> = {
  'user-active':
    'Call do again shortly with the steps that remain; look cannot tell whether they have finished. To work beside them in another window, look with window and background: true.',
  'idle-unknown': 'Do not retry. Tell the user.',
  busy: 'Do not poll. Tell the user, or go on with work that needs only look.',
  'stale-frame': 'Use the attached frame.',
  'front-changed': 'Count only the steps done, and plan again from the attached frame.',
  'taken-over': 'Keep what they did, and plan again from the attached frame.',
  'target-moved': 'Aim again in the attached frame.',
  'unsupported-key': 'Nothing ran and the frame is still good. Fix the key; looking does not help.',
  invalid: 'Nothing ran. Fix the call; looking does not help.',
  'not-found': 'Choose something that is there.',
  ambiguous: 'Choose one of the candidates.',
  unreadable: 'Do not take it for there or gone. Look at the picture, or scroll and try again.',
  'not-responding': 'Input that was sent may still arrive, so do not repeat it. Wait, then look.',
  'needs-foreground': 'Nothing of it was sent. Take another way, or look without background and do it there.',
  'no-effect': 'The input was sent. Inspect the attached frame before you repeat it.',
  waiting:
    'Make the very same call again at once. It goes on where it is, and no step runs twice. Any other call ends it.',
  denied: STOP,
  unanswered: STOP,
  'off-limits': STOP,
  stopped: STOP,
  'screen-locked': 'Ask the user to unlock it.',
  'no-permission': 'Tell the user.',
  internal: 'Look before you repeat anything, and tell the user.',
};

const HANDS_OFF = 'This is the third such block. Stop and speak to the user; your next do waits until they continue.';

export const MENU_CLOSED =
  'The user confirmed, but asking closed the menu. Open the menu again and pick the same item within 60 s.';

/** Text that was found, in the surface's points until a frame gives it pixels. */
export interface Found {
  text: string;
  role?: string;
  visible?: Rect;
}

interface Details extends Omit<Hindrance, 'reason'> {
  step?: number;
  candidates?: Block['candidates'];
  /** Candidates that get their positions from the frame that comes with the block. */
  found?: Found[];
  /** What the person has changed in the window. */
  changes?: string[];
}

/** Thrown by whichever guard stops a call. Its message says what happened, as a sentence for the model. */
export class Blocked extends Error {
  readonly reason: BlockReason;
  readonly details: Details;

  constructor(reason: BlockReason, message: string, details: Details = {}) {
    super(message);
    this.reason = reason;
    this.details = details;
  }

  /** A plain Error is the system refusing us, in words that say how the person can mend that. */
  static from(error: unknown): Blocked {
    if (error instanceof Refused) return new Blocked(error.reason, error.message, { obstacle: error.obstacle });
    if (error instanceof Blocked) return error;
    if (error instanceof NoAnswer) return new Blocked('not-responding', `There was ${explain(error)}.`);
    if (isOwnFault(error)) {
      console.error('A call met a fault in Chaperone.', error);
      return new Blocked('internal', 'Chaperone met a fault of its own, and has logged it.');
    }
    return new Blocked('no-permission', `That failed: ${explain(error)}.`, { culprit: explain(error) });
  }

  get hindrance(): Hindrance {
    return { reason: this.reason, obstacle: this.details.obstacle, culprit: this.details.culprit };
  }

  atStep(step: number): Blocked {
    return new Blocked(this.reason, this.message, { step, ...this.details });
  }

  toBlock(handsOff = false, candidates = this.details.candidates): Block {
    const { step } = this.details;
    const next = `${this.message} ${handsOff ? HANDS_OFF : ADVICE[this.reason]}`;
    return { reason: this.reason, step, next, candidates, handsOff: handsOff || undefined };
  }
}

/** The errors that only a mistake in the code gives. */
export const isOwnFault = (error: unknown): boolean =>
  !(error instanceof Error) ||
  [TypeError, RangeError, ReferenceError, SyntaxError, URIError].some((kind) => error instanceof kind);

/** What happened, without what a model should do about it. */
export const withoutAdvice = (next: string, reason: BlockReason): string => next.replace(` ${ADVICE[reason]}`, '');

export const explain = (error: unknown): string =>
  (error instanceof Error ? error.message : String(error)).replace(/\.$/, '');

/** Quotes text from a screen or a model inside one of our sentences. */
export const quote = (text: string): string => JSON.stringify(text.length > 120 ? `${text.slice(0, 120)}…` : text);

export const invalid = (message: string): Blocked => new Blocked('invalid', message);

export const needsForeground = (message: string): Blocked => new Blocked('needs-foreground', message);

export const moved = (message: string): Blocked => new Blocked('target-moved', message);
