import type { Exclusion } from '../../../src-shared/events.ts';
import { intersect, subtract, type Rect } from '../../../src-shared/geometry.ts';
import type { Window } from '../../surfaces/surface.ts';

export interface Mask {
  rect: Rect;
  why: Exclusion;
}

/** Docks and overlays are mostly see-through, whatever their bounds say: they hide nothing that lies under them. */
export const isSolid = ({ kind }: Window): boolean => kind !== 'overlay' && kind !== 'system';

/** The parts of `area` where something excluded shows. `windows` is front to back. */
export function masksFor(
  area: Rect,
  windows: Window[],
  exclusion: (window: Window | undefined) => Exclusion | undefined,
): Mask[] {
  const background = exclusion(undefined);
  let masks: Mask[] = background ? [{ rect: area, why: background }] : [];
  for (const window of windows.toReversed()) {
    const rect = intersect(window.bounds, area);
    const why = exclusion(window);
    if (!rect || (!isSolid(window) && (!why || why === background))) continue;
    masks = masks.flatMap((mask) => subtract(mask.rect, rect).map((part) => ({ rect: part, why: mask.why })));
    if (why) masks.push({ rect, why });
  }
  return masks;
}
