import { expect, test } from 'vitest';
import { elementOf, windowOf } from '../../../test-support/supervisor/world.ts';
import { parseAddress } from '../screen/cells.ts';
import { Log } from './log.ts';
import { withNewRows } from './new-rows.ts';
import { withoutSecrets } from './secrets.ts';

const window = windowOf('e', 'Calc', 0, 0);
const parent = { role: 'table', text: 'Sheet1', isSheet: true };

/** The person types into these cells of a sheet, whose rows are parted by "/". */
function show(sheet: string, addresses: string[], { isReadLate = false } = {}) {
  const log = new Log();
  const rows = sheet.split('/').map((row) => row.split(','));
  const cellAt = (cell) => elementOf('cell', rows[cell.row]?.[cell.column] ?? '', { cell, parent });
  rows.forEach((cells, row) =>
    cells.forEach((_, column) => log.addCell(window, cellAt({ row, column }), isReadLate ? 99 : 0)),
  );
  const drafts = addresses.map((text, index) => {
    const field = { ...cellAt(parseAddress(text)), ...(isReadLate && { text: '' }) };
    const step = { action: 'fill', at: { text, role: 'cell' }, text: 'zebra' };
    return {
      window,
      step,
      remarks: [],
      element: field,
      turn: index + 1,
      edit: { field, value: 'zebra', isCell: true },
    };
  });
  return withoutSecrets(withNewRows(drafts, log), log).kept;
}

test.each([
  ['under a list', 'Item,Qty/pen,1', ['A3', 'B3'], ['A1:B1 Item', 'A1:B1 Qty']],
  ['under a title and headings', 'Orders/Item,Qty/pen,1', ['A4'], ['A2 Item']],
  ['in two new rows', 'Item', ['A2', 'A3'], ['A1 Item', 'A1 Item']],
  ['in a row that is numbered already', 'No,Item/1,pen/2', ['B3'], ['B1 Item']],
  ['over a value', 'Item,Qty/pen,1', ['A2'], [undefined]],
  ['beside the caption of a form', 'Name,Kim/City', ['B2'], [undefined]],
  ['below a gap', 'Item,Qty/pen,1', ['A5'], [undefined]],
  ['in an empty sheet', '', ['A1', 'A2'], [undefined, undefined]],
])('typing %s', (_, sheet, addresses, told) => {
  expect(show(sheet, addresses).map(({ newRow }) => newRow && `${newRow.headings} ${newRow.heading}`)).toEqual(told);
});

test.each([
  ['at the end of its list is taken for a new one', 'A3', 3],
  ['with another under it keeps its address', 'A2', undefined],
])('a row that was read only after the typing and lies %s, with a comment', (_, address, number) => {
  const [{ newRow, remarks }] = show('Item/zebra/zebra', [address], { isReadLate: true });
  expect([newRow?.number, remarks]).toEqual([number, ['late']]);
});

test('a value under the heading Password is not taken in', () => {
  expect(show('Site,Password', ['B2'])).toMatchObject([{ remarks: ['secret'], edit: undefined }]);
});
