// What is recorded of clicks and typing among the words of a document.
import { expect, test } from 'vitest';
import { CONCEALED } from '../../../src-shared/redact.ts';
import { field, fill, row, setUp } from '../../../test-support/supervisor/recording.ts';
import { elementOf } from '../../../test-support/supervisor/world.ts';

test('a Return before the words that are added to a document is added too', async () => {
  const page = field('Note', 0, { multiline: true, focused: true, value: 'Monday' });
  const { person } = setUp([page]);
  const { said } = await person.show(async () => {
    await person.press('end', ['ctrl']);
    await person.press('return');
    page.value += '\n';
    await person.press('end');
    await person.type(page, 'rain');
  });
  expect(said.slice(1)).toEqual([
    { action: 'key', key: 'mod+end' },
    { action: 'type', text: '\nrain' },
  ]);
});

test.each([
  ['a', 'Note,mod+end,b,Bold,c'],
  ['', 'Note,mod+end,Bold,c'],
])('in a document that held "%s", the caret is not moved between a style and its words', async (value, steps) => {
  const [page, bold] = [field('Note', 0, { multiline: true, value }), elementOf('button', 'Bold', row(1))];
  const { person } = setUp([page, bold]);
  const { said } = await person.show(async () => {
    await person.click(page);
    await person.type(page, 'b');
    await person.click(bold, () => {});
    await person.type(page, 'c');
  });
  expect(said.map(({ at, key, text }) => at?.text ?? key ?? text).join()).toBe(steps);
});

test.each([
  ['keeps a line that was there is marked', 'Title\nMonday', ['whole']],
  ['is all new is not marked', 'Title', []],
])('a document that %s', async (_, value, remarks) => {
  const page = field('Note', 0, { multiline: true, focused: true, value: 'Monday' });
  const { person } = setUp([page]);
  const { steps } = await person.show(async () => {
    page.value = value.slice(0, -1);
    await person.type(page, value.at(-1));
  });
  expect(steps).toMatchObject([{ step: fill('Note', value), remarks }]);
});

test('a double click in a document goes by its position, and says so', async () => {
  const { person, input } = setUp([field('Note', 0, { multiline: true, value: 'some words' })]);
  const { steps } = await person.show(async () => {
    for (const down of [true, false, true, false])
      await input({ kind: 'button', button: 'left', down, at: { x: 8, y: 5 }, modifiers: [] }, 50);
    await person.press('b', ['ctrl']);
  });
  expect(steps[0]).toMatchObject({ step: { at: [8, 5], count: 2 }, remarks: ['position'] });
});

test.each([
  ['some words', 'b', { step: { at: [expect.any(Number), expect.any(Number)] }, remarks: ['position'] }],
  ['some words', 'a', { step: { at: { text: 'Note' } }, remarks: [] }],
  ['', 'b', { step: { at: { text: 'Note' } }, remarks: [] }],
])('a click in "%s" before Ctrl+%s goes by position only if its place matters', async (value, key, click) => {
  const page = field('Note', 0, { multiline: true, value });
  const { person } = setUp([page]);
  const { steps } = await person.show(async () => {
    await person.click(page);
    await person.press(key, ['ctrl']);
  });
  expect(steps[0]).toMatchObject(click);
});

test.each([
  ['is typed there, and the rest is left alone', 'rain', 'rain'],
  ['is asked for, if it is a secret', '4242424242424242', CONCEALED],
])('what is put in between old lines %s', async (_, typed, text) => {
  const page = field('Note', 0, { multiline: true, focused: true, value: 'Monday \nTuesday' });
  const { person } = setUp([page]);
  const { said, json } = await person.show(async () => {
    await person.press('home', ['ctrl']);
    await person.press('end');
    for (const character of typed) {
      page.value = page.value.replace('\n', `${character}\n`);
      await person.type(undefined, character);
    }
  });
  expect(said).toEqual([
    { action: 'key', key: 'mod+home' },
    { action: 'key', key: 'end' },
    { action: 'type', text },
  ]);
  expect(json).not.toMatch(/Monday|4242/);
});

test('a footnote is typed where its button has put the caret, and replaces nothing', async () => {
  const page = field('Policy', 0, { multiline: true, focused: true, value: 'Trains are booked.' });
  const button = elementOf('button', 'Footnote', row(1));
  const { person } = setUp([page, button]);
  const { said } = await person.show(async () => {
    await person.click(button, () => (page.value = ''));
    await person.type(page, 'See rates');
  });
  expect(said).toMatchObject([{ action: 'click' }, { action: 'type', text: 'See rates' }]);
});
