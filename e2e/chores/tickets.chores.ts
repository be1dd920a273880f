import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { choose, clickOn, inChromium, newFolder, query, rowsIn, startServer } from './sites.ts';

chore('Fossil: a ticket is closed with a remark @round4', {
  values: {
    title: ['Projector flickers', 'Scanner jams'],
    remark: ['케이블을 바꿨습니다', '롤러를 청소했습니다'],
  },
  async open(desktop, take) {
    const repository = join(newFolder(desktop), 'helpdesk.fossil');
    const env = { ...desktop.env, USER: 'office' };
    execFileSync('fossil', ['init', '--project-name', 'Helpdesk', repository], { env });
    const titles = rowsIn(take, ['Door sticks', 'Projector flickers', 'Phone is dead'], ['Scanner jams', 'Tap drips']);
    for (const title of titles) {
      const fields = Object.entries({ title, status: 'Open', type: 'Incident' }).flat();
      execFileSync('fossil', ['ticket', 'add', ...fields, '-R', repository], { env });
    }
    const site = await startServer(
      desktop,
      (port) => ['fossil', 'server', repository, '--port', `${port}`, '--localhost', '--localauth', '--nojail'],
      { USER: 'office' },
    );
    return inChromium(desktop, { ...site, repository, titles }, '/reportlist');
  },
  async show(teacher, { title, remark }, { page }) {
    await clickOn(teacher, page.getByRole('link', { name: 'All Tickets' }));
    await clickOn(teacher, page.locator('table.report tr', { hasText: title }).locator('a').first());
    await clickOn(teacher, page.getByRole('link', { name: 'Edit', exact: true }));
    await choose(teacher, page.locator('[name=status]'), 'Closed');
    await clickOn(teacher, page.locator('[name=icomment]'));
    await teacher.type(remark);
    await clickOn(teacher, page.locator('[name=preview]'));
    await clickOn(teacher, page.locator('[name=submit]'));
  },
  check({ title, remark }, { repository, titles }) {
    expect(query(repository, 'select title, status from ticket order by title')).toEqual(
      titles.toSorted().map((each) => ({ title: each, status: each === title ? 'Closed' : 'Open' })),
    );
    const remarks = "select title, icomment from ticketchng join ticket using (tkt_id) where icomment <> ''";
    expect(query(repository, remarks)).toEqual([{ title, icomment: remark }]);
  },
});
