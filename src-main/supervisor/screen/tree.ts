// Questions about the place of an element in its tree.
import { bottom, centre, contains, intersect, right, union, type Rect } from '../../../src-shared/geometry.ts';
import type { Container, ContainerRole, Element, Node } from '../../surfaces/reader.ts';

/** In heights of a line: how far apart two lines of one block may stand. */
const LINE_GAP = 2.5;

/** An element with what the supervisor knows of how it was read. */
export interface ReadElement extends Element {
  ocr?: true;
}

/** What the model knows an element by. */
export const labelOf = ({ text, guess }: ReadElement): string => text || (guess ?? '');

/** A mark that OCR could not read may be words if it is this many times as wide as it is high, and of these heights. */
const WORD_SHAPE = { width: 2.5, least: 6, most: 48 };

export const mayBeWords = ({ ocr, text, box: { width, height } }: ReadElement): boolean =>
  !!ocr && text === '' && width >= WORD_SHAPE.width * height && height >= WORD_SHAPE.least && height <= WORD_SHAPE.most;

/** The innermost comes first. */
export function ancestorsOf({ parent }: Node): Container[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

export const closest = ({ parent }: Node, ...roles: ContainerRole[]): Container | undefined =>
  !parent || roles.includes(parent.role) ? parent : closest(parent, ...roles);

/** Two readings give the same node as two objects. */
export const isSameNode = (a: Node, b: Node): boolean => a === b || (a.ref !== undefined && a.ref === b.ref);

export const isInside = ({ parent }: Node, container: Container): boolean =>
  parent !== undefined && (isSameNode(parent, container) || isInside(parent, container));

/** All the containers around these elements, in reading order, each before those that it holds. */
export function containersOf(elements: Element[]): Container[] {
  const found = new Set<Container>();
  function add({ parent }: Node): void {
    if (!parent || found.has(parent)) return;
    add(parent);
    found.add(parent);
  }
  for (const element of elements) add(element);
  return [...found];
}

/** Where a list repeats a button for each of its things, the largest box that holds this one and none of its likes. */
export function cardOf(control: Element, elements: Element[]): Container | undefined {
  const twins = elements.filter(
    (other) => other.role === control.role && other.text === control.text && !isSameNode(other, control),
  );
  const own = ancestorsOf(control).filter((box) => !twins.some((twin) => isInside(twin, box)));
  return twins.length > 0 ? own.findLast(({ role }) => role !== 'document') : undefined;
}

export const isProse = ({ role }: Pick<Element, 'role'>): boolean => role === 'text' || role === 'heading';

export const hasTick = (element: Pick<Element, 'role' | 'toggles'> | undefined): boolean =>
  element?.role === 'checkbox' || !!element?.toggles;

/** The item of a list whose text this is. A page may offer such lines to be picked, and give them no role. */
export const itemOfLine = (element: Element): Container | undefined =>
  isProse(element) && element.parent?.role === 'item' ? element.parent : undefined;

/** A line of a page has the words of the buttons in it too. */
export function withoutButtonWords(elements: Element[]): Element[] {
  const buttons = elements.filter(({ role }) => role === 'button');
  return elements.map((line) => {
    const inside = isProse(line) ? buttons.filter(({ box }) => contains(line.box, centre(box))) : [];
    const text = inside.reduce((rest, button) => rest.replace(` ${button.text}`, ''), line.text);
    return text === line.text ? line : { ...line, text };
  });
}

/** The topmost modal dialog that shows. */
export function modalIn(elements: Element[]): Container | undefined {
  const inModal = elements.findLast((element) => element.visible && closest(element, 'dialog')?.modal);
  return inModal && closest(inModal, 'dialog');
}

/** The elements that a click could reach as things stand. A modal dialog keeps it from whatever lies under the dialog. */
export function reachable<T extends Element>(elements: T[]): T[] {
  const modal = modalIn(elements);
  const page = modal && closest(modal, 'document');
  // A dialog in a page blocks that page alone, and its own lists may be drawn outside it.
  const isBlocked = (element: Element): boolean =>
    !!modal &&
    !['option', 'menuitem'].includes(element.role) &&
    !isInside(element, modal) &&
    (!page || isInside(element, page));
  return elements.filter((element) => element.visible && !isBlocked(element));
}

/** Gives lines of OCR their shallow tree: those that stand close above one another form a block. */
export function inBlocks(lines: Element[]): Element[] {
  const blocks: { box: Rect; lines: Element[] }[] = [];
  for (const line of lines.toSorted((a, b) => a.box.y - b.box.y)) {
    const block = blocks.findLast((other) => other.lines.slice(-3).some(({ box }) => isJustAbove(box, line.box)));
    if (block) Object.assign(block, { box: union(block.box, line.box) }).lines.push(line);
    else blocks.push({ box: line.box, lines: [line] });
  }
  for (const { box, lines: members } of blocks.filter((block) => block.lines.length > 1)) {
    const parent: Container = { role: 'group', text: '', box, visible: box };
    for (const line of members) line.parent = parent;
  }
  return lines;
}

const isJustAbove = (upper: Rect, lower: Rect): boolean =>
  upper.x < right(lower) &&
  lower.x < right(upper) &&
  lower.y - bottom(upper) <= LINE_GAP * Math.max(upper.height, lower.height);

/** The part of a box within an element that shows. */
export const visiblePart = ({ visible }: Node, box: Rect): Rect | undefined => visible && intersect(visible, box);
