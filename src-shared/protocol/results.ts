export const BLOCK_REASONS = [
  'user-active',
  'idle-unknown',
  'busy',
  'stale-frame',
  'front-changed',
  'taken-over',
  'target-moved',
  'unsupported-key',
  'invalid',
  'not-found',
  'ambiguous',
  'no-effect',
  'unreadable',
  'not-responding',
  'waiting',
  'needs-foreground',
  'denied',
  'unanswered',
  'off-limits',
  'stopped',
  'screen-locked',
  'no-permission',
  'internal',
] as const;

export type BlockReason = (typeof BLOCK_REASONS)[number];

/** `sent`: the system took the input. `verified`: its effect was seen. `unknown`: it may be partly applied. */
export type StepState = 'verified' | 'sent' | 'unknown' | 'not-run';

export interface StepResult {
  state: StepState;
  /** What a click landed on, such as "button Save". */
  hit?: string;
  /** How many characters of a `type` step went out. */
  chars?: number;
  /** How often a click was sent, if more than once. */
  attempts?: number;
}

/** Text that was found on the screen. `at` is its centre, in pixels of the result's frame. */
export interface Match {
  text: string;
  role?: string;
  at?: [number, number];
  /** It is scrolled away or outside the frame. A text target scrolls to it. */
  outOfView?: true;
}

export interface WindowName {
  id: string;
  app: string;
  title: string;
}

export interface Block {
  reason: BlockReason;
  /** Index into the call's steps, from 0. */
  step?: number;
  /** What happened, and what resolves it. */
  next: string;
  candidates?: (Match | WindowName)[];
  handsOff?: true;
}

/** The first line of a text that leaves out what the task has read already. */
export const ONLY_NEW = '(only what is new or has the focus)';

/** What `look` and `do` answer, as the model reads it. */
export interface Result {
  status: 'ok' | 'blocked';
  steps?: StepResult[];
  block?: Block;
  frameId?: string;
  size?: [number, number];
  front?: WindowName;
  /** The other windows on the screen, front to back. */
  windows?: WindowName[];
  /** Listed where there is more than one. */
  displays?: { id: string; size: [number, number] }[];
  /** Which eye gave `text` or `matches`. */
  source?: 'page' | 'tree' | 'ocr';
  text?: string;
  matches?: Match[];
  /** After a `do`: the lines of text that came (+) and went (-). */
  changes?: string[];
  /** After a `do`: what appeared during the call and has gone again, such as a toast. */
  seen?: string[];
  /** What the person wrote to the model as they pressed Resume. */
  note?: string;
  /** The token of the child task that `delegate` made. */
  token?: string;
  limits?: string[];
  notes?: string[];
}

export interface Picture {
  mimeType: 'image/jpeg' | 'image/png';
  /** Base64. */
  data: string;
}

export interface Reply {
  result: Result;
  picture?: Picture;
  /** Where the pointer is, in pixels of the result's frame, if it is within that. No outside client is told. */
  pointer?: [number, number];
}
