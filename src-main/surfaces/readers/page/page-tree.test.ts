import { expect, test, vi } from 'vitest';
import { chainOf, outline } from '../../../../test-support/browser/outline.ts';
import { setUpPageReader } from '../../../../test-support/browser/page-rig.ts';
import { centre } from '../../../../src-shared/geometry.ts';
import { pageReader } from './page-reader.ts';

const { signal } = new AbortController();
const window = { kind: 'normal' };
let page;
const { reader } = setUpPageReader((opened) => (page = opened));

async function read(html) {
  if (html !== undefined) await page.setContent(`<!doctype html>${html}`);
  return (await reader.read(window, signal))?.elements ?? [];
}
const named = async (html) => Object.fromEntries((await read(html)).map((element) => [element.text, element]));
const refresh = ({ ref }) => reader.refresh(window, ref, signal);
const act = ({ ref }, kind, more) => reader.act(window, ref, { kind, ...more }, signal);
const refsAround = (node) => chainOf(node).map(({ ref }) => ref);

const FILL = 'position: fixed; inset: 0';
const DIM = `${FILL}; background: #0008`;
const BOX = 'position: fixed; left: 300px; top: 40px; background: white';
const ASK = '<p>Sure?</p><button>Yes</button>';
const SPACE = '<div style="height: 2000px"></div>';

test.each([
  ['<div><div><div><p>A</p></div><button>B</button></div></div><p>C</p>', 'group(A B) C'],
  ['<main><div><p>A</p><p>B</p></div></main>', 'A B'],
  ['<ul><li><div><p>A</p><p>B</p></div><li>C</ul>', 'list(item(A B) item(C))'],
  [
    '<table><thead><tr><th>H<tbody><tr><td>A<td><p>B</p><p>C</p><tr><td>D</table>',
    'table(row(H) row(A group(B C)) row(D))',
  ],
  ['<div role=grid><div role=row aria-selected=true><p>A</p></div></div>', 'table(row.selected(A))'],
  ['<form><input name=parentNode title=A><div role=toolbar><button>B</button></div></form>', 'form(A toolbar(B))'],
  ['<p>A</p><div><label><span>B <input></span></label></div>', 'A B'],
  [`<p>A</p><div style="height: 50px; overflow: auto">B${SPACE}</div>`, 'A group.scrolls(B)'],
  [`<p>A</p><div style="height: 50px; overflow: hidden">B${SPACE}</div>`, 'A B'],
  ['<p>A</p><iframe srcdoc="<ul><li>B</ul>"></iframe>', 'A document(list(item(B)))'],
  [
    `<p>A</p><p id=h>B</p><script>h.attachShadow({ mode: 'open' }).innerHTML = '<ul><li><slot></slot></ul>'</script>`,
    'A list(item(B))',
  ],
  ['<select size=2 title=A><option>B<option>C</select>', 'A list(B C)'],
  [`<p>A</p><dialog open>${ASK}</dialog>`, 'A dialog(Sure? Yes)'],
  [`<p>A</p><dialog id=d>${ASK}</dialog><script>d.showModal()</script>`, 'A dialog.modal(Sure? Yes)'],
  [`<p>A</p><div style="${DIM}"></div><div style="${BOX}">${ASK}</div>`, 'A dialog.modal(Sure? Yes)'],
  [`<p>A</p><div style="${FILL}"></div><div role=dialog style="${BOX}">${ASK}</div>`, 'A dialog.modal(Sure? Yes)'],
  [
    `<p>A</p><div style="${DIM}; display: grid; place-items: center"><div>${ASK}</div></div>`,
    'A dialog.modal(Sure? Yes)',
  ],
  [`<p>A</p><div style="${DIM}">${ASK}</div>`, 'A dialog.modal(Sure? Yes)'],
  [`<p>A</p><div style="${DIM}"></div><div style="${FILL}"><div>${ASK}</div></div>`, 'A dialog.modal(Sure? Yes)'],
  [`<p>A</p><div style="${BOX}">${ASK}</div>`, 'A group(Sure? Yes)'],
  [`<div style="${FILL}; background: white">${ASK}</div>`, 'Sure? Yes'],
  [`<div style="${DIM}; z-index: -1"></div><p>A</p><div style="${BOX}">${ASK}</div>`, 'A group(Sure? Yes)'],
])('gives the tree of %s', async (html, expected) => {
  const elements = await read(html);
  expect(outline(elements)).toBe(`document(${expected})`);
  for (const element of elements) expect(refsAround(await refresh(element))).toEqual(refsAround(element));
});

