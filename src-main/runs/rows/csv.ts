// Reads a CSV file as a spreadsheet saves it, or says why it cannot be read.
import { CsvError, parse, type Info, type Options } from 'csv-parse/sync';
import { ROW_LIMITS } from '../../../src-shared/rows.ts';
import { fold } from '../../vision/text/fold.ts';
import { Mistake } from '../recipes/mistake.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** How many rows that are not empty may stand above the header. */
const TITLE_ROWS = 20;
/** The parser is slow on an empty line, and the main thread waits for it. Those at the file's end do not count. */
const MOST_EMPTY_LINES = 50_000;

export interface Line {
  /** Where it begins in the file, from 1. */
  line: number;
  cells: string[];
}

/** A heading or an input's name, as the two are compared. */
export const asName = (heading: string): string => fold(heading).replaceAll(/[_-]/g, '');

/** The header is the row that has the most of these `names`, and its delimiter is the file's. */
export function readCsv(bytes: Uint8Array, names: string[]): { header: Line; rows: Line[] } {
  if (bytes.length > ROW_LIMITS.bytes) throw new Mistake('rowsTooLarge', { megabytes: ROW_LIMITS.bytes / 2 ** 20 });
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // With nothing to part or quote, this is only the library's decoding, which knows a file by its BOM.
  const text = (
    parse(buffer, { bom: true, quote: false, delimiter: '\uFFFF', record_delimiter: '\uFFFE' })[0] ?? []
  ).join('');
  if (/^(PK|\uFFFD+\u0011)/.test(text) && text.includes('\0')) throw new Mistake('workbook'); // oxlint-disable-line no-control-regex
  if (/[\uFFFD\0]/.test(text)) throw new Mistake('rowsEncoding');
  const source = withoutEmptyEnd(text.replaceAll(/\r\n?/g, '\n')).normalize();
  let emptyLines = 0;
  for (const _ of source.matchAll(/^[ \t\u00A0\u3000,;|"]*\n/gm))
    if (++emptyLines > MOST_EMPTY_LINES) throw new Mistake('emptyLines', { most: MOST_EMPTY_LINES });

  const wanted = new Set(names.map(asName));
  const candidates = DELIMITERS.flatMap((delimiter) =>
    linesOf(source, { delimiter, to: TITLE_ROWS + 1, skip_records_with_error: true }).map(({ line, cells }) => ({
      line,
      delimiter,
      named: new Set(cells.map(asName).filter((name) => wanted.has(name))).size,
      isAlone: cells.filter((cell) => cell.trim() !== '').length === 1,
      // A file that was typed by hand has a space after each comma, of its header too.
      isSpaced:
        cells.length > 1 &&
        cells.slice(1).every((cell) => /^ |^$/.test(cell)) &&
        cells.some((cell) => cell.startsWith(' ')),
    })),
  );
  const [best] = candidates.toSorted(
    (a, b) => b.named - a.named || Number(a.isAlone) - Number(b.isAlone) || a.line - b.line,
  );
  if (!best) throw new Mistake('noRows');
  if (best.named === 0) throw new Mistake('noHeader', { names: names.join(', ') });

  const { delimiter, line, isSpaced } = best;
  const all = linesOf(source, { delimiter, trim: isSpaced, to: TITLE_ROWS + ROW_LIMITS.rows + 2 });
  const [header, ...rows] = all.filter((each) => each.line >= line) as [Line, ...Line[]];
  if (rows.length === 0) throw new Mistake('noRows');
  if (rows.length > ROW_LIMITS.rows) throw new Mistake('tooManyRows', { most: ROW_LIMITS.rows });
  return { header, rows };
}

/** A sheet that was formatted down to its last row is saved with a million empty ones. */
function withoutEmptyEnd(text: string): string {
  const empty = [...DELIMITERS, ' ', '\n'].join('');
  let end = text.length;
  while (end > 0 && empty.includes(text[end - 1]!)) end--;
  return text.slice(0, text.indexOf('\n', end) + 1 || undefined);
}

function linesOf(source: string, options: Options): Line[] {
  const lines: Line[] = [];
  function keep(cells: string[], { lines: last }: Pick<Info, 'lines'>): string[] {
    lines.push({ line: last - cells.join('').split('\n').length + 1, cells });
    return [];
  }
  try {
    const lenient = { relax_column_count: true, relax_quotes: true, skip_records_with_empty_values: true };
    parse(source, { ...options, ...lenient, record_delimiter: '\n', on_record: keep });
    return lines;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const last = lines.at(-1);
    throw new Mistake('rowQuotes', { line: last ? last.line + last.cells.join('').split('\n').length : 1 });
  }
}
