import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { RIGHT, TWICE, documents, filesIn, lines, named, openProgram, pagesOf, pdfOf, printed } from './programs.ts';

const PAPERS = {
  shown: ['agenda.txt', 'budget.csv', 'contract.txt', 'quote.txt'],
  played: ['address list.csv', 'agenda.txt', 'bills.csv', 'budget.csv', 'contract.txt', 'memo.txt', 'quote.txt'],
};

chore('PCManFM: a file is copied into a new folder @round1', {
  values: { name: ['계약 보관', '견적 모음'], file: ['contract.txt', 'quote.txt'] },
  async open(desktop, take) {
    const files = named(PAPERS[take]);
    return { ...(await openProgram(desktop, ['pcmanfm', documents(desktop, files)], 'Documents')), files };
  },
  async show(teacher, { name, file }) {
    await teacher.press('Control_L', 'Shift_L', 'n');
    await teacher.find('OK', 'button');
    await teacher.type(`${name}\n`);
    await teacher.click(file, undefined, RIGHT);
    await teacher.click('Copy', 'menuitem');
    await teacher.click(name, undefined, TWICE);
    await teacher.press('Control_L', 'v');
  },
  check: ({ name, file }, { folder, files }) =>
    expect(filesIn(folder)).toEqual({ ...files, [`${name}/${file}`]: file }),
});

const DELIVERED = {
  shown: ['invoice.txt', 'prices.csv', 'readme.txt', 'terms.txt'],
  played: ['catalogue.csv', 'delivery.txt', 'invoice.txt', 'prices.csv', 'returns.txt', 'terms.txt'],
};

chore('Engrampa: one file of an archive is extracted into a folder @round1', {
  values: { file: ['prices.csv', 'terms.txt'], target: ['Purchasing', 'Legal'] },
  async open(desktop, take) {
    const folders = ['Legal/', 'Purchasing/', ...(take === 'shown' ? [] : ['Accounts/', 'Marketing/'])];
    const folder = documents(desktop, named([...folders, ...DELIVERED[take]]));
    const path = join(folder, 'supplier.zip');
    printed('zip', '-jm', path, ...DELIVERED[take].map((name) => join(folder, name)));
    const files = filesIn(folder);
    return { ...(await openProgram(desktop, ['engrampa', path], 'supplier.zip')), files };
  },
  async show(teacher, { file, target }) {
    await teacher.click(file);
    await teacher.click('Extract', 'button');
    await teacher.click('Documents', 'option');
    await teacher.click(target, undefined, TWICE);
    await teacher.click('Extract', 'button');
    await teacher.click('Close', 'button');
  },
  check: ({ file, target }, { folder, files }) =>
    expect(filesIn(folder)).toEqual({ ...files, [`${target}/${file}`]: file }),
});

chore('Atril: some pages are printed to a file @round1', {
  values: { range: ['2-3', '5-7'], name: ['excerpt', 'appendix'] },
  async open(desktop, take) {
    const pages = Array.from({ length: take === 'shown' ? 6 : 9 }, (_, index) => `Rule ${index + 1}, as ${take}`);
    const path = join(documents(desktop, { 'handbook.pdf': pdfOf(pages) }), 'handbook.pdf');
    return { ...(await openProgram(desktop, ['atril', path], 'handbook.pdf')), pages };
  },
  async show(teacher, { range, name }) {
    await teacher.click('File');
    await teacher.click('Print', 'menuitem');
    await teacher.click('Print to File');
    await teacher.click('Pages:', 'radio');
    await teacher.click('Pages', 'field');
    await teacher.type(range);
    await teacher.click('.pdf', 'button');
    await teacher.find('Select', 'button');
    await teacher.type(`${name}\n`);
    await teacher.click('Print', 'button');
  },
  check({ range, name }, { folder, pages }) {
    const [from, to] = range.split('-').map(Number);
    expect(readdirSync(folder).toSorted()).toEqual([`${name}.pdf`, 'handbook.pdf'].toSorted());
    expect(pagesOf(join(folder, `${name}.pdf`))).toEqual(pages.slice(from - 1, to));
  },
});

const TASKS = {
  shown: ['Book the room', 'Order toner', 'Send the invoice', 'Call the bank'],
  played: ['Water the plants', 'Call the bank', 'Renew the lease', 'Order toner', 'Pay the courier'],
};

chore('Pluma: a task is moved to the end of the finished ones @round1', {
  values: { task: ['Order toner', 'Renew the lease'] },
  async open(desktop, take) {
    const rows = ['TO DO', ...TASKS[take], '', 'DONE', 'File the receipts'];
    const path = join(documents(desktop, { 'tasks.txt': lines(rows) }), 'tasks.txt');
    return { ...(await openProgram(desktop, ['pluma', path], 'tasks.txt')), path, rows };
  },
  async show(teacher, { task }) {
    await teacher.click('Search');
    await teacher.click('Find...', 'menuitem');
    await teacher.find('Close', 'button');
    await teacher.type(`${task}\n`);
    await teacher.press('Escape');
    await teacher.press('Control_L', 'x');
    await teacher.press('Delete');
    await teacher.press('Control_L', 'End');
    await teacher.press('Return');
    await teacher.press('Control_L', 'v');
    await teacher.press('Control_L', 's');
  },
  check: ({ task }, { path, rows }) =>
    expect(readFileSync(path, 'utf8')).toBe(lines([...rows.filter((row) => row !== task), task])),
});
