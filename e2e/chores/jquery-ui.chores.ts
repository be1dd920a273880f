import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { clickOn, inChromium, reach, rowsIn, serveWidget } from './sites.ts';

const FILES = ['jquery/jquery.min.js', 'jquery-ui/jquery-ui.min.js', 'jquery-ui/themes/base/jquery-ui.min.css'];

chore('jQuery UI: a day off next month is requested from a calendar @round4', {
  values: { day: ['14', '23'], reason: ['병원 진료', '가족 행사'] },
  async open(desktop, take) {
    const earlier = rowsIn(take, ['Moving house', 'School play'], ['Wedding']);
    const body = `<h2>Earlier requests</h2><ul>${earlier.map((reason) => `<li>${reason}: approved`).join('')}</ul>
      <form method="post" action="/save"><p><label>Date <input name="date" autocomplete="off"></label>
      <label>Reason <input name="reason"></label><p><button>Send request</button></form>
      <script>$('[name=date]').datepicker({ dateFormat: 'yy-mm-dd', defaultDate: '2031-03-05' });</script>`;
    return inChromium(desktop, await serveWidget(desktop, 'Leave', FILES, body));
  },
  async show(teacher, { day, reason }, { page }) {
    await clickOn(teacher, page.locator('[name=date]'));
    await clickOn(teacher, page.locator('.ui-datepicker-next'));
    await clickOn(teacher, page.getByRole('link', { name: day, exact: true }));
    await clickOn(teacher, page.locator('[name=reason]'));
    await teacher.type(reason);
    await clickOn(teacher, page.getByRole('button', { name: 'Send request' }));
  },
  check: ({ day, reason }, { posted }) =>
    expect(posted()).toEqual([Object.entries({ date: `2031-04-${day}`, reason })]),
});

chore('jQuery UI: a card is dragged to the finished ones @round4', {
  values: { card: ['Order badges', 'Hire a van'], remark: ['Arrived this morning', 'Ready on Friday'] },
  async open(desktop, take) {
    const cards = rowsIn(
      take,
      ['Book the hall', 'Order badges', 'Print the agenda'],
      ['Hire a van', 'Pay the caterer'],
    );
    const column = (id: string, title: string, names: string[]) =>
      `<section><h2>${title}</h2><ul id="${id}">${names.map((name) => `<li class="ui-state-default">${name}`).join('')}</ul></section>`;
    const body = `<style>section { display: inline-block; vertical-align: top; margin-right: 24px }
        ul { width: 220px; min-height: 240px; padding: 6px; list-style: none; border: 1px solid #ccc } li { margin: 4px; padding: 8px }</style>
      ${column('open', 'To do', cards)}${column('done', 'Done', ['Set the date'])}
      <form method="post" action="/save"><input type="hidden" name="done">
      <label>Remark <input name="remark"></label> <button>Save board</button></form>
      <script>$('ul').sortable({ connectWith: 'ul' });
        $('form').on('submit', () => { $('[name=done]').val($('#done li').get().map((card) => card.textContent).sort()); });</script>`;
    return inChromium(desktop, await serveWidget(desktop, 'Event board', FILES, body));
  },
  async show(teacher, { card, remark }, { page }) {
    await teacher.drag(await reach(teacher, page.getByText(card)), await reach(teacher, page.locator('#done')));
    await clickOn(teacher, page.locator('[name=remark]'));
    await teacher.type(remark);
    await clickOn(teacher, page.getByRole('button', { name: 'Save board' }));
  },
  check: ({ card, remark }, { posted }) =>
    expect(posted()).toEqual([Object.entries({ done: `${card},Set the date`, remark })]),
});
