import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ARM_MS } from '../../src-shared/events.ts';
import { coversSite } from '../../src-shared/sites.ts';
import { initialState } from './access/rules/state.ts';
import { transition } from './access/rules/transitions.ts';
import { isWithin } from './access/app-names.ts';
import { createWorld } from '../../test-support/supervisor/world.ts';

// Each client sends input that only it would send, so the screen's log says whose it was.
const CLIENTS = [
  { name: 'a', key: 'a', text: 'AAA', y: 10 },
  { name: 'b', key: 'b', text: 'BBB', y: 20 },
  { name: 'c', key: 'c', text: 'CCC', y: 30 },
];

const stepsFor = ({ key, text, y }) => [
  [{ action: 'type', text }],
  [{ action: 'key', key, repeat: 2 }],
  [{ action: 'click', at: [10, y], risk: 'delete' }],
  [{ action: 'drag', at: [10, y], to: [30, y] }],
  [
    { action: 'keydown', key },
    { action: 'wait', ms: 300 },
    { action: 'click', at: [10, y], risk: 'send' },
  ],
  [{ action: 'move', at: [10, y] }, { action: 'mousedown' }, { action: 'wait', ms: 300 }],
  [
    { action: 'type', text },
    { action: 'wait', ms: 700 },
    { action: 'key', key },
  ],
];

const who = fc.nat(CLIENTS.length - 1);
const weighted = (weight, type, fields = {}) => ({
  weight,
  arbitrary: fc.record({ type: fc.constant(type), ...fields }),
});
const move = fc.oneof(
  weighted(6, 'look', { who, rename: fc.nat(9).map((n) => n === 0) }),
  weighted(12, 'do', { who, steps: fc.nat(6) }),
  weighted(14, 'answer', { yes: fc.nat(11).map((n) => n > 0), wait: fc.constantFrom(0, 500, 500, 500) }),
  weighted(12, 'time', { ms: fc.constantFrom(1, 40, 250, 1100, 1100, 1100, 4000, 61_000, 301_000) }),
  weighted(1, 'cancel', { who }),
  weighted(1, 'leave', { who }),
  weighted(1, 'touch'),
  weighted(1, 'pause', { paused: fc.nat(2).map((n) => n === 0) }),
  weighted(1, 'stop'),
  weighted(2, 'fault', { after: fc.nat(8), kind: fc.constantFrom('throw', 'hang', 'steal', 'touch', 'stop', 'ask') }),
);

