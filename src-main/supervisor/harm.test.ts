// What Chaperone cannot tell is never taken as harmless, absent or public.
import { describe, expect, test, vi } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../test-support/supervisor/world.ts';
import { blank, fill } from '../vision/bitmap.ts';

const click = (text, more = {}) => ({ action: 'click', at: { text }, ...more });
const type = (text, more = {}) => ({ action: 'type', text, ...more });
const key = (name, more = {}) => ({ action: 'key', key: name, ...more });
const presses = (world) => world.input().filter((what) => what === 'down left').length;

async function start(elements, more = {}) {
  const world = createWorld({ readers: [treeOf({ e: elements })], ...more });
  return { world, agent: await world.operator() };
}

/** Confirms every prompt of a call, and gives the labels that they were about. */
async function confirmAll(world, call) {
  const asked = [];
  let reply;
  void call.then((value) => (reply = value));
  while (!reply) {
    await world.clock.advance(500);
    if (!world.prompt()) continue;
    asked.push(world.prompt().evidence.label ?? world.prompt().risk);
    await world.answer(true);
  }
  return { asked, ...reply.result };
}

describe('a click that changes nothing', () => {
  const expectation = { expect: { text: 'Done' } };

  test.each([
    ['a button', elementOf('button', 'Next page'), {}, 1],
    ['a button that may be sent again', elementOf('button', 'Next page'), { retry: true }, 3],
    ['a tab', elementOf('tab', 'Next page'), {}, 3],
    ['a tab that must not be sent again', elementOf('tab', 'Next page'), { retry: false }, 1],
    ['a button that opens a menu', elementOf('button', 'Next page', { hasPopup: true }), {}, 3],
    ['a checkbox', elementOf('checkbox', 'Next page'), {}, 1],
  ])('on %s goes out as often as the result says', async (_, control, more, times) => {
    const { world, agent } = await start([control]);
    const { block, steps } = await world.finish(agent.do([click('Next page', { ...expectation, ...more })]));
    expect([block.reason, presses(world), steps[0].attempts ?? 1]).toEqual(['no-effect', times, times]);
  });

  test('goes out once if it needed a Confirm', async () => {
    const { world, agent } = await start([elementOf('button', 'Pay late fee')]);
    const { asked } = await confirmAll(world, agent.do([click('Pay late fee', { ...expectation, retry: true })]));
    expect([asked, presses(world)]).toEqual([['Pay late fee'], 1]);
  });

  test.each([
    [false, 'not-responding'],
    [undefined, 'no-effect'],
  ])('goes out once where the app answers %s', async (isAnswering, reason) => {
    const { world, agent } = await start([elementOf('tab', 'Next page')]);
    world.screen.isAnswering = isAnswering;
    const { block, steps } = await world.finish(agent.do([click('Next page', { ...expectation, retry: true })]));
    expect([block.reason, steps[0].state, presses(world)]).toEqual([reason, 'sent', 1]);
  });
});

test('no step follows one that a hung app has not taken', async () => {
  const { world, agent } = await start([]);
  world.screen.isAnswering = false;
  const { block, steps } = await world.finish(agent.do([key('f5'), key('f5')]));
  expect([block.reason, steps]).toEqual(['not-responding', [{ state: 'sent' }, { state: 'not-run' }]]);
});

describe('one yes covers one effect', () => {
  test.each([
    ['two typed Returns', [type('\n\n')]],
    ['two typed Spaces', [type('  ')]],
    ['a repeated Return', [key('return', { repeat: 2 })]],
    ['a repeated Return whose risk was declared', [key('return', { repeat: 2, risk: 'delete' })]],
    ['a double click', [{ action: 'click', at: [10, 10], count: 2 }]],
  ])('of %s', async (_, steps) => {
    const button = elementOf('button', 'Delete', { focused: true });
    const { world, agent } = await start([button]);
    world.screen.hook = (what) =>
      void (/^(type \s|up (return|left))$/.test(what) && (button.text = 'Delete all backups'));
    expect((await confirmAll(world, agent.do(steps))).asked).toEqual(['Delete', 'Delete all backups']);
  });

  test('of a repeated Delete in a list', async () => {
    const { world, agent } = await start([elementOf('cell', 'Report', { focused: true })]);
    expect((await confirmAll(world, agent.do([key('delete', { repeat: 3 })]))).asked).toHaveLength(3);
  });

  test('of each message in a text, and no more', async () => {
    const composer = elementOf('field', 'Type a message', { focused: true, value: '' });
    const { world, agent } = await start([composer]);
    world.screen.hook = (what) =>
      void (what.startsWith('type ') && (composer.value = what === 'type \n' ? '' : composer.value + what.slice(5)));
    expect(await confirmAll(world, agent.do([type('hi\nbye\n')]))).toMatchObject({
      status: 'ok',
      asked: { length: 2 },
    });
  });

  test('where the first of two clicks brings up a risky button', async () => {
    const button = elementOf('button', 'Next page');
    const { world, agent } = await start([button]);
    world.screen.hook = (what) => void (what === 'up left' && (button.text = 'Delete all'));
    const { block } = await world.finish(agent.do([{ action: 'click', at: [10, 10], count: 2 }]));
    expect([block.reason, presses(world)]).toEqual(['target-moved', 1]);
  });
});

