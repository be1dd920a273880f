import { describe, expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../test-support/supervisor/world.ts';

const MINUTE = 60_000;
const typeA = [{ action: 'type', text: 'a' }];

describe('View and Operate', () => {
  test('a yes before the prompt has armed is ignored', async () => {
    const world = createWorld();
    void world.client().look();
    await world.clock.advance(499);
    world.controls.answer(world.prompt().id, true);
    await world.clock.advance(0);
    expect(world.prompt().kind).toBe('view');
    expect(world.screen.log).toEqual([]);
  });

  test('a queued prompt cannot be answered, and arms afresh when its turn comes', async () => {
    const world = createWorld();
    void world.client('one').look();
    void world.client('two').look();
    await world.answer(true);
    world.controls.answer(world.prompt().id, true);
    expect(world.prompt().task.client.name).toBe('two');
  });

  test('no answer in five minutes is a no', async () => {
    const world = createWorld();
    const call = world.client().look();
    await world.clock.advance(5 * MINUTE);
    expect((await call).result.block.reason).toBe('unanswered');
    expect(world.controls.status().activity).toBe('idle');
  });

  test('a denial follows the client for 60 s, whatever it calls its task', async () => {
    const world = createWorld();
    const call = world.client().look({ task: 'one' });
    await world.answer(false);
    expect((await world.finish(call)).block.reason).toBe('denied');
    expect((await world.finish(world.client().look({ task: 'two' }))).block.reason).toBe('denied');
    await world.viewer('someone else');
    await world.clock.advance(MINUTE);
    void world.client().look();
    await world.clock.advance(0);
    expect(world.prompt().kind).toBe('view');
  });

  test('one Deny answers all that the client has queued', async () => {
    const world = createWorld();
    const calls = [1, 2, 3].map(() => world.client().look());
    await world.answer(false);
    expect((await Promise.all(calls)).map(({ result }) => result.block.reason)).toEqual(['denied', 'denied', 'denied']);
  });

  test('after a denied Operate, look still works', async () => {
    const world = createWorld();
    const agent = await world.viewer();
    const call = agent.do(typeA);
    await world.answer(false);
    expect((await world.finish(call)).block.reason).toBe('denied');
    expect((await world.finish(agent.do(typeA))).block.reason).toBe('denied');
    expect((await world.finish(agent.look())).status).toBe('ok');
    expect(world.input()).toEqual([]);
  });

  test("View stays open when its call is cancelled, and serves the task's next call", async () => {
    const world = createWorld();
    const agent = world.client();
    const cancel = new AbortController();
    const call = agent.look({}, cancel.signal);
    await world.clock.advance(MINUTE);
    cancel.abort();
    await call;
    await world.answer(true);
    expect((await world.finish(agent.look())).status).toBe('ok');
  });

  test.each([{ task: 'another goal' }, { apps: ['Editor', 'Browser'] }])('a look with %j asks again', async (look) => {
    const world = createWorld();
    const agent = await world.operator('agent', { apps: ['Editor'] });
    void agent.look(look);
    await world.clock.advance(0);
    expect(world.controls.status()).toMatchObject({ holder: undefined, prompt: { kind: 'view' } });
  });

  test('after a long sleep, in which no timer ran, the next call asks again', async () => {
    const world = createWorld();
    const agent = await world.viewer();
    world.clock.time += 60 * MINUTE;
    world.slept();
    const call = agent.look();
    await world.answer(true);
    expect((await world.finish(call)).status).toBe('ok');
  });

  test('what the person narrowed stays narrowed when the model repeats its arguments', async () => {
    const world = createWorld();
    const agent = world.client();
    const look = { apps: ['Editor', 'Browser'] };
    const call = agent.look(look);
    await world.clock.advance(500);
    world.controls.answer(world.prompt().id, true, { narrowTo: { apps: ['Browser', 'Never offered'] } });
    await world.finish(call);
    expect((await world.finish(agent.look(look))).front.title).toBe('(masked)');
    expect(world.controls.status().tasks[0].apps).toEqual(['Browser']);
  });

  test('a child gives up the sites that its parent does', async () => {
    const world = createWorld();
    const agent = await world.viewer('agent', { sites: ['a.example', 'b.example'] });
    await world.finish(agent.look({ delegate: {} }));
    await world.finish(agent.look({ sites: ['shop.a.example'] }));
    expect(world.controls.status().tasks.map(({ sites }) => sites)).toEqual([['shop.a.example'], ['shop.a.example']]);
  });

  test.each(['look', 'do'])('a %s after expiry asks for what the person left, and offers less', async (tool) => {
    const world = createWorld();
    const agent = world.client();
    const look = { apps: ['Editor', 'Browser', 'Mail'] };
    const apps = ['Editor', 'Browser'];
    const first = agent.look(look);
    await world.clock.advance(500);
    world.controls.answer(world.prompt().id, true, { narrowTo: { apps } });
    await world.finish(first);
    await world.clock.advance(30 * MINUTE);
    void (tool === 'do' ? agent.do(typeA) : agent.look(look));
    await world.clock.advance(0);
    expect(world.prompt()).toMatchObject({ kind: 'view', task: { apps }, choices: { apps } });
    await world.answer(true);
    expect((await world.finish(agent.look(look))).status).toBe('ok');
  });

  test('after 30 minutes of silence the next call asks again', async () => {
    const world = createWorld();
    const agent = await world.operator();
    await world.clock.advance(30 * MINUTE);
    expect(world.controls.status().activity).toBe('idle');
    const call = agent.do(typeA);
    await world.clock.advance(0);
    expect(world.prompt()).toMatchObject({ kind: 'view', task: { goal: "agent's goal" } });
    await world.answer(true);
    await world.answer(true);
    expect((await world.finish(call)).block.reason).toBe('stale-frame');
  });
});

describe('Confirm', () => {
  const risky = [{ action: 'click', at: [10, 10], risk: 'delete' }];

  test('is good for one step', async () => {
    const world = createWorld();
    const call = (await world.operator()).do([...risky, ...risky]);
    await world.answer(true);
    await world.clock.advance(2000);
    expect(world.prompt().kind).toBe('confirm');
    await world.answer(false);
    expect((await world.finish(call)).steps).toEqual([{ state: 'sent' }, { state: 'not-run' }]);
  });

  test('once denied, the target stays denied with or without its risk', async () => {
    const world = createWorld();
    const agent = await world.operator();
    const call = agent.do(risky);
    await world.answer(false);
    await world.finish(call);
    for (const steps of [risky, [{ action: 'click', at: [12, 11] }]]) {
      expect((await world.finish(agent.do(steps))).block.reason).toBe('denied');
    }
    expect(world.input()).toEqual([]);
  });

  test.each([
    [
      { action: 'key', key: 'return' },
      { action: 'type', text: '\n' },
    ],
    [
      { action: 'type', text: '500\n' },
      { action: 'key', key: 'return' },
    ],
  ])('a denied Return in %j stays denied in %j', async (first, second) => {
    const field = elementOf('field', 'Amount', { focused: true });
    const world = createWorld({ readers: [treeOf({ b: [field] })] });
    world.screen.front = 'b';
    // A field at a window's foot would pass for a composer.
    world.screen.windows[1].bounds.height = 600;
    const agent = await world.operator();
    const call = agent.do([{ ...first, risk: 'pay' }]);
    await world.answer(false);
    await world.finish(call);
    expect((await world.finish(agent.do([second]))).block?.reason).toBe('denied');
    expect(world.input()).toEqual([]);
  });

  test('is withdrawn with a cancelled call', async () => {
    const world = createWorld();
    const cancel = new AbortController();
    const call = (await world.operator()).do(risky, cancel.signal);
    await world.clock.advance(100);
    expect(world.prompt().kind).toBe('confirm');
    cancel.abort();
    await call;
    expect(world.prompt()).toBeUndefined();
  });

  test('is asked before the first press of its gesture', async () => {
    const world = createWorld();
    const call = (await world.operator()).do([{ action: 'keydown', key: 'shift' }, ...risky]);
    await world.clock.advance(100);
    expect([world.prompt().kind, world.input()]).toEqual(['confirm', []]);
    await world.answer(true);
    await world.finish(call);
    expect(world.input()).toEqual(['down shift', 'move 10,10', 'down left', 'up left', 'up shift']);
  });

  test('is void if the window has become another document', async () => {
    const world = createWorld();
    const call = (await world.operator()).do(risky);
    await world.clock.advance(100);
    world.screen.windows[0] = { ...world.screen.windows[0], title: 'Another document' };
    await world.answer(true);
    expect((await world.finish(call)).block.reason).toBe('target-moved');
    expect(world.input()).toEqual([]);
  });
});

describe('the lock', () => {
  test('a second task is told at once who has it, and is not prompted', async () => {
    const world = createWorld();
    await world.operator('first');
    const { block } = await world.finish((await world.viewer('second')).do(typeA));
    expect(block).toMatchObject({ reason: 'busy', next: expect.stringContaining("first's goal") });
  });

  test('passes on only after five minutes without a do', async () => {
    const world = createWorld();
    const first = await world.operator('first');
    await world.clock.advance(4 * MINUTE);
    await world.finish(first.look());
    expect((await world.finish((await world.viewer('second')).do(typeA))).block.reason).toBe('busy');
    await world.clock.advance(MINUTE);
    await world.operator('third');
    expect(world.controls.status().holder.client.name).toBe('third');
    expect((await world.finish(first.do(typeA))).block.reason).toBe('busy');
  });
});

describe('child tasks', () => {
  async function childOf(world, parent, delegate) {
    const child = world.client('child', (await world.finish(parent.look({ delegate }))).token);
    await world.finish(child.look({ task: 'a part of it' }));
    return child;
  }

  test("share the parent's grants and lock, take turns, and end with it", async () => {
    const world = createWorld();
    const parent = await world.operator();
    const child = await childOf(world, parent, {});
    const [first, second] = [child.do([{ action: 'type', text: 'xy' }]), parent.do(typeA)];
    expect((await world.finish(first)).status).toBe('ok');
    expect((await world.finish(second)).block.reason).toBe('stale-frame');
    parent.session.end();
    expect((await world.finish(child.look())).block.reason).toBe('stopped');
  });

  test('never have more than their parent', async () => {
    const world = createWorld();
    const child = await childOf(world, await world.operator(), { operate: false, apps: ['Editor'] });
    const grandchild = await childOf(world, child, { operate: true });
    for (const call of [
      child.do(typeA),
      grandchild.do(typeA),
      child.look({ apps: ['Browser'] }),
      child.look({ delegate: { apps: ['Browser'] } }),
    ]) {
      expect((await world.finish(call)).block.reason).toBe('off-limits');
    }
  });

  test('lose what their parent gives up', async () => {
    const world = createWorld();
    const parent = await world.operator();
    const child = await childOf(world, parent, {});
    await world.finish(parent.look({ apps: ['Browser'] }));
    expect((await world.finish(child.do(typeA))).block.reason).toBe('off-limits');
  });

  test('an unknown token joins nothing', async () => {
    const world = createWorld();
    await world.operator();
    expect((await world.finish(world.client('agent', 'guess').look())).block.reason).toBe('invalid');
  });
});

describe('three blocks', () => {
  test('bring the notice; do waits for Continue and look goes on', async () => {
    const world = createWorld();
    const agent = await world.operator();
    world.screen.person.known = false;
    const blocks = [];
    for (let i = 0; i < 3; i++) {
      blocks.push((await world.finish(agent.do(typeA))).block);
      await world.finish(agent.look());
    }
    expect(blocks.map(({ handsOff }) => handsOff)).toEqual([undefined, undefined, true]);
    expect(world.prompt()).toMatchObject({ kind: 'hands-off', reason: 'idle-unknown' });

    world.screen.person.known = true;
    const call = agent.do(typeA);
    await world.clock.advance(MINUTE);
    expect((await world.finish(agent.look())).status).toBe('ok');
    expect(world.input()).toEqual([]);
    await world.answer(true);
    expect((await world.finish(call)).status).toBe('ok');
  });

  test('the hand has ten seconds to rest after Continue', async () => {
    const world = createWorld();
    const agent = await world.operator();
    for (let i = 0; i < 3; i++) await world.finish(agent.do([{ action: 'key', key: 'Nope' }]));
    const call = agent.do(typeA);
    await world.answer(true);
    for (let i = 0; i < 12; i++) await world.clock.advance(500).then(world.touch);
    expect((await world.finish(call)).status).toBe('ok');
  });

  test('are counted afresh after a do that sent input, but not after one that only waited', async () => {
    const world = createWorld();
    const agent = await world.operator();
    const bad = async () => (await world.finish(agent.do([{ action: 'key', key: 'Nope' }]))).block.handsOff;
    await bad();
    await bad();
    await world.finish(agent.do(typeA));
    expect([await bad(), await bad()]).toEqual([undefined, undefined]);
    await world.finish(agent.do([{ action: 'wait', ms: 1 }]));
    expect(await bad()).toBe(true);
  });

  test("one task's notice does not hold up another", async () => {
    const world = createWorld();
    const first = await world.operator('first');
    const second = await world.viewer('second');
    for (let i = 0; i < 3; i++) await world.finish(second.do(typeA));
    expect(world.prompt()).toMatchObject({ kind: 'hands-off', reason: 'busy', culprit: "first: first's goal" });
    expect((await world.finish(first.do(typeA))).status).toBe('ok');
  });
});

test('Pause holds looks and input until Resume', async () => {
  const world = createWorld();
  const agent = await world.operator();
  world.controls.pause(true);
  world.screen.log.length = 0;
  const calls = [agent.do(typeA), agent.look()];
  await world.clock.advance(MINUTE);
  expect(world.screen.log).toEqual([]);
  world.controls.pause(false);
  for (const call of calls) expect((await world.finish(call)).status).toBe('ok');
});

test.each([
  ['look', (agent) => agent.look({ until: { changed: true } })],
  ['do', (agent) => agent.do([{ action: 'wait', expect: { changed: true } }])],
])('Pause holds a %s that is watching the screen', async (_, watch) => {
  const world = createWorld();
  const call = watch(await world.operator());
  await world.clock.advance(120);
  world.controls.pause(true);
  world.screen.log.length = 0;
  await world.clock.advance(MINUTE);
  expect(world.screen.log).toEqual([]);
  world.controls.pause(false);
  expect((await world.finish(call)).frameId).toBeDefined();
});
