// The one writer of a recipe's targets, for runs and recordings alike: by role, whole label and container.
import { centre, contains, distance, type Point } from '../../../src-shared/geometry.ts';
import { TEXT_AREA, type TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { ContainerRole } from '../../surfaces/reader.ts';
import { findSpans } from '../../vision/text/match.ts';
import { parseAddress } from '../screen/cells.ts';
import { isTextArea } from '../screen/hits.ts';
import { ancestorsOf, closest, isProse, isSameNode, itemOfLine, labelOf, type ReadElement } from '../screen/tree.ts';
import { cellTarget } from './cell.ts';
import { cellUnder, headingOver, isSecretCell } from './column.ts';
import { namesOf, recordOf } from './records.ts';
import { bestHits } from './search.ts';
import { isCaptionOfValue, partsOfSummary } from './whole-label.ts';

/** A click anywhere on one of these does the same. On anything else, such as a slider or a line of text, the spot matters. */
const WHOLE = [
  'button',
  'link',
  'field',
  'checkbox',
  'radio',
  'select',
  'option',
  'tab',
  'menu',
  'menuitem',
  'cell',
  'image',
];
/** The containers that their role alone can name. */
const PARTS: ContainerRole[] = ['dialog', 'form', 'table', 'list', 'toolbar', 'document'];
/** In points. A click this near to the middle of a text is the click that its name would give. */
const MIDDLE = 16;
export const LONGEST_LABEL = 80;
const NEIGHBOURS = 8;

type Aimed = Pick<ReadElement, 'role' | 'text' | 'box'> & Partial<ReadElement>;

/** The text target that means a click on `hit` at `point`. `elements` are the window's, and tell of others like it. */
export function writeTarget(elements: ReadElement[], hit: Aimed, point: Point): TextTarget | undefined {
  const { box, value } = hit;
  const label =
    value && hit.role === 'select' && hit.text.endsWith(` ${value}`) ? hit.text.slice(0, -value.length - 1) : hit.text;
  const text = tellingPart(elements, hit) ?? label;
  const role = WHOLE.find((name) => name === hit.role);
  const item = itemOfLine(hit);
  const fillsItem = item && elements.every((each) => each.parent?.ref !== item.ref || isSameNode(each, hit));
  const isMiddle = isProse(hit) && (fillsItem || !/\s/.test(text) || distance(centre(box), point) <= MIDDLE);
  if (text.trim() === '') return role && !hit.guess ? byRecord(elements, role, hit, point) : undefined;
  if (text.length > LONGEST_LABEL || !(role || isMiddle)) return undefined;
  // In a sheet, "Q1" alone would be taken for an address.
  return singledOut(elements, { text, role, ...(parseAddress(text) && { exact: true }) }, hit, point);
}

/** Of a label that lists several things, the one with the most letters that no other entry has. */
function tellingPart(elements: ReadElement[], hit: Aimed): string | undefined {
  const others = new Set(elements.flatMap((each) => (isSameNode(each, hit) ? [] : partsOfSummary(each))));
  const letters = (text: string): number => text.match(/\p{L}/gu)?.length ?? 0;
  return partsOfSummary(hit)
    .filter((part) => !others.has(part) && /^\p{L}/u.test(part))
    .toSorted((a, b) => Number(a.includes('@')) - Number(b.includes('@')) || letters(b) - letters(a))[0];
}

/** A click by this name goes to its middle, so it is for steps that do not depend on where the caret lands. */
export const writeTextAreaTarget = (elements: ReadElement[], hit: Aimed, point: Point): TextTarget | undefined =>
  isTextArea(hit) ? singledOut(elements, { text: TEXT_AREA, role: 'field' }, hit, point) : undefined;

function byRecord(elements: ReadElement[], role: string, hit: Aimed, point: Point): TextTarget | undefined {
  return namesAround(elements, hit)
    .slice(0, NEIGHBOURS)
    .map((text) => ({ text, role }))
    .find((target) => matchesOf(elements, target, hit, point).join() === 'true');
}

/** The same by the name of its row and the heading of its column, for a cell whose own words are what changes. */
export function writeColumnTarget(elements: ReadElement[], hit: Aimed): TextTarget | undefined {
  const own = elements.find((element) => isSameNode(element, hit));
  const column = own && headingOver(own, elements);
  if (!column || column.length > LONGEST_LABEL) return undefined;
  const [text] = namesAround(elements, own).filter((name) => name !== own.text);
  const [row, ...more] = text ? bestHits(elements, { text, column, whole: true }) : [];
  const isOnly = row && more.length === 0 && cellUnder(column, row.element, text!, { elements }) === own;
  return isOnly ? { text: text!, column } : undefined;
}

function namesAround(elements: ReadElement[], hit: Aimed): string[] {
  const record = recordOf(elements.find((element) => isSameNode(element, hit)) ?? hit, elements);
  return record ? namesOf(record, elements).filter(({ length }) => length <= LONGEST_LABEL) : [];
}

/** The same for a target that was `given` in words, and was found as `element`. */
export function rewriteTarget(
  elements: ReadElement[],
  given: TextTarget,
  element: ReadElement,
  point: Point,
): TextTarget {
  if (given.column !== undefined) return given;
  if (element.cell && parseAddress(given.text) && !given.exact) return cellTarget(given.text, element);
  const label = labelOf(element);
  const [span] = findSpans(label, given.text);
  const isKept =
    element.ocr ||
    span?.rank === 0 ||
    !span ||
    isProse(element) ||
    isSummary(label) ||
    isCaptionOfValue({ ...span, element });
  const role = element.ocr ? given.role : (WHOLE.find((name) => name === element.role) ?? given.role);
  const target = {
    text: isKept ? given.text : label,
    role,
    near: given.near,
    in: given.in,
    exact: given.exact || undefined,
  };
  const isFound = (each: TextTarget): boolean => matchesOf(elements, each, element, point).includes(true);
  // Words that are only part of a sentence, or of what a field holds, can be found again only as such.
  const mayBePart = isKept && (element.ocr || span?.rank !== 0) && !isFound(target);
  const written = mayBePart ? { ...target, exact: false } : target;
  const isOnly = given.nth === undefined && isKept && !closest(element, 'dialog');
  return isOnly ? written : (singledOut(elements, written, element, point) ?? { ...given, exact: false });
}

/** The label of a row that lists several things, such as a mail's sender, subject and date, changes with any of them. */
const isSummary = (label: string): boolean => label.length > LONGEST_LABEL || label.split(/, |\t|\n/).length > 2;

/** For each place that a recipe would find, whether it is the one that is meant. */
const matchesOf = (elements: ReadElement[], target: TextTarget, hit: Aimed, point: Point): boolean[] =>
  bestHits(elements, { ...target, whole: target.exact === undefined }).map(({ element }) =>
    element.ref !== undefined && element.ref === hit.ref ? true : contains(element.box, point),
  );

/** Adds what tells the target from others like it: its container, else a text beside it, else its number. */
function singledOut(elements: ReadElement[], plain: TextTarget, hit: Aimed, point: Point): TextTarget | undefined {
  const own = elements.find((element) => isSameNode(element, hit)) ?? hit;
  // Should a dialog fail to open, its Delete must not be taken for another on the page behind it.
  const isInPageDialog = closest(own, 'dialog') && closest(closest(own, 'dialog')!, 'document');
  const target = isInPageDialog ? { ...plain, in: plain.in ?? 'dialog' } : plain;
  const isOnly = (more: Partial<TextTarget>): boolean =>
    matchesOf(elements, { ...target, ...more }, hit, point).join() === 'true';
  const alike = matchesOf(elements, target, hit, point);
  if (alike.length <= 1) return target;

  const container = ancestorsOf(own)
    .flatMap(({ role, text }) => [
      PARTS.includes(role) ? role : '',
      ['row', 'item', 'document'].includes(role) ? '' : text,
    ])
    .find((name) => name.trim() !== '' && name.length <= LONGEST_LABEL && isOnly({ in: name }));
  if (container) return { ...target, in: container };
  const names = namesAround(elements, hit);
  const byText = Map.groupBy(elements, (other) => other.text);
  // Counts and times change.
  const neighbours = elements
    .filter(
      ({ text }) =>
        /\p{L}/u.test(text) && !/\d/.test(text) && byText.get(text)!.length === 1 && text.length <= LONGEST_LABEL,
    )
    .toSorted((a, b) => distance(centre(a.box), point) - distance(centre(b.box), point))
    .slice(0, NEIGHBOURS)
    .flatMap((other) => (isSecretCell(other, elements) ? [] : other.text));
  // Where the label is its own row's name, all that stands beside it changes with it.
  const beside = names[0] === target.text ? [] : [...names.slice(0, NEIGHBOURS), ...neighbours];
  const near = beside.find((text) => isOnly({ near: text }));
  if (near) return { ...target, near };
  return alike.includes(true) ? { ...target, nth: alike.indexOf(true) + 1 } : undefined;
}
