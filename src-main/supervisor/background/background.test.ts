// The rules of the background, on a simulated screen. Real toolkits are tested in e2e/background.spec.ts.
import { describe, expect, test } from 'vitest';
import { doAnswering } from '../../../test-support/supervisor/answering.ts';
import { createWorld, elementOf, treeOf, windowOf } from '../../../test-support/supervisor/world.ts';
import { LOCK_IDLE_MS } from '../access/rules/state.ts';

const click = (text: string) => ({ action: 'click', at: { text } });
const row = (index: number, x = 5) => ({ box: { x, y: 2 + 8 * index, width: 30, height: 7 }, can: ['press'] });
const ITEMS = ['Save', 'Delete note', 'Save As…', 'Copy'].map((text) => ({ ref: text, role: 'menuitem', text }));

/** The person is in the browser. The editor lies behind. */
function createDesktop() {
  const elements = {
    e: [
      elementOf('menu', 'File', row(0)),
      elementOf('button', 'Zoom in', row(1)),
      elementOf('checkbox', 'Bold', { ...row(2), checked: false }),
    ],
    b: [elementOf('button', 'Back', row(1, 45))],
  };
  const [tree, items] = [treeOf(elements), structuredClone(ITEMS)];
  const send = (what: string) => (screen.log.push(what), screen.hook(what), true);
  const quietly = {
    itemsOf: async ({ id }) => (id === 'e' ? structuredClone(items) : []),
    refreshItem: async (_window, ref) => items.find((item) => item.ref === ref),
    act: async (window, { kind, ref }) => send(`${kind} ${(await tree.refresh(window, ref))?.text ?? ref}`),
  };
  const world = createWorld({ readers: [{ ...tree, quietly }] }).tellPresses();
  const { screen, surface } = world;
  screen.front = 'b';
  surface.background = {
    takesKeys: async () => true,
    chord: async ({ id }, keys) => void send(`${keys.join('+')} to ${id}`),
    drain: async () => true,
    giveBack: async ({ id }) => void (send(`give back ${id}`), (screen.front = id)),
  };

  async function behind(window: string, name = window) {
    const agent = await world.viewer(name, { window, background: true });
    const call = agent.do([{ action: 'wait', ms: 0 }]);
    await world.answer(true);
    await world.finish(call);
    return agent;
  }
  /** The person types in the front window until the call has ended. */
  async function whileTyping(call) {
    let reply;
    for (void call.then((value) => (reply = value)); !reply; await world.clock.advance(100)) world.press('key');
    return reply.result;
  }
  return { world, screen, elements, items, tree, behind, whileTyping };
}

