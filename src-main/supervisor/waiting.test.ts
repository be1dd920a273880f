// A client that gives up after a minute, on a simulated screen and clock.
import { expect, onTestFinished, test, vi } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../test-support/supervisor/world.ts';
import { PROMPT_MS } from './access/rules/state.ts';
import { LAPSE_MS } from './access/waiting-calls.ts';
import { Assessor } from './risk/assessor.ts';

const PATIENCE_MS = 45_000;
const NEVER = new AbortController().signal;
const SEND = { action: 'click', at: { text: 'Send' }, risk: 'send' };
const SCROLL = { action: 'scroll', direction: 'down', amount: 1 };

async function start() {
  const button = elementOf('button', 'Send');
  const world = createWorld({ readers: [treeOf({ e: [button] })] });
  const agent = await world.operator();
  const { frameId } = agent;
  const begin = (steps, more = {}, signal = NEVER) =>
    agent.session.do({ frameId, steps, ...more }, signal, PATIENCE_MS);
  const count = (what) => world.input().filter((each) => each === what).length;
  return {
    world,
    agent,
    button,
    begin,
    call: (steps, more = {}) => world.finish(begin(steps, more)),
    /** How many scrolls and clicks have gone out. */
    sent: () => [count('scroll down'), count('down left')],
  };
}

const states = ({ steps }) => steps.map(({ state }) => state);

test('the prompt stays open, a yes sends nothing until the same call comes, and each step runs once', async () => {
  const { world, call, sent } = await start();
  const first = await call([SCROLL, SEND], { intent: 'Send it' });
  expect([first.block.reason, states(first)]).toEqual(['waiting', ['sent', 'not-run']]);
  const { id } = world.prompt();
  for (let again = 0; again < 3; again++) {
    expect((await call([SCROLL, SEND])).block).toMatchObject({ reason: 'waiting', handsOff: undefined });
  }
  expect(world.prompt().id).toBe(id);

  await world.answer(true);
  await world.clock.advance(LAPSE_MS - 1_000);
  expect(sent()).toEqual([1, 0]);
  const last = await call([{ ...SCROLL, at: null }, SEND], { intent: 'In other words' });
  expect([last.status, states(last), sent()]).toEqual(['ok', ['sent', 'sent'], [1, 1]]);
  expect([(await call([SCROLL, SEND])).block.reason, sent()]).toEqual(['stale-frame', [1, 1]]);
});

test.each([
  ['the target has changed', ({ button }) => (button.text = 'Send to all'), 'target-moved'],
  ['the screen is locked', ({ world }) => (world.screen.health.locked = true), 'screen-locked'],
  ['the person has pressed Stop', ({ world }) => world.controls.stop(), 'stopped'],
])('a yes is checked anew when the call comes again: %s', async (_, change, reason) => {
  const rig = await start();
  await rig.call([SEND]);
  await rig.world.answer(true);
  await rig.world.clock.advance(20_000);
  change(rig);
  expect([(await rig.call([SEND])).block.reason, rig.sent()]).toEqual([reason, [0, 0]]);
});

test.each([
  ['a minute has passed', (clock) => clock.advance(LAPSE_MS)],
  ['the computer has slept through that minute', (clock) => clock.advance(0).then(() => (clock.time += LAPSE_MS))],
])('a yes has lapsed once %s, and the steps that ran are told', async (_, pass) => {
  const { world, call, sent } = await start();
  await call([SCROLL, SEND]);
  await world.answer(true);
  await pass(world.clock);
  const result = await call([SCROLL, SEND]);
  expect(result.block).toMatchObject({ reason: 'unanswered', step: 1, next: expect.stringContaining('has lapsed') });
  expect([states(result), sent()]).toEqual([
    ['sent', 'not-run'],
    [1, 0],
  ]);
});

test('a call that lapsed before any step ran asks again', async () => {
  const { world, call, sent } = await start();
  await call([SEND]);
  await world.answer(true);
  await world.clock.advance(LAPSE_MS);
  expect([(await call([SEND])).block.reason, world.prompt().kind, sent()]).toEqual(['waiting', 'confirm', [0, 0]]);
});

function takeEachTargetForAMenuItem() {
  const { assess } = Assessor.prototype;
  const inMenu = vi.spyOn(Assessor.prototype, 'assess').mockImplementation(async function (...args) {
    const real = await assess.apply(this, args);
    return { ...real, effect: { ...real.effect, inMenu: true } };
  });
  onTestFinished(() => inMenu.mockRestore());
}

test.each([
  ['another call', 5_000, [SEND, SCROLL]],
  ['the same call after its minute', LAPSE_MS + 5_000, [SEND]],
])('a yes to a menu item that came just before `waiting` is not kept for %s', async (_, away, steps) => {
  takeEachTargetForAMenuItem();
  const { world, begin, call, sent } = await start();
  const first = begin([SEND]);
  await world.clock.advance(PATIENCE_MS - 500);
  world.screen.person.at = world.clock.time;
  world.controls.answer(world.prompt().id, true);
  expect((await world.finish(first)).block.reason).toBe('waiting');
  await world.clock.advance(away);
  expect([(await call(steps)).block?.reason, sent()]).toEqual(['waiting', [0, 0]]);
});

