import { chromium } from '@playwright/test';
import { afterAll, beforeAll } from 'vitest';
import { pageReader } from '../../src-main/surfaces/readers/page/page-reader.ts';
import { PAGE_SCRIPT } from '../../src-main/surfaces/readers/page/page-script.ts';
import { CHROMIUM_FLAGS, NO_SUGGESTIONS } from '../desktop/desktop.ts';

/** The real page reader on one page of a headless Chromium, for the tests of a file. `opened` is given that page. */
export function setUpPageReader(opened: (page) => unknown) {
  let browser;
  let page;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args: [...CHROMIUM_FLAGS, NO_SUGGESTIONS] });
    page = await browser.newPage({ viewport: { width: 800, height: 600 } });
    opened(page);
  });
  afterAll(() => browser.close());
  const run = (_window, input: string) => page.evaluate(`(${PAGE_SCRIPT})(${JSON.stringify(input)})`);
  return { run, reader: pageReader({ run }) };
}
