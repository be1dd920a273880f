import type { Point, Rect } from '../../../../../src-shared/geometry.ts';
import type { Boxes } from './boxes.ts';
import type { Dom } from './dom.ts';

export interface Covers {
  /** The box of what lies over the node at this point. */
  coverAt: (node: Element, point: Point) => Rect | undefined;
  /** `shown` itself if its middle is free, or else a part of it whose middle is. */
  uncovered: (node: Element, shown: Rect | undefined) => Rect | undefined;
  /** The browser keeps all input from it. */
  isInert: (node: Element) => boolean;
}

/** Tells what is covered. */
export function covers(
  { styleOf, boxOf, viewportOf, ancestry, framedAncestry, hitAt, isTag }: Dom,
  { area, middle, holds, subtract, isSpeck }: Boxes,
): Covers {
  const MOST_PROBES = 6;

  /** A see-through layer, such as a link stretched over a card, hides nothing unless it is fixed, as a backdrop is. */
  function coverAt(node: Element, point: Point): Rect | undefined {
    const hit = hitAt(point);
    if (!hit || hit === node) return undefined;
    const isOwn = (layer: Element) => layer === node || (isTag(layer, 'label') && layer.control === node);
    if (ancestry(hit).some(isOwn)) return undefined;
    const own = new Set(framedAncestry(node));
    if (isBehindModal([...own])) return viewportOf(document);
    const layers = framedAncestry(hit).filter((layer) => {
      if (own.has(layer)) return false;
      const { position, backgroundColor } = styleOf(layer);
      return position === 'fixed' || position === 'sticky' || backgroundColor !== 'rgba(0, 0, 0, 0)';
    });
    if (layers.length === 0) return undefined;
    // A backdrop that is drawn by a pseudo-element lies outside the box of its element.
    return [hit, ...layers].map(boxOf).findLast((box) => holds(box, point)) ?? viewportOf(document);
  }

  function uncovered(node: Element, shown: Rect | undefined): Rect | undefined {
    let parts = shown ? [shown] : [];
    for (let probe = 0; probe < MOST_PROBES && parts[0]; probe++) {
      const cover = coverAt(node, middle(parts[0]));
      if (!cover) return parts[0];
      parts = parts.flatMap((part) => subtract(part, cover)).filter((part) => !isSpeck(part));
      parts.sort((a, b) => area(b) - area(a));
    }
    return undefined;
  }

  const modals = new Map<Node, Element[]>();
  function modalsIn(root: Node): Element[] {
    if (!modals.has(root)) modals.set(root, Array.from((root as ParentNode).querySelectorAll('dialog:modal')));
    return modals.get(root)!;
  }

  /** Of several modal dialogs, the one on top is the one that a hit test finds. */
  function isBehindModal(chain: Element[]): boolean {
    return [...new Set(chain.map((node) => node.ownerDocument))].some((page) => {
      const open = modalsIn(page);
      const hit = open.length > 1 ? hitAt(middle(viewportOf(page))) : undefined;
      const top = (hit && ancestry(hit).find((outer) => open.includes(outer))) ?? open.at(-1);
      return top !== undefined && !chain.includes(top);
    });
  }

  function isInert(node: Element): boolean {
    const chain = framedAncestry(node);
    return isBehindModal(chain) || chain.some((outer) => outer.hasAttribute('inert'));
  }

  return { coverAt, uncovered, isInert };
}
