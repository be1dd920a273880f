import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { openCalc, openOds } from '../../test-support/desktop/office.ts';
import { chore } from './chore.ts';
import { documents, lines, openProgram } from './programs.ts';

const STOCK = {
  shown: ['Pens,120,A1', 'Staplers,14,A2', 'Toner,6,B1', 'Envelopes,300,B2', 'Binders,45,C1'],
  played: ['Labels,80,A3', 'Toner,9,B1', 'Pens,95,A1', 'Markers,22,C2', 'Tape,17,C3', 'Binders,41,C1', 'Clips,500,D1'],
};

chore('Calc: an item is looked up and its count corrected @round1', {
  values: { item: ['Toner', 'Binders'], count: ['28', '73'] },
  async open(desktop, take) {
    const text = lines(['Item,Count,Shelf', ...STOCK[take]]);
    return { ...(await openOds(desktop, { text, name: 'stock.ods' })), text };
  },
  async show(teacher, { item, count }) {
    await teacher.press('Control_L', 'f');
    await teacher.type(`${item}\n`);
    await teacher.press('Escape');
    await teacher.press('Right');
    await teacher.type(`${count}\n`);
    await teacher.press('Control_L', 's');
  },
  check: ({ item, count }, { saved, text }) =>
    expect(saved()).toBe(text.replace(new RegExp(`${item},\\d+`), `${item},${count}`)),
});

const SALES = {
  shown: ['North,410', 'South,385', 'East,290', 'West,505'],
  played: ['North,377', 'South,402', 'East,318', 'West,466', 'Online,129'],
};

chore('Calc and Pluma: a table is copied into a report under a heading @round1', {
  values: { heading: ['이번 주 매출', '지역별 실적'] },
  async open(desktop, take) {
    const before =
      take === 'shown' ? 'Weekly report\n\nAll shops were open.\n' : 'Weekly report\n\nA holiday.\nRain.\n';
    const path = join(documents(desktop, { 'report.txt': before }), 'report.txt');
    const editor = await openProgram(desktop, ['pluma', path], 'report.txt');
    const rows = ['Region,Sales', ...SALES[take]];
    const calc = await openCalc(desktop, { text: lines(rows), name: 'sales.csv' });
    return { id: calc.id, path, before, rows, close: () => calc.close().then(editor.close) };
  },
  async show(teacher, { heading }) {
    await teacher.press('Control_L', 'Shift_L', 'End');
    await teacher.press('Control_L', 'c');
    await teacher.holding('Alt_L', () => teacher.press('Tab'));
    await teacher.find('report.txt', 'tab');
    await teacher.press('Control_L', 'End');
    await teacher.type(`\n${heading}\n`);
    await teacher.press('Control_L', 'v');
    await teacher.click('Save', 'button');
  },
  check: ({ heading }, { path, before, rows }) =>
    expect(readFileSync(path, 'utf8').trimEnd()).toBe(`${before}${heading}\n${rows.join('\n').replaceAll(',', '\t')}`),
});
