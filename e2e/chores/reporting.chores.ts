import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { choose, clickOn, inChromium, reach, rowsIn, serveWidget } from './sites.ts';

const JQUERY = 'jquery/jquery.min.js';
const JQUERY_UI = [JQUERY, 'jquery-ui/jquery-ui.min.js', 'jquery-ui/themes/base/jquery-ui.min.css'];

chore('Tablesorter: the claims of one team are filtered and approved @round6', {
  values: { team: ['Sales', 'Design'], remark: ['영수증 확인함', '예산 범위 안'] },
  async open(desktop, take) {
    const claims = rowsIn(
      take,
      ['Taxi,Sales', 'Fonts,Design', 'Stamps,Legal', 'Hotel,Sales', 'Prints,Design'],
      ['Easel,Design', 'Notary,Legal', 'Lunch,Sales'],
    ).map((row) => row.split(','));
    const rows = claims.map(
      ([item, team]) => `<tr><td><input type="checkbox" name="claim" value="${item}"><td>${item}<td>${team}`,
    );
    const body = `<form method="post" action="/save"><table><thead><tr>
      <th data-sorter="false" data-filter="false"><label><input type="checkbox" id="all"> All</label><th>Claim<th>Team
      <tbody>${rows.join('')}</table><p><label>Remark <input name="remark"></label> <button>Approve</button></form>
      <script>$('table').tablesorter({ widgets: ['filter'] });
        $('#all').on('change', (event) => $('[name=claim]:visible').prop('checked', event.target.checked));</script>`;
    const files = ['js/jquery.tablesorter.combined.js', 'css/theme.default.css'].map((f) => `jquery-tablesorter/${f}`);
    return inChromium(desktop, { ...(await serveWidget(desktop, 'Claims', [JQUERY, ...files], body)), claims });
  },
  async show(teacher, { team, remark }, { page }) {
    await clickOn(teacher, page.locator('input.tablesorter-filter[data-column="2"]'));
    await teacher.type(team);
    await expect(page.locator('[name=claim]:visible')).toHaveCount(2);
    await clickOn(teacher, page.locator('#all'));
    await clickOn(teacher, page.locator('[name=remark]'));
    await teacher.type(remark);
    await clickOn(teacher, page.getByRole('button', { name: 'Approve' }));
  },
  check: ({ team, remark }, { posted, claims }) =>
    expect(posted()).toEqual([
      [...claims.filter(([, each]) => each === team).map(([item]) => ['claim', item]), ['remark', remark]],
    ]),
});

chore('noUiSlider: the progress of a project is reported @round6', {
  values: { project: ['Website', 'Hiring'], progress: ['60', '80'], note: ['Waiting for photos', 'One visit left'] },
  async open(desktop, take) {
    const projects = rowsIn(take, ['Catalogue', 'Relocation', 'Website'], ['Audit', 'Hiring']);
    const body = `<form method="post" action="/save">
      <label>Project <select name="project">${projects.map((name) => `<option>${name}`).join('')}</select></label>
      <p>Progress</p><div id="bar" style="width: 500px; margin: 0 20px 70px"></div><input type="hidden" name="progress">
      <label>Note <input name="note"></label> <button>Report</button></form>
      <script>const format = { to: (value) => Math.round(value) + '%', from: parseFloat };
        noUiSlider.create(bar, { start: 0, step: 20, range: { min: 0, max: 100 }, format,
          handleAttributes: [{ 'aria-label': 'Progress' }], pips: { mode: 'steps', density: 20, format } })
          .on('update', ([value]) => { document.forms[0].progress.value = value; });</script>`;
    const files = ['nouislider/nouislider.min.js', 'nouislider/nouislider.min.css'];
    return inChromium(desktop, await serveWidget(desktop, 'Weekly status', files, body));
  },
  async show(teacher, { project, progress, note }, { page }) {
    await choose(teacher, page.locator('[name=project]'), project);
    const handle = await reach(teacher, page.locator('.noUi-handle'));
    const { x } = await reach(teacher, page.locator('.noUi-value', { hasText: progress }));
    await teacher.drag(handle, { x, y: handle.y });
    await clickOn(teacher, page.locator('[name=note]'));
    await teacher.type(`${note}\n`);
  },
  check: ({ project, progress, note }, { posted }) =>
    expect(posted()).toEqual([Object.entries({ project, progress: `${progress}%`, note })]),
});

