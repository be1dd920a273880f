// What is recorded of typing in fields.
import { expect, test } from 'vitest';
import { CONCEALED } from '../../../src-shared/redact.ts';
import { field, fill, row, setUp } from '../../../test-support/supervisor/recording.ts';
import { elementOf } from '../../../test-support/supervisor/world.ts';

test('a field is its last value, however it was reached and corrected', async () => {
  const [name, city] = [field('Name'), field('City', 1)];
  const { person, focus } = setUp([name, city]);
  const { said } = await person.show(async () => {
    await person.click(name);
    await person.type(name, 'Kin');
    await person.press('left');
    await person.press('backspace', [], () => (name.value = 'Ki'));
    await person.type(name, 'm');
    await person.press('tab', [], () => focus(city));
    await person.type(city, 'Seoul');
    await person.press('s', ['ctrl']);
  });
  expect(said).toEqual([fill('Name', 'Kim'), fill('City', 'Seoul'), { action: 'key', key: 'mod+s' }]);
});

test.each([
  ['is read afterwards', {}, [fill('Age', '7')]],
  ['is asked for, if it hides its text', { password: true }, [{ key: 'tab' }, { action: 'type', text: CONCEALED }]],
])('a field that was never seen to have the focus %s', async (_, kind, steps) => {
  const [name, age, city] = [field('Name'), field('Age', 1, kind), field('City', 2)];
  const { person, focus } = setUp([name, age, city]);
  const { said } = await person.show(async () => {
    await person.click(name);
    await person.type(name, 'Kim');
    await person.press('tab');
    await person.type(age, '7');
    await person.press('tab', [], () => focus(city));
    await person.type(city, 'Seoul');
  });
  expect(said).toMatchObject([fill('Name', 'Kim'), ...steps, fill('City', 'Seoul')]);
});

test('a row is read from a sheet that told nothing while it was typed', async () => {
  const parent = { role: 'table', text: 'Sheet1', isSheet: true, box: { x: 0, y: 0, width: 40, height: 60 } };
  const cells = ['Item', 'Qty', '', '', '', ''].map((text, at) =>
    elementOf('cell', text, { parent, cell: { row: at >> 1, column: at % 2 }, ...row(at) }),
  );
  const { person, focus, reader } = setUp(cells);
  reader.readPart = async () => ({ elements: cells });
  const { steps } = await person.show(async () => {
    await person.type(undefined, 'ink');
    await person.press('tab', [], () => (cells[2].text = 'ink'));
    await person.type(undefined, '3');
    await person.press('return', [], () => ((cells[3].text = '3'), focus(cells[4])));
  });
  expect(steps).toMatchObject([
    { step: { at: { text: 'A2' }, text: 'ink' }, newRow: { headings: 'A1:B1', heading: 'Item' } },
    { step: { at: { text: 'B2' }, text: '3' }, newRow: { heading: 'Qty' } },
    { step: { key: 'return' } },
  ]);
});

test('a chat keeps each message that Return took away, and an editor its lines', async () => {
  for (const [afterReturn, texts] of [
    ['', ['hi', 'return', 'bye']],
    ['hi\n', ['hi\nbye']],
  ]) {
    const box = field('Message', 0, { multiline: true, focused: true });
    const { person } = setUp([box]);
    const { said } = await person.show(async () => {
      await person.type(box, 'hi');
      await person.press('return', [], () => (box.value = afterReturn));
      await person.type(box, 'bye');
    });
    expect(said.map(({ text, key }) => text ?? key)).toEqual(texts);
  }
});

test.each([
  ['a radio button', elementOf('radio', 'Post', row(1)), ['Name', 'tab', 'down', 'City']],
  ['a spin button', field('Copies', 1, { value: '2', can: ['setValue'] }), ['Name', 'tab', 'down', 'City']],
  ['a plain field', field('Street', 1), ['Name', 'City']],
])('an arrow in %s, between two fields, is kept only if it changes something', async (_, between, kept) => {
  const [name, city] = [field('Name'), field('City', 2)];
  const { person, focus } = setUp([name, between, city]);
  const { said } = await person.show(async () => {
    await person.click(name);
    await person.type(name, 'Kim');
    await person.press('tab', [], () => focus(between));
    await person.press('down');
    await person.press('tab', [], () => focus(city));
    await person.type(city, 'Seoul');
  });
  expect(said.map(({ at, key }) => at?.text ?? key)).toEqual(kept);
});

