import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { clickOn, inChromium, rowsIn, serveWidget } from './sites.ts';

chore('CKEditor: an announcement is written with a bold first line @round2', {
  values: {
    heading: ['주차장 공사 안내', '건강 검진 일정'],
    text: ['월요일부터 지하 2층을 닫습니다.', '이번 달 안에 예약해 주세요.'],
  },
  async open(desktop, take) {
    const earlier = rowsIn(take, ['New badges', 'Spring outing'], ['Canteen hours']);
    const body = `<ul>${earlier.map((title) => `<li>${title}`).join('')}</ul>
      <form method="post" action="/save"><textarea name="body" id="body"></textarea><p><button>Publish</button></form>
      <script>CKEDITOR.replace('body', { height: 120 });</script>`;
    const stage = await inChromium(
      desktop,
      await serveWidget(desktop, 'Announcements', ['ckeditor/ckeditor.js'], body),
    );
    await stage.page.locator('iframe.cke_wysiwyg_frame').waitFor();
    return stage;
  },
  async show(teacher, { heading, text }, { page }) {
    await clickOn(teacher, page.locator('iframe.cke_wysiwyg_frame'));
    await clickOn(teacher, page.locator('.cke_button__bold'));
    await teacher.type(heading);
    await clickOn(teacher, page.locator('.cke_button__bold'));
    await teacher.type(`\n${text}`);
    await clickOn(teacher, page.getByRole('button', { name: 'Publish' }));
  },
  check({ heading, text }, { posted }) {
    const bodies = posted().map(([[, html]]) => html.replaceAll('&nbsp;', ' ').replaceAll(/[\r\n\t\u200b]/g, ''));
    expect(bodies).toEqual([`<p><strong>${heading}</strong></p><p>${text}</p>`]);
  },
});
