// What is recorded of buttons, boxes, lists and calendars.
import { expect, test } from 'vitest';
import { field, fill, row, setUp } from '../../../test-support/supervisor/recording.ts';
import { elementOf } from '../../../test-support/supervisor/world.ts';

test('a button is named as it was before its click replaced it', async () => {
  const elements = [elementOf('button', 'Next')];
  const { person } = setUp(elements);
  const { said } = await person.show(() => person.click(elements[0], () => (elements[0] = elementOf('button', 'Pay'))));
  expect(said).toEqual([{ action: 'click', at: { text: 'Next', role: 'button' } }]);
});

test.each([
  ['a click', false, ['click'], 'true'],
  ['a click', true, ['click'], 'false'],
  ['two clicks', true, ['click', 'click'], 'true'],
  ['Space', false, ['space'], 'true'],
])('after %s, a checkbox that was %s is the state that it was left in', async (_, checked, ways, text) => {
  const box = elementOf('checkbox', 'Paid', { checked, focused: true });
  const { person } = setUp([box]);
  const toggle = () => void (box.checked = !box.checked);
  const { steps } = await person.show(async () => {
    for (const way of ways) await (way === 'click' ? person.click(box, toggle) : person.press(way, [], toggle));
  });
  expect(steps).toMatchObject([
    { step: { action: 'fill', at: { text: 'Paid', role: 'checkbox' }, text }, remarks: [] },
  ]);
});

test.each([
  ['has a tick is its state', { toggles: true }, { action: 'fill', text: 'false' }],
  ['is one of several is a click', {}, { action: 'click' }],
])('a menu item that %s', async (_, kind, step) => {
  const item = elementOf('menuitem', 'Wrap', { checked: true, ...kind });
  const { person } = setUp([item]);
  const { said } = await person.show(() => person.click(item));
  expect(said).toEqual([{ ...step, at: { text: 'Wrap', role: 'menuitem' } }]);
});

test.each([
  ['is the date that it gave', '03/17/2027', [fill('Date', '03/17/2027'), { action: 'key', key: 'tab' }]],
  ['stays a click if it gave no date', '17', [{ action: 'click' }, { action: 'click' }, { at: { text: '17' } }]],
])('a number that is clicked after a field %s', async (_, value, steps) => {
  const [date, next, day] = [field('Date'), elementOf('link', 'Next', row(1)), elementOf('link', '17', row(2))];
  const { person } = setUp([date, next, day]);
  const { said } = await person.show(async () => {
    await person.click(date);
    await person.click(next, () => {});
    await person.click(day, () => void (date.value = value));
  });
  expect(said).toMatchObject(steps);
});

test('a list that is named by its choice goes by its caption, and its options may have no role', async () => {
  const list = elementOf('select', 'Slow', { expanded: false, ...row(1) });
  const line = elementOf('text', 'Very fast', {
    ...row(2),
    parent: { role: 'item', ref: 'li', text: '', ...row(2) },
  });
  const elements = [elementOf('text', 'Speed', row(0)), list];
  const { person, focus } = setUp(elements);
  const { said } = await person.show(async () => {
    await person.click(list, () => (focus(list), (list.expanded = true), elements.push(line)));
    await person.click(line, () => (Object.assign(list, { text: line.text, expanded: false }), elements.pop()));
  });
  expect(said).toEqual([{ action: 'select', at: { text: 'Speed' }, option: 'Very fast' }]);
});

test('a link is named as it was before the pointer unfolded its label', async () => {
  const link = elementOf('link', 'Edit [e]', row(2));
  const { world, person } = setUp([link]);
  const { said } = await person.show(async () => {
    [world.screen.pointer, link.text] = [{ x: 8, y: 23 }, 'Edit'];
    await world.clock.advance(2_000);
    await person.click(link);
  });
  expect(said[0].at.text).toBe('Edit [e]');
});

test('a list that is searched in a field of its own is one choice', async () => {
  const [list, search] = [elementOf('select', 'None', { expanded: false, ...row(1) }), field('', 2, { search: true })];
  const elements = [elementOf('text', 'Branch', row(0)), list];
  const { person, focus } = setUp(elements);
  const { said } = await person.show(async () => {
    await person.click(list, () => (focus(list), (list.expanded = true), elements.push(search)));
    await person.click(search);
    await person.type(search, 'dae');
    await person.press('return', [], () => (elements.pop(), Object.assign(list, { text: 'Daejeon', expanded: false })));
  });
  expect(said).toEqual([{ action: 'select', at: { text: 'Branch' }, option: 'Daejeon' }]);
});

test.each([
  ['has opened the panel of a list is kept', false, ['click', 'select']],
  ['led nowhere is dropped', true, ['select']],
])('a click in a field that %s', async (_, wasThere, actions) => {
  const [time, hour] = [field('Arrival'), elementOf('select', 'Hour', { value: '08', ...row(1) })];
  const option = elementOf('option', '14', row(2));
  const elements = [time, ...(wasThere ? [hour] : [])];
  const { person } = setUp(elements);
  const { said } = await person.show(async () => {
    await person.click(time, () => wasThere || elements.push(hour));
    await person.click(hour, () => elements.push(option));
    await person.click(option, () => (hour.value = elements.pop().text));
  });
  expect(said.map(({ action }) => action)).toEqual(actions);
});
