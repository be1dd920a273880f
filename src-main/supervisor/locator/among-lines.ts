// Where a text stands in an editor of many lines. The middle of the editor is no answer, since other words stand there.
import { centre, contains, type Rect } from '../../../src-shared/geometry.ts';
import type { Window } from '../../surfaces/surface.ts';
import { hitsIn, quickBox, type Hit } from '../screen/hits.ts';
import type { ScreenText, WindowText } from '../screen/text.ts';
import type { ReadElement } from '../screen/tree.ts';

export const isAmongLines = ({ element, inValue }: Hit): boolean =>
  inValue && element.role === 'field' && !!element.range && element.value!.trim().includes('\n');

/** Qt's plain editor gives every line the place of the first, so a place counts only if it is not the next line's too. */
export async function boxAmongLines({ element, start, end }: Hit): Promise<Rect | undefined> {
  const boxAt = (from: number, to: number) => element.range!(from, to, true).catch(() => undefined);
  const starts = Array.from(element.value!.matchAll(/^./gm), ({ index }) => index);
  const own = starts.findLastIndex((at) => at <= start);
  const neighbours = [starts[own - 1], starts[own + 1]].filter((at) => at !== undefined);
  const [box, ...others] = await Promise.all([boxAt(start, end), ...neighbours.map((at) => boxAt(at, at + 1))]);
  const known = others.filter((other) => other !== undefined);
  return known.length > 0 && known.every(({ y }) => y === box?.y) ? undefined : box;
}

/** The one place in the editor's view where OCR sees the words. */
export async function drawnAmongLines(
  text: ScreenText,
  window: Window,
  { element: { visible }, rank }: Hit,
  words: string,
): Promise<{ element: ReadElement; box: Rect; reading: WindowText } | undefined> {
  const reading = visible && (await text.byOcr(window));
  const [hit, ...more] = hitsIn(reading?.elements ?? [], words).filter(
    (each) => each.rank <= rank && contains(visible!, centre(quickBox(each))),
  );
  return hit && more.length === 0 ? { element: hit.element, box: quickBox(hit), reading: reading! } : undefined;
}
