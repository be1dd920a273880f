import { describe, expect, test } from 'vitest';
import { createWorld, windowOf } from '../../test-support/supervisor/world.ts';

const typeAbc = { action: 'type', text: 'abc' };

async function run(steps, arrange = (_world) => {}) {
  const world = createWorld();
  const agent = await world.operator();
  await arrange(world);
  return { world, agent, result: await world.finish(agent.do(steps)) };
}

describe('bad input', () => {
  test.each([
    [{ action: 'click', at: [null, 5] }, 'invalid', 'two numbers'],
    [{ action: 'click', at: ['12', 5] }, 'invalid', 'two numbers'],
    [{ action: 'click', at: [66_000, 5] }, 'invalid', 'x from 0 to 119'],
    [{ action: 'click', at: [5, 60] }, 'invalid', 'y from 0 to 59'],
    [{ action: 'click', x: 5 }, 'invalid', 'Accepted: expect, timeoutMs, risk, action, at'],
    [{ action: 'tap' }, 'invalid', 'scroll'],
    [{ action: 'type', text: 'a\u001B' }, 'invalid', 'U+001B'],
    [{ action: 'type', text: '\uD83D' }, 'invalid', 'U+D83D'],
    [{ action: 'type', text: 'x'.repeat(20_001) }, 'invalid', '20000'],
    [{ action: 'keyup', key: 'shift' }, 'invalid', 'needs a keydown'],
    [{ action: 'open', url: 'example.com' }, 'invalid', 'whole address'],
    [{ action: 'open' }, 'invalid', 'an app, a url, or a file'],
    [{ action: 'key', key: 'Nope' }, 'unsupported-key', 'pagedown'],
    [{ action: 'key', key: 'F24' }, 'unsupported-key', 'no "f24" key'],
  ])('case %# runs nothing, and names the step and what is accepted', async (bad, reason, accepted) => {
    const { world, agent, result } = await run([typeAbc, bad]);
    expect(result.block).toMatchObject({ reason, step: 1, next: expect.stringContaining(accepted) });
    expect(world.input()).toEqual([]);
    expect((await world.finish(agent.do([typeAbc]))).status).toBe('ok');
  });
});

test('Return cannot be held, since it would repeat unjudged', async () => {
  const { world, result } = await run([{ action: 'keydown', key: 'Return' }, { action: 'wait' }]);
  expect([result.block.reason, world.input()]).toEqual(['invalid', []]);
});

describe('the mapping', () => {
  async function on(displays, scale, look) {
    const world = createWorld();
    Object.assign(world.screen, { displays, scale, windows: [], front: undefined });
    const agent = await world.operator('agent', look);
    return { world, agent, frame: await world.finish(agent.look(look)) };
  }

  test('a Retina display is shrunk to 1600 px, and a click lands within a point', async () => {
    const { world, agent, frame } = await on([{ id: '1', bounds: { x: 0, y: 0, width: 1512, height: 982 } }], 2, {});
    expect(frame.size).toEqual([1600, 1039]);
    await world.finish(agent.do([{ action: 'click', at: [800, 520] }]));
    expect(world.input()[0]).toBe('move 756,491');
  });

  const displays = [
    { id: 'main', bounds: { x: 0, y: 0, width: 400, height: 200 } },
    { id: 'left', bounds: { x: -1920, y: 0, width: 1200, height: 100 } },
  ];

  test('a display at (-1920, 0) gives negative points', async () => {
    const { world, agent } = await on(displays, 1, { display: 'left' });
    await world.finish(agent.do([{ action: 'click', at: [38, 40] }]));
    expect(world.input()[0]).toBe('move -1882,40');
  });

  test('a point between displays is refused', async () => {
    const { world, agent } = await on(displays, 1, { display: 'all' });
    const { block } = await world.finish(agent.do([{ action: 'click', at: [1000, 10] }]));
    expect(block).toMatchObject({ reason: 'invalid', next: expect.stringContaining('on no display') });
  });
});

