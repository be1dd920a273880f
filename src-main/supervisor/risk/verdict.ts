// What the assessors conclude. A step is safe only for one of the reasons named here.
import type { Risk } from '../../../src-shared/protocol/requests.ts';
import type { SeenElement } from './situation.ts';

export type SafeReason =
  /** A field, tab, slider or the like, where a press only moves the focus or shows more. */
  | 'inert-role'
  | 'row'
  | 'keypad'
  | 'ordinary-link'
  | 'opens-menu'
  /** It asks for more before it acts: its words end in "…", or it needs a form and none is in view. */
  | 'opens-dialog'
  | 'toggle'
  | 'undoable-edit'
  | 'harmless-words'
  /** A name, a product or a sentence, and no command. */
  | 'content'
  /** An answer about something harmless, such as a font or a filter. */
  | 'harmless-matter'
  /** An answer to a report, which offers no choice. */
  | 'notice'
  /** The pixels there were read, and hold no mark. An empty field looks so. */
  | 'bare-ground'
  | 'search'
  /** Characters, arrows and the shortcuts that mean the same in every app. */
  | 'common-key'
  /** No control in view could take the key and do harm. */
  | 'nothing-to-press'
  /** A scroll, or a drag to a place that has a harmless name. */
  | 'movement'
  | 'ordinary-address';

export type RiskyReason =
  'words' | 'surroundings' | 'key' | 'form' | 'gesture' | 'address' | 'file' | 'wiped' | 'claim';

export type UnknownReason =
  | 'unknown-words'
  | 'unread-language'
  | 'nameless-icon'
  | 'unknown-answer'
  | 'unknown-key'
  /** A guess at the focus can raise a risk, and never clears a key. */
  | 'unseen-focus'
  /** No eye could tell what is there. */
  | 'blind'
  /** The step is to be judged again with its surroundings. */
  | 'needs-surroundings';

export type Verdict = Findings &
  (
    | { kind: 'safe'; reason: SafeReason; risk?: undefined }
    | { kind: 'risky'; reason: RiskyReason; risk: Risk }
    | { kind: 'unknown'; reason: UnknownReason; risk?: undefined }
  );

/** What the later stages need to know of a step, whatever its verdict. */
interface Findings {
  /** The control that a key presses. */
  control?: SeenElement;
  /** The words of the dialog that gave a bare answer its meaning. */
  question?: string;
  /** Where the text goes, a newline only starts a new line. */
  newlinesArePlain?: true;
  /** Nothing shows that the keys go to a text, and not to a button. */
  isFocusUnknown?: true;
  /** One yes is enough for all the presses of the step, as for a double click that starts a program. */
  coversWholeStep?: true;
  savesWiped?: true;
  replacesDocument?: true;
}

export const safe = (reason: SafeReason): Verdict => ({ kind: 'safe', reason });
export const unknown = (reason: UnknownReason, question?: string): Verdict => ({ kind: 'unknown', reason, question });
export const risky = (risk: Risk, reason: RiskyReason, question?: string): Verdict => ({
  kind: 'risky',
  reason,
  risk,
  question,
});

export const LOOK_AROUND = unknown('needs-surroundings');
export const SAVES_WIPED: Verdict = { ...risky('overwrite', 'wiped'), savesWiped: true };

export const needsSurroundings = ({ reason }: Verdict): boolean => reason === 'needs-surroundings';

/** The first risky verdict, else the first unknown one. Undefined if all are safe. */
export const gravest = (verdicts: Verdict[]): Verdict | undefined =>
  verdicts.find((verdict) => verdict.risk ?? needsSurroundings(verdict)) ??
  verdicts.find(({ kind }) => kind === 'unknown');
