// What a recording notes of its end, and of the things that were picked on the way.
import { expect, test } from 'vitest';
import { field, row, setUp } from '../../../test-support/supervisor/recording.ts';
import { elementOf } from '../../../test-support/supervisor/world.ts';

test.each([
  ['is shown outside its field', ['Saved: Kim Haneul'], [], 'Kim Haneul'],
  ['stands only in its field', [], [], undefined],
  ['was in the window all along', [], ['Kim Haneul'], undefined],
])('a value that %s', async (_, added, old, echoed) => {
  const [name, save] = [field('Name'), elementOf('button', 'Save', row(1))];
  const lines = (texts) => texts.map((text) => elementOf('text', text, row(2)));
  const elements = [name, save, ...lines(old)];
  const { person } = setUp(elements);
  const { ending } = await person.show(async () => {
    await person.click(name);
    await person.type(name, 'Kim Haneul');
    await person.click(save, () => elements.push(...lines(added)));
  });
  expect(ending).toMatchObject({ window: { id: 'e' }, echoed, gone: undefined });
});

test('a button that has gone with its click', async () => {
  const elements = [elementOf('button', 'Send', row(0)), elementOf('text', 'Mail', row(1))];
  const { person } = setUp(elements);
  const { ending } = await person.show(() => person.click(elements[0], () => elements.shift()));
  expect(ending.gone).toBe('Send');
});

test('a dialog that is still open is no end to check', async () => {
  const elements = [elementOf('button', 'Print', row(0))];
  const { world, person } = setUp(elements);
  const { windows } = world.screen;
  const opens = () => windows.unshift({ ...windows[0], id: 'd', kind: 'dialog' });
  expect((await person.show(() => person.click(elements[0], opens))).ending).toBeUndefined();
});

function customers() {
  const table = { role: 'table', ref: 'table', text: '', box: { x: 0, y: 0, width: 40, height: 60 } };
  return ['Kim', 'Lee'].flatMap((name, at) => {
    const parent = { role: 'row', ref: name, text: '', parent: table, box: { ...row(at).box, x: 0, width: 40 } };
    const cell = (role, text, x, more = {}) =>
      elementOf(role, text, { parent, box: { ...parent.box, x, width: 9 }, ...more });
    return [
      cell('checkbox', '', 0, { checked: false }),
      cell('link', name, 10),
      cell('cell', `${at + 1}00`, 20),
      cell('button', 'Edit', 30),
    ];
  });
}

test.each([
  ['a checkbox with no name', 4, { text: 'Lee', role: 'checkbox', picks: 'text' }],
  ['a link', 5, { text: 'Lee', role: 'link', picks: 'text' }],
  ['a button that each row has', 7, { text: 'Edit', role: 'button', near: 'Lee', picks: 'near' }],
])('%s goes by the name in its row', async (_, index, at) => {
  const elements = customers();
  const { person } = setUp(elements);
  const { said, ending } = await person.show(() => person.click(elements[index], () => elements.splice(4)));
  expect(said[0].at).toEqual(at);
  expect(ending.gone).toBe('Lee');
});
