import type { Rect } from '../../../../../src-shared/geometry.ts';
import type { Tools } from './tools.ts';
import type { Clip } from './types.ts';

/**
 * Brings `box`, which is the node's or part of it, to the middle of every scroller around it, or as near as sticky and
 * fixed bars allow. Returns where it lies then.
 */
export function scrollTo(tools: Tools, node: Element, box: Rect, clip: Clip): Rect {
  const { middle } = tools;
  /** Where else in a scroller the box is tried, as fractions of the room that it has there. */
  const ELSEWHERE = [0.65, 0.35, 0.8, 0.2, 0.95, 0.05];
  const AXES = [
    { axis: 'y', size: 'height', side: 'top' },
    { axis: 'x', size: 'width', side: 'left' },
  ] as const;
  type Axis = (typeof AXES)[number];

  const scrollers: Element[] = [];
  for (let next = clip.scroller; next; next = next.outer?.scroller) scrollers.push(next.node);

  // Text that lies directly in a scroller moves while its element does not, so the contents are what is followed.
  const range = node.ownerDocument.createRange();
  range.selectNodeContents(node);
  const followed = scrollers[0] === node ? range : node;
  const origin = () => tools.placed(followed.getBoundingClientRect(), node.ownerDocument);
  const start = origin();
  function now(): Rect {
    const { x, y } = origin();
    return { ...box, x: box.x + x - start.x, y: box.y + y - start.y };
  }

  const windowOf = (scroller: Element) =>
    tools.isRoot(scroller) ? tools.viewportOf(scroller.ownerDocument) : tools.mappingOf(scroller).area;

  function bring(scroller: Element, { axis, size, side }: Axis, fraction: number): void {
    const [target, room] = [now(), windowOf(scroller)];
    const by = (target[axis] - room[axis] - (room[size] - target[size]) * fraction) / tools.scaleOf(scroller);
    tools.scrollerOf(scroller).scrollBy({ [side]: by, behavior: 'instant' });
    tools.forgetPlaces();
  }

  function isInside(scroller: Element, { axis, size }: Axis): boolean {
    const [target, room] = [now(), windowOf(scroller)];
    return target[axis] >= room[axis] && target[axis] + target[size] <= room[axis] + room[size];
  }

  /** How much of the box is free, going by its middle, which counts most, and its four edges. */
  function freedom(): number {
    const target = now();
    const { x, y } = middle(target);
    const [left, right] = [target.x + 1, target.x + target.width - 1];
    const [top, bottom] = [target.y + 1, target.y + target.height - 1];
    const rooms = scrollers.map(windowOf);
    const isFree = (point: { x: number; y: number }) =>
      rooms.every((room) => tools.holds(room, point)) && !tools.coverAt(node, point);
    const edges = [
      { x, y: top },
      { x, y: bottom },
      { x: left, y },
      { x: right, y },
    ];
    return ((isFree({ x, y }) ? 5 : 0) + edges.filter(isFree).length) / 9;
  }

  // A box that no wheel moves is moved only if it hides the node, since the person could not move it back.
  const moves = scrollers.flatMap((scroller) => AXES.map((axis) => ({ scroller, axis })));
  const turns = ({ scroller, axis }: (typeof moves)[number]) => tools.wheelAxes(scroller)[axis.axis];
  for (const move of moves) {
    if (turns(move) || !isInside(move.scroller, move.axis)) bring(move.scroller, move.axis, 0.5);
  }

  let best = freedom();
  for (const { scroller, axis } of moves.filter(turns)) {
    if (best === 1) break;
    let chosen = 0.5;
    for (const fraction of ELSEWHERE) {
      bring(scroller, axis, fraction);
      const free = freedom();
      if (free > best) [best, chosen] = [free, fraction];
      if (best === 1) break;
    }
    bring(scroller, axis, chosen);
  }
  return now();
}
