// The real command, socket, runner and supervisor, on a simulated screen and against a scripted server.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { BIN, createRig, waitUntil } from '../../test-support/brains/rig.ts';
import { picturesIn } from '../../test-support/brains/messages-stand-in.ts';
import { report } from '../../test-support/brains/stand-in.ts';
import { Connection } from '../gateway/connection.ts';

const SUITE = `name: Own
tasks:
  - name: note
    values: { word: { from: 100000, to: 999999 } }
    goal: Type {{word}}
    reset: ': > note'
    score: '[ "$(cat note)" = "$VALUE_word" ] && echo 6 || echo 0'
`;

const LOOK = { calls: [['look']] };
const CLAIM = report('done');
const TYPE = ({ body }) => ({
  calls: [['do', { steps: [{ action: 'type', text: body.messages[0].content.slice(5) }] }]],
});
const TWO_ARMS = ['--arm', 'anthropic', '--arm', 'anthropic'];

async function evaluate(script, words, suite = SUITE) {
  const rig = await createRig('anthropic', script);
  const at = (name) => join(rig.home, name);
  writeFileSync(at('suite.yaml'), suite);
  rig.world.screen.hook = (what) => what.startsWith('type ') && appendFileSync(at('note'), what.slice(5));
  const child = spawn(process.execPath, [BIN, 'eval', at('suite.yaml'), '--out', at('out'), ...words], {
    env: rig.bridge.env,
  });
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]).then(
    ([[code], stdout, stderr]) => {
      const written = existsSync(at('out')) && JSON.parse(readFileSync(at('out/report.json'), 'utf8'));
      return {
        code,
        stdout,
        stderr,
        ...written,
        fates: written.runs?.map(({ arm, verdict, apart }) => `${arm} ${verdict ?? apart.why}`),
      };
    },
  );
  return { ...rig, child, ended };
}

test('arms alternate, each from a reset start with the same values, and the end state gives the score', async () => {
  const rig = await evaluate([LOOK, TYPE, CLAIM], [...TWO_ARMS, '--rounds', '2', '--seed', '1', '--json']);
  await rig.answer('view', true);
  await rig.answer('operate', true);
  const { code, stdout, fates, runs } = await rig.ended;
  expect(fates).toEqual(['A right', 'B madeUp', 'B madeUp', 'A madeUp']);
  expect(runs.map(({ score }) => score)).toEqual([6, 0, 0, 0]);
  const [first, same, next] = runs.map(({ values }) => values.word);
  expect([same === first, next === first]).toEqual([true, false]);
  expect(runs[0].calls).toBe(2);
  expect(runs[0].result.time.humanMs).toBeGreaterThanOrEqual(1_000);
  expect([code, JSON.parse(stdout).runs]).toEqual([0, runs]);
});

test('a text arm has no picture tools, and gets no picture if it calls one anyway', async () => {
  const rig = await evaluate(
    [{ calls: [['screenshot']] }, CLAIM],
    ['--arm', 'anthropic,text', '--arm', 'anthropic,picture', '--rounds', '1'],
  );
  await rig.answer('view', true);
  expect((await rig.ended).code).toBe(0);
  const [, textArm, pictureArm] = rig.server.requests.map(({ body }) => body);
  expect(picturesIn(textArm)).toEqual([]);
  expect(textArm.tools.map(({ name }) => name)).toEqual(['look', 'do']);
  expect(pictureArm.tools).toEqual([{ type: 'computer_toolset_20260801' }]);
});

test('no other model stands in for one that broke, and three such runs end the evaluation', async () => {
  const rig = await evaluate([{ status: 400 }], ['--arm', 'anthropic', '--rounds', '9']);
  expect(await rig.ended).toMatchObject({
    code: 1,
    ending: 'failing',
    finding: 'nothing',
    fates: Array(3).fill('A brain'),
  });
  expect(rig.models()).toEqual(Array(3).fill('claude-sonnet-5-5'));
});

test('the arms share one cap, and the run that it cuts is set apart', async () => {
  // A turn costs $0.009.
  const rig = await evaluate([CLAIM, CLAIM, { calls: [['nothing']] }], [...TWO_ARMS, '--max-usd', '0.036']);
  const ended = await rig.ended;
  expect(ended).toMatchObject({
    code: 1,
    ending: 'cap',
    chargedUsd: 0.036,
    fates: ['A madeUp', 'B madeUp', 'B limit'],
  });
  expect(rig.server.requests).toHaveLength(4);
});

