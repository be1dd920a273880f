import type { DoRequest, Step } from '../../../src-shared/protocol/requests.ts';
import { CONCEALED, mapStrings } from '../../../src-shared/redact.ts';
import { fold, foldLookalikes } from '../../vision/text/fold.ts';
import type { Permit } from '../access/permit.ts';
import type { Act, Planned } from '../actions/action.ts';
import { actionOf } from '../actions/index.ts';
import { isSpreadsheetWindow } from '../risk/apps.ts';
import type { Appeared } from '../screen/appeared.ts';
import { isReadable } from '../verify/read-back.ts';
import { cardTexts, isCardField } from './cards.ts';
import { BACKSPACE, joined, piecesOfSecret, type Entries, type Piece } from './entries.ts';
import { withoutAny, type Secrets } from './secrets.ts';

/** What comes up in or beside a password field. Its words may be the password's by chance, so then nothing is proved. */
const PASSWORD_SIGNS = /[•●*]{3}|passw[o0]rd|passcode|passphrase|strength|비밀번호|암호|안전도/;
const STRENGTHS = /^(very)?(weak|fair|medium|good|strong|약함|보통|강함|안전|위험)$/;

const enteredBy = (planned: Planned): string | undefined => actionOf(planned.step).enters?.(planned);

/** Concealed, but for the Returns at its ends, which a recipe has to press again. */
const withinReturns = (text: string): string => text.replace(/[^\n](.*[^\n])?|^\n*$/s, CONCEALED);

const withoutEntered = (step: Step): Step => ('text' in step ? { ...step, text: '' } : step);

/** The texts that steps would enter: each step's lines, and what steps in a row add up to. `indexes` name those steps. */
function textsOf(steps: Planned[]): { text: string; indexes: number[] }[] {
  const runs = [{ text: '', indexes: [] as number[] }];
  const lines = [];
  for (const planned of steps) {
    const { index, step } = planned;
    const entered = enteredBy(planned) ?? (['wait', 'keydown', 'keyup'].includes(step.action) ? '' : '\n');
    for (const [nth, text] of entered.split(/[\t\n]/).entries()) {
      if (nth > 0 || step.action === 'fill') runs.push({ text: '', indexes: [] });
      if (text === '') continue;
      runs.at(-1)!.text += text;
      runs.at(-1)!.indexes.push(index);
      if ('text' in step) lines.push({ text, indexes: [index] });
    }
  }
  return [...runs, ...lines].filter(({ text }) => text !== '');
}

/** The model's words for a call, without anything that the call would enter. */
export const concealedIntent = (intent: string | undefined, steps: Planned[]): string | undefined =>
  intent &&
  withoutAny(
    intent,
    textsOf(steps).map(({ text }) => text),
    true,
  );

/**
 * Keeps what one call enters out of its events until it is shown to be no secret: by the kind of its field, or by all of
 * it being read back. When that cannot be told, it stays concealed.
 */
export class Redactor {
  readonly #intent: string | undefined;
  readonly #steps: Planned[];
  readonly #entries: Entries;
  readonly #secrets: Secrets;
  readonly #permit: Permit;
  readonly #call: number;
  /** The texts to be entered that the intent or a step's other words have too. */
  readonly #repeated: ReturnType<typeof textsOf>;
  /** The pieces of each step that have gone out. */
  readonly #pieces = new Map<number, Piece[]>();
  /** The other steps that have begun, as they were last shown. */
  readonly #shown = new Map<number, string>();

  constructor({ intent }: DoRequest, steps: Planned[], entries: Entries, secrets: Secrets, permit: Permit) {
    this.#intent = intent;
    this.#steps = steps;
    this.#entries = entries;
    this.#secrets = secrets;
    this.#permit = permit;
    this.#call = ++entries.calls;
    const said = [intent];
    for (const { step } of steps) mapStrings(withoutEntered(step), (text) => (said.push(text), text));
    const words = said.join('\n');
    this.#repeated = textsOf(steps).filter(({ text }) => words.includes(text));
  }

  /** The call as it may be shown now. */
  get steps(): Step[] {
    const undecided = this.#undecided();
    return this.#steps.map(({ index }) => this.#stepAsShown(index, undecided));
  }

