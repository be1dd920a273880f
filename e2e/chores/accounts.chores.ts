import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { RIGHT, documents, lines, openProgram, printed } from './programs.ts';

const ORDERS = {
  shown: ['K-101,Paper,40', 'K-102,Toner,95', 'K-103,Chairs,310', 'K-104,Lamps,72'],
  played: ['K-104,Lamps,72', 'K-105,Desks,880', 'K-106,Cables,18', 'K-107,Mugs,26', 'K-108,Pens,12'],
};

chore('Gnumeric: the row of a cancelled order is deleted @round2', {
  values: { order: ['K-102', 'K-107'] },
  async open(desktop, take) {
    const rows = ['Order,Item,Cost', ...ORDERS[take]];
    const folder = documents(desktop, { 'orders.csv': lines(rows) });
    const path = join(folder, 'orders.gnumeric');
    await desktop.run('ssconvert', join(folder, 'orders.csv'), path);
    return { ...(await openProgram(desktop, ['gnumeric', '--no-splash', path], 'orders.gnumeric')), path, rows };
  },
  async show(teacher) {
    // The cell that holds the shown order.
    const cell = { x: 245, y: 342 };
    await teacher.click(cell);
    await teacher.click(cell, undefined, RIGHT);
    await teacher.click('Delete 1 Cell', 'menuitem');
    await teacher.click('Delete row', 'radio');
    await teacher.click('OK', 'button');
    await teacher.press('Control_L', 's');
  },
  check: ({ order }, { path, rows }) =>
    expect(printed('ssconvert', '-T', 'Gnumeric_stf:stf_csv', path, 'fd://1')).toBe(
      lines(rows.filter((row) => !row.startsWith(order))),
    ),
});

const ledger = (memos: string[]) => `<?xml version="1.0"?>
<homebank v="1.4" d="050602">
<properties title="Office" curr="1"/>
<cur key="1" flags="0" iso="USD" name="US Dollar" symb="$" syprf="1" dchar="." gchar="," frac="2" rate="0" mdate="0"/>
<account key="1" pos="1" type="2" curr="1" name="Petty cash" initial="500" minimum="0"/>
<cat key="1" name="Meals"/><cat key="2" name="Postage"/><cat key="3" name="Travel"/>
${memos.map((memo) => `<ope date="739000" amount="-9" account="1" category="2" wording="${memo}"/>`).join('\n')}
</homebank>`;

chore('HomeBank: an expense is entered @round2', {
  values: { amount: ['42', '18'], category: ['Travel', 'Meals'], memo: ['Taxi to the fair', 'Team lunch'] },
  async open(desktop, take) {
    const memos = take === 'shown' ? ['Stamps'] : ['Stamps', 'Parcel', 'Courier'];
    const path = join(documents(desktop, { 'office.xhb': ledger(memos) }), 'office.xhb');
    const settings = { 'homebank/preferences': '[General]\nVersion=562\nShowSplash=false\n' };
    return { ...(await openProgram(desktop, ['homebank', path], 'office', settings)), path, memos };
  },
  async show(teacher, { amount, category, memo }) {
    await teacher.click('Petty cash');
    await teacher.click('Add', 'button');
    await teacher.click('Amount', 'field', { count: 3 });
    await teacher.type(amount);
    await teacher.click('Category', 'field');
    await teacher.type(`${category}\t`);
    await teacher.click('Memo', 'field');
    await teacher.type(memo);
    await teacher.click('Add', 'button');
    await teacher.click('Close', 'button');
    await teacher.press('Control_L', 's');
  },
  check({ amount, category, memo }, { path, memos }) {
    const entries = readFileSync(path, 'utf8').match(/<ope .*/g);
    const added = entries.find((entry) => entry.includes(`wording="${memo}"`));
    expect(entries).toHaveLength(memos.length + 1);
    expect(added).toContain(`amount="-${amount}"`);
    expect(added).toContain(`category="${['Meals', 'Postage', 'Travel'].indexOf(category) + 1}"`);
  },
});
