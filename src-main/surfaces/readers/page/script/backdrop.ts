import type { Point } from '../../../../../src-shared/geometry.ts';
import type { Boxes } from './boxes.ts';
import type { Dom } from './dom.ts';

export interface Backdrop {
  /** The box that a page shows over a backdrop. It is a modal dialog, whatever its markup says. */
  overBackdrop: (page: Document) => Element | undefined;
}

/** Finds a modal dialog by how it is drawn. */
export function backdrop(
  { styleOf, boxOf, viewportOf, ancestry, parentOf, childrenOf, isElement, isText, hitAt, stackAt }: Dom,
  { overlap, area }: Boxes,
): Backdrop {
  /** Places in the viewport as fractions of its size, from the middle outwards. */
  const STEPS = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9, 0.03, 0.97];
  const DIALOG = 'dialog, [role=dialog], [role=alertdialog]';

  function find(page: Document): Element | undefined {
    const view = viewportOf(page);
    const place = (x: number, y: number): Point => ({ x: view.x + x * view.width, y: view.y + y * view.height });
    const fills = (node: Element) => area(overlap(boxOf(node), view)) >= 0.9 * area(view);
    const isLayer = (node: Element) =>
      styleOf(node).position === 'fixed' && !styleOf(node).zIndex.startsWith('-') && fills(node);
    const chainAt = (point: Point) => {
      const hit = hitAt(point, page);
      return hit ? ancestry(hit) : [];
    };

    const corner = [place(0.01, 0.01), place(0.97, 0.97)].find((point) => {
      const chain = chainAt(point);
      return chain.some(isLayer) && fills(chain[0]!);
    });
    if (!corner) return undefined;
    const layers = [...chainAt(corner), ...stackAt(corner, page)].filter(isLayer);
    const isDimmed = [...layers, ...stackAt(corner, page).filter(fills).slice(0, 2)].some(dims);

    for (const point of STEPS.flatMap((y) => STEPS.map((x) => place(x, y)))) {
      const chain = chainAt(point);
      const box = chain.findLast((node, index) => !fills(node) && (floats(node) || chain.slice(index).some(isLayer)));
      if (!box && chain.some(isLayer)) continue;
      // The page's own content lies over the layer, which is then only its background.
      if (!box || chain.some((node) => node.matches('[role=menu], [role=listbox]'))) return undefined;
      const marked = chain.find((node) => node.matches(DIALOG));
      if (marked) return isDimmed || !chain.includes(layers[0]!) ? marked : undefined;
      if (!isDimmed) return undefined;
      const holder = parentOf(box)!;
      const isContent = (node: Node) =>
        isElement(node) ? area(boxOf(node)) > 0 && !fills(node) : isText(node) && /\S/.test(node.data);
      return ancestry(holder).some(isLayer) && childrenOf(holder).filter(isContent).length > 1 ? holder : box;
    }
    return undefined;
  }

  const floats = (node: Element) => ['fixed', 'absolute'].includes(styleOf(node).position);

  /** The page shows through it. A layer that is opaque or has no colour at all may be the frame of the whole app. */
  function dims(node: Element): boolean {
    const { backgroundColor, opacity, backdropFilter = 'none' } = styleOf(node);
    const alpha = Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1) * Number(opacity);
    return (alpha > 0 && alpha < 1) || backdropFilter !== 'none';
  }

  const found = new Map<Document, Element | undefined>();
  function overBackdrop(page: Document): Element | undefined {
    if (!found.has(page)) found.set(page, find(page));
    return found.get(page);
  }

  return { overBackdrop };
}
