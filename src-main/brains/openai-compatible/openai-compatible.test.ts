// The real SDK, runner and supervisor, against a stand-in for each kind of server.
import http from 'node:http';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { chatStandIn, MODEL, picturesIn } from '../../../test-support/brains/chat-stand-in.ts';
import { createRig, waitUntil } from '../../../test-support/brains/rig.ts';
import { DUMMY_KEY, lastFrameId, report } from '../../../test-support/brains/stand-in.ts';
import { elementOf, treeOf } from '../../../test-support/supervisor/world.ts';

const RUNNERS = ['ollama', 'lm-studio', 'llama.cpp'];
const LOOK = { calls: [['look']] };
const DONE = report('done');
const NEVER = new Promise(() => {});
const typed = (request, text) => ({ frameId: lastFrameId(request), steps: [{ action: 'type', text }] });
const typing = (text) => (request) => ({ text: `Typing ${text}.`, calls: [['do', typed(request, text)]] });

const rigFor = (script, serves = {}, screen = {}) => createRig('openai-compatible', script, { serves, screen });
const bodies = (rig) => rig.server.requests.map(({ body }) => body);
const resultsIn = ({ messages }) =>
  messages.filter(({ role }) => role === 'tool').map(({ content }) => JSON.parse(content));
const eventsOf = (rig, type) => rig.world.events.filter((event) => event.type === type);

describe.each([...RUNNERS, 'hosted'])('%s', (kind) => {
  test('sees, operates, asks and goes on with the reply', async () => {
    const rig = await rigFor([LOOK, typing('가b'), report('needs-you', 'Which shop?'), DONE], { kind });
    const run = rig.run({ attended: true });
    rig.runner.reply((await rig.heard('question')).runId, 'Moonlight');
    expect(await run).toMatchObject({
      outcome: 'done',
      model: MODEL,
      steps: 4,
      pictures: 2,
      tokens: { input: 4000, output: 400 },
      cost: kind === 'hosted' ? { usd: null, basis: 'unknown' } : { usd: 0, basis: 'local' },
    });
    expect(rig.world.input()).toEqual(['type 가', 'type b']);
    expect(bodies(rig).map((body) => picturesIn(body).length)).toEqual([0, 1, 1, 0]);
    expect(rig.told()).toMatch(/Write a memo.*Which shop\?.*Moonlight/);
  });

  test('a model whose server refuses a picture goes on with text', async () => {
    const rig = await rigFor([LOOK, typing('a'), DONE], { kind, vision: false, tells: false });
    expect(await rig.run()).toMatchObject({ outcome: 'done', steps: 3 });
    expect(eventsOf(rig, 'replied').map(({ withPicture }) => withPicture)).toEqual([true, false]);
    expect(rig.told()).toContain('as text only');
  });
});

test.each([...RUNNERS.map((kind) => [{ kind, vision: false }, {}]), [{ kind: 'hosted' }, { serverTextOnly: true }]])(
  'no picture is taken for %j with the settings %j',
  async (serves, settings) => {
    const rig = await rigFor([{ calls: [['look', { mode: 'visual' }]] }, typing('a'), DONE], serves);
    Object.assign(rig.settings, settings);
    expect(await rig.run()).toMatchObject({ outcome: 'done', pictures: 0 });
    expect(eventsOf(rig, 'replied').map(({ withPicture }) => withPicture)).toEqual([false, false]);
    expect(await rig.run({ eyes: 'picture' })).toMatchObject({ outcome: 'failed', steps: 0 });
  },
);

