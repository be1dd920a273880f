import { expect, test } from 'vitest';
import { picturesIn } from '../../../test-support/brains/messages-stand-in.ts';
import { createRig } from '../../../test-support/brains/rig.ts';
import { DUMMY_KEY, report } from '../../../test-support/brains/stand-in.ts';

const NOT_EXECUTED = 'Not executed: an earlier computer action in this turn failed.';
const SCREENSHOT = ['screenshot'];
const click = (x, y) => ['left_click', { coordinate: [x, y] }];

/** Runs these turns of calls to the end. `results` has the answers to each. */
async function play(...turns) {
  const rig = await createRig('anthropic', [...turns.map((calls) => ({ calls })), report('done')]);
  const result = await rig.run();
  expect(result).toMatchObject({ outcome: 'done' });
  const results = rig.server.requests.slice(1).map(({ body }) => body.messages.at(-1).content);
  const batches = rig.world.events.filter(({ type }) => type === 'call-started');
  return { ...rig, result, results, batches };
}

const hasPicture = ({ content }) => Array.isArray(content) && content.some(({ type }) => type === 'image');

test('a request has the toolset, the text tools, caching and clearing, and a run adds up its cost', async () => {
  const { server, results, result } = await play([SCREENSHOT]);
  expect(server.requests[0].body).toMatchObject({
    model: 'claude-sonnet-5-5',
    tools: [{ type: 'computer_toolset_20260801' }, { name: 'look' }, { name: 'do' }],
    cache_control: { type: 'ephemeral' },
    context_management: { edits: [{ type: 'clear_tool_uses_20250919' }] },
    messages: [{ role: 'user', content: 'Write a memo' }],
  });
  expect(JSON.parse(results[0][0].content[0].text).size).toEqual([120, 60]);
  expect(result).toMatchObject({
    answer: 'All set.',
    steps: 2,
    pictures: 1,
    tokens: { input: 2000, output: 200, cacheRead: 20_000, cacheWrite: 4000 },
    cost: { usd: 0.018, basis: 'estimate' },
  });
});

test('all 17 members work, and those between two looks go out as one batch', async () => {
  const at = { coordinate: [10, 20] };
  const { results, batches, world } = await play(
    [SCREENSHOT],
    [
      ['left_click', { ...at, text: 'shift' }],
      ['right_click', { coordinate: null, text: null }],
      ['middle_click', at],
      ['double_click', at],
      ['triple_click', at],
      ['left_click_drag', { start_coordinate: [5, 5], ...at }],
      ['left_mouse_down'],
      ['mouse_move', { coordinate: [12, 22] }],
      ['left_mouse_up'],
      ['scroll', { scroll_direction: 'down', scroll_amount: 2 }],
      ['type', { text: 'hi' }],
      ['key', { text: 'Page_Down', repeat: 2 }],
      ['hold_key', { text: 'Left', duration: 0.01 }],
      ['wait', { duration: 0.01 }],
      SCREENSHOT,
      ['cursor_position'],
      ['zoom', { region: [10, 10, 30, 20] }],
    ],
  );
  expect(results[1].filter(({ is_error }) => is_error)).toEqual([]);
  expect(batches).toHaveLength(1);
  expect(batches[0].steps).toMatchObject([
    { action: 'keydown', key: 'shift' },
    { action: 'click', at: [10, 20], button: 'left', count: 1 },
    { action: 'keyup', key: 'shift' },
    { action: 'click', button: 'right' },
    { action: 'click', button: 'middle' },
    { action: 'click', count: 2 },
    { action: 'click', count: 3 },
    { action: 'drag', at: [5, 5], to: [10, 20] },
    { action: 'mousedown' },
    { action: 'move', at: [12, 22] },
    { action: 'mouseup' },
    { action: 'scroll', direction: 'down', amount: 2 },
    { action: 'type' },
    { action: 'key', key: 'Page_Down', repeat: 2 },
    { action: 'keydown', key: 'Left' },
    { action: 'wait', ms: 10 },
    { action: 'keyup', key: 'Left' },
    { action: 'wait', ms: 10 },
  ]);
  expect(world.input()).toEqual(expect.arrayContaining(['type h', 'down pagedown', 'scroll down']));
  expect(results[1].slice(-4).map(hasPicture)).toEqual([false, true, false, true]);
  expect(results[1].at(-2).content[0].text).toBe('X=12,Y=22');
});

test('cursor_position tells where the pointer is, whoever put it there, and never in a zoom’s pixels', async () => {
  const { results } = await play([SCREENSHOT, ['zoom', { region: [0, 0, 10, 10] }], ['cursor_position']]);
  expect(results[0][2].content[0].text).toBe('X=5,Y=5');
});

test('a click is bound to the picture that the model aimed in, and never to a zoom', async () => {
  const { world, batches } = await play(
    [SCREENSHOT],
    [['zoom', { region: [0, 0, 10, 10] }]],
    [SCREENSHOT, click(30, 40)],
  );
  expect(batches[0].frame.id).toBe(world.events.find(({ type }) => type === 'frame').frame.id);
  expect(world.screen.pointer).toEqual({ x: 30, y: 40 });
});

test('a model that reads text is sent no picture, and cannot aim without one', async () => {
  const type = ['do', { steps: [{ action: 'type', text: 'a' }] }];
  const { result, results, world } = await play([['look']], [type], [['key', { text: 'b' }]], [click(5, 5)]);
  expect(result.pictures).toBe(0);
  expect(world.input()).toEqual(['type a', 'down b', 'up b']);
  expect(results[3]).toMatchObject([{ is_error: true, content: 'Take a screenshot first.' }]);
});

