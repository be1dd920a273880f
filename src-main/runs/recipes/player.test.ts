// The supervisor is the real one. The screen, the clock and the person are simulated.
import { expect, test } from 'vitest';
import { PROMPT_MS } from '../../supervisor/access/rules/state.ts';
import { tableOf } from '../../../test-support/supervisor/table.ts';
import { createWorld, elementOf, treeOf } from '../../../test-support/supervisor/world.ts';
import { blank } from '../../vision/bitmap.ts';
import { loadRecipe, parseRecipe } from './format.ts';
import { makeRecipe } from './make.ts';
import { Player } from './player.ts';

const OPERATE = { grant: 'operate', unattended: true };
const click = (at, more = {}) => ({ action: 'click', at, ...more });
const type = (text) => ({ action: 'type', text });
const promptsOf = ({ events }) => events.flatMap(({ status }) => status?.prompt?.kind ?? []);

function start(world, steps, options, { inputs, values = {} } = {}) {
  const recipe = loadRecipe({ source: JSON.stringify({ name: 'Test', inputs, steps }, null, 1), values });
  return new Player(world).play(recipe, options).then((result) => ({ result }));
}

const recipeOf = (events) =>
  makeRecipe(
    { goal: 'Test', outcome: 'ended' },
    events.filter(({ type: kind }) => kind !== 'status' && kind !== 'answered'),
  );

test('with no grant, a recipe is asked for both, and a no is final', async () => {
  const world = createWorld();
  const play = start(world, [type('a')], {});
  await world.answer(true);
  await world.answer(false);
  expect(await world.finish(play)).toMatchObject({ outcome: 'stopped', block: { reason: 'denied' }, rest: undefined });
  expect([...new Set(promptsOf(world))]).toEqual(['view', 'operate']);
  expect(world.input()).toEqual([]);
});

test.each([[{ grant: 'view', unattended: true }], [{ ...OPERATE, apps: ['Browser'] }]])(
  'an unattended run with %j asks nothing and cannot go beyond it',
  async (options) => {
    const world = createWorld();
    expect((await world.finish(start(world, [type('a')], options))).block.reason).toBe('off-limits');
    expect([promptsOf(world), world.input()]).toEqual([[], []]);
  },
);

test('a run on a phone replays on another, with its positions', async () => {
  function phoneWorld(title) {
    const { screen, surface, input } = createWorld();
    screen.windows = [{ ...screen.windows[0], app: 'Simulator', title }];
    const openApp = async () => ((screen.windows = [{ ...screen.windows[0], id: (screen.front += '+') }]), true);
    const phone = { ...surface, kind: 'simulator', presence: undefined, touch: { notch: 100 }, openApp };
    return {
      input,
      world: createWorld({ others: [{ kind: 'simulator', open: async () => ({ surface: phone, readers: [] }) }] }),
    };
  }
  const [first, second] = [phoneWorld('iPhone 17'), phoneWorld('iPhone Air')];
  const client = await first.world.operator('tester', { on: 'simulator' });
  for (const step of [click([5, 5]), { action: 'open', app: 'Notes' }, click([9, 9])])
    await first.world.finish(client.do([step]));
  const play = new Player(second.world).play(loadRecipe({ source: recipeOf(first.world.events), values: {} }), OPERATE);
  expect(await second.world.finish(play.then((result) => ({ result })))).toMatchObject({ outcome: 'done' });
  expect(second.input()).toEqual(['focus e', ...first.input()]);
  expect(second.input()).toContain('move 9,9');
});

test('an irreversible step waits for Confirm, and unanswered needs the person', async () => {
  const world = createWorld();
  const play = start(world, [click([5, 5], { risk: 'send' })], OPERATE);
  await world.clock.advance(5_000);
  expect(world.prompt()).toMatchObject({ kind: 'confirm', task: { unattended: true } });
  await world.clock.advance(PROMPT_MS);
  expect((await world.finish(play)).outcome).toBe('needs-you');
  expect(world.input()).not.toContain('down left');
});

