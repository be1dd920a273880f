import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { openThunderbird } from '../../test-support/desktop/mail.ts';
import { openOds, openWriter } from '../../test-support/desktop/office.ts';
import { chore } from './chore.ts';
import { flatText } from './flat-text.ts';
import { RIGHT, TWICE, documents, filesIn, lines, named, openProgram, pdfOf, printed } from './programs.ts';

chore('L3afpad: a phone message is written and saved in a folder @round6', {
  values: {
    message: ['오후에 다시 전화 바랍니다', '견적서를 기다립니다'],
    target: ['Sales', 'Support'],
    name: ['call-alder', 'from-rowan'],
  },
  async open(desktop, take) {
    const files = named([
      'Sales/leads.txt',
      'Support/faq.txt',
      ...(take === 'shown' ? [] : ['Legal/terms.txt', 'Press/kit.txt']),
    ]);
    documents(desktop, files);
    return { ...(await openProgram(desktop, ['l3afpad'], 'Untitled')), files };
  },
  async show(teacher, { message, target, name }) {
    await teacher.type(`${message}.`);
    await teacher.switchToLatin();
    await teacher.press('Control_L', 's');
    await teacher.find('Cancel', 'button');
    await teacher.type(`${name}.txt`);
    await teacher.click('Documents');
    await teacher.click(target, undefined, TWICE);
    await teacher.click('Save', 'button');
  },
  check: ({ message, target, name }, { folder, files }) =>
    expect(filesIn(folder)).toEqual({ ...files, [`${target}/${name}.txt`]: `${message}.` }),
});

const PAPERS = {
  shown: ['2030/lease.txt', '2030/permit.txt', '2031/budget.txt'],
  played: ['2029/charter.txt', '2030/lease.txt', '2030/permit.txt', '2031/budget.txt', '2031/warranty.txt'],
};

chore('Nautilus: a file is searched for and copied to the outbox @round6', {
  values: { word: ['permit', 'warranty'] },
  async open(desktop, take) {
    const folder = documents(desktop, named(['Outbox/', ...PAPERS[take]]));
    return { ...(await openProgram(desktop, ['nautilus', folder], 'Documents')), names: PAPERS[take] };
  },
  async show(teacher, { word }) {
    await teacher.find('Outbox');
    await teacher.press('Control_L', 'f');
    await teacher.type(word);
    await teacher.click(`${word}.txt`);
    await teacher.press('Control_L', 'c');
    await teacher.press('Escape');
    await teacher.click('Outbox', undefined, TWICE);
    await teacher.press('Control_L', 'v');
  },
  check: ({ word }, { folder, names }) =>
    expect(filesIn(folder)).toEqual({
      ...named(names),
      [`Outbox/${word}.txt`]: names.find((name) => name.includes(word)),
    }),
});

const RATES = {
  shown: ['Courier,12,Active', 'Freight,85,Active', 'Post,3,Active'],
  played: ['Air,140,Active', 'Post,4,Active', 'Sea,60,Active', 'Rail,45,Active', 'Courier,15,Active'],
};

chore('Calc: the last row is copied for a new carrier @round6', {
  values: { carrier: ['퀵서비스', '새벽배송'], rate: ['27', '38'] },
  async open(desktop, take) {
    const rows = ['Carrier,Rate,State,Contract', ...RATES[take].map((row, at) => `${row},${take}-${at}`)];
    return { ...(await openOds(desktop, { text: lines(rows), name: 'rates.ods' })), rows };
  },
  async show(teacher, { carrier, rate }) {
    await teacher.press('Control_L', 'Down');
    await teacher.press('Control_L', 'Shift_L', 'Right');
    await teacher.click('Copy', 'button');
    await teacher.press('Control_L', 'Home');
    await teacher.press('Control_L', 'Down');
    await teacher.press('Down');
    await teacher.press('Control_L', 'v');
    await teacher.type(`${carrier}\t${rate}\n`);
    await teacher.click('Save', 'button');
  },
  check: ({ carrier, rate }, { saved, rows }) =>
    expect(saved()).toBe(lines([...rows, rows.at(-1).replace(/^\w+,\d+/, `${carrier},${rate}`)])),
});

const POLICY = {
  shown: ['Travel policy', 'Trains are booked by the office.', 'Meals are paid by allowance.'],
  played: ['Travel policy', 'Ask before you go.', 'Taxis need a receipt.', 'Hotels are paid up to a ceiling.'],
};

chore('Writer: a footnote is put at the end of a policy @round6', {
  values: { note: ['See the table of rates', 'Revised each January'] },
  async open(desktop, take) {
    const paragraphs = POLICY[take];
    return { ...(await openWriter(desktop, { text: flatText(paragraphs), name: 'policy.fodt' })), paragraphs };
  },
  async show(teacher, { note }) {
    await teacher.press('Control_L', 'End');
    // The toolbar's button that inserts a footnote.
    await teacher.click({ x: 943, y: 63 });
    await teacher.type(`${note}.`);
    await teacher.press('Control_L', 's');
  },
  check({ note }, { saved, paragraphs }) {
    const body = saved().split('<office:body>')[1];
    const footnote = /<text:note .*?<\/text:note>/gs;
    const plain = (xml: string) => xml.replaceAll(/<.*?>/gs, '').trim();
    expect(body.match(footnote).map((each) => plain(each.match(/<text:p.*/s)[0]))).toEqual([`${note}.`]);
    expect(plain(body.replace(footnote, '*')).replaceAll(/\s*\n\s*/g, '\n')).toBe(`${paragraphs.join('\n')}*`);
  },
});