describe('grants', () => {
  test('no recording is asked for while a task works, and none works during one', async () => {
    const { world, screen, behind } = createDesktop();
    world.surface.listen = () => ({ catchUp() {}, stop() {} });
    const record = () => world.record({ client: { kind: 'shell', name: 'shell' }, goal: 'Record' });
    const agent = await behind('Editor');
    await expect(record()).rejects.toMatchObject({ reason: 'busy' });

    await world.clock.advance(LOCK_IDLE_MS);
    const recorded = record();
    await world.answer(true);
    await world.finish(agent.look({ window: 'Editor', background: true }));
    expect((await world.finish(agent.do([click('Zoom in')]))).block.next).toContain('is recording');
    expect(screen.log).not.toContain('press Zoom in');
    world.controls.stopRecording();
    await world.finish(recorded.then((result) => ({ result })));
  });

  test('Operate names the app, and is asked again for another app and for the real pointer', async () => {
    const { world, behind } = createDesktop();
    const agent = await behind('Editor');
    await world.finish(agent.do([click('Zoom in')]));
    const inBrowser = agent.do([{ action: 'focus', window: 'Browser' }]);
    await world.answer(true);
    await world.finish(inBrowser);
    await world.finish(agent.look());
    const inFront = agent.do([click('Back')]);
    await world.answer(false);
    expect((await world.finish(inFront)).block.reason).toBe('denied');
    const asked = world.events.flatMap(({ prompt }) =>
      prompt?.kind === 'operate' ? [[prompt.background, prompt.app]] : [],
    );
    expect(asked).toEqual([
      [true, 'Editor'],
      [true, 'Browser'],
      [undefined, undefined],
    ]);
    expect(world.input()).toEqual(['press Zoom in']);
  });

  test("a frame id cannot be made to name Chaperone's own window, or one outside the grant", async () => {
    const { world } = createDesktop();
    const agent = await world.operator('agent', { window: 'Editor', background: true, apps: ['Editor'] });
    const { frameId } = agent;
    for (const id of ['c', 'b']) {
      agent.frameId = frameId.replace(/e$/, id);
      const result = await world.finish(agent.do([click('Back')]));
      expect([result.block.reason, result.front, result.text]).toEqual(['stale-frame', undefined, undefined]);
    }
    expect(world.input()).toEqual([]);
  });

  test('a child that may only look opens nothing', async () => {
    const { world, behind } = createDesktop();
    const { token } = await world.finish((await behind('Editor')).look({ delegate: { operate: false } }));
    const child = world.client('child', token);
    await world.finish(child.look({ window: 'Editor', background: true }));
    expect((await world.finish(child.do([{ action: 'open', file: '/no/such.txt' }]))).block.reason).toBe('off-limits');
  });

  test('View alone does not tell whether a file is there', async () => {
    const { world } = createDesktop();
    world.surface.documents = { appFor: async () => ({ name: 'Editor' }) };
    const agent = await world.viewer('agent', { window: 'Editor', background: true });
    let reply;
    const call = agent.do([{ action: 'open', file: '/no/such.txt' }]).then((value) => (reply = value));
    while (!reply && !world.prompt()) await world.clock.advance(0);
    expect(world.prompt()?.kind).toBe('operate');
    await world.answer(true);
    expect((await world.finish(call)).block.reason).toBe('not-found');
  });

  test('it needs a window', async () => {
    const { world } = createDesktop();
    expect((await world.finish(world.client().look({ background: true }))).block.reason).toBe('invalid');
  });
});

describe('the element that is judged is the one that is pressed', () => {
  test('a button that turns into another before its second press', async () => {
    const { world, screen, elements, behind } = createDesktop();
    const agent = await behind('Editor');
    const button = elements.e[1];
    button.text = '1';
    await world.finish(agent.look({ window: 'Editor', background: true }));
    screen.hook = () => {
      screen.windows[0] = { ...screen.windows[0], title: 'Changed' };
      world.clock.after(100, () => (button.text = 'Pay now'));
    };
    const result = await world.finish(agent.do([click('1'), click('1')]));
    expect([result.block, world.input()]).toMatchObject([{ reason: 'target-moved', step: 1 }, ['press 1']]);
  });

  test('an item that the app renames after it was listed', async () => {
    const { world, items, behind } = createDesktop();
    const agent = await behind('Editor');
    world.controls.subscribe(({ type }) => type === 'step-started' && (items[0].text = 'Erase disk'));
    expect([(await world.finish(agent.do([click('Save')]))).block.reason, world.input()]).toEqual(['target-moved', []]);
  });

  test("a list's option is judged by its own words", async () => {
    const { world, elements, behind } = createDesktop();
    elements.e.push(elementOf('select', 'Action', { ...row(3), can: ['setText'] }));
    const call = (await behind('Editor')).do([{ action: 'select', at: { text: 'Action' }, option: 'Delete account' }]);
    await world.answer(false);
    expect([(await world.finish(call)).block.reason, world.input()]).toEqual(['denied', []]);
  });

  test("a calculator's menu is no keypad", async () => {
    const { world, screen, items, behind } = createDesktop();
    [screen.windows[0].app, items[0].text] = ['Calculator', 'Zurücksetzen'];
    const call = (await behind('Calculator')).do([click('Zurücksetzen')]);
    await world.answer(false);
    expect([(await world.finish(call)).block.reason, world.input()]).toEqual(['denied', []]);
  });
});

