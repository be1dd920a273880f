import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { clickOn, inChromium, inFirefox, pickFile, rowsIn, writeFiles } from './sites.ts';
import { startWiki } from './wiki.ts';

chore('DokuWiki in Firefox: a notice is added with a summary @round1', {
  values: {
    line: ['금요일 오후에 소방 훈련이 있습니다.', '다음 주에 냉방 점검을 합니다.'],
    summary: ['fire drill', 'cooling check'],
  },
  open: async (desktop, take) => inFirefox(desktop, await startWiki(desktop, take), '/doku.php', 'start [Office]'),
  async show(teacher, { line, summary }) {
    await teacher.click('notices', 'link');
    await teacher.find('notices.txt');
    await teacher.click('Edit this page');
    const field = await teacher.find('Edit summary');
    await teacher.click({ x: field.x, y: field.y - 120 });
    await teacher.press('Control_L', 'End');
    await teacher.type(`\n${line}`);
    await teacher.click('Edit summary');
    await teacher.type(summary);
    await teacher.click('Save', 'button');
  },
  check({ line, summary }, { data, expectAdded }) {
    expectAdded('notices', line);
    expect(readFileSync(join(data, 'meta/notices.changes'), 'utf8')).toContain(`\t${summary}\t`);
  },
});

chore('DokuWiki: a page is found by search and given a line @round1', {
  values: { topic: ['printers', 'visitors'], line: ['Toner is in room 204.', 'Guests sign in at gate B.'] },
  open: async (desktop, take) => inChromium(desktop, await startWiki(desktop, take), '/doku.php'),
  async show(teacher, { topic, line }, { page }) {
    await clickOn(teacher, page.locator('#qsearch__in'));
    await teacher.type(`${topic}\n`);
    await clickOn(teacher, page.locator('.search_results dt a', { hasText: topic }));
    await page.locator('.mode_show').waitFor();
    await clickOn(teacher, page.locator('#dokuwiki__pagetools .edit a'));
    await clickOn(teacher, page.locator('#wiki__text'));
    await teacher.type(`\n${line}\t\n`);
  },
  check: ({ topic, line }, { expectAdded }) => expectAdded(topic, line),
});

chore('DokuWiki: a file is uploaded in the media manager @round1', {
  values: { file: ['floor-plan.pdf', 'price-list.pdf'] },
  async open(desktop, take) {
    const names = rowsIn(take, ['floor-plan.pdf', 'handbook.pdf', 'price-list.pdf'], ['agenda.pdf', 'minutes.pdf']);
    writeFiles(desktop.env.HOME, Object.fromEntries(names.map((name) => [name, `%PDF-1.4 ${name}`])));
    return { ...(await inChromium(desktop, await startWiki(desktop, take), '/doku.php')), desktop };
  },
  async show(teacher, { file }, { page, desktop }) {
    await clickOn(teacher, page.locator('#dokuwiki__sitetools a', { hasText: 'Media Manager' }));
    await clickOn(teacher, page.locator('.tabs a', { hasText: 'Upload' }));
    await clickOn(teacher, page.locator('.qq-upload-button'));
    await pickFile(teacher, desktop, file);
    await page.locator('.qq-upload-list li').waitFor();
    await clickOn(teacher, page.locator('#mediamanager__upload_button'));
  },
  check: ({ file }, { filesIn }) => expect(filesIn('media')).toEqual({ [file]: `%PDF-1.4 ${file}` }),
});
