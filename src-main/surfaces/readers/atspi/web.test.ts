import { expect, test } from 'vitest';
import { content, eventually, lines, middle, setUpReader, signal } from '../../../../test-support/readers/rig.ts';
import { pageStage } from '../../../../test-support/readers/page-stage.ts';
import { partContract, treeContract } from '../../../../test-support/readers/tree-contract.ts';
import { webContract } from '../../../../test-support/readers/web-contract.ts';

const rig = setUpReader('tree');
const web = webContract(rig);
treeContract(() => pageStage(rig, web), { setsText: false });
partContract(() => pageStage(rig, web));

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

test('keeps the columns of a table that is mere layout, the indents of code, and the names of icons', async () => {
  await web.show(`<table><tr><td>a<td><td>c<tr><td>d<td>e<td>f</table>
    <pre><code><span style="color: red">if</span> x:\n    <b>stop</b> <i>now</i></code></pre>
    <button title="Trash"><svg width="9" height="9"></svg></button><div role="alert">Saved</div>`);
  await rig.find('Saved');
  const elements = await rig.elements();
  const cells = elements.flatMap(({ text, cell }) => (cell ? [`${cell.row},${cell.column} ${text}`] : []));
  expect(cells).toEqual(['0,0 a', '0,2 c', '1,0 d', '1,1 e', '1,2 f']);
  expect(lines(content(elements))).toEqual(expect.arrayContaining(['text if x:\n    stop now', 'button Trash']));
  expect(lines(content(elements))).toHaveLength(8);
});

test('a point beside the words of a list item means them, and not the combo box that owns the list', async () => {
  await web.show(`<span role=combobox tabindex=0 aria-expanded=true aria-owns=list>Keep</span>
    <ul id=list role=listbox onclick="0" style="width: 400px"><li><div role=option>Keep all</div>
    <li id=last><div role=option>Delete all</div></ul>
    <ul onclick="0" style="width: 400px; list-style: none"><li>Perl<li id=plain>New York</ul>`);
  await rig.find('New York');
  expect(await rig.at(await web.browser.centre('#last'))).toMatchObject({ text: 'Delete all' });
  expect(await rig.at(await web.browser.centre('#plain'))).toMatchObject({ text: 'New York' });
});

test('a checkbox that is shrunk to a speck lies where its label does', async () => {
  await web.show(`<label for=gift><span style="display: inline-block; width: 16px; height: 16px; border: solid"></span> Gift wrap</label>
    <input type=checkbox id=gift style="position: absolute; width: 1px; height: 1px; clip: rect(0 0 0 0)">`);
  await rig.press('Gift wrap', 'checkbox');
  await eventually(() => web.browser.page.isChecked('#gift')).toBe(true);
});

test('reads only what stands around a control, also where that is drawn far from its own box', async () => {
  await web.show(`<p>Top of the page</p><div style="height: 20px">
    <div style="position: fixed; top: 300px"><p>Close this account?</p><button>Close</button></div></div>
    <p style="position: absolute; top: 330px; left: 200px">Beside it</p>`);
  const { ref, box } = await rig.find('Close', 'button');
  const area = { x: 0, y: box.y - 100, width: 600, height: 140 };
  const { elements, url } = await rig.reader.readAround(await rig.surface.front(), ref, area, signal);
  expect(lines(elements)).toEqual(['text Close this account?', 'button Close', 'text Beside it']);
  expect(url).toBe((await rig.read()).url);
});

test('gives no reading around a control where words are drawn there from a box that lies elsewhere', async () => {
  await web.show(`<div style="height: 40px">Account<p style="position: fixed; top: 250px">Close this account?</p></div>
    <p>Filler</p><button style="position: fixed; top: 310px">Close</button>`);
  const { ref, box } = await rig.find('Close', 'button');
  const area = { x: 0, y: box.y - 100, width: 600, height: 140 };
  expect(await rig.reader.readAround(await rig.surface.front(), ref, area, signal)).toBeUndefined();
});

test('reads what shows in the middle of a huge table, and says that there is more', async () => {
  const rows = Array.from({ length: 2500 }, (_, row) => `<tr><td id="row${row}">Row ${row}`);
  await web.show(`<table border>${rows.join('')}</table>`);
  await web.browser.page.locator('#row2000').evaluate((cell) => cell.scrollIntoView({ block: 'center' }));
  await eventually(() => rig.find('Row 2000')).toHaveProperty('visible');
  await eventually(async () => (await rig.read()).unread).toBeUndefined();
  expect((await rig.read()).cut).toBe(true);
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
