// Fills a sheet from its current cell, a row at a time, since a paste of several rows would bring up a question. Words are
// pasted, because a sheet would complete and correct them as they are typed. Without a clipboard they are typed all the same.
import { isDeepStrictEqual } from 'node:util';
import type { Element } from '../../surfaces/reader.ts';
import { Blocked, quote } from '../blocked.ts';
import { addressOf } from '../screen/cells.ts';
import { closest } from '../screen/tree.ts';
import type { ReadBack } from '../verify/read-back.ts';
import { readBlock, rowsOf } from './cell-block.ts';
import { notHeld, reshaped, type Filling } from './filling.ts';

/** How many cells that differ are named. */
const MOST_NAMED = 5;

const LAG_MS = 300;
const MOVE_MS = 5_000;
/** A sheet redraws at each arrow and answers no question meanwhile, so a long way is gone this many rows at a time. */
const STRIDE = 5;

/** A sheet writes a number, a date or a formula in its own way. */
const isComputed = (value: string): boolean => /^=|\d|^(true|false)$/i.test(value);

/** Whether a cell holds the value in another form, and not something else. A time or a power changes its digits. */
function isOwnForm({ wanted, held = '' }: Cell): boolean {
  const keepsDigits = (wanted.match(/[1-9]/g) ?? []).every((digit) => held.includes(digit));
  if (held === '' || !isComputed(wanted)) return false;
  return /^=|\d[:e]\d/i.test(wanted) || (/\d/.test(wanted) ? keepsDigits : held.toLowerCase() === wanted.toLowerCase());
}

/** A sheet takes the keys of a formula or a number as they come. */
const isTypedSafely = (value: string): boolean => /^(=[ -~]*|-?\d+(\.\d+)?)$/.test(value);

interface Cell {
  /** From the first cell of the block. */
  row: number;
  column: number;
  wanted: string;
  held?: string;
}

export async function enterCells(filling: Filling): Promise<ReadBack> {
  const { window, text, keyboard, clipboard, fields, press } = filling;
  const origin = filling.field?.cell;
  const rows = rowsOf(text);
  const at = { row: 0, column: 0 };
  /** Calc carries out arrows and pastes later than the characters that follow them, so each move is awaited. */
  async function goTo({ row, column }: Pick<Cell, 'row' | 'column'>): Promise<Element | undefined> {
    while (Math.abs(row - at.row) > STRIDE)
      await goTo({ row: at.row + Math.sign(row - at.row) * STRIDE, column: at.column });
    await press(row > at.row ? 'down' : 'up', Math.abs(row - at.row));
    await press(column > at.column ? 'right' : 'left', Math.abs(column - at.column));
    Object.assign(at, { row, column });
    if (!origin) return undefined;
    const wanted = { row: origin.row + row, column: origin.column + column };
    const isThere = (now?: Element): boolean => isDeepStrictEqual(now?.cell, wanted);
    const focused = await fields.until(() => fields.text.focused(window), isThere, MOVE_MS);
    if (!focused) throw notHeld(`the sheet did not tell whether its cursor reached ${addressOf(wanted)}`);
    if (!isThere(focused))
      throw notHeld(`the cursor did not reach ${addressOf(wanted)}, which may be hidden or merged`);
    return focused;
  }

  /** Delete drops what the sheet has offered to complete, or clears the cell. Tab ends the entry. */
  async function typeCell(cell: Cell): Promise<void> {
    if (cell.wanted !== '') await keyboard.type(cell.wanted, window);
    await press('delete');
    if (cell.wanted === '') await fields.settle();
    await press('tab');
    await goTo({ row: cell.row, column: ++at.column });
  }

  const cells = rows.flatMap((values, row) => values.map((wanted, column): Cell => ({ row, column, wanted })));
  // In a selected range, Delete would clear all of it and Tab would wrap around. An arrow ends the selection.
  if (!filling.wasClicked) for (const row of [1, 0]) await goTo({ row, column: 0 });
  for (const [row, values] of rows.entries()) {
    const isTyped = origin && values.every(isTypedSafely);
    if (values.join('\t') === '') await press('delete');
    else if (isTyped) {
      await keyboard.type(`${values.join('\t')}\t`, window);
      at.column = values.length;
    } else if (origin && !clipboard.canPaste) {
      for (const [column, value] of values.entries()) await typeCell({ row, column, wanted: value });
    } else if ((await clipboard.paste(values.map(quoted).join('\t'), window)) === false)
      throw new Blocked('no-effect', `The sheet did not take row ${row + 1} of the text.`);
    if ((await fields.text.screen.front())?.id !== window.id) throw notHeld('the app has brought up a question');
    // Calc goes on telling the old text of the cell under its cursor.
    await goTo({ row: row + 1, column: 0 });
  }
  const { row: top, column: left } = origin ?? at;
  const read = (): ReturnType<typeof readBlock> => readBlock(fields.text, window, origin!, rows);
  const isFull = (all?: (Element | undefined)[]): boolean =>
    !all || cells.every(({ wanted }, i) => !wanted || !!all[i]);
  const shown = origin && (await fields.until(read, isFull, LAG_MS));
  for (const [index, cell] of shown ? cells.entries() : []) {
    const { text: own = '', value } = shown![index] ?? {};
    cell.held = value === cell.wanted ? value : own;
    if (cell.held === cell.wanted || !isComputed(cell.wanted)) continue;
    // A cell shows the result of a formula, and a number in its format. Its editor has what was entered.
    const isTold = (await goTo(cell))?.value === cell.wanted;
    cell.held = isTold ? cell.wanted : ((await readEditor(filling)) ?? cell.held);
  }

  await goTo({ row: 0, column: 0 });
  if (!shown) return 'unknown';

  const differing = cells.filter(({ wanted, held }) => held !== wanted);
  const told = differing
    .slice(0, MOST_NAMED)
    .map(({ row, column, held }) => `${addressOf({ row: top + row, column: left + column })} holds ${quote(held!)}`)
    .join(', ');
  const all = differing.length > MOST_NAMED ? `${told}, and ${differing.length - MOST_NAMED} more differ` : told;
  if (!differing.every(isOwnForm)) throw notHeld(all);
  clipboard.markArrived();
  return differing.length === 0 ? 'exact' : reshaped(filling, `The sheet has its own form for some values: ${all}.`);
}

/** A sheet reads a pasted row as it would a line of a file, where a quotation mark at the start of a value is a sign. */
const quoted = (value: string): string => (value.startsWith('"') ? `"${value.replaceAll('"', '""')}"` : value);

async function readEditor({ window, fields, press }: Filling): Promise<string | undefined> {
  // Numbers opens no editor with F2, so the Escape would reach its table.
  if (window.app === 'Numbers') return undefined;
  const focused = (): Promise<Element | undefined> => fields.text.focused(window);
  await press('f2');
  const editor = await fields.until(focused, (now) => now?.role === 'field' && !!now.value);
  await press('escape');
  await fields.until(focused, (now) => now?.role === 'cell');
  return editor?.role === 'field' && closest(editor, 'document') ? editor.value : undefined;
}
