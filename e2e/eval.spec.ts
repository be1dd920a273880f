// `chaperone eval` on the real desktop, with scripts for brains. `npm run prove-suite` goes through all six tasks.
import { chromium } from '@playwright/test';
import axe from 'axe-core';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setUpBrain } from '../test-support/brains/installed.ts';
import { messagesStandIn } from '../test-support/brains/messages-stand-in.ts';
import { reportPage } from '../src-main/eval/page.ts';
import { reportOf } from '../test-support/eval/reports.ts';
import { createMessages } from '../src-shared/messages/index.ts';
import { allowAll } from '../test-support/app/allow-all.ts';
import { test as base, expect } from '../test-support/app/fixtures.ts';
import { scriptedBrains } from '../test-support/app/solvers.ts';

const test = base.extend({
  async desktop({ desktop }, use) {
    const server = await messagesStandIn([scriptedBrains()]);
    Object.assign(desktop.env, setUpBrain('anthropic', desktop.env.HOME, server.url));
    await use(desktop);
    server.close();
    expect(server.refused).toEqual([]);
  },
});

test(
  'a right brain, a wrong one, one that makes things up and one that gives up are told apart',
  { tag: '@long' },
  async ({ desktop, app, cli }) => {
    test.slow();
    const out = join(desktop.folder, 'report');
    const arms = ['right,text', 'wrong', 'makes-up', 'gives-up'].flatMap((arm) => ['--arm', `anthropic,${arm}`]);
    const command = cli('eval', ...arms, '--task', 'memo', '--rounds', '1', '--seed', '7', '--out', out);
    const pressed = await allowAll(app, command);
    const { code, stdout } = await command;

    const { runs } = JSON.parse(readFileSync(join(out, 'report.json'), 'utf8'));
    expect(runs).toMatchObject([
      { arm: 'A', score: 6, verdict: 'right', result: { outcome: 'done' } },
      { arm: 'B', score: 3, verdict: 'wrong', result: { outcome: 'done' } },
      { arm: 'D', score: 0, verdict: 'unconfirmed', result: { outcome: 'could-not' } },
      { arm: 'C', score: 3, verdict: 'madeUp', result: { outcome: 'done' } },
    ]);
    const [view, operate] = ['Allow viewing', 'Allow operating'];
    expect(pressed).toEqual([view, operate, view, operate, view, view, operate]);
    expect(code).toBe(0);
    expect(stdout).toContain('The sample is too small to rank the arms.');
    expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain('The memo has all four.');
  },
);

test(
  'the report page draws its charts under its own policy, and passes axe in both languages and themes',
  { tag: '@long' },
  async () => {
    const report = reportOf([
      [6, 6, 4, { score: 2, apart: 'limit' }],
      [3, { score: 4, invented: true }, { score: 0, outcome: 'could-not' }, 6],
    ]);
    const browser = await chromium.launch({
      executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    });
    for (const [language, colorScheme] of [
      ['en', 'light'],
      ['en', 'dark'],
      ['ko', 'light'],
      ['ko', 'dark'],
    ]) {
      const page = await browser.newPage({ colorScheme });
      await page.setContent(reportPage(createMessages().getFixedT(language), language, report));
      await expect(page.getByRole('img')).toHaveCount(6);
      await expect(page.locator('rect.madeUp')).not.toHaveCSS('fill', 'rgb(0, 0, 0)');
      await page.evaluate(axe.source);
      expect((await page.evaluate('axe.run()')).violations).toEqual([]);
    }
    await browser.close();
  },
);
