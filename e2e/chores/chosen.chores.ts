import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { clickOn, inChromium, rowsIn, serveWidget } from './sites.ts';

const FILES = ['jquery/jquery.min.js', 'chosen/chosen.jquery.min.js', 'chosen/chosen.min.css'];
const options = (names: string[]) => `<option></option>${names.map((name) => `<option>${name}</option>`).join('')}`;

chore('Chosen: a room is booked with two pieces of equipment @round2', {
  values: { room: ['Jirisan', 'Seoraksan'], first: ['Projector', 'Flip chart'], second: ['Speakerphone', 'Camera'] },
  async open(desktop, take) {
    const rooms = rowsIn(take, ['Bukhansan', 'Hallasan', 'Jirisan', 'Namsan', 'Seoraksan'], ['Gwanaksan', 'Odaesan']);
    const things = rowsIn(take, ['Camera', 'Flip chart', 'Projector', 'Speakerphone'], ['Laptop']);
    const body = `<form method="post" action="/save">
      <p><label for="room">Room</label>
      <select id="room" name="room" data-placeholder="Choose a room...">${options(rooms)}</select>
      <p><label for="things">Equipment</label>
      <select id="things" name="things" data-placeholder="Choose equipment..." multiple>${options(things)}</select>
      <p><button>Book</button></form><script>$('select').chosen({ width: '350px' });</script>`;
    return inChromium(desktop, await serveWidget(desktop, 'Meeting rooms', FILES, body));
  },
  async show(teacher, { room, first, second }, { page }) {
    await clickOn(teacher, page.locator('.chosen-single'));
    await clickOn(teacher, page.locator('#room_chosen li', { hasText: room }));
    await clickOn(teacher, page.locator('.chosen-choices'));
    await teacher.type(`${first}\n${second}\n`);
    await clickOn(teacher, page.getByRole('button', { name: 'Book' }));
  },
  check: ({ room, first, second }, { posted }) =>
    expect(posted().map((fields) => fields.map(([, value]) => value).toSorted())).toEqual([
      [room, first, second].toSorted(),
    ]),
});
