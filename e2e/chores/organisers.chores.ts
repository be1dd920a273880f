import { dirname, join } from 'node:path';
import { expect } from '../../test-support/app/fixtures.ts';
import { openMousepad } from '../../test-support/desktop/apps.ts';
import { openThunderbird } from '../../test-support/desktop/mail.ts';
import { chore } from './chore.ts';
import { RIGHT, documents, filesIn, named, openProgram, printed, rowsOf } from './programs.ts';

chore('Osmo: a task is added with a priority @round3', {
  values: { summary: ['보고서 제출', '비품 주문'], priority: ['High', 'Low'] },
  open: (desktop) => openProgram(desktop, ['osmo'], 'Osmo'),
  async show(teacher, { summary, priority }) {
    await teacher.click('Tasks', 'tab');
    await teacher.click('New task', 'button');
    await teacher.type(summary);
    await teacher.click('Medium');
    await teacher.click(priority);
    await teacher.click('OK', 'button');
  },
  check({ summary, priority }, { data }) {
    const tasks = filesIn(data)['osmo/tasks_entries.xml'];
    expect(tasks.match(/(?<=<summary>)[^<]*/g)).toEqual([summary]);
    expect(tasks).toContain(`<priority>${['Low', 'Medium', 'High'].indexOf(priority)}<`);
  },
});

chore('Mousepad and Gnote: a message is copied into a new note @round3', {
  values: { title: ['전화 메모', '배송 안내'] },
  async open(desktop, take) {
    const text = take === 'shown' ? 'Please ring the landlord.' : 'The parcel comes on Monday before ten.';
    const notes = await openProgram(desktop, ['gnote'], 'Gnote');
    const editor = await openMousepad(desktop, { text, name: 'message.txt' });
    return { id: editor.id, data: notes.data, text, close: () => editor.close().then(notes.close) };
  },
  async show(teacher, { title }) {
    await teacher.press('Control_L', 'a');
    await teacher.press('Control_L', 'c');
    await teacher.holding('Alt_L', () => teacher.press('Tab'));
    await teacher.click('Add', 'button');
    await teacher.press('Control_L', 'a');
    await teacher.type(`${title}\n`);
    await teacher.press('Control_L', 'v');
    await teacher.click('All', 'tab');
  },
  check({ title }, { data, text }) {
    const notes = Object.values(filesIn(join(data, 'gnote'))).filter((note) => note.includes(`<title>${title}<`));
    expect(notes).toHaveLength(1);
    const content = notes[0].match(/<note-content.*<\/note-content>/s)[0];
    expect(content.replaceAll(/<.*?>/g, '').trim().split(/\n+/)).toEqual([title, text]);
  },
});

const RECEIPTS = {
  shown: ['hotel.txt', 'meals.txt', 'taxi.txt', 'train.txt'],
  played: ['flight.txt', 'fuel.txt', 'hotel.txt', 'parking.txt', 'taxi.txt', 'visa.txt'],
};

chore('Nautilus: a folder is packed into an archive @round3', {
  values: { trip: ['Busan', 'Tokyo'], name: ['claim-march', 'expenses-june'] },
  async open(desktop, take) {
    const trips = take === 'shown' ? ['Busan', 'Daegu'] : ['Berlin', 'Busan', 'Jeju', 'Tokyo'];
    const folder = documents(desktop, named(trips.flatMap((trip) => RECEIPTS[take].map((name) => `${trip}/${name}`))));
    return { ...(await openProgram(desktop, ['nautilus', folder], 'Documents')), names: RECEIPTS[take] };
  },
  async show(teacher, { trip, name }) {
    await teacher.click(trip, undefined, RIGHT);
    await teacher.click('Compress');
    await teacher.find('Create', 'button');
    await teacher.press('Control_L', 'a');
    await teacher.type(name);
    await teacher.click('Create', 'button');
  },
  check({ trip, name }, { folder, names }) {
    const packed = printed('unzip', '-Z1', join(folder, `${name}.zip`)).match(/.*\.txt/g);
    expect(packed.toSorted()).toEqual(names.map((each) => `${trip}/${each}`));
  },
});

chore('Thunderbird: an event is put in the calendar @round3', {
  values: { title: ['Budget review', 'Supplier visit'], place: ['Room 12', 'Main lobby'] },
  open: (desktop, take) => openThunderbird(desktop, { inbox: take === 'shown' ? ['Lunch'] : ['Invoice', 'Minutes'] }),
  async show(teacher, { title, place }) {
    await teacher.click('Calendar', 'button');
    await teacher.click('Enable', 'button');
    await teacher.click('New Event', 'button');
    await expect.poll(() => teacher.read()).toContain('Title: (focused)');
    await teacher.type(`${title}\t${place}`);
    await teacher.click('All day', 'checkbox');
    await teacher.click('Save and Close', 'button');
  },
  check({ title, place }, { folders }) {
    const path = join(dirname(folders), 'calendar-data/local.sqlite');
    // The flag of an event that lasts all day is 8.
    expect(rowsOf(path, 'select title, flags & 8 from cal_events')).toEqual([[title, 8]]);
    expect(rowsOf(path, "select value from cal_properties where key = 'LOCATION'")).toEqual([[place]]);
  },
});
