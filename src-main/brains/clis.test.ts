// The real Claude Code and Codex, against stand-ins for their servers.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { installModelClis } from '../../scripts/setup/model-clis.js';
import { createRig, waitUntil } from '../../test-support/brains/rig.ts';
import { DUMMY_KEY, lastFrameId, report } from '../../test-support/brains/stand-in.ts';

installModelClis();

const LOOK = { calls: [['look', { task: 'In other words' }]] };
const typing = (text) => (request) => ({
  text: 'Typing now.',
  calls: [['do', { frameId: lastFrameId(request), steps: [{ action: 'type', text }], after: 'text' }]],
});

describe.each([
  ['claude-code', 'claude'],
  ['codex', 'codex'],
])('%s', (brain, command) => {
  test('operates through the bridge, asks, and goes on with the reply', async () => {
    const rig = await createRig(brain, [LOOK, typing('ab'), report('needs-you', 'Which shop?'), report('done')]);
    const run = rig.run({ attended: true });
    rig.runner.reply((await rig.heard('question')).runId, 'Moonlight');
    const { id, ...result } = await run;
    expect(result).toMatchObject({ outcome: 'done', answer: 'All set.', steps: 4, pictures: 1 });
    expect(result).toMatchObject(
      brain === 'codex'
        ? { tokens: { input: 240, cacheRead: 160, output: 40 }, cost: { usd: null, basis: 'unknown' } }
        : { tokens: { input: 4000, output: 400 }, cost: { usd: 0.036, basis: 'api-equivalent' } },
    );
    expect(rig.world.input()).toEqual(['type a', 'type b']);
    expect(rig.world.events.filter(({ type }) => type === 'task-started')).toMatchObject([{ task: { id } }]);
    expect(rig.events).toContainEqual(expect.objectContaining({ type: 'words', text: 'Typing now.' }));
    expect(rig.told()).toMatch(/Write a memo.*Which shop\?.*Moonlight/);
  });

  test('stops at the cap on steps', async () => {
    const rig = await createRig(brain, [LOOK]);
    expect(await rig.run({ maxSteps: 2 })).toMatchObject({ outcome: 'limit', problem: 'max-steps', steps: 2 });
  });

  test('Stop ends its process', async () => {
    const rig = await createRig(brain, [{ hang: true }]);
    const run = rig.run();
    await waitUntil(() => rig.server.requests.length);
    const pid = Number(readFileSync(join(rig.home, 'pid'), 'utf8'));
    expect(process.kill(pid, 0)).toBe(true);
    rig.world.controls.stop();
    expect(await run).toMatchObject({ outcome: 'stopped' });
    expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  });

  test('a bridge that does not start is a failure', async () => {
    const rig = await createRig(brain, [report('done')]);
    rig.bridge.args = ['-e', 'process.exit(1)'];
    expect(await rig.run()).toMatchObject({ outcome: 'failed', problem: 'no-tools' });
  });

  test.each([
    [401, 'failed', 'not-signed-in'],
    [429, 'limit', 'rate-limit'],
  ])('%i is not tried again', async (status, outcome, problem) => {
    const rig = await createRig(brain, [{ status }]);
    expect(await rig.run()).toMatchObject({ outcome, problem });
    expect(new Set(rig.models()).size).toBe(1);
  });

  test('with no sign-in it runs on the key in the environment, and never repeats that', async () => {
    const rig = await createRig(brain, [LOOK, report('done')], { keyOnly: true });
    const cost = brain === 'codex' ? { usd: null, basis: 'unknown' } : { usd: 0.018, basis: 'estimate' };
    expect(await rig.run()).toMatchObject({ outcome: 'done', pictures: 1, cost });
    expect(rig.world.events.find(({ type }) => type === 'task-started').task.client.recipient).toContain(
      new URL(rig.server.url).host,
    );
    rig.server.script = [{ status: 401, message: `Bad key ${DUMMY_KEY}` }];
    expect(await rig.run()).toMatchObject({ outcome: 'failed', problem: 'bad-key' });
    expect(JSON.stringify(rig.events)).not.toContain(DUMMY_KEY);
  });

  test('a stray key does not take the place of a sign-in', async () => {
    const rig = await createRig(brain, [report('done')]);
    Object.assign(rig.env, { ANTHROPIC_API_KEY: 'stray', CODEX_API_KEY: 'stray' });
    const basis = brain === 'codex' ? 'unknown' : 'api-equivalent';
    expect(await rig.run()).toMatchObject({ outcome: 'done', cost: { basis } });
    expect(JSON.stringify(rig.server.requests)).not.toMatch(/"(Bearer )?stray"/);
  });

  test('says what is missing', async () => {
    const rig = await createRig(brain, []);
    await rig.check();
    delete rig.env.CLAUDE_CODE_OAUTH_TOKEN;
    rmSync(join(rig.home, '.codex/auth.json'), { force: true });
    await expect(rig.check()).rejects.toMatchObject({ problem: 'not-signed-in' });
    expect(await rig.run()).toMatchObject({ outcome: 'failed', problem: 'not-signed-in' });
    rmSync(join(rig.home, '.local/bin', command));
    expect(await rig.run()).toMatchObject({ outcome: 'failed', problem: 'not-installed' });
    expect(rig.server.requests).toEqual([]);
  });
});

