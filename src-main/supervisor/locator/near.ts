// Which of several like controls goes with a text: the one that shares the smallest container with it.
import { bottom, right, type Rect } from '../../../src-shared/geometry.ts';
import type { Container, Element, Node } from '../../surfaces/reader.ts';
import { quickBox, scoreOf, type Hit } from '../screen/hits.ts';
import { ancestorsOf, isInside, isProse } from '../screen/tree.ts';

/** In points. Sizes and places that are this close are equal. */
const TIE = 4;

export function best(hits: Hit[]): Hit[] {
  const top = hits.reduce((least, hit) => Math.min(least, scoreOf(hit)), Infinity);
  return hits.filter((hit) => scoreOf(hit) === top);
}

export function belongingTo(anchor: Hit, hits: Hit[], elements: Element[]): Hit[] {
  const isAnchor = ({ element, start, end }: Hit): boolean =>
    element === anchor.element && start < anchor.end && anchor.start < end;
  const others = hits.filter((hit) => !isAnchor(hit));
  // Part of a word may be chance, as "Edit" in "Credit" is, so it counts only where nothing else does.
  const byWords = inSmallestContainer(
    anchor,
    others.filter(({ rank }) => rank < 2),
    elements,
  );
  const found = byWords.length > 0 ? byWords : inSmallestContainer(anchor, others, elements);
  const own = hits.filter(isAnchor);
  return own[0] && !found.some((hit) => scoreOf(hit) <= scoreOf(own[0]!)) ? own : found;
}

function inSmallestContainer(anchor: Hit, hits: Hit[], elements: Element[]): Hit[] {
  for (const container of [...ancestorsOf(anchor.element), undefined]) {
    const inside = hits.filter(({ element }) => !container || isInside(element, container));
    if (inside.length === 0 && container?.role !== 'dialog') continue;
    const isRecord = container !== undefined && isOneRecord(container, hits);
    const own = inside.filter(
      ({ element }) => !isInOtherRecord(element, anchor.element, container, isRecord ? [] : elements),
    );
    const onRow = best(own.filter((hit) => isOnRow(quickBox(hit), quickBox(anchor))));
    const [first] = nearest(quickBox(anchor), onRow);
    if (first) {
      // With no container to tell, what is on the row may belong to another column, or only mention the words.
      const isRival = (hit: Hit): boolean =>
        !isRecord &&
        !onRow.includes(hit) &&
        gap(quickBox(anchor), hit) + TIE < gap(quickBox(anchor), first) &&
        (isProse(first.element) || scoreOf(hit) === scoreOf(first));
      return [
        ...nearest(quickBox(anchor), onRow),
        ...following(anchor.element, own.filter(isRival), elements).filter(
          ({ element }) => element.box.y > anchor.element.box.y,
        ),
      ];
    }
    const [only, ...more] = best(own);
    // The button of a dialog or a form goes with all its text, unless it stands in the row of an entry like the anchor.
    const isShared =
      ['dialog', 'form'].includes(container?.role ?? '') &&
      only &&
      !peersOf(anchor.element, elements).some(({ box }) => isOnRow(box, only.element.box));
    return (isRecord || isShared) && more.length === 0 ? best(own) : following(anchor.element, best(own), elements);
  }
  return [];
}

/** A container is about one thing if its role says so, or if others beside it have the same control. */
const isOneRecord = (container: Container, hits: Hit[]): boolean =>
  isEntry(container) ||
  hits.some(({ element }) => {
    const other = branchOf(element, container.parent);
    return (
      other !== undefined &&
      other !== container &&
      other.role === container.role &&
      container.role === 'group' &&
      container.ref !== undefined
    );
  });

/** Whether a control lies in another row or card of the list that the anchor is in. */
function isInOtherRecord(
  control: Element,
  anchor: Element,
  container: Container | undefined,
  elements: Element[],
): boolean {
  const [theirs, ours] = [branchOf(control, container), branchOf(anchor, container)];
  const isInEntry = (element: Element): boolean =>
    ancestorsOf(element).some((inner) => isEntry(inner) && (!container || isInside(inner, container)));
  if (isInEntry(control) && isInEntry(anchor)) return true;
  if (!theirs || !ours || theirs.role !== ours.role) return false;
  // A card that has no role shows itself by a text in the same place as the anchor has in its own.
  const place = { x: theirs.box.x + anchor.box.x - ours.box.x, y: theirs.box.y + anchor.box.y - ours.box.y };
  return elements.some(
    (other) =>
      other !== control &&
      isLike(other, anchor) &&
      isEqual(other.box.x, place.x) &&
      isEqual(other.box.y, place.y) &&
      isInside(other, theirs),
  );
}

/** In a list with no container for each entry, a control follows its text, and comes before the next text like it. */
function following(anchor: Element, hits: Hit[], elements: Element[]): Hit[] {
  const order = new Map(elements.map((element, index) => [element, index]));
  const at = (element: Element): number => order.get(element)!;
  const controls = new Set(hits.map(({ element }) => element));
  const peers = peersOf(anchor, elements).filter((peer) => !controls.has(peer));
  const free = hits.filter(({ element }) => !peers.some(({ box }) => isOnRow(box, element.box)));
  // A list that begins with a control may have each one above its text.
  if (free.some(({ element }) => at(element) < Math.min(at(anchor), at(peers[0] ?? anchor)))) return free;
  const end = at(peers.find((peer) => at(peer) > at(anchor)) ?? elements.at(-1)!);
  const next = free.filter(({ element }) => at(element) >= at(anchor) && at(element) <= end);
  return next.length > 0 || free.length < 2 ? next : free;
}

/** The child of `container` that holds the node, unless that is the node itself. */
const branchOf = (node: Node, container: Container | undefined): Container | undefined =>
  ancestorsOf(node).find(({ parent }) => parent === container);

const isEntry = ({ role }: Container): boolean => role === 'item' || role === 'row';

/** The texts that look like the anchor and stand in its column. */
const peersOf = (anchor: Element, elements: Element[]): Element[] =>
  elements.filter((other) => other !== anchor && isLike(other, anchor) && isEqual(other.box.x, anchor.box.x));

const isEqual = (a: number, b: number): boolean => Math.abs(a - b) <= TIE;

const isLike = (a: Element, b: Element): boolean => a.role === b.role && isEqual(a.box.height, b.box.height);

const isOnRow = (a: Rect, b: Rect): boolean => a.y < bottom(b) && b.y < bottom(a);

const gap = (from: Rect, hit: Hit): number => Math.max(0, quickBox(hit).x - right(from), from.x - right(quickBox(hit)));

function nearest(from: Rect, hits: Hit[]): Hit[] {
  const least = Math.min(...hits.map((hit) => gap(from, hit)));
  return hits.filter((hit) => isEqual(gap(from, hit), least));
}
