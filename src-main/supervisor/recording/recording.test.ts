// Recording on the simulated screen, where a reader's answers and their timing can be arranged.
import { describe, expect, test } from 'vitest';
import { CONCEALED } from '../../../src-shared/redact.ts';
import { createWorld, elementOf, treeOf, windowOf } from '../../../test-support/supervisor/world.ts';

const SHELL = { kind: 'shell', name: 'shell' };
const row = (index: number) => ({ box: { x: 5, y: 2 + index * 9, width: 30, height: 8 } });
const field = (label: string, index = 0, more = {}) => elementOf('field', label, { value: '', ...row(index), ...more });

function setUp(elements = [], others = {}) {
  const reader = treeOf({ e: elements, ...others });
  const asked = [];
  for (const name of ['read', 'focused', 'at', 'refresh']) {
    const ask = reader[name];
    reader[name] = (window, ...rest) => (asked.push(window.id), ask(window, ...rest));
  }
  const world = createWorld({ readers: [reader] });
  const { clock, screen } = world;
  let hear;
  /** Input that has been made and not heard yet. */
  const waiting = [];
  const catchUp = () => waiting.splice(0).forEach((given) => hear(given, 0));
  world.surface.listen = (listener) => ((hear = listener), { catchUp, stop: () => (hear = undefined) });
  /** From now on each answer takes this long, and tells of the moment at which it is given. */
  function slowDown(ms: number) {
    for (const name of ['read', 'focused', 'at', 'refresh']) {
      const ask = reader[name];
      reader[name] = (...given) => new Promise((resolve) => clock.after(ms, () => resolve(ask(...given))));
    }
  }
  const input = async (given, ms = 100) => (hear?.(given, 0), clock.advance(ms));
  const focus = (element) => elements.forEach((each) => (each.focused = each === element || undefined));

  const person = {
    async start(client = SHELL) {
      const outcome = world.record({ client, goal: 'Record' }).then(
        (result) => ({ result }),
        (error) => ({ result: error }),
      );
      await world.answer(true);
      await clock.advance(300);
      return { outcome };
    },
    async click(element, effect = () => focus(element)) {
      const at = (screen.pointer = { x: element.box.x + 3, y: element.box.y + 3 });
      await clock.advance(200);
      screen.front = screen.windows.find(({ bounds }) => at.x >= bounds.x && at.x < bounds.x + bounds.width).id;
      await input({ kind: 'button', button: 'left', down: true, at, modifiers: [] }, 50);
      effect();
      await input({ kind: 'button', button: 'left', down: false, at, modifiers: [] }, 500);
    },
    async type(element, text: string) {
      for (const character of text) {
        if (element && !element.password) element.value += character;
        await input({ kind: 'character' });
      }
    },
    press: (key: string, modifiers = [], effect = () => {}) => (effect(), input({ kind: 'key', key, modifiers }, 300)),
    /** Records a chore from Start to Stop. */
    async show(chore: () => Promise<void>) {
      const { outcome } = await person.start();
      await chore();
      world.controls.stopRecording();
      const shown = await world.finish(outcome);
      return { ...shown, json: JSON.stringify(shown), said: shown.steps.map(({ step }) => step) };
    },
  };
  return { world, person, focus, reader, asked, waiting, slowDown, input, isListening: () => hear !== undefined };
}

const fill = (label: string, text: string) => ({ action: 'fill', at: { text: label, role: 'field' }, text });

describe('what is recorded', () => {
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

  test('a button is named as it was before its click replaced it', async () => {
    const elements = [elementOf('button', 'Next')];
    const { person } = setUp(elements);
    const { said } = await person.show(() =>
      person.click(elements[0], () => (elements[0] = elementOf('button', 'Pay'))),
    );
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
});

describe('on a busy computer', () => {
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
    // Nothing has shown that the first row was empty.
    expect(steps[0].remarks).toEqual(['late']);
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
});

describe('what is never taken in', () => {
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
});

describe('the rules', () => {
  test('nothing is heard or read before Start, after Deny, or after Stop', async () => {
    const { world, person, asked, isListening } = setUp([field('Note')]);
    const denied = world
      .record({ client: { kind: 'shell', name: 'other' }, goal: 'Record' })
      .catch(({ reason }) => reason);
    await world.clock.advance(2_000);
    await world.answer(false);
    expect([await denied, isListening(), asked]).toEqual(['denied', false, []]);

    await person.show(async () => expect(isListening()).toBe(true));
    const count = asked.length;
    await world.clock.advance(5_000);
    expect([isListening(), asked.length, world.controls.status().recording]).toEqual([false, count, undefined]);
  });

  test('Stop everything throws the recording away', async () => {
    const { world, person, isListening } = setUp();
    const { outcome } = await person.start();
    await person.press('s', ['ctrl']);
    world.door.stop();
    expect(await world.finish(outcome)).toMatchObject({ reason: 'stopped' });
    expect(isListening()).toBe(false);
  });

  test('it ends by itself after half an hour, and keeps what was shown', async () => {
    const { world, person } = setUp();
    const { outcome } = await person.start();
    await person.press('s', ['ctrl']);
    world.clock.time += 30 * 60_000;
    expect((await world.finish(outcome)).steps).toHaveLength(1);
  });

  test('no task operates meanwhile, and none that operates can have it asked for', async () => {
    const { world, person } = setUp();
    const agent = await world.viewer();
    await person.show(async () => {
      expect((await world.finish(agent.do([{ action: 'key', key: 'a' }]))).block.reason).toBe('busy');
      await expect(world.record({ client: SHELL, goal: 'Again' })).rejects.toMatchObject({ reason: 'busy' });
    });
    expect(world.input()).toEqual([]);

    await world.operator('other');
    await expect(world.record({ client: SHELL, goal: 'Record' })).rejects.toMatchObject({ reason: 'busy' });
    expect(world.prompt()).toBeUndefined();
  });
});
