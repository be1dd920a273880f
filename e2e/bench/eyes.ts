// How long text takes through the built app and a real MCP client. `npm run bench:eyes`.
import assert from 'node:assert/strict';
import { openChromium } from '../../test-support/desktop/apps.ts';
import { infoPage, PRODUCTS } from '../../test-support/app/shop.ts';
import { median, onStage, timed } from '../../test-support/app/stage.ts';

const ROUNDS = 7;
const bounds = { x: 0, y: 0, width: 1280, height: 800 };

/** Some forty labels, all of them different for each `n`. */
const page = (n: number) =>
  `${infoPage()}<button>찾을 단추</button><table cellpadding=6>${Array.from(
    { length: 10 },
    (_, row) =>
      `<tr><td>${PRODUCTS[row % 4]} ${n}${row}호<td>Model ${n}-${row * 37}<td>${(n + 1) * 1300 + row * 110}원<td>재고 ${n * 10 + row}개`,
  ).join('')}</table>`;

const rows = [];
async function measure(what: string, targetMs: number, source: string, agent, look, before = async (_n: number) => {}) {
  const times = [];
  for (let n = 0; n <= ROUNDS; n++) {
    await before(n + 1);
    let result;
    const ms = await timed(async () => (result = await agent.look(look)));
    assert.equal(result.source, source);
    assert.ok(look.find ? result.matches.length === 1 : result.text.includes('찾을 단추'));
    // The first round starts workers and connections.
    if (n > 0) times.push(ms);
  }
  if (median(times) > targetMs) process.exitCode = 1;
  rows.push({ what, 'median ms': Math.round(median(times)), 'target ms': targetMs });
}

const screen = { width: 1920, height: 1080 };
const find = { mode: 'text', find: '찾을 단추' };
await onStage({ screen, settings: { readBrowserTabs: true } }, async ({ desktop, operator }) => {
  await openChromium(desktop, page(0), { bounds });
  await measure('Page text', 30, 'page', await operator(), { mode: 'text' });
});
await onStage({ screen }, async ({ desktop, operator }) => {
  const withTree = await openChromium(desktop, page(0), { bounds, accessibility: true });
  const agent = await operator();
  await measure('A text target through the tree', 250, 'tree', agent, find);
  await withTree.close();

  const bare = await openChromium(desktop, page(0), { bounds });
  const show = (n: number) => bare.page.setContent(page(n)).then(() => bare.page.screenshot());
  await measure('Through OCR, unseen window', 2500, 'ocr', agent, find, show);
  await measure('Through OCR, seen window', 300, 'ocr', agent, find);
});
console.table(rows);
