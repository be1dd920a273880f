// Renders the fixtures with Chromium, and prints where 색상 lies.
import { chromium } from '@playwright/test';
import { join } from 'node:path';
import { PROSE } from './pictures.ts';

const icon = (path: string) =>
  `<svg width="18" height="18" viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="2"
    style="vertical-align: middle; margin: 0 5px"><path d="${path}"/></svg>`;

const CONTROLS = `<body lang="ko" style="font: 14px 'Noto Sans CJK KR'; margin: 12px">
  <p>종류 <span id="tab">색상</span> 가격</p>
  <p><input type="checkbox"> 블랙</p>
  <p><input type="radio">블랙/화이트</p>
  <p>${icon('M3 11a8 8 0 1 0 16 0a8 8 0 1 0-16 0m18 10-4.3-4.3')}검색</p>
  <p>Next${icon('m9 18 6-6-6-6')}</p>
  <p><a href="#">Terms of Service</a></p>
  <p><input type="password" value="correct horse"></p>
  <p><input id="field" value="운동화" style="font: inherit; padding: 0 4px"></p>
  <p><button>Save</button><button>Cancel</button><button>×</button></p>
  <p>PDF로 96,000원</p>`;

const browser = await chromium.launch({ executablePath: '/usr/bin/chromium' });
for (const [name, scheme, deviceScaleFactor] of [
  ['light', 'light', 1],
  ['dark', 'dark', 1],
  ['double', 'light', 2],
] as const) {
  const page = await browser.newPage({ viewport: { width: 240, height: 390 }, deviceScaleFactor });
  await page.setContent(`<meta name="color-scheme" content="${scheme}">${CONTROLS}`);
  await page.screenshot({ path: join(import.meta.dirname, `controls-${name}.png`) });
  await page.locator('#field').press('End');
  await page.screenshot({ path: join(import.meta.dirname, `caret-${name}.png`), caret: 'initial' });
  console.log(name, await page.locator('#tab').boundingBox());
}
const tight = await browser.newPage({ viewport: { width: 280, height: 110 } });
await tight.setContent(`<body style="font: 13px 'DejaVu Sans', 'Noto Sans CJK KR'"><p style="line-height: 1; margin: 0">
  Quickly paying jury gifts helps highly<br>typical people. Bright kids play by the<p>계약서.pdf<p>견적서.xlsx`);
await tight.screenshot({ path: join(import.meta.dirname, 'tight.png') });
const prose = await browser.newPage({ viewport: { width: 900, height: 150 } });
await prose.setContent(`<body style="font: 15px/24px 'Noto Sans CJK KR'">${PROSE.join('<br>')}`);
await prose.screenshot({ path: join(import.meta.dirname, 'prose.png') });
await browser.close();