describe('frames', () => {
  test("end on any task's input, and the oldest falls out after 16", async () => {
    const world = createWorld();
    const watcher = await world.viewer('watcher');
    const zoom = async (frameId) => (await world.finish(watcher.look({ frameId, region: [0, 0, 9, 9] }))).block?.reason;
    const oldest = watcher.frameId;
    await world.clock.advance(20 * 60_000);
    for (let i = 0; i < 15; i++) await world.finish(watcher.look());
    expect([await zoom(oldest), await zoom(oldest)]).toEqual([undefined, 'stale-frame']);

    await world.finish((await world.operator()).do([typeAbc]));
    expect(await zoom(watcher.frameId)).toBe('stale-frame');
  });

  test('looks with a do between them are not in a row', async () => {
    const world = createWorld();
    const agent = await world.operator();
    await world.finish(agent.look({ mode: 'visual' }));
    await world.finish(agent.do([typeAbc]));
    expect((await world.finish(agent.look({ mode: 'visual' }))).notes).toBeUndefined();
  });

  test('the third identical look gets a note', async () => {
    const world = createWorld();
    const agent = await world.viewer();
    expect((await world.finish(agent.look({ mode: 'visual' }))).notes).toBeUndefined();
    expect(await world.finish(agent.look({ mode: 'visual' }))).toMatchObject({
      status: 'ok',
      notes: [expect.stringContaining('no way to wait')],
    });
  });

  test.each([
    ['throws', () => Promise.reject(new Error('no image'))],
    ['hangs', () => new Promise(() => {})],
  ])('a capture that %s is a named limit', async (_, fault) => {
    const world = createWorld();
    const agent = await world.viewer();
    world.screen.hook = fault;
    const result = await world.finish(agent.look());
    expect(result).toMatchObject({
      status: 'ok',
      front: { app: 'Editor' },
      limits: [expect.stringContaining('No picture')],
    });
  });
});

describe('no input goes out', () => {
  test.each([
    ['screen-locked', ({ screen }) => (screen.health.locked = true)],
    ['no-permission', ({ screen }) => (screen.health.cannotOperate = 'Allow Accessibility.')],
    ['idle-unknown', ({ screen }) => (screen.person.known = false)],
    ['front-changed', ({ screen }) => (screen.front = 'b')],
    ['off-limits', ({ screen }) => (screen.front = 'c')],
    ['off-limits', ({ screen }) => (screen.menuOpen = true)],
  ])('%s', async (reason, arrange) => {
    const { world, result } = await run([typeAbc], arrange);
    expect([result.block.reason, result.steps[0].state, world.input()]).toEqual([reason, 'not-run', []]);
  });

  test.each([
    [[{ action: 'click', at: [90, 10] }]],
    [[{ action: 'drag', at: [10, 10], to: [90, 10] }]],
    [[{ action: 'focus', window: 'c' }]],
    [[{ action: 'open', app: 'chaperone' }]],
    [[typeAbc, { action: 'key', key: 'Control+Option+Esc' }]],
    [
      [
        { action: 'keydown', key: 'ctrl' },
        { action: 'keydown', key: 'alt' },
        { action: 'key', key: 'esc' },
      ],
    ],
  ])("towards Chaperone's own interface: %j", async (steps) => {
    const { world, result } = await run(steps);
    expect([result.block.reason, world.input()]).toEqual(['off-limits', []]);
  });

  test('to an app that the task was not given', async () => {
    const world = createWorld();
    const agent = await world.operator('agent', { apps: ['editor'] });
    for (const step of [
      { action: 'click', at: [50, 10] },
      { action: 'open', url: 'https://example.com/' },
    ]) {
      expect((await world.finish(agent.do([step]))).block.reason).toBe('off-limits');
    }
    expect(world.input()).toEqual([]);
    expect((await world.finish(agent.look())).windows).toBeUndefined();
  });
});

describe('the keyboard', () => {
  const openOn = (trigger, window) => (world) => {
    world.screen.hook = (what) => {
      if (what !== trigger) return;
      world.screen.windows.unshift(window);
      world.screen.front = window.id;
    };
  };
  const save = { action: 'key', key: 'mod+s' };

  test('follows a click, and a dialog that the app opens in answer', async () => {
    const { result } = await run(
      [{ action: 'click', at: [50, 10] }, save, typeAbc],
      openOn('up s', windowOf('d', 'Browser', 40, 20, 'dialog')),
    );
    expect(result.status).toBe('ok');
  });

  test("does not follow another app's dialog", async () => {
    const { result } = await run([save, typeAbc], openOn('up s', windowOf('d', 'Browser', 40, 20, 'dialog')));
    expect(result.block).toMatchObject({ reason: 'front-changed', step: 1 });
  });

  test.each([
    ['the app that is opened, whatever it calls itself', windowOf('n', 'gedit', 0, 30), undefined],
    ['no other app that comes up meanwhile', windowOf('n', 'Browser', 0, 20), 'front-changed'],
  ])('follows %s', async (_, window, reason) => {
    const { result } = await run([{ action: 'open', app: 'Notes' }, typeAbc], ({ surface, screen }) => {
      surface.openApp = async () => ((screen.front = window.id), screen.windows.unshift(window) > 0);
    });
    expect(result.block?.reason).toBe(reason);
  });

  test("does not follow the app's own dialog in mid-text", async () => {
    const { result } = await run([typeAbc], openOn('type a', windowOf('d', 'Editor', 0, 10, 'dialog')));
    expect([result.block.reason, result.steps]).toEqual(['front-changed', [{ state: 'unknown', chars: 1 }]]);
  });

  test('does not go to the front window on the strength of a picture of another', async () => {
    const world = createWorld();
    const agent = await world.operator();
    await world.finish(agent.look({ window: 'Browser' }));
    expect((await world.finish(agent.do([typeAbc]))).block.reason).toBe('front-changed');
    await world.finish(agent.look({ window: 'Browser' }));
    expect((await world.finish(agent.do([{ action: 'focus', window: 'Browser' }, typeAbc]))).status).toBe('ok');
  });
});

