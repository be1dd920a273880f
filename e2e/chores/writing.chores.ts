import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { openWriter } from '../../test-support/desktop/office.ts';
import { chore } from './chore.ts';
import { documents, filesIn, openProgram } from './programs.ts';
import { flatText } from './flat-text.ts';

const MINUTES = {
  shown: ['Minutes', 'The budget was agreed.', ''],
  played: ['Minutes', 'The move is put off until May.', 'Two desks will be ordered.', ''],
};

chore('Writer: a table with two headings is put at the end @round2', {
  values: { rows: ['4', '6'], left: ['담당자', '부서'], right: ['기한', '예산'] },
  async open(desktop, take) {
    const paragraphs = MINUTES[take];
    return { ...(await openWriter(desktop, { text: flatText(paragraphs), name: 'minutes.fodt' })), paragraphs };
  },
  async show(teacher, { rows, left, right }) {
    await teacher.press('Control_L', 'End');
    await teacher.click('Table', 'menu');
    // A slanting path to the item would open the next menu.
    await teacher.click({ x: 350, y: 58 });
    await teacher.click('Rows', 'field', { count: 2 });
    await teacher.type(rows);
    await teacher.click('Insert', 'button');
    await teacher.type(`${left}\t${right}\t`);
    await teacher.click('Save', 'button');
  },
  check({ rows, left, right }, { saved, paragraphs }) {
    const body = saved().split('<office:body>')[1];
    const texts = body.match(/<text:p\b[^>]*\/>|<text:p\b.*?<\/text:p>/g).map((text) => text.replaceAll(/<.*?>/g, ''));
    expect(body.match(/<table:table-row/g)).toHaveLength(Number(rows));
    expect(body.match(/<table:table-cell/g)).toHaveLength(2 * Number(rows));
    expect(texts.filter(Boolean)).toEqual([...paragraphs.filter(Boolean), left, right]);
  },
});

const notePage = (title: string, text: string) =>
  `Content-Type: text/x-zim-wiki\nWiki-Format: zim 0.6\n\n====== ${title} ======\n${text}\n`;

chore('Zim: a page is added below a project @round2', {
  values: { project: ['Website', 'Relocation'], page: ['회의록', '일정표'], note: ['시안 검토 완료', '견적 요청함'] },
  async open(desktop, take) {
    const titles = ['Home', 'Relocation', 'Website', ...(take === 'shown' ? [] : ['Audit', 'Hiring'])];
    const pages = Object.fromEntries(titles.map((title) => [`${title}.txt`, notePage(title, `As ${take}.`)]));
    const folder = documents(desktop, { ...pages, 'notebook.zim': '[Notebook]\nversion=0.4\nname=Work\nhome=Home\n' });
    const settings = { 'zim/preferences.conf': '[GtkInterface]\ntoggle_on_ctrlspace=False\n' };
    return { ...(await openProgram(desktop, ['zim', '--standalone', folder], 'Work', settings)), pages };
  },
  async show(teacher, { project, page, note }) {
    await teacher.click(project);
    await teacher.click('File', 'menu');
    await teacher.click('New Sub Page', 'menuitem');
    await teacher.find('OK', 'button');
    await teacher.type(page);
    await teacher.click('OK', 'button');
    await teacher.type(note);
    await teacher.press('Control_L', 's');
  },
  check({ project, page, note }, { folder, pages }) {
    const texts = Object.entries(filesIn(folder)).filter(([name]) => name.endsWith('.txt'));
    expect(Object.fromEntries(texts)).toEqual({
      ...pages,
      [`${project}/${page}.txt`]: expect.stringMatching(new RegExp(`\n${note}\n+$`)),
    });
  },
});

chore('Calculator and gedit: a product is worked out and pasted into a quote @round2', {
  values: { price: ['145', '238'], count: ['6', '7'] },
  async open(desktop, take) {
    const before = `Quote\n${take === 'shown' ? 'Chairs' : 'Desks\nDelivered in May'}\nTotal: `;
    const path = join(documents(desktop, { 'quote.txt': `${before}\n` }), 'quote.txt');
    const editor = await openProgram(desktop, ['gedit', '--standalone', path], 'quote.txt');
    const calculator = await openProgram(desktop, ['mate-calc'], 'Calculator');
    return { id: calculator.id, path, before, close: () => calculator.close().then(editor.close) };
  },
  async show(teacher, { price, count }) {
    await teacher.type(`${price}*${count}\n`);
    await teacher.click('Calculator', 'menu');
    await teacher.click('Copy', 'menuitem');
    await teacher.holding('Alt_L', () => teacher.press('Tab'));
    await teacher.find('Save', 'button');
    await teacher.press('Control_L', 'End');
    await teacher.press('Control_L', 'v');
    await teacher.click('Save', 'button');
  },
  check: ({ price, count }, { path, before }) =>
    expect(readFileSync(path, 'utf8')).toBe(`${before}${Number(price) * Number(count)}\n`),
});
