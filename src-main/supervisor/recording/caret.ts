// A name leads to the middle of a document. So a click whose caret the next step acts at goes by the words there, and
// failing those by its position.
import type { Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { Draft } from './drafts.ts';
import { toEndOfText } from './keys.ts';

/** These put the caret or the selection in the same place, wherever it was. */
const PLACES_CARET = /^mod\+(a|home|end)$/;
/** After these it does not matter where in its line the caret was. */
const ALONG_LINE = /^(home|end)$/;

export function withCaretPlaces(drafts: Draft[], mod: Modifier): Draft[] {
  return drafts.flatMap((draft, index): Draft[] => {
    const next = drafts[index + 1];
    if (!draft.caret || next?.window.id !== draft.window.id || !actsAtCaret(next)) return [draft];
    const steps = byWords(draft, next.step, mod);
    const remarks = draft.remarks.filter((remark) => remark !== 'position');
    if (!steps) return [{ ...draft, step: draft.caret.byPosition, remarks: [...remarks, 'position'] }];
    return steps.map((step, at) => ({ ...draft, step, remarks: at === 0 ? remarks : [] }));
  });
}

function byWords({ step, caret }: Draft, next: Step, mod: Modifier): Step[] | undefined {
  const { place, word, phrase } = caret!.words ?? {};
  if (step.action !== 'click' || step.button) return undefined;
  const clickOn = (text: string | undefined, ...then: Step[]): Step[] | undefined =>
    text === undefined ? undefined : [{ ...step, at: { text, exact: false } }, ...then];
  if (step.count) return clickOn(step.count === 3 ? phrase : word);
  if (place === 'below') return step.at && 'text' in step.at ? [step, toEndOfText(mod)] : undefined;
  if (next.action === 'key' && ALONG_LINE.test(next.key)) return clickOn(phrase);
  return place === 'beside' ? clickOn(phrase, { action: 'key', key: mod === 'cmd' ? 'mod+right' : 'end' }) : undefined;
}

function actsAtCaret({ step, element, edit }: Draft): boolean {
  if (step.action === 'key') return !PLACES_CARET.test(step.key);
  return step.action === 'click' ? element?.role !== 'field' : step.action !== 'fill' || !!edit?.isWithin;
}