describe('where the screen goes', () => {
  test.each([
    [MODEL, undefined, '', 'local'],
    ['scripted:120b-cloud', undefined, ' → ollama.com', 'unknown'],
    ['renamed', 'https://ollama.com:443', ' → ollama.com', 'unknown'],
  ])('the prompt and the receipt name it for %s', async (model, remoteHost, onward, basis) => {
    const rig = await rigFor([LOOK, DONE], { models: [model], remoteHost });
    const run = rig.run({ grant: undefined });
    const { client } = (await rig.answer('view', true)).task;
    expect((await run).cost.basis).toBe(basis);
    expect([client.recipient, !!client.isOnThisComputer]).toEqual([
      `${new URL(rig.server.url).host}${onward}`,
      !onward,
    ]);
    expect(eventsOf(rig, 'replied')).toMatchObject([{ to: client }]);
  });

  test('a grant does not follow the settings to another server', async () => {
    const [rig, other] = [await rigFor([DONE]), await chatStandIn([LOOK, DONE])];
    onTestFinished(other.close);
    const { recipient } = await rig.located();
    rig.settings.serverAddress = other.url;
    expect(await rig.run({ recipient })).toMatchObject({ outcome: 'failed', problem: 'recipient-changed' });
    expect([other.requests, rig.world.screen.log]).toEqual([[], []]);
    rig.settings.serverAddress = '';
    expect(await rig.run({ recipient })).toMatchObject({ outcome: 'done' });
  });

  test('nor to another path of the same server, which may be someone else’s account', async () => {
    const rig = await rigFor([DONE]);
    const { recipient } = await rig.located();
    Object.assign(rig.settings, { serverAddress: `${rig.server.url}/other/v1`, serverModel: MODEL });
    expect(await rig.run({ recipient })).toMatchObject({ problem: 'recipient-changed' });
  });

  test.each([
    ['fails to say', { status: 500, body: {} }, { problem: 'unreachable' }],
    ['says only that', { status: 200, body: { remote_host: 'https://ollama.com' } }, { problem: 'recipient-changed' }],
  ])('a server on this computer that %s where a model runs gets nothing under a grant', async (_, shown, result) => {
    const rig = await rigFor([DONE]);
    const { recipient } = await rig.located();
    rig.server.serves.before = (path) => path === 'POST /api/show' && shown;
    expect([await rig.run({ recipient }), rig.server.requests]).toMatchObject([result, []]);
  });

  test('a proxy that the environment names gets nothing that it could read', async () => {
    const [rig, proxy] = [await rigFor([LOOK, DONE]), await chatStandIn([])];
    onTestFinished(proxy.close);
    onTestFinished(http.setGlobalProxyFromEnv({ HTTP_PROXY: proxy.url }));
    expect([(await rig.run()).outcome, proxy.headers]).toEqual(['done', []]);
  });

  test('a redirect is not followed', async () => {
    const other = await chatStandIn([DONE]);
    onTestFinished(other.close);
    const rig = await rigFor([() => Object.assign(rig.server.serves, { redirectsTo: other.url }) && LOOK]);
    expect(await rig.run()).toMatchObject({ problem: 'unreachable', answer: expect.stringContaining('redirects') });
    expect(other.headers).toEqual([]);
  });

  test('the key and headers of the environment go to no address but its own, and the key is never repeated', async () => {
    const [rig, other] = [await rigFor([DONE], { kind: 'hosted', key: true }), await chatStandIn([DONE])];
    onTestFinished(() => [other.close(), vi.unstubAllEnvs()]);
    await expect(rig.check()).rejects.toMatchObject({ problem: 'no-key' });
    rig.env.OPENAI_API_KEY = 'a-wrong-key';
    expect(await rig.run()).toMatchObject({ problem: 'bad-key', answer: expect.stringContaining('Bearer (the key)') });
    rig.env.OPENAI_API_KEY = DUMMY_KEY;
    expect(await rig.run()).toMatchObject({ outcome: 'done' });

    for (const name of ['OPENAI_API_KEY', 'OPENAI_ORG_ID', 'OPENAI_ADMIN_KEY']) vi.stubEnv(name, DUMMY_KEY);
    vi.stubEnv('OPENAI_CUSTOM_HEADERS', `X-Key: ${DUMMY_KEY}`);
    rig.settings.serverAddress = other.url;
    expect(await rig.run()).toMatchObject({ outcome: 'done' });
    expect(JSON.stringify(other.headers)).not.toContain(DUMMY_KEY);
  });
});

