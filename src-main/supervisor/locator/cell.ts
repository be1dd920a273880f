import type { TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { fold } from '../../vision/text/fold.ts';
import { Blocked, quote } from '../blocked.ts';
import { addressOf, parseAddress, rangeAround } from '../screen/cells.ts';
import { describeHits, hitsIn } from '../screen/hits.ts';
import type { ScreenText, WindowText } from '../screen/text.ts';
import { closest, isSameNode } from '../screen/tree.ts';
import { liesIn } from './search.ts';

/**
 * The cell that a target names by its address. Undefined if the target is a text like any other, or the window has no
 * sheet. Where something also says that address, as a heading "Q1" does, the target must tell which it means.
 */
export async function cellAt(
  text: ScreenText,
  window: Window,
  { text: name, role, near, in: sheet, nth, exact, column }: TextTarget,
): Promise<{ element: Element; reading: WindowText } | Blocked | undefined> {
  const position = (near ?? nth ?? column) === undefined && fold(role ?? 'cell') === 'cell' && parseAddress(name);
  const reading = position && (await text.part(window, { cells: rangeAround([position]) }));
  if (!reading) return undefined;
  const address = addressOf(position);
  const element = reading.elements.find(({ cell }) => cell && addressOf(cell) === address);

  const whole = role === undefined || exact ? await text.best(window, false) : undefined;
  const labels = hitsIn(whole?.elements ?? [], name).filter(
    (hit) => hit.rank === 0 && !hit.inValue && !(element && isSameNode(hit.element, element)),
  );
  if (labels.length > 0 && exact) return undefined;
  if (labels.length > 0) {
    const advice = 'Add role "cell" for the address, or exact: true for the text.';
    throw new Blocked('ambiguous', `${quote(name)} is both an address and a text in the window. ${advice}`, {
      found: await describeHits(text.screen.progress, labels, whole),
    });
  }
  if (!element) return new Blocked('not-found', `The sheet shows no cell ${address}.`);
  if (sheet === undefined || liesIn(element, sheet)) return { element, reading };
  const shown = quote(closest(element, 'table')?.text ?? '');
  return new Blocked('not-found', `${shown} is showing, and not ${quote(sheet)}. Show that sheet, or leave out "in".`);
}

/** The target for a cell at an address, on its own sheet and no other. */
export const cellTarget = (address: string, cell: Element): TextTarget => ({
  text: address,
  role: 'cell',
  in: closest(cell, 'table')?.text || undefined,
});
