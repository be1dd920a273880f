import { describe, expect, test } from 'vitest';
import { blank } from '../vision/bitmap.ts';
import { createWorld, elementOf, treeOf, windowOf } from '../../test-support/supervisor/world.ts';

/** Runs steps on windows with these elements. `react` plays the apps' part. */
async function run(elements, steps, react = (_what, _screen): unknown => undefined) {
  const world = createWorld({ readers: [treeOf(elements)] });
  const agent = await world.operator();
  world.screen.hook = (what) => void react(what, world.screen);
  return { world, ...(await world.finish(agent.do(steps))) };
}

describe('expect', () => {
  const saved = elementOf('text', 'Saved');
  const clickBrowser = { action: 'click', at: [50, 30], expect: { text: 'Saved' } };

  test('is not met by text that stood in a window behind the front one', async () => {
    const { block } = await run({ b: [saved] }, [clickBrowser]);
    expect(block).toMatchObject({ reason: 'no-effect', next: expect.stringContaining('proves nothing') });
  });

  test('is met by text that comes there, whatever the front window said', async () => {
    const elements = { e: [saved], b: [] };
    const { steps } = await run(elements, [clickBrowser], (what) => what === 'up left' && elements.b.push(saved));
    expect(steps[0].state).toBe('verified');
  });

  test('is not met by text of the page that an address failed to replace', async () => {
    const open = { action: 'open', url: 'https://example.com/', expect: { text: 'Saved' } };
    expect((await run({ e: [saved] }, [open])).steps[0].state).toBe('sent');
  });

  test.each([
    ['stood there already', 'sent', [saved]],
    ['comes there', 'verified', []],
  ])('of a text that %s, behind a dialog that closes, leaves the step %s', async (_, state, before) => {
    const elements = { e: before, d: [] };
    const world = createWorld({ readers: [treeOf(elements)] });
    const { screen } = world;
    screen.windows.unshift(windowOf('d', 'Editor', 0, 10, 'dialog'));
    screen.front = 'd';
    const agent = await world.operator();
    screen.hook = (what) =>
      what === 'up escape' && (screen.windows.shift(), (screen.front = 'e'), (elements.e = [saved]));
    const { steps } = await world.finish(agent.do([{ action: 'key', key: 'Escape', expect: { text: 'Saved' } }]));
    expect(steps[0].state).toBe(state);
  });

  test.each([
    ['does nothing', 'sent', { search: true }, false],
    ['has an effect', 'verified', { search: true }, true],
    ['starts a line in a document', 'verified', { multiline: true }, false],
  ])('of the typed text itself, where the Return %s, leaves the step %s', async (_, state, kind, changes) => {
    const field = elementOf('field', '', { focused: true, value: '', ...kind });
    const world = createWorld({ readers: [treeOf({ e: [field] })] });
    world.screen.windows[0].app = 'Mousepad';
    const agent = await world.operator();
    world.screen.hook = (what) => {
      if (what === 'type \n' && changes) world.surface.capture = async (area) => blank(area, 0);
      if (what.startsWith('type ')) field.value += what.slice(5);
    };
    const { steps } = await world.finish(agent.do([{ action: 'type', text: 'hi\n', expect: { text: 'hi' } }]));
    expect(steps[0].state).toBe(state);
  });

  test.each([
    ['another window comes forward', 'sent', (screen) => (screen.front = 'b')],
    ['its window closes', 'verified', (screen) => ((screen.front = 'b'), screen.windows.shift())],
  ])('that a text goes: when %s, the step is %s', async (_, state, change) => {
    const step = { action: 'key', key: 'Escape', expect: { gone: 'Saved' } };
    const { steps } = await run({ e: [saved] }, [step], (what, screen) => what === 'up escape' && change(screen));
    expect(steps[0].state).toBe(state);
  });
});

