import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { clickOn, inChromium, rowsIn, serveWidget } from './sites.ts';

const FILES = ['jquery/jquery.min.js', 'select2.js/select2.min.js', 'select2.js/select2.min.css'];
const options = (names: string[]) => names.map((name) => `<option>${name}</option>`).join('');

chore('Select2: a request goes to a branch and a team @round1', {
  values: { subject: ['모니터 교체', '의자 수리'], branch: ['Daejeon', 'Gwangju'], team: ['Purchasing', 'Facilities'] },
  async open(desktop, take) {
    const branches = rowsIn(take, ['Busan', 'Daegu', 'Daejeon', 'Gwangju', 'Incheon', 'Seoul'], ['Jeju', 'Ulsan']);
    const teams = rowsIn(take, ['Accounts', 'Facilities', 'Purchasing', 'Sales'], ['Legal']);
    const body = `<form method="post" action="/save">
      <p><label>Subject <input name="subject" size="40"></label>
      <p><label for="branch">Branch <select id="branch" name="branch"><option></option>${options(branches)}</select></label>
      <p><label for="teams">Teams <select id="teams" name="teams" multiple>${options(teams)}</select></label>
      <p><button>Send request</button></form>
      <script>
        $('#branch').select2({ placeholder: 'Select a branch', width: '300px' });
        $('#teams').select2({ width: '300px' });
      </script>`;
    return inChromium(desktop, await serveWidget(desktop, 'Equipment request', FILES, body));
  },
  async show(teacher, { subject, branch, team }, { page }) {
    await clickOn(teacher, page.locator('[name=subject]'));
    await teacher.type(subject);
    await clickOn(teacher, page.locator('.select2-selection--single'));
    await clickOn(teacher, page.locator('.select2-search--dropdown input'));
    await teacher.type(`${branch}\n`);
    await clickOn(teacher, page.locator('.select2-selection--multiple'));
    await clickOn(teacher, page.locator('.select2-results__option', { hasText: team }));
    await clickOn(teacher, page.getByText('Send request'));
  },
  check: ({ subject, branch, team }, { posted }) =>
    expect(posted()).toEqual([Object.entries({ subject, branch, teams: team })]),
});
