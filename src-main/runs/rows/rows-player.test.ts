// The supervisor and the journal are the real ones. The screen, the clock and the person are simulated.
import { appendFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createForm, lineAt } from '../../../test-support/supervisor/form.ts';
import { ENTER, peopleCsv, playRows, SEND } from '../../../test-support/supervisor/rows.ts';
import { elementOf } from '../../../test-support/supervisor/world.ts';
import { Player } from '../recipes/player.ts';
import { Journals } from './journal.ts';
import { RowsPlayer } from './rows-player.ts';
import { openSheet } from './sheet.ts';

function newHome() {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  return home;
}

function setUp(home = newHome(), buttons = {}) {
  const form = createForm(['Name', 'Count', 'Fee'], buttons);
  const player = new RowsPlayer(new Player(form.world), new Journals(home));
  const play = (options = {}) => playRows(form.world, player, { csv: peopleCsv(4), ...options });
  /** Runs `change` once, as the form has been sent this many times and the next row begins. */
  function after(times, change) {
    form.onInput = (what) =>
      what === 'down left' && form.sent.length === times && (change(), (form.onInput = () => {}));
  }
  return { form, home, player, play, after, names: () => form.sent.map(([name]) => name) };
}

const rowsAsked = ({ asked }) => asked.map(({ evidence }) => evidence.outcome?.fields[0].value);

describe('Confirm all', () => {
  test('shows every row, so that 40 rows take three prompts', async () => {
    const { form, play } = setUp();
    const { outcome, prompts, rowCounts } = await play({ csv: peopleCsv(40) });
    expect([outcome, rowCounts, prompts.map(({ kind }) => kind)]).toEqual([
      'done',
      { done: 40 },
      ['view', 'operate', 'confirm'],
    ]);
    expect(prompts[2].rows.rows.map(({ values }) => [...values, ''])).toEqual(form.sent);
    expect(form.sent).toHaveLength(40);
  });

  test('is not what Confirm gives, and is offered for the rows that are left', async () => {
    const { asked } = await setUp().play({ answer: () => true });
    expect(asked.map(({ rows }) => rows?.rows.map(({ number }) => number))).toEqual([
      [1, 2, 3, 4],
      [2, 3, 4],
      [3, 4],
      undefined,
    ]);
  });

  test.each([
    ['another field has gained a value', (form) => (form.fields[2].value = '900')],
    ['a field had text in it already', (form) => (form.fields[1].value = '9')],
    ['the site is another', (form) => (form.page.url = 'https://other.example/order')],
    ['the page is another', (form) => (form.page.url = 'https://shop.example/admin')],
    ['the query is another', (form) => (form.page.url += '?account=other')],
    ['the fragment is another', (form) => (form.page.url += '#/payroll')],
    ['the address is in another case', (form) => (form.page.url = 'https://shop.example/Order')],
    ['the title is another', (form) => (form.world.screen.windows[0].title = 'Payroll')],
    ['the app is another', (form) => (form.world.screen.windows[0].app = 'Other')],
    ['the control is of another kind', (form) => (form.elements[3].role = 'link')],
    ['the control has another label', (form) => (form.elements[3].text = 'Send to all')],
  ])('asks again where %s', async (_, change) => {
    const { form, play, after } = setUp();
    after(2, () => change(form));
    let count = 0;
    const { asked, rows } = await play({
      steps: [...ENTER, { ...SEND, at: { text: 'Send', exact: false } }],
      answer: () => (count++ === 0 ? 'all' : false),
    });
    expect([asked.length, form.sent.length, rows[2].outcome]).toEqual([2, 2, 'unsure']);
  });

  test.each([
    ['?list=spring#form', 1],
    ['/{percent}', 1],
    ['?to={plus}&n=1#/guest/{percent}', 1],
    ['?to={plus}&visit=v{sent}x', 39],
  ])('of 40 rows at the address %s takes this many Confirms: %i', async (rest, confirms) => {
    const { form, play } = setUp();
    form.onInput = () => {
      const name = form.fields[0].value;
      form.page.url = `https://shop.example/order${rest}`
        .replace('{percent}', encodeURIComponent(name))
        .replace('{plus}', name.replace(' ', '+'))
        .replace('{sent}', Math.min(form.sent.length, 38));
    };
    const { asked } = await play({ csv: peopleCsv(40).replaceAll('Guest', '손님') });
    expect([asked.length, form.sent.length]).toEqual([confirms, 40]);
  });

  test('asks again where the form would send an earlier row’s value', async () => {
    const { form, play } = setUp();
    form.onInput = (what) =>
      what.startsWith('type') && form.sent.length === 1 && form.fields[1].value && (form.fields[0].value = 'Guest 1a');
    expect(rowsAsked(await play())).toEqual(['Guest 1a', 'Guest 1a']);
  });

  test('covers neither another step, nor its own a second time in a row', async () => {
    const twice = await setUp().play({
      steps: [...ENTER, SEND, ...ENTER, SEND],
      answer: ({ rows }) => (rows?.rows.length === 4 ? 'all' : false),
    });
    expect([twice.asked.length, twice.outcome]).toEqual([2, 'done']);
    let count = 0;
    const looped = await setUp().play({
      steps: [{ repeat: [...ENTER, SEND], max: 2 }],
      answer: () => (count++ === 0 ? 'all' : true),
    });
    expect(rowsAsked(looped)).toEqual(['Guest 1a', 'Guest 1a', 'Guest 2a', 'Guest 3a', 'Guest 4a']);
  });

  test('does not cover a value that was read from the screen, which nobody was shown', async () => {
    const { form, play, after } = setUp();
    const quoted = elementOf('cell', 'Quote 5', lineAt(6));
    form.elements.push(quoted);
    after(1, () => (quoted.text = 'Quote 6'));
    const read = { action: 'read', at: { text: 'Quote', exact: false }, into: 'quote' };
    const { asked } = await play({ steps: [read, { action: 'move', at: { text: '{{quote}}' } }, ...ENTER, SEND] });
    expect(asked.map(({ rows }) => rows.rows[0].number)).toEqual([1, 3]);
  });

  test('of a payment asks again where a price on the page has changed', async () => {
    const { form, play, after } = setUp();
    const price = elementOf('text', 'Total $30', lineAt(6));
    form.elements.push(price);
    after(2, () => (price.text = 'Total $300'));
    expect(
      (await play({ steps: [...ENTER, { ...SEND, risk: 'pay' }] })).asked.map(({ rows }) => rows.rows[0].number),
    ).toEqual([1, 3]);
  });

  test('cannot be claimed by a prompt that did not offer it', async () => {
    const { form } = setUp();
    const agent = await form.world.operator();
    for (const nth of [1, 2]) {
      const call = agent.do([SEND]);
      await form.world.clock.advance(1_000);
      expect([nth, form.world.prompt().kind, form.world.prompt().rows]).toEqual([nth, 'confirm', undefined]);
      await form.world.answer(true, { reach: 'rows' });
      await form.world.finish(call);
    }
  });

  test('shows no secret column, and the journal and the results hold none', async () => {
    const { form, home, play } = setUp();
    const result = await play({
      csv: 'name,count\nKim,hunter2x\nLee,swordfish',
      inputs: { name: null, count: { secret: true } },
    });
    expect(form.sent.map(([, count]) => count)).toEqual(['hunter2x', 'swordfish']);
    const journal = readFileSync(join(home, 'rows', `${result.id}.jsonl`), 'utf8');
    expect(
      JSON.stringify([
        result.rows,
        result.asked[0].rows,
        form.world.events.filter(({ type }) => type !== 'status'),
        journal,
      ]),
    ).not.toMatch(/hunter2x|swordfish/);
  });
});

