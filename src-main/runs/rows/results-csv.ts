import { stringify } from 'csv-stringify/sync';
import { CONCEALED } from '../../../src-shared/redact.ts';
import type { RowResult } from '../../../src-shared/rows.ts';
import { outputsOf } from '../recipes/format.ts';
import { asHeading, asText } from './as-text.ts';
import { asName } from './csv.ts';
import type { Sheet } from './sheet.ts';

/** The file's own columns, and then what each row has read and how it ended. A spreadsheet converts no cell. */
export function resultsCsv({ recipe, header, rows, columns }: Sheet, results: RowResult[]): string {
  const outputs = outputsOf(recipe);
  const secret = new Set(Array.from(columns, ([name, at]) => (recipe.inputs[name]!.secret ? at : -1)));
  const headings = [...header];
  for (const name of [...outputs, 'outcome', 'message']) {
    let heading = name;
    for (let count = 2; headings.some((other) => asName(other) === asName(heading)); count++)
      heading = `${name} ${count}`;
    headings.push(heading);
  }
  const records = results.map(({ outcome, outputs: read = {}, block }, index) => [
    ...header.map((_, at) => (secret.has(at) ? CONCEALED : (rows[index]!.cells[at] ?? ''))),
    ...outputs.map((name) => (Object.hasOwn(read, name) ? read[name]! : '')),
    outcome,
    block ? `Step ${block.step}: ${block.message}` : '',
  ]);
  const lines = [headings.map(asHeading), ...records.map((record) => record.map(asText))];
  return stringify(lines, { bom: true, quoted: true, record_delimiter: '\r\n' });
}