chore('Timepicker: a visitor is announced for a time of day @round6', {
  values: { visitor: ['정수빈', '한지우'], hour: ['14', '11'], minute: ['30', '45'] },
  async open(desktop, take) {
    const expected = rowsIn(take, ['Courier', 'Window cleaner'], ['Auditor']);
    const body = `<h2>Expected today</h2><ul>${expected.map((name) => `<li>${name}`).join('')}</ul>
      <form method="post" action="/save"><label>Visitor <input name="visitor"></label>
      <label>Arrival <input name="arrival" autocomplete="off"></label> <button>Announce</button></form>
      <script>$('[name=arrival]').timepicker({ controlType: 'select', hourMin: 8, hourMax: 18, stepMinute: 15 });</script>`;
    const files = ['js', 'css'].map((kind) => `jquery-timepicker/jquery-ui-timepicker-addon.${kind}`);
    return inChromium(desktop, await serveWidget(desktop, 'Reception', [...JQUERY_UI, ...files], body));
  },
  async show(teacher, { visitor, hour, minute }, { page }) {
    await clickOn(teacher, page.locator('[name=visitor]'));
    await teacher.type(visitor);
    await clickOn(teacher, page.locator('[name=arrival]'));
    await choose(teacher, page.locator('select[data-unit=hour]'), hour);
    await choose(teacher, page.locator('select[data-unit=minute]'), minute);
    await clickOn(teacher, page.getByRole('button', { name: 'Done' }));
    await clickOn(teacher, page.getByRole('button', { name: 'Announce' }));
  },
  check: ({ visitor, hour, minute }, { posted }) =>
    expect(posted()).toEqual([Object.entries({ visitor, arrival: `${hour}:${minute}` })]),
});

chore('jQuery UI: supplies are ordered from a folded section @round6', {
  values: { section: ['Kitchen', 'Printing'], item: ['Napkins', 'Toner'], count: ['12', '3'] },
  async open(desktop, take) {
    const stock = { Desk: ['Pens', 'Clips'], Kitchen: ['Coffee', 'Napkins'], Printing: ['Toner', 'Paper', 'Labels'] };
    const sections = rowsIn(take, Object.entries(stock), [['Cleaning', ['Soap', 'Cloths']]]).map(
      ([title, items]) =>
        `<h3>${title}</h3><div>${items.map((item) => `<label><input type="radio" name="item" value="${item}">${item}</label>`).join(' ')}</div>`,
    );
    const body = `<form method="post" action="/save"><div id="stock"><h3>How to order</h3><div>Pick one item.</div>
      ${sections.join('')}</div><p><label for="count">Boxes</label> <input id="count" name="count" value="1">
      <button>Place order</button></form>
      <script>$('#stock').accordion(); $('[name=item]').checkboxradio(); $('#count').spinner({ min: 1 });</script>`;
    return inChromium(desktop, await serveWidget(desktop, 'Supplies', JQUERY_UI, body));
  },
  async show(teacher, { section, item, count }, { page }) {
    await clickOn(teacher, page.getByRole('tab', { name: section }));
    await clickOn(teacher, page.locator('label', { hasText: item }));
    await clickOn(teacher, page.locator('#count'), 2);
    await teacher.press('Control_L', 'a');
    await teacher.type(count);
    await clickOn(teacher, page.getByRole('button', { name: 'Place order' }));
  },
  check: ({ item, count }, { posted }) => expect(posted()).toEqual([Object.entries({ item, count })]),
});
