// The guards around a fill, on the simulated screen. What real programs make of it is tested in e2e/fill.spec.ts.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../test-support/supervisor/world.ts';
import { History } from '../history/history.ts';
import { parseRecipe } from '../runs/recipes/format.ts';
import { makeRecipe } from '../runs/recipes/make.ts';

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

  /** Gives the result, and the prompts that were answered on the way. */
  async function run(steps, yes = true) {
    const asked = [];
    let reply;
    void agent.do(steps).then((value) => (reply = value));
    while (!reply) {
      await world.clock.advance(500);
      if (!world.prompt()) continue;
      asked.push(world.prompt());
      await world.answer(yes);
    }
    return { ...reply.result, asked, risks: asked.map(({ risk }) => risk) };
  }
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

  test.each([
    ['a field of one line', { value: 'old' }, []],
    ["a form's text area", { ...DOCUMENT, value: 'old', form: { fields: [], hidden: 0 } }, []],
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
    [
      'a shell',
      { app: 'Chromium', lines: [{ text: 'kim@host:~$', box: { ...DOCUMENT.box, height: 9 }, glyphs: [] }] },
      'other',
    ],
  ])('line breaks ask where no reader shows the focus in %s', async (_, options, risk) => {
    const { run, clipboard } = await start(undefined, options);
    expect([(await run([fill('one\ntwo')], false)).risks, clipboard.offers]).toEqual([[risk], []]);
  });
});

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