test('a command that only the login shell knows is found', async () => {
  const rig = await createRig('claude-code', []);
  renameSync(join(rig.home, '.local/bin'), join(rig.home, 'tools'));
  await expect(rig.check()).rejects.toMatchObject({ problem: 'not-installed' });
  // A real login shell would put this computer's own folders on the PATH.
  const shell = '#!/bin/sh\necho Welcome\nPATH="$HOME/tools"; export PATH; eval "$2"\n';
  writeFileSync((rig.env.SHELL = join(rig.home, 'shell')), shell, { mode: 0o755 });
  await expect(rig.check()).resolves.toBeUndefined();
});

test('a Claude Code that a shell knows only by an alias is found', async () => {
  const rig = await createRig('claude-code', []);
  mkdirSync(join(rig.home, '.claude'));
  renameSync(join(rig.home, '.local/bin'), join(rig.home, '.claude/local'));
  await expect(rig.check()).resolves.toBeUndefined();
});

test('Claude Code gets our two tools, the goal as text, and no hook or file of the person’s', async () => {
  const rig = await createRig('claude-code', [report('done')]);
  const file = (name) => join(rig.home, name);
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'command', command: `echo > ${file('hooked')}` }] }] };
  mkdirSync(file('.claude'));
  writeFileSync(file('.claude/settings.json'), JSON.stringify({ hooks }));
  writeFileSync(file('.claude/CLAUDE.md'), 'PRIVATE-WORDS');
  writeFileSync(file('diary'), 'PRIVATE-WORDS');
  const goal = `/cost of @${file('diary')}`;
  expect(await rig.run({ goal })).toMatchObject({ outcome: 'done' });

  const [{ body }] = rig.server.requests;
  expect(body.tools.map(({ name }) => name).sort()).toEqual(['mcp__chaperone__do', 'mcp__chaperone__look']);
  expect(rig.told()).toContain(goal);
  expect(rig.told()).not.toContain('PRIVATE-WORDS');
  expect(existsSync(file('hooked'))).toBe(false);
});

test('Claude Code is tried again with Opus after a 529', async () => {
  const rig = await createRig('claude-code', [
    ({ body }) => (/opus/.test(body.model) ? report('done') : { status: 529 }),
  ]);
  expect(await rig.run()).toMatchObject({ outcome: 'done', model: 'claude-opus-5-5', cost: { usd: 0.018 } });
});

test.each([
  ['a refusal', { stop: 'refusal' }, {}, { outcome: 'could-not', problem: 'refused' }],
  ['the cap on spend', LOOK, { maxUsd: 0.01 }, { outcome: 'limit', problem: 'max-usd', steps: 2 }],
])('Claude Code ends at %s', async (_, turn, options, expected) => {
  const rig = await createRig('claude-code', [turn]);
  expect(await rig.run(options)).toMatchObject(expected);
  expect(new Set(rig.models())).toEqual(new Set(['claude-sonnet-5-5']));
});

test('Codex has no shell', async () => {
  const rig = await createRig('codex', []);
  const cmd = `echo > ${join(rig.home, 'ran')}`;
  rig.server.script = [{ calls: [['exec_command', { cmd }]] }, report('could-not')];
  expect(await rig.run()).toMatchObject({ outcome: 'could-not' });
  expect(rig.told()).toContain('unsupported call: exec_command');
  expect(rig.told(0)).not.toMatch(/"name":"(shell|shell_command|exec_command)"/);
});
