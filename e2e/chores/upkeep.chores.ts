import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { startJupyter } from './notebook-server.ts';
import { openShop } from './shop.ts';
import { clickOn, inChromium, query } from './sites.ts';
import { SIGNED_IN, startEditor } from './suppliers.ts';
import { openNotes } from './team-notes.ts';

chore('Django admin: a customer who has left is deleted @round6', {
  values: { name: ['Orchard Books', 'Pine Furniture'] },
  open: (desktop, take) => openShop(desktop, take, '/admin/'),
  async show(teacher, { name }, { page }) {
    await clickOn(teacher, page.getByRole('link', { name: 'Customers' }));
    await clickOn(teacher, page.getByRole('link', { name }));
    await clickOn(teacher, page.locator('a.deletelink'));
    await clickOn(teacher, page.locator('.delete-confirmation #content [type=submit]'));
  },
  check: ({ name }, { database, customers }) =>
    expect(query(database, 'select name, email, status from shop_customer order by id')).toEqual(
      customers.filter((row) => row.name !== name),
    ),
});

chore('Adminer: two suppliers are given a new city at once @round6', {
  values: {
    first: ['Alder Trading', 'Linden Trading'],
    second: ['Willow Trading', 'Juniper Trading'],
    city: ['대전', '광주'],
  },
  open: async (desktop, take) => inChromium(desktop, await startEditor(desktop, take), SIGNED_IN),
  async show(teacher, { first, second, city }, { page }) {
    await clickOn(teacher, page.locator('#tables a', { hasText: 'suppliers' }));
    for (const name of [first, second])
      await clickOn(teacher, page.locator('#table tr', { hasText: name }).locator('[type=checkbox]'));
    await clickOn(teacher, page.locator('input[name=edit]'));
    await clickOn(teacher, page.locator('[name="fields[city]"]'), 3);
    await teacher.type(city);
    await clickOn(teacher, page.locator('[value=Save]'));
  },
  check: ({ first, second, city }, { stored, suppliers }) =>
    expect(stored()).toEqual(suppliers.map((row) => ([first, second].includes(row.name) ? { ...row, city } : row))),
});

chore('Jupyter: a new text file is written and named in a folder @round6', {
  values: {
    folder: ['shared', 'archive'],
    line: ['Keys are at the desk.', 'Closed in June.'],
    name: ['handover', 'index'],
  },
  open: async (desktop, take) => inChromium(desktop, await startJupyter(desktop, take), '/tree'),
  async show(teacher, { folder, line, name }, { page }) {
    await clickOn(teacher, page.locator('.item_link', { hasText: folder }));
    await clickOn(teacher, page.locator('#new-dropdown-button'));
    const [editor] = await Promise.all([page.waitForEvent('popup'), clickOn(teacher, page.locator('#new-file a'))]);
    await editor.locator('.filename', { hasText: 'untitled' }).waitFor();
    await clickOn(teacher, editor.locator('.CodeMirror-line'));
    await teacher.type(line);
    await teacher.press('Control_L', 's');
    await clickOn(teacher, editor.locator('span.filename'));
    await expect(editor.locator('.modal input')).toBeFocused();
    await teacher.press('Control_L', 'a');
    await teacher.type(`${name}.txt\n`);
  },
  check: ({ folder, line, name }, { files, stored }) =>
    expect(stored()).toEqual({ ...files, [`${folder}/${name}.txt`]: line }),
});

chore('Shaarli: a note is found by search and its text rewritten @round6', {
  values: { word: ['Travel', 'Canteen'], text: ['Book trains through the portal.', 'Soup is served until two.'] },
  open: (desktop, take) => openNotes(desktop, take),
  async show(teacher, { word, text }, { page }) {
    await clickOn(teacher, page.locator('#search-linklist [name=searchterm]'));
    await teacher.type(`${word}\n`);
    await page.waitForURL(/searchterm/);
    await clickOn(teacher, page.locator('.linklist-item .edit-link:visible').first());
    await clickOn(teacher, page.locator('[name=lf_description]'));
    await teacher.press('Control_L', 'a');
    await teacher.type(text);
    await clickOn(teacher, page.locator('[name=save_edit]'));
  },
  check: ({ word, text }, { stored, notes }) =>
    expect(stored()).toEqual(notes.map((note) => (note.title.startsWith(word) ? { ...note, text } : note))),
});
