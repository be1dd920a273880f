import { execFile } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BIN, createRig, waitUntil } from '../../test-support/brains/rig.ts';
import { chatStandIn } from '../../test-support/brains/chat-stand-in.ts';
import { report } from '../../test-support/brains/stand-in.ts';
import { Connection } from '../gateway/connection.ts';
import { systemClock } from '../supervisor/clock.ts';
import { PROMPT_MS, SILENCE_MS } from '../supervisor/access/rules/state.ts';

const [SONNET, OPUS] = ['claude-sonnet-5-5', 'claude-opus-5-5'];
const LOOK = { calls: [['look']] };
const BREAKS = { status: 400 };
const doing = (...steps) => ({ calls: [['do', { steps }]] });
const SEND = doing({ action: 'key', key: 'f5', risk: 'send' });
const rigOf = (...script) => createRig('anthropic', script);

test('a brain that broke is followed once by Opus, which is told what was done', async () => {
  const verified = ['The memo is there'];
  const rig = await rigOf(LOOK, doing({ action: 'key', key: 'f2' }), BREAKS, report('done', 'Saved.', { verified }));
  const result = await rig.run({ alreadyDone: 'Opened the editor' });
  expect(result).toMatchObject({ outcome: 'done', answer: 'Saved.', verified, model: OPUS, cost: { usd: 0.036 } });
  expect(rig.models()).toEqual([SONNET, SONNET, SONNET, OPUS]);
  expect(rig.server.requests[3].body.messages).toEqual([
    { role: 'user', content: expect.stringMatching(/^Write a memo.*Opened the editor.*"f2","state":"sent"/s) },
  ]);
  const told = rig.events.filter(({ type }) => type !== 'usage');
  expect(told.map(({ type }) => type)).toEqual(['started', 'retry', 'words', 'ended']);
  expect(new Set(told.map(({ runId }) => runId))).toEqual(new Set([result.id]));
  expect(rig.world.controls.status().tasks).toEqual([]);
});

test.each([
  ['an honest could-not', [report('could-not')], {}, 'could-not'],
  ['a step that it could not confirm', [report('done', 'Sent.', { unverified: ['Delivery'] })], {}, 'done'],
  ['words with no report', [{ text: 'Done!' }], {}, 'ended'],
  ['a question with nobody to reply', [report('needs-you')], {}, 'needs-you'],
  ['the failure of a model that the person chose', [BREAKS], { model: 'claude-haiku-5-5' }, 'failed'],
  ['a failure in the last step that is allowed', [{ ...LOOK, cut: true }], { maxSteps: 1 }, 'failed'],
])('%s is not tried again', async (_, script, options, outcome) => {
  const rig = await rigOf(...script);
  expect(await rig.run(options)).toMatchObject({ outcome });
  expect(rig.server.requests).toHaveLength(1);
});

test.each([
  ['a denied Operate', [LOOK, SEND], 'view', 'operate', false],
  ['a denied Confirm', [LOOK, SEND], 'operate', 'confirm', false],
  ['an irreversible step', [LOOK, SEND], 'operate', 'confirm', true],
])('a failure after %s is not tried again', async (_, script, grant, kind, yes) => {
  const rig = await rigOf(...script, BREAKS);
  const run = rig.run({ grant });
  await rig.answer(kind, yes);
  expect(await run).toMatchObject({ outcome: 'failed', problem: 'broke' });
  expect(rig.models()).not.toContain(OPUS);
  expect(rig.world.input().includes('down f5')).toBe(yes);
});

test.each([
  [{ maxSteps: 3 }, 3, { problem: 'max-steps' }],
  [{ maxUsd: 0.02 }, 3, { problem: 'max-usd', cost: { usd: 0.027 } }],
  [{ maxUsd: 0.02, model: 'claude-new' }, 2, { problem: 'max-usd', cost: { usd: null, basis: 'unknown' } }],
])('the cap %j holds after %i requests', async (caps, requests, expected) => {
  const rig = await rigOf(LOOK);
  expect(await rig.run(caps)).toMatchObject({ outcome: 'limit', ...expected });
  expect(rig.server.requests).toHaveLength(requests);
});

test('a reply continues the run, and waiting for it is the person’s time', async () => {
  const rig = await rigOf(LOOK, report('needs-you', 'Which shop?'), report('done'));
  const run = rig.run({ attended: true });
  const question = await rig.heard('question');
  expect(question.text).toBe('Which shop?');
  expect(rig.runner.reply('another run', 'No')).toBe(false);
  await waitUntil(() => Date.now() > question.time + 50);
  expect(rig.runner.reply(question.runId, 'Moonlight')).toBe(true);
  const { outcome, time } = await run;
  expect(outcome).toBe('done');
  expect(time.humanMs).toBeGreaterThanOrEqual(50);
  expect(rig.server.requests[2].body.messages.at(-1)).toEqual({ role: 'user', content: 'Moonlight' });
});

test.each([
  [true, 'done', 6],
  [false, 'stopped', 5],
])('after the hands-off notice, Continue: %s ends as %s', async (yes, outcome, requests) => {
  const blocked = doing({ action: 'key', key: 'f24' });
  const rig = await rigOf(LOOK, blocked, blocked, blocked, report('could-not', 'Blocked.'), report('done'));
  const run = rig.run();
  await rig.heard('words');
  await rig.answer('hands-off', yes);
  expect(await run).toMatchObject({ outcome });
  expect(rig.server.requests).toHaveLength(requests);
  expect(rig.told().includes('has pressed Continue')).toBe(yes);
});

const BLOCKED = doing({ action: 'key', key: 'f24' });

