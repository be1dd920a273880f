import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { openOds } from '../../test-support/desktop/office.ts';
import { chore } from './chore.ts';
import { documents, lines, openProgram, pagesOf, pdfOf } from './programs.ts';

const ROTA = {
  shown: ['Monday: Harper', 'Tuesday: Morgan', 'Wednesday: Harper', 'Thursday: Quinn'],
  played: ['Monday: Quinn', 'Tuesday: Harper', 'Wednesday: Morgan', 'Thursday: Quinn', 'Friday: Quinn'],
};

chore('Geany: a name is replaced throughout a rota @round4', {
  values: { old: ['Harper', 'Quinn'], name: ['김하늘', '이도윤'] },
  async open(desktop, take) {
    const text = lines(['Front desk', ...ROTA[take]]);
    const path = join(documents(desktop, { 'rota.txt': text }), 'rota.txt');
    return {
      ...(await openProgram(desktop, ['geany', '--new-instance', '--no-terminal', path], 'rota.txt')),
      path,
      text,
    };
  },
  async show(teacher, { old, name }) {
    await teacher.press('Control_L', 'h');
    const { y } = await teacher.find('Replace All');
    await teacher.type(`${old}\t${name}`);
    // The words beside the arrow that unfolds more buttons.
    await teacher.click({ x: 394, y });
    await teacher.click('In Document', 'button');
    await teacher.press('Control_L', 's');
  },
  check: ({ old, name }, { path, text }) => expect(readFileSync(path, 'utf8')).toBe(text.replaceAll(old, name)),
});

chore('Xournal++: a remark is written on an invoice and exported @round4', {
  values: { remark: ['Approved for payment', 'Checked by accounts'], name: ['approved', 'reviewed'] },
  async open(desktop, take) {
    const pages = take === 'shown' ? ['Invoice 311'] : ['Invoice 468', 'Terms'];
    const path = join(documents(desktop, { 'invoice.pdf': pdfOf(pages) }), 'invoice.pdf');
    return { ...(await openProgram(desktop, ['xournalpp', path], 'Xournal++')), path, pages };
  },
  async show(teacher, { remark, name }) {
    await teacher.click('Tools', 'menu');
    await teacher.click('Text');
    await teacher.click({ x: 450, y: 430 });
    await teacher.type(remark);
    await teacher.press('Escape');
    await teacher.click('File', 'menu');
    await teacher.click('Export as PDF', 'menuitem');
    await teacher.find('Cancel', 'button');
    await teacher.press('Control_L', 'a');
    await teacher.type(`${name}.pdf\n`);
  },
  check({ remark, name }, { folder, path, pages }) {
    const exported = pagesOf(join(folder, `${name}.pdf`)).map((page) => page.split(/\n+/).toSorted());
    expect(exported).toEqual([[pages[0], remark].toSorted(), ...pages.slice(1).map((page) => [page])]);
    expect(pagesOf(path)).toEqual(pages);
  },
});

const COSTS = {
  shown: ['Paper,40', 'Chairs,310', 'Lamps,72', 'Toner,95'],
  played: ['Cables,18', 'Mugs,26', 'Desks,880', 'Pens,12', 'Shelves,140', 'Fans,65'],
};

chore('Calc: costs are sorted and a total is put below them @round4', {
  values: { label: ['합계', '총액'] },
  async open(desktop, take) {
    const rows = COSTS[take];
    return { ...(await openOds(desktop, { text: lines(['Item,Cost', ...rows]), name: 'costs.ods' })), rows };
  },
  async show(teacher, { label }) {
    await teacher.press('Right');
    await teacher.click('Data', 'menu');
    await teacher.click('Sort Descending', 'menuitem');
    await teacher.press('Control_L', 'Home');
    await teacher.press('Control_L', 'Down');
    await teacher.press('Down');
    await teacher.type(`${label}\t`);
    await teacher.switchToLatin();
    await teacher.press('Alt_L', 'equal');
    await teacher.press('Return');
    await teacher.press('Control_L', 's');
  },
  check({ label }, { saved, rows }) {
    const cost = (row: string) => Number(row.split(',')[1]);
    const total = rows.reduce((sum, row) => sum + cost(row), 0);
    expect(saved()).toBe(lines(['Item,Cost', ...rows.toSorted((a, b) => cost(b) - cost(a)), `${label},${total}`]));
  },
});
