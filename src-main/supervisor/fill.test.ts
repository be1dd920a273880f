// The guards around a fill, on the simulated screen. What real programs make of it is tested in e2e/fill.spec.ts.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { doAnswering } from '../../test-support/supervisor/answering.ts';
import { createWorld, elementOf, treeOf } from '../../test-support/supervisor/world.ts';
import { History } from '../history/history.ts';
import { parseRecipe } from '../runs/recipes/format.ts';
import { makeRecipe } from '../runs/recipes/make.ts';
import { parseDate } from './fields/parse-date.ts';

const fill = (text, at?) => ({ action: 'fill', text, at: at && { text: at } });
const SAVE = { action: 'key', key: 'mod+s' };
const DOCUMENT = { multiline: true, box: { x: 2, y: 2, width: 30, height: 200 } };

/** A window whose focused field takes keys and pastes. With `field` undefined, no reader gives the window. */
async function start(field, { app = 'Mousepad', others = [], lines = [] } = {}) {
  const focus = elementOf('field', '', { value: '', focused: true, ...field });
  const ocr = { read: async () => ({ lines, unread: [], limits: [] }), warm() {} };
  const world = createWorld({ readers: field ? [treeOf({ e: [focus, ...others] })] : [], ocr });
  world.screen.windows[0].app = app;
  const clipboard = { text: 'mine', offers: [] };
  world.surface.clipboard = {
    offer: async (text) => void clipboard.offers.push((clipboard.text = text)),
    wasRead: field && (async () => true),
    giveBack: async () => void (clipboard.text = 'mine'),
  };
  let isAllSelected = false;
  const enter = (text) => {
    if (!focus.password) focus.value = (isAllSelected ? '' : focus.value) + text;
    isAllSelected = false;
  };
  world.screen.hook = (what) => {
    if (what === 'down a') isAllSelected = true;
    if (what === 'down v') enter(clipboard.text);
    if (what === 'down backspace') enter('');
    if (what.startsWith('type ')) enter(what.slice(5));
  };
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const history = new History(home);
  history.follow(world);
  onTestFinished(() => (history.close(), rmSync(home, { recursive: true })));
  const agent = await world.operator();

  const run = (steps, yes?) => doAnswering(world, agent, steps, yes);
  async function stored() {
    await world.clock.advance(1_000);
    const [summary] = history.list().runs;
    const events = (await Array.fromAsync(history.events(summary.id))).flat();
    return { events: JSON.stringify(events), recipe: parseRecipe(makeRecipe(summary, events)) };
  }
  return { world, agent, focus, clipboard, run, stored };
}

