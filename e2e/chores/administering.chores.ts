import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { startJupyter } from './notebook-server.ts';
import { openShop } from './shop.ts';
import { clickOn, inChromium, inFirefox, query } from './sites.ts';
import { SIGNED_IN, startEditor } from './suppliers.ts';
import { openNotes } from './team-notes.ts';

chore('Django admin: a group is made with one permission @round5', {
  values: { name: ['회계 담당', '영업 지원'], right: ['view user', 'change group'] },
  open: (desktop, take) => openShop(desktop, take, '/admin/'),
  async show(teacher, { name, right }, { page }) {
    await clickOn(teacher, page.locator('.model-group .addlink'));
    await clickOn(teacher, page.locator('#id_name'));
    await teacher.type(name);
    await clickOn(teacher, page.locator('#id_permissions_input'));
    await teacher.type(right);
    await clickOn(teacher, page.locator('#id_permissions_from option', { hasText: right }));
    await clickOn(teacher, page.locator('#id_permissions_add_link'));
    await clickOn(teacher, page.locator('[name=_save]'));
  },
  check({ name, right }, { database }) {
    const granted = `select auth_group.name, codename from auth_group
      left join auth_group_permissions on group_id = auth_group.id
      left join auth_permission on permission_id = auth_permission.id`;
    expect(query(database, granted)).toEqual([{ name, codename: right.replace(' ', '_') }]);
  },
});

chore('Adminer in Firefox: a supplier is cloned for its new branch @round5', {
  values: { name: ['Rowan Trading', 'Hazel Trading'], city: ['Incheon', 'Ulsan'] },
  open: async (desktop, take) => inFirefox(desktop, await startEditor(desktop, take), SIGNED_IN, 'Purchasing'),
  async show(teacher, { name, city }) {
    await teacher.click('suppliers', 'link');
    const [row, link] = [await teacher.find(name), await teacher.find('edit', 'link')];
    // The box at the start of the row.
    await teacher.click({ x: link.x - 26, y: row.y });
    await teacher.click('Clone', 'button');
    await teacher.find('Save', 'button');
    const label = await teacher.find('city');
    await teacher.click({ x: label.x + 200, y: label.y }, undefined, { count: 3 });
    await teacher.type(city);
    await teacher.click('Save', 'button');
  },
  check: ({ name, city }, { stored, suppliers }) =>
    expect(stored()).toEqual([...suppliers, { ...suppliers.find((row) => row.name === name), city }]),
});

chore('Jupyter: a file is duplicated and the copy renamed @round5', {
  values: { file: ['roster', 'agenda'], name: ['next-week', 'friday-draft'] },
  open: async (desktop, take) => inChromium(desktop, await startJupyter(desktop, take), '/tree'),
  async show(teacher, { file, name }, { page }) {
    const box = (text: string) => page.locator('.list_item', { hasText: text }).locator('[type=checkbox]');
    await clickOn(teacher, box(`${file}.txt`));
    await clickOn(teacher, page.locator('.duplicate-button'));
    await expect(page.getByRole('button', { name: 'Cancel' })).toBeFocused();
    await clickOn(teacher, page.locator('.modal .btn-primary'));
    await page.locator('.modal-backdrop').waitFor({ state: 'detached' });
    await clickOn(teacher, box(`${file}-Copy1.txt`));
    await clickOn(teacher, page.locator('.rename-button'));
    await expect(page.locator('.modal input')).toBeFocused();
    await teacher.press('Control_L', 'a');
    await teacher.type(`${name}.txt\n`);
  },
  check: ({ file, name }, { files, stored }) =>
    expect(stored()).toEqual({ ...files, [`${name}.txt`]: files[`${file}.txt`] }),
});

chore('Shaarli: a tag is renamed on all notes @round5', {
  values: { tag: ['총무', '안내'] },
  open: (desktop, take) => openNotes(desktop, take),
  async show(teacher, { tag }, { page }) {
    await clickOn(teacher, page.locator('#shaarli-menu-tools'));
    await clickOn(teacher, page.locator('.tools-item a', { hasText: 'Manage tags' }));
    await clickOn(teacher, page.locator('[name=fromtag]'));
    await teacher.type('off');
    await clickOn(teacher, page.locator('.awesomplete li:visible', { hasText: 'office' }));
    await clickOn(teacher, page.locator('[name=totag]'));
    await teacher.type(tag);
    await clickOn(teacher, page.locator('[name=renametag]'));
  },
  check: ({ tag }, { stored, notes }) => expect(stored()).toEqual(notes.map((note) => ({ ...note, tags: [tag] }))),
});
