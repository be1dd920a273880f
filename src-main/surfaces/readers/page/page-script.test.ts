import { expect, test } from 'vitest';
import { setUpPageReader } from '../../../../test-support/browser/page-rig.ts';
import { centre } from '../../../../src-shared/geometry.ts';
import { pageReader } from './page-reader.ts';

const { signal } = new AbortController();
const window = { kind: 'normal', bounds: { x: 100, y: 50, width: 800, height: 680 } };
let page;
const { reader, run } = setUpPageReader((opened) => (page = opened));

async function read(html) {
  await page.setContent(`<!doctype html>${html}`);
  return (await reader.read(window, signal))?.elements ?? [];
}

const summary = (elements) => elements.map((each) => `${each.role} ${each.text}${each.visible ? '' : ' (off)'}`);
const BACKDROP = 'position: fixed; inset: 0';

test.each([
  ['<b>Sh</b>op<br>next', ['text Shop', 'text next']],
  ['<span style="margin-right: 9px">종류</span><span>색상</span>', ['text 종류 색상']],
  ['<a href="#">One</a> | <a href="#">Two</a>', ['link One', 'link Two']],
  ['<pre>a\n  b</pre>', ['text a\n  b']],
  ['<h2><a href="#">Story</a></h2>', ['link Story']],
  ['<button aria-label="Close">×</button>', ['button Close']],
  ['<button aria-label="Cancel">Delete</button>', ['button Delete (Cancel)']],
  ['<button><svg width="9" height="9"><title>Send</title></svg></button>', ['button Send']],
  ['<p id="l" hidden>Quantity</p><input aria-labelledby="l">', ['field Quantity']],
  ['<input type="submit" value="주문하기"><input type="hidden" value="x">', ['button 주문하기']],
  ['<label><input type="checkbox" hidden>블랙</label>', ['checkbox 블랙']],
  ['<div style="cursor: pointer"><h3>Coat</h3><p>$9</p></div>', ['button Coat $9']],
  ['<div style="cursor: pointer">Coat<div><button>Buy</button></div></div>', ['text Coat', 'button Buy']],
  ['<p style="visibility: hidden">No <b style="visibility: visible">Yes</b></p>', ['text Yes']],
  ['<p style="opacity: 0">No</p><div style="height: 0; overflow: hidden"><button>No</button></div>', []],
  ['<p style="width: 1px; height: 1px; overflow: hidden">No</p><p hidden="until-found">No</p>', []],
  [`<div style="height: 0; overflow: hidden"><p style="${BACKDROP}">Escapes</p></div>`, ['text Escapes']],
  [
    `<div style="height: 0; overflow: hidden; transform: scale(1)"><div><p style="${BACKDROP}">Held</p></div></div>`,
    [],
  ],
  [
    '<div style="height: 0; overflow: hidden"><div><p style="position: absolute">Escapes</p></div></div>',
    ['text Escapes'],
  ],
  ['<div style="height: 0; overflow: hidden; position: relative"><p style="position: absolute">Held</p></div>', []],
  ['<label for="a">One</label><input id="a"><label for="a">two</label>', ['field One two']],
  ['<form><input name="nextSibling" title="In"></form><p>After</p>', ['field In', 'text After']],
  [`<button>Under</button><div style="${BACKDROP}"><p>Sheet</p></div>`, ['button Under (off)', 'text Sheet']],
  ['<p>Under</p><dialog id="d">Sure?</dialog><script>d.showModal()</script>', ['text Under (off)', 'text Sure?']],
  [
    '<p style="position: relative">Card<a href="#" title="Open" style="position: absolute; inset: 0"></a></p>',
    ['text Card', 'link Open'],
  ],
  [
    `<div id="h">slotted</div><script>h.attachShadow({ mode: 'open' }).innerHTML = '<button>A <slot></slot></button>'</script>`,
    ['button A slotted'],
  ],
])('reads %s', async (html, expected) => {
  expect(summary(await read(html))).toEqual(expected);
});