test.each([
  ['view-unanswered', 'needs-you', [LOOK], { grant: undefined }, (rig) => rig.world.prompt(), PROMPT_MS],
  [
    'held-up',
    'needs-you',
    [LOOK, BLOCKED, BLOCKED, BLOCKED, { hang: true }],
    {},
    (rig) => rig.server.requests[4],
    SILENCE_MS,
  ],
  ['silent', 'failed', [{ hang: true }], {}, (rig) => rig.server.requests[0], SILENCE_MS],
])('a task that expires as %s ends as %s', async (problem, outcome, script, options, isWaiting, ms) => {
  const rig = await rigOf(...script);
  const run = rig.run(options);
  await waitUntil(() => isWaiting(rig));
  const later = vi.spyOn(systemClock, 'now').mockImplementation(() => Date.now() + ms);
  onTestFinished(() => later.mockRestore());
  // Any action makes the rules look at the time.
  rig.world.controls.pause(false);
  expect(await run).toMatchObject({ outcome, problem });
});

test('whatever the model says passes through the supervisor’s scrubbing', async () => {
  const claims = { verified: ['hunter2 works'], unverified: ['hunter2 is kept'] };
  const rig = await rigOf({ ...LOOK, text: 'I typed hunter2.' }, report('done', 'It is hunter2.', claims));
  rig.world.scrub = (_taskId, text) => text.replaceAll('hunter2', '***');
  expect(await rig.run()).toMatchObject({ answer: 'It is ***.' });
  expect(JSON.stringify(rig.events)).not.toContain('hunter2');
});

test('runs take turns, in order', async () => {
  const rig = await rigOf(LOOK, report('done'));
  const runs = ['First', 'Second'].map((goal) => rig.run({ goal }));
  expect(rig.runner.queued).toBe(1);
  await Promise.all(runs);
  const marks = rig.events.filter(({ type }) => type === 'started' || type === 'ended');
  expect(marks.map(({ goal, type }) => goal ?? type)).toEqual(['First', 'ended', 'Second', 'ended']);
});

test('Stop ends the run and those that wait, but not the next', async () => {
  const rig = await rigOf({ hang: true }, report('done'));
  const runs = [rig.run(), rig.run()];
  await waitUntil(() => rig.server.requests.length);
  rig.world.controls.stop();
  expect(await Promise.all(runs)).toMatchObject([{ outcome: 'stopped' }, { outcome: 'stopped' }]);
  expect(rig.server.requests).toHaveLength(1);
  expect(await rig.run()).toMatchObject({ outcome: 'done' });
});

const shell = (rig) => Connection.open(rig.home, { kind: 'shell', name: 'shell' });

test('a run from the socket has no grant, says where pictures go, and a denial follows the shell', async () => {
  const rig = await rigOf(LOOK, report('could-not'));
  const connection = await shell(rig);
  await expect(connection.ask('run', { goal: 'Memo', grant: 'operate' })).rejects.toThrow('grant');
  const run = connection.ask('run', { goal: 'Memo' });
  const { task } = await rig.answer('view', false);
  expect(task.client).toEqual({ kind: 'shell', name: 'Anthropic API', recipient: new URL(rig.server.url).host });
  expect(await run).toMatchObject({ outcome: 'stopped', answer: 'You did not allow viewing.' });
  expect(await connection.ask('run', { goal: 'Again' })).toMatchObject({ outcome: 'stopped', steps: 0 });
  expect(rig.world.screen.log).toEqual([]);
  expect(rig.models()).toEqual([SONNET]);
});

test('the socket can answer its own run’s question and no other, and its run ends when it leaves', async () => {
  const rig = await rigOf(report('needs-you'), report('done'), report('needs-you'), { hang: true });
  const connection = await shell(rig);
  void rig.run({ attended: true });
  const { runId } = await rig.heard('question');
  expect(await connection.ask('run-reply', { runId, text: 'Send it all' })).toBe(false);
  rig.runner.reply(runId, 'Yes');

  const onProgress = (event) =>
    event.type === 'question' && void connection.ask('run-reply', { runId: event.runId, text: 'Mine' });
  const left = connection.ask('run', { goal: 'Memo', attended: true }, { onProgress }).catch(() => {});
  await waitUntil(() => rig.server.requests.length === 4);
  expect(rig.told()).toContain('Mine');
  connection.close();
  await Promise.all([left, rig.runner.idle()]);
  expect(rig.events.at(-1).result.outcome).toBe('ended');
});

test('chaperone run exits with 0 only for done', async () => {
  const rig = await rigOf(report('done', 'Saved.\u001b[2J', { unverified: ['The date'] }), report('could-not'));
  const cli = (...args) =>
    new Promise((resolve) =>
      execFile(process.execPath, [BIN, 'run', ...args], { env: rig.bridge.env }, (error, stdout) =>
        resolve({ code: error?.code ?? 0, stdout }),
      ),
    );
  const done = await cli('Memo');
  expect(done).toEqual({ code: 0, stdout: expect.stringMatching(/^done: Saved.*Not verified: The date.*\$0\.009/s) });
  expect(done.stdout).not.toContain('\u001b');
  const { code, stdout } = await cli('Memo', '--json');
  expect([code, JSON.parse(stdout).outcome]).toEqual([1, 'could-not']);
  expect(await cli('Memo', '--max-usd', 'lots')).toEqual({ code: 2, stdout: '' });
});

test('a redirect takes neither the screen nor the key to another server', async () => {
  const rig = await rigOf(report('done'));
  const redirecting = await chatStandIn([], { redirectsTo: rig.server.url });
  onTestFinished(redirecting.close);
  rig.env.ANTHROPIC_BASE_URL = redirecting.url;
  expect([(await rig.run()).outcome, rig.server.requests]).toEqual(['failed', []]);
  expect(redirecting.headers).not.toEqual([]);
});