describe('a document', () => {
  test('that has content asks once, and neither a second fill nor the save asks again', async () => {
    const { run, focus } = await start({ ...DOCUMENT, value: 'Minutes of the meeting' });
    const { risks, steps } = await run([fill('one\n\ttwo'), SAVE, fill('three'), SAVE]);
    expect([risks, steps[0].state, focus.value]).toEqual([['overwrite'], 'verified', 'three']);
  });

  test('is left alone after a no', async () => {
    const { run, world } = await start({ ...DOCUMENT, value: 'Minutes' });
    expect((await run([fill('')], false)).block.reason).toBe('denied');
    expect(world.input()).toEqual([]);
  });

  test('that the task has wiped by keys is filled unasked, and its save still asks', async () => {
    const { run } = await start({ ...DOCUMENT, value: 'Minutes' });
    const wipe = ['mod+a', 'backspace'].map((key) => ({ action: 'key', key }));
    expect((await run([...wipe, fill('new')])).risks).toEqual([]);
    expect((await run([SAVE])).risks).toEqual(['overwrite']);
  });

  test('asks again once the person has added to it', async () => {
    const { run, focus } = await start(DOCUMENT);
    expect((await run([fill('draft')])).risks).toEqual([]);
    focus.value += ' and their words';
    expect((await run([fill('final')])).risks).toEqual(['overwrite']);
  });

  test('that no reader gives is not the task’s own once a typed Tab has moved the focus', async () => {
    const { run } = await start(undefined, { app: 'Chromium' });
    await run([fill('Title'), { action: 'type', text: '\t' }]);
    expect((await run([fill('Body')], false)).risks).toEqual(['overwrite']);
  });

  test('that no reader gives may have been all selected before a click on something else', async () => {
    const { run } = await start(undefined);
    expect((await run([{ action: 'click', at: [20, 20] }, fill('new')], false)).risks).toEqual(['overwrite']);
  });

  test.each([
    ['a field of one line', { value: 'old' }, []],
    ["a form's text area", { ...DOCUMENT, value: 'old', form: { fields: [], hidden: 0 } }, []],
    ['a long text in a form', { ...DOCUMENT, value: 'line\n'.repeat(40), form: { fields: [] } }, ['overwrite']],
    ['one long paragraph in a low field', { multiline: true, value: 'word '.repeat(400) }, ['overwrite']],
    ['a hidden text in a form', { multiline: true, offscreen: true, form: { fields: [] } }, ['overwrite']],
    ['an editor that hides its text', { multiline: true, offscreen: true }, ['overwrite']],
    ['an editor that no reader gives', undefined, ['overwrite']],
  ])('is told from %s', async (_, field, risks) => {
    expect((await (await start(field)).run([fill('new')])).risks).toEqual(risks);
  });
});

describe('nothing is submitted or pressed', () => {
  test('line breaks and tabs are never keys, and a Return afterwards shows the text', async () => {
    const { run, world } = await start({ text: 'Message', multiline: true }, { app: 'Slack' });
    expect((await run([fill('hi\n\tall\n')])).risks).toEqual([]);
    expect(world.input().filter((what) => /return|tab|^type/.test(what))).toEqual([]);
    const { asked } = await run([{ action: 'key', key: 'return' }]);
    expect(asked).toMatchObject([{ risk: 'send', evidence: { text: 'hi\n\tall\n' } }]);
  });

  test.each([
    ['a terminal', undefined, { app: 'LXTerminal' }, fill('ls\n'), 'not-found'],
    ['a terminal in a page', { text: 'Terminal input', multiline: true }, {}, fill('ls\n'), 'not-found'],
    ['a line break in a field of one line', {}, {}, fill('a\nb'), 'invalid'],
    ['a read-only field', { readOnly: true }, {}, fill('a'), 'not-found'],
    ['a button that has the focus', { role: 'button', text: 'Pay' }, {}, fill(' '), 'not-found'],
    ['a button as the target', { role: 'button', text: 'Pay' }, {}, fill('a', 'Pay'), 'not-found'],
    ['a control character', {}, {}, fill('a\u001B'), 'invalid'],
  ])('%s gets no input', async (_, field, options, step, reason) => {
    const { run, world } = await start(field, options);
    expect([(await run([step])).block.reason, world.input()]).toEqual([reason, []]);
  });

  test.each([
    ['a chat', { app: 'Slack' }, 'send'],
    ...['kim@host:~$', '(venv) kim@host:~$', 'bash-5.2$', 'mini:src kim$', 'C:\\Users>'].map((text) => [
      `the shell ${text}`,
      { app: 'Chromium', lines: [{ text, box: { ...DOCUMENT.box, height: 9 }, glyphs: [] }] },
      'other',
    ]),
  ])('line breaks ask where no reader shows the focus in %s', async (_, options, risk) => {
    const { run, clipboard } = await start(undefined, options);
    expect([(await run([fill('one\ntwo')], false)).risks, clipboard.offers]).toEqual([[risk], []]);
  });
});

