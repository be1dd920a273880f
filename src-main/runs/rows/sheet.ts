// A CSV file's rows as values for a recipe. Every row is checked here, before any is played.
import { setImmediate as breathe } from 'node:timers/promises';
import type { RowTable } from '../../../src-shared/events.ts';
import type { PlayRequest, Values } from '../../../src-shared/recipes.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';
import { quote } from '../../supervisor/blocked.ts';
import { shareOfEdits } from '../../vision/text/match.ts';
import { checkValues } from '../recipes/checks.ts';
import { parseRecipe, type Recipe } from '../recipes/format.ts';
import { Mistake } from '../recipes/mistake.ts';
import { valuesFor } from '../recipes/values.ts';
import { fromText } from './as-text.ts';
import { asName, readCsv, type Line } from './csv.ts';

/** How many rows are checked before the main thread is given back. */
const SLICE = 100;
/** A heading that differs from an input's name by no more than this share is taken for a slip. */
const SLIP = 0.4;

export interface Sheet {
  recipe: Recipe;
  header: string[];
  rows: Line[];
  /** The column of each input that has one. */
  columns: Map<string, number>;
  /** The values that were given for all rows. */
  fixed: Values;
}

/** Finds the rows, and the column of each input. */
export function openSheet({ source, values: fixed }: PlayRequest, bytes: Uint8Array): Sheet {
  const recipe = parseRecipe(source);
  const names = Object.keys(recipe.inputs);
  if (names.length === 0) throw new Mistake('rowsNeedInputs');
  const { header, rows } = readCsv(bytes, names);
  const given = new Set(Object.keys(fixed).map((name) => name.normalize()));
  const columns = columnsIn(header, names);
  const unused = header.cells.filter((heading, at) => heading.trim() !== '' && ![...columns.values()].includes(at));
  for (const name of names) {
    if (columns.has(name) && given.has(name)) throw new Mistake('setAndColumn', { name: quote(name) });
    // The input's default would go into every row unnoticed.
    const slip = columns.has(name) || given.has(name) ? undefined : unused.find((heading) => isAlike(heading, name));
    if (slip) throw new Mistake('similarColumn', { name: quote(name), heading: quote(slip.trim()) });
  }
  const width = header.cells.findLastIndex((heading) => heading.trim() !== '') + 1;
  const needed = Math.max(...columns.values()) + 1;
  const headings = header.cells.map(asName);
  // Under a lone heading, a value may well be that word in another case.
  const isHeader = ({ cells }: Line): boolean =>
    cells.join() === header.cells.join() ||
    (width > 1 && headings.every((heading, at) => asName(cells[at] ?? '') === heading));
  const data = rows
    .filter((row) => !isHeader(row))
    .map((row) => (areResults(headings) ? { ...row, cells: row.cells.map(fromText) } : row));
  for (const { line, cells } of data) {
    const isTooWide = cells.slice(Math.max(width, header.cells.length)).some((cell) => cell.trim() !== '');
    if (isTooWide || cells.length < needed) throw new Mistake('rowWidth', { line, cells: cells.length, width });
    // What was taken for the header may be a title above it.
    if ([...columns.values()].every((at) => asName(cells[at]!) === headings[at]))
      throw new Mistake('headerTwice', { line, first: header.line });
    // A total, a note or a row that has only its number would be sent as an empty form.
    if ([...columns.values()].every((at) => cells[at]!.trim() === '')) throw new Mistake('rowEmpty', { line });
    const [lost] = [...columns].find(([name, at]) => recipe.inputs[name]!.secret && cells[at] === CONCEALED) ?? [];
    if (lost) throw new Mistake('rowConcealed', { line, name: quote(lost) });
  }
  if (data.length === 0) throw new Mistake('noRows');
  return { recipe, header: header.cells, rows: data, columns, fixed };
}

/** A file of results ends each row with these two, which get a number where the name is taken. */
const areResults = (headings: string[]): boolean => /(^|,)outcome\d*,message\d*(,|$)/.test(headings.join());

/** Two inputs may differ only in case, so a heading that is spelt as one of them goes to that one. */
function columnsIn({ cells, line }: Line, names: string[]): Map<string, number> {
  const columns = new Map<string, number>();
  for (const [at, cell] of cells.entries()) {
    const name = names.find((each) => each === cell.trim()) ?? names.find((each) => asName(each) === asName(cell));
    if (name !== undefined && columns.has(name)) throw new Mistake('columnTwice', { name: quote(name), line });
    if (name !== undefined) columns.set(name, at);
  }
  return columns;
}

const isAlike = (heading: string, name: string): boolean =>
  name.length > 1 && shareOfEdits(asName(heading), asName(name)) <= (name.length > 3 ? SLIP : 0);

/** Throws for the first row that could not be played. */
export async function checkRows(sheet: Sheet): Promise<void> {
  const { recipe, rows, columns, fixed } = sheet;
  const given = Object.keys(fixed).map((name) => name.normalize());
  const missing = Object.entries(recipe.inputs).find(
    ([name, input]) => !columns.has(name) && !given.includes(name) && input.default === undefined,
  );
  if (missing) throw new Mistake('noColumn', { name: quote(missing[0]), headings: sheet.header.map(quote).join(', ') });
  valuesFor(recipe.inputs, { ...fixed, ...Object.fromEntries(Array.from(columns.keys(), (name) => [name, ''])) });
  for (const [index, row] of rows.entries()) {
    if (index % SLICE === SLICE - 1) await breathe();
    try {
      checkValues({ ...recipe, values: valuesOf(sheet, row) }, true);
    } catch (error) {
      throw error instanceof Mistake ? new Mistake('badRow', { line: row.line, cause: error }) : error;
    }
  }
}

/** An empty cell is an empty value. A default stands in only for a column that is not there. */
export const valuesOf = ({ recipe, columns, fixed }: Sheet, { cells }: Line): Map<string, string> =>
  valuesFor(recipe.inputs, {
    ...fixed,
    ...Object.fromEntries(Array.from(columns, ([name, at]) => [name, cells[at]!])),
  });

/** A row's values as the person may be shown them. */
export const shownValues = ({ recipe, columns }: Sheet, { cells }: Line): string[] =>
  Array.from(columns, ([name, at]) => (recipe.inputs[name]!.secret ? CONCEALED : cells[at]!));

/** The rows at these places, from 0, or all of them. */
export const tableOf = (sheet: Sheet, indexes = sheet.rows.map((_, index) => index)): RowTable => ({
  columns: [...sheet.columns.keys()],
  rows: indexes.map((index) => ({ number: index + 1, values: shownValues(sheet, sheet.rows[index]!) })),
});
