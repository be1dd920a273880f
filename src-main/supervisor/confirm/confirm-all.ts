import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Allowance, Happening, RowOffer } from '../../../src-shared/events.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';
import { foldLookalikes } from '../../vision/text/fold.ts';
import type { Replay } from '../replay.ts';
import { differsOnlyByValues, type RowTexts } from './same-values.ts';

/** What is compared of a step or of a page's write, from one row to the next. */
export interface Likeness {
  /** What has to be the very same: the control, the app or site, and the kind of effect. */
  kind: unknown[];
  /** What has to be the same but for the row's values. */
  texts: RowTexts['texts'];
  /** What would go out, where only OCR could read it. */
  pixels?: string;
  /** What the history calls it. */
  name: Allowance;
}

/** A yes to one effect in each of the rows that the person was shown. */
interface Yes extends Likeness {
  /** Of the row that they were asked in. */
  values: string[];
  /** The latest row in which it was used. */
  usedIn: number;
}

/** The person's answers of Confirm all. They are in this task's memory alone, so none outlasts it. */
export class ConfirmAll {
  readonly #replay: Replay;
  readonly #given: Yes[] = [];
  readonly #offered = new Map<string, Yes>();

  constructor(replay: Replay) {
    this.#replay = replay;
  }

  /** Whether the task plays rows. */
  get applies(): boolean {
    return this.#replay.row() !== undefined;
  }

  /** What to show with the prompt about this, if other rows follow. `index` is a step's place in its call. */
  offer(likeness: Likeness, index?: number): RowOffer | undefined {
    const [yes, table] = [this.#asYes(likeness, index), this.#replay.rowsLeft()];
    // Pixels that show none of the row's values could not show that a later row has its own.
    if (!yes || !table || table.rows.length < 2 || (yes.pixels !== undefined && !shownIn(yes).includes(true)))
      return undefined;
    const id = randomUUID();
    this.#offered.set(id, yes);
    return { id, ...table };
  }

  /** Every answer of the task comes here. */
  note({ prompt, reach }: Extract<Happening, { type: 'answered' }>): void {
    const id = (prompt.kind === 'confirm' && prompt.rows?.id) || '';
    const yes = this.#offered.get(id);
    this.#offered.delete(id);
    if (yes && reach === 'rows') this.#given.push(yes);
  }

  /** Uses up this row's share of a yes, if there is one for this. */
  take(likeness: Likeness, index?: number): boolean {
    const now = this.#asYes(likeness, index);
    const yes = now && this.#given.find((each) => each.usedIn < now.usedIn && covers(each, now));
    if (yes) yes.usedIn = now.usedIn;
    return yes !== undefined;
  }

  /** What a row has read from the screen was shown to nobody, so it must be what it was when the person said yes. */
  #asYes(likeness: Likeness, index: number | undefined): Yes | undefined {
    const row = this.#replay.row();
    if (!row) return undefined;
    const step = index === undefined ? undefined : this.#replay.stepAt(index);
    const kind = [...likeness.kind, step, ...this.#replay.readValuesUsed()];
    return { ...likeness, kind, values: row.values.filter((value) => value !== CONCEALED), usedIn: row.number };
  }
}

function covers(yes: Yes, now: Yes): boolean {
  const [before, after] = [shownIn(yes), shownIn(now)];
  return (
    isDeepStrictEqual(yes.kind, now.kind) &&
    yes.values.length === now.values.length &&
    differsOnlyByValues(yes, now) &&
    before.every((wasShown, column) => !wasShown || after[column] || now.values[column] === '')
  );
}

/** OCR never reads a window the same way twice, so of its text only the row's own values are looked for. */
function shownIn({ pixels = '', values }: Yes): boolean[] {
  const seen = foldLookalikes(pixels);
  return values.map(foldLookalikes).map((value) => value !== '' && seen.includes(value));
}
