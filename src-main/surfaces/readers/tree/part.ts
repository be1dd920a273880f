// Picks out of a walk's elements the part that was asked for.
import type { Container, Element, Node } from '../../reader.ts';

/** A search gives no more rows or lines than this, and says that it was cut if there are more. */
export const MOST_MATCHES = 40;

/** A text as a search compares it. Trees put spaces and marks between the parts of a line as they please. */
export const folded = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\ufffc]+/g, '');

/** 2 if a text is the wanted one, 1 if it holds it, and otherwise 0. Both are folded. */
export const likeness = (text: string, wanted: string): number => (text === wanted ? 2 : Number(text.includes(wanted)));

/** The best of what a search has found, in their own order. */
export function bestOf<T>(found: T[], rankOf: (each: T) => number): { best: T[]; isCut: boolean } {
  const matches = found.filter((each) => rankOf(each) > 0);
  const kept = new Set(matches.toSorted((a, b) => rankOf(b) - rankOf(a)).slice(0, MOST_MATCHES));
  return { best: matches.filter((each) => kept.has(each)), isCut: kept.size < matches.length };
}

export const containersOf = ({ parent }: Node): Container[] => (parent ? [parent, ...containersOf(parent)] : []);

/** The elements that lie in the node with this ref. Undefined if there is no such node. */
export function within<T extends Element>(elements: T[], ref: string): T[] | undefined {
  const inside = elements.filter((element) => [element, ...containersOf(element)].some((node) => node.ref === ref));
  return inside.length > 0 ? inside : undefined;
}

/** The elements that hold a text, each with the rest of its row or item. */
export function holding<T extends Element>(elements: T[], text: string): T[] {
  const wanted = folded(text);
  const unitOf = (element: T): Node =>
    containersOf(element).find(({ role }) => role === 'row' || role === 'item') ?? element;
  const holds = ({ text, value = '' }: T) => [text, value].some((each) => folded(each).includes(wanted));
  const units = new Set(elements.filter(holds).map(unitOf));
  return elements.filter((element) => units.has(unitOf(element)));
}