test.each([
  ['Ctrl-C', (rig) => rig.child.kill('SIGINT')],
  ['Stop', (rig) => rig.world.controls.stop()],
  ['Deny', (rig) => rig.answer('view', false)],
])('%s ends the evaluation, with a report of what was finished', async (_, end) => {
  const rig = await evaluate([report('could-not'), LOOK], TWO_ARMS);
  await waitUntil(() => rig.world.prompt());
  await end(rig);
  const { stdout, ...ended } = await rig.ended;
  expect(ended).toMatchObject({ code: 1, ending: 'stopped', fates: ['A unconfirmed', 'B person'] });
  expect(stdout).toContain('stopped early');
  expect([rig.world.controls.status().tasks, rig.world.screen.log]).toEqual([[], []]);
});

test("a reset that leaves another start is the suite's fault, and no model is paid for it", async () => {
  const suite = SUITE.replace(/reset:.*/s, 'reset: echo >> resets\n    score: wc -l < resets\n');
  const rig = await evaluate([CLAIM], [...TWO_ARMS, '--rounds', '1'], suite);
  const { fates, runs } = await rig.ended;
  expect(fates).toEqual(['A madeUp', 'B fault']);
  expect(runs[1].apart.detail).toBe('The reset left a score of 2, where the first arm began with 1.');
  expect(rig.server.requests).toHaveLength(1);
});

test.each([
  [['--arm', 'anthropic,pictures'], SUITE, 'BRAIN[,MODEL][,EYES]'],
  [[], SUITE.replace('score:', 'scor:'), 'suite.yaml: line 7: tasks[0].scor'],
])('a mistake starts nothing (%#)', async (words, suite, message) => {
  const rig = await evaluate([CLAIM], words, suite);
  expect(await rig.ended).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect([rig.server.requests, existsSync(join(rig.home, 'note'))]).toEqual([[], false]);
});

const TRIAL = { goal: 'Go', brain: 'anthropic', model: 'scripted', eyes: 'both', maxSteps: 9, maxUsd: 1 };
const ON_STAGE = { ...TRIAL, stage: { name: 'memo', seed: 1 } };

async function overSocket(script, openStage = undefined) {
  const rig = await createRig('anthropic', script, { openStage });
  const connection = await Connection.open(rig.home, { kind: 'shell', name: 'shell' });
  return { ...rig, ask: (request) => connection.ask('eval:trial', request) };
}

test.each([{ grant: 'operate' }, { unattended: true }, { reset: 'true' }, { stage: { name: '../index', seed: 1 } }])(
  'the socket takes no %j',
  async (more) => {
    const rig = await overSocket([CLAIM]);
    await expect(rig.ask({ ...TRIAL, ...more })).rejects.toThrow(Object.keys(more)[0]);
    expect(rig.server.requests).toEqual([]);
  },
);

test('a run on a stage is narrowed to it, and a stage that has gone is our fault', async () => {
  const close = () => Promise.reject(new Error('Gone.'));
  const rig = await overSocket([LOOK, CLAIM], async () => ({ app: 'Editor', close }));
  const trial = rig.ask(ON_STAGE);
  expect((await rig.answer('view', true)).task.apps).toEqual(['Editor']);
  expect(await trial).toMatchObject({ apart: { why: 'fault', detail: 'Gone.' }, last: false });
});

test('Stop holds while a stage is opening, and nothing is sent to the model', async () => {
  const rig = await overSocket([CLAIM], async (_name, _seed, signal) => {
    rig.world.controls.stop();
    signal.throwIfAborted();
  });
  expect(await rig.ask(ON_STAGE)).toMatchObject({ apart: { why: 'person' }, last: true });
  expect(rig.server.requests).toEqual([]);
});

test('a text arm can click a position, with no screenshot to aim in', async () => {
  const rig = await overSocket([LOOK, { calls: [['do', { steps: [{ action: 'click', at: [10, 10] }] }]] }, CLAIM]);
  const trial = rig.ask({ ...TRIAL, eyes: 'text' });
  await rig.answer('view', true);
  await rig.answer('operate', true);
  expect(await trial).toMatchObject({ sentInput: true, result: { pictures: 0 } });
  expect(rig.world.input()).toContain('down left');
});

test('a denied Confirm ends its run and sets it apart, the evaluation may go on, and a wait is no input', async () => {
  const send = {
    calls: [
      [
        'do',
        {
          steps: [
            { action: 'wait', ms: 0 },
            { action: 'key', key: 'f5', risk: 'send' },
          ],
        },
      ],
    ],
  };
  const rig = await overSocket([LOOK, send, CLAIM]);
  const trial = rig.ask(TRIAL);
  await rig.answer('view', true);
  await rig.answer('operate', true);
  await rig.answer('confirm', false);
  expect(await trial).toMatchObject({ apart: { why: 'person', cause: 'no' }, last: false, sentInput: false });
  expect(rig.server.requests).toHaveLength(2);
});
