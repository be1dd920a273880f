import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { resultsCsv } from './results-csv.ts';
import { checkRows, openSheet, valuesOf } from './sheet.ts';

const source = `name: Order
inputs: { first_name: , code: , note: none }
steps: [{ action: type, text: '{{first_name}}{{code}}' }, { action: type, text: '{{note}}' }, { action: read, at: { text: A }, into: total }]`;
const ROWS = [
  { first_name: '김 민수', code: '007', note: 'none' },
  { first_name: 'Lee, "J"', code: '', note: 'none' },
];
const PLAIN = 'first_name,code\n김 민수,007\n"Lee, ""J""",\n';

async function read(content, values = {}) {
  const sheet = openSheet({ source, values }, Buffer.from(content));
  await checkRows(sheet);
  return sheet.rows.map((row) => Object.fromEntries(valuesOf(sheet, row)));
}

test.each([
  ['nothing special', PLAIN],
  ['a BOM and CRLF', `\uFEFF${PLAIN.replaceAll('\n', '\r\n')}`],
  ['semicolons', 'first_name;code\n김 민수;007\n"Lee, ""J""";\n'],
  ['a sep line', 'sep=;\nfirst_name;code\n김 민수;007\n"Lee, ""J""";'],
  ['tabs, as UTF-16', Buffer.from('\uFEFFfirst_name\tcode\r\n김 민수\t007\r\nLee, "J"\t\r\n', 'utf16le')],
  ['empty rows', `,\n\n${PLAIN.replace('007\n', '007\n,\n\n')},\n`],
  ['a sheet’s worth of empty rows at its end', PLAIN + ',\n'.repeat(1_048_573)],
  ['a title', `Code,\n"March, 2027",\n${PLAIN}`],
  ['its header again, in another case', PLAIN.replace('007\n', '007\nFirst Name,Code\n')],
  ['other case and spacing', PLAIN.replace('first_name,code', ' First Name ,CODE')],
  ['spaces after its commas', 'first_name, code\n김 민수, 007\n"Lee, ""J""", \n'],
  ['other columns, in another order', 'city,code,first_name,\nSeoul,007,김 민수,\n,,"Lee, ""J""",\n'],
  ['decomposed Hangul', PLAIN.normalize('NFD')],
  ['its header again', PLAIN.replace('007\n', '007\nfirst_name,code\n')],
])('a file with %s has the same rows', async (_, content) => {
  expect(await read(content)).toEqual(ROWS);
});

test.each([
  [
    Buffer.concat([Buffer.from('first_name,code\n'), Buffer.from('b1e8b9cebcf6', 'hex'), Buffer.from(',1\n')]),
    'EUC-KR or CP949',
  ],
  ['PK\u0003\u0004\0\0', 'workbook'],
  ['', 'no rows'],
  ['first_name,code\n', 'no rows'],
  ['Kim,007\n', 'Add a header with some of: first_name, code, note'],
  ['first_name\nKim\n', '"code" has no column and no value'],
  ['first_name,code,notes\nKim,1,a\n', '"notes" looks meant for it'],
  ['first_name,code,Code\nKim,1,2\n', 'line 1: Two columns'],
  [`${PLAIN}Park, J,3\n`, 'line 4: The header has 2 cells, and this row has 3'],
  [`${PLAIN}Total: 2\n`, 'line 4: The header has 2 cells, and this row has 1'],
  ['No.,first_name,code\n1,Kim,007\n2,,\n', 'line 3: This row has no value for any input'],
  [`${PLAIN}${' \n'.repeat(50_001)}Park,3\n`, 'over 50,000 empty lines'],
  ['Code,First name,March\ncode,first_name,city\n007,Kim,Seoul\n', 'line 2: This row and line 1 both look like'],
  [`${PLAIN}"Park,3\nChoi,4\n`, 'line 4: A quotation mark'],
  [`${PLAIN}"Park\nJ",3\n`, /^line 4: This row .*would press Return/],
  [`${PLAIN}a\u001B,3\n`, /^line 4: This row .*its line 3: U\+001B/],
  [`first_name,code\n${'a,1\n'.repeat(10_001)}`, 'over 10,000 rows'],
])('a file that cannot be played is refused with its cause (%#)', async (content, cause) => {
  await expect(read(content)).rejects.toThrow(cause);
});

test('a value for all rows stands in for a column, and never beside one', async () => {
  expect(await read('first_name\nKim\n', { code: '1' })).toEqual([{ first_name: 'Kim', code: '1', note: 'none' }]);
  await expect(read(PLAIN, { code: '1' })).rejects.toThrow('both a column and a value');
});

test('no cell of the results is a formula, and no heading is there twice', () => {
  const sheet = openSheet({ source, values: {} }, Buffer.from('first_name,code,Outcome,=x\n=1+1,007,@a, =2\n'));
  const csv = resultsCsv(sheet, [{ row: 1, line: 2, outcome: 'done', outputs: { total: '-2+cmd|x' } }]);
  expect(parse(csv, { bom: true })).toEqual([
    ['first_name', 'code', 'Outcome', "'=x", 'total', 'outcome 2', 'message'],
    ["'=1+1", "'007", "'@a", "' =2", "'-2+cmd|x", 'done', ''],
  ]);
});
