// Serves a list of suppliers with Adminer.
import { join } from 'node:path';
import type { TestDesktop } from '../../test-support/desktop/desktop.ts';
import { newFolder, query, rowsIn, startPhp, type Take } from './sites.ts';

export const SIGNED_IN = '/?sqlite=&username=office';

/** Adminer Editor, the edition for people who know no SQL. Without a password, the person is already signed in. */
export async function startEditor(desktop: TestDesktop, take: Take, password = '') {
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
