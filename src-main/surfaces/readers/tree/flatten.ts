import { contains, fromEdges, intersect, type Point, type Rect } from '../../../../src-shared/geometry.ts';
import { enclose, placeInCell, visiblePart } from './containers.ts';
import { documentText } from './document.ts';
import { isIndented, joinAsDrawn, joinLine, joinTexts, shifted, type Run } from './lines.ts';
import { allNodes, isControl, subtree, type TreeElement, type TreeNode } from './node.ts';
import { inReadingOrder } from './order.ts';
import { partRef } from './refs.ts';

const EVERYWHERE = fromEdges(-1e9, -1e9, 1e9, 1e9);

interface Scope {
  /** What can be seen from here. Undefined if nothing can. */
  clip: Rect | undefined;
  ordered: boolean;
  /** Inside a form that does not hold the focus. */
  idleForm: boolean;
  /** The texts that controls carry, which their labels need not say again. */
  names: Set<string>;
  isPreformatted: boolean;
  /** Inside a toolbar: the elements of the menus that have opened from it, which are no part of it. */
  opened?: Set<unknown>;
}

/** What a reader needs of these trees, in reading order. */
export function flatten<Address>(roots: TreeNode<Address>[]): TreeElement<Address>[] {
  const controls = allNodes(roots).filter((node) => isControl(node.role));
  const names = new Set(controls.map((node) => tidy(node.name)));
  return roots.flatMap((root) =>
    visit(root, { clip: EVERYWHERE, ordered: false, idleForm: false, isPreformatted: false, names }),
  );
}

/** The topmost popup at this point, or else all the roots. */
export function layerAt<Address>(roots: TreeNode<Address>[], point: Point): TreeNode<Address>[] {
  const popup = allNodes(roots).findLast((node) => node.floats && node.box && contains(node.box, point));
  return popup ? [popup] : roots;
}

/** The element that a click would act on, as far as boxes tell: a control before text, and then the smallest. */
export function elementAt<Address>(elements: TreeElement<Address>[], point: Point): TreeElement<Address> | undefined {
  const area = ({ box }: TreeElement<Address>) => box.width * box.height;
  const hits = elements.filter(({ visible }) => visible && contains(visible, point)).sort((a, b) => area(a) - area(b));
  // Qt does not say that an open menu lies over the window.
  return hits.find(({ role }) => role === 'menuitem') ?? hits.find((element) => isControl(element.role)) ?? hits[0];
}