test.each([
  '<input type="password" value="s3cret">',
  '<input autocomplete="section-a current-password" value="s3cret">',
  '<input autocomplete="one-time-code" value="s3cret">',
  '<textarea autocomplete="new-password">s3cret</textarea>',
  '<div contenteditable style="-webkit-text-security: disc">s3cret</div>',
])('never reads %s', async (field) => {
  const elements = await read(`<label id="l">Key ${field}</label><button aria-labelledby="l"></button>`);
  expect(elements.filter((element) => element.password)).toHaveLength(1);
  expect(JSON.stringify(elements)).not.toContain('s3cret');
});

test.each([
  ['<form role="search"><input></form>', true],
  ['<form><input name="q"></form>', true],
  ['<form method="post"><input name="q"></form>', undefined],
  ['<input type="url" placeholder="Search">', undefined],
])('takes %s for a search field: %s', async (html, search) => {
  expect((await read(html))[0].search).toBe(search);
});

test('gives every value of a form with its button and its fields, but never a password', async () => {
  const [button] =
    await read(`<button form=f>Send</button><form id=f method=post><label>To <input name=elements value=Kim></label>
    <input type=password title=Key value=s3cret><input type=hidden name=token value=s3cret><input name=off value=no disabled>
    <select name=size><option>S<option selected>M</select><label><input type=checkbox name=gift checked>Wrap it</label>
    <input type=checkbox name=unchecked><fieldset><legend>Speed</legend><input type=radio name=s value=slow>
    <label><input type=radio name=s checked>Express</label></fieldset><input type=file name=plan></form>
    <textarea form=f name=note hidden>Hello</textarea>`);
  await page.setInputFiles('[type=file]', { name: 'plan.txt', mimeType: 'text/plain', buffer: Buffer.of() });
  await page.focus('select');
  const { form } = await reader.at(window, centre(button.box), signal);
  expect(form.fields.map(({ label, value, password }) => `${label}: ${password ?? value}`).join(', ')).toBe(
    'To: Kim, Key: true, size: M, gift: Wrap it, Speed: Express, plan: plan.txt, note: Hello',
  );
  expect([form.hidden, JSON.stringify(form).includes('s3cret')]).toEqual([1, false]);
  expect((await reader.focused(window, signal)).form).toEqual(form);
});

test('reads a composer as it was typed, and finds a word in it', async () => {
  await read('<div contenteditable></div>');
  await page.locator('div').pressSequentially('one  two\n\n"); three');
  const composer = await reader.focused(window, signal);
  expect(composer).toMatchObject({ role: 'field', value: 'one  two\n\n"); three', multiline: true });
  const [first, last] = [await composer.range(0, 3, true), await composer.range(10, 19, true)];
  expect(last.y).toBeGreaterThan(first.y + first.height);
});

test('finds the second of two equal words', async () => {
  const [line] = await read('<p>go   on, <b>go</b></p>');
  expect((await line.range(7, 9, false)).x).toBeCloseTo((await page.locator('b').boundingBox()).x);
});

test('aims at a link that wraps', async () => {
  const [, link] = await read(
    '<p style="width: 22ch; font: 16px monospace">aaaaaaaaaaaaaaaaa <a href="#">bb cc</a> d</p>',
  );
  expect(await reader.at(window, centre(link.box), signal)).toMatchObject({ role: 'link' });
});

test('names the areas that it cannot read, and claims nothing in them', async () => {
  await read('<p>Pay</p><iframe sandbox srcdoc="<button>Pay now</button>"></iframe>');
  const { unread } = await reader.read(window, signal);
  expect(unread).toEqual([await page.locator('iframe').boundingBox()]);
  expect(await reader.at(window, centre(unread[0]), signal)).toBeUndefined();
});

test('places the page under the toolbars, and has no answer where the sizes do not fit', async () => {
  await read('<button style="position: fixed; left: 0; top: 0">Corner</button>');
  const onScreen = pageReader({ run, densities: [2, 1] });
  expect((await onScreen.read(window, signal)).elements[0].box).toMatchObject({ x: 100, y: 130 });
  for (const size of [{ width: 1100 }, { height: 1000 }]) {
    expect(await onScreen.read({ ...window, bounds: { ...window.bounds, ...size } }, signal)).toBeUndefined();
  }
});
