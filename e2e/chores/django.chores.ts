import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { choose, clickOn, query } from './sites.ts';
import { openShop } from './shop.ts';

const PASSWORDS: [string, string] = ['plum-Tree-41', 'Quiet.river7'];

chore('Django admin: sign in and add a customer @round1', {
  values: {
    password: PASSWORDS,
    name: ['한빛 문구', '새봄 식품'],
    email: ['hanbit@example.com', 'saebom@example.org'],
  },
  open: (desktop, take) => openShop(desktop, take, '/admin/', { password: PASSWORDS[take === 'shown' ? 0 : 1] }),
  async show(teacher, { password, name, email }, { page }) {
    await clickOn(teacher, page.locator('#id_username'));
    await teacher.type(`office\t${password}\n`);
    await clickOn(teacher, page.locator('.model-customer .addlink'));
    await clickOn(teacher, page.locator('#id_name'));
    await teacher.type(`${name}\t${email}`);
    await clickOn(teacher, page.locator('[name=_save]'));
  },
  check: ({ name, email }, { database, customers }) =>
    expect(query(database, 'select name, email, status from shop_customer order by id')).toEqual([
      ...customers,
      { name, email, status: 'Prospect' },
    ]),
});

chore('Django admin: two invoices are marked as paid @round1', {
  values: { first: ['INV-2045', 'INV-2041'], second: ['INV-2042', 'INV-2052'] },
  open: (desktop, take) => openShop(desktop, take, '/admin/'),
  async show(teacher, { first, second }, { page }) {
    await clickOn(teacher, page.locator('.model-invoice th a'));
    for (const number of [first, second])
      await clickOn(teacher, page.locator('#result_list tr', { hasText: number }).locator('input'));
    await choose(teacher, page.locator('[name=action]'), 'Mark selected invoices as paid');
    await clickOn(teacher, page.locator('button[name=index]'));
  },
  check: ({ first, second }, { database }) =>
    expect(query(database, 'select number from shop_invoice where paid order by number')).toEqual(
      [first, second].toSorted().map((number) => ({ number })),
    ),
});

chore('Django admin: a customer is looked up and given another status @round1', {
  values: { name: ['Orchard Books', 'Maple Print'], status: ['Dormant', 'Closed'] },
  open: (desktop, take) => openShop(desktop, take, '/admin/shop/customer/'),
  async show(teacher, { name, status }, { page }) {
    await clickOn(teacher, page.locator('#searchbar'));
    await teacher.type(`${name}\n`);
    await page.waitForURL(/q=/);
    await clickOn(teacher, page.locator('#result_list a', { hasText: name }));
    await choose(teacher, page.locator('#id_status'), status);
    await clickOn(teacher, page.locator('[name=_save]'));
  },
  check: ({ name, status }, { database, customers }) =>
    expect(query(database, 'select name, email, status from shop_customer order by id')).toEqual(
      customers.map((row) => (row.name === name ? { ...row, status } : row)),
    ),
});
