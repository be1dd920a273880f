// What a model is told of pages in a real browser. The real page reader reads them; the screen and the clock are simulated.
import { expect, test } from 'vitest';
import { setUpPageReader } from '../../test-support/browser/page-rig.ts';
import { createWorld } from '../../test-support/supervisor/world.ts';
import { pageReader } from '../surfaces/readers/page/page-reader.ts';

let page;
const { run } = setUpPageReader((opened) => (page = opened));

/** A task that may operate a window with this page. Simulated time stands still while the browser answers. */
async function open(html) {
  await page.setContent(`<!doctype html>${html}`);
  // The reader's time limit would make what it reads depend on the machine's load.
  await page.evaluate('void (performance.now = () => 0)');
  const pending = new Set();
  const tracked = (work) => (pending.add(work), work.finally(() => pending.delete(work)));
  const world = createWorld({ readers: [pageReader({ run: (...asked) => tracked(run(...asked)), close() {} })] });
  const bounds = { x: 0, y: 0, width: 800, height: 600 };
  Object.assign(world.screen, {
    displays: [{ id: 'main', bounds }],
    windows: [{ ...world.screen.windows[0], bounds }],
  });
  const agent = await world.operator('agent', { mode: 'visual' });
  async function finish(call) {
    let reply;
    void call.then((value) => (reply = value));
    while (!reply && !world.prompt()) {
      await world.clock.advance(0);
      await (pending.size > 0 ? Promise.allSettled(pending) : world.clock.advance(10));
    }
    return reply?.result;
  }
  return {
    world,
    look: (input = {}) => finish(agent.look({ mode: 'text', ...input })),
    do: (...steps) => finish(agent.do(steps)),
  };
}

/** Without the page's address. */
const textOf = async (html) => (await (await open(html)).look()).text.replace('about:blank\n', '');
const square = 'display: inline-block; width: 16px; height: 16px';

test.each([
  [
    '<table><tr><th>Name<th>Phone<th>City<tr><td>Kim<td><td>Seoul<tr><td><td>555<td><tr><td><a href=#>Lee</a><td><input title=Tel></table>',
    'Name\tPhone\tCity\nKim\t\tSeoul\n\t555\t\n[link Lee]\t[field Tel]\t',
  ],
  ['<table><tr><td rowspan=2>A<td colspan=2>B<td>C<tr><td>D<td><p>E<p>F<td>G</table>', 'A\tB\t\tC\n\tD\tE F\tG'],
  [
    '<div role=grid><div role=row aria-selected=true><div role=gridcell></div><div role=gridcell>X</div></div></div>',
    '\tX (selected)',
  ],
  ['<table><tr><td><p>Intro</p><pre>a\n  b</pre></table>', 'Intro\na\n  b'],
  [
    '<pre>  <b>def</b> f():\n      <b>if</b> x:\n\t<i>y</i>  <i>z</i>\n\n  end</pre>\n   <p>\n  After</p>',
    '  def f():\n      if x:\n\ty  z\n\n  end\nAfter',
  ],
  ['<div style="white-space: pre">    one</div><div>&nbsp;&nbsp;<b>two</b></div>', '    one\n  two'],
  [
    '<p>Page</p><dialog id=d aria-label=Ask><p>Sure?</dialog><script>d.showModal(); d.blur()</script>',
    '[dialog Ask]\nSure?\n[end of dialog]\n(out of view)\nPage',
  ],
  [
    '<div role=toolbar aria-label=Format><button>Bold</button><button aria-pressed=true>Italic</button></div><p>Body',
    '[toolbar Format] Bold | Italic (checked)\nBody',
  ],
  [
    '<p>Body</p><div role=menu><p role=menuitem>Cut<p role=menuitem>Copy</div>',
    '[menuitem Cut]\n[menuitem Copy]\nBody',
  ],
])('tells %s', async (html, text) => {
  expect(await textOf(html)).toBe(text);
});