test('a failed expectation stops it, and no secret is recorded or handed on', async () => {
  const world = createWorld();
  const steps = [type('{{pin}}'), { action: 'wait', expect: { title: '{{pin}}' } }, type('z')];
  const result = await world.finish(
    start(world, steps, OPERATE, { inputs: { pin: { secret: true } }, values: { pin: 'hunter2' } }),
  );
  expect(result).toMatchObject({ outcome: 'could-not', block: { reason: 'no-effect', step: 2, line: 13 } });
  expect(result.rest).toContain('{{pin}}');
  expect(JSON.stringify([result, world.events])).not.toContain('hunter2');
  expect(world.input()).not.toContain('type z');
});

test('keys do not follow another app that pushes in between two calls', async () => {
  const world = createWorld();
  world.controls.subscribe((event) => event.type === 'call-ended' && (world.screen.front = 'b'));
  const result = await world.finish(
    start(world, [{ action: 'focus', window: 'Editor' }, type('a'), click([1, 1])], OPERATE),
  );
  expect(result.block).toMatchObject({ reason: 'front-changed', step: 2 });
  expect(world.input()).not.toContain('type a');
});

test('a recorded position follows its window, also at another pixel density', async () => {
  const recorded = createWorld();
  const client = await recorded.operator();
  await recorded.finish(client.do([click([50, 20]), type('hunter2'), { action: 'keydown', key: 'shift' }]));
  await recorded.finish(client.do([{ action: 'focus', window: 'Nothing' }, type('never')]));
  const source = recipeOf(recorded.events);
  expect(source).toContain('# No label was known here.');
  expect(parseRecipe(source)).toMatchObject({
    inputs: { secret: { secret: true } },
    steps: [
      { action: 'focus', window: 'Browser' },
      click([10, 20]),
      type('{{secret}}'),
      { action: 'keydown' },
      { action: 'keyup' },
    ],
  });

  const world = createWorld();
  world.screen.scale = 2;
  world.screen.windows[1].bounds = { x: 45, y: 7, width: 30, height: 50 };
  const play = new Player(world).play(loadRecipe({ source, values: { secret: 'x' } }), OPERATE);
  expect((await world.finish(play.then((result) => ({ result })))).outcome).toBe('done');
  const played = ['focus b', 'move 55,27', 'down left', 'up left', 'type x', 'down shift', 'up shift'];
  expect(world.input().slice(0, played.length)).toEqual(played);
});

test('a click on one of two buttons of the same name keeps what tells them apart', async () => {
  const box = (x, y) => ({ x, y, width: 14, height: 8 });
  const elements = ['Ann', 'Bo'].flatMap((text, row) => [
    { role: 'text', text, box: box(0, row * 30) },
    { role: 'button', text: 'Edit', box: box(20, row * 30) },
  ]);
  const reader = {
    source: 'tree',
    read: async () => ({ elements }),
    focused: async () => {},
    at: async () => elements[3],
  };
  const world = createWorld({ readers: [reader] });
  await world.finish((await world.operator()).do([click([25, 34])]));
  expect(parseRecipe(recipeOf(world.events)).steps.at(-1)).toEqual(click({ text: 'Edit', role: 'button', near: 'Bo' }));
});

test('a call that is refused for a later step has done none', async () => {
  const world = createWorld();
  const result = await world.finish(start(world, [type('a'), type('b'), { action: 'key', key: 'f24' }], OPERATE));
  expect(result).toMatchObject({ steps: { done: 0, total: 3 }, block: { reason: 'unsupported-key', step: 3 } });
  expect(world.input()).toEqual([]);
});

