import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { clickOn } from './sites.ts';
import { openNotes } from './team-notes.ts';

const PASSWORDS: [string, string] = ['Amber-gate-63', 'slow.Comet9'];

chore('Shaarli: sign in and post a note @round4', {
  values: {
    password: PASSWORDS,
    title: ['택배 접수 시간', '회의실 예약 방법'],
    text: ['오후 네 시까지 맡겨 주세요', '하루 전에 신청합니다'],
  },
  open: (desktop, take) => openNotes(desktop, take, PASSWORDS[take === 'shown' ? 0 : 1]),
  async show(teacher, { password, title, text }, { page }) {
    await clickOn(teacher, page.locator('#login-button'));
    await clickOn(teacher, page.locator('[name=login]:visible'));
    await teacher.type(`office\t${password}\n`);
    await clickOn(teacher, page.locator('#shaarli-menu-shaare'));
    await clickOn(teacher, page.locator('[name=addform] [type=submit]'));
    await clickOn(teacher, page.locator('#lf_title'), 3);
    await teacher.type(`${title}\t${text}`);
    await clickOn(teacher, page.locator('#button-save-edit'));
  },
  check: ({ title, text }, { stored, notes }) => expect(stored()).toEqual([...notes, { title, text, tags: [] }]),
});

chore('Shaarli: a note far down the list is given another tag @round4', {
  values: { title: ['Courier rates', 'Travel policy'], tag: ['outdated', 'important'] },
  open: (desktop, take) => openNotes(desktop, take),
  async show(teacher, { title, tag }, { page }) {
    await clickOn(teacher, page.locator('.linklist-item', { hasText: title }).locator('.ctrl-edit a'));
    await clickOn(teacher, page.locator('#lf_tags'));
    await teacher.type(` ${tag}`);
    await clickOn(teacher, page.locator('#button-save-edit'));
  },
  check: ({ title, tag }, { stored, notes }) =>
    expect(stored()).toEqual(notes.map((note) => (note.title === title ? { ...note, tags: ['office', tag] } : note))),
});