  /**
   * Call before an act's input. `isPassword`: its field is known to be one. For an act that enters text, it gives the
   * function to call afterwards, with whether the field was read back and a way to see what the screen has gained.
   */
  begin(
    act: Act,
    isPassword: boolean,
  ): ((isReadBack: boolean, appeared: () => Promise<Appeared>) => Promise<void>) | undefined {
    const { index, step, field, keys, at } = act;
    const entries = this.#entries;
    // What a part of another action enters, such as the path of a file, is shown as that step's own.
    const text = step.action === this.#steps[index]?.step.action ? enteredBy(act) : undefined;
    const ends = keys.includes('tab') || keys.includes('return') || text === '\t' || text === '\n';
    if (step.action === 'fill') entries.noteEnd(act);
    if (text === undefined && !this.#shown.has(index))
      this.#shown.set(index, JSON.stringify(this.#stepAsShown(index, this.#undecided())));
    if (keys.join() === 'backspace')
      entries.add(entries.fieldOf(act), { text: BACKSPACE.repeat(('repeat' in step && step.repeat) || 1), show() {} });
    if (at && step.action === 'click') entries.noteClick(at.point);

    const piece: Piece = { text: text ?? '', show: (retracts) => this.#show(index, retracts) };
    const entry = text && !ends ? entries.add(entries.fieldOf(act), piece) : [piece];
    const isComplete = 'text' in step || !this.#goesOnAfter(index);
    for (const group of cardTexts(entries, act, joined(entry), this.#restAfter(act))) {
      this.#secrets.addAlone(this.#permit.task.id, group);
      this.#conceal(entry);
    }
    if (ends) entries.noteEnd(act);
    if (text === undefined) return undefined;

    this.#pieces.set(index, [...(this.#pieces.get(index) ?? []), piece]);
    const secret = text === '' || ends ? [] : piecesOfSecret(entry);
    if (secret.length > 0) this.#keepOutOfRecord(secret, true, true);
    if (isPassword && !ends) piece.isSecret = true;
    if (isPassword && !ends && isComplete) this.#keepOutOfRecord(entry, true);

    return async (isReadBack, appeared) => {
      const isInPlainField = 'key' in step && field && isReadable(field) && !isCardField(field);
      // A cell shows the result of what was typed, and the box for an address forgets it, so neither can be read back.
      const isInSheet = !isPassword && isSpreadsheetWindow(act.window);
      // A keyup is shown along with the key that it lets go of.
      const isOpen =
        text === ''
          ? step.action === 'fill' || this.#isShown(index - 1)
          : isReadBack || isInPlainField || isInSheet || ends;
      if (isOpen) piece.shownBy = 'field';
      if (isOpen || text === '' || !isComplete) return piece.show();
      const seen = await appeared();
      // The call does not wait for OCR.
      if (piece.isSecret) piece.show();
      else this.#secrets.deciding(this.#decideByPixels(entry, seen));
    };
  }

  async #decideByPixels(entry: Piece[], appeared: Appeared): Promise<void> {
    const unproved = entry.slice(entry.findLastIndex(({ shownBy }) => shownBy) + 1);
    const seen = (await appeared.lines()).map(({ text }) => text).join(' ');
    const text = joined(unproved);
    if (text.trim() === '' || showsWhole(seen, text)) for (const piece of unproved) piece.shownBy = 'pixels';
    else
      this.#keepOutOfRecord(
        entry.filter(({ shownBy }) => shownBy !== 'field'),
        false,
      );
    for (const piece of unproved) piece.show();
  }

  /** Takes pieces out of all events, past ones too. `wereShown`: the screen has shown each start of their text. */
  #keepOutOfRecord(pieces: Piece[], isCertain: boolean, wereShown = false): void {
    const { id } = this.#permit.task;
    const ends = wereShown ? pieces.map((_, at) => at + 1).reverse() : [pieces.length];
    const starts = ends.map((end) => joined(pieces.slice(0, end))).filter((text, at) => at === 0 || text.length > 3);
    for (const [at, text] of starts.entries())
      for (const line of text.split('\n')) this.#secrets.add(id, line, isCertain && at === 0);
    if (pieces.length > 1) {
      // A field may show a card's digits in groups, and an earlier piece may have been taken out of a text that has them all.
      if (wereShown && /^[\d -]+$/.test(starts[0]!))
        for (const group of starts[0]!.match(/\d{4}/g) ?? []) this.#secrets.addAlone(id, group);
      for (const { text } of pieces) if (text.length > 3) this.#secrets.add(id, text, false);
      const sinceKept = pieces.slice(pieces.findLastIndex(({ isKept }) => isKept) + 1);
      if (sinceKept.length > 0 && sinceKept.length < pieces.length)
        this.#secrets.add(id, CONCEALED + joined(sinceKept), false);
    }
    for (const piece of pieces) piece.isKept = true;
    this.#conceal(pieces);
  }

