import { expect } from '../../test-support/app/fixtures.ts';
import { join } from 'node:path';
import type { TestDesktop } from '../../test-support/desktop/desktop.ts';
import { chore } from './chore.ts';
import { clickOn, inChromium, inFirefox, newFolder, query, rowsIn, startPhp, type Take } from './sites.ts';

const SIGNED_IN = '/?sqlite=&username=office';
/** Where Chromium shows OK for a question of one line. */
const OK_BUTTON = { x: 724, y: 190 };
const PASSWORDS: [string, string] = ['Cedar-lamp-82', 'winter.Kite5'];

/** Adminer Editor, the edition for people who know no SQL. Without a password, the person is already signed in. */
async function startEditor(desktop: TestDesktop, take: Take, password = '') {
  const suppliers = rowsIn(take, ['Alder', 'Birch', 'Juniper', 'Rowan', 'Willow'], ['Hazel', 'Linden']).map(
    (name, index) => ({ name: `${name} Trading`, city: ['Seoul', 'Busan'][index % 2], phone: `555-01${10 + index}` }),
  );
  const folder = newFolder(desktop, {
    'index.php': `<?php function adminer_object() {
      if ('${password}' === '') $_SESSION['pwds']['sqlite']['']['office'] = '';
      class Office extends Adminer {
        function name() { return 'Purchasing'; }
        function head() { echo script('verifyVersion = function () {};'); return true; }
        function credentials() { return ['', '', '']; }
        function database() { return __DIR__ . '/office.db'; }
        function login($user, $password) { return $user === 'office' && $password === '${password}'; }
        function loginFormField($name, $heading, $value) {
          return parent::loginFormField($name, $heading, str_replace('value="server"', 'value="sqlite"', $value));
        }
      }
      return new Office;
    }
    include '/usr/share/adminer/editor.php';`,
  });
  const database = join(folder, 'office.db');
  query(
    database,
    `create table suppliers (id integer primary key autoincrement, name varchar(60), city varchar(40), phone varchar(20));
    insert into suppliers (name, city, phone) values ${suppliers.map((row) => `('${Object.values(row).join("', '")}')`)}`,
  );
  const site = await startPhp(desktop, folder, '-d', `session.save_path=${folder}`);
  return { ...site, suppliers, stored: () => query(database, 'select name, city, phone from suppliers order by id') };
}

chore('Adminer: sign in and add a supplier @round2', {
  values: {
    password: PASSWORDS,
    name: ['푸른 상사', '다온 유통'],
    city: ['수원', '전주'],
    phone: ['555-0188', '555-0164'],
  },
  open: async (desktop, take) =>
    inChromium(desktop, await startEditor(desktop, take, PASSWORDS[take === 'shown' ? 0 : 1])),
  async show(teacher, { password, name, city, phone }, { page }) {
    await clickOn(teacher, page.locator('#username'));
    await teacher.type(`office\t${password}`);
    await clickOn(teacher, page.locator('[value=Login]'));
    await clickOn(teacher, page.locator('#tables a', { hasText: 'suppliers' }));
    await clickOn(teacher, page.getByRole('link', { name: 'New item' }));
    for (const [field, text] of Object.entries({ name, city, phone })) {
      await clickOn(teacher, page.locator(`[name="fields[${field}]"]`));
      await teacher.type(text);
    }
    await clickOn(teacher, page.locator('[value=Save]'));
  },
  check: ({ name, city, phone }, { stored, suppliers }) =>
    expect(stored()).toEqual([...suppliers, { name, city, phone }]),
});

chore('Adminer: two suppliers are ticked and deleted @round2', {
  values: { first: ['Birch Trading', 'Willow Trading'], second: ['Rowan Trading', 'Hazel Trading'] },
  open: async (desktop, take) => inChromium(desktop, await startEditor(desktop, take), SIGNED_IN),
  async show(teacher, { first, second }, { page }) {
    await clickOn(teacher, page.locator('#tables a', { hasText: 'suppliers' }));
    for (const name of [first, second])
      await clickOn(teacher, page.locator('#table tr', { hasText: name }).locator('[type=checkbox]'));
    await Promise.all([page.waitForEvent('dialog'), clickOn(teacher, page.locator('[name=delete]'))]);
    await teacher.pointAt(OK_BUTTON);
    await teacher.click(OK_BUTTON);
  },
  check: ({ first, second }, { stored, suppliers }) =>
    expect(stored()).toEqual(suppliers.filter(({ name }) => name !== first && name !== second)),
});

chore('Adminer in Firefox: the phone number of a supplier is changed @round2', {
  values: { name: ['Juniper Trading', 'Alder Trading'], phone: ['555-0172', '555-0139'] },
  open: async (desktop, take) => inFirefox(desktop, await startEditor(desktop, take), SIGNED_IN, 'Purchasing'),
  async show(teacher, { name, phone }) {
    await teacher.click('suppliers', 'link');
    const [row, link] = [await teacher.find(name), await teacher.find('edit', 'link')];
    await teacher.click({ x: link.x, y: row.y });
    await teacher.find('Save and continue edit');
    const label = await teacher.find('phone');
    await teacher.click({ x: label.x + 200, y: label.y });
    await teacher.press('Control_L', 'a');
    await teacher.type(`${phone}\t\n`);
  },
  check: ({ name, phone }, { stored, suppliers }) =>
    expect(stored()).toEqual(suppliers.map((row) => (row.name === name ? { ...row, phone } : row))),
});
