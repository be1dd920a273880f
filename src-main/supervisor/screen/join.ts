// Adds to a window's reading what another reading has found beyond its cut, or in the areas that it left unread.
import { centre, contains, intersect, subtract, type Rect } from '../../../src-shared/geometry.ts';
import type { Container, Element, Node } from '../../surfaces/reader.ts';
import { foldLookalikes } from '../../vision/text/fold.ts';
import { similarity } from '../../vision/text/match.ts';
import { ancestorsOf, containersOf, isInside, type ReadElement } from './tree.ts';

/** A line of OCR that is this like the text of the element under it is that text. */
const LIKE = 0.6;

/** `part` is by the same reader. A node that both have is given once, and a container stays one object. */
export function withPart(elements: Element[], part: Element[]): Element[] {
  const known = new Map(containersOf(elements).map((container) => [container.ref, container]));
  const [shared, added] = [new Set(known.values()), new Map<string | undefined, Container>()];
  function adopt<T extends Node>(node: T): T {
    const { parent } = node;
    if (!parent) return node;
    if (!known.has(parent.ref) && !added.has(parent.ref)) added.set(parent.ref, adopt(parent));
    return { ...node, parent: known.get(parent.ref) ?? added.get(parent.ref) };
  }

  const fresh = new Map(part.map((element) => [element.ref, adopt(element)]));
  // A field whose value was cut may come with more of it.
  const joined = elements.map((element) => {
    const again = fresh.get(element.ref);
    fresh.delete(element.ref);
    return again && (again.value?.length ?? 0) > (element.value?.length ?? 0) ? again : element;
  });
  for (const run of Map.groupBy(fresh.values(), ({ parent }) => parent).values()) {
    const container = ancestorsOf(run[0]!).find((each) => shared.has(each));
    joined.splice(placeFor(joined, run[0]!, container), 0, ...run);
  }
  return joined;
}

/** `lines` are what OCR found in `areas`. Each goes where its area lies, unless the reader has given its words already. */
export function withPixels(elements: Element[], lines: ReadElement[], areas: Rect[]): ReadElement[] {
  const shown = elements.filter(({ visible }) => visible);
  const isKnown = ({ text, box }: Element): boolean =>
    shown.some(
      (other) =>
        contains(other.visible!, centre(box)) &&
        (text === '' || similarity(foldLookalikes(text), foldLookalikes(other.text + (other.value ?? ''))) >= LIKE),
    );
  const containers = containersOf(shown);
  const joined = [...elements];
  const byArea = Map.groupBy(
    lines.filter((line) => !isKnown(line)),
    ({ box }) => areas.find((area) => intersect(area, box)) ?? box,
  );
  for (const [area, run] of byArea) {
    const parent = containers.findLast(({ box }) => subtract(area, box).length === 0);
    const index = placeFor(joined, { text: '', box: area }, parent);
    joined.splice(index, 0, ...run.map((line) => ({ ...line, parent: line.parent ?? parent })));
    for (const line of run) if (line.parent) line.parent.parent = parent;
  }
  return joined;
}

/** The index after the last element of the container that comes before the node. */
function placeFor(elements: Element[], node: Node, container: Container | undefined): number {
  const isPeer = (other: Element): boolean => !container || isInside(other, container);
  const isBefore = ({ cell, box }: Element): boolean =>
    cell && node.cell ? (cell.row - node.cell.row || cell.column - node.cell.column) <= 0 : box.y <= node.box.y;
  const last = elements.findLastIndex((other) => isBefore(other) && isPeer(other));
  return last >= 0 ? last + 1 : Math.max(0, elements.findIndex(isPeer));
}
