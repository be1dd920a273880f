import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { writeLibreOfficeProfile } from '../../test-support/desktop/office.ts';
import { chore } from './chore.ts';
import { RIGHT, documents, openProgram, pagesOf, pdfOf, rowsOf } from './programs.ts';

const slide = (
  title: string,
) => `<draw:page><draw:frame presentation:style-name="Default-title" presentation:class="title"
  svg:x="2cm" svg:y="1cm"
  svg:width="24cm" svg:height="3cm"><draw:text-box><text:p>${title}</text:p></draw:text-box></draw:frame></draw:page>`;

const flatSlides = (titles: string[]) => `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${['office', 'text', 'presentation'].map((name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`).join(' ')}
  xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"
  xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0" office:version="1.3"
  office:mimetype="application/vnd.oasis.opendocument.presentation"><office:body><office:presentation>
${titles.map(slide).join('')}</office:presentation></office:body></office:document>`;

chore('Impress: a slide with a title is added at the end @round3', {
  values: { title: ['다음 분기 계획', '질문과 답변'] },
  async open(desktop, take) {
    const titles = take === 'shown' ? ['Welcome', 'Results'] : ['Welcome', 'Costs', 'Staff'];
    const path = join(documents(desktop, { 'review.fodp': flatSlides(titles) }), 'review.fodp');
    const profile = join(desktop.folder, `impress-${take}`);
    writeLibreOfficeProfile(profile);
    const flags = [`-env:UserInstallation=file://${profile}`, '--nologo', '--norestore'];
    const command = ['SAL_USE_VCLPLUGIN=gtk3', 'soffice', ...flags, path];
    return { ...(await openProgram(desktop, command, 'review.fodp')), path, titles };
  },
  async show(teacher, { title }) {
    await teacher.click({ x: 100, y: 200 });
    await teacher.press('End');
    await teacher.press('Control_L', 'm');
    // The layout with a title and content, and then its title.
    await teacher.click({ x: 1120, y: 499 });
    await teacher.click({ x: 535, y: 305 });
    await teacher.type(`${title} `);
    await teacher.press('Escape');
    await teacher.press('Control_L', 's');
  },
  check({ title }, { path, titles }) {
    const slides = readFileSync(path, 'utf8').match(/<draw:page .*?<\/draw:page>/gs);
    expect(slides.map((each) => each.replaceAll(/<.*?>/gs, '').trim())).toEqual([...titles, title]);
  },
});

chore('AbiWord: the first line of a notice is centred and enlarged @round3', {
  values: { size: ['16', '14'] },
  async open(desktop, take) {
    const texts =
      take === 'shown' ? ['Office closed', 'We move on Friday.'] : ['Fire drill at noon', 'Use the stairs.', 'Thanks.'];
    const source = `<?xml version="1.0"?>\n<abiword><section>${texts.map((text) => `<p>${text}</p>`).join('')}</section></abiword>`;
    const path = join(documents(desktop, { 'notice.abw': source }), 'notice.abw');
    return { ...(await openProgram(desktop, ['abiword', path], 'notice.abw')), path, texts };
  },
  async show(teacher, { size }) {
    await teacher.press('Shift_L', 'End');
    await teacher.press('Control_L', 'e');
    await teacher.click('Format', 'menu');
    await teacher.click('Font', 'menuitem');
    await teacher.click(size);
    await teacher.click('OK', 'button');
    await teacher.click('Save', 'button');
  },
  check({ size }, { path, texts }) {
    const paragraphs = readFileSync(path, 'utf8').match(/<p\b.*?<\/p>/gs);
    expect(paragraphs.map((each) => each.replaceAll(/<.*?>/g, ''))).toEqual(texts);
    expect(paragraphs[0]).toContain('text-align:center');
    expect(paragraphs[0]).toMatch(new RegExp(`font-size:${size}pt[^>]*>${texts[0]}<`));
    expect(paragraphs.slice(1).join('')).not.toMatch(new RegExp(`center|${size}pt`));
  },
});

chore('PDF Arranger: the cover sheet is removed and the rest saved under a name @round3', {
  values: { name: ['lease', 'warranty'] },
  async open(desktop, take) {
    const pages = ['Fax cover', ...(take === 'shown' ? ['Rent', 'Term'] : ['Parts', 'Labour', 'Limits', 'Claims'])];
    const path = join(documents(desktop, { 'scan.pdf': pdfOf(pages) }), 'scan.pdf');
    return { ...(await openProgram(desktop, ['pdfarranger', path], 'scan')), path, pages };
  },
  async show(teacher, { name }) {
    await teacher.click('page 1', undefined, RIGHT);
    await teacher.click('Delete', 'menuitem');
    await teacher.press('Control_L', 'Shift_L', 's');
    await teacher.find('Cancel', 'button');
    await teacher.press('Control_L', 'a');
    await teacher.type(`${name}.pdf`);
    await teacher.click('Save', 'button');
  },
  check({ name }, { folder, path, pages }) {
    expect(pagesOf(join(folder, `${name}.pdf`))).toEqual(pages.slice(1));
    expect(pagesOf(path)).toEqual(pages);
  },
});

chore('qpdfview: a page is given a bookmark @round3', {
  values: { page: ['4', '7'], label: ['Holiday rules', 'Sick leave'] },
  async open(desktop, take) {
    const pages = Array.from({ length: take === 'shown' ? 6 : 9 }, (_, index) => `Section ${index + 1}, as ${take}`);
    const path = join(documents(desktop, { 'policy.pdf': pdfOf(pages) }), 'policy.pdf');
    const settings = { 'qpdfview/qpdfview.conf': '[mainWindow]\nrestoreBookmarks=true\nsaveDatabaseInterval=0\n' };
    return openProgram(desktop, ['qpdfview', path], 'policy', settings);
  },
  async show(teacher, { page, label }) {
    await teacher.press('Control_L', 'j');
    await teacher.find('OK', 'button');
    await teacher.type(`${page}\n`);
    await teacher.click('Bookmarks');
    await teacher.click('Add bookmark', 'menuitem');
    await teacher.find('OK', 'button');
    await teacher.press('Control_L', 'a');
    await teacher.type(label);
    await teacher.click('OK', 'button');
  },
  check({ page, label }, { data }) {
    const path = join(data, 'qpdfview/qpdfview/database');
    const [[table]] = rowsOf(path, "select name from sqlite_master where name like 'bookmarks_v%'");
    expect(rowsOf(path, `select page, label from ${table}`)).toEqual([[Number(page), label]]);
  },
});