test('it lists the models, and says what is missing', async () => {
  const rig = await rigFor([DONE], { models: ['b', 'a'] });
  expect((await rig.located()).models).toEqual(['a', 'b']);
  expect(await rig.run()).toMatchObject({ problem: 'no-model', answer: expect.stringContaining('It has a, b.') });
  expect(await rig.run({ model: 'c' })).toMatchObject({ outcome: 'failed', problem: 'no-model' });
  rig.settings.serverModel = 'b';
  expect([(await rig.run()).model, (await rig.run({ model: 'a' })).model, rig.models()]).toEqual([
    'b',
    'a',
    ['b', 'a'],
  ]);
  rig.server.serves.models = undefined;
  expect(await rig.run()).toMatchObject({ outcome: 'done' });

  rig.server.serves.tools = false;
  await expect(rig.check()).rejects.toMatchObject({ problem: 'no-tool-use' });
  rig.server.serves.tells = false;
  expect(await rig.run()).toMatchObject({ problem: 'no-tool-use' });
  rig.server.close();
  expect(await rig.run()).toMatchObject({ outcome: 'failed', problem: 'unreachable' });
  Object.assign(rig.env, { OPENAI_BASE_URL: undefined, OPENAI_API_KEY: DUMMY_KEY });
  expect(await rig.run()).toMatchObject({ outcome: 'failed', problem: 'no-server' });
});

describe('a malformed reply', () => {
  const json = (request) => JSON.stringify(typed(request, 'x'));
  test.each([
    ['arguments that break off', (request) => ({ calls: [['do', json(request).slice(0, -2)]] }), 'no valid JSON'],
    ['a list for arguments', () => ({ calls: [['do', '[]']] }), 'no valid JSON'],
    [
      'another tool',
      (request) => ({
        calls: [
          ['type', {}],
          ['do', json(request)],
        ],
      }),
      'no such tool',
    ],
    ['a wrong field', (request) => ({ calls: [['do', { ...typed(request, 'x'), speed: 1 }]] }), 'Accepted:'],
    [
      'a call in its words',
      (request) => ({ text: `<tool_call>{"name": "do", "arguments": ${json(request)}}` }),
      'as text',
    ],
    ['a reply at its length', (request) => ({ ...typing('x')(request), finish: 'length' }), 'cut short'],
    ['a stream that ends early', (request) => ({ ...typing('x')(request), cut: true }), 'cut short'],
    ['a reply without end', () => ({ endless: true }), 'cut short'],
    ['thoughts alone', () => ({ text: '<think>Hm.</think>' }), 'was empty'],
    [
      'a call that the server could not parse',
      () => ({ status: 400, message: 'error parsing tool call: raw=…' }),
      'be parsed',
    ],
  ])('%s runs nothing, and the model is told', async (_, turn, told) => {
    const rig = await rigFor([LOOK, turn, typing('a'), DONE]);
    expect(await rig.run()).toMatchObject({ outcome: 'done' });
    expect(rig.told(2)).toContain(told);
    expect(picturesIn(bodies(rig)[2])).toHaveLength(1);
    expect(rig.world.input()).toEqual(['type a']);
  });

  test('calls with no index or id, or with arguments as an object or encoded twice, have their one meaning', async () => {
    const piece = (given, more = {}) => ({ tool_calls: [{ function: { name: 'look', arguments: given }, ...more }] });
    const signed = { extra_content: { google: { thought_signature: 'signed' } } };
    const deltas = [
      { reasoning_content: 'Hm.' },
      piece({ mode: 'text' }, signed),
      piece(JSON.stringify('{"mode":"text"}')),
      piece(''),
    ];
    const rig = await rigFor([{ deltas }, DONE]);
    await rig.run();
    expect(resultsIn(bodies(rig)[1]).map(({ status }) => status)).toEqual(['ok', 'ok', 'ok']);
    expect(bodies(rig)[1].messages[2]).toMatchObject({ reasoning_content: 'Hm.', tool_calls: [signed, {}, {}] });
  });

  test('a null stands for a part that is left out', async () => {
    const pieces = [
      { index: 0, id: 'one', function: null },
      { index: 0, id: null, function: { name: 'look', arguments: null } },
    ];
    const rig = await rigFor([{ deltas: [null, { content: null, tool_calls: pieces }] }, DONE]);
    expect(await rig.run()).toMatchObject({ outcome: 'done' });
    expect(resultsIn(bodies(rig)[1])).toMatchObject([{ status: 'ok' }]);
  });

  test.each([[{ calls: [['do', '{']] }], [{ text: '' }]])('three of %j in a row end the run', async (turn) => {
    const rig = await rigFor([turn, turn, LOOK, turn]);
    expect(await rig.run()).toMatchObject({ outcome: 'failed', problem: 'no-tool-use', steps: 6 });
  });
});