test.each([
  ['an expectation', [{ action: 'key', key: 'f5', expect: { text: 'Saved' } }]],
  [
    'a target',
    [
      { action: 'key', key: 'f5' },
      { action: 'click', at: { text: 'Saved' } },
    ],
  ],
])('%s is looked for again if it came while a slow reading used up the time', async (_, steps) => {
  const elements = { e: [] };
  const tree = treeOf(elements);
  let isSlow = false;
  async function read(window) {
    const reading = structuredClone(await tree.read(window));
    if (!isSlow) return reading;
    isSlow = false;
    await new Promise((resolve) => world.clock.after(2_000, resolve));
    elements.e.push(elementOf('text', 'Saved'));
    return reading;
  }
  const world = createWorld({ readers: [{ ...tree, read }] });
  const agent = await world.operator();
  world.screen.hook = (what) => void (isSlow ||= what === 'up f5');
  expect((await world.finish(agent.do(steps.map((step) => ({ ...step, timeoutMs: 1_000 }))))).block).toBeUndefined();
});

test('a text has gone once the window that a look watches has closed', async () => {
  const world = createWorld({ readers: [treeOf({ b: [elementOf('text', 'Copying')] })] });
  const call = (await world.viewer()).look({ window: 'Browser', until: { gone: 'Copying' } });
  await world.clock.advance(500);
  world.screen.windows.splice(1, 1);
  expect((await world.finish(call)).status).toBe('ok');
});

describe('read-back', () => {
  const fieldOf = (value) => elementOf('field', 'Search', { focused: true, search: true, value });

  test('a page that stalls for three seconds is not taken to have ignored the text', async () => {
    const elements = { e: [fieldOf('')] };
    const world = createWorld({ readers: [treeOf(elements)] });
    const call = (await world.operator()).do([{ action: 'type', text: 'ab' }]);
    await world.clock.advance(3_000);
    expect(world.input()).toEqual(['type a', 'type b']);
    elements.e = [fieldOf('ab')];
    expect((await world.finish(call)).steps).toMatchObject([{ state: 'verified' }]);
  });

  test('a field that ignored the text, and then falls silent, still holds back the Return', async () => {
    const elements = { e: [fieldOf('')] };
    const world = createWorld({ readers: [treeOf(elements)] });
    const call = (await world.operator()).do([{ action: 'type', text: 'ab\n' }]);
    await world.clock.advance(3_000);
    elements.e = [];
    expect((await world.finish(call)).block.reason).toBe('no-effect');
    expect(world.input()).toEqual(['type a', 'type b']);
  });

  test('a mismatch holds back the Return, and leaves the step partly applied', async () => {
    const { world, block, steps } = await run({ e: [fieldOf('')] }, [{ action: 'type', text: 'ab\n' }]);
    expect([block.reason, steps, world.input()]).toEqual([
      'no-effect',
      [{ state: 'unknown', chars: 2 }],
      ['type a', 'type b'],
    ]);
  });

  test('a field that replaces its text and completes the new one is no mismatch', async () => {
    const field = fieldOf('shop.test/cart');
    const complete = (what) => what === 'type p' && (field.value = 'shop.test/');
    const { status, steps } = await run({ e: [field] }, [{ action: 'type', text: 'shop' }], complete);
    expect([status, steps[0].state]).toEqual(['ok', 'sent']);
  });
});

test('a target that keeps moving out of view is given up', async () => {
  const far = elementOf('link', 'News', { offscreen: true, box: { x: 5, y: 500, width: 30, height: 10 } });
  const steps = [{ action: 'click', at: { text: 'News' } }];
  const { block } = await run({ e: [elementOf('text', 'Top'), far] }, steps, () => (far.box.y += 2));
  expect(block.reason).toBe('not-found');
});

test.each(['return', 'space'])('a repeated %s is judged again for what the first one brought up', async (key) => {
  const elements = { e: [elementOf('button', 'Next', { focused: true })] };
  const world = createWorld({ readers: [treeOf(elements)] });
  const agent = await world.operator();
  world.screen.hook = (what) => void (what === `up ${key}` && (elements.e[0].text = 'Delete account'));
  const call = agent.do([{ action: 'key', key, repeat: 2 }]);
  await world.clock.advance(5_000);
  expect([world.prompt()?.kind, world.input()]).toEqual(['confirm', [`down ${key}`, `up ${key}`]]);
  await world.answer(true);
  expect([(await world.finish(call)).steps, world.input().length]).toEqual([[{ state: 'sent' }], 4]);
});