test.each([
  ['is known by its new text', true, fill('Search', 'red')],
  ['is not taken to have had keys that left it as it was', false, { action: 'type', text: CONCEALED }],
])('a search field that tells of no focus %s', async (_, takesKeys, step) => {
  const search = field('Search', 0, { search: true, value: takesKeys ? '' : 'old' });
  const { world, person } = setUp([search]);
  const { said } = await person.show(async () => {
    await person.type(takesKeys ? search : undefined, 'red');
    await world.clock.advance(1_000);
  });
  expect(said).toEqual([step]);
});

test('a field that a key has changed and focused is not taken for one that was typed in', async () => {
  const [code, street] = [field('Postcode'), field('Street', 1)];
  const { person, focus } = setUp([code, street]);
  const { said } = await person.show(async () => {
    await person.click(code);
    await person.type(code, '04524');
    await person.press('return', [], () => ((street.value = 'Sejong-daero'), focus(street)));
  });
  expect(said).toEqual([fill('Postcode', '04524'), { action: 'key', key: 'return' }]);
});

test('a value whose last syllable never showed is marked', async () => {
  const elements = [field('Name', 0, { focused: true })];
  const { person } = setUp(elements);
  const { steps } = await person.show(async () => {
    await person.type(elements[0], '사');
    await person.type(undefined, '..');
    await person.press('return', [], () => elements.pop());
  });
  expect(steps[0]).toMatchObject({ step: fill('Name', '사'), remarks: ['unsure'] });
});

test('what was copied during the chore is pasted again, and not kept', async () => {
  const [from, to] = [field('From', 0, { value: 'A-17' }), field('To', 1)];
  const { person } = setUp([from, to]);
  const { said, json } = await person.show(async () => {
    await person.click(from);
    await person.press('c', ['ctrl']);
    await person.click(to);
    await person.press('v', ['ctrl'], () => (to.value = 'A-17'));
  });
  expect(said.map(({ action, key }) => key ?? action)).toEqual(['click', 'mod+c', 'click', 'mod+v']);
  expect(json).not.toContain('A-17');
});

test('what a menu has copied is pasted again, and not kept', async () => {
  const [copy, to] = [elementOf('menuitem', 'Copy', row(0)), field('To', 1)];
  const { person } = setUp([copy, to]);
  const { said, json } = await person.show(async () => {
    await person.click(copy);
    await person.click(to);
    await person.press('v', ['ctrl'], () => (to.value = 'A-17'));
  });
  expect(said.at(-1)).toEqual({ action: 'key', key: 'mod+v' });
  expect(json).not.toContain('A-17');
});

test('a last syllable that its field never showed is taken from what the field has named', async () => {
  const elements = [field('Name', 0, { focused: true })];
  const { person } = setUp(elements);
  const { steps } = await person.show(async () => {
    await person.type(elements[0], '사');
    await person.type(undefined, '..');
    await person.press('return', [], () => (elements[0] = elementOf('image', '사진', row(0))));
  });
  expect(steps[0]).toMatchObject({ step: fill('Name', '사진'), remarks: [] });
});

test('so is one that it showed only in part', async () => {
  const elements = [field('Tag', 0, { focused: true })];
  const { person } = setUp(elements);
  const { said } = await person.show(async () => {
    await person.type(undefined, '..');
    await person.type(elements[0], '총ㅁ');
    await person.type(undefined, '.');
    await person.press('return', [], () => (elements[0] = elementOf('text', 'Tags: 총무, 총회의', row(0))));
  });
  expect(said[0]).toEqual(fill('Tag', '총무'));
});

test('a dialog that tells of no focus is read as it is typed in, and a key after it waits for its app', async () => {
  const name = field('New name');
  const { world, person } = setUp([], { d: [name] });
  const { screen } = world;
  const { said } = await person.show(async () => {
    screen.windows.unshift({ ...screen.windows[0], id: 'd', kind: 'dialog' });
    screen.front = 'd';
    await world.clock.advance(2_000);
    await person.type(name, 'March');
    await person.press('return');
    screen.windows.shift();
    screen.front = 'e';
    await world.clock.advance(300);
    await person.press('s', ['ctrl']);
  });
  expect(said).toMatchObject([fill('New name', 'March'), { key: 'return' }, { action: 'wait' }, { key: 'mod+s' }]);
});
