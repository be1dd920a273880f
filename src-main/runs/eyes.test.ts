import { expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../test-support/supervisor/world.ts';
import { filterFor } from './eyes.ts';

const WORD = 'Moonlight';
const never = new AbortController().signal;

/** A client that joins a task with these eyes, or a child of that task, as a brain in another process does. */
async function heldTo(eyes, { child = false } = {}) {
  const world = createWorld({ readers: [treeOf({ e: [elementOf('cell', WORD)] })] });
  const { task } = world.startTask({
    client: { kind: 'app', name: 'Test' },
    goal: 'See',
    grant: 'operate',
    filter: filterFor(eyes),
  });
  let agent = world.client('agent', task.token);
  if (child) agent = world.client('child', (await world.finish(agent.look({ delegate: {} }))).token);
  const whole = async (call) => (await world.finish(call), call);
  const look = (request = {}) => whole(agent.look(request));
  const act = (request) => whole(agent.session.do({ frameId: agent.frameId, ...request }, never));
  /** Every way to a frame: each mode, after a step, and with a frame that has ended. */
  async function replies() {
    const all = [];
    for (const mode of [undefined, 'text', 'hybrid', 'visual']) {
      const request = { steps: [{ action: 'click', at: [10, 10] }], after: mode };
      all.push(await look({ mode }), await act(request), await act(request));
    }
    return all;
  }
  return { world, look, act, replies };
}

const hasWord = ({ result }) => JSON.stringify(result).includes(WORD);

test('with both eyes, a task gets what it asks for', async () => {
  const reply = await (await heldTo('both')).look();
  expect([hasWord(reply), !!reply.picture]).toEqual([true, true]);
});

test.each([
  ['text', false],
  ['text', true],
  ['picture', false],
  ['picture', true],
])('held to %s, a task gets nothing else, whatever it asks for (as a child: %s)', async (eyes, child) => {
  const replies = await (await heldTo(eyes, { child })).replies();
  const seen = replies.map((reply) => ({ text: hasWord(reply), picture: !!reply.picture }));
  expect(seen).toEqual(Array(12).fill({ text: eyes === 'text', picture: eyes === 'picture' }));
});

test('held to pictures, a task gets no text in place of a failed capture', async () => {
  const { world, look } = await heldTo('picture');
  world.screen.hook = () => Promise.reject(new Error('No capture'));
  const reply = await look();
  expect(reply.result.limits.join()).toContain('No picture');
  expect(hasWord(reply)).toBe(false);
});

test.each([
  ['look', { find: WORD }],
  ['look', { marks: true }],
  ['look', { until: { text: WORD } }],
  ['act', { steps: [{ action: 'click', at: { text: WORD } }] }],
  ['act', { steps: [{ action: 'drag', at: [10, 10], to: { selector: 'a' } }] }],
  ['act', { steps: [{ action: 'select', at: [10, 10], option: WORD }] }],
  ['act', { steps: [{ action: 'key', key: 'f2', expect: { gone: WORD } }] }],
])('held to pictures, a task cannot ask where a text is: %s %j', async (tool, request) => {
  const task = await heldTo('picture');
  await task.look();
  const { block } = (await task[tool](request)).result;
  expect(block).toMatchObject({ reason: 'invalid', next: expect.stringContaining('pictures only') });
  expect(task.world.input()).toEqual([]);
});