test.each([
  ['button', 'button Next page', 'button'],
  ['text', 'Next page', undefined],
])('the model is told of a %s that was hit, and the event has its label apart', async (given, hit, role) => {
  const { world, steps } = await run({ e: [elementOf(given, 'Next page')] }, [{ action: 'click', at: [10, 10] }]);
  expect(steps[0].hit).toBe(hit);
  expect(world.events.findLast(({ type }) => type === 'step-ended').target).toEqual({ label: 'Next page', role });
});

test.each([
  ['Delete', 'target-moved', ['move 10,10']],
  ['Details', undefined, ['move 10,10', 'down left', 'up left']],
])('a %s button that comes up under the pointer is judged before the press', async (label, reason, input) => {
  const elements = { e: [elementOf('cell', 'Lunch on Friday')] };
  const hover = (what) => what === 'move 10,10' && elements.e.unshift(elementOf('button', label));
  const { world, block } = await run(elements, [{ action: 'click', at: [10, 10] }], hover);
  expect([block?.reason, world.input()]).toEqual([reason, input]);
});

test('a repeated Return is judged again under a held modifier too', async () => {
  const elements = { e: [elementOf('button', 'Next', { focused: true })] };
  const steps = [
    { action: 'keydown', key: 'shift' },
    { action: 'key', key: 'return', repeat: 2 },
  ];
  const { world } = await run(elements, steps, (what) => what === 'up return' && (elements.e[0].text = 'Delete'));
  expect(world.input()).toEqual(['down shift', 'down return', 'up return', 'up shift']);
});

test.each([
  ['delete', 'cell', {}, [{ action: 'wait' }], 'invalid'],
  ['delete', 'cell', { expect: { text: 'Empty' } }, [], 'invalid'],
  ['return', 'field', { expect: { text: 'Empty' } }, [], 'invalid'],
  ['delete', 'field', {}, [{ action: 'wait' }], undefined],
])('a held %s on a %s, with %j and %j, is refused as %s', async (key, role, more, between, reason) => {
  const steps = [{ action: 'keydown', key, ...more }, ...between, { action: 'keyup', key }];
  const { world, block } = await run({ e: [elementOf(role, 'Report', { focused: true })] }, steps);
  expect([block?.reason, world.input().length]).toEqual([reason, reason ? 0 : 2]);
});

test('a search box is forgotten once an address is opened', async () => {
  const world = createWorld();
  Object.assign(world.screen.windows[0], { app: 'Chromium', title: 'Shop' });
  const agent = await world.operator();
  world.screen.hook = (what) =>
    what.startsWith('open') && (world.screen.windows[0] = { ...world.screen.windows[0], title: 'random - Slack' });
  await world.finish(
    agent.do([
      { action: 'key', key: 'ctrl+f' },
      { action: 'open', url: 'https://example.com/' },
    ]),
  );
  void agent.do([{ action: 'key', key: 'return' }]);
  await world.clock.advance(5_000);
  expect(world.prompt()).toMatchObject({ kind: 'confirm', risk: 'send' });
});

test('a step that turns out risky in mid-gesture is not sent', async () => {
  const elements = { e: [elementOf('button', 'Next')] };
  const click = { action: 'click', at: [10, 10] };
  const steps = [{ action: 'keydown', key: 'shift' }, click, click];
  const { world, block } = await run(elements, steps, (what) => what === 'up left' && (elements.e[0].text = 'Delete'));
  expect([block.step, world.input()]).toEqual([2, ['down shift', 'move 10,10', 'down left', 'up left', 'up shift']]);
});

test("after a scroll, a text target is clicked where a browser's tree says it has come to rest", async () => {
  const row = elementOf('button', 'Row');
  const tree = treeOf({ e: [row] });
  const read = async (...args) => ({ ...(await tree.read(...args)), url: 'https://example.com/' });
  const world = createWorld({ readers: [{ ...tree, read }] });
  const agent = await world.operator();
  const moved = { x: 0, y: 40, width: 20, height: 10 };
  world.screen.hook = (what) => void (what === 'scroll down' && world.clock.after(500, () => (row.box = moved)));
  await world.finish(
    agent.do([
      { action: 'scroll', direction: 'down', amount: 1 },
      { action: 'click', at: { text: 'Row' } },
    ]),
  );
  expect(world.input().slice(-3)).toEqual(['move 10,45', 'down left', 'up left']);
});