describe('locks and frames go by app', () => {
  test("two tasks work in two apps, and neither ends the other's frame", async () => {
    const { world, behind } = createDesktop();
    const [one, other] = [await behind('Editor'), await behind('Browser')];
    const watcher = await world.viewer('watcher', { window: 'Editor', background: true });
    expect((await world.finish(one.do([click('Zoom in')]))).status).toBe('ok');
    expect((await world.finish(other.do([click('Back')]))).status).toBe('ok');
    expect((await world.finish(watcher.do([click('Zoom in')]))).block.reason).toBe('busy');
    one.session.end();
    const late = watcher.do([click('Zoom in')]);
    await world.answer(true);
    expect(await world.finish(late)).toMatchObject({ block: { reason: 'stale-frame' }, front: { id: 'e' } });
  });

  test.each([
    [{ action: 'click', at: [20, 50] }],
    [{ action: 'focus', window: 'Editor' }],
    [{ action: 'open', app: 'Editor' }],
    [{ action: 'open', app: 'editor' }],
    [{ action: 'open', file: import.meta.filename }],
  ])('a task in the foreground keeps out of an app that another holds: %j', async (step) => {
    const { world, behind } = createDesktop();
    world.surface.documents = { appFor: async () => ({ name: 'Editor' }), open: () => world.surface.openUrl('file') };
    await behind('Editor');
    const agent = await world.operator();
    expect((await world.finish(agent.do([step]))).block.reason).toBe('busy');
    expect(world.input()).toEqual([]);
  });

  test.each([
    ['Firefox', 'https://example.com/'],
    ['Thunderbird', 'mailto:kim@example.com'],
  ])('no address is opened that could go to %s while another task holds it', async (app, url) => {
    const { world, screen, behind } = createDesktop();
    screen.windows[0].app = app;
    const [holder, agent] = [await behind(app), await world.operator()];
    expect((await doAnswering(world, agent, [{ action: 'open', url }])).block?.reason).toBe('busy');
    expect(world.input()).toEqual([]);
    holder.session.end();
    await doAnswering(world, agent, [{ action: 'open', url }]);
    expect(world.input()).toEqual([`open ${url}`]);
  });

  test('an app that comes forward for a task in the foreground stays with the one that holds it', async () => {
    const { world, screen, behind } = createDesktop();
    const [holder, agent] = [await behind('Editor'), await world.operator()];
    screen.hook = (what) => what.startsWith('open') && (screen.front = 'e');
    const steps = [
      { action: 'open', url: 'https://example.com/' },
      { action: 'key', key: 'left' },
    ];
    expect((await world.finish(agent.do(steps))).block).toMatchObject({ reason: 'busy', step: 1 });
    await world.finish(holder.look({ window: 'Editor', background: true }));
    expect((await world.finish(holder.do([click('Zoom in')]))).status).toBe('ok');
  });

  test("going to a dialog that another process draws leaves no gesture open in that one's name", async () => {
    const { world, screen, behind } = createDesktop();
    const agent = await behind('Editor');
    screen.windows.unshift({ ...windowOf('p', 'Portal', 0, 30, 'dialog'), owner: 'e' });
    const call = agent.do([{ action: 'focus', window: 'Portal' }]);
    await world.answer(true);
    await world.finish(call);
    expect((await world.finish(agent.do([{ action: 'focus', window: 'Portal' }]))).status).toBe('ok');
  });

  test('a task in the background keeps out of an app that one in the foreground has entered', async () => {
    const { world } = createDesktop();
    await world.finish((await world.operator()).do([{ action: 'key', key: 'left' }]));
    const late = await world.viewer('late', { window: 'Browser', background: true });
    expect((await world.finish(late.do([click('Back')]))).block.reason).toBe('busy');
  });
});

