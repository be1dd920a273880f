import { centre, contains, distance, type Point } from '../../../src-shared/geometry.ts';
import type { TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import { parseAddress } from '../screen/cells.ts';
import { bestHits } from './search.ts';

/** A click anywhere on one of these does the same. On anything else, such as a slider or a line of text, the spot matters. */
const WHOLE = ['button', 'link', 'field', 'checkbox', 'radio', 'select', 'option', 'tab', 'menu', 'menuitem', 'cell'];
/** In points. A click this near to the middle of a text is the click that its name would give. */
const MIDDLE = 16;
export const LONGEST_LABEL = 80;
const NEIGHBOURS = 8;

/** The text target that means a click on `hit` at `point`. `elements` tell of others like it. */
export function writeTarget(
  elements: Element[],
  hit: Pick<Element, 'role' | 'text' | 'box'>,
  point: Point,
): TextTarget | undefined {
  const { text, box } = hit;
  const role = WHOLE.find((name) => name === hit.role);
  const isMiddle = hit.role === 'text' && (!/\s/.test(text) || distance(centre(box), point) <= MIDDLE);
  if (text === '' || text.length > LONGEST_LABEL || !(role || isMiddle)) return undefined;

  // In a sheet, "Q1" alone would be taken for an address.
  const target = { text, role, ...(parseAddress(text) && { exact: true }) };
  const matches = (more: Partial<TextTarget>): boolean[] =>
    bestHits(elements, { ...target, ...more }).map(({ element }) => contains(element.box, point));
  const alike = matches({});
  if (alike.length <= 1) return target;
  const byText = Map.groupBy(elements, (other) => other.text);
  const near = elements
    .filter((other) => other.text !== '' && byText.get(other.text)!.length === 1 && other.text.length <= LONGEST_LABEL)
    .toSorted((a, b) => distance(centre(a.box), point) - distance(centre(b.box), point))
    .slice(0, NEIGHBOURS)
    .find((other) => matches({ near: other.text }).join() === 'true');
  if (near) return { ...target, near: near.text };
  return alike.includes(true) ? { ...target, nth: alike.indexOf(true) + 1 } : undefined;
}