test('under any interleaving of tasks, answers and faults, the grants, the lock and the held keys stay sound', async () => {
  const seen = { capture: 0, input: 0, confirm: 0, holders: new Set() };
  await fc.assert(
    fc.asyncProperty(fc.array(move, { minLength: 40, maxLength: 90, size: 'max' }), async (moves) => {
      const world = createWorld();
      const { screen, controls, clock } = world;
      const clients = CLIENTS.map((given) => ({
        ...given,
        api: world.client(given.name),
        cancel: new AbortController(),
      }));
      const calls = [];
      const violations = [];

      // The test keeps its own book of what the person has said, apart from the supervisor's.
      const viewing = new Set();
      const operating = new Set();
      const running = new Set();
      const owner = new Map();
      controls.subscribe((event) => {
        if (event.type === 'task-started') owner.set(event.task.id, event.task.client.name);
        if (event.type === 'task-ended') for (const book of [viewing, operating]) book.delete(event.taskId);
        if (event.type === 'frame' && !viewing.has(event.taskId)) violations.push('a frame without View');
        if (event.type === 'call-started') running.add(event.taskId);
        if (event.type === 'call-ended') running.delete(event.taskId);
        if ([...running].filter((id) => operating.has(id)).length > 1) violations.push('two tasks operate');
        if (event.type === 'status' && isApproval(event.status.prompt) && screen.held.size > 0) {
          violations.push('a prompt opened with something held');
        }
      });
      const answer = (yes) => {
        const prompt = world.prompt();
        if (!prompt) return;
        const book = { view: viewing, operate: operating }[prompt.kind];
        if (yes) book?.add(prompt.task.id);
        world.touch();
        controls.answer(prompt.id, yes);
        if (world.prompt()?.id === prompt.id) book?.delete(prompt.task.id);
        else if (yes && prompt.kind === 'confirm') seen.confirm++;
      };

      let fault;
      screen.hook = (what) => {
        const { holder, prompt } = controls.status();
        if (what === 'capture') {
          seen.capture++;
          if (viewing.size === 0) violations.push('a capture before View');
        } else if (what.startsWith('up ')) {
          if (!screen.held.has(what.slice(3))) violations.push(`${what}, which is not down`);
          return;
        } else {
          seen.input++;
          if (holder) seen.holders.add(owner.get(holder.id));
          const sender = clients.find(
            ({ key, text, y }) => what === `down ${key}` || what === `type ${text[0]}` || what.endsWith(`,${y}`),
          );
          // Once a task has ended, the person's pointer and window go back to where they were.
          const isPutBack = !holder && (what === 'move 5,5' || what.startsWith('focus '));
          if (!isPutBack && !operating.has(holder?.id)) violations.push(`${what} before Operate`);
          if (sender && sender.name !== owner.get(holder?.id)) violations.push(`${what} without the lock`);
          if (isApproval(prompt)) violations.push(`${what} while an approval is open`);
        }
        if (!fault || fault.after-- > 0) return;
        const { kind } = fault;
        fault = undefined;
        if (kind === 'throw' && !what.startsWith('down ')) throw new Error('the system refused');
        if (kind === 'hang' && what === 'capture') return new Promise(() => {});
        if (kind === 'steal') screen.front = screen.front === 'e' ? 'b' : 'e';
        if (kind === 'touch') world.touch();
        if (kind === 'stop') controls.stop();
        if (kind === 'ask') calls.push(world.client('latecomer').look());
      };

      for (const [i, next] of moves.entries()) {
        const client = clients[next.who];
        const signal = client?.cancel.signal;
        if (next.type === 'look') calls.push(client.api.look(next.rename ? { task: `goal ${i}` } : {}, signal));
        if (next.type === 'do') calls.push(client.api.do(stepsFor(client)[next.steps], signal));
        if (next.type === 'answer') await clock.advance(next.wait).then(() => answer(next.yes));
        if (next.type === 'time') await clock.advance(next.ms);
        if (next.type === 'cancel' || next.type === 'leave') {
          client.cancel.abort();
          client.cancel = new AbortController();
        }
        if (next.type === 'leave') client.api.session.leave();
        if (next.type === 'touch') world.touch();
        if (next.type === 'pause') controls.pause(next.paused);
        if (next.type === 'stop') controls.stop();
        if (next.type === 'fault') fault = { ...next };
        await clock.advance(0);
        if (next.type === 'stop' && screen.held.size > 0) violations.push('something is held after Stop');
      }

      // Left alone, every call comes back and every task ends.
      fault = undefined;
      await clock.advance(3 * 60 * 60_000);
      await Promise.all(calls);
      expect(violations).toEqual([]);
      expect([...screen.held]).toEqual([]);
      expect(controls.status()).toMatchObject({ activity: 'idle', tasks: [], prompt: undefined, holder: undefined });
    }),
    { seed: 20_261_231, numRuns: 250 },
  );

  // The runs must have reached the states that the invariants are about.
  expect(seen.capture).toBeGreaterThan(1000);
  expect(seen.input).toBeGreaterThan(500);
  expect(seen.confirm).toBeGreaterThan(10);
  expect([...seen.holders].sort()).toEqual(['a', 'b', 'c']);
});

test('however a family grows and is narrowed, no child ever has more than its parent', () => {
  const choices = { apps: ['Editor', 'Editor Pro', 'Mail'], displays: ['left', 'right'] };
  const some = (names) => fc.option(fc.subarray(names, { minLength: 1 }), { nil: undefined, freq: 2 });
  const scopes = fc.record({
    apps: some(choices.apps),
    displays: some(choices.displays),
    sites: some(['a.example', 'shop.a.example', 'a.example:8080', 'b.example']),
  });
  const changes = fc.record({ type: fc.constantFrom('start', 'describe', 'answer'), who: fc.nat(), scope: scopes });
  fc.assert(
    fc.property(fc.array(changes, { maxLength: 15, size: 'max' }), (moves) => {
      let [state, now] = [initialState, 0];
      const apply = (action) => (state = transition(state, action, (now += ARM_MS)));
      const client = { kind: 'mcp', name: 'a' };
      apply({ type: 'start', info: { id: 'root', client }, mayOperate: true });
      for (const [i, { type, who, scope }] of moves.entries()) {
        const ids = Object.keys(state.tasks);
        const [id, taskId] = [`move ${i}`, ids[who % ids.length]];
        if (type === 'start') apply({ type, info: { id, parent: taskId, client, ...scope }, mayOperate: true });
        if (type === 'describe') apply({ type, taskId, change: scope });
        if (type === 'answer') {
          const prompt = { id, kind: 'view', surface: 'desktop', task: state.tasks.root.info, choices };
          apply({ type: 'ask', taskId: 'root', prompt });
          apply({ type, promptId: id, yes: true, narrowTo: scope });
        }
        for (const { info } of Object.values(state.tasks).filter(({ info }) => info.parent)) {
          const { apps, displays, sites } = state.tasks[info.parent].info;
          expect(isWithin(info.apps, apps) && isWithin(info.displays, displays)).toBe(true);
          expect(isWithin(info.sites, sites, coversSite)).toBe(true);
        }
      }
    }),
    { seed: 20_261_231, numRuns: 200 },
  );
});

const isApproval = (prompt) => prompt !== undefined && prompt.kind !== 'hands-off';
