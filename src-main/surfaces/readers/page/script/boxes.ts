import type { Point, Rect } from '../../../../../src-shared/geometry.ts';

export interface Boxes {
  union: (a: Rect, b: Rect) => Rect;
  /** Has no area if they do not meet. */
  overlap: (a: Rect, b: Rect) => Rect;
  /** What is left of `box` above, below, left and right of `hole`. These parts may overlap, or have no area. */
  subtract: (box: Rect, hole: Rect) => Rect[];
  area: (box: Rect) => number;
  middle: (box: Rect) => Point;
  holds: (box: Rect, point: Point) => boolean;
  /** One pixel is how pages hide text that is meant for screen readers alone. */
  isSpeck: (box: Rect) => boolean;
  /** Of the boxes of something that wraps, the widest line, because the middle of them all may lie on other text. */
  widestLine: (parts: Rect[]) => Rect | undefined;
}

/** The page cannot import the app's geometry, so it carries the little that it needs. */
export function boxes(): Boxes {
  const combine = (start: typeof Math.min, end: typeof Math.min) => (a: Rect, b: Rect) => {
    const [x, y] = [start(a.x, b.x), start(a.y, b.y)];
    const width = Math.max(0, end(a.x + a.width, b.x + b.width) - x);
    return { x, y, width, height: Math.max(0, end(a.y + a.height, b.y + b.height) - y) };
  };
  const union = combine(Math.min, Math.max);
  const overlap = combine(Math.max, Math.min);
  const area = (box: Rect) => box.width * box.height;
  const middle = (box: Rect) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

  function subtract(box: Rect, hole: Rect): Rect[] {
    const sides = [
      { ...box, height: hole.y - box.y },
      { ...box, y: hole.y + hole.height },
      { ...box, width: hole.x - box.x },
      { ...box, x: hole.x + hole.width },
    ];
    return sides.map((side) => overlap(box, side));
  }

  function widestLine(parts: Rect[]): Rect | undefined {
    const lines: Rect[] = [];
    for (const part of parts.filter(area)) {
      const line = lines.at(-1);
      lines.push(line && middle(part).y < line.y + line.height ? union(lines.pop()!, part) : part);
    }
    return lines.sort((a, b) => b.width - a.width)[0];
  }

  return {
    union,
    area,
    middle,
    widestLine,
    overlap,
    subtract,
    holds: (box, { x, y }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height,
    isSpeck: (box) => box.width <= 1 || box.height <= 1,
  };
}
