import type { SelectorTarget, TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { Element, Role } from '../../surfaces/reader.ts';
import { fold } from '../../vision/text/fold.ts';
import { hitsIn, textOfHit, withoutEchoes, type Hit } from '../screen/hits.ts';
import { ancestorsOf, reachable, type ReadElement } from '../screen/tree.ts';
import { belongingTo, best } from './near.ts';
import { namelessBeside } from './records.ts';
import { isWholeLabel } from './whole-label.ts';

const MOST_ANCHORS = 50;

/** What models call the roles besides. */
const ROLE_NAMES: Record<string, Role> = {
  textbox: 'field',
  textfield: 'field',
  textarea: 'field',
  searchbox: 'field',
  input: 'field',
  combobox: 'select',
  dropdown: 'select',
  switch: 'checkbox',
  radiobutton: 'radio',
  listitem: 'option',
  row: 'cell',
  label: 'text',
};

/** With `whole`, it matches only a whole label, as far as the window tells where its labels end. */
export type Sought = TextTarget & { whole?: boolean };

/** A recipe's target wants a whole label unless it says otherwise. */
export const forRecipe = (target: TextTarget | SelectorTarget): Sought | SelectorTarget =>
  'text' in target && target.exact === undefined ? { ...target, whole: true } : target;

/** OCR knows no containers, so its lines may lie in any. */
export const liesIn = (element: ReadElement, name: string): boolean =>
  element.ocr ?? ancestorsOf(element).some(({ role, text }) => [role, fold(text)].includes(fold(name)));

/** The hit that a target means or, if it is ambiguous, all that `nth` counts, in view or not. */
export function bestHits(elements: Element[], sought: Sought): Hit[] {
  const { text, role, near, in: container, column, nth, exact, whole } = sought;
  const wanted = role && fold(role).replaceAll(/[-_]/g, '');
  const all = hitsIn(elements, text).filter(
    (hit) =>
      (exact ? hit.rank === 0 : !whole || isWholeLabel(hit, elements)) &&
      (column === undefined || !!hit.element.cell) &&
      (container === undefined || liesIn(hit.element, container)),
  );
  const roles = wanted ? [wanted, ROLE_NAMES[wanted]] : undefined;
  const named = roles ? all.filter(({ element }) => !element.ocr && roles.includes(element.role)) : all;
  const inRole = roles && named.length === 0 ? namelessBeside(all, roles, elements) : named;
  // OCR knows no roles, so its lines may have any.
  const fitting = withoutEchoes(inRole.length > 0 ? inRole : all.filter(({ element }) => element.ocr));
  const chosen = new Set(
    near === undefined
      ? best(fitting)
      : anchorsOf(elements, near).flatMap((anchor) => belongingTo(anchor, fitting, elements)),
  );
  const hits = fitting.filter((hit) => chosen.has(hit));
  if (nth !== undefined) return hits.slice(nth - 1, nth);
  const inReach = new Set(hits.length > 1 ? reachable(elements) : []);
  const inView = hits.filter(({ element }) => inReach.has(element));
  return inView.length === 1 ? inView : hits;
}

/** "Order 12" is not in "Order 123", though 서울 is in 서울에서. Of a text that is on every row, only those in view count. */
export function anchorsOf(elements: Element[], near: string): Hit[] {
  const isWithinWord = (hit: Hit): boolean =>
    [hit.start, hit.end].some((edge) => edge > 0 && /^[a-z\d]{2}$/i.test(textOfHit(hit).slice(edge - 1, edge + 1)));
  const anchors = best(hitsIn(elements, near).filter((hit) => !isWithinWord(hit)));
  return anchors.length > MOST_ANCHORS
    ? anchors.filter(({ element }) => element.visible).slice(0, MOST_ANCHORS)
    : anchors;
}
