import { expect, test } from 'vitest';
import { contains } from '../../../../src-shared/geometry.ts';
import { eventually, middle, setUpReader } from '../../../../test-support/readers/rig.ts';
import { pageStage } from '../../../../test-support/readers/page-stage.ts';
import { treeContract } from '../../../../test-support/readers/tree-contract.ts';
import { webContract } from '../../../../test-support/readers/web-contract.ts';

const rig = setUpReader('tree');
const web = webContract(rig);
treeContract(() => pageStage(rig, web), { setsText: false });

test("reads the browser's own context menu, and knows which item has the keys", async () => {
  await web.show('<p>Plain</p>');
  await rig.click({ x: 300, y: 200 }, 'right');
  await rig.window(({ kind }) => kind === 'popup');
  await eventually(rig.texts).toContainEqual(expect.stringMatching(/^menuitem Reload/));
  const reload = (await rig.elements()).find(({ role, text }) => role === 'menuitem' && text.startsWith('Reload'));
  await eventually(() => rig.at(middle(reload))).toMatchObject({ text: reload.text });
  await rig.surface.move(middle(reload));
  await eventually(rig.focused).toMatchObject({ text: reload.text });
  await rig.chord('esc');
});

test('reads what shows in the middle of a huge table, and does not claim to have read all that may show', async () => {
  const rows = Array.from({ length: 2500 }, (_, row) => `<tr><td id="row${row}">Row ${row}`);
  await web.show(`<table border>${rows.join('')}</table>`);
  await web.browser.page.locator('#row2000').evaluate((cell) => cell.scrollIntoView({ block: 'center' }));
  await eventually(() => rig.find('Row 2000')).toHaveProperty('visible');
  const { cut, unread } = await rig.read();
  const point = await web.browser.centre('#row2000');
  expect([cut, unread.some((area) => contains(area, point))]).toEqual([true, true]);
});

test.each([{}, { ACCESSIBILITY_ENABLED: '1' }])(
  'has no answer for a Chromium without a tree, under %o',
  async (env) => {
    const plain = await rig.chromium('<input autofocus><button>Pay</button>', { accessibility: false, env });
    expect(await rig.read()).toBeUndefined();
    expect(await rig.focused()).toBeUndefined();
    expect(await rig.at(await plain.centre('button'))).toBeUndefined();
    await plain.close();
  },
);
