import { beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { painted } from '../desktop/apps.ts';
import { centre, distance } from '../../src-shared/geometry.ts';
import { eventually, leaveAlone, lines, middle } from './rig.ts';

const SHOP = `<title>Shop</title><h1>가게 정보</h1>
  <p>Call <b>now</b> or <a href="#us">write <i>us</i></a> today.</p>
  <p>😀 종류 <span id="colour">색상</span> 가격</p>
  <form onsubmit="return false">
    <label>Name <input id="name" value="Kim"></label>
    <label for="secret">Secret</label> <input id="secret" type="password" value="hunter2">
    <button id="pay"><span>Pay</span></button>
  </form>
  <form><input type="search" placeholder="Find"><button disabled>Go</button></form>
  <label><input type="checkbox" checked> <span id="agree">Agree</span></label>
  <select aria-label="Size"><option>S<option selected>M</select>
  <div id="card" onclick="void 0">Add to cart</div>
  <div id="composer" contenteditable aria-label="Message"><p>hi</p><p>there</p></div>
  <details><summary>Hours</summary>9 to 5</details>
  <div style="height: 30px; overflow: auto"><div style="height: 40px">First</div><div>Second</div></div>
  <p hidden>Hidden</p>
  <iframe height="40" srcdoc="<button>Inner</button>"></iframe>
  <p style="margin-top: 2000px">Far</p>`;

/** What every way of reading a web page must get right. Gives a way to show other pages in the same browser. */
export function webContract(rig) {
  const web = {
    browser: undefined,
    async show(html) {
      await web.browser.page.goto('about:blank');
      await web.browser.page.setContent(html);
      await painted(web.browser.page);
      await rig.click({ x: 860, y: 680 });
    },
  };
  beforeAll(async () => {
    web.browser = await rig.chromium('<title>Start</title>');
  });
  beforeEach(async ({ task }) => {
    if (task.name.startsWith('shop:')) {
      await web.show(SHOP);
      // The page and its frame reach the tree apart, in either order.
      await eventually(rig.texts).toEqual(expect.arrayContaining(['button Inner', 'text Far']));
    }
  });

  test('shop: gives text and controls in order, without what is hidden or said twice', async () => {
    const all = await rig.texts();
    expect(all.slice(all.indexOf('heading 가게 정보'), all.indexOf('text Far') + 1)).toEqual([
      'heading 가게 정보',
      'text Call now or write us today.',
      'link write us',
      'text 😀 종류 색상 가격',
      'field Name',
      'field Secret',
      'button Pay',
      'field Find',
      'button Go',
      'checkbox Agree',
      'select Size',
      'button Add to cart',
      'field Message',
      'button Hours',
      'text First',
      'text Second',
      'button Inner',
      'text Far',
    ]);
  });

  test('shop: gives states and values, but never a password', async () => {
    const elements = await rig.elements();
    const byText = Object.fromEntries(elements.map((element) => [element.text, element]));
    expect(byText).toMatchObject({
      Name: { value: 'Kim' },
      Secret: { password: true },
      Find: { search: true },
      Go: { disabled: true },
      Agree: { checked: true },
      Size: { value: 'M' },
      Message: { value: 'hi\nthere', multiline: true },
      Hours: { expanded: false },
    });
    expect(byText.Secret).not.toHaveProperty('value');
    expect(JSON.stringify(elements)).not.toMatch(/hunter2|•/);
    expect(lines(elements.filter((element) => !element.visible))).toEqual(['text Second', 'text Far']);
  });

  test('shop: knows the focused field, and the button that Return would press', async () => {
    await rig.press('Name');
    await eventually(rig.focused).toMatchObject({ role: 'field', text: 'Name', value: 'Kim', focused: true });
    expect(lines((await rig.elements()).filter((element) => element.isDefault))).toEqual(['button Pay']);
    await rig.press('Secret');
    await eventually(rig.focused).toMatchObject({ password: true });
    expect(await rig.focused()).not.toHaveProperty('value');
  });

  test('does not name a field of the page while the address bar has the keys', async () => {
    const { page, close } = await rig.chromium('<input aria-label="Name">');
    onTestFinished(close);
    await leaveAlone(page);
    await rig.press('Name');
    await eventually(rig.focused).toMatchObject({ text: 'Name' });
    await rig.chord('ctrl+l');
    const addressBar = expect.objectContaining({ role: 'field', search: true });
    await eventually(rig.focused).toEqual(rig.reader.source === 'tree' ? addressBar : undefined);
    expect((await rig.elements()).find((element) => element.text === 'Name').focused).toBeUndefined();
  });

  test('shop: finds the control at a point, not the text in it', async () => {
    for (const [selector, role, text] of [
      ['#pay span', 'button', 'Pay'],
      ['a i', 'link', 'write us'],
      ['#agree', 'checkbox', 'Agree'],
      ['#card', 'button', 'Add to cart'],
      ['#composer p >> nth=1', 'field', 'Message'],
    ]) {
      const point = await web.browser.centre(selector);
      await eventually(() => rig.at(point)).toMatchObject({ role, text });
    }
    const inner = middle(await rig.find('Inner'));
    await eventually(() => rig.at(inner)).toMatchObject({ role: 'button', text: 'Inner' });
  });

  test('shop: does not name what lies under the open list of a select', async () => {
    await rig.press('Size');
    const list = await rig.window(({ kind }) => kind === 'popup');
    const point = middle({ box: { ...list.bounds, height: list.bounds.height / 2 } });
    const option = expect.objectContaining({ role: 'option', text: 'S' });
    await eventually(() => rig.at(point)).toEqual(rig.reader.source === 'tree' ? option : undefined);
    await rig.chord('esc');
  });

  test('shop: finds a word inside a line to within 3 px', async () => {
    const line = await rig.find('😀 종류 색상 가격');
    const start = line.text.indexOf('색상');
    const box = await line.range(start, start + 2, false);
    expect(distance(centre(box), await web.browser.centre('#colour'))).toBeLessThan(3);
  });

  test('names what covers a button, not the button', async () => {
    await web.show(`<button style="width: 80px">Archive</button>
      <button style="position: absolute; left: 0; top: 0; width: 300px; height: 90px">Delete all</button>`);
    const point = await web.browser.centre('text=Archive');
    await eventually(() => rig.at(point)).toMatchObject({ text: 'Delete all' });
  });

  test('cuts a huge page short, and says so', async () => {
    await web.show(`<article>${'<p>Row</p>'.repeat(100)}</article>`.repeat(60));
    await eventually(async () => (await rig.read())?.cut).toBe(true);
    await eventually(async () => (await rig.elements()).some(({ text, visible }) => text === 'Row' && visible)).toBe(
      true,
    );
  });

  return web;
}