describe('a field that changes what it is given', () => {
  /** The field comes to hold `held` whatever is entered. */
  async function fillTo(held, step, field = {}) {
    const { run, world, focus } = await start(field);
    world.screen.hook = (what) => void (/^type|down v/.test(what) && (focus.value = held));
    return run([step]);
  }

  test.each([
    ['12.50', '1250', 'no-effect'],
    ['-5', '5', 'no-effect'],
    ['1500', '15.00', 'no-effect'],
    ['1500', '$1,500', undefined],
    ['1500', '15,00', 'no-effect'],
    ['1500', '1.500', undefined],
    ['1.5', '1,5', undefined],
    ['20270115', '2027.01.15', undefined],
    ['01012345678', '010-1234-5678', undefined],
  ])('from %s to %s gives the block %s', async (text, held, reason) => {
    for (const action of ['fill', 'type']) expect((await fillTo(held, { action, text })).block?.reason).toBe(reason);
  });

  test('and passes the focus on gets no second try, which would replace the next field', async () => {
    const next = elementOf('field', 'Notes', { ...DOCUMENT, box: { ...DOCUMENT.box, y: 30 }, value: 'Minutes' });
    const { run, world, focus, clipboard } = await start({}, { others: [next] });
    world.screen.hook = (what) => {
      if (what === 'type 2') [focus.value, focus.focused, next.focused] = ['1', undefined, true];
    };
    expect([(await run([fill('12')])).block.reason, clipboard.offers]).toEqual(['no-effect', []]);
  });

  test.each(['2027-02-31', '2027-13-01', '25:00', '2027-01-15T14:75'])('%s is no date or time', (text) => {
    expect(() => parseDate(text)).toThrow('Accepted');
  });
});

describe('a sheet', () => {
  /** One column, whose rows are all selected until an arrow is pressed. It takes no paste. */
  async function startSheet(values, msPerMove = 0) {
    const table = { role: 'table', text: 'Sheet1', isSheet: true, box: DOCUMENT.box };
    const cells = values.map((text, row) => elementOf('cell', text, { parent: table, cell: { row, column: 0 } }));
    const { read, ...tree } = treeOf({ e: cells });
    let busyUntil = 0;
    async function focused(window) {
      if (busyUntil > world.clock.now())
        await new Promise((done) => world.clock.after(busyUntil - world.clock.now(), done));
      return tree.focused(window);
    }
    const world = createWorld({ readers: [{ ...tree, read, readPart: read, focused }] });
    world.surface.clipboard = { offer: async () => {}, wasRead: async () => true, giveBack: async () => {} };
    let [row, selected] = [0, cells];
    cells[0].focused = true;
    world.screen.hook = (what) => {
      if (what === 'down delete') for (const cell of selected) cell.text = '';
      if (what !== 'down down' && what !== 'down up') return;
      busyUntil = Math.max(busyUntil, world.clock.now()) + msPerMove;
      delete cells[row].focused;
      row += what === 'down down' ? 1 : -1;
      selected = [Object.assign(cells[row], { focused: true })];
    };
    const agent = await world.operator();
    return { cells, run: (steps, yes?) => doAnswering(world, agent, steps, yes) };
  }

  test.each([
    ['many filled cells', 30, 'old', ['overwrite']],
    ['a few filled cells', 5, 'old', []],
    ['many empty cells', 30, '', []],
    ['many cells that hold it already', 30, 'new', []],
  ])('asks as a document does before a block goes over %s', async (_, count, held, risks) => {
    const { run } = await startSheet(Array(count + 1).fill(held));
    expect((await run([fill('new\n'.repeat(count))], false)).risks).toEqual(risks);
  });

  test('that no reader gives may have content under a large block', async () => {
    const { run } = await start(undefined, { app: 'LibreOffice Calc' });
    expect((await run([fill('a\tb\n'.repeat(30))], false)).risks).toEqual(['overwrite']);
  });

  test('that is slow at each move still has its cursor brought back over 40 rows', async () => {
    const { cells, run } = await startSheet(Array(41).fill('new'), 400);
    expect((await run([fill('new\n'.repeat(40))])).block).toBeUndefined();
    expect(cells[0].focused).toBe(true);
  });

  test('loses only the one cell, whatever range was selected', async () => {
    const { run, cells } = await startSheet(['a', 'b', 'c']);
    await run([fill('')]);
    expect(cells.map(({ text }) => text)).toEqual(['', 'b', 'c']);
  });

  test.each([
    ['Room 12', 'banana', 'no-effect'],
    ['+82 10', '41', 'no-effect'],
    ['2027-01-15', '01/15/2027', undefined],
    ['14:30', '02:30:00 PM', undefined],
  ])('that was given %s and holds %s gives the block %s', async (text, held, reason) => {
    const { run } = await startSheet([held, '']);
    expect((await run([fill(text)])).block?.reason).toBe(reason);
  });
});

