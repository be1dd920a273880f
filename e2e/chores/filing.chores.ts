import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { openThunderbird } from '../../test-support/desktop/mail.ts';
import { chore } from './chore.ts';
import { RIGHT, TWICE, documents, filesIn, named, openProgram, printed } from './programs.ts';

const notices = (count: number) => Array.from({ length: count }, (_, index) => `Notice ${index + 1}`);
const INBOX = {
  shown: [...notices(3), 'Hotel booking', 'New price list'],
  played: [...notices(2), 'Hotel booking', 'Fire drill', 'Tax receipt', 'Welcome party'],
};

chore('Thunderbird: a mail is forwarded @round2', {
  values: {
    subject: ['Hotel booking', 'Tax receipt'],
    to: ['travel@example.test', 'accounts@example.test'],
    note: ['확인 부탁드립니다', '처리해 주세요'],
  },
  open: (desktop, take) => openThunderbird(desktop, { inbox: INBOX[take] }),
  async show(teacher, { subject, to, note }) {
    // The arrow that unfolds the account.
    await teacher.click({ x: 70, y: (await teacher.find('me on 127.0.0.1', 'option')).y });
    await teacher.click('Inbox', 'option');
    await teacher.click(subject, 'option');
    await teacher.click('Forward', 'button');
    await expect.poll(() => teacher.read()).toMatch(/\[\w+ To\b[^\]]*focused/);
    await teacher.type(`${to}\n`);
    await teacher.click({ x: 640, y: 330 });
    await teacher.press('Control_L', 'Home');
    await teacher.type(`${note}.`);
    await teacher.click('Send', 'button');
  },
  check({ subject, to, note }, { mails }) {
    expect(mails).toHaveLength(1);
    expect(mails[0].match(/(?<=^RCPT TO:<)[^>]*/gm)).toEqual([to]);
    expect(mails[0]).toContain(`\nSubject: Fwd: ${subject}\n`);
    const body = mails[0].slice(mails[0].indexOf('\n\n'));
    expect(/Encoding: base64/.test(mails[0]) ? Buffer.from(body, 'base64').toString() : body).toContain(`${note}.`);
  },
});

const SCANS = {
  shown: ['april.txt', 'february.txt', 'january.txt', 'march.txt'],
  played: ['april.txt', 'august.txt', 'january.txt', 'july.txt', 'june.txt', 'may.txt'],
};

chore('PCManFM-Qt: two files are cut and pasted into a folder @round2', {
  values: { first: ['january.txt', 'april.txt'], second: ['february.txt', 'may.txt'], target: ['Checked', 'Paid'] },
  async open(desktop, take) {
    const folder = documents(desktop, named(['Checked/', 'Paid/', ...SCANS[take]]));
    return { ...(await openProgram(desktop, ['pcmanfm-qt', folder], 'Documents')), names: SCANS[take] };
  },
  async show(teacher, { first, second, target }) {
    await teacher.click(first);
    const place = await teacher.find(second);
    await teacher.holding('Control_L', () => teacher.click(place));
    await teacher.press('Control_L', 'x');
    await teacher.click(target, undefined, TWICE);
    await teacher.click('Edit');
    await teacher.click('Paste', 'menuitem');
  },
  check: ({ first, second, target }, { folder, names }) =>
    expect(filesIn(folder)).toEqual(
      Object.fromEntries(names.map((name) => [[first, second].includes(name) ? `${target}/${name}` : name, name])),
    ),
});

const PACKED = {
  shown: ['cover.txt', 'draft.txt', 'figures.csv', 'scratch.txt'],
  played: ['appendix.txt', 'cover.txt', 'draft.txt', 'figures.csv', 'notes.txt', 'summary.txt'],
};

chore('Xarchiver: one file of an archive is deleted and another renamed @round2', {
  values: { stale: ['scratch.txt', 'notes.txt'], name: ['final.txt', 'approved.txt'] },
  async open(desktop, take) {
    const folder = documents(desktop, named(PACKED[take]));
    const path = join(folder, 'handover.zip');
    printed('zip', '-jm', path, ...PACKED[take].map((name) => join(folder, name)));
    return { ...(await openProgram(desktop, ['xarchiver', path], 'handover.zip')), path, names: PACKED[take] };
  },
  async show(teacher, { stale, name }) {
    await teacher.click(stale, undefined, RIGHT);
    await teacher.click('Delete', 'menuitem');
    await teacher.click('OK', 'button');
    await teacher.click('draft.txt', undefined, RIGHT);
    await teacher.click('Rename', 'menuitem');
    await teacher.press('Control_L', 'a');
    await teacher.type(`${name}\n`);
  },
  check({ stale, name }, { path, names }) {
    const kept = names.filter((each) => each !== stale && each !== 'draft.txt');
    expect(printed('unzip', '-Z1', path).trim().split('\n').toSorted()).toEqual([...kept, name].toSorted());
    expect(printed('unzip', '-p', path, name)).toBe('draft.txt');
  },
});
