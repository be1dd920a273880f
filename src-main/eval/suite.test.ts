import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { STAGE_NAMES } from '../../src-shared/stages/index.ts';
import { drawStart, parseSuite, readSuite } from './suite.ts';

const SUITE = `name: 메모
tasks:
  - name: note
    values:
      word: [01234, no, '{{count}}', 사과]
      count: { from: 1, to: 99 }
    goal: Type {{word}}, {{ count }} times.
    reset: |
      : > note.txt
      true
    score: echo 0
`;

function read(bytes) {
  const folder = mkdtempSync(join(tmpdir(), 'suite-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'suite.yaml'), bytes);
  return readSuite(join(folder, 'suite.yaml'));
}

test('the shipped suite has every stage', async () => {
  const { tasks } = await readSuite(join(import.meta.dirname, '../../assets/suites/chaperone.yaml'));
  expect(tasks.map(({ stage }) => stage)).toEqual(STAGE_NAMES);
});

test('values stay as they were written, and each can be drawn', () => {
  const [task] = parseSuite(SUITE).tasks;
  const starts = Array.from({ length: 50 }, (_, seed) => drawStart(task, seed));
  expect(new Set(starts.map(({ values }) => values.word))).toEqual(new Set(['01234', 'no', '{{count}}', '사과']));
  for (const { goal, values } of starts) expect(goal).toBe(`Type ${values.word}, ${values.count} times.`);
});

test('the order of the values does not change what a seed draws', () => {
  const [task] = parseSuite(SUITE).tasks;
  const swapped = { ...task, values: { count: task.values.count, word: task.values.word } };
  expect(drawStart(swapped, 1)).toEqual(drawStart(task, 1));
});

test.each([
  ['a BOM and CRLF', `\ufeff${SUITE.replaceAll('\n', '\r\n')}`],
  ['CR alone', SUITE.replaceAll('\n', '\r')],
  ['comments', SUITE.replace('note\n', 'note # the first\n#next\n')],
  ['decomposed Hangul', SUITE.normalize('NFD')],
  ['JSON', JSON.stringify(parseSuite(SUITE), null, '\t')],
  ['its texts quoted', stringify(parseSuite(SUITE), { defaultStringType: 'QUOTE_DOUBLE' })],
])('a file with %s is the same suite', async (_, source) => {
  expect(await read(source)).toEqual(parseSuite(SUITE));
});

test.each([
  [Buffer.from(`\ufeff${SUITE}`, 'utf16le'), 'not UTF-8'],
  ['#'.repeat(1_000_001), 'at most 1000000 bytes'],
  ['', 'line 1: a suite has a name and tasks'],
  [`\`\`\`yaml\n${SUITE}\`\`\`\n`, 'line 1: Remove the ``` lines around the suite.'],
  [SUITE.replace('    goal', '\u00A0   goal'), 'line 7: This line has a no-break space'],
  [SUITE.replace('goal: ', 'goal:\u00A0'), 'line 7: This line has a no-break space'],
])('a file that is no suite is refused (%#)', async (bytes, message) => {
  await expect(read(bytes)).rejects.toThrow(message);
});

test.each([
  ['    score: echo 0\n', '', 'line 3: tasks[0].score: a task with no stage needs this command'],
  ['score:', 'scores:', 'line 11: tasks[0].scores: Unrecognized key'],
  ['{{word}},', '{{wrod}},', 'line 7: tasks[0].goal: {{wrod}} is not among its values (word, count)'],
  ['Type {{word}}, {{ count }} times.', '{{word}}', 'line 7: Put text that starts with {{ in quotes'],
  ['echo 0', 'grep {{word}} note.txt', 'line 11: tasks[0].score: a value is never pasted into a command'],
  ['echo 0', '"true\\r#; echo 6"', 'line 11: tasks[0].score: it has a hidden character'],
  ['echo 0', '*.sh', 'line 11: Put text that starts with * in quotes'],
  ['times.', 'times in order #12', 'line 7: Put text that has a # in quotes'],
  ['from: 1,', 'from: 100,', 'line 6: tasks[0].values.count: from is greater than to'],
  ['from: 1,', 'from: null,', 'line 6: tasks[0].values.count: expected a list of texts to draw from, or whole'],
  ['    values:', '    stage: memo\n    values:', 'line 5: tasks[0].values: a stage brings its own'],
  ['    values:', '    stage: memos\n    values:', 'line 4: tasks[0].stage'],
  ['    goal', '\tgoal', 'line 7: '],
  ['echo 0\n', 'echo 0\n  - { name: note, stage: memo, goal: Again }\n', 'line 12: tasks[1].name: an earlier task'],
])('%j written as %j is refused with its line', (right, wrong, message) => {
  expect(() => parseSuite(SUITE.replace(right, wrong))).toThrow(message);
});

test('a goal that some draw would make too long is refused', () => {
  const source = SUITE.replace('사과', 'a'.repeat(1_000)).replace('{{word}},', '{{word}}'.repeat(100));
  expect(() => parseSuite(source)).toThrow('line 7: tasks[0].goal: it can be too long');
});

test('all mistakes are told at once', () => {
  const source = 'name: Two\ntasks:\n  - { name: a, stage: memo }\n  - { name: b, goal: Go, reset: x }\n';
  expect(() => parseSuite(source)).toThrow(/^line 3: tasks\[0\].goal: .*\nline 4: tasks\[1\].score: .*$/);
});
