import { expect } from '../../test-support/app/fixtures.ts';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestDesktop } from '../../test-support/desktop/desktop.ts';
import { chore } from './chore.ts';
import { clickOn, inChromium, newFolder, rowsIn, startServer, type Take } from './sites.ts';

async function openBooks(desktop: TestDesktop, take: Take) {
  const payees = rowsIn(take, ['Courier', 'Florist', 'Locksmith', 'Stationer'], ['Bakery', 'Cleaner']);
  const amounts = Object.fromEntries(payees.map((payee, index) => [payee, 12_400 + index * 3_700]));
  const kinds = ['postage', 'gifts', 'repairs', 'supplies'];
  const journal = payees
    .map((payee, at) => `2024-03-1${at} ${payee}\n    expenses:${kinds[at % 4]}  ${amounts[payee]}\n    cash\n`)
    .join('\n');
  const file = join(newFolder(desktop, { 'office.journal': journal }), 'office.journal');
  const site = await startServer(desktop, (port) => ['hledger-web', '--serve', '-f', file, '--port', `${port}`]);
  /** The words that the journal has gained, without the amount that hledger works out for the last posting. */
  const added = () =>
    readFileSync(file, 'utf8')
      .replace(journal, '')
      .replace(/\s-\d+\s*$/, '')
      .trim()
      .replaceAll(/\s+/g, ' ');
  return inChromium(desktop, { ...site, amounts, added }, '/journal');
}

chore('hledger: an expense is entered @round3', {
  values: {
    date: ['2024-04-08', '2024-05-21'],
    description: ['복사 용지', '등기 우편'],
    account: ['expenses:supplies', 'expenses:postage'],
    amount: ['38500', '4700'],
  },
  open: openBooks,
  async show(teacher, { date, description, account, amount }, { page }) {
    await clickOn(teacher, page.locator('#addformlink'));
    await clickOn(teacher, page.locator('#addform [name=date]'));
    await teacher.type(date);
    await clickOn(teacher, page.locator('#addform [name=description]'));
    await teacher.type(description);
    await clickOn(teacher, page.locator('#addform [name=account]').first());
    await teacher.type(`${account}\t${amount}\tcash`);
    await clickOn(teacher, page.locator('#addform [type=submit]'));
  },
  check: ({ date, description, account, amount }, { added }) =>
    expect(added()).toBe(`${date} ${description} ${account} ${amount} cash`),
});

chore('hledger: the amount of a payment is copied into its refund @round3', {
  values: { payee: ['Locksmith', 'Florist'], description: ['Key deposit back', 'Cancelled bouquet'] },
  open: openBooks,
  async show(teacher, { payee, description }, { page }) {
    await clickOn(teacher, page.locator('#searchform [name=q]'));
    await teacher.type(`desc:${payee}\n`);
    await page.waitForURL(/q=/);
    await clickOn(teacher, page.locator('#main-content .posting span.amount').first(), 2);
    await teacher.press('Control_L', 'c');
    await clickOn(teacher, page.locator('#addformlink'));
    await clickOn(teacher, page.locator('#addform [name=date]'));
    await teacher.type('today');
    await clickOn(teacher, page.locator('#addform [name=description]'));
    await teacher.type(description);
    await clickOn(teacher, page.locator('#addform [name=account]').first());
    await teacher.type('cash\t');
    await teacher.press('Control_L', 'v');
    await teacher.type('\trefunds\n');
  },
  check: ({ payee, description }, { added, amounts }) =>
    expect(added().replace(/^\S+ /, '')).toBe(`${description} cash ${amounts[payee]} refunds`),
});