test('sliders and icons without words are listed and marked', async () => {
  const { look } =
    await open(`<style>.trash { ${square}; background: url(delete.png) } .fa::before { content: 'x' }</style>
    <p><input type=range><div role=slider aria-valuenow=3 style="${square}"></div>
    <div class=ui-slider style="position: relative"><span class=ui-slider-handle style="${square}; position: relative; left: 40%"></span></div>
    <p><span class=trash></span><p><button><i class="fa fa-paper-plane fa-fw"></i></button><p><span title=Reply style="${square}"></span>
    <p><img src="/icons/star.png" style="${square}"><p><img alt="" src=line.png style="${square}">
    <p><svg class=icon-gear style="${square}; cursor: pointer"></svg><p><span onmousedown="">Row</span>
    <p><span class=ui-icon style="${square}; text-indent: -9999px; overflow: hidden">Prev</span>`);
  expect((await look({ marks: true })).text.split('\n').slice(1)).toEqual([
    '[#1 slider = 50]',
    '[#2 slider = 3]',
    '[#3 slider = 40%]',
    '[#4 image trash (guessed)]',
    '[#5 button paper plane (guessed)]',
    '[#6 image Reply]',
    '[#7 image star (guessed)]',
    '[#8 button gear (guessed)]',
    '[#9 button Row]',
    '[#10 image Prev]',
  ]);
});

test.each([
  ['<button aria-label=Search style="width: 30px; height: 30px"></button>', undefined],
  ['<button class=icon-search style="width: 30px; height: 30px"></button>', 'confirm'],
  [`<span class=search style="${square}; background: url(a.png)"></span>`, 'confirm'],
])('a guessed name finds an icon, and does not make it harmless: %s', async (html, prompt) => {
  const task = await open(html);
  await task.do({ action: 'click', at: { text: 'search' } });
  expect([task.world.prompt()?.kind, task.world.input().includes('down left')]).toEqual([prompt, !prompt]);
});

const SHOP = `<h2>Prices</h2><table id=prices><tr><td>Tea<td>3<tr><td>Milk<td>2</table><h2>Staff</h2><p>Two people</p>
  <table aria-label=People><tr><td>Kim<td>Cook</table><form><label>Name <input></label><p>Required</p></form>`;

test('within gives the part that a target names or lies in', async () => {
  const { look } = await open(SHOP);
  const [prices, people] = ['Tea\t3\nMilk\t2', 'Kim\tCook'];
  const { frameId, matches } = await look({ find: 'Cook' });
  for (const [within, text] of [
    [matches[0].at, people],
    [{ text: 'Milk' }, prices],
    [{ text: 'Milk', role: 'row' }, 'Milk\t2'],
    [{ text: 'people' }, people],
    [{ text: 'Prices' }, `[heading Prices]\n${prices}`],
    [{ text: 'Staff', role: 'table' }, people],
    [{ text: 'table', nth: 2 }, people],
    [{ text: 'form' }, '[field Name]\nRequired'],
    [{ role: 'table', nth: 1 }, prices],
    [{ selector: '#prices' }, prices],
    [{ selector: 'input' }, '[field Name]\nRequired'],
  ])
    expect([within, (await look({ within, frameId })).text]).toEqual([within, text]);

  expect((await look({ within: { text: 'table' } })).block).toMatchObject({
    reason: 'ambiguous',
    candidates: [{ text: 'Tea 3 Milk 2' }, { text: 'People' }],
  });
  expect((await look({ within: { text: 'Coffee' } })).block.reason).toBe('not-found');
  expect((await look({ cells: 'A1' })).block.next).toContain('no spreadsheet');
});

test('a row far beyond the cut is read, found, awaited and scrolled to', async () => {
  const rows = Array.from({ length: 5000 }, (_, i) => `<tr><td>Order <b>${i + 1}</b><td><a href=/o>Open</a>`);
  const task = await open(`<table>${rows.join('')}</table>`);
  const last = await task.look({ within: { text: 'table' }, offset: 110_000 });
  expect([last.text.endsWith('Order 5000\t[link Open]'), last.limits]).toEqual([true, undefined]);
  expect((await task.look({ mode: 'hybrid', find: 'order 4997', until: { text: 'Order 4997' } })).matches).toEqual([
    { text: 'Order 4997', role: 'text', outOfView: true },
  ]);
  expect((await task.do({ action: 'click', at: { text: 'Order 5001' } })).block.reason).toBe('not-found');
  expect((await task.do({ action: 'click', at: { text: 'Open', near: 'Order 4997' } })).steps[0].hit).toBe('link Open');
  const under = ({ x, y }) => document.elementFromPoint(x, y).closest('tr').textContent;
  expect(await page.evaluate(under, task.world.screen.pointer)).toBe('Order 4997Open');
}, 90_000);
