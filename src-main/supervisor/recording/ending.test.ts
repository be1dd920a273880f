// What a recording notes of its end.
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
