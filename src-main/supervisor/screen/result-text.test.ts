import { describe, expect, test } from 'vitest';
import { createWorld, elementOf, treeOf, windowOf } from '../../../test-support/supervisor/world.ts';
import { blank } from '../../vision/bitmap.ts';

const ONLY_NEW = '(only what is new or has the focus)';
const F5 = { action: 'key', key: 'f5' };
const at = (role, text, y, more = {}) => elementOf(role, text, { box: { x: 0, y, width: 30, height: 4 }, ...more });
const prose = (count) =>
  Array.from({ length: count }, (_, i) => at('text', `Paragraph ${i} of a long page`, 100 + 5 * i));

async function start(elements, extra = {}) {
  const world = createWorld({ readers: [treeOf(elements)], ...extra });
  const agent = await world.operator('agent', { mode: 'text' });
  /** `react` plays the app's part when F5 is let go. */
  function press(react = () => {}, steps = [F5]) {
    world.screen.hook = (what) => void (what === 'up f5' && react());
    return world.finish(agent.do(steps));
  }
  return { world, agent, press };
}

describe('after a do, the text', () => {
  test('is what is new and what has the focus', async () => {
    const elements = { e: [at('field', 'Name', 0, { focused: true }), ...prose(9), at('text', 'Draft', 50)] };
    const { press } = await start(elements);
    expect(await press(() => (elements.e.at(-1).text = 'Saved'))).toMatchObject({
      text: `${ONLY_NEW}\n[field Name (focused)]\n…\nSaved`,
      changes: ['+ Saved', '- Draft'],
    });
    expect(await press()).toMatchObject({
      text: `${ONLY_NEW}\n[field Name (focused)]`,
      changes: ['The text is as it was.'],
    });
  });

  test('has a line that changed places, between its neighbours', async () => {
    const elements = { e: [...['Ann', 'Bo', 'Cy', 'Di'].map((name, i) => at('text', name, 5 * i)), ...prose(9)] };
    const { press } = await start(elements);
    expect(await press(() => elements.e.splice(2, 0, elements.e.shift()))).toMatchObject({
      text: `${ONLY_NEW}\nCy\nAnn\nDi`,
      changes: ['moved: Ann'],
    });
  });

  test('has no moves where one of many like rows has gone', async () => {
    const elements = {
      e: ['Ann', 'Bo', 'Cy'].flatMap((name, i) => [at('text', name, 10 * i), at('button', 'Edit', 10 * i + 5)]),
    };
    expect((await (await start(elements)).press(() => elements.e.splice(0, 2))).changes).toEqual([
      '- Ann',
      '- [button Edit]',
    ]);
  });

  test('is whole for a window that the task has not just read', async () => {
    const elements = { e: prose(9), d: prose(8) };
    const { world, agent, press } = await start(elements);
    const open = () => (
      world.screen.windows.unshift(windowOf('d', 'Editor', 0, 10, 'dialog')),
      (world.screen.front = 'd')
    );
    expect((await press(open)).text.split('\n')).toHaveLength(8);
    world.screen.front = 'e';
    await world.finish(agent.look({ find: 'Paragraph 1' }));
    expect((await press()).text.split('\n')).toHaveLength(9);
  });

  test('has what an earlier result cut off, once that comes into view', async () => {
    const elements = { e: prose(600).map((line, i) => ({ ...line, offscreen: i > 0 })) };
    const { press } = await start(elements);
    const scroll = () => (elements.e[1].offscreen = elements.e[599].offscreen = false);
    expect((await press(scroll)).text).toBe(`${ONLY_NEW}\nParagraph 599 of a long page`);
  });
});

describe('seen', () => {
  const toast = at('text', 'The card was declined', 50);

  test.each([
    ['an expectation', [{ ...F5, expect: { text: 'Paid' } }]],
    ['a title', [{ ...F5, expect: { title: 'Paid' } }]],
    ['a pause between steps', [F5, { action: 'wait', ms: 3_000 }, { action: 'key', key: 'f6' }]],
  ])('has a toast that came and went during %s, and no clock', async (_, steps) => {
    const elements = { e: [at('text', 'Time 10:00:00', 0)] };
    const { world, press } = await start(elements);
    function show() {
      world.clock.after(300, () => elements.e.push(toast));
      world.clock.after(2_300, () => elements.e.pop());
      for (const second of [1, 2, 3])
        world.clock.after(second * 1_000, () => (elements.e[0].text = `Time 10:00:0${second}`));
    }
    expect((await press(show, steps)).seen).toEqual(['The card was declined']);
  });

  test.each(['menuitem', 'text'])('has no menu of %s that the call opened and chose from', async (role) => {
    const elements = { e: [at('button', 'View', 0)] };
    const { world, agent } = await start(elements);
    const menu = [at(role, 'Zoom in', 10), at(role, 'Zoom out', 15)];
    world.screen.hook = (what) =>
      void (what === 'up left' && (elements.e = [elements.e[0], ...(elements.e[1] ? [] : menu)]));
    const result = await world.finish(agent.do(['View', 'Zoom in'].map((text) => ({ action: 'click', at: { text } }))));
    expect([result.status, result.seen]).toEqual(['ok', undefined]);
  });

  test("has no private window's title", async () => {
    const elements = { e: [] };
    const { world, press } = await start(elements, { privateApps: () => ['Browser'] });
    function show() {
      elements.e.push({ ...toast, text: 'Copied from Browser window' });
      world.clock.after(2_000, () => elements.e.pop());
    }
    expect((await press(show, [{ ...F5, expect: { text: 'Paid' } }])).seen).toEqual(['Copied from (masked)']);
  });
});

test("a dialog's name has no private window's title", async () => {
  const { box } = at('text', '', 10);
  const parent = { role: 'dialog', text: 'Share Browser window', box, visible: box };
  const { world, agent } = await start(
    { e: [at('text', 'Page', 0), at('text', 'Sure?', 10, { parent })] },
    { privateApps: () => ['Browser'] },
  );
  expect((await world.finish(agent.look())).text).toBe('[dialog Share (masked)]\nSure?\n[end of dialog]\nPage');
});

test('menus and toolbars follow the content, a line each, and within gives them whole', async () => {
  const { box } = at('text', '', 5);
  const parent = { ref: 'bar', role: 'toolbar', text: 'Standard', box, visible: box };
  const bold = at('button', 'Bold', 5, { parent });
  const tools = [
    bold,
    at('button', 'Print', 5, { parent, disabled: true }),
    at('field', 'Size', 5, { parent, value: '12' }),
  ];
  const { world, agent, press } = await start({
    e: [at('menu', 'File', 0), at('menu', 'Edit', 0), ...tools, ...prose(1)],
  });
  const look = async (input) => (await world.finish(agent.look(input))).text;
  expect(await look()).toBe(
    'Paragraph 0 of a long page\n[menus] File | Edit\n[toolbar Standard] Bold | Print (disabled) | [field Size = 12]',
  );
  expect(await look({ within: { text: 'Standard' } })).toBe(
    '[button Bold]\n[button Print (disabled)]\n[field Size = 12]',
  );
  expect((await press(() => (bold.checked = true))).text).toBe(`${ONLY_NEW}\n[toolbar Standard] Bold (checked) | …`);
});

test('a screen that never stands still is a limit of the result', async () => {
  const { world, press } = await start({ e: [] });
  let shade = 0;
  const flicker = () => (world.surface.capture = async (area) => blank(area, shade++ % 2 ? 0 : 0xff_ff_ff));
  expect((await press(flicker)).limits).toContain('The screen was still changing.');
});
