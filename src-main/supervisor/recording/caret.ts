import type { Draft } from './drafts.ts';

/** These put the caret or the selection in the same place, wherever it was. */
const PLACES_CARET = /^mod\+(a|home|end)$/;

/** A name leads to the middle of a document. So a click whose caret the next step acts at goes by its position. */
export function withCaretPlaces(drafts: Draft[]): Draft[] {
  return drafts.map((draft, index) => {
    const next = drafts[index + 1];
    const isUsed = draft.onSpot && next?.window.id === draft.window.id && actsAtCaret(next);
    return isUsed ? { ...draft, step: draft.onSpot!, remarks: [...draft.remarks, 'position'] } : draft;
  });
}

function actsAtCaret({ step, element }: Draft): boolean {
  if (step.action === 'key') return !PLACES_CARET.test(step.key);
  return step.action === 'click' ? element?.role !== 'field' : step.action !== 'fill';
}
