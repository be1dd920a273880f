import { expect, test } from 'vitest';
import { RecipeDocument } from './document.ts';
import { editRecipe } from './edit.ts';
import { parseRecipe } from './format.ts';

const SOURCE = `# Mine.
name: Post
inputs:
  who: Kim # The usual one.
steps:
  # First.
  - { action: fill, at: { text: Postcode }, text: 01234 }
  - { action: type, text: "{{who}}" }
  - if: { text: More }
    then:
      - { action: keydown, key: shift }
      - { action: click, at: { text: More } }
      - { action: keyup, key: shift }
    else:
      # Rare.
      - { action: type, text: "none\\n" }
  - { action: key, key: down, repeat: 2 }
  # Last.
`;

const edited = (edit, source = SOURCE) => parseRecipe(editRecipe(source, edit));

test('the outline has each step with its depth and its comments', () => {
  const { lines, notes } = new RecipeDocument(SOURCE).outline;
  expect(lines.map(({ depth }) => depth)).toEqual([0, 0, 0, 1, 1, 1, 1, 0]);
  expect([lines[0].notes, lines[6].notes, lines[6].startsElse, notes]).toEqual([
    ['First.'],
    ['Rare.'],
    true,
    ['Last.'],
  ]);
  expect(lines[7].step).toEqual({ action: 'key', key: 'down', repeat: 2 });
});

test.each(['a: b # c', '“quoted”', '007', '{{who}}', '가계부', 'true'])(
  'the name %s is kept as it is, and so is all else',
  (name) => {
    const source = editRecipe(SOURCE, { kind: 'rename', name });
    expect(parseRecipe(source)).toEqual({ ...parseRecipe(SOURCE), name });
    expect(source.match(/# \w[\w ]+\./g)).toEqual(SOURCE.match(/# \w[\w ]+\./g));
  },
);

test('a step goes with its release, and with the input that only it used', () => {
  expect(edited({ kind: 'remove', index: 5 }).steps[2].then).toEqual([{ action: 'click', at: { text: 'More' } }]);
  expect(edited({ kind: 'remove', index: 1 }).inputs).toEqual({});
  expect(editRecipe(SOURCE, { kind: 'remove', index: 0 })).not.toContain('First.');
});

test('a value becomes an input, and a Return after it stays in the step', () => {
  expect(edited({ kind: 'input', index: 0, name: 'post code' })).toMatchObject({
    inputs: { post_code: { default: '01234' } },
    steps: { 0: { text: '{{post_code}}' } },
  });
  expect(edited({ kind: 'input', index: 6, name: 'word' })).toMatchObject({
    inputs: { word: { default: 'none' } },
    steps: { 2: { else: [{ text: '{{word}}\n' }] } },
  });
});

test.each([
  [{ kind: 'rename', name: ' ' }, /name/],
  [{ kind: 'input', index: 0, name: 'who' }, /taken/],
  [{ kind: 'input', index: 0, name: 'a}}b' }, /letters/],
  [{ kind: 'restore', source: 'steps: []' }, /name/],
])('%j is refused', (edit, words) => expect(() => editRecipe(SOURCE, edit)).toThrow(words));

test('a step whose reading a later one needs is not removed', () => {
  const source =
    'name: A\nsteps:\n- { action: read, at: { text: Sum }, into: sum }\n- { action: type, text: "{{sum}}" }';
  expect(() => editRecipe(source, { kind: 'remove', index: 0 })).toThrow(/no earlier step reads it/);
});

test('JSON stays JSON, a list of inputs takes one more, and an alias is changed alone', () => {
  const steps = [
    { action: 'type', text: '{{a}}' },
    { action: 'type', text: 'x' },
  ];
  const json = editRecipe(`// Mine.\n${JSON.stringify({ name: 'A', inputs: ['a'], steps })}`, {
    kind: 'input',
    index: 1,
    name: 'b',
  });
  expect(JSON.parse(json.replace('// Mine.', '')).inputs).toEqual({ a: null, b: 'x' });
  const twice = 'name: A\nsteps:\n- &one { action: type, text: x }\n- *one';
  expect(edited({ kind: 'input', index: 0, name: 'b' }, twice).steps.map(({ text }) => text)).toEqual(['{{b}}', 'x']);
});

test('a secret is never kept as a default', () => {
  const source =
    'name: A\ninputs: { pin: { secret: true }, note: { multiline: true } }\nsteps: [{ action: type, text: "{{pin}}{{note}}" }]';
  const saved = editRecipe(source, { kind: 'defaults', values: { pin: '9911', note: 'hi' } });
  expect(saved).not.toContain('9911');
  expect(parseRecipe(saved).inputs.note).toEqual({ default: 'hi', multiline: true });
});