test('focus waits for a window that the step before it opens, and for no other', async () => {
  const world = createWorld();
  const agent = await world.operator();
  const focus = { action: 'focus', window: 'Compose' };
  const opens = () => world.screen.windows.push({ ...world.screen.windows[0], id: 'new', title: 'Compose' });
  world.clock.after(3_000, opens);
  expect((await world.finish(agent.do([focus]))).block.reason).toBe('not-found');
  expect((await world.finish(agent.do([typeAbc, focus]))).status).toBe('ok');
});

describe('the pointer', () => {
  test('a later coordinate must still lie in the same window', async () => {
    const { result } = await run(
      [
        { action: 'click', at: [10, 10] },
        { action: 'click', at: [20, 20] },
      ],
      ({ screen }) => {
        screen.hook = (what) => what === 'up left' && screen.windows.unshift(windowOf('d', 'Editor', 0, 10, 'dialog'));
      },
    );
    expect(result.block).toMatchObject({ reason: 'target-moved', step: 1 });
  });

  test('a click with no target does not follow a nudge between two calls', async () => {
    const { world, agent } = await run([{ action: 'move', at: [10, 10] }]);
    world.screen.pointer = { x: 30, y: 10 };
    await world.finish(agent.look());
    expect((await world.finish(agent.do([{ action: 'click' }]))).block.reason).toBe('target-moved');
  });

  test('a drag whose drop is refused goes back before it lets go', async () => {
    const { world } = await run([{ action: 'drag', at: [10, 10], to: [50, 10] }], ({ screen }) => {
      screen.hook = (what) => what === 'move 50,10' && screen.windows.unshift(windowOf('t', 'Trash', 40, 30));
    });
    expect(world.input().slice(-2)).toEqual(['move 10,10', 'up left']);
  });
});

describe('a held key is let go', () => {
  test.each([
    ['on Pause', 'user-active', ({ controls }) => controls.pause(true)],
    ['when another window takes the keyboard', 'front-changed', ({ screen }) => (screen.front = 'b')],
    ['when the person moves', 'user-active', (world) => world.touch()],
  ])('%s', async (_, reason, interfere) => {
    const world = createWorld();
    const call = (await world.operator()).do([
      { action: 'keydown', key: 'a' },
      { action: 'wait', ms: 5_000 },
    ]);
    await world.clock.advance(100);
    interfere(world);
    await world.clock.advance(50);
    expect(world.input()).toEqual(['down a', 'up a']);
    expect((await world.finish(call)).block.reason).toBe(reason);
  });

  const never = () => new Promise(() => {});
  test.each([
    ['the front window', (surface) => (surface.front = never)],
    ['the person', (surface) => (surface.presence.read = never)],
  ])('on Stop, though a question about %s hangs', async (_, hang) => {
    const world = createWorld();
    const agent = await world.operator();
    world.screen.hook = (what) => void (what === 'down ctrl' && hang(world.surface));
    void agent.do([{ action: 'key', key: 'ctrl+a' }]);
    await world.clock.advance(100);
    world.controls.stop();
    await world.clock.advance(0);
    expect(world.input()).toEqual(['down ctrl', 'up ctrl']);
  });

  test('though its first release fails', async () => {
    const { world } = await run([{ action: 'key', key: 'a' }], ({ screen }) => {
      screen.hook = (what) => {
        if (what !== 'up a') return;
        screen.hook = () => {};
        throw new Error('the system refused');
      };
    });
    expect([...world.screen.held]).toEqual([]);
  });
});