chore('Thunderbird: a new mail is sent with a copy to a colleague @round6', {
  values: {
    to: ['orders@shop.test', 'desk@hotel.test'],
    copy: ['finance@example.test', 'travel@example.test'],
    subject: ['Delivery date', 'Late arrival'],
    text: ['Please come on Friday.', 'We get in at ten.'],
  },
  open: (desktop, take) => openThunderbird(desktop, { inbox: take === 'shown' ? ['Lunch'] : ['Invoice', 'Minutes'] }),
  async show(teacher, { to, copy, subject, text }) {
    await teacher.click('New Message', 'button');
    await expect.poll(() => teacher.read()).toMatch(/\[\w+ To\b[^\]]*focused/);
    await teacher.type(`${to}\n`);
    await teacher.press('Control_L', 'Shift_L', 'c');
    await teacher.type(`${copy}\n`);
    await teacher.click('Subject', 'field');
    await teacher.type(`${subject}\t${text}`);
    await teacher.click('Send', 'button');
  },
  check({ to, copy, subject, text }, { mails }) {
    expect(mails).toHaveLength(1);
    expect(mails[0].match(/(?<=^RCPT TO:<)[^>]*/gm)).toEqual([to, copy]);
    for (const part of [`\nCc: ${copy}\n`, `\nSubject: ${subject}\n`, text]) expect(mails[0]).toContain(part);
  },
});

chore('PDF Arranger: the last page of a scan is turned and saved @round6', {
  values: { name: ['upright', 'readable'] },
  async open(desktop, take) {
    const pages = take === 'shown' ? ['Report', 'Chart'] : ['Survey', 'Method', 'Answers', 'Table'];
    const path = join(documents(desktop, { 'scan.pdf': pdfOf(pages) }), 'scan.pdf');
    return { ...(await openProgram(desktop, ['pdfarranger', path], 'scan')), path, pages };
  },
  async show(teacher, { name }) {
    await teacher.click('page 1');
    await teacher.press('End');
    await teacher.press('Control_L', 'Right');
    await teacher.press('Control_L', 'Shift_L', 's');
    await teacher.find('Cancel', 'button');
    await teacher.press('Control_L', 'a');
    await teacher.type(`${name}.pdf\n`);
  },
  check({ name }, { folder, path, pages }) {
    const turns = printed('pdfinfo', '-l', '9', join(folder, `${name}.pdf`)).match(/(?<=rot: +)\d+/g);
    expect(turns).toEqual([...pages.slice(1).map(() => '0'), '90']);
    expect(readFileSync(path, 'utf8')).toBe(pdfOf(pages));
  },
});

const GUESTS = {
  shown: ['Quinn', 'Harper', 'Morgan'],
  played: ['Riley', 'Avery', 'Quinn', 'Jordan', 'Casey'],
};

chore('Pluma: a late guest is added and the list sorted @round6', {
  values: { guest: ['Logan', 'Emery'] },
  async open(desktop, take) {
    const path = join(documents(desktop, { 'guests.txt': lines(GUESTS[take]) }), 'guests.txt');
    const settings = { 'glib-2.0/settings/keyfile': "[org/mate/pluma]\nactive-plugins=['sort']\n" };
    return { ...(await openProgram(desktop, ['pluma', path], 'guests.txt', settings)), path, names: GUESTS[take] };
  },
  async show(teacher, { guest }) {
    await teacher.type(`${guest}\n`);
    await teacher.press('Control_L', 'a');
    await teacher.click('Edit', 'menu');
    await teacher.click('Sort', 'menuitem');
    await teacher.click('Sort', 'button');
    await teacher.press('Control_L', 's');
  },
  check: ({ guest }, { path, names }) =>
    expect(readFileSync(path, 'utf8').trim().split('\n')).toEqual([...names, guest].toSorted()),
});

const DRAFTS = {
  shown: ['brochure.txt', 'letter.txt', 'survey.txt'],
  played: ['advert.txt', 'brochure.txt', 'flyer.txt', 'letter.txt', 'poster.txt', 'survey.txt'],
};

chore('PCManFM: a draft is dragged to the sent ones and a new file made in its place @round6', {
  values: { file: ['letter.txt', 'poster.txt'], name: ['follow-up.txt', 'banner.txt'] },
  async open(desktop, take) {
    const folder = documents(desktop, named(['Sent/', ...(take === 'shown' ? [] : ['Old/']), ...DRAFTS[take]]));
    return { ...(await openProgram(desktop, ['pcmanfm', folder], 'Documents')), names: DRAFTS[take] };
  },
  async show(teacher, { file, name }) {
    const { x, y } = await teacher.find('Sent');
    await teacher.drag(file, 'Sent');
    // An empty place below the icons.
    await teacher.click({ x: x + 100, y: y + 200 }, undefined, RIGHT);
    await teacher.click('Create New');
    // Across into the submenu, and down to Empty File.
    await teacher.pointAt({ x: 870, y: 484 });
    await teacher.click({ x: 878, y: 513 });
    await teacher.find('OK', 'button');
    await teacher.type(`${name}\n`);
  },
  check: ({ file, name }, { folder, names }) =>
    expect(filesIn(folder)).toEqual({
      ...Object.fromEntries(names.map((each) => [each === file ? `Sent/${each}` : each, each])),
      [name]: '',
    }),
});
