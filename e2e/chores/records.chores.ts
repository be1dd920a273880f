import { dirname, join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { openThunderbird } from '../../test-support/desktop/mail.ts';
import { chore } from './chore.ts';
import { TWICE, documents, openProgram, printed, rowsOf } from './programs.ts';

chore('Thunderbird: a contact is added to the address book @round1', {
  values: { first: ['민수', '지현'], last: ['박', '최'], email: ['sales@example.test', 'orders@shop.test'] },
  open: (desktop, take) =>
    openThunderbird(desktop, { inbox: take === 'shown' ? ['Lunch'] : ['Invoice', 'Room booking', 'Minutes'] }),
  async show(teacher, { first, last, email }) {
    await teacher.click('Address Book', 'button');
    await teacher.click('New Contact', 'button');
    await teacher.click('First name', 'field');
    await teacher.type(first);
    await teacher.click('Last name', 'field');
    await teacher.type(last);
    await teacher.click('Email address', 'field');
    await teacher.type(email);
    await teacher.click('Save', 'button');
  },
  check({ first, last, email }, { folders }) {
    const query = "select value from properties where name = '_vCard'";
    const cards = rowsOf(join(dirname(folders), 'abook.sqlite'), query).flat();
    expect(cards).toHaveLength(1);
    expect(cards[0]).toContain(`\nN:${last};${first};`);
    expect(cards[0].match(/(?<=^EMAIL[^:]*:).*/gm)).toEqual([email]);
  },
});

const CUSTOMERS = {
  shown: ['Alder Books', 'Birch Cafe', 'Cedar Tools', 'Elm Dental', 'Maple Print'],
  played: ['Aspen Travel', 'Maple Print', 'Cedar Tools', 'Oak Motors', 'Willow Florist', 'Birch Cafe'],
};

const MAKE_CUSTOMERS = `import json, sqlite3, sys
with sqlite3.connect(sys.argv[1]) as base:
    base.execute('create table customers (name text, phone text)')
    base.executemany('insert into customers values (?, ?)', json.loads(sys.argv[2]))`;

chore("DB Browser: a customer's phone number is changed @round1", {
  values: { customer: ['Cedar', 'Willow'], phone: ['02-555-0171', '031-555-0148'] },
  async open(desktop, take) {
    const path = join(documents(desktop), 'customers.db');
    const rows = CUSTOMERS[take].map((name, index) => [name, `02-555-010${index}`]);
    printed('python3', '-c', MAKE_CUSTOMERS, path, JSON.stringify(rows));
    const settings = { 'sqlitebrowser/sqlitebrowser.conf': '[checkversion]\nenabled=false\n' };
    return { ...(await openProgram(desktop, ['sqlitebrowser', path], 'customers.db', settings)), path, rows };
  },
  async show(teacher, { customer, phone }) {
    await teacher.click('Browse Data', 'tab');
    await teacher.find('Alder Books');
    await teacher.click({ x: 187, y: 231 });
    await teacher.type(customer);
    await expect.poll(() => teacher.read()).toContain('1 - 1 of 1');
    await teacher.click('02-555-0102', undefined, TWICE);
    await teacher.type(phone);
    await teacher.click('Apply', 'button');
    await teacher.click('Write Changes', 'button');
  },
  check: ({ customer, phone }, { path, rows }) =>
    expect(rowsOf(path, 'select * from customers')).toEqual(
      rows.map(([name, old]) => [name, name.startsWith(customer) ? phone : old]),
    ),
});