test('a wait that a look made is a step, and holds up the next key', async () => {
  const recorded = createWorld();
  const client = await recorded.operator();
  await recorded.finish(client.do([{ action: 'key', key: 'f5' }]));
  await recorded.finish(client.look({ until: { title: 'Never' }, timeoutMs: 100 }));
  recorded.screen.windows[0].title = 'Exported';
  await recorded.finish(client.look({ until: { title: 'Exported' }, timeoutMs: 20_000 }));
  await recorded.finish(client.do([{ action: 'key', key: 'f2' }]));
  const source = recipeOf(recorded.events);
  expect(parseRecipe(source).steps.slice(1)).toEqual([
    { action: 'key', key: 'f5' },
    { action: 'wait', expect: { title: 'Exported' }, timeoutMs: 20_000 },
    { action: 'key', key: 'f2' },
  ]);

  const world = createWorld();
  const play = new Player(world).play(loadRecipe({ source, values: {} }), OPERATE);
  await world.clock.advance(15_000);
  expect(world.input().at(-1)).toBe('up f5');
  world.screen.windows[0].title = 'Exported';
  expect((await world.finish(play.then((result) => ({ result })))).outcome).toBe('done');
});

const move = (at) => ({ action: 'move', at });
const [DOWN, UP] = [{ action: 'mousedown' }, { action: 'mouseup' }];
const FOCUS = { action: 'focus', window: 'Editor' };

test.each([
  [[{ action: 'drag', at: [5, 5], to: [50, 20] }], []],
  [
    [move([5, 5]), DOWN, move([50, 20]), UP],
    [FOCUS, move([5, 5])],
  ],
  [[{ action: 'keydown', key: 'shift' }, click([50, 20]), { action: 'keyup', key: 'shift' }], []],
])('%j crosses windows, and is left out under a comment', async (steps, before) => {
  const world = createWorld();
  await world.finish((await world.operator()).do([...steps, click([9, 9])]));
  const source = recipeOf(world.events);
  expect(source).toContain('from one window to another');
  expect(parseRecipe(source).steps).toEqual([...before, FOCUS, click([9, 9])]);
});

test.each([[[{ action: 'drag', at: [5, 5], to: [20, 20] }]], [[move([5, 5]), DOWN, move([20, 20]), UP]]])(
  '%j stays in its window, and is kept',
  async (steps) => {
    const world = createWorld();
    await world.finish((await world.operator()).do(steps));
    expect(parseRecipe(recipeOf(world.events)).steps).toEqual([FOCUS, ...steps]);
  },
);

test('a secret that is "yes" does not undo the person’s answers', async () => {
  const world = createWorld();
  const play = start(world, [type('{{word}}')], {}, { inputs: { word: { secret: true } }, values: { word: 'yes' } });
  await world.answer(true);
  await world.answer(true);
  expect((await world.finish(play)).outcome).toBe('done');
});

test.each([
  [{ gone: 'Loading' }, 3_000],
  [{ title: 'Editor' }, 150],
])('a wait for %j, which is so before the page answers, holds up the next key', async (condition, least) => {
  const elements = { e: [elementOf('button', 'Next')] };
  const world = createWorld({ readers: [treeOf(elements)] });
  const times = {};
  world.screen.hook = (what) => {
    times[what] = world.clock.time;
    if (what !== 'up left') return;
    world.clock.after(150, () => elements.e.push(elementOf('text', 'Loading')));
    world.clock.after(3_000, () => elements.e.pop());
  };
  const steps = [click({ text: 'Next' }), { action: 'wait', expect: condition }, { action: 'key', key: 'f2' }];
  expect((await world.finish(start(world, steps, OPERATE))).outcome).toBe('done');
  expect(times['down f2'] - times['up left']).toBeGreaterThanOrEqual(least);
});

test.each([
  ['look', (client) => client.look({ until: { changed: true } }), 4_000],
  ['do', (client) => client.do([{ action: 'wait', expect: { changed: true }, timeoutMs: 4_000 }]), 4_000],
])('a %s that waited for any change becomes a plain wait', async (_, waitIn, ms) => {
  const world = createWorld();
  const client = await world.operator();
  await world.finish(client.do([{ action: 'key', key: 'f5' }]));
  world.clock.after(2_100, () => (world.surface.capture = async (area) => blank(area, 0)));
  await world.finish(waitIn(client));
  expect(parseRecipe(recipeOf(world.events)).steps.at(-1)).toEqual({ action: 'wait', ms });
});

