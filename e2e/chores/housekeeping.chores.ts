import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { RIGHT, TWICE, documents, filesIn, lines, named, openProgram, printed } from './programs.ts';

const PAPERS = {
  shown: ['bill-april.txt', 'bill-may.txt', 'memo-move.txt', 'quote-desks.txt'],
  played: ['agenda.txt', 'bill-june.txt', 'memo-keys.txt', 'quote-fans.txt', 'quote-lamps.txt', 'quote-van.txt'],
};

chore('Thunar: the files of one kind are selected by pattern and moved @round5', {
  values: { kind: ['bill', 'quote'], target: ['Accounts', 'Purchasing'] },
  async open(desktop, take) {
    const folders = ['Accounts/', 'Purchasing/', ...(take === 'shown' ? [] : ['Archive/', 'Legal/'])];
    const folder = documents(desktop, named([...folders, ...PAPERS[take]]));
    return { ...(await openProgram(desktop, ['thunar', folder], 'Documents')), names: PAPERS[take] };
  },
  async show(teacher, { kind, target }) {
    await teacher.click('Edit', 'menu');
    await teacher.click('Select by Pattern', 'menuitem');
    await teacher.find('Cancel', 'button');
    await teacher.type(`${kind}*\n`);
    await teacher.press('Control_L', 'x');
    await teacher.click(target, undefined, RIGHT);
    await teacher.click('Paste Into Folder', 'menuitem');
  },
  check: ({ kind, target }, { folder, names }) =>
    expect(filesIn(folder)).toEqual(
      Object.fromEntries(names.map((name) => [name.startsWith(kind) ? `${target}/${name}` : name, name])),
    ),
});

chore('Zim: a page is given a new name @round5', {
  values: { page: ['Relocation', 'Hiring'], name: ['사무실 이전', '신입 채용'] },
  async open(desktop, take) {
    const titles = ['Home', 'Relocation', 'Website', ...(take === 'shown' ? [] : ['Audit', 'Budget', 'Hiring'])];
    const head = 'Content-Type: text/x-zim-wiki\nWiki-Format: zim 0.6\n\n';
    const pages = titles.map((title, index) => [`${title}.txt`, `${head}====== ${title} ======\nEntry ${index}\n`]);
    const notebook = '[Notebook]\nversion=0.4\nname=Work\nhome=Home\n';
    const folder = documents(desktop, { ...Object.fromEntries(pages), 'notebook.zim': notebook });
    return { ...(await openProgram(desktop, ['zim', '--standalone', folder], 'Work')), titles };
  },
  async show(teacher, { page, name }) {
    await teacher.click(page);
    await teacher.press('F2');
    await teacher.find('OK', 'button');
    await teacher.press('Control_L', 'a');
    await teacher.type(name);
    await teacher.click('OK', 'button');
  },
  check({ page, name }, { folder, titles }) {
    const texts = Object.entries(filesIn(folder)).filter(([file]) => file.endsWith('.txt'));
    const files = titles.map((title) => `${title === page ? name.replace(' ', '_') : title}.txt`);
    expect(Object.fromEntries(texts)).toEqual(
      Object.fromEntries(files.map((file, index) => [file, expect.stringContaining(`Entry ${index}`)])),
    );
  },
});

chore('Gnumeric: a sheet is renamed and a new one put before it @round5', {
  values: { name: ['March', 'August'], heading: ['Spring costs', 'Autumn budget'] },
  async open(desktop, take) {
    const rows = take === 'shown' ? ['Paper,40', 'Toner,95'] : ['Desks,880', 'Mugs,26', 'Pens,12'];
    const folder = documents(desktop, { Current: lines(rows) });
    const path = join(folder, 'costs.gnumeric');
    await desktop.run('ssconvert', '-I', 'Gnumeric_stf:stf_csvtab', join(folder, 'Current'), path);
    return { ...(await openProgram(desktop, ['gnumeric', '--no-splash', path], 'costs.gnumeric')), path, rows };
  },
  async show(teacher, { name, heading }) {
    await teacher.click('Current', undefined, RIGHT);
    await teacher.click('Rename', 'menuitem');
    await teacher.find('OK', 'button');
    await teacher.press('Control_L', 'a');
    await teacher.type(`${name}\n`);
    await teacher.click(name, undefined, RIGHT);
    await teacher.click('Append', 'menuitem');
    const first = await teacher.find(name);
    await teacher.drag('Sheet1', { x: first.x - 20, y: first.y });
    await teacher.type(`${heading}\n`);
    await teacher.press('Control_L', 's');
  },
  check({ name, heading }, { path, rows }) {
    const sheets = printed('zcat', '-f', path).match(/<gnm:Sheet .*?<\/gnm:Sheet>/gs);
    expect(sheets[1]).toContain(`<gnm:Name>${name}<`);
    expect(sheets.map((sheet) => sheet.match(/(?<=<gnm:Cell [^>]*>)[^<]*/g))).toEqual([
      [heading],
      rows.join().split(','),
    ]);
  },
});

chore('Nautilus: several scans are renamed at once @round5', {
  values: { prefix: ['Busan', 'Tokyo'] },
  async open(desktop, take) {
    const names = take === 'shown' ? ['hotel.txt', 'taxi.txt'] : ['flight.txt', 'meals.txt', 'train.txt', 'visa.txt'];
    const folder = documents(desktop, named(names.map((name) => `Receipts/${name}`)));
    return { ...(await openProgram(desktop, ['nautilus', folder], 'Documents')), names };
  },
  async show(teacher, { prefix }) {
    await teacher.click('Receipts', undefined, TWICE);
    await teacher.find('hotel.txt');
    await teacher.press('Control_L', 'a');
    await teacher.press('F2');
    await teacher.find('Cancel', 'button');
    await teacher.press('Home');
    await teacher.type(`${prefix} `);
    await teacher.click('Rename', 'button');
  },
  check: ({ prefix }, { folder, names }) =>
    expect(filesIn(folder)).toEqual(
      Object.fromEntries(names.map((name) => [`Receipts/${prefix} ${name}`, `Receipts/${name}`])),
    ),
});
