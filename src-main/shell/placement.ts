import type { Subject } from '../../src-shared/events.ts';
import { bottom, grow, intersect, right, type Rect, type Size } from '../../src-shared/geometry.ts';

export const PROMPT_WIDTH = 380;
export const LIVE_SIZE: Size = { width: 340, height: 420 };

/** The room that a floating window leaves to the screen's edge and to what it avoids. */
const MARGIN = 12;

/**
 * The place along the work area's edge that hides least of the target, then of the content, then of their window. All
 * else being equal, that is the top right. A prompt that is too tall is cut to fit, and scrolls above its buttons.
 */
export function placePrompt(workArea: Rect, height: number, subject: Subject = { content: [] }): Rect {
  const room = grow(workArea, -MARGIN);
  const size = { width: PROMPT_WIDTH, height: Math.min(Math.ceil(height), room.height) };
  const at = (across: number, down: number): Rect => ({
    x: room.x + Math.round(across * (room.width - size.width)),
    y: room.y + Math.round(down * (room.height - size.height)),
    ...size,
  });
  let places = [at(1, 0), at(0, 0), at(1, 1), at(0, 1), at(0.5, 0), at(0.5, 1), at(1, 0.5), at(0, 0.5)];
  for (const areas of [[subject.target], subject.content, [subject.window]]) {
    const hiddenBy = (place: Rect): number =>
      areas
        .map((area) => area && intersect(area, place))
        .reduce((sum, part) => sum + (part ? part.width * part.height : 0), 0);
    const least = Math.min(...places.map(hiddenBy));
    places = places.filter((place) => hiddenBy(place) === least);
  }
  return places[0]!;
}

/** The live view's places in a work area, from the most to the least liked. */
export function liveCorners(workArea: Rect): [Rect, ...Rect[]] {
  const room = grow(workArea, -MARGIN);
  const [east, south] = [right(room) - LIVE_SIZE.width, bottom(room) - LIVE_SIZE.height];
  const at = (x: number, y: number): Rect => ({ x, y, ...LIVE_SIZE });
  return [at(east, south), at(room.x, south), at(room.x, room.y), at(east, room.y)];
}

export function keepInside(rect: Rect, workArea: Rect): Rect {
  const x = Math.max(workArea.x, Math.min(rect.x, right(workArea) - rect.width));
  const y = Math.max(workArea.y, Math.min(rect.y, bottom(workArea) - rect.height));
  return { ...rect, x: Math.round(x), y: Math.round(y) };
}

/**
 * Where the live view should be, clear of the prompt and of `areas`. It stays where it is if it can. Where no place
 * is clear of both, it only keeps off the prompt.
 */
export function placeLive(current: Rect, workArea: Rect, prompt: Rect | undefined, areas: Rect[]): Rect {
  const prompts = prompt ? [prompt] : [];
  const places = [current, ...liveCorners(workArea)];
  const clearOf = (obstacles: Rect[]) =>
    places.find((place) => !obstacles.some((obstacle) => intersect(grow(place, MARGIN / 2), obstacle)));
  return clearOf([...prompts, ...areas]) ?? clearOf(prompts) ?? current;
}
