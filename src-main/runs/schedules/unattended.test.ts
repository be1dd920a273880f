// A scheduled goal, with the real runner and supervisor. The model's server is a stand-in.
import { expect, onTestFinished, test, vi } from 'vitest';
import { createRig, waitUntil } from '../../../test-support/brains/rig.ts';
import { report } from '../../../test-support/brains/stand-in.ts';
import { createBrains } from '../../brains/index.ts';
import { systemClock } from '../../supervisor/clock.ts';
import { PROMPT_MS } from '../../supervisor/access/rules/state.ts';
import { Player } from '../recipes/player.ts';
import { runUnattended } from './unattended.ts';

const LOOK = { calls: [['look']] };
const SEND = { calls: [['do', { steps: [{ action: 'key', key: 'f5', risk: 'send' }] }]] };

async function start(script, terms) {
  const rig = await createRig('anthropic', script);
  const { recipient } = await rig.located();
  const usual = { brain: 'anthropic', recipient, maxSteps: 9, maxUsd: 1 };
  const schedule = { what: { goal: 'Look' }, terms: { ...usual, ...terms } };
  return { ...rig, outcome: runUnattended(schedule, new Player(rig.world), rig.runner) };
}

test('a goal that may only view raises no prompt, and ends at its budget', async () => {
  const { outcome, world, told } = await start([LOOK, SEND, LOOK], { grant: 'view', maxSteps: 3 });
  expect(await outcome).toBe('limit');
  expect(told()).toContain('off-limits');
  expect([world.events.filter(({ status }) => status?.prompt), world.input()]).toEqual([[], []]);
});

test('one whose brain now has another recipient than was approved sends nothing', async () => {
  const { outcome, world, server } = await start([LOOK], { grant: 'view', recipient: 'Anthropic' });
  expect([await outcome, server.requests, world.screen.log]).toEqual(['failed', [], []]);
});

test.each(['anthropic', 'openai-compatible'])(
  'one with no recipient, as 0.1.0 approved them, sends nothing to a server that %s has been pointed at',
  async (brain) => {
    const { world, runner, server } = await createRig(brain, [LOOK, report('done')]);
    const schedule = { what: { goal: 'Look' }, terms: { brain, grant: 'view' } };
    const outcome = await runUnattended(schedule, new Player(world), runner);
    expect([outcome, server.requests, world.screen.log]).toEqual(['failed', [], []]);
  },
);

test.each([
  ['claude-code', {}],
  ['anthropic', { ANTHROPIC_BASE_URL: 'https://api.anthropic.com/' }],
  ['codex', {}],
  ['codex', { CODEX_API_KEY: 'dummy', OPENAI_BASE_URL: 'https://api.openai.com/v1' }],
])('and it runs while %s with %j goes to its provider', async (brain, env) => {
  const { world, runner } = await createRig('anthropic', []);
  // Only the conversation is a stand-in, since the provider is not to be reached.
  const open = async () => ({ send: async () => report('done').text, close: async () => {} });
  runner.brains[brain] = { ...createBrains(env)[brain], open, check: async () => {} };
  const schedule = { what: { goal: 'Look' }, terms: { brain, grant: 'view' } };
  expect(await runUnattended(schedule, new Player(world), runner)).toBe('done');
});

test('one that keeps trying is ended, and leaves no notice open', async () => {
  const { outcome, world } = await start([LOOK, SEND], { grant: 'view' });
  expect([await outcome, world.prompt()]).toEqual(['needs-you', undefined]);
});

test('an unanswered Confirm ends it as needs-you, whatever the model would say', async () => {
  const { outcome, world } = await start([LOOK, SEND, report('done')], { grant: 'operate' });
  await waitUntil(() => world.prompt()?.kind === 'confirm');
  const later = vi.spyOn(systemClock, 'now').mockImplementation(() => Date.now() + PROMPT_MS);
  onTestFinished(() => later.mockRestore());
  // Any action makes the rules look at the time.
  world.controls.pause(false);
  expect([await outcome, world.input()]).toEqual(['needs-you', []]);
});

test('one that waited behind a stopped run has no outcome of its own', async () => {
  const { outcome, world, runner, server } = await start([{ hang: true }], { grant: 'view' });
  await waitUntil(() => server.requests.length);
  const waiting = runUnattended({ what: { goal: 'Next' }, terms: { grant: 'view' } }, new Player(world), runner);
  world.controls.stop();
  expect([await outcome, await waiting]).toEqual(['stopped', undefined]);
});

test('one that is no longer wanted when its turn comes does not begin', async () => {
  const { outcome, world, runner, server } = await start([report('done')], { grant: 'view' });
  const schedule = { what: { goal: 'Next' }, terms: { grant: 'view' } };
  const waiting = runUnattended(schedule, new Player(world), runner, async () => server.requests.length === 0);
  expect([await outcome, await waiting, server.requests.length]).toEqual(['done', undefined, 1]);
});
