// What a recording never takes in.
import { expect, test } from 'vitest';
import { CONCEALED } from '../../../src-shared/redact.ts';
import { field, fill, row, setUp } from '../../../test-support/supervisor/recording.ts';
import { elementOf, windowOf } from '../../../test-support/supervisor/world.ts';

test.each([
  ['a password field', field('Door', 0, { password: true, value: undefined }), 'hunter2'],
  ['a password that is shown', field('비밀번호'), 'hunter2'],
  ['a card number', field('Note'), '4242424242424242'],
])('%s', async (_, secret, text) => {
  const { person } = setUp([secret]);
  const { steps, json } = await person.show(async () => {
    await person.click(secret);
    await person.type(secret, text);
  });
  expect(steps).toMatchObject([{ step: fill(secret.text, CONCEALED), remarks: ['secret'] }]);
  expect(json).not.toContain(text);
});

test.each(['before', 'after'])('a field that hid its text only %s the typing', async (when) => {
  const [box, eye] = [field('Door', 0, when === 'before' && { password: true }), elementOf('button', 'Eye', row(1))];
  const { person } = setUp([box, eye]);
  const toggle = () => person.click(eye, () => (box.password = !box.password || undefined));
  const { json } = await person.show(async () => {
    if (when === 'before') await toggle();
    await person.click(box);
    await person.type(box, 'hunter2');
    if (when === 'after') await toggle();
  });
  expect(json).toContain(CONCEALED);
  expect(json).not.toContain('hunter');
});

test('a card in four boxes', async () => {
  const boxes = ['a', 'b', 'c', 'd'].map((label, index) => field(label, index));
  const { person } = setUp(boxes);
  const { said } = await person.show(async () => {
    for (const box of boxes) await person.click(box).then(() => person.type(box, '4242'));
  });
  expect(said.map(({ text }) => text)).toEqual(Array(4).fill(CONCEALED));
});

test.each([
  ['no reader tells of', []],
  ['is a terminal', [elementOf('terminal', '', { value: '$ ', focused: true })]],
])('typing where the focus %s', async (_, elements) => {
  const { person } = setUp(elements);
  const { steps } = await person.show(() => person.type(elements[0], 'hunter2'));
  expect(steps).toMatchObject([{ step: { action: 'type', text: CONCEALED }, remarks: ['unread'] }]);
});

test('a private app is not read, and what is pasted after it is not kept', async () => {
  const [note, entry] = [field('Note'), field('Bank', 0, { box: { x: 45, y: 2, width: 30, height: 8 } })];
  const { world, person, asked } = setUp([note], { b: [entry] });
  world.screen.windows[1] = windowOf('b', 'KeePassXC', 40, 20);
  const { steps, json } = await person.show(async () => {
    await person.click(entry);
    await person.press('c', ['ctrl']);
    await person.click(note);
    await person.press('v', ['ctrl'], () => (note.value = 'hunter2'));
  });
  expect(steps).toMatchObject([{ step: fill('Note', CONCEALED), remarks: ['left-out', 'secret'] }]);
  expect(json).not.toMatch(/hunter|KeePass|Bank/);
  expect(asked).not.toContain('b');
});

test.each([
  ['pasted by a menu after a private app', (person, entry) => person.click(entry)],
  [
    'typed during a pause',
    async (person, _, world) => {
      world.controls.pause(true);
      await person.type(undefined, '.');
      world.controls.pause(false);
    },
  ],
])('what was %s is not kept with the typing that follows it', async (_, leave) => {
  const [note, city] = [field('Note'), field('City', 1, { value: 'Seo' })];
  const entry = field('Bank', 0, { box: { x: 45, y: 2, width: 30, height: 8 } });
  const { world, person } = setUp([note, city], { b: [entry] });
  world.screen.windows[1] = windowOf('b', 'KeePassXC', 40, 20);
  const { said } = await person.show(async () => {
    await person.click(note);
    await leave(person, entry, world);
    note.value = 'hunter2';
    await person.click(note);
    await person.type(note, '!');
    await person.click(city);
    await person.type(city, 'ul');
  });
  expect(said).toEqual([fill('Note', CONCEALED), fill('City', 'Seoul')]);
});

test.each([
  ['paused', (world, isOff) => world.controls.pause(isOff)],
  ['locked', (world, isOff) => (world.screen.health = { locked: isOff, limits: [] })],
  ['without its sign', (world, isOff) => (world.own.showsRecording = () => !isOff)],
])('what is done while it is %s', async (_, turn) => {
  const note = field('Note');
  const { world, person } = setUp([note]);
  const { steps, remarks } = await person.show(async () => {
    turn(world, true);
    await person.click(note);
    await person.type(note, 'aside');
    turn(world, false);
  });
  expect({ steps, remarks }).toEqual({ steps: [], remarks: ['left-out'] });
});