test('gives the element at a point and the focused one with their parents', async () => {
  const { Buy, Coat } = await named(
    '<form aria-label=Order><div><p>Coat</p><button>Buy</button></div><p>End</p></form>',
  );
  await page.focus('button');
  expect(chainOf(Buy)).toMatchObject([{ role: 'document' }, { role: 'form', text: 'Order' }, { role: 'group' }]);
  const found = [await reader.at(window, centre(Coat.box), signal), await reader.focused(window, signal)];
  expect(found.map(({ ref }) => ref)).toEqual([Coat.ref, Buy.ref]);
  expect(found.map(refsAround)).toEqual([refsAround(Buy), refsAround(Buy)]);
});

test('gives states, and what each element can do', async () => {
  expect(
    await named(`<base href="https://shop.example/a/"><a href="../cart">Cart</a><button aria-haspopup=menu>More</button>
      <p role=tab aria-selected=true>Tab</p><button disabled>Off</button><input title=Fixed readonly>
      <input type=range title=Level><form><button popovertarget=x>Post</button></form>`),
  ).toMatchObject({
    Cart: { href: 'https://shop.example/cart', can: ['press', 'scrollTo'] },
    More: { hasPopup: true },
    Tab: { selected: true, can: ['press', 'select', 'scrollTo'] },
    Off: { can: ['scrollTo'] },
    Fixed: { can: ['scrollTo'] },
    Level: { can: ['setValue', 'scrollTo'] },
    Post: expect.not.objectContaining({ hasPopup: true }),
  });
});

test('a ref follows its node until that is hidden, removed or left behind', async () => {
  const html = '<p id=p>Count 1</p><div id=d><button>Go</button></div><iframe srcdoc="<button>In</button>"></iframe>';
  const { 'Count 1': count, Go, In } = await named(html);
  await page.evaluate(`p.textContent = 'Count 2'; p.before(document.createElement('hr'))`);
  expect((await read()).map(({ ref }) => ref)).toEqual([count.ref, Go.ref, In.ref]);
  expect(await refresh(count)).toMatchObject({ text: 'Count 2' });
  for (const change of ['d.style.opacity = 0', `d.style = 'height: 0; overflow: hidden'`, 'd.remove()']) {
    await page.evaluate(change);
    expect([await refresh(Go), await act(Go, 'press')]).toEqual([undefined, false]);
  }
  await page.frames()[1].goto('about:blank');
  expect(await refresh(In)).toBeUndefined();
  await page.goto('about:blank');
  await read(html);
  expect(await refresh(count)).toBeUndefined();
});

test("asks the page nothing about another reader's ref", async () => {
  const [button] = await read('<button>Go</button>');
  const transport = { run: vi.fn() };
  expect(await pageReader(transport).refresh(window, button.ref, signal)).toBeUndefined();
  expect(await pageReader(transport).act(window, button.ref, { kind: 'press' }, signal)).toBe(false);
  expect(transport.run).not.toHaveBeenCalled();
});

test('refs keep no node alive, and outlast a collection of garbage', async () => {
  await page.goto('about:blank');
  const [kept] = await read(`<button>Kept</button><div id=d>${'<p>Row</p>'.repeat(500)}</div>`);
  await page.evaluate('d.replaceChildren()');
  await vi.waitFor(async () => {
    await page.requestGC();
    expect(await page.evaluate(`globalThis[Symbol.for('chaperone.refs')].nodes.size`)).toBeLessThan(10);
  }, 20_000);
  expect((await read())[0].ref).toBe(kept.ref);
});

