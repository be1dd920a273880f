import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { History } from '../../history/history.ts';
import { createWorld, elementOf, treeOf, windowOf } from '../../../test-support/supervisor/world.ts';
import { editRecipe } from './edit.ts';
import { loadRecipe, parseRecipe } from './format.ts';
import { makeRecipe, makeShownRecipe } from './make.ts';
import { Player } from './player.ts';

const click = (text) => ({ action: 'click', at: { text } });
const at = (y) => ({ box: { x: 2, y, width: 30, height: 8 } });

/** The steps of the recipe for one call, in a window where any click brings up a line of text. */
async function recipeOf(steps, before = []) {
  const elements = { e: [elementOf('button', 'Colour', at(0)), elementOf('button', 'Filter', at(10))] };
  const lasting = [...elements.e];
  elements.e.push(...before);
  const world = createWorld({ readers: [treeOf(elements)] });
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const history = new History(home);
  history.follow(world);
  onTestFinished(() => (history.close(), rmSync(home, { recursive: true })));
  const agent = await world.operator();
  const shown = [...lasting, elementOf('text', 'Chosen: black', at(20))];
  world.screen.hook = (what) => void (what === 'up left' && (elements.e = shown));
  expect((await world.finish(agent.do(steps))).status).toBe('ok');
  const [run] = history.list().runs;
  return parseRecipe(makeRecipe(run, (await Array.fromAsync(history.events(run.id))).flat())).steps;
}

test('what a lone step brought up becomes its expectation', async () => {
  expect((await recipeOf([click('Filter')])).at(-1)).toMatchObject({ ...click('Filter'), expect: { text: 'Chosen' } });
});

test('words that stood there before are no expectation, though the last result left them out', async () => {
  const steps = await recipeOf([click('Filter')], [elementOf('text', 'Chosen: nothing', at(20))]);
  expect(steps.at(-1).expect).toBeUndefined();
});

test('what several steps brought up is awaited after the last, and laid to none of them', async () => {
  const steps = await recipeOf([click('Colour'), click('Filter')]);
  expect(steps.filter((step) => step.expect)).toEqual([{ action: 'wait', expect: { text: 'Chosen' } }]);
  expect(steps.at(-1).action).toBe('wait');
});

/** The recipe of a run in a window of this app and title. */
async function madeIn(app, title, steps) {
  const world = createWorld();
  Object.assign(world.screen.windows[0], { app, title });
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const history = new History(home);
  history.follow(world);
  onTestFinished(() => (history.close(), rmSync(home, { recursive: true })));
  await world.finish((await world.operator()).do(steps));
  const [run] = history.list().runs;
  return makeRecipe(run, (await Array.fromAsync(history.events(run.id))).flat());
}

/** The title that the keys went to, or else why the play stopped. The first window is in front. */
async function playAmong(source, app, titles, values = {}) {
  const world = createWorld();
  const { screen } = world;
  screen.windows = titles.map((title, nth) => ({ ...windowOf(`w${nth}`, app, 40 * nth, 10), title }));
  screen.front = 'w0';
  const reached = [];
  screen.hook = (what) => void (what === 'down left' && reached.push(titles[screen.front.slice(1)]));
  const playing = new Player(world).play(loadRecipe({ source, values }));
  await world.answer(true);
  await world.answer(true);
  const { block } = await world.finish(playing.then((result) => ({ result })));
  return block ? [block.reason, ...reached] : reached;
}

const CALC = 'LibreOffice Calc';
const LEFT = { action: 'key', key: 'left' };
const inCalc = (...names) => names.map((name) => `${name} - ${CALC}`);

test.each([
  [CALC, inCalc('orders.ods'), inCalc('budget.ods', 'orders.ods'), 1],
  [CALC, inCalc('orders.ods'), inCalc('old-orders.ods', 'Q1 - orders.ods', 'orders.ods (read-only)'), 2],
  [CALC, inCalc('orders.ods'), inCalc('budget.ods'), 'not-found'],
  [CALC, inCalc('orders.ods'), inCalc('old orders.ods'), 'not-found'],
  [CALC, inCalc('orders.ods'), inCalc('orders.ods', 'orders.ods'), 'ambiguous'],
  [CALC, inCalc('Untitled 1'), inCalc('budget.ods', 'Untitled 3'), 1],
  [CALC, inCalc('Untitled 1'), inCalc('untitled.ods'), 'not-found'],
  ['Mousepad', ['*/home/a.b/list.txt - Mousepad'], ['/home/a.b/todo.txt - Mousepad', '~/list.txt - Mousepad'], 1],
  ['Text Editor', ['• list.txt (~/a) - Text Editor'], ['my list.txt (~/a) - Text Editor'], 'not-found'],
  ['FeatherPad', ['/home/a/list.txt'], ['/home/a/todo.txt', '*/home/a/list.txt'], 1],
  ['Numbers', ['Orders — Edited'], ['Old Orders', 'Orders'], 1],
  ['Chromium', ['Orders - Google Sheets - Chromium'], ['Old Orders - Google Sheets - Chromium'], 'not-found'],
  ['Chromium', ['Results for tea - Chromium'], ['New Tab - Chromium'], 0],
])('a recipe that was made in %s on %j keeps to that document among %j', async (app, [title], titles, expected) => {
  for (const steps of [[LEFT], [{ action: 'focus', window: app }, LEFT]]) {
    const source = await madeIn(app, title, steps);
    expect(await playAmong(source, app, titles), source).toEqual([titles[expected] ?? expected]);
  }
});

test.each([
  ['sales.ods', 'Sheet sales', 'Sheet sales'],
  ['sales.csv', 'Sheet Totals', 'Sheet Totals'],
  ['sales.csv', 'Sheet sales', undefined],
])('a cell of %s that was on the tab %s is kept to %s', (file, tab, kept) => {
  const target = { text: 'D1', role: 'cell', in: tab };
  const spot = { window: { id: 'e', app: CALC, title: inCalc(file)[0] }, inDialog: false, target };
  const source = makeShownRecipe(
    'Sum',
    { steps: [{ step: { action: 'click', at: target }, spot, notes: [] }], notes: [], windows: [] },
    'en',
  );
  expect(parseRecipe(source).steps.at(-1).at).toEqual({ ...target, in: kept });
});

test('its document can be made an input, which then names another', async () => {
  const source = editRecipe(await madeIn(CALC, inCalc('orders.ods')[0], [LEFT]), {
    kind: 'input',
    index: 0,
    name: 'sheet',
  });
  const titles = inCalc('orders.ods', 'budget.ods');
  expect(await playAmong(source, CALC, titles, { sheet: 'budget.ods' })).toEqual([titles[1]]);
});

test.each([
  ['the file that was chosen', 'march.txt', { title: '{{file.name}}' }],
  ['the app, where no input names its document', 'other.txt', { title: 'Mousepad' }],
  ['nothing, where the document is the same and the dialog may stay open', 'memo.txt', undefined],
])('the last step in a dialog awaits %s', (_, document, awaited) => {
  const inWindow = (id, title, step) => ({
    step,
    spot: { window: { id, app: 'Mousepad', title }, inDialog: id === 'd' },
    notes: [],
  });
  const shown = [
    inWindow('w', '/a/memo.txt - Mousepad', { action: 'key', key: 'mod+o' }),
    inWindow('d', 'Open File', click('march.txt')),
    inWindow('w', `/a/${document} - Mousepad`, LEFT),
  ];
  expect(
    parseRecipe(makeShownRecipe('Open', { steps: shown, notes: [], windows: [] }, 'en')).steps.at(-2).expect,
  ).toEqual(awaited);
});