describe('beside the person', () => {
  test.each([
    ['button', ''],
    ['button', '📋'],
    ['button', '\uE14D'],
    ['button', 'Icon'],
    ['button', '📋 Copy'],
    ['button', '링크 복사'],
    ['link', 'Click to copy'],
  ])('a %s named %j is not pressed, since it may replace their clipboard', async (role, text) => {
    const { world, elements, behind } = createDesktop();
    elements.e.push(elementOf(role, text, row(4)));
    const { block } = await doAnswering(world, await behind('Editor'), [{ action: 'click', at: [20, 37] }]);
    expect([block?.reason, world.input()]).toEqual(['needs-foreground', []]);
    expect(block.next).toContain('clipboard');
  });

  test('a menu and its item are one press, while they type elsewhere', async () => {
    const { world, screen, behind, whileTyping } = createDesktop();
    const agent = await behind('Editor');
    const result = await whileTyping(agent.do([{ ...click('File'), expect: { text: 'Save As' } }, click('Save')]));
    expect(result.steps).toMatchObject([{ state: 'verified' }, { state: 'sent', hit: 'menuitem Save' }]);
    expect([world.input(), screen.front]).toEqual([['press Save'], 'b']);
  });

  test("a closed menu's item is confirmed like any other", async () => {
    const { world, behind } = createDesktop();
    const call = (await behind('Editor')).do([click('File'), click('Delete note')]);
    await world.answer(false);
    expect(world.events.findLast(({ prompt }) => prompt).prompt).toMatchObject({
      risk: 'delete',
      evidence: { label: 'Delete note' },
    });
    expect([(await world.finish(call)).block.reason, world.input()]).toEqual(['denied', []]);
  });

  test.each([
    [{ action: 'drag', at: [10, 12], to: [10, 30] }],
    [{ action: 'move', at: [10, 12] }],
    [{ action: 'keydown', key: 'shift' }],
    [{ ...click('Zoom in'), button: 'right' }],
    [{ action: 'click', at: [20, 50] }],
    [{ action: 'key', key: 'mod+c' }],
    [{ action: 'key', key: 'f10' }],
    [{ action: 'key', key: 'mod+o' }],
    [{ action: 'open', url: 'https://example.com/' }],
    [click('Copy')],
    [click('Save As…')],
  ])('%j needs the foreground while they type, and sends nothing', async (step) => {
    const { world, behind, whileTyping } = createDesktop();
    const agent = await behind('Editor');
    world.press('key');
    expect(await whileTyping(agent.do([step]))).toMatchObject({
      block: { reason: 'needs-foreground' },
      steps: [{ state: 'not-run' }],
    });
    expect(world.input()).toEqual([]);
  });

  test('a dialog waits for a pause in their typing, and the focus that it takes goes straight back', async () => {
    const { world, screen, behind } = createDesktop();
    const agent = await behind('Editor');
    screen.hook = (what) => {
      if (what !== 'press Save As…') return;
      screen.windows.unshift({ ...windowOf('d', 'Editor', 0, 10, 'dialog'), owner: 'e' });
      screen.front = 'd';
    };
    world.press('key');
    const call = agent.do([click('Save As…')]);
    await world.clock.advance(1_000);
    expect(world.input()).toEqual([]);
    expect(await world.finish(call)).toMatchObject({ status: 'ok', front: { id: 'd' } });
    expect([world.input(), screen.front]).toEqual([['press Save As…', 'give back b'], 'b']);
  });

  test('it yields when they go into its window, and leaves them the focus', async () => {
    const { world, screen, behind } = createDesktop();
    const call = (await behind('Editor')).do([click('File'), { action: 'wait', ms: 2_000 }, click('Save')]);
    await world.clock.advance(500);
    world.press('click');
    screen.front = 'e';
    expect((await world.finish(call)).block).toMatchObject({ reason: 'user-active', step: 1 });
    expect([world.input(), screen.front]).toEqual([[], 'e']);
  });

  test.each([
    ['lies over another', [{ ...windowOf('top', 'Editor', 0, 10, 'dialog'), owner: 'd' }]],
    ['another process draws', [{ ...windowOf('top', 'Portal', 0, 30, 'dialog'), owner: 'd' }]],
  ])('it yields when they type in a dialog of its window that %s', async (_how, [dialog]) => {
    const { world, screen, behind, whileTyping } = createDesktop();
    screen.windows.unshift(dialog, { ...windowOf('d', 'Editor', 0, 10, 'dialog'), owner: 'e' });
    const agent = await behind('e');
    screen.front = 'top';
    await world.clock.advance(2_000);
    world.press('key');
    const result = await whileTyping(agent.do([{ action: 'key', key: 'left' }]));
    expect([result.block?.reason, world.input()]).toEqual(['user-active', []]);
  });

  test('a dialog that another process draws gives the keyboard back too', async () => {
    const { world, screen, behind } = createDesktop();
    const agent = await behind('Editor');
    screen.hook = (what) => {
      if (what !== 'press Save As…') return;
      screen.windows.unshift({ ...windowOf('p', 'Portal', 0, 30, 'dialog'), owner: 'e' });
      screen.front = 'p';
    };
    await world.finish(agent.do([click('Save As…')]));
    expect(screen.front).toBe('b');
  });

  test('a window that they left long ago is free to go to', async () => {
    const { world, screen, behind } = createDesktop();
    const agent = await behind('Browser');
    screen.front = 'e';
    world.press('key');
    await world.clock.advance(1_000);
    screen.front = 'b';
    await world.clock.advance(60_000);
    await world.finish(agent.look({ window: 'Browser', background: true }));
    const call = agent.do([{ action: 'focus', window: 'Editor' }, click('Zoom in')]);
    await world.answer(true);
    expect([(await world.finish(call)).block, world.input()]).toEqual([undefined, ['press Zoom in']]);
  });

  test('a window that they minimise stays down, though the keyboard falls to the task', async () => {
    const { world, screen, behind } = createDesktop();
    const call = (await behind('Editor')).do([click('Zoom in'), { action: 'wait', ms: 3_000 }]);
    await world.clock.advance(2_000);
    screen.windows.splice(1, 1);
    screen.front = 'e';
    await world.finish(call);
    expect(world.input()).toEqual(['press Zoom in']);
  });

  test('a window of the app that they bring up during a pause is left to them', async () => {
    const { world, screen, behind } = createDesktop();
    const call = (await behind('Editor')).do([click('Zoom in'), { action: 'wait', ms: 2_000 }, click('Zoom in')]);
    await world.clock.advance(1_500);
    world.controls.pause(true);
    await world.clock.advance(10_000);
    screen.windows.unshift(windowOf('new', 'Editor', 40, 10));
    screen.front = 'new';
    await world.clock.advance(1_000);
    world.controls.stop();
    await world.finish(call);
    expect(world.input()).toEqual(['press Zoom in']);
  });

  test('Pause holds it, and Stop ends it', async () => {
    const { world, behind } = createDesktop();
    const agent = await behind('Editor');
    world.controls.pause(true);
    const call = agent.do([click('Zoom in')]);
    await world.clock.advance(3_000);
    world.controls.stop();
    expect([(await world.finish(call)).block.reason, world.input()]).toEqual(['stopped', []]);
  });
});