test('gives the part that shows', async () => {
  const { Clipped, Barred, Hidden, Away } =
    await named(`<style>body { margin: 0 } button { display: block; height: 40px; width: 80px }</style>
    <button>Hidden</button><button>Barred</button><div style="position: fixed; inset: 0 0 auto; height: 70px; background: red"></div>
    <div style="height: 10px; overflow: auto"><button>Clipped</button><ul><li>Away</ul></div>`);
  expect(Barred.visible).toEqual({ x: 0, y: 70, width: 80, height: 10 });
  expect(Clipped.visible).toEqual({ x: 0, y: 80, width: 80, height: 10 });
  expect([Barred.box, Clipped.box]).toMatchObject([
    { y: 40, height: 40 },
    { y: 80, height: 40 },
  ]);
  expect([Hidden.visible, Away.visible, Away.parent.visible]).toEqual([undefined, undefined, undefined]);
  expect((await refresh(Clipped)).visible).toEqual(Clipped.visible);
});

test.each([
  [`<p style="position: fixed; top: 100%">X</p>${SPACE}`, false],
  ['<div style="position: fixed; left: 0; width: 99px; overflow: auto; translate: -100%"><p>X</p></div>', false],
  ['<p style="position: absolute; left: -9999px">X</p>', false],
  ['<div style="height: 20px; overflow: clip"><p style="padding-top: 90px">X</p></div>', false],
  ['<a href=# style="display: block; text-indent: -9999px">X</a>', true],
  [`<p>X</p>${SPACE}<script>scrollTo(0, 900)</script>`, true],
  [`<div style="${BOX}; height: 50px; overflow: auto">${SPACE}<p>X</p></div>`, true],
  [
    '<div style="height: 50px; overflow: auto; display: flex; flex-direction: column-reverse"><p style="flex: 0 0 900px"></p><p>X</p></div>',
    true,
  ],
  ['<div dir=rtl style="overflow: auto"><p style="width: 3000px; text-align: left">X</p></div>', true],
  [`<div style="${FILL}; overflow: hidden"><div style="translate: 0 -900px"><p>X</p>${SPACE}</div></div>`, true],
])('reads only what scrolling could show: %s', async (html, isRead) => {
  expect((await read(html)).some(({ text }) => text === 'X')).toBe(isRead);
});

test('names a hidden field that has the keys', async () => {
  await read(
    '<div style="height: 0; overflow: hidden"><textarea title=Keys style="position: relative; left: -999px"></textarea></div>',
  );
  await page.evaluate(`document.querySelector('textarea').focus()`);
  const { role, text, visible } = await reader.focused(window, signal);
  expect([role, text, visible]).toEqual(['field', 'Keys', undefined]);
});

test('reads what is in view beyond the cut', async () => {
  const rows = Array.from({ length: 7000 }, (_, index) => `<p>Row ${index}</p>`).join('');
  await page.setContent(`<!doctype html>${rows}<footer>End<p style="${BOX}">Toast</p></footer>`);
  await page.getByText('Row 6500').scrollIntoViewIfNeeded();
  const { elements, cut, unread } = await reader.read(window, signal);
  const inView = elements.filter(({ visible }) => visible).map(({ text }) => text);
  expect([cut, unread, elements.length < 5100]).toEqual([true, undefined, true]);
  expect(inView).toEqual(expect.arrayContaining(['Row 6500', 'Toast']));
});

test('presses, fills and chooses, with the events that a page listens for', async () => {
  const all = await named(`<script>heard = []; for (const type of ['pointerdown', 'click', 'change'])
      addEventListener(type, ({ target }) => heard.push(type + ' ' + target.title))</script>
    <button title=Go>Go</button><input title=Name value=old><input type=range title=Level max=10><input type=date title=Day value=2030-01-31>
    <select title=Size><option>S<option>M</select><select size=2 title=Colour><option>Red<option>Blue</select>
    <label><input type=checkbox hidden title=Agree>Agree</label><div contenteditable title=Note>old</div><button disabled>Off</button>`);
  const text = '"); 값';
  const accepted = [
    await act(all.Go, 'press'),
    await act(all.Name, 'setText', { text }),
    await act(all.Level, 'setValue', { value: 7 }),
    await act(all.Size, 'setText', { text: 'M' }),
    await act(all.Blue, 'select'),
    await act(all.Agree, 'press'),
    await act(all.Note, 'setText', { text: 'one\ntwo' }),
  ];
  const refused = [
    await act(all.Off, 'press'),
    await act(all.Go, 'setText', { text }),
    await act(all.Level, 'setValue', { value: 11 }),
    await act(all.Day, 'setText', { text: 'tomorrow' }),
    await act(all.Size, 'setText', { text: 'XL' }),
  ];
  expect([accepted.includes(false), refused.includes(true)]).toEqual([false, false]);
  expect(await named()).toMatchObject({
    Name: { value: text },
    Level: { value: '7' },
    Day: { value: '2030-01-31' },
    Size: { value: 'M' },
    Blue: { selected: true },
    Agree: { checked: true },
    Note: { value: 'one\ntwo' },
  });
  expect((await page.evaluate('heard')).join()).toBe(
    'pointerdown Go,click Go,change Name,change Level,change Size,change Colour,pointerdown Agree,click Agree,change Agree',
  );
});

