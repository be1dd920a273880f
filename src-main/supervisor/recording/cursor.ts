// Works out which cell of a sheet each stretch of typing went to. A busy sheet answers too late for a quick typist, but its
// cursor moves by rule, and its cells can be read afterwards.
import { contains } from '../../../src-shared/geometry.ts';
import type { Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { Position } from '../screen/cells.ts';
import { closest } from '../screen/tree.ts';
import { chordOf, isTypingKey } from './keys.ts';
import { isEntering } from './late-clicks.ts';
import { isSheetCell, sheetOf, type Log, type Move } from './log.ts';

/** Typing and Tabs that follow one another in a window. */
interface Run {
  window: Window;
  moves: Move[];
  before?: Move;
  /** The move that ended it, and the next one that may have moved the cursor. */
  after: Move[];
}

/** A cell that the cursor was seen in, and how far that lies from where the run began. */
interface Anchor {
  element: Element;
  rows: number;
  columns: number;
  /** The sheet may have scrolled before it was seen. */
  isDoubtful?: boolean;
}

/** These leave the cursor where it is. */
const STILL = ['mod+s', 'mod+c', 'mod+b', 'mod+i', 'mod+u'];

/** Fills `log.typedCells`. `read` gives a cell as it is now. */
export async function findTypedCells(
  log: Log,
  mod: Modifier,
  read: (window: Window, position: Position) => Promise<Element | undefined>,
): Promise<void> {
  const is = (chord: string, move: Move | undefined): boolean => move?.kind === 'key' && chordOf(move, mod) === chord;
  const isTyping = (move: Move): boolean =>
    move.kind === 'character' || (move.kind === 'key' && isTypingKey(move, mod));

  const isStill = (move: Move): boolean => STILL.some((chord) => is(chord, move));
  const tabsIn = ({ moves }: Run): Move[] => moves.filter((move) => is('tab', move));
  const runs = runsOf(log.moves, (move) => isTyping(move) || is('tab', move), isStill);
  const anchors = runs.map((run) => anchorOf(run, tabsIn(run), is('return', run.after[0]), log));
  // Rows that only a Return parts lie one under the other, so the place of one gives those of the rest.
  const isUnder = (at: number): boolean =>
    is('return', runs[at]?.before) && runs[at - 1]?.after[0] === runs[at]!.before;
  const shifted = (anchor: Anchor | undefined, rows: number) => anchor && { ...anchor, rows: anchor.rows + rows };
  for (const at of runs.keys()) if (isUnder(at)) anchors[at] ??= shifted(anchors[at - 1], -1);
  for (const at of [...runs.keys()].toReversed()) if (isUnder(at + 1)) anchors[at] ??= shifted(anchors[at + 1], 1);
  for (const [at, run] of runs.entries()) {
    const above = isUnder(at) ? shifted(anchors[at - 1], -1) : undefined;
    anchors[at] ??=
      above ?? lateAnchorOf(run, log, (move) => isEntering(move, mod) || is('return', move) || isStill(move));
  }

  for (const [at, run] of runs.entries()) {
    const { window, moves, before, after } = run;
    const [tabs, anchor] = [tabsIn(run), anchors[at]];
    if (!anchor) continue;
    const { row, column } = anchor.element.cell!;
    for (const [index, move] of moves.entries()) {
      if (!isTyping(move) || (index > 0 && isTyping(moves[index - 1]!))) continue;
      const passed = tabs.filter(({ turn }) => turn < move.turn).length;
      const isEntered = passed < tabs.length || (after.length > 0 && !is('escape', after[0]));
      const position = { row: row - anchor.rows, column: column - anchor.columns + passed };
      const cell = isEntered && position.row >= 0 && position.column >= 0 ? await read(window, position) : undefined;
      if (!cell || sheetOf(cell) !== sheetOf(anchor.element)) continue;
      log.typedCells.set(move.turn, cell);
      // A click that came before the sheet could say what lay there has only put the cursor into it.
      const sheet = closest(cell, 'table');
      if (
        index === 0 &&
        before?.kind === 'click' &&
        (!before.at.element || before.at.isDoubtful) &&
        sheet &&
        contains(sheet.box, before.at.point)
      )
        before.at = { ...before.at, element: cell, isDoubtful: anchor.isDoubtful };
    }
  }
}

/** The cell that lay under the click when the sheet at last answered, unless the person has scrolled meanwhile. */
function lateAnchorOf({ before }: Run, log: Log, isInPlace: (move: Move) => boolean): Anchor | undefined {
  const seen = before?.kind === 'click' && before.button === 'left' ? before.at.afterwards : undefined;
  if (!seen?.element.cell || !isSheetCell(seen.element)) return undefined;
  const between = log.moves.filter(({ turn }) => turn > before!.turn && turn <= seen.ended);
  const isOnSheet = (move: Move): boolean => move.kind === 'click' && isSheetCell(move.at.afterwards?.element);
  if (!between.every((move) => isInPlace(move) || isOnSheet(move))) return undefined;
  return { element: seen.element, rows: 0, columns: 0, isDoubtful: true };
}

function runsOf(moves: Move[], belongs: (move: Move) => boolean, isStill: (move: Move) => boolean): Run[] {
  const runs: Run[] = [];
  for (const [index, move] of moves.entries()) {
    if (!move.window || !belongs(move)) continue;
    const [before, last] = [moves[index - 1], runs.at(-1)];
    const goesOn = last && last.moves.at(-1) === before && last.window.id === move.window.id;
    if (!goesOn) runs.push({ window: move.window, moves: [], before, after: [] });
    runs.at(-1)!.moves.push(move);
    runs.at(-1)!.after = [moves[index + 1], moves.find((each, at) => at > index + 1 && !isStill(each))].filter(
      (each) => !!each,
    );
  }
  return runs;
}

/** The surest first. An answer that comes just after a Tab may still be of the cell before. */
function anchorOf(
  { window, moves, before, after }: Run,
  tabs: Move[],
  endsInReturn: boolean,
  log: Log,
): Anchor | undefined {
  const seenBetween = (from: number, to = Infinity): Element | undefined => {
    const { element } =
      log.foci.findLast((each) => each.window.id === window.id && each.began >= from && each.ended < to) ?? {};
    return isSheetCell(element) && element!.cell ? element : undefined;
  };
  const clicked = before?.kind === 'click' && before.button === 'left' ? before.at.element : undefined;
  if (isSheetCell(clicked) && clicked!.cell && !(before?.kind === 'click' && before.at.isDoubtful))
    return { element: clicked!, rows: 0, columns: 0 };
  // After Tabs, Return goes to the cell under the one where they began. Within a selection, it goes to the next of that.
  const below = endsInReturn && tabs.length > 0 && seenBetween(after[0]!.turn, after[1]?.turn);
  const started = seenBetween(before?.turn ?? 0, moves[0]!.turn);
  const passed = tabs.flatMap(({ turn }, index) => {
    const element = seenBetween(turn, (moves.find((move) => move.turn > turn) ?? after[0])?.turn);
    return element ? [{ element, rows: 0, columns: index + 1 }] : [];
  });
  const anchors = [...passed, ...(started ? [{ element: started, rows: 0, columns: 0 }] : [])];
  const originOf = ({ element, columns }: Anchor): number => element.cell!.column - columns;
  const [furthest] = anchors.toSorted((a, b) => originOf(b) - originOf(a));
  return passed.length === 0 && below && !below.selected ? { element: below, rows: 1, columns: 0 } : furthest;
}
