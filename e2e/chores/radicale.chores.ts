import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect } from '../../test-support/app/fixtures.ts';
import type { Teacher } from '../../test-support/app/teacher.ts';
import type { TestDesktop } from '../../test-support/desktop/desktop.ts';
import { chore } from './chore.ts';
import { printed } from './programs.ts';
import { choose, clickOn, inChromium, newFolder, rowsIn, startServer, type Take } from './sites.ts';

const PASSWORDS: [string, string] = ['Green-door-27', 'paper.Moon4'];

async function openCalendars(desktop: TestDesktop, take: Take) {
  const titles = rowsIn(take, ['Deliveries', 'Trade fair', 'Night shifts'], ['Audit visits']);
  const home = 'collection-root/office';
  const folder = newFolder(desktop, { users: `office:${PASSWORDS[take === 'shown' ? 0 : 1]}\n` });
  for (const index of titles.keys()) mkdirSync(join(folder, home, `${take}-${index}`), { recursive: true });
  // Radicale lists calendars in the file system's own order.
  for (const [index, name] of printed('ls', '-U', join(folder, home)).trim().split('\n').entries()) {
    const facts = JSON.stringify({ tag: 'VCALENDAR', 'D:displayname': titles[index] });
    writeFileSync(join(folder, home, name, '.Radicale.props'), facts);
  }
  const site = await startServer(desktop, (port) => [
    '/usr/bin/python3',
    '-m',
    'radicale',
    '--config',
    '',
    `--server-hosts=127.0.0.1:${port}`,
    '--auth-type=htpasswd',
    '--auth-htpasswd-encryption=plain',
    `--auth-htpasswd-filename=${folder}/users`,
    `--storage-filesystem-folder=${folder}`,
  ]);
  const stored = (): Record<string, string>[] =>
    readdirSync(join(folder, home))
      .filter((name) => !name.startsWith('.'))
      .map((name) => JSON.parse(readFileSync(join(folder, home, name, '.Radicale.props'), 'utf8')));
  const storedTitles = () => stored().map((each) => each['D:displayname']);
  return inChromium(desktop, { ...site, titles, stored, storedTitles }, '/.web/');
}

async function signIn(teacher: Teacher, page: Page, password: string) {
  await clickOn(teacher, page.getByPlaceholder('Username'));
  await teacher.type(`office\t${password}\n`);
}

chore('Radicale: sign in and make an address book @round4', {
  values: {
    password: PASSWORDS,
    title: ['Suppliers', 'Press contacts'],
    about: ['Shared with purchasing', 'For the spring launch'],
  },
  open: openCalendars,
  async show(teacher, { password, title, about }, { page }) {
    await signIn(teacher, page, password);
    await clickOn(teacher, page.getByText('Create new addressbook'));
    const form = page.locator('#createcollectionscene');
    await clickOn(teacher, form.locator('[data-name=displayname]'));
    await teacher.type(`${title}\t${about}`);
    await choose(teacher, form.locator('select'), 'addressbook');
    await clickOn(teacher, form.locator('[type=submit]'));
  },
  check({ title, about }, { stored, storedTitles, titles }) {
    expect(storedTitles().toSorted()).toEqual([...titles, title].toSorted());
    expect(stored()).toContainEqual(
      expect.objectContaining({ tag: 'VADDRESSBOOK', 'D:displayname': title, 'CR:addressbook-description': about }),
    );
  },
});

chore('Radicale: sign in and delete an old calendar @round4', {
  values: { password: PASSWORDS, title: ['Trade fair', 'Deliveries'] },
  open: openCalendars,
  async show(teacher, { password, title }, { page }) {
    await signIn(teacher, page, password);
    await clickOn(teacher, page.locator('article', { hasText: title }).getByText('Delete'));
    await clickOn(teacher, page.getByRole('button', { name: 'Yes' }));
  },
  check: ({ title }, { storedTitles, titles }) =>
    expect(storedTitles().toSorted()).toEqual(titles.filter((each) => each !== title).toSorted()),
});
