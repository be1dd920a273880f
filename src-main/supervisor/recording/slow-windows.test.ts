// What is recorded on a busy computer.
import { expect, test } from 'vitest';
import { field, fill, row, setUp } from '../../../test-support/supervisor/recording.ts';
import { elementOf } from '../../../test-support/supervisor/world.ts';

const button = (down: boolean, at = { x: 8, y: 5 }) => ({ kind: 'button', button: 'left', down, at, modifiers: [] });
const grid = (texts: string[]) => {
  const parent = { role: 'table', text: 'Sheet1', isSheet: true, box: { x: 0, y: 0, width: 40, height: 60 } };
  return texts.map((text, at) => {
    const cell = { row: at >> 1, column: at % 2 };
    return elementOf('cell', text, {
      parent,
      cell,
      box: { x: 5 + 15 * cell.column, y: 2 + 9 * cell.row, width: 14, height: 8 },
    });
  });
};

test('a list whose popup covers it before the press is heard is one select', async () => {
  const list = elementOf('select', 'Country', { value: 'Chad', ...row(0) });
  const options = ['Chad', 'Peru'].map((text, at) => elementOf('option', text, row(2 * at)));
  const elements = [list];
  const { world, person, waiting, input } = setUp(elements, { p: options });
  const { screen, clock } = world;
  const { said } = await person.show(async () => {
    screen.pointer = { x: 8, y: 5 };
    await clock.advance(200);
    waiting.push(button(true));
    screen.windows.unshift({ ...screen.windows[0], id: 'p', kind: 'popup' });
    elements.unshift(...options);
    await clock.advance(80);
    await input(button(false), 500);
    await person.click(options[1], () => (screen.windows.shift(), elements.splice(0, 2), (list.value = 'Peru')));
  });
  expect(said).toEqual([{ action: 'select', at: { text: 'Country', role: 'select' }, option: 'Peru' }]);
});

test('a menu belongs to its own window, though its dialog has opened before the press is heard', async () => {
  const { world, person, waiting } = setUp([], { p: [elementOf('menuitem', 'Rename', row(0))] });
  const { screen, clock } = world;
  const [main] = screen.windows;
  const { steps } = await person.show(async () => {
    screen.windows.unshift({ ...main, id: 'p', kind: 'popup' });
    screen.pointer = { x: 8, y: 5 };
    await clock.advance(400);
    waiting.push(button(true), button(false));
    screen.windows[0] = { ...main, id: 'd', kind: 'dialog', title: 'New name' };
    screen.front = 'd';
    await clock.advance(500);
  });
  expect(steps).toMatchObject([{ step: { at: { text: 'Rename' } }, spot: { window: { id: 'e' }, inDialog: false } }]);
});

test('the picture that a drag carries is not taken for a menu', async () => {
  const { world, person, input } = setUp([elementOf('option', 'Bill', row(0)), elementOf('option', 'Paid', row(2))]);
  const { screen, clock } = world;
  const { said } = await person.show(async () => {
    screen.pointer = { x: 8, y: 5 };
    await clock.advance(200);
    await input(button(true));
    screen.windows.unshift({ ...screen.windows[0], id: 'icon', kind: 'popup' });
    for (const y of [10, 16, 23]) {
      screen.pointer = { x: 8, y };
      screen.windows[0] = { ...screen.windows[0], bounds: { x: 6, y: y - 2, width: 6, height: 6 } };
      await clock.advance(150);
    }
    await input(button(false, screen.pointer));
    screen.windows.shift();
  });
  expect(said).toMatchObject([{ action: 'drag', at: { text: 'Bill' }, to: { text: 'Paid' } }]);
});

test('rows are found in a sheet that gave its first answer after they were typed', async () => {
  const cells = grid(['Item', 'Qty', '', '', '', '', '', '']);
  const { world, person, focus, reader, slowDown } = setUp(cells);
  reader.readPart = async () => ({ elements: cells });
  slowDown(4_000);
  const { steps } = await person.show(async () => {
    await person.click(cells[2]);
    for (const at of [2, 4]) {
      await person.type(undefined, 'a');
      await person.press('tab', [], () => (cells[at].text = 'ink'));
      await person.type(undefined, '3');
      await person.press('return', [], () => ((cells[at + 1].text = '3'), focus(cells[at + 2])));
    }
    await person.press('s', ['ctrl']);
    await world.clock.advance(100);
  });
  const filled = steps.filter(({ step }) => step.at).map(({ step }) => `${step.at.text} ${step.text}`);
  expect(filled).toEqual(['A2 ink', 'B2 3', 'A3 ink', 'B3 3']);
  // Nothing has shown that the first row was empty, or how one key came to leave three letters.
  expect(steps[0].remarks).toEqual(['unsure', 'late']);
});

test('a form that was read only before it was filled in and afterwards keeps its names and values', async () => {
  const [name, city, send] = [field('Name'), field('City', 1), elementOf('button', 'Send', row(2))];
  const elements = [name, city, send];
  const { world, person, focus, slowDown } = setUp(elements);
  const { steps } = await person.show(async () => {
    slowDown(1_500);
    await person.click(name);
    await person.type(name, 'Kim');
    await person.press('tab', [], () => focus(city));
    await person.type(city, 'Seoul');
    await world.clock.advance(1_700);
    await person.press('tab');
    await person.click(send, () => elements.splice(0));
  });
  expect(steps.map(({ step }) => step).filter(({ key }) => !key)).toEqual([
    fill('Name', 'Kim'),
    fill('City', 'Seoul'),
    { action: 'click', at: { text: 'Send', role: 'button' } },
  ]);
  expect(steps.at(-1).remarks).toEqual(['late']);
});

test('a button that was seen only after its click is not named, and the step says so', async () => {
  const elements = [elementOf('button', 'Next')];
  const { person, slowDown } = setUp(elements);
  slowDown(1_000);
  const { steps } = await person.show(() =>
    person.click(elements[0], () => (elements[0] = elementOf('button', 'Pay'))),
  );
  expect(steps).toMatchObject([{ step: { action: 'click', at: [8, 8] }, remarks: ['position', 'late'] }]);
});

test('a field that went with its last syllable is known by what its app announced', async () => {
  const name = field('Name', 0, { focused: true });
  const elements = [name];
  const { person, reader } = setUp(elements);
  reader.mirror = () => async () => name.value;
  const { steps } = await person.show(async () => {
    await person.type(name, '사');
    await person.type(undefined, '...');
    await person.press('return', [], () => (elements.pop().value = '사진'));
  });
  expect(steps[0]).toMatchObject({ step: fill('Name', '사진'), remarks: [] });
});