test('presses nothing behind a modal dialog, or after a stop', async () => {
  const { Under, Over } = await named(`<body onclick="document.title = 'Pressed'"><button>Under</button>
    <dialog id=d><button>Over</button></dialog><script>d.showModal()</script>`);
  expect(await act(Under, 'press')).toBe(false);
  await expect(reader.act(window, Over.ref, { kind: 'press' }, AbortSignal.abort())).rejects.toThrow('aborted');
  expect(await page.title()).toBe('');
});

test.each([
  ['the page', `<style>* { scroll-behavior: smooth }</style>${SPACE}<button>X</button>${SPACE}`, 300],
  ['nested scrollers', `${SPACE}<div style="height: 200px; overflow: auto">${SPACE}X${SPACE}</div>${SPACE}`, 300],
  ['a frame', `${SPACE}<iframe srcdoc='${SPACE}<p>X</p>${SPACE}'></iframe>${SPACE}`, 300],
  ['a fixed panel', `<div style="${BOX}; height: 200px; overflow: auto">${SPACE}<p>X</p>${SPACE}</div>${SPACE}`, 140],
])('scrolls to the middle of %s at once', async (_, html, y) => {
  await page.goto('about:blank');
  const { X } = await named(html);
  expect([X.visible, await act(X, 'scrollTo')]).toEqual([undefined, true]);
  expect(Math.abs(centre((await refresh(X)).visible).y - y)).toBeLessThan(2);
});

test.each([
  'position: sticky; top: 0; height: 420px',
  'position: fixed; inset: 200px 0 0',
  'position: fixed; inset: 0 300px 0 0',
])('scrolls clear of a bar with %s', async (bar) => {
  const { X } = await named(`<div style="${bar}; background: red"></div>${SPACE}
    <div style="width: 4000px; text-align: center"><button style="height: 40px; width: 60px">X</button></div>${SPACE}`);
  await page.addStyleTag({ content: 'body { width: 4000px }' });
  await act(X, 'scrollTo');
  expect((await refresh(X)).visible).toMatchObject({ width: 60, height: 40 });
});

test('scrolls to a container', async () => {
  const { X } = await named(`${SPACE}<ul><li>X</ul>${SPACE}`);
  expect(await act(X.parent, 'scrollTo')).toBe(true);
  expect((await refresh(X)).parent.visible).toBeDefined();
});

test("finds jQuery UI's modal dialog", async () => {
  await page.setContent(`<!doctype html><p>Page</p><div id=ask title=Empty>Sure?</div>`);
  await page.addStyleTag({ path: '/usr/share/javascript/jquery-ui/themes/base/jquery-ui.css' });
  for (const name of ['jquery', 'jquery-ui'])
    await page.addScriptTag({ path: `/usr/share/javascript/${name}/${name}.js` });
  await page.evaluate(`void $(ask).dialog({ modal: true, buttons: { No() { $(this).dialog('close') } } })`);
  const { Page, No } = await named();
  expect(chainOf(No)).toContainEqual(expect.objectContaining({ role: 'dialog', modal: true, text: 'Empty' }));
  expect([Page.visible, await act(No, 'press')]).toEqual([undefined, true]);
  expect(outline(await read())).toBe('document(Page)');
});