test('with no reader, a Space after letters that drew nothing is judged as a press', async () => {
  const lines = [{ text: 'Delete all', box: { x: 2, y: 40, width: 30, height: 10 }, glyphs: [] }];
  const world = createWorld({ ocr: { read: async () => ({ lines, unread: [], limits: [] }), warm() {} } });
  void (await world.operator()).do([type('a b')]);
  await world.clock.advance(5_000);
  expect([world.prompt()?.risk, world.input()]).toEqual(['delete', ['type a']]);
});

describe('a save', () => {
  const area = { x: 0, y: 0, width: 40, height: 200 };
  const [wipe, save] = [[key('mod+a'), key('delete')], key('mod+s')];

  test.each([
    ['asks after a wipe', 'Dear Ann, see you', '', ['overwrite']],
    ['asks after all was replaced', 'Dear Ann, see you', 'x', ['overwrite']],
    ['passes after an edit', 'Dear Ann, see you', 'Dear Bo, see you', []],
    ['passes where the document was empty', '', '', []],
  ])('%s', async (_, before, after, asked) => {
    const document = elementOf('field', '', { focused: true, multiline: true, value: before, box: area });
    const { world, agent } = await start([document]);
    world.screen.hook = (what) => void (what === 'up delete' && (document.value = after));
    await world.finish(agent.do(wipe));
    expect((await confirmAll(world, agent.do([save, save]))).asked).toEqual(asked);
  });

  test.each([
    [wipe, ['overwrite']],
    [[key('mod+a'), key('end'), key('backspace')], []],
  ])('with no reader goes by the keys (%#)', async (steps, asked) => {
    const world = createWorld();
    world.screen.windows[0].app = 'Mousepad';
    expect((await confirmAll(world, (await world.operator()).do([...steps, save]))).asked).toEqual(asked);
  });
});

describe('absence', () => {
  const failing = { read: () => Promise.reject(new Error('too slow')), warm() {} };
  const reading = (more) => ({
    readers: [{ ...treeOf({}), read: async () => ({ elements: [elementOf('text', 'Files')], ...more }) }],
  });
  const unread = [{ x: 0, y: 20, width: 40, height: 40 }];

  test.each([
    ['a whole reading', reading({}), undefined, 'not-found'],
    ['a whole reading, though OCR fails', { ...reading({}), ocr: failing }, undefined, 'not-found'],
    ['a reading that was cut', reading({ cut: true }), 'unreadable', 'unreadable'],
    ['a reading with an area that OCR fails on', { ...reading({ unread }), ocr: failing }, 'unreadable', 'unreadable'],
    ['OCR that fails', { ocr: failing }, 'unreadable', 'unreadable'],
  ])('by %s', async (_, eyes, gone, clicked) => {
    const world = createWorld(eyes);
    const agent = await world.operator();
    const reasonOf = async (step) => (await world.finish(agent.do([step]))).block?.reason;
    expect([
      await reasonOf({ action: 'wait', expect: { gone: 'todo.txt' } }),
      await reasonOf(click('todo.txt')),
    ]).toEqual([gone, clicked]);
  });

  test('is not shown by a text that is scrolled away or covered', async () => {
    const { world, agent } = await start([elementOf('text', 'todo.txt', { offscreen: true })]);
    const { block } = await world.finish(agent.do([{ action: 'wait', expect: { gone: 'todo.txt' } }]));
    expect(block).toMatchObject({ reason: 'no-effect', next: expect.stringContaining('still there') });
  });

  test.each([
    ['a spinner', 50, false, 'unreadable'],
    ['a clock', 1_000, false, 'unreadable'],
    ['a wide ticker', 1_001, false, 'unreadable'],
    ['a spinner', 50, true, undefined],
    ['a clock', 1_000, true, undefined],
  ])('of a change is not hidden by %s (%i ms, with an effect: %s)', async (_, period, hasEffect, reason) => {
    const world = createWorld();
    world.surface.capture = async (area) => {
      const bitmap = blank(area, 0xff_ff_ff);
      fill(
        bitmap,
        { x: 2 - area.x, y: 2 - area.y, width: period > 1_000 ? 36 : 8, height: 8 },
        Math.floor(world.clock.time / period) % 200,
      );
      if (hasEffect && world.input().includes('up f5'))
        fill(bitmap, { x: 20 - area.x, y: 45 - area.y, width: 10, height: 10 }, 0);
      return bitmap;
    };
    const { block } = await world.finish((await world.operator()).do([key('f5', { expect: { changed: true } })]));
    expect(block?.reason).toBe(reason);
  });
});

