// Looks for a text in a list that tells only what is in view, as Thunar's icons do.
import { centre, contains, rounded, type Rect } from '../../../src-shared/geometry.ts';
import type { TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { ScreenText } from '../screen/text.ts';
import { MOST_NOTCHES, NOTCH, type ScrollIntoView } from './scroll-into-view.ts';
import { bestHits } from './search.ts';

const ROLES_IN_LISTS = /option|item|row|cell|text$/i;
const MOST_MS = 60_000;
/** The share of the list's height that one turn moves, so that each row is seen whole. */
const STRIDE = 0.7;
/** A tree tells of a scroll some time after it. */
const LAG_MS = 600;
/** A list is at its end once this many turns have moved nothing. A busy tree may miss one. */
const STILL_AT_END = 2;

/** Scrolls each such list down to its end and then up, until the target's whole words are there. */
export async function leafThrough(
  text: ScreenText,
  scroller: ScrollIntoView,
  window: Window,
  target: TextTarget,
): Promise<boolean> {
  const { progress } = text.screen;
  // Scrolling would change what `nth` counts, and close an open menu.
  if (target.nth !== undefined || (await text.screen.popupsOf(window)).length > 0) return false;
  if (target.role !== undefined && !ROLES_IN_LISTS.test(target.role)) return false;
  const deadline = progress.now() + MOST_MS;
  const { partial = [] } = (await text.best(window, false)) ?? {};
  async function read(): Promise<Element[]> {
    const reading = await text.best(window, false);
    return reading ? (await text.filled(window, reading)).elements : [];
  }

  for (const list of partial) {
    for (const direction of ['down', 'up'] as const) {
      let before = rowsIn(list, await read());
      /** In points: the most that a notch has been seen to move. A reading from halfway through a scroll shows less. */
      let notch = 0;
      for (let still = 0; still < STILL_AT_END && progress.now() < deadline;) {
        const stride = still > 0 ? 0 : STRIDE * list.height;
        const notches = Math.min(MOST_NOTCHES, Math.max(1, Math.floor(stride / (notch || NOTCH))));
        if (!(await scroller.turn(window, rounded(centre(list)), direction, notches))) return false;
        let elements: Element[] = [];
        const hasMoved = async (): Promise<boolean> => shiftOf(before, rowsIn(list, (elements = await read()))) !== 0;
        const moved = await progress.poll(LAG_MS, hasMoved);
        if (bestHits(elements, target).some(({ rank }) => rank < 2)) return true;
        const rows = rowsIn(list, elements);
        if (still === 0) notch = Math.max(notch, (shiftOf(before, rows) ?? 2 * (notch || NOTCH) * notches) / notches);
        [before, still] = [rows, moved ? 0 : still + 1];
      }
    }
  }
  if (partial.length > 0) progress.notes.add('The list was scrolled in search of the target, which was not seen.');
  return false;
}

/** The height of each text that stands once in an area. */
function rowsIn(area: Rect, elements: Element[]): Map<string, number> {
  const shown = elements.filter(({ text, visible }) => text && visible && contains(area, centre(visible)));
  const single = [...Map.groupBy(shown, ({ text }) => text)].filter(([, same]) => same.length === 1);
  return new Map(single.map(([text, [element]]) => [text, element!.box.y]));
}

/** How far a list has moved. Undefined if nothing of it shows in both. A header that stays in place does not count. */
function shiftOf(before: Map<string, number>, now: Map<string, number>): number | undefined {
  const shifts = [...now].flatMap(([text, y]) => (before.has(text) ? [Math.abs(y - before.get(text)!)] : []));
  const moved = shifts.filter((shift) => shift > 2).toSorted((a, b) => a - b);
  if (moved.length > 0) return moved[moved.length >> 1];
  return 2 * shifts.length >= now.size ? 0 : undefined;
}
