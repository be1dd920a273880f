import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { clickOn, inChromium, rowsIn, serveWidget } from './sites.ts';

const FILES = [
  'jquery/jquery.min.js',
  'jquery-datatables/jquery.dataTables.min.js',
  'jquery-datatables/css/jquery.dataTables.min.css',
];
const GOODS = 'Binders Clips Envelopes Erasers Folders Glue Labels Markers Notebooks Pencils Rulers Staples Tape Toner';

chore('DataTables: the code of an item is copied into an order @round1', {
  values: { item: ['Staples', 'Envelopes'], quantity: ['35', '120'] },
  async open(desktop, take) {
    const goods = rowsIn(take, GOODS.split(' '), ['Batteries', 'Scissors']);
    const codes = Object.fromEntries(
      goods.map((name, index) => [name, `SK${48_210 + index * (take === 'shown' ? 37 : 41)}`]),
    );
    const rows = goods.map((name, index) => `<tr><td>${name}<td><span>${codes[name]}</span><td>${(index * 7) % 23}`);
    const body = `<table id="stock" class="display"><thead><tr><th>Item<th>Code<th>In stock<tbody>${rows.join('')}</table>
      <h2>Order</h2><form method="post" action="/save"><label>Item code <input name="code"></label>
      <label>Quantity <input name="quantity"></label> <button>Place order</button></form>
      <script>$('#stock').DataTable();</script>`;
    return inChromium(desktop, { ...(await serveWidget(desktop, 'Supplies', FILES, body)), codes });
  },
  async show(teacher, { item, quantity }, { page }) {
    await clickOn(teacher, page.locator('#stock_filter input'));
    await teacher.type(item);
    await clickOn(teacher, page.locator('#stock tr', { hasText: item }).locator('span'), 2);
    await teacher.press('Control_L', 'c');
    await clickOn(teacher, page.locator('[name=code]'));
    await teacher.press('Control_L', 'v');
    await teacher.type(`\t${quantity}\n`);
  },
  check: ({ item, quantity }, { posted, codes }) =>
    expect(posted()).toEqual([Object.entries({ code: codes[item], quantity })]),
});