describe('a small context', () => {
  const lines = Array.from({ length: 300 }, (_, at) => `Line ${at} of the 달빛 서점 price list`);
  const box = (at) => ({ box: { x: 0, y: at * 12, width: 40, height: 10 }, offscreen: at > 3 });
  const screen = () => ({ readers: [treeOf({ e: lines.map((line, at) => elementOf('text', line, box(at))) })] });
  const READ = { calls: [['look', { mode: 'text' }]] };

  test.each([
    ...RUNNERS.map((kind) => ({ kind })),
    ...['lm-studio', 'llama.cpp', 'hosted'].map((kind) => ({ kind, tells: false })),
  ])('a long task on %j fits in 4,096 tokens, with its goal and the user’s reply in every request', async (serves) => {
    const work = [...'abcdefgh'].flatMap((letter) => [READ, typing(letter)]);
    const rig = await rigFor(
      [report('needs-you', 'Which shop?'), ...work, DONE],
      { ...serves, context: 4096 },
      screen(),
    );
    const run = rig.run({ attended: true });
    rig.runner.reply((await rig.heard('question')).runId, 'Moonlight');
    expect(await run).toMatchObject({ outcome: 'done', steps: 18 });
    expect(rig.world.input()).toHaveLength(8);
    for (const { messages } of bodies(rig).slice(1))
      expect(JSON.stringify(messages)).toMatch(/Write a memo.*Moonlight/);
    expect(rig.told()).toContain('already under way');
  });

  test('the short tools offer the background, which the instructions ask for', async () => {
    const rig = await rigFor([READ, DONE], { context: 4096 }, screen());
    await rig.run();
    const { messages, tools } = bodies(rig).at(-1);
    expect(messages[0].content).toContain('background: true');
    expect(Object.keys(tools[0].function.parameters.properties)).toEqual(['find', 'offset', 'window', 'background']);
  });

  test('a note that the user left with Resume stays in every later request', async () => {
    const noting = () => (rig.world.controls.leaveNote(rig.events[0].runId, 'Not to Mina'), READ);
    const rig = await rigFor([noting, ...Array(12).fill(READ), DONE], { context: 4096 }, screen());
    expect(await rig.run()).toMatchObject({ outcome: 'done' });
    for (const { messages } of bodies(rig).slice(1)) expect(JSON.stringify(messages)).toContain('Not to Mina');
    expect(rig.told()).toContain('already under way');
  });

  test('a model that the first request loads anew, with less, is held to that', async () => {
    const reloading = () => Object.assign(rig.server.serves, { context: 4096 }) && READ;
    const rig = await rigFor([DONE, reloading, READ, DONE], {}, screen());
    await rig.run();
    expect([(await rig.run()).outcome, rig.server.refused]).toEqual(['done', []]);
  });

  test('a text that is cut can be read on, with nothing skipped', async () => {
    const read = [];
    function readOn({ body }) {
      const { text, limits = [] } = resultsIn(body).at(-1);
      const offset = /offset (\d+)/.exec(limits.join())?.[1];
      read.push(text);
      return offset ? { calls: [['look', { offset: Number(offset) }]] } : DONE;
    }
    const rig = await rigFor([LOOK, readOn], { context: 4096 }, screen());
    expect(await rig.run()).toMatchObject({ outcome: 'done', pictures: 0 });
    expect(read.length).toBeGreaterThan(3);
    expect(read.join('').split('\n')).toEqual(lines.toSpliced(4, 0, '(out of view)'));
  });

  test.each([...RUNNERS, 'hosted'])('a goal that cannot fit is refused on %s, and nothing runs', async (kind) => {
    const rig = await rigFor([LOOK], { kind, context: 4096 });
    expect(await rig.run({ goal: 'Write a memo. '.repeat(1400) })).toMatchObject({ problem: 'small-context' });
    expect(rig.world.screen.log).toEqual([]);
  });
});

