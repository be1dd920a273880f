// Measures Tesseract's accuracy and speed on pages that Chromium renders.
// Usage: npm run bench:ocr [-- report|tuning [SEED [SCALE]]]
import { chromium } from '@playwright/test';
import { availableParallelism, loadavg } from 'node:os';
import { centre, contains, union, type Point } from '../../src-shared/geometry.ts';
import type { Bitmap } from '../../src-main/vision/bitmap.ts';
import { createOcr, type Line } from '../../src-main/vision/ocr/index.ts';
import { fromPng } from '../../test-support/ocr/pictures.ts';
import { LABELS, labelPages, shopPage } from './ocr-pages.ts';

const [set = 'report', seed = '300', scaleText = '1'] = process.argv.slice(2);
const scale = Number(scaleText);

// Everything is rendered first, so that Chromium takes no time from the reads.
const browser = await chromium.launch({ executablePath: '/usr/bin/chromium' });
const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, deviceScaleFactor: scale });
const pages = [];
for (const html of labelPages(LABELS[set as keyof typeof LABELS], Number(seed))) pages.push(await render(html));
const shop = await render(shopPage());
const tab = centre((await page.locator('#tab').boundingBox())!);
await browser.close();

async function render(html: string) {
  await page.setContent(html);
  const labels = await page.$$eval('.label', (all: HTMLElement[]) =>
    all.map((label) => ({ text: label.textContent, style: label.title, rect: label.getBoundingClientRect().toJSON() })),
  );
  return { labels, bitmap: fromPng(await page.screenshot()) };
}

async function timed(reader: ReturnType<typeof createOcr>, bitmap: Bitmap, near?: Point) {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const { lines } = await reader.read(bitmap, { scale, near, signal: AbortSignal.timeout(120_000) });
  const { user, system } = process.cpuUsage(before);
  const ms = Math.round(performance.now() - start);
  return { lines, ms, time: `${ms} ms (${Math.round((user + system) / 1000)} ms of CPU)` };
}

const inPoints = ({ x, y }: Point) => ({ x: x / scale, y: y / scale });
const plain = (text: string) => text.replaceAll(/\s/g, '').toLowerCase();

/** A label is found when a line has just its text, apart from case and spacing, and is centred in its rectangle. */
function countFound({ labels }: typeof shop, lines: Line[]): number {
  return labels.filter(({ text, style, rect }) => {
    const there = lines.filter(({ box }) => contains(rect, inPoints(centre(box)))).map((line) => line.text);
    const isFound = there.map(plain).includes(plain(text));
    if (!isFound) console.log(`  missed ${text} (${style}), read as ${JSON.stringify(there)}`);
    return isFound;
  }).length;
}

function report(what: string, result: string, isMet: boolean) {
  console.log(`${isMet ? 'met   ' : 'MISSED'} ${what}: ${result}`);
  if (!isMet) process.exitCode = 1;
}

console.log(
  `${availableParallelism()} cores, load ${loadavg()[0]!.toFixed(1)}, scale ${scale}, ${set} labels, seed ${seed}`,
);
const ocr = createOcr({ vision: false });
let found = 0;
for (const labelled of pages) found += countFound(labelled, (await timed(ocr, labelled.bitmap)).lines);
report('at least 194 of 200 labels', String(found), found >= 194);

const unseen = await timed(ocr, shop.bitmap);
const seen = await timed(ocr, shop.bitmap);
report(
  'an unseen window in 2300 ms',
  `${unseen.time}, ${countFound(shop, unseen.lines)} of ${shop.labels.length} labels`,
  unseen.ms < 2300,
);
report('a seen window in 150 ms', seen.time, seen.ms < 150);

const glyphs = unseen.lines.find(({ text }) => text === '종류 색상 가격')?.glyphs.slice(3, 5);
const hit = glyphs ? inPoints(centre(glyphs.reduce(union))) : { x: Infinity, y: Infinity };
const error = Math.hypot(hit.x - tab.x, hit.y - tab.y);
report('the centre of 색상 within 3 px', `${error.toFixed(1)} px`, error <= 3);
await ocr.close();

const cold = createOcr({ vision: false });
console.log(`The unseen window with no worker running: ${(await timed(cold, shop.bitmap)).time}`);
const [label] = pages[0]!.labels.map(({ rect }) => centre(rect));
console.log(
  `One unseen label with \`near\`: ${(await timed(cold, pages[0]!.bitmap, { x: label!.x * scale, y: label!.y * scale })).time}`,
);
await cold.close();
