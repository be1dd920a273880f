import type { TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { Element, Role } from '../../surfaces/reader.ts';
import { fold } from '../../vision/text/fold.ts';
import { hitsIn, textOfHit, withoutEchoes, type Hit } from '../screen/hits.ts';
import { reachable } from '../screen/tree.ts';
import { belongingTo, best } from './near.ts';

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

/** The hit that a target means or, if it is ambiguous, all that `nth` counts, in view or not. */
export function bestHits(elements: Element[], { text, role, near, nth, exact }: TextTarget): Hit[] {
  const wanted = role && fold(role).replaceAll(/[-_]/g, '');
  const all = hitsIn(elements, text).filter(({ rank }) => !exact || rank === 0);
  const inRole = wanted
    ? all.filter(({ element }) => !element.ocr && [wanted, ROLE_NAMES[wanted]].includes(element.role))
    : all;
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
