import { expect, test } from 'vitest';
import { eventually, middle, setUpReader } from '../../../../test-support/readers/rig.ts';
import { webContract } from '../../../../test-support/readers/web-contract.ts';

const rig = setUpReader('tree');
const web = webContract(rig);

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
