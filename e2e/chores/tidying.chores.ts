import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { openThunderbird } from '../../test-support/desktop/mail.ts';
import { chore } from './chore.ts';
import { TWICE, documents, filesIn, named, openProgram, printed } from './programs.ts';

const LETTERS = {
  shown: ['lease.txt', 'offer.txt', 'reminder.txt'],
  played: ['complaint.txt', 'lease.txt', 'notice.txt', 'offer.txt', 'warranty.txt'],
};

chore('Thunar: a file is dragged into a folder and renamed there @round4', {
  values: { file: ['offer.txt', 'warranty.txt'], target: ['Clients', 'Vendors'], name: ['signed-may', 'laptop-cover'] },
  async open(desktop, take) {
    const folders = ['Clients/', 'Vendors/', ...(take === 'shown' ? [] : ['Bank/'])];
    const folder = documents(desktop, named([...folders, ...LETTERS[take]]));
    return { ...(await openProgram(desktop, ['thunar', folder], 'Documents')), names: LETTERS[take] };
  },
  async show(teacher, { file, target, name }) {
    await teacher.drag(file, target);
    await teacher.click(target, undefined, TWICE);
    await teacher.click(file);
    await teacher.press('F2');
    await teacher.find('Cancel', 'button');
    await teacher.type(`${name}\n`);
  },
  check: ({ file, target, name }, { folder, names }) =>
    expect(filesIn(folder)).toEqual(
      Object.fromEntries(names.map((each) => [each === file ? `${target}/${name}.txt` : each, each])),
    ),
});

chore('File Roller: a late file is added to an archive @round4', {
  values: { file: ['reminder.txt', 'warranty.txt'] },
  async open(desktop, take) {
    const packed = take === 'shown' ? ['cover.txt'] : ['cover.txt', 'index.txt'];
    const folder = documents(desktop, named([...packed, ...LETTERS[take]]));
    const path = join(folder, 'dossier.zip');
    printed('zip', '-jm', path, ...packed.map((name) => join(folder, name)));
    return { ...(await openProgram(desktop, ['file-roller', path], 'dossier.zip')), path, packed };
  },
  async show(teacher, { file }) {
    await teacher.click('Add', 'button');
    await teacher.click('Documents');
    // The box at the start of the file's row.
    await teacher.click({ x: 434, y: (await teacher.find(file)).y });
    await teacher.click('Add', 'button');
  },
  check({ file }, { path, packed }) {
    expect(printed('unzip', '-Z1', path).trim().split('\n').toSorted()).toEqual([...packed, file].toSorted());
    expect(printed('unzip', '-p', path, file)).toBe(file);
  },
});

const PHOTOS = {
  shown: ['badge.png', 'receipt.png', 'whiteboard.png'],
  played: ['badge.png', 'label.png', 'parcel.png', 'receipt.png', 'ticket.png'],
};

chore('Viewnior: a sideways photo is opened, turned and saved @round4', {
  values: { photo: ['receipt.png', 'ticket.png'] },
  async open(desktop, take) {
    const folder = documents(desktop);
    const names = PHOTOS[take];
    for (const name of names)
      printed('convert', '-size', '600x400', 'xc:white', '-draw', 'rectangle 0,0 90,90', join(folder, name));
    return { ...(await openProgram(desktop, ['viewnior', join(folder, names[0])], names[0])), names };
  },
  async show(teacher, { photo }) {
    await teacher.press('Control_L', 'o');
    await teacher.click(photo, undefined, TWICE);
    await teacher.press('Control_L', 'r');
    await teacher.click('Save', 'button');
  },
  check({ photo }, { folder, names }) {
    // A turn to the right brings the dark corner to the top right.
    const shape = (name: string) => printed('identify', '-format', '%wx%h %[fx:p{w-5,5}]', join(folder, name));
    expect(readdirSync(folder).toSorted()).toEqual(names);
    expect(names.map(shape)).toEqual(names.map((name) => (name === photo ? '400x600 0' : '600x400 1')));
  },
});

const MAILS = {
  shown: ['Lunch plan', 'Lease renewal', 'Fire drill'],
  played: ['Audit dates', 'Fire drill', 'Lunch plan', 'Lease renewal', 'New badges'],
};

chore('Thunderbird: a mail is answered @round4', {
  values: { subject: ['Lease renewal', 'Audit dates'], answer: ['내일까지 보내겠습니다', '그날 가능합니다'] },
  open: (desktop, take) => openThunderbird(desktop, { inbox: MAILS[take] }),
  async show(teacher, { subject, answer }) {
    // The arrow that unfolds the account.
    await teacher.click({ x: 70, y: (await teacher.find('me on 127.0.0.1', 'option')).y });
    await teacher.click('Inbox', 'option');
    await teacher.click(subject, 'option');
    await teacher.press('Control_L', 'r');
    await teacher.find('Send', 'button');
    await teacher.find('wrote:');
    await teacher.type(`${answer}.`);
    await teacher.press('Control_L', 'Return');
  },
  check({ subject, answer }, { mails }) {
    expect(mails).toHaveLength(1);
    expect(mails[0].match(/(?<=^RCPT TO:<)[^>]*/gm)).toEqual(['kim@example.test']);
    expect(mails[0]).toContain(`\nSubject: Re: ${subject}\n`);
    const body = mails[0].slice(mails[0].indexOf('\n\n'));
    expect(/Encoding: base64/.test(mails[0]) ? Buffer.from(body, 'base64').toString() : body).toContain(`${answer}.`);
  },
});

const REPORTS = {
  shown: ['budget.txt', 'minutes.txt', 'plan.txt', 'staff.txt'],
  played: ['audit.txt', 'budget.txt', 'costs.txt', 'leave.txt', 'minutes.txt', 'plan.txt', 'sales.txt'],
};

chore('Meld: two changed files are copied to the backup @round4', {
  values: { first: ['minutes.txt', 'costs.txt'], second: ['staff.txt', 'sales.txt'] },
  async open(desktop, take) {
    const files = Object.fromEntries(
      REPORTS[take].flatMap((name) => [
        [`Current/${name}`, `Revised ${name}`],
        [`Backup/${name}`, name],
      ]),
    );
    documents(desktop, files);
    return { ...(await openProgram(desktop, ['meld', 'Current', 'Backup'], 'Meld')), files };
  },
  async show(teacher, { first, second }) {
    await teacher.click(first);
    const place = await teacher.find(second);
    await teacher.holding('Control_L', () => teacher.click(place));
    // The arrow that copies to the right.
    await teacher.click({ x: 534, y: 227 });
    await teacher.press('Control_L', 'r');
  },
  check: ({ first, second }, { folder, files }) =>
    expect(filesIn(folder)).toEqual({
      ...files,
      [`Backup/${first}`]: `Revised ${first}`,
      [`Backup/${second}`]: `Revised ${second}`,
    }),
});
