// The effect of a step is arranged here by its label, so that these rules are also tried on verdicts that should never come.
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createWorld, elementOf, treeOf, windowOf } from '../../../test-support/supervisor/world.ts';
import { Assessor } from '../risk/assessor.ts';

const click = (text) => ({ action: 'click', at: { text } });
const row = (at) => ({ box: { x: 5, y: 2 + 14 * at, width: 30, height: 10 } });
const unknown = (control, place = 'Editor') => ({
  risk: 'unknown',
  allowance: { place, control, mayPassForTask: true },
});

afterEach(() => vi.restoreAllMocks());

/** `effects` are by label or, for a key, by its chord. */
async function start(effects, elements = {}) {
  const assess = Assessor.prototype.assess;
  vi.spyOn(Assessor.prototype, 'assess').mockImplementation(async function (step, ...rest) {
    const real = await assess.call(this, step, ...rest);
    return { ...real, effect: { ...real.effect, ...effects[step.key ?? step.text ?? real.effect.label] } };
  });
  elements.e ??= Object.keys(effects).map((label, at) => elementOf('button', label, row(at)));
  const world = createWorld({ readers: [treeOf(elements)] });
  let agent = await world.operator();

  /** Gives the prompt, if there was one, and the block. */
  async function run(step, yes = true, chosen = {}) {
    await world.finish(agent.look());
    const call = agent.do([step]);
    await world.clock.advance(4_000);
    const prompt = world.prompt();
    if (prompt) await world.answer(yes, chosen);
    return { prompt, asked: !!prompt, block: (await world.finish(call)).block?.reason };
  }
  async function nextTask() {
    agent.session.end();
    agent = await world.operator('another');
  }
  const told = (type) => world.events.filter((event) => event.type === type);
  return { world, run, nextTask, told };
}

describe('an allowance', () => {
  const controls = { One: unknown('One'), Two: unknown('Two'), Elsewhere: unknown('One', 'Browser') };

  test.each([
    [undefined, [true, true, true, true]],
    ['task', [false, false, true, true]],
    ['always', [false, true, true, false]],
  ])('for %s reaches as far as it says', async (reach, expected) => {
    const { run, nextTask, told } = await start(controls);
    await run(click('One'), true, { reach });
    const asked = [];
    for (const label of ['One', 'Two', 'Elsewhere']) asked.push((await run(click(label))).asked);
    await nextTask();
    expect([...asked, (await run(click('One'))).asked]).toEqual(expected);
    expect(told('allowed').map((event) => event.reach)).toEqual(expected.filter((asks) => !asks).map(() => reach));
    expect(told('answered').find(({ prompt }) => prompt.kind === 'confirm').reach).toBe(reach);
  });

  test.each([
    ['a risky step', { risk: 'delete' }],
    ['a dialog’s answer', { question: 'go on?' }],
  ])('neither covers %s nor is offered for it', async (_, more) => {
    const { world, run } = await start({ One: unknown('One'), Two: { ...unknown('One'), ...more } });
    expect((await run(click('Two'), true, { reach: 'always' })).prompt.allowance).toBeUndefined();
    expect(world.remembered.size).toBe(0);
    await run(click('One'), true, { reach: 'task' });
    world.remembered.add(JSON.stringify(['Editor', 'One', null]));
    expect((await run(click('Two'))).asked).toBe(true);
  });

  test('is not granted by a no, or for a control without a name', async () => {
    const { world, run } = await start({ One: unknown('One'), Icon: unknown(undefined) });
    await run(click('One'), false, { reach: 'always' });
    await run(click('Icon'), true, { reach: 'always' });
    expect([world.remembered.size, (await run(click('Icon'))).asked]).toEqual([0, true]);
  });

  test('gives way to a denial in the task, also under another label', async () => {
    const { run } = await start({ ...controls, Again: unknown('One') });
    await run(click('One'), false);
    await run(click('Two'), true, { reach: 'task' });
    expect(await run(click('One'))).toMatchObject({ asked: false, block: 'denied' });
    expect((await run(click('Again'))).asked).toBe(true);
  });
});

