import { contains, toPixels, toSurface, type Mapping, type Point, type Rect, type Size } from './geometry.ts';
import type { Picture } from './protocol/results.ts';
import type { Aim } from './timeline.ts';

/** A small, masked picture of a task's window. It is for the live view alone, and so is no event. */
export interface LiveFrame extends Mapping {
  taskId: string;
  picture: Picture;
  /** The area of the model's frame, in whose pixels a step's aim is given. */
  modelArea: Rect;
  /** When the window last looked like this. Absent while the picture is being kept up to date. */
  stillSince?: number;
}

/** An aim in a model's frame of this size, in the pixels of the live frame. Undefined if it lies outside the window. */
export function aimIn(live: LiveFrame, size: Size, { at, to }: Aim): Aim | undefined {
  function inLive(pixel: Point): Point | undefined {
    const point = toSurface({ area: live.modelArea, size }, pixel);
    return contains(live.area, point) ? toPixels(live, point) : undefined;
  }
  const start = inLive(at);
  return start && { at: start, to: to && inLive(to) };
}
