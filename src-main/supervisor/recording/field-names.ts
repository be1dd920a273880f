import { bottom, centre, contains, right } from '../../../src-shared/geometry.ts';
import type { ShownTarget } from '../../../src-shared/recording.ts';
import type { Element } from '../../surfaces/reader.ts';
import { datePartsIn } from '../fields/date-parts.ts';
import { cellTarget } from '../locator/cell.ts';
import { headingOver, isSecretCell } from '../locator/column.ts';
import { isMadeUpKey, pickOf } from '../locator/records.ts';
import { writeColumnTarget, writeTarget, writeTextAreaTarget } from '../locator/write-target.ts';
import { addressOf } from '../screen/cells.ts';
import { closest, isInside, isProse, isSameNode } from '../screen/tree.ts';
import { isSheetCell, type FieldName } from './log.ts';

/** In points: how far above its field a caption may end. */
const CAPTION_GAP = 24;

/** A sheet's cell goes by its address, since what it says is data. */
export function targetOf(elements: Element[], element: Element, point = centre(element.box)): ShownTarget | undefined {
  if (isSheetCell(element) && element.cell) return cellTarget(addressOf(element.cell), element);
  if ((isProse(element) || element.role === 'cell') && isSecretCell(element, elements)) return undefined;
  // Where on it a slider is pressed makes its value, and a value is what is recorded.
  if (element.role === 'slider' && element.text !== '') return { text: element.text, role: 'slider' };
  const target =
    writeTarget(elements, element, contains(element.box, point) ? point : centre(element.box)) ??
    writeTextAreaTarget(elements, element, point);
  const picks = target && pickOf(elements, element, target);
  return picks ? picking(target, picks, element, elements) : target;
}

export function columnTargetOf(elements: Element[], element: Element): ShownTarget | undefined {
  const isData = isProse(element) || isMadeUpKey(element.text) || ['cell', 'field', 'select'].includes(element.role);
  const target = isData && !isSheetCell(element) && writeColumnTarget(elements, element);
  return target ? picking(target, 'text', element, elements) : undefined;
}

function picking(target: ShownTarget, picks: 'text' | 'near', element: Element, elements: Element[]): ShownTarget {
  const row = closest(element, 'row');
  const name = elements.find((each) => row && each.text === target[picks] && isInside(each, row));
  const picksFrom = name && headingOver(name, elements)?.replace(/^\P{L}+$/u, '');
  return { ...target, picks, ...(picksFrom && { picksFrom }) };
}

/** `fill` and `select` also find a control by the box around it, or by the caption before it. */
export function nameField(elements: Element[], field: Element): FieldName {
  const parts = datePartsIn(elements, field);
  const first = parts[0] ?? field;
  const own = targetOf(elements, first) ?? columnTargetOf(elements, first);
  const before = captionOf(elements, first);
  const caption = before && writeTarget(elements, before, centre(before.box));
  if (own || first.multiline) return { target: own, caption, parts };
  const around = elements.find(
    (each) => each !== first && each.role === 'select' && contains(each.box, centre(first.box)),
  );
  const outer = around && targetOf(elements, around);
  return { target: around ? outer && { ...outer, role: undefined } : caption, parts };
}

function captionOf(elements: Element[], field: Element): Element | undefined {
  const { box } = field;
  const previous = elements[elements.findIndex((each) => isSameNode(each, field)) - 1];
  const isCaption =
    previous &&
    isProse(previous) &&
    previous.box.x < right(box) &&
    previous.box.y < bottom(box) &&
    box.y - bottom(previous.box) <= CAPTION_GAP;
  return isCaption ? previous : undefined;
}