  #conceal(pieces: Piece[]): void {
    for (const piece of pieces) {
      const wasShown = piece.shownBy && !piece.isSecret;
      piece.isSecret = true;
      if (wasShown) piece.show(true);
    }
  }

  /** Whether the next step that does anything adds to the same text. */
  #goesOnAfter(index: number): boolean {
    const next = this.#steps.slice(index + 1).find(({ step }) => !['wait', 'keyup'].includes(step.action));
    return next !== undefined && next.step.action !== 'fill' && /^[^\t\n]/.test(enteredBy(next) ?? '');
  }

  /** What its step has still to type once this act is done. */
  #restAfter({ index, step }: Act): string {
    const given = this.#steps[index]?.step;
    if (step.action !== 'type' || given?.action !== 'type') return '';
    return given.text.slice(
      (this.#pieces.get(index) ?? []).reduce((sum, { text }) => sum + text.length, step.text.length),
    );
  }

  #isShown(index: number): boolean {
    return this.#pieces.get(index)?.every(({ shownBy, isSecret }) => shownBy && !isSecret) ?? false;
  }

  #typedAsShown(index: number): string {
    const { id } = this.#permit.task;
    const texts = this.#pieces
      .get(index)
      ?.map(({ text, shownBy, isSecret }) =>
        shownBy && !isSecret ? this.#secrets.scrubTyped(id, text) : withinReturns(text),
      );
    return texts?.join('') ?? CONCEALED;
  }

  #undecided(): string[] {
    const isOpen = (text: string, indexes: number[]): boolean =>
      indexes
        .map((index) => this.#typedAsShown(index))
        .join('')
        .includes(text);
    return this.#repeated.flatMap(({ text, indexes }) => (isOpen(text, indexes) ? [] : [text]));
  }

  #stepAsShown(index: number, undecided: string[]): Step {
    const planned = this.#steps[index]!;
    const { step } = planned;
    const concealed = mapStrings(withoutEntered(step), (text) => withoutAny(text, undecided));
    if ('text' in step && step.text === '') return concealed;
    if ('text' in concealed) return { ...concealed, text: this.#typedAsShown(index) };
    if (!('key' in step)) return concealed;
    return {
      ...concealed,
      key: enteredBy(planned) === undefined || this.#isShown(index) ? step.key : CONCEALED,
    } as Step;
  }

  #show(index: number, retracts?: true): void {
    const undecided = this.#undecided();
    const intent = this.#intent && withoutAny(this.#intent, undecided, true);
    const emit = (at: number, step: Step): void =>
      this.#permit.emit({
        type: 'revealed',
        call: this.#call,
        index: at,
        step,
        intent,
        retracts: at === index ? retracts : undefined,
      });
    emit(index, this.#stepAsShown(index, undecided));
    // Other steps may hold the text too, as a click on "budget.txt" holds "budget".
    for (const [other, before] of this.#shown) {
      const step = this.#stepAsShown(other, undecided);
      if (JSON.stringify(step) !== before) emit(other, step);
      this.#shown.set(other, JSON.stringify(step));
    }
  }
}

/** Whether what has appeared holds all of a text. A short text could be part of any word, so it must be a word itself. */
function showsWhole(seen: string, text: string): boolean {
  const rest = fold(seen).replace(fold(text), '');
  if (PASSWORD_SIGNS.test(rest) || STRENGTHS.test(fold(text))) return false;
  return text.split('\n').every((line) => {
    const wanted = foldLookalikes(line);
    if (wanted === '') return fold(seen).includes(fold(line));
    return wanted.length > 3
      ? foldLookalikes(seen).includes(wanted)
      : seen.split(/\s+/).some((word) => foldLookalikes(word).endsWith(wanted));
  });
}
