import { expect } from '../../test-support/app/fixtures.ts';
import { join } from 'node:path';
import type { TestDesktop } from '../../test-support/desktop/desktop.ts';
import { chore } from './chore.ts';
import { clickOn, inChromium, newFolder, query, rowsIn, startPhp, type Take } from './sites.ts';

const PASSWORDS: [string, string] = ['Amber-desk-63', 'north.Field9'];

async function openRegister(desktop: TestDesktop, take: Take, password = '') {
  const assets = rowsIn(take, ['Beamer', 'Laminator', 'Plotter', 'Shredder'], ['Label maker', 'Router']).map(
    (item, index) => ({ item, place: `Floor ${index + 1}` }),
  );
  const folder = newFolder(desktop, {
    'phpliteadmin.php': `<?php include '/usr/share/phpliteadmin/phpliteadmin.php';`,
    'phpliteadmin.config.php': `<?php $password = '${password}'; $directory = false;
      $databases = [['path' => 'register.db', 'name' => 'Register']];`,
  });
  const database = join(folder, 'register.db');
  query(
    database,
    `create table assets (item text, place text);
    insert into assets values ${assets.map(({ item, place }) => `('${item}', '${place}')`)}`,
  );
  const site = await startPhp(desktop, folder, '-d', `session.save_path=${folder}`);
  const stored = () => query(database, 'select item, place from assets order by rowid');
  return inChromium(desktop, { ...site, assets, stored }, '/phpliteadmin.php');
}

chore('phpLiteAdmin: sign in and register an asset @round3', {
  values: { password: PASSWORDS, item: ['공기 청정기', '전자 칠판'], place: ['대회의실', '교육장'] },
  open: (desktop, take) => openRegister(desktop, take, PASSWORDS[take === 'shown' ? 0 : 1]),
  async show(teacher, { password, item, place }, { page }) {
    await clickOn(teacher, page.locator('[type=password]'));
    await teacher.type(`${password}\n`);
    await clickOn(teacher, page.locator('#leftNav a', { hasText: 'assets' }));
    await clickOn(teacher, page.locator('a.tab', { hasText: 'Insert' }));
    for (const [index, text] of [item, place].entries()) {
      await clickOn(teacher, page.locator(`#row_0_field_${index}_value`));
      await teacher.type(text);
    }
    await clickOn(teacher, page.locator('input[value=Insert]').first());
  },
  check: ({ item, place }, { stored, assets }) => expect(stored()).toEqual([...assets, { item, place }]),
});

chore('phpLiteAdmin: an asset is moved to another place @round3', {
  values: { item: ['Plotter', 'Laminator'], place: ['Print room', 'Reception'] },
  open: (desktop, take) => openRegister(desktop, take),
  async show(teacher, { item, place }, { page }) {
    await clickOn(teacher, page.locator('#leftNav a', { hasText: 'assets' }));
    await clickOn(teacher, page.locator('.viewTable tr', { hasText: item }).locator('a.edit'));
    await clickOn(teacher, page.locator('#main textarea').last());
    await teacher.press('Control_L', 'a');
    await teacher.type(place);
    await clickOn(teacher, page.locator('input[value="Save Changes"]'));
  },
  check: ({ item, place }, { stored, assets }) =>
    expect(stored()).toEqual(assets.map((row) => (row.item === item ? { item, place } : row))),
});