test.each([true, false])(
  'what Select All selects unseen is given back with the clipboard, where the person’s yes is %s',
  async (yes) => {
    const { run, world } = await start(undefined, { app: 'Chromium' });
    let [primary, kept] = ['mine', 'lost'];
    world.screen.hook = (what) => void (what === 'down a' && (primary = 'the old password'));
    Object.assign(world.surface.clipboard, {
      textSelectedBy: async (select) => void ((kept = primary), await select()),
      giveBack: async () => void (primary = kept),
    });
    await run([fill('new')], yes);
    expect(primary).toBe('mine');
  },
);

test('after Stop the clipboard is put back, though only once the app has taken the paste', async () => {
  const { world, agent, clipboard } = await start({ multiline: true });
  world.screen.hook = (what) => void (what === 'down v' && (world.screen.isAnswering = false));
  const call = agent.do([fill('text')]);
  await world.clock.advance(1_000);
  world.controls.stop();
  expect((await world.finish(call)).block.reason).toBe('stopped');
  expect(clipboard.text).toBe('text');
  world.screen.isAnswering = true;
  await world.clock.advance(3_000);
  expect([clipboard.text, world.screen.held.size]).toEqual(['mine', 0]);
});

describe('the record', () => {
  test.each([
    ['a password', { text: 'Password', password: true, value: undefined }, 'Armstrong#1969'],
    ['a card number', { text: 'Note' }, '5105 1051 0510 5100'],
    ["a card's code", { text: 'CVC' }, '7373'],
    ['a key', { text: 'Note' }, `sk-${'abc123'.repeat(5)}`],
    ['what was not seen to arrive', undefined, 'Armstrong#1969'],
  ])('keeps out %s, which a recipe asks for', async (_, field, secret) => {
    const { run, stored, clipboard } = await start(field);
    await run([{ ...fill(secret), risk: 'other' }]);
    const { events, recipe } = await stored();
    expect(events).not.toMatch(new RegExp(`(?<![\\da-f-])${secret}`));
    expect(Object.values(recipe.inputs)).toMatchObject([{ secret: true }]);
    if (field) expect(clipboard.offers).toEqual([]);
  });

  test('shows no password in a prompt', async () => {
    const { run } = await start({ text: 'Password', password: true, value: undefined });
    const { asked } = await run([{ ...fill('Armstrong#1969'), risk: 'other' }]);
    expect([asked.length, JSON.stringify(asked).includes('Armstrong')]).toEqual([1, false]);
  });

  test('gives a recipe each value as one input', async () => {
    const { run, stored } = await start({ text: 'Notes', multiline: true });
    await run([fill('a\tb\n', 'Notes'), fill('', 'Notes')]);
    const { steps, inputs } = (await stored()).recipe;
    expect(steps.filter(({ action }) => action === 'fill')).toMatchObject([
      fill('{{notes}}', 'Notes'),
      fill('', 'Notes'),
    ]);
    expect(inputs).toMatchObject({ notes: { default: 'a\tb\n' } });
  });
});

