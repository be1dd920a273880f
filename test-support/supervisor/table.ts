import { elementOf } from './world.ts';

export const TABLE = { role: 'table', ref: 'table', text: '', box: { x: 0, y: 0, width: 40, height: 60 } };

/**
 * A table on the simulated screen. A cell is written as "role:text:value", and "|" parts several things in one. Each thing
 * is 8 points wide and high, and they stand 10 apart.
 */
export function tableOf(rows: string[][], table = TABLE) {
  return rows.flatMap((cells, row) => {
    const parent = {
      role: 'row',
      ref: `row ${row}`,
      text: '',
      parent: table,
      box: { ...table.box, y: 10 * row, height: 8 },
    };
    const things = cells.flatMap((cell, column) => cell.split('|').map((each) => [column, ...each.split(':')]));
    return things.map(([column, role, text, value = ''], at) =>
      elementOf(role, text, {
        parent,
        cell: { row, column },
        box: { ...parent.box, x: 10 * at, width: 8 },
        ...(role === 'field' && { value }),
        ...(role === 'checkbox' && { checked: false }),
      }),
    );
  });
}
