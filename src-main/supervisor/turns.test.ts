// The person and a task take turns at one screen.
import { describe, expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../test-support/supervisor/world.ts';

const FOCUS_BROWSER = { action: 'focus', window: 'Browser' };
const TYPE = { action: 'type', text: 'x' };

async function start(traits = {}) {
  const draft = elementOf('field', 'Draft', { value: 'Dear Kim', focused: true });
  const other = elementOf('field', 'Other', { ...traits, box: { x: 5, y: 20, width: 30, height: 10 } });
  const world = createWorld({ readers: [treeOf({ e: [draft, other] })] }).tellPresses();
  world.screen.hook = (what) => void (what === 'type x' && (draft.value += 'x'));
  return { world, draft, other, agent: await world.operator() };
}

describe('someone who typed a moment ago', () => {
  test('keeps the keyboard through a pause for thought', async () => {
    const { world, agent, draft } = await start();
    world.press('key');
    draft.value = 'Dear Kim,';
    await world.clock.advance(1_200);
    const call = agent.do([FOCUS_BROWSER]);
    await world.clock.advance(1_300);
    world.press('key');
    expect(await world.finish(call)).toMatchObject({ block: { reason: 'user-active' }, steps: [{ state: 'not-run' }] });
    expect(world.input()).toEqual([]);
  });

  test('is waited for, and the step goes once they have left', async () => {
    const { world, agent } = await start();
    world.press('key');
    const call = agent.do([FOCUS_BROWSER]);
    await world.clock.advance(7_000);
    expect(world.input()).toEqual([]);
    expect(await world.finish(call)).toMatchObject({ status: 'ok' });
  });

  test('hands the keyboard over by answering a prompt', async () => {
    const world = createWorld().tellPresses();
    const agent = await world.viewer();
    world.press('key');
    void agent.do([FOCUS_BROWSER]);
    await world.answer(true);
    await world.clock.advance(1_500);
    expect(world.input()).toEqual(['focus b']);
  });
});

describe('a window that the person has changed since its frame', () => {
  test('stops the step that waited for Resume, and tells what changed with their note, once', async () => {
    const { world, agent, draft } = await start();
    world.controls.pause(true);
    const call = agent.do([TYPE]);
    world.press('key');
    draft.value = 'Dear Lee';
    await world.clock.advance(500);
    world.controls.leaveNote(agent.session.task.id, 'It is for Lee');
    world.controls.pause(false);
    const result = await world.finish(call);
    expect(result).toMatchObject({ block: { reason: 'taken-over', step: 0 }, note: 'It is for Lee' });
    expect(result.changes).toEqual([expect.stringMatching(/^\+.*Dear Lee/), expect.stringMatching(/^-.*Dear Kim/)]);
    expect(world.input()).toEqual([]);
    const next = await world.finish(agent.do([TYPE]));
    expect([next.status, next.note]).toEqual(['ok', undefined]);
  });

  test.each([
    ['they may have typed a password', { password: true }, false],
    ['they have moved the focus', {}, true],
  ])('is one, with nothing to tell, where %s', async (_case, traits, movesFocus) => {
    const { world, agent, draft, other } = await start(traits);
    world.press('key');
    [draft.focused, other.focused] = [!movesFocus, movesFocus];
    const result = await world.finish(agent.do([TYPE]));
    expect([result.block.reason, result.changes, world.input()]).toEqual([
      'taken-over',
      ['The text is as it was.'],
      [],
    ]);
  });

  test('stops a call that was paused between two steps', async () => {
    const { world, agent } = await start();
    const call = agent.do([TYPE, { action: 'wait', ms: 1_000 }, TYPE]);
    await world.clock.advance(700);
    world.controls.pause(true);
    world.press('key');
    await world.clock.advance(2_000);
    world.controls.pause(false);
    expect((await world.finish(call)).block).toMatchObject({ reason: 'taken-over', step: 2 });
  });

  test.each([
    ['it changed by itself while they typed in another', 'b', 'Dear Lee'],
    ['their key changed nothing', 'e', 'Dear Kim'],
  ])('is not one where %s', async (_case, typedIn, value) => {
    const { world, agent, draft } = await start();
    world.screen.front = typedIn;
    world.press('key');
    await world.clock.advance(9_000);
    [world.screen.front, draft.value] = ['e', value];
    expect((await world.finish(agent.do([TYPE]))).block).toBeUndefined();
  });

  test('a note alone is read before the next step', async () => {
    const { world, agent } = await start();
    world.controls.leaveNote(agent.session.task.id, 'Use the other draft');
    expect(await world.finish(agent.do([TYPE]))).toMatchObject({
      block: { reason: 'taken-over' },
      note: 'Use the other draft',
    });
  });
});

describe('when a task ends', () => {
  async function work() {
    const { world, agent } = await start();
    await world.finish(agent.do([{ action: 'click', at: [60, 30] }]));
    expect([world.screen.front, world.screen.pointer]).toEqual(['b', { x: 60, y: 30 }]);
    const placeAfter = async (end) => (
      end(),
      await world.clock.advance(100),
      [world.screen.front, world.screen.pointer.x]
    );
    return { world, agent, placeAfter };
  }

  test('their window and pointer are back', async () => {
    const { agent, placeAfter } = await work();
    expect(await placeAfter(() => agent.session.end())).toEqual(['e', 5]);
  });

  test('nothing is taken from someone who has gone on from there', async () => {
    const { world, agent, placeAfter } = await work();
    world.screen.pointer = { x: 70, y: 10 };
    world.press('click');
    expect(await placeAfter(() => agent.session.end())).toEqual(['b', 70]);
  });

  test('by Stop, nothing more is sent', async () => {
    const { world, placeAfter } = await work();
    expect(await placeAfter(world.controls.stop)).toEqual(['b', 60]);
  });
});