test('nothing is selected in an empty field, where the shortcut may take what lies beside it', async () => {
  const { world, run } = await start({});
  await run([fill(''), fill('kim')]);
  expect(world.input()).toEqual(['type k', 'type i', 'type m']);
});

describe('a spin button with a unit', () => {
  async function startWithSpin() {
    const box = { x: 2, y: 16, width: 30, height: 8 };
    const spin = elementOf('field', 'Left', { value: '2.00 cm', can: ['setText', 'setValue'], box });
    const reader = treeOf({ e: [spin] });
    const acts = [];
    reader.act = async (_window, _ref, { kind, value, text }) => {
      acts.push(kind);
      spin.value = text ?? `${value.toFixed(2)} cm`;
      return true;
    };
    const world = createWorld({ readers: [reader] });
    const clicks = [];
    world.screen.hook = (what) => void (what === 'down left' && clicks.push(world.screen.pointer.x));
    const agent = await world.operator();
    return { acts, clicks, run: (text) => doAnswering(world, agent, [fill(text, 'Left')]) };
  }

  test('is clicked beside its arrows, and takes a number directly', async () => {
    const { acts, clicks, run } = await startWithSpin();
    expect([(await run('2.5')).steps[0].state, acts, clicks]).toEqual(['verified', ['setValue'], [7]]);
  });

  test('is given no text without the focus, since its app would never hear of it', async () => {
    const { acts, run } = await startWithSpin();
    expect([(await run('1 in')).block.reason, acts]).toEqual(['no-effect', []]);
  });
});

describe('a checkbox', () => {
  async function withBox(checked, { isStuck = false } = {}) {
    const box = elementOf('checkbox', 'Paid', { checked, box: { x: 5, y: 30, width: 30, height: 10 } });
    const started = await start({}, { others: [box] });
    started.world.screen.hook = (what) => void (what === 'up left' && !isStuck && (box.checked = !box.checked));
    const clicks = () => started.world.input().filter((what) => what === 'up left').length;
    return { ...started, box, clicks };
  }

  test.each([
    [false, 'true', true, 1],
    [true, 'TRUE', true, 0],
    [true, 'unchecked', false, 1],
    [false, 'false', false, 0],
  ])('that is %s and is filled with %s ends up %s', async (before, text, after, count) => {
    const { run, box, clicks } = await withBox(before);
    expect(await run([fill(text, 'Paid')])).toMatchObject({ status: 'ok', steps: [{ state: 'verified' }] });
    expect([box.checked, clicks()]).toEqual([after, count]);
  });

  test.each([
    ['is given another value', false, 'maybe', 'invalid', 0],
    ['does not tell its state', undefined, 'true', 'unreadable', 0],
    ['does not take the click', false, 'true', 'no-effect', 1],
  ])('that %s blocks', async (_, before, text, reason, count) => {
    const { run, clicks } = await withBox(before, { isStuck: true });
    expect([(await run([fill(text, 'Paid')])).block.reason, clicks()]).toEqual([reason, count]);
  });

  test.each([
    ['its label', { text: 'Delete my account' }, 'Delete my account'],
    ['the words that found it', { text: 'Deleted' }, 'Delete'],
  ])('is judged by %s, as a click on it is', async (_, named, text) => {
    const verdicts = [];
    for (const step of [{ action: 'click', at: { text } }, fill('true', text)]) {
      const { run, box, clicks } = await withBox(false);
      Object.assign(box, named);
      verdicts.push([(await run([step], false)).risks, clicks()]);
    }
    expect(verdicts).toEqual([
      [['delete'], 0],
      [['delete'], 0],
    ]);
  });

  test.each([true, false])('that was %s when a run clicked it has the other state in the recipe', async (before) => {
    const { run, stored } = await withBox(before);
    await run([{ action: 'click', at: { text: 'Paid' } }]);
    const { recipe } = await stored();
    expect(recipe.steps.at(-1)).toMatchObject({ action: 'fill', at: { text: 'Paid' }, text: String(!before) });
  });
});
