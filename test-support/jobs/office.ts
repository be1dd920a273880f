// The jobs in LibreOffice, a file manager and a mail program.
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect } from '../app/fixtures.ts';
import { until } from '../desktop/desktop.ts';
import { openThunderbird } from '../desktop/mail.ts';
import { openThunar, openWriter, writeLibreOfficeProfile } from '../desktop/office.ts';
import { boundsIn, choose, click, fill, key, opens, pick, type Job } from './job.ts';

export const writer: Job = {
  name: 'Writer: a Korean memo with a heading, exported as PDF',
  most: 3,
  async setUp(desktop, round) {
    const { id, path, close } = await openWriter(desktop);
    const heading = pick(round, '회의 안내', '휴무 공지', '이전 알림');
    const body = `"1월 ${15 + round}일" 오후 3시에 -- 모입니다.\n(c) 총무팀`;
    const data = { memo: `${heading}\n${body}`, pdf: join(dirname(path), pick(round, '회의 메모.pdf', 'notice.pdf')) };
    // A heading becomes a bookmark, whose title a PDF holds as UTF-16.
    const title = Buffer.from(heading, 'utf16le').swap16().toString('hex').toUpperCase();
    return {
      id,
      data,
      close,
      async work({ look, act }) {
        await look();
        const steps = [fill(undefined, data.memo), key('mod+home'), key('mod+1'), click('Export Directly as PDF')];
        expect(await act(...steps, choose(data.pdf))).toContain(body);
      },
      check: () =>
        expect.poll(() => existsSync(data.pdf) && readFileSync(data.pdf, 'latin1').includes(title)).toBe(true),
    };
  },
};

const UNZIP = 'import sys, zipfile; print(zipfile.ZipFile(sys.argv[1]).read("xl/worksheets/sheet1.xml").decode())';
const CALC_WINDOW = "Setup/Office/Factories/org.openoffice.Setup:Factory['com.sun.star.sheet.SpreadsheetDocument']";

export const calc: Job = {
  name: 'Calc: open a 40-row CSV, add a column and a total, sort, save as .xlsx @long',
  most: 5,
  async setUp(desktop, round) {
    const { HOME } = desktop.env;
    // The job starts Calc, which opens its window where its profile says.
    const place = [CALC_WINDOW, 'ooSetupFactoryWindowAttributes', `${Object.values(boundsIn(round))};1;,,,;`];
    writeLibreOfficeProfile(join(HOME, '.config/libreoffice/4'), round > 0 ? [place] : []);
    // Another spreadsheet may be installed too.
    await desktop.run('xdg-mime', 'default', 'libreoffice-calc.desktop', 'text/csv');
    const name = round === 0 ? 'sales' : `${pick(round, '매출', 'stock list')} ${round}`;
    const data = { from: `~/${name}.csv`, to: `~/${name}.xlsx`, heading: pick(round, '합계', 'Sum') };
    const rows = Array.from({ length: 40 }, (_, i) => [
      `품목 ${i + 1}`,
      ((i * 7 + round) % 13) + 1,
      ((i * 37 + round) % 90) + 10,
    ]);
    writeFileSync(join(HOME, `${name}.csv`), ['Item,Qty,Price', ...rows, ''].join('\n'));
    const totals = rows.map(([, quantity, price]) => quantity * price).toSorted((a, b) => b - a);
    async function column() {
      const sheet = await desktop.run('python3', '-c', UNZIP, join(HOME, `${name}.xlsx`)).catch(() => '');
      return Array.from(sheet.matchAll(/<c r="D\d+"[^>]*><f.*?<v>(\d+)</g), ([, value]) => Number(value));
    }
    const lastRow = `${data.heading}\t\t\t=SUM(D2:D41)`;
    return {
      data: { from: data.from, to: data.to, lastRow },
      async work({ look, act }) {
        await look();
        expect(await act({ action: 'open', file: data.from })).toContain('Separated by');
        const last = (await act(click('OK', 'button', opens(`${name}.csv - `)))).match(/^\d+\t품목/gm).length + 1;
        const formulas = Array.from({ length: last - 1 }, (_, i) => `=B${i + 2}*C${i + 2}`);
        await act(
          fill('D1', ['Total', ...formulas].join('\n')),
          click('D2'),
          click('Sort Descending'),
          fill(`A${last + 1}`, lastRow),
          key('mod+shift+s'),
          choose(data.to),
        );
      },
      check: () => expect.poll(column).toEqual([...totals, totals.reduce((sum, each) => sum + each)]),
      async close() {
        await desktop.run('wmctrl', '-c', 'LibreOffice Calc');
        await until('Calc to quit', () => !existsSync(join(HOME, '.config/libreoffice/4/.lock')));
      },
    };
  },
};

