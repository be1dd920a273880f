import { expect } from '../../test-support/app/fixtures.ts';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { TestDesktop } from '../../test-support/desktop/desktop.ts';
import { chore } from './chore.ts';
import { clickOn, inChromium, newFolder, rowsIn, startServer, type Take } from './sites.ts';

async function openProject(desktop: TestDesktop, take: Take, path: string) {
  const repository = join(newFolder(desktop), 'office.fossil');
  const env = { ...desktop.env, USER: 'office' };
  const fossil = (args: string[], input = '') =>
    execFileSync('fossil', [...args, '-R', repository], { env, input, encoding: 'utf8' });
  execFileSync('fossil', ['init', '--project-name', 'Office', repository], { env });
  const pages = rowsIn(take, ['Expenses', 'Onboarding', 'Security', 'Travel'], ['Mailroom', 'Recycling']);
  for (const name of pages) fossil(['wiki', 'create', name, '-M', 'markdown'], `Rules for ${name}.`);
  const site = await startServer(
    desktop,
    (port) => ['fossil', 'server', repository, '--port', `${port}`, '--localhost', '--localauth', '--nojail'],
    { USER: 'office' },
  );
  return inChromium(desktop, { ...site, fossil, pages }, path);
}

chore('Fossil: a sentence is added to a wiki page @round2', {
  values: { name: ['Travel', 'Expenses'], sentence: ['Book trains a week ahead.', 'Keep each receipt for a year.'] },
  open: (desktop, take) => openProject(desktop, take, '/wcontent'),
  async show(teacher, { name, sentence }, { page }) {
    await clickOn(teacher, page.getByRole('link', { name, exact: true }));
    await clickOn(teacher, page.getByRole('link', { name: 'Edit', exact: true }));
    await expect(page.locator('#wikiedit-content-editor')).toHaveValue(/Rules/);
    await clickOn(teacher, page.locator('#wikiedit-content-editor'));
    await teacher.press('Control_L', 'End');
    await teacher.type(` ${sentence}`);
    await clickOn(teacher, page.locator('.tab-button', { hasText: 'Preview' }));
    await clickOn(teacher, page.locator('button.wikiedit-save'));
  },
  check: ({ name, sentence }, { fossil, pages }) =>
    expect(pages.map((each) => fossil(['wiki', 'export', each]).trim().replaceAll(/\s+/g, ' '))).toEqual(
      pages.map((each) => `Rules for ${each}.${each === name ? ` ${sentence}` : ''}`),
    ),
});
