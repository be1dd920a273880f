import { expect, onTestFinished, test } from 'vitest';
import { painted } from '../../../../test-support/desktop/apps.ts';
import { centre, distance } from '../../../../src-shared/geometry.ts';
import { eventually, leaveAlone, lines, middle, setUpReader } from '../../../../test-support/readers/rig.ts';
import { pageStage } from '../../../../test-support/readers/page-stage.ts';
import { treeContract } from '../../../../test-support/readers/tree-contract.ts';
import { webContract } from '../../../../test-support/readers/web-contract.ts';

const rig = setUpReader('page');
const web = webContract(rig);
treeContract(() => pageStage(rig, web), { setsText: true });

async function expectClickToLand(page, text) {
  const element = await rig.find(text);
  await page.evaluate(() => addEventListener('click', ({ x, y }) => (window.clicked = { x, y })));
  await rig.click(middle(element));
  await eventually(() => page.evaluate(() => window.clicked)).toBeDefined();
  const box = await page.getByText(text).evaluate((node) => node.getBoundingClientRect().toJSON());
  expect(distance(await page.evaluate(() => window.clicked), centre(box))).toBeLessThan(2.5);
  expect(await rig.at(middle(element))).toMatchObject({ text });
}

test('reads nothing while the setting is off', async () => {
  await web.show('<p>Private</p>');
  await rig.find('Private');
  rig.settings.devtools = false;
  onTestFinished(() => void (rig.settings.devtools = true));
  expect(await rig.read()).toBeUndefined();
  rig.settings.devtools = true;
  expect(await rig.texts()).toEqual(['text Private']);
});

test('has no answer for a window of another process, or a point outside the page', async () => {
  await web.show('<button style="position: fixed; inset: -200px">Wide</button>');
  await rig.find('Wide');
  expect(await rig.read({ ...(await rig.surface.front()), pid: process.pid })).toBeUndefined();
  expect(await rig.at({ x: 400, y: 60 })).toBeUndefined();
});

test('reads a window whose title has changed since it was listed', async () => {
  await web.show('<title>New</title><p>Loaded</p>');
  await rig.find('Loaded');
  const window = { ...(await rig.surface.front()), title: 'Old - Chromium' };
  expect(lines((await rig.read(window)).elements)).toEqual(['text Loaded']);
});

test('changes nothing in the page, and cannot be misled by its scripts', async () => {
  await web.show(`<button>Delete</button><script>
    window.changes = 0;
    new MutationObserver(() => changes++).observe(document.body, { subtree: true, attributes: true });
    Element.prototype.getAttribute = () => 'Cancel';
  </script>`);
  const state = () => web.browser.page.evaluate(() => [Object.keys(window).length, window.changes]);
  const before = await state();
  await eventually(rig.texts).toEqual(['button Delete']);
  expect(await state()).toEqual(before);
});

test('says so while a dialog holds the page, and reads again afterwards', async () => {
  await web.show(`<button onclick="confirm('Delete it?')">Ask</button>`);
  const point = middle(await rig.find('Ask'));
  const opening = web.browser.page.waitForEvent('dialog');
  web.browser.page.once('dialog', () => {});
  await rig.click(point);
  const dialog = await opening;
  for (const ask of [rig.read, rig.focused, () => rig.at(point)]) await expect(ask()).rejects.toThrow('dialog');
  await dialog.dismiss();
  await eventually(rig.texts).toEqual(['button Ask']);
});

test('reads the right one of tabs and windows of one title, also when it is covered', async () => {
  const twin = (text) => `data:text/html,<title>Twin</title><p>${text}</p>`;
  const { page, close } = await rig.chromium(twin('Back window'));
  onTestFinished(close);
  const back = await rig.window(({ title }) => title.startsWith('Twin'));
  const context = page.context();
  for (const [chord, text] of [
    ['ctrl+n', 'First tab'],
    ['ctrl+t', 'Second tab'],
  ]) {
    const [opened] = await Promise.all([context.waitForEvent('page'), rig.chord(chord)]);
    await opened.goto(twin(text));
    await eventually(async () => (await rig.surface.front()).id).not.toBe(back.id);
  }
  await leaveAlone(page);
  await rig.desktop.run('wmctrl', '-ir', (await rig.surface.front()).id, '-b', 'add,maximized_vert,maximized_horz');
  await eventually(async () => (await rig.surface.front()).bounds.width).toBe(1280);

  await eventually(rig.texts).toEqual(['text Second tab']);
  await rig.chord('ctrl+1');
  await eventually(rig.texts).toEqual(['text First tab']);
  expect(await rig.texts()).toEqual(['text First tab']);
  await eventually(async () => lines((await rig.read(back)).elements)).toEqual(['text Back window']);
});

test.each([1, 1.5])('aims true at device scale %d, with and without zoom', async (scale) => {
  const { page, close } = await rig.chromium('<button style="margin: 120px 200px">Aim</button>', {
    bounds: { x: 40, y: 20, width: 700, height: 480 },
    args: [`--force-device-scale-factor=${scale}`],
  });
  onTestFinished(close);
  await expectClickToLand(page, 'Aim');
  await page.reload();
  await painted(page);
  for (let step = 0; step < 2; step++) await rig.chord('ctrl+=');
  await eventually(() => page.evaluate(() => devicePixelRatio)).toBeCloseTo(scale * 1.25);
  await expectClickToLand(page, 'Aim');
});