export const thunar: Job = {
  name: 'Thunar: make folders, rename, sort six files into them, delete one @long',
  most: 4,
  async setUp(desktop, round) {
    const data = pick(
      round,
      {
        papers: 'Papers',
        photos: 'Photos',
        scan: 'scan001.pdf',
        renamed: 'invoice.pdf',
        junk: 'junk.tmp',
        a: 'budget.pdf',
        b: '계약서.pdf',
        c: 'cat.jpg',
        d: 'dog.jpg',
        e: 'beach.jpg',
      },
      {
        papers: 'Letters',
        photos: 'Album',
        scan: 'scan777.pdf',
        renamed: 'receipt.pdf',
        junk: 'cache.tmp',
        a: 'taxes.pdf',
        b: 'report.pdf',
        c: 'river.jpg',
        d: 'tree.jpg',
        e: 'house.jpg',
      },
      {
        papers: 'Work',
        photos: 'Trips',
        scan: 'new.pdf',
        renamed: 'terms.pdf',
        junk: 'backup.bak',
        a: 'agenda.pdf',
        b: 'notes.pdf',
        c: 'snow.png',
        d: 'park.png',
        e: 'zebra.png',
      },
    );
    const { papers, photos, scan, renamed, junk, ...others } = data;
    const files = [...Object.values(others), scan, junk];
    const { id, folder, close } = await openThunar(desktop, { files });
    const placeOf = (name: string) => (name.endsWith('.pdf') ? papers : photos);
    const sorted = [...Object.values(others), renamed];
    const all = [papers, photos, ...sorted.map((name) => `${placeOf(name)}/${name}`)];
    return {
      id,
      data,
      close,
      prompts: [junk],
      async work({ look, act }) {
        const text = await look({ until: { text: junk } });
        for (const name of files) expect(text).toContain(name);
        const newFolder = (name) => [key('mod+shift+n'), fill(undefined, name), click('Create', 'button')];
        const rename = [click(scan), key('f2'), fill(undefined, renamed), click('Rename', 'button')];
        await act(...newFolder(papers), ...newFolder(photos), ...rename);
        await act(
          ...sorted.map((name) => ({ action: 'drag', at: { text: name }, to: { text: placeOf(name), exact: true } })),
          click(junk),
          // The test desktop has no Trash.
          key('shift+delete'),
          click('Delete', 'button'),
        );
      },
      check: () => expect.poll(() => readdirSync(folder, { recursive: true }).sort()).toEqual(all.sort()),
    };
  },
};

export const thunderbird: Job = {
  name: 'Thunderbird: send a mail with an attachment, and delete a message @long',
  most: 4,
  async setUp(desktop, round) {
    const reports = mkdtempSync(join(desktop.env.HOME, 'Reports of the first quarter '));
    const data = {
      to: pick(round, 'lee@example.test', 'park.jh@example.test'),
      subject: pick(round, '보고서', 'Figures for May', '견적'),
      body: pick(round, '첨부합니다.\n감사합니다.', '확인 바랍니다.\n수고하세요.'),
      file: join(reports, pick(round, '분기 보고서 2027 (final).pdf', 'figures.pdf')),
      unwanted: pick(round, 'Old offer', 'Last call', 'Expired coupon'),
    };
    const inbox = ['Lunch plans', 'Minutes'].toSpliced((round + 1) % 3, 0, data.unwanted);
    const { id, mails, folders, close } = await openThunderbird(desktop, { inbox });
    writeFileSync(data.file, `%PDF-1.4 report ${round}`);
    return {
      id,
      data,
      close,
      prompts: [basename(data.file), data.unwanted],
      async work({ look, act }) {
        await look({ until: { text: 'New Message' } });
        expect(await act(click('New Message', 'button', opens('Write')))).toContain('Subject');
        await act(
          fill('To', data.to, 'field'),
          fill('Subject', data.subject),
          fill('Message body', data.body),
          click('Attach', 'button'),
          choose(data.file),
          click('Send', 'button', opens('Mozilla Thunderbird')),
        );
        await act(
          { action: 'click', at: { text: 'me on', nth: 1 } },
          key('right'),
          click('Inbox'),
          click(data.unwanted),
          key('delete', { expect: { gone: data.unwanted } }),
        );
      },
      async check() {
        expect(mails).toHaveLength(1);
        for (const part of [`<${data.to}>`, data.body, btoa(`%PDF-1.4 report ${round}`)])
          expect(mails[0]).toContain(part);
        await expect
          .poll(() => readFileSync(join(folders, 'Trash'), 'utf8').match(/^Subject: .*/gm))
          .toEqual([`Subject: ${data.unwanted}`]);
      },
    };
  },
};