const tidy = (text: string): string =>
  text
    .replace(/[\ufffc\u200b]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

function visit<Address>(node: TreeNode<Address>, outer: Scope): TreeElement<Address>[] {
  const scope = scopeInside(node, outer);
  const clip = node.floats ? EVERYWHERE : outer.clip;
  const elements = elementsOf(node, visitChildren(node, scope), scope, clip);
  const own = elements.filter((element) => !scope.opened?.has(element));
  if (own[0]?.ref !== node.ref) {
    // A bar inside a bar is only a part of it.
    enclose(outer.opened && node.holds === 'toolbar' ? { ...node, holds: undefined } : node, own, clip);
  } else if (own.length > 1) {
    // A control that holds other controls, such as a list's row with a button, is also the container of them all.
    const holds = node.role === 'option' ? 'item' : undefined;
    enclose({ ...node, ref: partRef(node.ref, 'all'), holds, traits: { ...node.traits, can: [] } }, own, clip);
  }
  if (node.cell) placeInCell(elements, node.cell);
  if (node.floats) for (const element of elements) outer.opened?.add(element);
  return elements;
}

function elementsOf<Address>(
  node: TreeNode<Address>,
  inside: TreeElement<Address>[],
  scope: Scope,
  clip: Rect | undefined,
): TreeElement<Address>[] {
  if (node.isLabel) {
    const said = [tidy(node.name), joinTexts(inside.filter(isText), () => ' ').text];
    if (said.some((words) => words !== '' && scope.names.has(words)))
      return inside.filter((element) => !isText(element));
  }
  const actsAsButton = node.clickable && inside.length === 1 && !isControl(inside[0]!.role);
  const role = node.role ?? (actsAsButton ? 'button' : undefined);
  if (!role || !node.box) return inside;
  if (role === 'text' && inside.length > 0) return inside;

  const { isDefault, offscreen: _offscreen, ...traits } = node.traits;
  const keepsSpaces = role === 'text' && (scope.isPreformatted || isIndented(node.name));
  const text = keepsSpaces ? node.name.replace(/^\n+/, '').trimEnd() : tidy(node.name);
  const visible = visiblePart(node, clip);
  const { ref, address } = node;
  const element: TreeElement<Address> = {
    ref,
    role,
    text,
    box: node.box,
    ...traits,
    ...(visible && { visible }),
    ...(isDefault && !scope.idleForm && { isDefault }),
    spans: traits.password ? [] : [{ address, text, start: 0 }],
    valueSpans: traits.value ? [{ address, text: traits.value, start: 0 }] : [],
  };
  if (node.isOutlined) {
    const { text: value, spans: valueSpans } = documentText(node);
    const lines = new Map(valueSpans.map(({ address, line }) => [address, line]));
    const outline = inside.filter((each) => each.role === 'heading' || each.role === 'cell');
    for (const each of outline)
      each.line = each.spans.map(({ address }) => lines.get(address)).find((line) => line !== undefined);
    return [{ ...element, spans: [], value, valueSpans }, ...outline];
  }
  const hint = tidy(node.hint ?? '');
  if (role === 'field' || role === 'terminal') return [asField({ ...element, text: text || hint }, inside)];
  const rest = absorbText(element, inside);
  element.text ||= hint;
  const isWorthReading =
    element.text !== '' || (isControl(role) && role !== 'cell') || element.focused || node.isWanted;
  return isWorthReading ? [element, ...rest] : rest;
}

function scopeInside<Address>(node: TreeNode<Address>, outer: Scope): Scope {
  const clip = node.floats ? EVERYWHERE : outer.clip;
  return {
    clip: node.clips && node.box ? clip && intersect(clip, node.box) : clip,
    ordered: outer.ordered || node.ordered === true,
    idleForm: node.holds === 'form' ? !subtree(node).some(({ traits }) => traits.focused) : outer.idleForm,
    names: outer.names,
    isPreformatted: outer.isPreformatted || node.isPreformatted === true,
    opened: node.floats ? undefined : (outer.opened ?? (node.holds === 'toolbar' ? new Set() : undefined)),
  };
}

function visitChildren<Address>(node: TreeNode<Address>, scope: Scope): TreeElement<Address>[] {
  const groups: TreeElement<Address>[][] = [];
  let line: Run<Address>[] = [];
  let drawn = '';
  const endLine = () => {
    const joined = joinLine(line, node.ref);
    groups.push(scope.isPreformatted || isIndented(drawn) ? joinAsDrawn(joined, line, drawn) : joined);
    [line, drawn] = [[], ''];
  };
  for (const child of scope.ordered ? node.children : inReadingOrder(node.children)) {
    const elements = visit(child, scope);
    if (child.inline && elements.length <= 1) {
      const untrimmed = [...subtree(child)].map(({ name }) => name).join('');
      line.push(...elements.map((element) => ({ element, untrimmed })));
      drawn += child.name || untrimmed;
    } else {
      endLine();
      groups.push(elements);
    }
  }
  endLine();
  return groups.flat();
}

const isText = <Address>(element: TreeElement<Address>): boolean => element.role === 'text';

/** A rich text field holds its value as paragraphs below it. */
function asField<Address>(field: TreeElement<Address>, inside: TreeElement<Address>[]): TreeElement<Address> {
  if (field.password || field.value !== undefined) return { ...field, spans: [], ...withPills(field, inside) };
  // A line has the words of its links already.
  const lines = inside.filter(
    (each) =>
      isText(each) ||
      each.role === 'heading' ||
      (each.role === 'link' && !inside.some((line) => isText(line) && line.text.includes(each.text))),
  );
  const { text, spans } = joinTexts(lines, () => '\n');
  return { ...field, spans: [], value: text, valueSpans: spans };
}

/** A field of recipients has a mark in its value for each pill, and the pills below it. */
function withPills<Address>({ value }: TreeElement<Address>, inside: TreeElement<Address>[]): { value?: string } {
  const pills = inside.map((pill) => pill.value || pill.text).filter(Boolean);
  const parts = value?.split('\ufffc') ?? [];
  if (pills.length === 0 || pills.length !== parts.length - 1) return {};
  return {
    value: parts
      .flatMap((part, index) => [part.trim(), pills[index]])
      .filter(Boolean)
      .join(', '),
  };
}

/** Makes the text inside a control the control's own, and gives back what else it holds. */
function absorbText<Address>(control: TreeElement<Address>, inside: TreeElement<Address>[]): TreeElement<Address>[] {
  const isCaption = (element: TreeElement<Address>) => !isControl(element.role) || element.role === 'cell';
  const captions = inside.filter(isCaption);
  if (control.text === '') {
    // An icon's name counts only where no words stand beside it.
    const words = captions.filter((element) => element.role !== 'image');
    Object.assign(
      control,
      joinTexts(words.length > 0 ? words : captions, () => ' '),
    );
    return inside.filter((element) => !isCaption(element));
  }
  const repeated = captions.filter((caption) => control.text.includes(caption.text));
  if (repeated.length > 0) {
    control.spans = repeated.flatMap((caption) => shifted(caption.spans, control.text.indexOf(caption.text)));
  }
  return inside.filter((element) => !repeated.includes(element));
}
