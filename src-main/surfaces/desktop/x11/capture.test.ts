import { expect, onTestFinished, test } from 'vitest';
import { openChromium, openMousepad } from '../../../../test-support/desktop/apps.ts';
import { until } from '../../../../test-support/desktop/desktop.ts';
import { centre } from '../../../../src-shared/geometry.ts';
import { crop } from '../../../vision/bitmap.ts';
import { signal, setUpRig } from '../../../../test-support/x11/rig.ts';

const rig = setUpRig();
const [BACKGROUND, BLACK, RED] = ['302010ff', '000000ff', '0000ffff'];
const pixel = (bitmap, point) => crop(bitmap, { ...point, width: 1, height: 1 }).data.toString('hex', 0, 4);
const middle = (bitmap) => pixel(bitmap, centre({ x: 0, y: 0, ...bitmap }));

test('the screen comes as opaque BGRA, black where there is no display', async () => {
  await rig.desktop.run('xsetroot', '-solid', '#102030');
  const corner = await rig.surface.capture({ x: -1, y: 799, width: 2, height: 2 }, signal);
  expect(corner.data.toString('hex')).toBe(BLACK + BACKGROUND + BLACK + BLACK);
  const all = await rig.surface.capture({ x: 0, y: 0, width: 1280, height: 800 }, signal);
  expect(all.data.equals(Buffer.alloc(1280 * 800 * 4, BACKGROUND, 'hex'))).toBe(true);
});

test.each([0, NaN, 1e9])('an area %d wide is refused', async (width) => {
  await expect(rig.surface.capture({ x: 0, y: 0, width, height: 9 }, signal)).rejects.toThrow('cannot be captured');
});

test('monitors are followed, primary first, and the gap between them is neither seen nor reached', async () => {
  const xrandr = (...args) => rig.desktop.run('xrandr', ...args);
  await xrandr('--setmonitor', 'left', '600/100x800/100+0+0', 'screen');
  await xrandr('--setmonitor', '*right', '600/100x400/100+680+0', 'none');
  onTestFinished(() => xrandr('--delmonitor', 'left', '--delmonitor', 'right'));
  expect(await rig.surface.displays()).toEqual([
    { id: 'right', bounds: { x: 680, y: 0, width: 600, height: 400 } },
    { id: 'left', bounds: { x: 0, y: 0, width: 600, height: 800 } },
  ]);
  const edge = await rig.surface.capture({ x: 599, y: 0, width: 2, height: 1 }, signal);
  expect(edge.data.toString('hex')).toBe(BACKGROUND + BLACK);
  await expect(rig.surface.move({ x: 640, y: 10 })).rejects.toThrow('on a display');
});

test('a covered window is drawn as itself, and never as what covers it', async () => {
  const { surface } = rig;
  const editor = await openMousepad(rig.desktop, { text: 'hidden words' });
  const below = await rig.window(({ id }) => id === editor.id);
  const bounds = { x: 0, y: 0, width: 1279, height: 799 };
  const browser = await openChromium(rig.desktop, '<body bgcolor="red">', { bounds });
  await until('the red page', async () => middle(await surface.capture(below.bounds, signal)) === RED);

  rig.desktop.freeze(editor.process);
  await expect(surface.captureWindow(below, signal)).rejects.toThrow('not responding');
  // An app that takes no pings can only be judged by its picture.
  await rig.desktop.run(
    'xprop',
    '-id',
    editor.id,
    '-f',
    'WM_PROTOCOLS',
    '32a',
    '-set',
    'WM_PROTOCOLS',
    'WM_DELETE_WINDOW',
  );
  await expect(surface.captureWindow(below, signal).then(middle)).rejects.toThrow('not responding');
  editor.process.kill('SIGCONT');

  const [, picture] = await Promise.all([1, 2].map(() => surface.captureWindow(below, signal)));
  expect(picture).toMatchObject({ width: below.bounds.width, height: below.bounds.height });
  expect(middle(picture)).toBe('ffffffff');
  expect(picture.data.includes(Buffer.from(RED.repeat(4), 'hex'))).toBe(false);
  const part = { x: below.bounds.x + 200, y: below.bounds.y + 300, width: 3, height: 2 };
  expect((await surface.captureWindow(below, signal, part)).data.toString('hex')).toBe('ffffffff'.repeat(6));

  await surface.focus(below, signal);
  await rig.desktop.run('wmctrl', '-i', '-r', editor.id, '-b', 'add,fullscreen');
  await until('the editor to cover all', async () => (await surface.front()).bounds.width === 1280);
  const page = await rig.window(({ id }) => id === browser.id);
  expect(middle(await surface.captureWindow(page, signal))).toBe(RED);

  await editor.close();
  await until('the editor to go', async () => (await surface.front()).id === browser.id);
  await expect(surface.captureWindow(below, signal)).rejects.toThrow('has closed');
  await browser.close();
});

test('a change of screen size is followed', async () => {
  const xrandr = (...args) => rig.desktop.run('xrandr', ...args);
  await xrandr('--newmode', 'small', '0', '640', '0', '0', '0', '480', '0', '0', '0');
  await xrandr('--addmode', 'screen', 'small');
  await xrandr('--output', 'screen', '--mode', 'small');
  expect((await rig.surface.displays())[0].bounds).toEqual({ x: 0, y: 0, width: 640, height: 480 });
  await rig.desktop.run('xsetroot', '-solid', '#102030');
  const edge = await rig.surface.capture({ x: 639, y: 0, width: 2, height: 1 }, signal);
  expect(edge.data.toString('hex')).toBe(BACKGROUND + BLACK);
});
