// The results are opened by the real LibreOffice Calc, and saved again as it shows them.
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { keysOf } from './journal.ts';
import { resultsCsv } from './results-csv.ts';
import { openSheet } from './sheet.ts';

const FIGURES = [
  '007',
  '1.50',
  '1,000',
  '1e5',
  '12345678901234567890',
  '+821012345678',
  '-5',
  '50%',
  '$5',
  '(5)',
  ' 42',
];
const DATES = ['2027-01-15', '2027-01-15T09:30:00', '1/2', '3-4', '9:30 PM', 'Mar 5', '2027년 1월 5일', '1 1/2'];
const OTHERS = ['true', '=1+1', ' =1+1', '@a', "'007", "''=1"];
const PLAIN = ['42', '0', 'Room 5', 'kim1@a.test', "'tis", '김민수'];
const VALUES = [...FIGURES, ...DATES, ...OTHERS, ...PLAIN];

const open = (csv: string | Buffer, input = '') =>
  openSheet(
    { source: `name: A\ninputs: { code: ${input} }\nsteps: [{ action: type, text: '{{code}}' }]`, values: {} },
    Buffer.from(csv),
  );
const resultsOf = (sheet) =>
  resultsCsv(
    sheet,
    sheet.rows.map(() => ({ outcome: 'done' })),
  );
const codesIn = (csv: string | Buffer) => open(csv).rows.map(({ cells }) => cells[0]);
const ROWS = stringify([['code'], ...VALUES.map((value) => [value])], { quoted: true });

/** With the detection of dates and other special numbers on, which converts the most. */
async function throughCalc(...files: string[]): Promise<Buffer[]> {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const names = files.map((_, at) => `${at}.csv`);
  for (const [at, name] of names.entries()) writeFileSync(join(home, name), files[at]);
  const filters = [
    '--infilter=CSV:44,34,76,1,,1033,false,true',
    '--convert-to',
    'csv:Text - txt - csv (StarCalc):44,34,76',
  ];
  await promisify(execFile)('soffice', ['--headless', ...filters, '--outdir', 'saved', ...names], {
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home },
  });
  return names.map((name) => readFileSync(join(home, 'saved', name)));
}

test.runIf(process.platform === 'linux')('Calc changes no value of the results', { timeout: 120_000 }, async () => {
  const [unmarked, saved] = await throughCalc(ROWS, resultsOf(open(ROWS)));
  expect(codesIn(unmarked)[0]).toBe('7');
  expect(codesIn(saved)).toEqual(VALUES);
});

test('results are the same rows again, however often they are played', () => {
  const again = open(resultsOf(open(resultsOf(open(ROWS)))));
  expect(keysOf(again)).toEqual(keysOf(open(ROWS)));
  expect(codesIn(ROWS)).toEqual(VALUES);
});

test('what a spreadsheet leaves alone gets no mark', () => {
  const written = parse(resultsOf(open(ROWS)), { bom: true }).map(([code]) => code);
  expect(written.slice(-PLAIN.length)).toEqual(PLAIN);
});

test('a secret that the results conceal is not played as dots', () => {
  const secret = '{ secret: true }';
  expect(() => open(resultsOf(open('code\nhunter2', secret)), secret)).toThrow('Put its values back');
});
