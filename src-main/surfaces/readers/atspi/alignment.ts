import { bottom, right, type Point, type Rect } from '../../../../src-shared/geometry.ts';

export const NO_SHIFT: Point = { x: 0, y: 0 };

/** Two toolkits round the same box differently. */
const ROUNDING = 2;

export const moved = (box: Rect, by: Point): Rect => ({ ...box, x: box.x + by.x, y: box.y + by.y });

/** GTK gives the lowest integer as the position of what is scrolled away. */
export const isPlaced = (box: Rect): boolean => Math.min(box.x, box.y) > -(2 ** 30);

/**
 * What to add to the positions in a node that is the only child of a plain box. Where one toolkit is set into another,
 * as LibreOffice's is into GTK and GTK's into that, the inner one may be wrong about where it lies. A child as large as
 * its parent can lie in one place only, which gives the true offset. Undefined if the child lies outside its parent and
 * the offset cannot be told.
 */
export function shiftOf(child: Rect, parent: Rect, inherited: Point): Point | undefined {
  const [wider, higher] = [child.width - parent.width, child.height - parent.height];
  if (!isPlaced(child) || !isPlaced(parent) || Math.max(wider, higher) > ROUNDING) return inherited;
  const fitting = [inherited, NO_SHIFT].find((shift) => liesIn(moved(child, shift), parent));
  if (fitting) return fitting;
  return Math.min(wider, higher) >= -ROUNDING ? { x: parent.x - child.x, y: parent.y - child.y } : undefined;
}

function liesIn(box: Rect, outer: Rect): boolean {
  return Math.max(outer.x - box.x, outer.y - box.y, right(box) - right(outer), bottom(box) - bottom(outer)) <= ROUNDING;
}
