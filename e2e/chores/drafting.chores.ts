import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { openOds, openWriter } from '../../test-support/desktop/office.ts';
import { chore } from './chore.ts';
import { flatText } from './flat-text.ts';
import { TWICE, documents, filesIn, lines, openProgram, pagesOf, pdfOf } from './programs.ts';

const CLAUSES = {
  shown: ['Lease', 'The rent is due monthly.', 'A deposit is held by the owner.', 'Either side may give notice.'],
  played: [
    'Lease',
    'Keys stay at the desk.',
    'Any repairs are paid by the owner.',
    'The deposit is small.',
    'No pets.',
  ],
};

chore('Writer: a comment is put on a word of a contract @round5', {
  values: { word: ['deposit', 'repairs'], comment: ['금액을 확인해 주세요', '범위가 너무 넓습니다'] },
  async open(desktop, take) {
    const clauses = CLAUSES[take];
    return { ...(await openWriter(desktop, { text: flatText(clauses), name: 'lease.fodt' })), clauses };
  },
  async show(teacher, { word, comment }) {
    await teacher.press('Control_L', 'f');
    await teacher.type(`${word}\n`);
    await teacher.press('Escape');
    await teacher.press('Control_L', 'Alt_L', 'c');
    await teacher.type(`${comment}.`);
    await teacher.click('Save', 'button');
  },
  check({ word, comment }, { saved, clauses }) {
    const body = saved().split('<office:body>')[1];
    const remark = /<office:annotation[ >].*?<\/office:annotation>/gs;
    const plain = (xml: string) => xml.replaceAll(/<.*?>/gs, '').trim();
    expect(body.match(remark).map((each) => plain(each.match(/<text:p.*/s)[0]))).toEqual([`${comment}.`]);
    expect(plain(body.replace(remark, '*')).split(/\s*\n\s*/)).toEqual(
      clauses.map((clause) => clause.replace(word, `*${word}`)),
    );
  },
});

const STAFF = {
  shown: ['Harper,201', 'Morgan,202', 'Quinn,203'],
  played: ['Avery,311', 'Quinn,305', 'Harper,318', 'Jordan,302', 'Morgan,327'],
};

chore('Calc: a column is inserted and filled for everyone @round5', {
  values: { heading: ['Team', 'Office'], entry: ['Sales', 'Busan'] },
  async open(desktop, take) {
    const rows = STAFF[take];
    return { ...(await openOds(desktop, { text: lines(['Name,Extension', ...rows]), name: 'staff.ods' })), rows };
  },
  async show(teacher, { heading, entry }) {
    await teacher.press('Control_L', 'End');
    await teacher.press('Control_L', 'space');
    await teacher.press('Control_L', 'Shift_L', 'equal');
    await teacher.press('Control_L', 'Up');
    await teacher.type(`${heading}\n${entry}\n`);
    await teacher.press('Control_L', 'Home');
    await teacher.press('Control_L', 'Down');
    await teacher.press('Right');
    await teacher.press('Control_L', 'Shift_L', 'Up');
    await teacher.press('Control_L', 'd');
    await teacher.click('Save', 'button');
  },
  check: ({ heading, entry }, { saved, rows }) =>
    expect(saved()).toBe(lines([`Name,${heading},Extension`, ...rows.map((row) => row.replace(',', `,${entry},`))])),
});

const FORMS = {
  shown: ['invitation.txt', 'reminder.txt', 'thanks.txt'],
  played: ['apology.txt', 'farewell.txt', 'invitation.txt', 'reminder.txt', 'welcome.txt'],
};

chore('FeatherPad: a form letter is addressed and saved under another name @round5', {
  values: {
    form: ['reminder.txt', 'welcome.txt'],
    client: ['Alder Books', 'Oak Motors'],
    name: ['outgoing', 'to-post'],
  },
  async open(desktop, take) {
    const files = Object.fromEntries(FORMS[take].map((name) => [name, `To: \n\nThe text of ${name}, as ${take}.\n`]));
    documents(desktop, files);
    return { ...(await openProgram(desktop, ['featherpad', '--standalone'], 'Untitled')), files };
  },
  async show(teacher, { form, client, name }) {
    await teacher.press('Control_L', 'o');
    await teacher.click('Documents', undefined, TWICE);
    await teacher.click(form, undefined, TWICE);
    await teacher.find('The text of');
    await teacher.press('End');
    await teacher.type(client);
    await teacher.press('Control_L', 'Shift_L', 's');
    await teacher.find('Cancel', 'button');
    await teacher.press('Control_L', 'a');
    await teacher.type(`${name}.txt\n`);
  },
  check: ({ form, client, name }, { folder, files }) =>
    expect(filesIn(folder)).toEqual({ ...files, [`${name}.txt`]: files[form].replace('To: ', `To: ${client}`) }),
});

const ANNEXES = {
  shown: ['drawings', 'prices', 'terms'],
  played: ['drawings', 'insurance', 'plan', 'prices', 'terms'],
};

chore('PDF Arranger: an annex is joined to an offer @round5', {
  values: { annex: ['prices.pdf', 'insurance.pdf'], name: ['complete', 'for-client'] },
  async open(desktop, take) {
    const pages = take === 'shown' ? ['Offer 12'] : ['Offer 31', 'Schedule'];
    const annexes = Object.fromEntries(ANNEXES[take].map((name) => [`${name}.pdf`, pdfOf([`Annex ${name}.pdf`])]));
    const path = join(documents(desktop, { ...annexes, 'offer.pdf': pdfOf(pages) }), 'offer.pdf');
    return { ...(await openProgram(desktop, ['pdfarranger', path], 'offer')), path, pages };
  },
  async show(teacher, { annex, name }) {
    await teacher.find('page 1');
    await teacher.press('Control_L', 'i');
    await teacher.click(annex, undefined, TWICE);
    await expect.poll(() => teacher.read()).not.toContain('Cancel');
    await teacher.press('Control_L', 'Shift_L', 's');
    await teacher.find('Cancel', 'button');
    await teacher.press('Control_L', 'a');
    await teacher.type(`${name}.pdf\n`);
  },
  check({ annex, name }, { folder, path, pages }) {
    expect(pagesOf(join(folder, `${name}.pdf`))).toEqual([...pages, `Annex ${annex}`]);
    expect(readFileSync(path, 'utf8')).toBe(pdfOf(pages));
  },
});
