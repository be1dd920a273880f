// Decides, once all is known, which values stay out of a recording. A field may show itself to be a password's only later.
import { CONCEALED, isCard, mapStrings, redact } from '../../../src-shared/redact.ts';
import { isCardField } from '../redaction/cards.ts';
import { namesSecret } from '../redaction/secret-names.ts';
import type { Draft } from './drafts.ts';
import { addedTo, enteredBy, withEntered } from './entering.ts';
import { valueOf, type Log } from './log.ts';
import { HEADINGS_WITHIN } from './new-rows.ts';
import type { Edit } from './typing.ts';

const DOTS = /^[•●∙*]{2,}.?$/;
const MOST_BOXES = 4;
/** A shorter text is part of other labels by chance. */
const SHORTEST = 4;
/** A field may gain this many characters late, from an input method or a slow reader. */
const LATE = 2;

/** `conceal` takes the same secrets out of any other text. */
export function withoutSecrets(drafts: Draft[], log: Log): { kept: Draft[]; conceal: (text: string) => string } {
  const inCards = boxesOfCards(drafts);
  const isSecret = (draft: Draft): boolean => {
    const { edit, step } = draft;
    if (!edit) return false;
    const [{ field }, value] = [edit, enteredBy(edit)];
    const label = step.action === 'fill' && step.at && 'text' in step.at ? (step.at.column ?? step.at.text) : '';
    const named = edit.isCell ? [draft.newRow?.heading ?? label, ...captionsOfCell(draft, log)] : [field.text, label];
    return (
      !!field.password ||
      inCards.has(draft) ||
      holdsLeftOut(draft, log) ||
      DOTS.test(value) ||
      linesOf(edit).some((line) => redact(line) !== line) ||
      redact(value) !== value ||
      named.some((text) => namesSecret(text) || isCardField({ ...field, text })) ||
      log.sightingsOf(field).some(({ element }) => element.password) ||
      drafts.some((other) => other.isSecret && other.edit?.field.ref === field.ref)
    );
  };
  const secret = new Set(drafts.filter(isSecret));
  const texts = [...secret].map(({ edit }) => enteredBy(edit!)).filter((text) => text.length >= SHORTEST);
  const conceal = (text: string): string =>
    texts.reduce((rest, each) => rest.replaceAll(each, CONCEALED), redact(text));

  // What was typed where no reader could see it may be drawn there now.
  const typedIn = new Set(drafts.flatMap(({ window, remarks }) => (remarks.includes('unread') ? [window.id] : [])));

  const kept = drafts.map((draft): Draft => {
    const window = { ...draft.window, title: conceal(draft.window.title) };
    if (draft.byPosition && typedIn.has(window.id))
      return { ...draft, window, step: draft.byPosition, remarks: [...draft.remarks, 'position'] };
    const step = mapStrings(draft.step, conceal);
    const isRepeated = draft.edit && conceal(enteredBy(draft.edit)) !== enteredBy(draft.edit);
    if (step.action !== 'fill' || !(secret.has(draft) || isRepeated)) return { ...draft, window, step };
    const remarks = [...draft.remarks.filter((remark) => remark !== 'unsure'), 'secret' as const];
    return {
      ...draft,
      window,
      step: { ...step, text: CONCEALED },
      edit: draft.edit && withEntered(draft.edit, CONCEALED),
      remarks,
    };
  });
  return { kept, conceal };
}

/** What may name a sheet's cell: the top of its column, and the cell before it. */
function captionsOfCell({ window, element }: Draft, log: Log): string[] {
  if (!element?.cell) return [];
  const { row, column } = element.cell;
  const cells = log.cellsBeside(window, element);
  const above = cells.filter((cell) => cell.column === column && cell.row < row).toSorted((a, b) => a.row - b.row);
  const before = cells.filter((cell) => cell.row === row && cell.column === column - 1);
  return [...above.slice(0, HEADINGS_WITHIN), ...before].map(({ text }) => text);
}

/** The lines that it has written in. A caption that was there already may mark a key. */
function linesOf(edit: Edit): string[] {
  const old = new Set(edit.old?.split('\n'));
  return edit.value.split('\n').filter((line) => !old.has(line));
}

/** Whether a field has gained text during or after what was left out, by no key that was heard: a menu's Paste, say. */
function holdsLeftOut({ edit, turn = Infinity }: Draft, log: Log): boolean {
  const gap = log.moves.find(({ kind }) => kind === 'left-out');
  if (!gap || edit?.field.role !== 'field' || edit.isCell) return false;
  const seen = log.sightingsOf(edit.field);
  return seen.slice(1).some(({ element, ended }, at) => {
    const [before, now] = [valueOf(seen[at]!.element), valueOf(element)];
    // Of a document, only what was added to it is kept.
    const isKept = !(addedTo(edit) && edit.old!.startsWith(now));
    if (ended < gap.turn || ended > turn || !isKept || before.includes(now.slice(0, -LATE))) return false;
    const kinds = log.moves
      .filter((move) => move.turn >= seen[at]!.began && move.turn <= ended)
      .map(({ kind }) => kind);
    return kinds.includes('left-out') || !(kinds.includes('character') || kinds.includes('key'));
  });
}

/** Korean checkouts take a card's number in four boxes. */
function boxesOfCards(drafts: Draft[]): Set<Draft> {
  const fills = drafts.filter(({ edit }) => edit && !edit.isCell);
  const rows = fills.map((_, start) => fills.slice(start, start + MOST_BOXES));
  const cards = rows
    .flatMap((row) => [row, row.slice(0, -1)])
    .filter((row) => row.every(({ edit }) => /^\d{2,6}$/.test(edit!.value)));
  return new Set(cards.filter((row) => isCard(row.map(({ edit }) => edit!.value).join(''))).flat());
}
