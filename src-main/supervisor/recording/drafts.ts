// The steps so far. A step that only led up to a value gives way to the step that enters it.
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { NewRow, Remark } from '../../../src-shared/recording.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { Edit } from './typing.ts';
import type { AmongWords } from './words.ts';

export interface Draft {
  step: Step;
  window: Window;
  remarks: Remark[];
  /** The control that it clicked or filled, or that had its key. */
  element?: Element;
  /** It moves the focus or the caret, or the view, and changes nothing. */
  only?: 'moves' | 'scrolls';
  /** It is a click on what had its window's focus already. */
  hadFocus?: boolean;
  /** The steps before it have left the caret at the end of its field. */
  goesOn?: boolean;
  /** A later edit goes on where this one ends. */
  isContinued?: boolean;
  /** What a `fill` was made from. */
  edit?: Edit;
  /** The turn of a click or a key, or the one that ended an edit. */
  turn?: number;
  newRow?: NewRow;
  /** The same step without its words, where OCR has given those. */
  byPosition?: Step;
  /** It is a click among the words of a document, and so puts the caret there. */
  caret?: { byPosition: Step; words?: AmongWords };
  /** Its text must not be kept. */
  isSecret?: boolean;
}

export const isLineBreak = ({ step }: Draft): boolean => step.action === 'key' && /^(shift\+)?return$/.test(step.key);

export class Drafts {
  readonly all: Draft[] = [];
  /** For the next step. */
  #remarks = new Set<Remark>();
  #isSwitching = false;

  get last(): Draft | undefined {
    return this.all.at(-1);
  }

  get remarks(): Remark[] {
    return [...this.#remarks];
  }

  remark(remark: Remark): void {
    this.#remarks.add(remark);
  }

  /** Input went to the system. If another window comes of it, the step that names that window stands for it. */
  noteSwitch(): void {
    this.#isSwitching = true;
  }

  add(draft: Omit<Draft, 'remarks'>, ...remarks: Remark[]): void {
    if (this.#isSwitching && this.last?.window.id === draft.window.id) this.remark('outside');
    this.#isSwitching = false;
    // A target that is named is scrolled into view when its step plays.
    if (draft.only !== 'scrolls' && !remarks.includes('position'))
      this.dropWhile(draft.window, ({ only }) => only === 'scrolls');
    this.all.push({ ...draft, remarks: [...this.#remarks, ...remarks] });
    this.#remarks.clear();
  }

  /** The last steps in this window that pass the test. */
  lastWhile(window: Window, test: (draft: Draft) => boolean): Draft[] {
    return this.all.slice(this.all.findLastIndex((draft) => draft.window.id !== window.id || !test(draft)) + 1);
  }

  /** Takes off the last steps in this window that pass the test. What was left out or in doubt is still told. */
  dropWhile(window: Window, test: (draft: Draft) => boolean): Draft[] {
    const dropped: Draft[] = [];
    while (this.last?.window.id === window.id && test(this.last)) dropped.unshift(this.all.pop()!);
    for (const remark of dropped.flatMap(({ remarks }) => remarks))
      if (remark === 'left-out' || remark === 'outside' || remark === 'late') this.remark(remark);
    return dropped;
  }
}
