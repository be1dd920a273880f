import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { clickOn, inChromium, inFirefox } from './sites.ts';
import { SIGNED_IN, startEditor } from './suppliers.ts';

/** Where Chromium shows OK for a question of one line. */
const OK_BUTTON = { x: 724, y: 190 };
const PASSWORDS: [string, string] = ['Cedar-lamp-82', 'winter.Kite5'];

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