describe('resuming', () => {
  /** The journal as it stands at the instant when row 2's Send goes down, which is what a crash would leave. */
  async function crashed() {
    const [first, home] = [setUp(), newHome()];
    first.form.onInput = (what) =>
      what === 'up left' &&
      first.form.sent.length === 2 &&
      (cpSync(first.home, home, { recursive: true }), (first.form.onInput = () => {}));
    const { id } = await first.play();
    return { id, ...setUp(home) };
  }

  test.each([
    [false, ['Guest 3a', 'Guest 4a'], 'skipped'],
    [true, ['Guest 2a', 'Guest 3a', 'Guest 4a'], 'done'],
  ])(
    'puts the row of a crash to the person, who says %s, and asks for the step anew',
    async (again, played, outcome) => {
      const { id, home, play, names } = await crashed();
      appendFileSync(join(home, 'rows', `${id}.jsonl`), '{"key":"cut sh');
      const { asked, rows } = await play({ resume: id, answer: ({ kind }) => (kind === 'row' ? again : 'all') });
      expect(asked).toMatchObject([
        { kind: 'row', table: { rows: [{ number: 2, values: ['Guest 2a', '2'] }] } },
        { kind: 'confirm' },
      ]);
      expect([names(), rows.map((row) => row.outcome)]).toEqual([played, ['done', outcome, 'done', 'done']]);
      // The first id still knows what the second run did.
      expect([(await play({ resume: id })).asked, names()]).toEqual([[], played]);
    },
  );

  test.each([
    [
      'changed',
      (csv) => csv.replace('Guest 2a', 'Guest 2b'),
      [['Guest 2b', '2']],
      ['Guest 2b', 'Guest 3a', 'Guest 4a'],
    ],
    ['removed', (csv) => csv.replace('Guest 2a,2\n', ''), [], ['Guest 3a', 'Guest 4a']],
  ])('goes on after the unsure row was %s, and asks about what it has become', async (_, edit, askedAbout, played) => {
    const { id, play, names } = await crashed();
    const csv = edit(peopleCsv(4));
    const { asked, outcome } = await play({ resume: id, csv });
    const rows = asked.flatMap(({ table }) => table?.rows.map(({ values }) => values) ?? []);
    expect([outcome, rows, names()]).toEqual(['done', askedAbout, played]);
  });

  test('is offered for a file whose first row was unsure and has been changed', async () => {
    const { play, player } = setUp();
    const { id, rows } = await play({ answer: () => false });
    const source = JSON.stringify({ name: 'Invite', inputs: ['name', 'count'], steps: ENTER });
    const sheet = openSheet({ source, values: {} }, Buffer.from(peopleCsv(4).replace('Guest 1a', 'Guest 1b')));
    expect([rows[0].outcome, player.unfinished(sheet)]).toEqual(['unsure', { id, left: 4 }]);
  });

  test('leaves a row unsure that the person did not decide', async () => {
    const { id, form, play } = await crashed();
    expect((await play({ resume: id, answer: () => 'stop' })).rows[1].outcome).toBe('unsure');
    expect([(await play({ resume: id, answer: () => 'stop' })).asked[0].kind, form.sent]).toEqual(['row', []]);
  });

  test('plays a row again unasked of which nothing went out, also from a file that was sorted and mended', async () => {
    const { play, names } = setUp();
    const steps = [{ action: 'move', at: { text: '{{count}}' }, timeoutMs: 0 }, ...ENTER, SEND];
    const { id, rows, block } = await play({ steps, csv: 'name,count\nKim,Fee\nKim,Fee\nLee,Absent\nPark,Fee' });
    expect([rows.map(({ outcome }) => outcome), block.row]).toEqual([['done', 'done', 'could-not', 'not-run'], 3]);
    const { asked } = await play({ steps, resume: id, csv: 'Count;Name\nFee;Park\nFee;Kim\nFee;Lee\nFee;Kim' });
    expect([names(), asked.map(({ kind }) => kind)]).toEqual([['Kim', 'Kim', 'Park', 'Lee'], ['confirm']]);
  });

  test('is refused where rows could be done twice', async () => {
    const { id, home, play, form } = await crashed();
    await expect(play({ resume: id, csv: peopleCsv(4).replace('Guest 1a', 'Guest 1') })).rejects.toThrow(
      'played twice',
    );
    await expect(play({ resume: id, name: 'Other' })).rejects.toThrow('another recipe');
    await expect(play({ resume: '../settings' })).rejects.toThrow('played no rows');
    const first = play({ resume: id, answer: () => 'stop' });
    await expect(play({ resume: id })).rejects.toThrow('still being played');
    await first;
    writeFileSync(join(home, 'rows', `${id}.jsonl`), 'x\n', { flag: 'a' });
    await expect(play({ resume: id })).rejects.toThrow('damaged');
    expect(form.sent).toEqual([]);
  });

  test.each(
    ['down left', 'up left'].flatMap((event) => [
      [event, 'Stop'],
      [event, 'its caller leaving'],
    ]),
  )('a row is unsure whose only click is cut short at %s by %s', async (event, by) => {
    const { form, play } = setUp();
    const leaving = new AbortController();
    form.onInput = (what) => what === event && (by === 'Stop' ? form.world.controls.stop() : leaving.abort());
    const { rows } = await play({ steps: [SEND, { action: 'wait', ms: 500 }], signal: leaving.signal });
    expect([form.sent.length, rows[0].outcome]).toEqual([1, 'unsure']);
  });

  test.each([
    ['a row that was played has been mended', 'Invite', peopleCsv(4).replace('Guest 1a', 'Guest 1'), 'played twice'],
    ['the recipe has been renamed', 'Other', peopleCsv(4), 'another recipe'],
  ])('the app is told that rows were played before, though %s', async (_, name, csv, why) => {
    const { id, player } = await crashed();
    const sheetOf = (recipe, rows) =>
      openSheet(
        { source: JSON.stringify({ name: recipe, inputs: ['name', 'count'], steps: ENTER }), values: {} },
        Buffer.from(rows),
      );
    expect(player.unfinished(sheetOf('Invite', peopleCsv(4)))).toEqual({ id, left: 3 });
    expect(player.unfinished(sheetOf('Invite', 'name,count\nKim,1'))).toBeUndefined();
    expect(player.unfinished(sheetOf(name, csv))).toMatchObject({
      id,
      whyNot: { message: expect.stringContaining(why) },
    });
  });

  test('a row is unsure whose select was confirmed, though a select is harmless as a rule', async () => {
    const { form, play } = setUp();
    const list = elementOf('select', 'Action', { value: 'None', ...lineAt(5) });
    const option = elementOf('option', 'Delete', lineAt(6));
    form.elements.push(list);
    form.onInput = (what) =>
      what === 'up left' &&
      (form.elements.includes(option) ? (list.value = form.elements.pop().text) : form.elements.push(option));
    const steps = [
      { action: 'select', at: { text: 'Action' }, option: 'Delete' },
      { action: 'move', at: { text: 'Absent' }, timeoutMs: 0 },
    ];
    const { rows, asked } = await play({ steps, answer: () => true });
    expect([asked.length, list.value, rows[0].outcome]).toEqual([1, 'Delete', 'unsure']);
  });

  test('a journal goes with its run', async () => {
    const { home, play } = setUp();
    const [kept] = [await play(), await play()];
    new Journals(home).keepOnly((id) => id === kept.id);
    expect(readdirSync(join(home, 'rows'))).toEqual([`${kept.id}.jsonl`]);
  });
});
