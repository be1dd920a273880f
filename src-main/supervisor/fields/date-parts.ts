// A tree gives a browser's date or time field as a row of parts, in the order of the person's language.
import { centre, contains, grow } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { ScreenText } from '../screen/text.ts';
import { isSameNode } from '../screen/tree.ts';

/** In points. */
const WIDEST_PART = 80;

/** The parts of the date or time that a field belongs to. Empty if it stands alone. */
export async function datePartsAround(
  text: ScreenText,
  window: Window,
  field: Element | undefined,
): Promise<Element[]> {
  return field && mayBePart(field) ? datePartsIn((await text.best(window, false))?.elements ?? [], field) : [];
}

/** A part is a spin button that takes no free text. */
const mayBePart = ({ role, readOnly, can }: Element): boolean =>
  role === 'field' && !!readOnly && !!can?.includes('setValue');

export function datePartsIn(elements: Element[], field: Element): Element[] {
  if (!mayBePart(field)) return [];
  const holder = elements.find((each) => isSameNode(each, field))?.parent;
  const isInLine = ({ box }: Element): boolean => contains(grow(field.box, 2), { ...centre(box), x: field.box.x });
  const parts = elements.filter((each) => holder && each.parent === holder && each.role === 'field' && isInLine(each));
  return parts.length > 1 && parts.every(({ box }) => box.width <= WIDEST_PART) ? parts : [];
}
