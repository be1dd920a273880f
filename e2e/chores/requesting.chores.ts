import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { choose, clickOn, inChromium, newFolder, query, rowsIn, serveWidget, startServer } from './sites.ts';
import { startWiki } from './wiki.ts';

chore('Fossil: a fault is reported in a new ticket @round5', {
  values: {
    title: ['Heater is cold', 'Lift is stuck'],
    severity: ['Minor', 'Severe'],
    text: ['Room 4 since Monday.', 'It stopped on floor 2.'],
  },
  async open(desktop, take) {
    const repository = join(newFolder(desktop), 'helpdesk.fossil');
    const env = { ...desktop.env, USER: 'office' };
    execFileSync('fossil', ['init', '--project-name', 'Helpdesk', repository], { env });
    const titles = rowsIn(take, ['Door sticks', 'Phone is dead'], ['Tap drips']);
    for (const title of titles) execFileSync('fossil', ['ticket', 'add', 'title', title, '-R', repository], { env });
    const site = await startServer(
      desktop,
      (port) => ['fossil', 'server', repository, '--port', `${port}`, '--localhost', '--localauth', '--nojail'],
      { USER: 'office' },
    );
    return inChromium(desktop, { ...site, repository, titles }, '/reportlist');
  },
  async show(teacher, { title, severity, text }, { page }) {
    await clickOn(teacher, page.getByRole('link', { name: 'New ticket' }).first());
    await clickOn(teacher, page.locator('[name=title]'));
    await teacher.type(title);
    await choose(teacher, page.locator('[name=severity]'), severity);
    await clickOn(teacher, page.locator('[name=icomment]'));
    await teacher.type(text);
    await clickOn(teacher, page.locator('[name=preview]'));
    await clickOn(teacher, page.locator('[name=submit]'));
  },
  check({ title, severity, text }, { repository, titles }) {
    expect(query(repository, 'select title from ticket')).toHaveLength(titles.length + 1);
    const reports = "select title, severity, icomment from ticketchng join ticket using (tkt_id) where icomment <> ''";
    expect(query(repository, reports)).toEqual([{ title, severity, icomment: text }]);
  },
});

chore('DokuWiki: a page that a search does not find is created @round5', {
  values: { topic: ['recycling', 'mailroom'], line: ['Paper goes in the blue bin.', 'Post leaves at four.'] },
  async open(desktop, take) {
    const wiki = await startWiki(desktop, take);
    return inChromium(desktop, { ...wiki, before: wiki.filesIn('pages') }, '/doku.php');
  },
  async show(teacher, { topic, line }, { page }) {
    await clickOn(teacher, page.locator('#qsearch__in'));
    await teacher.type(`${topic}\n`);
    await clickOn(teacher, page.locator('.mode_search .page a', { hasText: topic }).first());
    await clickOn(teacher, page.locator('#tool__bar button[title^="Unordered List"]'));
    await teacher.type(line);
    await clickOn(teacher, page.locator('#edbtn__save'));
  },
  check: ({ topic, line }, { filesIn, before }) =>
    expect(filesIn('pages')).toEqual({ ...before, [`${topic}.txt`]: `* ${line}` }),
});

chore('CKEditor: a link is added to the end of a newsletter @round5', {
  values: { label: ['신청서 보기', '일정 확인'], address: ['example.com/forms', 'example.org/dates'] },
  async open(desktop, take) {
    const news = rowsIn(take, ['The canteen opens at eight.', 'Badges are renewed in May.'], ['The lift works again.']);
    const before = news.map((line) => `<p>${line}</p>`).join('');
    const body = `<form method="post" action="/save"><textarea name="body" id="body">${before}</textarea>
      <p><button>Publish</button></form><script>CKEDITOR.replace('body', { height: 200 });</script>`;
    const stage = await inChromium(desktop, await serveWidget(desktop, 'Newsletter', ['ckeditor/ckeditor.js'], body));
    await stage.page.locator('iframe.cke_wysiwyg_frame').waitFor();
    return { ...stage, before };
  },
  async show(teacher, { label, address }, { page }) {
    await clickOn(teacher, page.locator('iframe.cke_wysiwyg_frame'));
    await teacher.press('Control_L', 'End');
    await teacher.press('Return');
    await clickOn(teacher, page.locator('.cke_button__link'));
    await expect(page.locator('.cke_dialog input:focus')).toBeVisible();
    await teacher.type(address);
    await clickOn(teacher, page.getByLabel('Display Text'));
    await teacher.type(label);
    await clickOn(teacher, page.locator('.cke_dialog_ui_button_ok'));
    await clickOn(teacher, page.getByRole('button', { name: 'Publish' }));
  },
  check({ label, address }, { posted, before }) {
    const bodies = posted().map(([[, html]]) => html.replaceAll(/[\r\n\t\u200b]|&nbsp;/g, ''));
    expect(bodies).toEqual([`${before}<p><a href="http://${address}">${label}</a></p>`]);
  },
});

const TABLE_FILES = [
  'jquery/jquery.min.js',
  'jquery-datatables/jquery.dataTables.min.js',
  'jquery-datatables/css/jquery.dataTables.min.css',
];
const COURSES = `Accounting Auditing Branding Budgeting Coaching Contracts Design Ethics Exporting Forecasting Hiring
  Insurance Japanese Leadership Logistics Marketing Negotiation Payroll Privacy Safety Taxation Writing`.split(/\s+/);

chore('DataTables: a course far down a long list is applied for @round5', {
  values: { course: ['Privacy', 'Negotiation'], reason: ['Needed for the audit', 'New role in sales'] },
  async open(desktop, take) {
    const rows = rowsIn(take, COURSES, ['Archiving', 'Editing', 'Mentoring']).map(
      (name, index) =>
        `<tr><td>${name}<td>${2 + (index % 5)} hours<td><input type="radio" name="course" value="${name}">`,
    );
    const body = `<form method="post" action="/save">
      <table id="courses" class="display"><thead><tr><th>Course<th>Length<th>Choose<tbody>${rows.join('')}</table>
      <p><label>Reason <input name="reason"></label> <button>Apply</button></form><script>$('#courses').DataTable();</script>`;
    return inChromium(desktop, await serveWidget(desktop, 'Training', TABLE_FILES, body));
  },
  async show(teacher, { course, reason }, { page }) {
    await choose(teacher, page.locator('[name=courses_length]'), '50');
    await clickOn(teacher, page.locator(`[value=${course}]`));
    await clickOn(teacher, page.locator('[name=reason]'));
    await teacher.type(`${reason}\n`);
  },
  check: ({ course, reason }, { posted }) =>
    expect(posted().map((fields) => Object.fromEntries(fields))).toEqual([expect.objectContaining({ course, reason })]),
});
