import type { Point, Rect } from '../../../src-shared/geometry.ts';
import type { Findings } from './types.ts';

export const shifted = (rect: Rect, by: Point): Rect => ({ ...rect, x: rect.x + by.x, y: rect.y + by.y });

export function moved({ lines, unread, left }: Findings, by: Point): Findings {
  const move = (rect: Rect) => shifted(rect, by);
  return {
    lines: lines.map((line) => ({ ...line, box: move(line.box), glyphs: line.glyphs.map(move) })),
    unread: unread.map(move),
    ...(left && { left: left.map(move) }),
  };
}

export function together(parts: Findings[]): Findings {
  const left = parts.flatMap((part) => part.left ?? []);
  return {
    lines: parts.flatMap(({ lines }) => lines),
    unread: parts.flatMap(({ unread }) => unread),
    ...(left.length > 0 && { left }),
  };
}
