// Whole jobs in programs that we did not write, through MCP and with no picture. Each is judged on the disk or at a server
// on this computer. `npm run jobs` runs them all, and CI one short job for each toolkit.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '../test-support/app/fixtures.ts';
import { serve } from '../test-support/browser/site.ts';
import { openChromium } from '../test-support/desktop/apps.ts';
import { openThunderbird } from '../test-support/desktop/mail.ts';
import {
  openFeatherPad,
  openFirefox,
  openTextEditor,
  openThunar,
  openWriter,
  writeLibreOfficeProfile,
} from '../test-support/desktop/office.ts';
import { choose, click, doJob, fill, key, opens } from '../test-support/jobs/job.ts';
import { BOOKING, PLANNER, timetable } from '../test-support/jobs/pages.ts';

const [FRUIT, REPLACED] = ['사과 하나, 사과 둘\n배 셋\n', '포도 하나, 포도 둘\n배 셋\n'];

test('FeatherPad: find and replace in Korean, save', async ({ desktop, app, operator }) => {
  const { saved } = await openFeatherPad(desktop, { text: FRUIT });
  await doJob(app, await operator(), { most: 2 }, async ({ look, act }) => {
    expect(await look()).toContain('사과 둘');
    await act(
      click('Replace', 'button'),
      fill('Find:', '사과'),
      fill('Replace with', '포도'),
      click('Replace all'),
      key('mod+s'),
    );
  });
  await expect.poll(saved).toBe(REPLACED);
});

test('gnome-text-editor: find and replace in Korean, save', async ({ desktop, app, operator }) => {
  const { saved } = await openTextEditor(desktop, { text: FRUIT });
  await doJob(app, await operator(), { most: 2 }, async ({ look, act }) => {
    expect(await look({ until: { text: '사과 둘' } })).toContain('사과 둘');
    await act(
      key('mod+h'),
      fill('Search', '사과', 'field'),
      fill('Replace', '포도', 'field'),
      click('Replace All'),
      key('mod+s'),
    );
  });
  await expect.poll(saved).toBe(REPLACED);
});

test('Mousepad: open a file, fill it, save it over another', async ({ desktop, app, operator }) => {
  const [empty, old] = ['새 메모.txt', 'old.txt'].map((name) => join(desktop.env.HOME, name));
  writeFileSync(empty, '');
  writeFileSync(old, 'old');
  // The app's own question about replacing the file asks nothing more.
  await doJob(app, await operator(), { most: 2, prompts: ['overwrite'] }, async ({ look, act }) => {
    await look();
    const open = { action: 'open', file: '~/새 메모.txt', app: 'Mousepad' };
    await act(
      open,
      fill(undefined, FRUIT),
      key('mod+shift+s'),
      choose(old),
      click('Replace', 'button', opens('old.txt')),
    );
  });
  await expect.poll(() => readFileSync(old, 'utf8')).toBe(FRUIT);
});

test('Writer: a Korean memo with a heading, exported as PDF', async ({ desktop, app, operator }) => {
  const pdf = join(dirname((await openWriter(desktop)).path), '회의 메모.pdf');
  const memo = '회의 안내\n"1월 15일" 오후 3시에 -- 모입니다.\n(c) 총무팀';
  await doJob(app, await operator(), { most: 3 }, async ({ look, act }) => {
    await look();
    const steps = [fill(undefined, memo), key('mod+home'), key('mod+1'), click('Export Directly as PDF'), choose(pdf)];
    expect(await act(...steps)).toContain(memo);
  });
  // A heading becomes a bookmark, whose title a PDF holds as UTF-16.
  const title = Buffer.from('회의 안내', 'utf16le').swap16().toString('hex').toUpperCase();
  await expect.poll(() => existsSync(pdf) && readFileSync(pdf, 'latin1').includes(title)).toBe(true);
});

test('Firefox: read a long page with a table, and fill in a form', async ({ desktop, app, operator }) => {
  const site = await serve({ '/': timetable('4,800'), '/booking': BOOKING, '/booked': '<title>Booked</title>' });
  await openFirefox(desktop, { url: site.url, title: 'Timetable' });
  await doJob(app, await operator(), { most: 4, prompts: ['Gwangju'] }, async ({ look, act }) => {
    const [, to, , fare] = /^Route 57\t.*/m.exec(await look({ until: { text: 'Booking form' } }))[0].split('\t');
    expect(await act(click('Booking form', 'link', opens('Booking')))).toContain('Window seat');
    await act(
      fill('Fare', fare),
      { action: 'select', at: { text: 'Destination' }, option: to },
      click('Window seat'),
      fill('Date', '2027-01-15'),
      click('Book', 'button', opens('Booked')),
    );
  });
  expect(site.requests.at(-1).body).toBe('fare=4%2C800&to=Gwangju&window=on&date=2027-01-15');
  site.close();
});