test('a recipe begins on a desktop where no window is in front', async () => {
  const world = createWorld();
  world.screen.front = undefined;
  expect((await world.finish(start(world, [{ action: 'wait', ms: 0 }, FOCUS, type('a')], OPERATE))).outcome).toBe(
    'done',
  );
});

test.each([
  [1, 'done', 1],
  [99, 'could-not', 0],
])(
  'a target in a window whose reading fails %i times ends as %s, and no earlier step is sent twice',
  async (failures, outcome, clicks) => {
    const tree = treeOf({ e: [elementOf('button', 'Next')] });
    let left = 0;
    const read = (window) => (left-- > 0 ? Promise.reject(new Error('too slow')) : tree.read(window));
    const ocr = { read: () => Promise.reject(new Error('too slow')), warm() {} };
    const world = createWorld({ readers: [{ ...tree, read }], ocr });
    world.screen.hook = (what) => void (what === 'up f5' && (left = failures));
    const result = await world.finish(start(world, [{ action: 'key', key: 'f5' }, click({ text: 'Next' })], OPERATE));
    const count = (what) => world.input().filter((each) => each === what).length;
    expect([result.outcome, count('down f5'), count('down left')]).toEqual([outcome, 1, clicks]);
  },
);

test('a position beyond a window that has shrunk is not clicked in the window behind it', async () => {
  const world = createWorld();
  const { width } = world.screen.windows[0].bounds;
  const { block } = await world.finish(start(world, [click([width + 5, 5])], OPERATE));
  expect(block).toMatchObject({ reason: 'not-found', message: expect.stringContaining('outside the window') });
  expect(world.input()).toEqual([]);
});

test("nor is one that another app's dialog has come to cover", async () => {
  const world = createWorld();
  const { windows } = world.screen;
  windows.unshift({ ...windows[1], id: 'd', kind: 'dialog', bounds: { x: 5, y: 5, width: 30, height: 30 } });
  expect((await world.finish(start(world, [click([10, 10])], OPERATE))).block.reason).toBe('target-moved');
  expect(world.input()).toEqual([]);
});

test.each([
  ['a disabled button', elementOf('button', 'Next', { disabled: true }), 'Next', 'is disabled'],
  ['one of several names', elementOf('option', 'Kim, Lee, Park'), 'Kim', 'only part of'],
])('a play stops at %s', async (_, element, text, message) => {
  const world = createWorld({ readers: [treeOf({ e: [element] })] });
  expect((await world.finish(start(world, [click({ text })], OPERATE))).block.message).toContain(message);
  expect(world.input()).toEqual([]);
});

test('a field with no name is not read under the heading "Password"', async () => {
  const cells = tableOf([
    ['text:User', 'text:Password'],
    ['text:kim', 'field::hunter2'],
  ]);
  const world = createWorld({ readers: [treeOf({ e: cells })] });
  const read = { action: 'read', at: { text: 'kim', role: 'field' }, into: 'value' };
  expect((await world.finish(start(world, [read], OPERATE))).block.reason).toBe('off-limits');
});

test('a price is read beside a name that only sounds like a secret', async () => {
  const cells = tableOf([
    ['text:Item', 'text:Price'],
    ['text:Safety pin', 'text:300'],
  ]);
  const world = createWorld({ readers: [treeOf({ e: cells })] });
  const read = { action: 'read', at: { text: 'Safety pin' }, column: 'Price', into: 'price' };
  expect((await world.finish(start(world, [read], OPERATE))).outputs).toEqual({ price: '300' });
});

test("a link's label is whole without its access key", async () => {
  const world = createWorld({ readers: [treeOf({ e: [elementOf('link', 'Next page [n]')] })] });
  const step = { action: 'move', at: { text: 'Next page' } };
  expect((await world.finish(start(world, [step], OPERATE))).outcome).toBe('done');
});