test('a yes to a menu item, which outlasts its call, is not kept for another when it came meanwhile', async () => {
  takeEachTargetForAMenuItem();
  const { world, call, sent } = await start();
  await call([SEND]);
  await world.answer(true);
  await world.clock.advance(5_000);
  expect([(await call([SEND, SCROLL])).block?.reason, sent()]).toEqual(['waiting', [0, 0]]);
});

test('another call withdraws the prompt, hears what ran, and gets nothing from a yes', async () => {
  const { world, agent, call, sent } = await start();
  await call([SCROLL, SEND]);
  expect((await world.finish(agent.look())).limits).toContainEqual(expect.stringContaining('steps: sent, not-run.'));
  expect(world.prompt()).toBeUndefined();

  const { frameId } = agent;
  await call([SEND], { frameId });
  await world.answer(true);
  expect((await call([SEND, SCROLL], { frameId })).block.reason).toBe('waiting');
  expect([world.prompt().kind, sent()]).toEqual(['confirm', [1, 0]]);
});

test.each([
  ['denied', (world) => world.answer(false)],
  ['unanswered', (world) => world.clock.advance(PROMPT_MS - PATIENCE_MS)],
])('a prompt that is %s meanwhile is told to the same call', async (reason, answer) => {
  const { world, call, sent } = await start();
  await call([SEND]);
  await answer(world);
  expect([(await call([SEND])).block.reason, sent()]).toEqual([reason, [0, 0]]);
});

test('a long call stops between its steps, and one that has ended meanwhile gives its result', async () => {
  const { world, agent, call, sent } = await start();
  const wait = { action: 'wait', ms: 50_000 };
  expect((await call([SCROLL, wait, SCROLL])).block.reason).toBe('waiting');
  await world.clock.advance(30_000);
  expect(sent()).toEqual([1, 0]);
  expect([(await call([SCROLL, wait, SCROLL])).status, sent()]).toEqual(['ok', [2, 0]]);

  await world.finish(agent.look());
  const { frameId } = agent;
  await call([SCROLL, wait], { frameId });
  await world.clock.advance(10 * LAPSE_MS);
  expect([(await call([SCROLL, wait], { frameId })).status, sent()]).toEqual(['ok', [3, 0]]);
});

test('a result that has lain for over a minute says that its screen is old', async () => {
  const { world, call } = await start();
  const steps = [SCROLL, { action: 'wait', ms: 50_000 }];
  await call(steps);
  await world.clock.advance(10 * LAPSE_MS);
  expect((await call(steps)).limits).toContainEqual(expect.stringContaining('over a minute ago'));
});

test('another call hears of the block that ended the first', async () => {
  const { world, agent, call } = await start();
  await call([{ ...SCROLL, expect: { text: 'Saved' }, timeoutMs: 50_000 }]);
  await world.clock.advance(30_000);
  expect((await world.finish(agent.look())).limits).toContainEqual(expect.stringContaining('no-effect'));
});

test('a call that is refused at once still hears of the step that it has cut short', async () => {
  const { world, call } = await start();
  world.screen.hook = (what) => what.startsWith('type') && new Promise((done) => world.clock.after(8_000, done));
  expect((await call([{ action: 'type', text: 'abcdefghij' }])).block.reason).toBe('waiting');
  expect((await call([])).limits).toContainEqual(expect.stringContaining('steps: unknown.'));
});

test('the person’s note is not spent on `waiting`, and holds back the next step', async () => {
  const { world, agent, begin, call, sent } = await start();
  const steps = [{ action: 'wait', ms: 50_000 }, SCROLL];
  const first = begin(steps);
  await world.clock.advance(10_000);
  world.controls.leaveNote(agent.session.task.id, 'Not that one');
  await world.finish(first);
  expect([await call(steps), sent()]).toMatchObject([
    { block: { reason: 'taken-over' }, note: 'Not that one' },
    [0, 0],
  ]);
});

test('cancelling the call that came again withdraws its prompt', async () => {
  const { world, call, begin } = await start();
  await call([SEND]);
  const cancel = new AbortController();
  const again = begin([SEND], {}, cancel.signal);
  await world.clock.advance(1_000);
  cancel.abort();
  expect([(await world.finish(again)).block.reason, world.prompt()]).toEqual(['stopped', undefined]);
});

test('after Allow, nothing is captured or sent until the call comes again, from any session of the task', async () => {
  const world = createWorld();
  const first = world.client();
  expect((await world.finish(first.session.look({ task: 'Read' }, NEVER, PATIENCE_MS))).block.reason).toBe('waiting');
  await world.answer(true);
  await world.clock.advance(30_000);
  expect(world.screen.log).toEqual([]);
  const second = world.client('agent', first.session.task.token);
  const { frameId } = await world.finish(second.look({ task: 'Read' }));

  await world.finish(first.session.do({ frameId, steps: [SCROLL] }, NEVER, PATIENCE_MS));
  await world.answer(true);
  await world.clock.advance(30_000);
  expect(world.input()).toEqual([]);
  expect((await world.finish(second.do([SCROLL]))).status).toBe('ok');
  expect(world.input().filter((what) => what === 'scroll down')).toHaveLength(1);
});
