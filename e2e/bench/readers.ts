// Measures the readers against real apps on a private desktop. Usage: npm run bench:readers
import { availableParallelism, loadavg } from 'node:os';
import { centre } from '../../src-shared/geometry.ts';
import { openX11 } from '../../src-main/surfaces/desktop/x11/index.ts';
import type { Reader } from '../../src-main/surfaces/reader.ts';
import { desktopReaders } from '../../src-main/surfaces/readers/index.ts';
import { frontWindowOf, openChromium, openMousepad } from '../../test-support/desktop/apps.ts';
import { TestDesktop, until } from '../../test-support/desktop/desktop.ts';
import { median, timed } from '../../test-support/app/stage.ts';

const RUNS = 15;
const { signal } = new AbortController();
const product = (index: number) =>
  `<li><a href="#${index}">겨울 코트 ${index}</a> <b>${index},900원</b><p>Ships in two days</p><button>담기</button>`;
const SHOP = `<title>Shop</title><h1>가게</h1><input type="search" placeholder="검색" autofocus>
  <ul>${Array.from({ length: 40 }, (_, index) => product(index)).join('')}</ul>`;

const desktop = await TestDesktop.start();
Object.assign(process.env, desktop.env);
const surface = await openX11();
const [page, tree] = desktopReaders({ devtools: () => true }) as [Reader, Reader];

async function typical(work: () => Promise<unknown>): Promise<number> {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await timed(work));
  return Math.round(median(times));
}

async function measure(reader: Reader) {
  const window = (await surface.front())!;
  const { elements } = (await until('a reading', () => reader.read(window, signal)))!;
  const button = elements.findLast(({ role, visible }) => role !== 'text' && visible && role !== 'tab')!;
  const point = centre((elements.find(({ text }) => text === '담기') ?? button).box);
  return {
    elements: elements.length,
    read: await typical(() => reader.read(window, signal)),
    focused: await typical(() => reader.focused(window, signal)),
    at: await typical(() => reader.at(window, point, signal)),
  };
}

try {
  const rows: Record<string, object> = {};
  await openMousepad(desktop, { text: '메모\n'.repeat(40) });
  rows.mousepad = await measure(tree);
  await desktop.run('xdotool', 'key', 'ctrl+shift+s');
  await until('the save dialog', async () => (await surface.front())?.kind === 'dialog');
  rows['save dialog'] = await measure(tree);
  await frontWindowOf(desktop, desktop.spawn('galculator').pid!);
  rows.galculator = await measure(tree);
  await openChromium(desktop, SHOP, { accessibility: true });
  rows['Chromium, tree'] = await measure(tree);
  await openChromium(desktop, SHOP);
  rows['Chromium, DevTools'] = await measure(page);
  const plain = (await surface.front())!;
  rows['Chromium, no tree'] = { read: await typical(() => tree.read(plain, signal)) };
  console.table(rows);
  console.log(`Medians of ${RUNS} in ms. ${availableParallelism()} cores, load ${loadavg()[0]!.toFixed(1)}.`);
} finally {
  for (const each of [page, tree, surface]) each.close();
  await desktop.close();
}