test('Calc: open a 40-row CSV, add a column and a total, sort, save as .xlsx @long', async ({
  desktop,
  app,
  operator,
}) => {
  const { HOME } = desktop.env;
  writeLibreOfficeProfile(join(HOME, '.config/libreoffice/4'));
  const rows = Array.from({ length: 40 }, (_, i) => [`품목 ${i + 1}`, ((i * 7) % 13) + 1, ((i * 37) % 90) + 10]);
  writeFileSync(join(HOME, 'sales.csv'), ['Item,Qty,Price', ...rows, ''].join('\n'));
  await doJob(app, await operator(), { most: 5 }, async ({ look, act }) => {
    await look();
    expect(await act({ action: 'open', file: '~/sales.csv' })).toContain('Separated by');
    const last = (await act(click('OK', 'button', opens('sales.csv - ')))).match(/^\d+\t품목/gm).length + 1;
    const formulas = Array.from({ length: last - 1 }, (_, i) => `=B${i + 2}*C${i + 2}`);
    await act(
      fill('D1', ['Total', ...formulas].join('\n')),
      click('D2'),
      click('Sort Descending'),
      fill(`A${last + 1}`, `합계\t\t\t=SUM(D2:D${last})`),
      key('mod+shift+s'),
      choose('~/sales.xlsx'),
    );
  });
  const totals = rows.map(([, quantity, price]) => quantity * price).toSorted((a, b) => b - a);
  const unzip = 'import sys, zipfile; print(zipfile.ZipFile(sys.argv[1]).read("xl/worksheets/sheet1.xml").decode())';
  const column = async () => {
    const sheet = await desktop.run('python3', '-c', unzip, join(HOME, 'sales.xlsx')).catch(() => '');
    return Array.from(sheet.matchAll(/<c r="D\d+"[^>]*><f.*?<v>(\d+)</g), ([, value]) => Number(value));
  };
  await expect.poll(column).toEqual([...totals, totals.reduce((sum, each) => sum + each)]);
});

test('Thunar: make folders, rename, sort six files into them, delete one @long', async ({ desktop, app, operator }) => {
  const files = ['budget.pdf', '계약서.pdf', 'scan001.pdf', 'cat.jpg', 'dog.jpg', 'beach.jpg', 'junk.tmp'];
  const { folder } = await openThunar(desktop, { files });
  const placeOf = (name) => (name.endsWith('.pdf') ? 'Papers' : 'Photos');
  const sorted = [...files.filter((name) => !/scan|junk/.test(name)), 'invoice.pdf'];
  await doJob(app, await operator(), { most: 4, prompts: ['junk.tmp'] }, async ({ look, act }) => {
    const text = await look({ until: { text: 'junk.tmp' } });
    for (const name of files) expect(text).toContain(name);
    const newFolder = (name) => [key('mod+shift+n'), fill(undefined, name), click('Create', 'button')];
    const rename = [click('scan001.pdf'), key('f2'), fill(undefined, 'invoice.pdf'), click('Rename', 'button')];
    await act(...newFolder('Papers'), ...newFolder('Photos'), ...rename);
    await act(
      ...sorted.map((name) => ({ action: 'drag', at: { text: name }, to: { text: placeOf(name), exact: true } })),
      click('junk.tmp'),
      // The test desktop has no Trash.
      key('shift+delete'),
      click('Delete', 'button'),
    );
  });
  const all = ['Papers', 'Photos', ...sorted.map((name) => `${placeOf(name)}/${name}`)];
  await expect.poll(() => readdirSync(folder, { recursive: true }).sort()).toEqual(all.sort());
});

test('Thunderbird: send a mail with an attachment, and delete a message @long', async ({ desktop, app, operator }) => {
  const { mails, folders } = await openThunderbird(desktop, { inbox: ['Lunch plans', 'Old offer', 'Minutes'] });
  const file = join(desktop.env.HOME, 'Reports of the first quarter', '분기 보고서 2027 (final).pdf');
  mkdirSync(dirname(file));
  writeFileSync(file, '%PDF-1.4 report');
  const prompts = ['분기 보고서 2027 (final).pdf', 'Old offer'];
  await doJob(app, await operator(), { most: 4, prompts }, async ({ look, act }) => {
    await look({ until: { text: 'New Message' } });
    expect(await act(click('New Message', 'button', opens('Write')))).toContain('Subject');
    await act(
      fill('To', 'lee@example.test', 'field'),
      fill('Subject', '보고서'),
      fill('Message body', '첨부합니다.\n감사합니다.'),
      click('Attach', 'button'),
      choose(file),
      click('Send', 'button', opens('Mozilla Thunderbird')),
    );
    await act(
      { action: 'click', at: { text: 'me on', nth: 1 } },
      key('right'),
      click('Inbox'),
      click('Old offer'),
      key('delete', { expect: { gone: 'Old offer' } }),
    );
  });
  expect(mails).toHaveLength(1);
  for (const part of ['<lee@example.test>', '첨부합니다.\n감사합니다.', btoa('%PDF-1.4 report')])
    expect(mails[0]).toContain(part);
  await expect
    .poll(() => readFileSync(join(folders, 'Trash'), 'utf8').match(/^Subject: .*/gm))
    .toEqual(['Subject: Old offer']);
});

test('Chromium: a form with a made-up button, which asks only the first time @long', async ({
  desktop,
  app,
  operator,
}) => {
  const site = await serve({ '/': PLANNER });
  const { page } = await openChromium(desktop, site.url, { accessibility: true });
  const agent = await operator();
  for (const [name, meal, prompts] of [
    ['Kim', 'Rice', ['Rebalance legs']],
    ['Lee', 'Fish', []],
  ]) {
    await doJob(app, agent, { most: 2, prompts }, async ({ look, act }) => {
      await look();
      const select = { action: 'select', at: { text: 'Meal' }, option: meal };
      await act(fill('Name', name), fill('Notes', 'One\nTwo'), select, click('Rebalance legs'), click('Preview'));
    });
    await expect(page.locator('#out')).toHaveText(`Planned for ${name}`);
  }
  site.close();
});
