import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { practice } from '../../../src-shared/messages/practice.ts';
import { loadRecipe, parseRecipe, readRecipeFile } from './format.ts';
import { fill } from './values.ts';

const MEMO = `# A memo
name: 메모
inputs:
  code: 01234
  body: |-
    one
    two
steps:
  - action: type # First the code.
    text: '{{code}} {{ body }}'
  - { action: key, key: 1, expect: { text: 1.50 } }
`;

function load(source, values = {}) {
  const recipe = loadRecipe({ source, values });
  return { ...recipe, steps: recipe.steps.map((step) => fill(step, recipe.values)) };
}

const withStep = (step, inputs = '[x]') => `name: A\ninputs: ${inputs}\nsteps:\n  - action: wait\n  - ${step}`;

function inKorean(source) {
  try {
    return parseRecipe(source);
  } catch (error) {
    return error.in('ko');
  }
}

function saved(content) {
  const folder = mkdtempSync(join(tmpdir(), '내 레시피 '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, '메모 1.yaml'), content);
  return readRecipeFile(join(folder, '메모 1.yaml'));
}

test.each([MEMO, `\uFEFF${MEMO.replaceAll('\n', '\r\n')}`, MEMO.replaceAll('\n', '\r'), MEMO.normalize('NFD')])(
  'text is read as it was written, however the file was saved',
  async (content) => {
    expect(load(await saved(content))).toMatchObject({
      name: '메모',
      lines: [9, 11],
      steps: [{ text: '01234 one\ntwo' }, { key: '1', expect: { text: '1.50' } }],
    });
  },
);

test('JSON with tabs and a comment is a recipe too', () => {
  const steps = [{ action: 'type', text: '{{a}}' }];
  const json = JSON.stringify({ name: 'A', inputs: ['a'], steps }, null, '\t');
  expect(load(`// Types a.\n${json}`, { a: 'b' }).steps[0].text).toBe('b');
});

test('another encoding, or too large a file, is refused', async () => {
  await expect(saved(Buffer.from(`\uFEFF${MEMO}`, 'utf16le'))).rejects.toThrow('not UTF-8');
  await expect(saved('#'.repeat(300_000))).rejects.toThrow('at most');
});

test.each([
  ['{ action: tap }', '"tap" is not an action. The actions are: click, move'],
  ['{ at: { text: Save } }', 'begins with action, if or repeat'],
  ['{ action: type }', 'text is missing'],
  ['{ action: click, at: Save }', 'at must be a target'],
  ['{ action: click, button: top }', 'button must be one of: left, right, middle'],
  ['{ action: wait, ms: soon }', 'ms has a value that'],
  ['{ action: wait, expect: Saved }', 'expect must be one of'],
  ['{ if: { changed: true }, then: [] }', 'if must be one of'],
  ['{ if: { text: A }, then: [{ action: tap }] }', 'not an action'],
  ['{ repeat: [{ action: wait }], until: { text: A } }', 'max is missing'],
  ['{ repeat: [{ action: wait }], max: 1001 }', 'max has a value that'],
  ['{ action: read, at: { text: A }, into: x }', '"x" is an input'],
  ["{ action: read, at: { text: '{{y}}' }, into: y }", 'no earlier step reads it'],
  ['{ action: click, colour: red }', 'colour'],
  ['{ action: key, key: ctrl+nothing }', 'not a key'],
  ['{ action: keyup, key: shift }', 'needs a keydown'],
  ["{ action: key, key: '{{x}}' }", 'cannot be a key'],
  ["{ action: type, text: '{{y}}' }", 'not listed'],
  ['{ action: type, text: {{x}} }', 'in quotes'],
  ['{ action: focus, window: *memo }', 'in quotes'],
  ['{ action: click, at: { mark: 1 } }', 'one frame'],
  ['{ action: wait, action: wait }', 'unique'],
  ["{ action: type, text: '{{first name}}' }", '{{first name}} is not listed'],
  ['{ action: type, text: {{x}} and more }', 'in quotes'],
  ['{ action: type, text: “Hello” }', 'Curly quotes'],
])('the mistake in %s is named with its line', (step, words) => {
  expect(() => parseRecipe(withStep(step))).toThrow(new RegExp(`^line 5: .*${words}`));
  expect(inKorean(withStep(step))).toMatch(/^5번째 줄: .*[다요]\.$/);
});

test.each([
  [withStep('action: type\n    text: Order #12'), 'line 6: What follows #'],
  [withStep('action: click\n    at:\n      selector: form #submit'), 'line 7: What follows #'],
  [`${withStep('action: wait')}\n---\nname: B`, 'line 6: A file holds one recipe'],
  ['name: A\nsteps:\n\t- action: wait', 'line 3: Indent with spaces'],
  [`\`\`\`yaml\n${MEMO}\`\`\``, 'line 1: Remove the'],
  [`// A memo\n${MEMO}`, 'line 1: Start this comment with #'],
  [MEMO.replace('name: ', 'name:\u00A0'), 'line 2: This line has a no-break space'],
  ['Buy milk', 'line 1: A recipe has a name and steps'],
  [withStep('action: wait', '[first name]'), 'line 2: An input is named'],
  [withStep('action: wait', '{ x: { secret: true, default: a } }'), 'line 2: A secret input'],
])('%j is refused with its cause', (source, words) => {
  expect(() => parseRecipe(source)).toThrow(words);
});

test.each([
  "{ action: open, url: '{{y}}/a' }",
  "{ action: open, app: '{{y}}' }",
  "{ action: click, at: { selector: '#{{y}}' } }",
  "{ action: key, key: '{{y}}' }",
])('what is read cannot stand in %s', (step) => {
  const source = `${withStep('{ action: read, at: { text: A }, into: y }')}\n  - ${step}`;
  expect(() => parseRecipe(source)).toThrow(/^line 6: .* is text/);
});

test('loops that could go on for too long are refused', () => {
  const loop = (inner) => `{ repeat: [${inner}], max: 400 }`;
  expect(() => parseRecipe(withStep(loop(loop('{ action: wait }'))))).toThrow('over 100,000 steps');
});

test('a value stays text', () => {
  const x = '"}, {action: key, key: ctrl+q} # {{x}} $& a&b=/';
  expect(load(withStep("{ action: type, text: '{{x}}' }"), { x }).steps[1]).toEqual({ action: 'type', text: x });
  const { url } = load(withStep("{ action: open, url: 'https://example.com/?q={{x}}' }"), { x }).steps[1];
  expect([...new URL(url).searchParams]).toEqual([['q', x]]);
});

test.each([
  [{}, 'needs a value'],
  [{ x: 'a', y: 'b' }, 'no input "y"'],
  [{ x: 'a\nb' }, 'would press Return'],
  [{ x: 'a\u001B' }, 'line 5: U+001B'],
  [{ x: '' }, 'line 5: With these inputs'],
])('the values %j are refused', (values, words) => {
  expect(() => load(withStep("{ action: type, text: '{{x}}' }"), values)).toThrow(words);
});

test.each(['en', 'ko'])('the bundled recipe names what the practice window shows, in %s', async (language) => {
  const { title, subject, message, send, sent } = practice[language];
  const { steps } = load(await readRecipeFile(`assets/recipes/try-it.${language}.yaml`));
  expect(steps.flatMap((step) => step.window ?? step.at?.text ?? [])).toEqual([title, subject, message, send]);
  expect(steps.at(-1)).toMatchObject({ risk: 'send', expect: { text: sent } });
});
