import { beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { openChromium } from '../../../../test-support/desktop/apps.ts';
import { until } from '../../../../test-support/desktop/desktop.ts';
import { setUpRig } from '../../../../test-support/x11/rig.ts';

const rig = setUpRig();
const PAGE = `<body style="margin:0;height:100vh"><script>
  var seen = [];
  onmousedown = (e) => seen.push('down ' + e.button + ' at ' + [e.screenX, e.screenY]);
  onmousemove = (e) => e.buttons && seen.push('drag to ' + [e.screenX, e.screenY]);
  ondblclick = () => seen.push('double');
  onwheel = (e) => seen.push('wheel ' + [Math.sign(e.deltaX), Math.sign(e.deltaY)]);
  onkeydown = (e) => (e.preventDefault(), e.key === 'Shift' ? (window.isReady = true) : seen.push(e.key));
  oncontextmenu = (e) => e.preventDefault();
</script>`;
let page;
const seen = () => expect.poll(() => page.evaluate(() => seen), { timeout: 15_000 });

beforeAll(async () => {
  ({ page } = await openChromium(rig.desktop, PAGE));
  // Chromium drops input until the page has been drawn.
  await until('the page to take input', async () => {
    await rig.chord('shift');
    return page.evaluate(() => window.isReady);
  });
});
beforeEach(() => page.evaluate(() => (seen.length = 0)));

test('each button presses at the point', async () => {
  for (const [i, button] of ['left', 'middle', 'right'].entries()) await rig.click({ x: 300 + i * 20, y: 400 }, button);
  await seen().toEqual(['down 0 at 300,400', 'down 1 at 320,400', 'down 2 at 340,400']);
  expect(await rig.surface.pointer()).toEqual({ x: 340, y: 400 });
});

test('two quick presses are a double click', async () => {
  for (let i = 0; i < 2; i++) await rig.click({ x: 200, y: 300 });
  await seen().toContain('double');
});

test('a move with a button down is a drag', async () => {
  await rig.surface.move({ x: 100, y: 300 });
  await rig.surface.button('left', true, 1);
  await rig.surface.move({ x: 150, y: 350 });
  await seen().toContain('drag to 150,350');
  await rig.surface.button('left', false, 1);
  await expect.poll(() => rig.person.held().buttons).toEqual([]);
});

test.each(Object.entries({ down: '0,1', up: '0,-1', right: '1,0', left: '-1,0' }))(
  'the wheel turns %s',
  async (direction, signs) => {
    await rig.surface.move({ x: 400, y: 400 });
    await rig.surface.scroll(direction);
    await seen().toEqual([`wheel ${signs}`]);
  },
);

test('a left click is a left click for a left-handed person', async () => {
  await rig.desktop.run('xmodmap', '-e', 'pointer = 3 2 1');
  onTestFinished(() => rig.desktop.run('xmodmap', '-e', 'pointer = default'));
  await rig.surface.move({ x: 500, y: 500 });
  await rig.surface.button('left', true, 1);
  await seen().toEqual(['down 0 at 500,500']);
  const reading = await rig.surface.presence.read();
  await rig.surface.button('left', false, 1);
  expect(reading).toMatchObject({ count: 0, holding: false });
});

test('every named key arrives as itself', async () => {
  const keys = 'return tab backspace delete escape up down left right home end pageup pagedown insert f2'.split(' ');
  for (const key of keys) await rig.chord(key);
  const names = 'Enter Tab Backspace Delete Escape ArrowUp ArrowDown ArrowLeft ArrowRight Home End PageUp PageDown';
  await seen().toEqual([...names.split(' '), 'Insert', 'F2']);
  expect((await rig.surface.presence.read()).count).toBe(0);
});

test('Shift stays down after a character that needed it too', async () => {
  await rig.surface.key('shift', true);
  await rig.chord('@');
  expect(rig.person.held().keys).toEqual([50]);
  await rig.surface.key('shift', false);
  expect(rig.person.held().keys).toEqual([]);
});

test.each(['f24', 'nope', ''])('the key "%s" is refused', async (key) => {
  expect(rig.surface.hasKey(key)).toBe(false);
  await expect(rig.surface.key(key, true)).rejects.toThrow('no key');
});

test.each([66_000, -1, 1.5, NaN])('x = %d is refused and nothing moves', async (x) => {
  const before = rig.person.pointer();
  await expect(rig.surface.move({ x, y: 10 })).rejects.toThrow('not a whole-numbered point on a display');
  expect(rig.person.pointer()).toEqual(before);
});