test('an action that the app accepts and ignores is not called done', async () => {
  const { world, behind } = createDesktop();
  const agent = await behind('Editor');
  expect((await world.finish(agent.do([click('Bold')]))).block.reason).toBe('no-effect');
  expect((await world.finish(agent.do([click('Zoom in')]))).limits).toEqual([
    expect.stringContaining('may have ignored it'),
  ]);
});

test.each([
  ['ignores', ['setValue'], { block: { reason: 'no-effect' } }],
  ['has no action for', [], { block: { reason: 'needs-foreground' }, steps: [{ state: 'not-run' }] }],
])('a slider that %s a value is not called filled', async (_how, can, expected) => {
  const { world, elements, behind } = createDesktop();
  elements.e.push(elementOf('slider', 'Volume', { ...row(3), value: '10', can }));
  const agent = await behind('Editor');
  expect(await world.finish(agent.do([{ action: 'fill', at: { text: 'Volume' }, text: '50' }]))).toMatchObject(
    expected,
  );
});

test('a field that tells no value is not said to have ignored a text', async () => {
  const { world, elements, behind } = createDesktop();
  elements.e.push(elementOf('field', 'Name', { ...row(3), focused: true, can: ['setText'] }));
  const result = await world.finish((await behind('Editor')).do([{ action: 'type', text: 'Kim' }]));
  expect([result.block, result.steps[0].state, world.input()]).toEqual([undefined, 'sent', ['insertText Name']]);
});

test("a look within a place of a frame stays in that frame's window", async () => {
  const { world, behind } = createDesktop();
  const agent = await behind('Editor');
  expect((await world.finish(agent.look({ frameId: agent.frameId, within: [10, 12] }))).front?.id).toBe('e');
});
