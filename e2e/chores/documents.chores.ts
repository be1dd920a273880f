// Typing among words that were there already. The recorder was built with these.
import { expect } from '../../test-support/app/fixtures.ts';
import { openMousepad } from '../../test-support/desktop/apps.ts';
import { openWriter } from '../../test-support/desktop/office.ts';
import { chore } from './chore.ts';

const NOTES = {
  shown: 'Agenda\nWe meet on Monday in the hall\nGuests: Kim\nBring a pen\n',
  played: 'Second agenda\nAll are welcome\nIt is Monday again\nRoom 4\nGuests: Kim\nBring paper\n',
};

for (const [name, open] of Object.entries({ Mousepad: openMousepad, Writer: openWriter })) {
  chore(`${name}: a word is replaced, and a line is added under another`, {
    values: { day: ['Tuesday', 'Friday'], guest: ['박지수', 'Lee Min'] },
    open: async (desktop, take) => ({ ...(await open(desktop, { text: NOTES[take] })), text: NOTES[take] }),
    async show(teacher, { day, guest }) {
      await teacher.click('Monday', undefined, { count: 2 });
      await teacher.type(day);
      const line = await teacher.find('Guests: Kim');
      await teacher.click({ x: line.x + 200, y: line.y });
      await teacher.type(`\n${guest}`);
      await teacher.press('Control_L', 's');
    },
    check: ({ day, guest }, { saved, text }) =>
      expect(saved()).toBe(text.replace('Monday', day).replace('Kim\n', `Kim\n${guest}\n`)),
  });
}