describe('an outcome', () => {
  const outcome = { fields: [{ label: 'Note', value: 'hunter2!' }] };

  test('of typing is shown, and not told afterwards', async () => {
    const { run, told } = await start({ x: { risk: 'send', outcome } });
    expect((await run({ action: 'type', text: 'x' })).prompt.evidence.outcome).toEqual(outcome);
    expect(JSON.stringify(told('answered'))).not.toContain('hunter2');
  });

  test('is told without a password that was typed before', async () => {
    const fields = [
      elementOf('field', 'Password', { password: true, focused: true }),
      elementOf('button', 'Go', row(2)),
    ];
    const { run, told } = await start({ Go: { risk: 'send', outcome } }, { e: fields });
    await run({ action: 'type', text: 'hunter2!' });
    await run(click('Go'));
    expect(told('answered').at(-1).prompt.evidence.outcome).toEqual({ fields: [{ label: 'Note', value: '•••' }] });
  });

  test('that changes under the prompt voids the yes', async () => {
    const effects = { Go: { risk: 'delete', outcome: { items: ['a'] } } };
    const { world, run } = await start(effects);
    world.controls.subscribe(({ type }) => type === 'answered' && (effects.Go.outcome = { items: ['a', 'b'] }));
    expect((await run(click('Go'))).block).toBe('target-moved');
  });

  test.each([
    [{}, true, 600],
    [{ text: 'Hello' }, undefined, 230],
  ])('of a send with %j is said to be unread: %s', async (more, isUnread, width) => {
    const { world, run } = await start({ Go: { risk: 'send', outcome: undefined, ...more } });
    world.screen.displays[0].bounds.width = world.screen.windows[0].bounds.width = 600;
    const { evidence } = (await run(click('Go'))).prompt;
    expect([evidence.isUnread, evidence.crop.size.width]).toEqual([isUnread, width]);
  });
});

describe('the app’s own dialog, after a confirmed Shift+Delete,', () => {
  const question = 'Permanently delete "junk.tmp"?';

  async function askedAgain(arranged) {
    const { key = 'shift+delete', says = question, button = 'Delete', pid = 10, isOld, more = [], between } = arranged;
    const dialog = { ...windowOf('d', 'Editor', 0, pid, 'dialog'), title: 'Attention' };
    const inDialog = [elementOf('text', says, row(0)), elementOf('button', button, row(3)), ...more];
    const effects = { [key]: { risk: 'delete', outcome: { items: ['junk.tmp'] } } };
    const started = await start(effects, { e: [elementOf('cell', 'junk.tmp', { focused: true })], d: inDialog });
    const { world, run, told } = started;
    if (isOld) world.screen.windows.push(dialog);
    expect((await run({ action: 'key', key })).asked).toBe(true);
    Object.assign(world.screen, { front: 'd', windows: [...new Set([dialog, ...world.screen.windows])] });
    await between?.(started);
    const { asked, block } = await run(click(button));
    expect(block).toBeUndefined();
    return { asked, passed: told('reconfirmed').length };
  }

  test('passes where it asks the same', async () => {
    expect(await askedAgain({ between: ({ run }) => run({ action: 'wait', ms: 1 }) })).toEqual({
      asked: false,
      passed: 1,
    });
  });

  test.each([
    ['it names another file', { says: 'Permanently delete "taxes.pdf"?' }],
    ['its button does more', { button: 'Delete all backups' }],
    ['a checked box does more', { more: [elementOf('checkbox', 'Also its backups', { ...row(1), checked: true })] }],
    ['only a move to the Trash was confirmed', { key: 'delete' }],
    ['its risk is another', { button: 'Send' }],
    ['it is another app’s', { pid: 11 }],
    ['it was there before', { isOld: true }],
    ['a key came between', { between: ({ run }) => run({ action: 'key', key: 'tab' }) }],
    ['the person has used the computer', { between: ({ world }) => world.touch() }],
    ['a minute has passed', { between: ({ world }) => world.clock.advance(60_000) }],
  ])('asks where %s', async (_, arranged) => {
    expect(await askedAgain(arranged)).toEqual({ asked: true, passed: 0 });
  });

  test('passes once', async () => {
    expect(await askedAgain({ between: ({ run }) => run(click('Delete')) })).toEqual({ asked: true, passed: 1 });
  });

  test.each([
    [false, false],
    [true, true],
  ])('within a page that showed it before (%s) asks: %s', async (wasThere, asks) => {
    const box = { x: 0, y: 0, width: 40, height: 60 };
    const parent = { role: 'dialog', ref: 'modal', text: '', box, visible: box };
    const modal = [
      elementOf('text', 'Send this message?', { parent, ...row(1) }),
      elementOf('button', 'Send now', { parent, ...row(3) }),
    ];
    const page = [elementOf('button', 'Send', row(0)), ...(wasThere ? modal : [])];
    const { run } = await start({}, { e: page });
    await run({ action: 'click', at: [10, 6] });
    if (!wasThere) page.push(...modal);
    expect((await run(click('Send now'))).asked).toBe(asks);
  });
});