test('after Pause and Resume, scrolling to a target waits for the hands to rest', async () => {
  const far = elementOf('link', 'News', { offscreen: true, box: { x: 5, y: 3_000, width: 30, height: 10 } });
  const { world, agent } = await start([elementOf('text', 'Top'), far]);
  world.screen.hook = (what) => void (what === 'scroll down' && (far.box.y -= 20));
  const call = agent.do([click('News')]);
  await world.clock.advance(400);
  world.controls.pause(true);
  world.controls.pause(false);
  const sent = world.input().length;
  for (let i = 0; i < 40; i++) await world.clock.advance((world.touch(), 400));
  expect([(await world.finish(call)).block.reason, world.input().length]).toEqual(['user-active', sent]);
});

test.each([
  'Divorce plan.odt - Vault',
  '• Divorce plan.odt - Vault (2)',
  'Divorce pl…',
  'Divorce p...t - Vault',
  'Dlvorce p1an.odt - Vau1t',
])("a private window's title is taken out of a list that says %j", async (entry) => {
  const { world, agent } = await start([elementOf('button', entry)], { privateApps: () => ['Browser'] });
  world.screen.windows[1].title = 'Divorce plan.odt - Vault';
  world.events.length = 0;
  const told = [
    await world.finish(agent.look()),
    await world.finish(agent.do([{ action: 'move', at: [10, 10] }, click('Nothing')])),
  ];
  expect(told[0].text).toContain('(masked)');
  expect(JSON.stringify([told, world.events])).not.toMatch(/vorce/);
});

test.each(['front', 'capture', 'key'])(
  'a mistake in the code, met in %s, is internal and is logged',
  async (method) => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
    const { world, agent } = await start([]);
    world.surface[method] = async () => undefined.length;
    const { block } = await world.finish(method === 'key' ? agent.do([key('f5')]) : agent.look());
    expect([block.reason, logged.mock.calls[0][1].stack]).toEqual([
      'internal',
      expect.stringContaining('harm.test.ts'),
    ]);
    logged.mockRestore();
  },
);

test('a yes to a press does not cover its release on another control', async () => {
  const button = elementOf('button', 'Delete');
  const { world, agent } = await start([button]);
  world.screen.hook = (what) => void (what === 'down left' && (button.text = 'Delete all backups'));
  const steps = [{ action: 'move', at: [10, 10] }, { action: 'mousedown' }, { action: 'mouseup' }];
  expect((await confirmAll(world, agent.do(steps))).block).toMatchObject({ reason: 'target-moved', step: 2 });
});

test('a save by key asks after a wipe by clicks', async () => {
  const row = (y) => ({ box: { x: 0, y, width: 40, height: 10 } });
  const document = elementOf('field', '', {
    focused: true,
    multiline: true,
    value: 'Dear Ann',
    box: { x: 0, y: 30, width: 40, height: 200 },
  });
  const { world, agent } = await start([
    elementOf('menuitem', 'Select All', row(0)),
    elementOf('menuitem', 'Cut', row(10)),
    document,
  ]);
  world.screen.hook = (what) => void (what === 'move 20,15' && (document.value = ''));
  expect((await confirmAll(world, agent.do([click('Select All'), click('Cut'), key('mod+s')]))).asked).toEqual([
    'overwrite',
  ]);
});

test("keys into a hidden field, and a text's own expectation, stay concealed", async () => {
  const { world, agent } = await start([
    elementOf('field', '', { focused: true, box: { x: 0, y: 0, width: 1, height: 1 } }),
  ]);
  await world.finish(
    agent.do([key('q'), key('7'), click('Nope'), type('Tr0ub4dor', { expect: { text: 'Tr0ub4dor' } })]),
  );
  expect(JSON.stringify(world.events)).not.toMatch(/Tr0ub|"key":"[q7]"/);
});

test("the wheel is not turned over another app's window", async () => {
  const far = elementOf('link', 'News', { offscreen: true, box: { x: 5, y: 3_000, width: 30, height: 10 } });
  const { world, agent } = await start([elementOf('text', 'Top'), far]);
  world.screen.windows.unshift({ ...world.screen.windows[1], id: 'over', bounds: world.screen.windows[0].bounds });
  expect([(await world.finish(agent.do([click('News')]))).block.reason, world.input()]).toEqual(['target-moved', []]);
});

test('a text that is waited on has not gone when another window comes forward', async () => {
  const { world, agent } = await start([elementOf('text', 'Uploading')]);
  world.clock.after(1_000, () => (world.screen.front = 'b'));
  expect((await world.finish(agent.do([{ action: 'wait', expect: { gone: 'Uploading' } }]))).block.reason).toBe(
    'no-effect',
  );
});

test.each([
  ['has moved beyond the cut', false, 'unreadable'],
  ['has been deleted', true, undefined],
])('a row that %s', async (_, isDeleted, reason) => {
  const rows = [elementOf('text', 'todo.txt')];
  const tree = treeOf({ e: rows });
  const read = async (window) => ({
    cut: true,
    elements: world.input().length > 0 ? [] : (await tree.read(window)).elements,
  });
  const world = createWorld({ readers: [{ ...tree, read }] });
  world.screen.hook = (what) => void (what === 'up end' && isDeleted && rows.pop());
  const { block } = await world.finish((await world.operator()).do([key('end', { expect: { gone: 'todo.txt' } })]));
  expect(block?.reason).toBe(reason);
});