test.each([
  [{}, { maxSteps: 2 }, 'max-steps', 2],
  [{}, { maxSteps: 4, maxUsd: 0.01 }, 'max-steps', 4],
  [{ kind: 'hosted' }, { maxUsd: 0.01 }, 'max-usd', 2],
  [{ kind: 'hosted', counts: false }, { maxUsd: 0.01 }, 'max-usd', 1],
])('on %j the caps %j end a run', async (serves, caps, problem, steps) => {
  const rig = await rigFor([LOOK], serves);
  expect(await rig.run(caps)).toMatchObject({ outcome: 'limit', problem, steps });
});

test.each([
  ['thoughts that only its total counts', { prompt_tokens: 10, completion_tokens: 10, total_tokens: 9000 }],
  ['a count below zero', { prompt_tokens: 10, completion_tokens: -9000 }],
  ['a count that is no number', { prompt_tokens: 'many', completion_tokens: 10 }],
])('the cap on spend holds against %s', async (_, usage) => {
  const rig = await rigFor([{ ...LOOK, usage }], { kind: 'hosted' });
  expect(await rig.run({ maxUsd: 0.01, maxSteps: 3 })).toMatchObject({ problem: 'max-usd', steps: 1 });
});

test('a call that the server could not parse is a step too', async () => {
  const rig = await rigFor([{ status: 400, message: 'error parsing tool call' }]);
  expect([(await rig.run({ maxSteps: 1 })).problem, rig.server.requests.length]).toEqual(['max-steps', 1]);
});

test.each([
  [{ status: 429 }, 'limit', 'rate-limit'],
  [{ status: 500 }, 'failed', 'broke'],
  [{ deltas: [{ refusal: 'Not this.' }] }, 'could-not', 'refused'],
])('the reply %j ends a run', async (turn, outcome, problem) => {
  expect(await (await rigFor([turn])).run()).toMatchObject({ outcome, problem });
});

test('Stop ends a reply that is still coming', async () => {
  const rig = await rigFor([{ hang: true }]);
  const run = rig.run();
  await waitUntil(() => rig.events.some(({ type }) => type === 'usage'));
  rig.world.controls.stop();
  expect([(await run).outcome, rig.server.requests.length]).toEqual(['stopped', 1]);
});

test.each([
  ['its models', 'GET /v1/models', 0],
  ['the model', 'POST /api/show', 0],
  ['the context that it has loaded', 'GET /api/ps', 1],
])('Stop, while a server is asked about %s, ends the run and those that wait', async (_, slow, turns) => {
  const { promise: asked, resolve } = Promise.withResolvers<void>();
  const before = (path) => path === slow && rig.server.requests.length === turns && (resolve(), NEVER);
  const rig = await rigFor([LOOK, DONE], { before });
  // The question's own deadlines never come.
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const deadline = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(new AbortController().signal);
  onTestFinished(() => void [vi.useRealTimers(), deadline.mockRestore()]);
  const runs = [rig.run(), rig.run()];
  await asked;
  rig.server.serves.before = undefined;
  rig.world.controls.stop();
  expect(await Promise.all(runs)).toMatchObject([{ outcome: 'stopped' }, { outcome: 'stopped' }]);
  expect([rig.server.requests.length, rig.world.screen.log]).toEqual([turns, []]);
  vi.useRealTimers();
  expect((await rig.run()).outcome).toBe('done');
});