test('in the background, screenshots and keys stay with that window until a look without it', async () => {
  const turns = [[SCREENSHOT], [['look', { window: 'Browser', background: true }]], [click(5, 5)], [SCREENSHOT]];
  const rest = [[['key', { text: 'left' }]], [['look']], [SCREENSHOT], [['look', { window: 'Browser' }]]];
  const { world, server, run } = await createRig('anthropic', [
    ...[...turns, ...rest].map((calls) => ({ calls })),
    report('done'),
  ]);
  const chord = async ({ id }, keys) => void world.screen.log.push(`${keys} to ${id}`);
  world.surface.background = { takesKeys: async () => true, chord, drain: async () => true };
  await run();
  const results = server.requests.slice(1).map(({ body }) => body.messages.at(-1).content[0]);
  expect(results[2]).toMatchObject({ is_error: true, content: 'Take a screenshot first.' });
  expect([3, 6].map((turn) => JSON.parse(results[turn].content[0].text).size[0])).toEqual([40, 120]);
  expect(results[7].content).toMatch(/go together/);
  expect(world.input()).toEqual(['left to b']);
});

test('after a block the rest is not executed, and the model is told to take a screenshot', async () => {
  const { results, world } = await play([SCREENSHOT], [click(5, 5), click(90, 5), ['type', { text: 'x' }], ['look']]);
  expect(results[1]).toMatchObject([
    { content: [{ text: '{"steps":[{"state":"sent"}]}' }] },
    { is_error: true, content: expect.stringMatching(/off-limits.*take a screenshot/) },
    { is_error: true, content: NOT_EXECUTED },
    { is_error: true, content: NOT_EXECUTED },
  ]);
  expect(world.input()).not.toContain('type x');
});

test('after a block that followed input, the model can wait before it takes the screenshot', async () => {
  const { results } = await play([SCREENSHOT], [click(5, 5), click(90, 5)], [['wait', { duration: 0.01 }], SCREENSHOT]);
  expect(results[1][1].is_error).toBe(true);
  expect(results[2].map(hasPicture)).toEqual([false, true]);
});

test.each([
  [[['left_click', { coordinate: 'bad' }]], /coordinate/],
  [[['left_click', { coordinate: [5, 5], button: 'right' }]], /button/],
  [[['scroll', { scroll_direction: 'in', scroll_amount: 1 }]], /"up"\|"down"/],
  [[['key', { text: 'Hyper_Q' }]], /Accepted/],
  [[['constructor']], /Accepted: screenshot/],
  [[['do', { steps: [{ action: 'fly' }] }]], /action/],
  [[click(5, 5), click(500, 5)], /later left_click was refused.*x from 0 to 119/],
  [[['left_mouse_down']], /left_click_drag/],
  [[['left_mouse_down'], SCREENSHOT, ['left_mouse_up']], /left_click_drag/],
])('%j sends nothing, and the refusal says what is allowed', async (calls, expected) => {
  const { results, world } = await play([SCREENSHOT], calls);
  expect(results[1][0]).toMatchObject({ is_error: true, content: expect.stringMatching(expected) });
  expect(world.input()).toEqual([]);
});

const TYPING = { calls: [['type', { text: 'x' }]] };

test.each([
  ['401', { status: 401, message: `Bad key ${DUMMY_KEY}` }, 'failed', 'bad-key', 1],
  ['429', { status: 429 }, 'limit', 'rate-limit', 3],
  ['a refusal', { ...TYPING, stop: 'refusal' }, 'could-not', 'refused', 1],
  ['529', { status: 529 }, 'failed', 'broke', 6],
  ['a cut stream', { ...TYPING, cut: true }, 'failed', 'broke', 2],
  ['max_tokens', { ...TYPING, stop: 'max_tokens' }, 'failed', 'broke', 2],
  ['input that is not JSON', { calls: [['type', '{"text": "x"]]}']] }, 'failed', 'broke', 2],
])('%s runs no call', async (_, turn, outcome, problem, requests) => {
  const rig = await createRig('anthropic', [{ calls: [SCREENSHOT] }, turn]);
  expect(await rig.run()).toMatchObject({ outcome, problem });
  expect(rig.server.requests).toHaveLength(1 + requests);
  expect(rig.models().includes('claude-opus-5-5')).toBe(problem === 'broke');
  expect(rig.world.input()).toEqual([]);
  expect(JSON.stringify(rig.events)).not.toContain(DUMMY_KEY);
});

test('with no key, nothing is sent', async () => {
  const rig = await createRig('anthropic', []);
  delete rig.env.ANTHROPIC_API_KEY;
  await expect(rig.check()).rejects.toMatchObject({ problem: 'no-key' });
  expect(await rig.run()).toMatchObject({ outcome: 'failed', problem: 'no-key', steps: 0 });
});

test('a history that would pass the size limit starts anew from a recap', async () => {
  const script = [
    { calls: [SCREENSHOT] },
    { calls: [click(5, 5), SCREENSHOT, SCREENSHOT, SCREENSHOT] },
    report('done'),
  ];
  const rig = await createRig('anthropic', script, { padding: 6_100_000 });
  expect(await rig.run()).toMatchObject({ outcome: 'done', pictures: 1 });
  expect(rig.server.requests.map(({ body }) => picturesIn(body).length)).toEqual([0, 1, 0]);
  expect(rig.told()).toMatch(/Write a memo.*already under way.*click/);
});
