// read, if and repeat, and whole labels. The supervisor is the real one. The screen and the clock are simulated.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createForm, lineAt } from '../../../test-support/supervisor/form.ts';
import { createWorld, elementOf } from '../../../test-support/supervisor/world.ts';
import { History } from '../../history/history.ts';
import { historyServices } from '../../history/services.ts';
import { loadRecipe, parseRecipe } from './format.ts';
import { makeRecipe } from './make.ts';
import { Player } from './player.ts';

const OPERATE = { grant: 'operate', unattended: true };
const click = (text, more = {}) => ({ action: 'click', at: { text, ...more } });
const read = (text, into = 'value', more = {}) => ({ action: 'read', at: { text }, into, timeoutMs: 0, ...more });
const type = (text) => ({ action: 'type', text });
const branch = (condition, yes, no) => ({ if: condition, then: yes, else: no }); // oxlint-disable-line no-thenable

function start(world, steps, options = OPERATE) {
  const recipe = loadRecipe({ source: JSON.stringify({ name: 'Test', steps }, null, 1), values: {} });
  return new Player(world).play(recipe, options).then((result) => ({ result }));
}
const play = (world, steps, options) => world.finish(start(world, steps, options));

function withValue(value, kind = {}) {
  const form = createForm(['From', 'To']);
  Object.assign(form.fields[0], { value, ...kind });
  return form;
}

describe('read', () => {
  test('gives later steps and the caller a value, and needs View alone', async () => {
    const { world, fields } = withValue('007 {{value}}');
    expect((await play(world, [read('From')], { grant: 'view', unattended: true })).outputs).toEqual({
      value: '007 {{value}}',
    });
    expect((await play(world, [read('From'), click('To'), type('#{{value}}')])).outcome).toBe('done');
    expect(fields[1].value).toBe('#007 {{value}}');
  });

  test('asks in the name of the program that gets the value, and gives it none after a no', async () => {
    const { world } = withValue('private');
    const playing = start(world, [read('From')], { by: { kind: 'shell', name: 'shell' } });
    await world.clock.advance(10);
    expect(world.prompt()).toMatchObject({ kind: 'view', task: { client: { kind: 'shell' } } });
    await world.answer(false);
    expect(JSON.stringify(await world.finish(playing))).not.toMatch(/private|outputs/);
  });

  test.each([
    [{ password: true, value: undefined }],
    [{ text: 'Password', value: 'shown in clear' }],
    [{ value: '••••••' }],
  ])('never reads %j', async (kind) => {
    const { world, fields } = withValue('', kind);
    const { block, outputs, rest } = await play(world, [read(fields[0].text)]);
    expect([block.reason, outputs, rest]).toEqual(['off-limits', {}, undefined]);
    expect(JSON.stringify(world.events)).not.toContain('shown in clear');
  });

  test.each([[{ text: 'Password' }], [[5, 8]]])(
    'never reads a field that a caption calls a password, at %j',
    async (at) => {
      const { world, elements } = createForm([]);
      elements.push(
        elementOf('text', 'Password', lineAt(0)),
        elementOf('field', '', { value: 'shown in clear', ...lineAt(1) }),
      );
      const { block, outputs } = await play(world, [read('', 'value', { at })]);
      expect([block?.reason, outputs]).toEqual(['off-limits', {}]);
    },
  );

  test('reads nothing of an app that the task was not given', async () => {
    const { world } = withValue('private');
    const result = await play(world, [read('From')], { ...OPERATE, apps: ['Browser'] });
    expect([result.block.reason, result.outputs]).toEqual(['off-limits', {}]);
  });

  test('takes a cell by its row and its column’s heading', async () => {
    const { world, elements } = createForm([]);
    const parent = { role: 'table', text: '', ...lineAt(2), ref: 'table' };
    const table = [
      ['Route', 'Kind', 'Fare', 'Password'],
      ['Route 5', 'Express', '100'],
      ['Route 57', '', '4,800', 'hunter2'],
    ];
    for (const [row, cells] of table.entries())
      for (const [column, text] of cells.entries())
        if (text) elements.push(elementOf('cell', text, { parent, cell: { row, column }, ...lineAt(2 + row) }));
    const steps = [read('Route 57', 'fare', { column: 'Fare' }), read('Route 57', 'kind', { column: 'Kind' })];
    expect((await play(world, steps)).outputs).toEqual({ fare: '4,800', kind: '' });
    expect((await play(world, [read('Route 57', 'key', { column: 'Password' })])).block?.reason).toBe('off-limits');
  });

  test.each([
    ['a\nb', type('{{value}}')],
    ['a\tb', type('{{value}}')],
    ['no field has the focus', type('{{value}}')],
    ['a\u001B', { action: 'fill', text: '{{value}}' }],
    ['../.bashrc', { action: 'open', file: '~/out/{{value}}' }],
  ])('%j is never more than text in %j', async (value, step) => {
    const { world } = withValue(value);
    expect((await play(world, [read('From'), step])).block).toMatchObject({ reason: 'invalid', step: 2 });
    expect(world.input()).toEqual([]);
  });

  test.each([
    ['=WEBSERVICE("x")', '{{value}}', 'could-not'],
    ['1)+WEBSERVICE(A1', '=SUM({{value}})', 'could-not'],
    ['WEBSERVICE(A1)', '+{{value}}', 'could-not'],
    ['a/=WEBSERVICE(A1)', '{{value.name}}', 'could-not'],
    ['WEBSERVICE(A1)', ['=1+', '{{value}}'], 'could-not'],
    ['Kim', ['=1+1\t', '{{value}}'], 'done'],
    ['Kim', '=1+1\t{{value}}', 'done'],
    ['12', '=SUM({{value}})', 'done'],
    ['-12.5', '{{value}}', 'done'],
  ])('%j, typed as %j into a sheet: %s', async (value, text, outcome) => {
    const { world } = withValue(value);
    world.screen.windows[0].app = 'LibreOffice Calc';
    expect((await play(world, [read('From'), ...[text].flat().map(type)])).outcome).toBe(outcome);
    expect(world.input().join('')).not.toContain('W');
  });

  test('is in the app’s history and in a recipe made from it, and not in history show', async () => {
    const { world } = withValue('Order 4471');
    const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
    const history = new History(home);
    history.follow(world);
    onTestFinished(() => (history.close(), rmSync(home, { recursive: true })));
    const { id } = await play(world, [read('From'), click('To'), type('{{value}}')]);
    expect((await history.story(id)).entries).toContainEqual(
      expect.objectContaining({ type: 'read', value: 'Order 4471' }),
    );
    const shown = JSON.stringify(await historyServices(history)['history:show'](id));
    expect([shown.includes('Order 4471'), shown.includes('{{value}}')]).toEqual([false, true]);
    const made = parseRecipe(makeRecipe(history.find(id), (await Array.fromAsync(history.events(id))).flat()));
    expect([made.inputs, made.steps[0].into, made.steps.at(-1).text]).toEqual([{}, 'value', '{{value}}']);
  });
});

describe('the history commands', () => {
  async function recorded(values, steps) {
    const { world, fields } = createForm(['From', 'Other', 'To']);
    for (const [at, value] of values.entries()) fields[at].value = value;
    const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
    const history = new History(home);
    history.follow(world);
    onTestFinished(() => (history.close(), rmSync(home, { recursive: true })));
    const { id } = await play(world, steps);
    const services = historyServices(history);
    const found = async (text) => (await services['history:list']({ text })).total;
    return { shown: JSON.stringify(await services['history:show'](id)), found };
  }

  test.each([
    ['one that holds another', ['o', 'Kestrel o'], [read('From', 'a'), read('Other', 'b')], '{{b}}'],
    ['the last part of a path', ['/a/Kestrel.pdf'], [read('From', 'a')], '{{a.name}}'],
    ['one that the record partly conceals', ['Kestrel 4242424242424242'], [read('From', 'a')], '{{a}}'],
  ])('give nothing of a reading: %s', async (_, values, reads, text) => {
    const { shown, found } = await recorded(values, [
      ...reads,
      click('To'),
      type(text),
      { action: 'key', key: 'home' },
    ]);
    expect(shown).not.toContain('Kestrel');
    expect([await found('kestr'), await found('test')]).toEqual([0, 1]);
  });
});

describe('if and repeat', () => {
  /** Each click on Next turns a page, and the last one says so. */
  function pager(last) {
    const state = { page: 1 };
    const form = createForm(['Note'], {
      Next: () => ++state.page === last && form.elements.push(elementOf('text', 'The end', lineAt(5))),
    });
    if (last === 1) form.elements.push(elementOf('text', 'The end', lineAt(5)));
    return { ...form, state };
  }

  test.each([
    [1, { text: 'The end' }, 'yes'],
    [9, { text: 'The end' }, 'no'],
    [9, { gone: 'The end' }, 'yes'],
    [9, { title: 'Editor' }, 'yes'],
    [9, { title: 'Other' }, 'no'],
  ])('on a list of %i pages, if %j types %s', async (last, condition, typed) => {
    const { world, fields } = pager(last);
    expect((await play(world, [click('Note'), branch(condition, [type('yes')], [type('no')])])).outcome).toBe('done');
    expect(fields[0].value).toBe(typed);
  });

  test('a window that cannot be read takes neither branch', async () => {
    const world = createWorld({ ocr: { read: () => Promise.reject(new Error('no memory')), warm() {} } });
    const { block } = await play(world, [branch({ text: 'The end' }, [type('a')], [type('b')])]);
    expect([block.reason, world.input()]).toEqual(['unreadable', []]);
  });

  test.each([
    [1, 1, undefined],
    [4, 4, undefined],
    [9, 4, 'no-effect'],
  ])('with %i pages and a max of 3, it ends on page %i', async (last, page, reason) => {
    const { world, state } = pager(last);
    const { block } = await play(world, [{ repeat: [click('Next')], until: { text: 'The end' }, max: 3 }]);
    expect([state.page, block?.reason]).toEqual([page, reason]);
  });

  test('a block within a loop has the number and the line of its own step', async () => {
    const { world } = pager(9);
    const steps = [click('Note'), { repeat: [click('Next'), { ...click('Absent'), timeoutMs: 0 }], max: 2 }];
    expect(await play(world, steps)).toMatchObject({ block: { step: 4, line: 18 }, steps: { total: 4 } });
  });
});

describe('a target', () => {
  const line = (text, x, y) => ({
    text,
    box: { x, y, width: text.length, height: 4 },
    glyphs: Array.from(text, (_, at) => ({ x: x + at, y, width: 1, height: 4 })),
  });

  test('that is only part of a label stops with the mend, unless it says exact: false', async () => {
    let pressed = 0;
    const { world } = createForm([], { 'Next page': () => pressed++ });
    const { block } = await play(world, [click('Next')]);
    expect([block.reason, block.message, pressed]).toEqual([
      'not-found',
      expect.stringMatching(/"Next page".*exact: false/),
      0,
    ]);
    expect([(await play(world, [click('Next', { exact: false })])).outcome, pressed]).toEqual(['done', 1]);
  });

  test.each([
    ['junk.tmp', [line('KEEP not junk.tmp.docx', 2, 20)], 'not-found'],
    ['junk.tmp', [line('KEEP not junk.tmp', 2, 20)], 'not-found'],
    ['junk.tmp', [line('KEEP this, do not lose', 2, 20), line('junk.tmp', 9, 25)], 'not-found'],
    ['junk.tmp', [line('a longer name.txt', 2, 20), line('junk.tmp', 2, 25)], undefined],
    ['junk.tmp', [line('a.txt     junk.tmp', 2, 20)], undefined],
    ['Next', [line('Next page', 2, 20)], undefined],
  ])('%s among the pixels %j is %s', async (text, lines, reason) => {
    const world = createWorld({ ocr: { read: async () => ({ lines, unread: [], limits: [] }), warm() {} } });
    expect((await play(world, [{ action: 'move', at: { text } }])).block?.reason).toBe(reason);
  });

  test('is written by role, whole label and container, and what was chosen becomes an input', async () => {
    const { world, elements } = createForm([], { 'Next page': () => {} });
    const inside = (role, text, nth) => ({ parent: { role, text, ref: role, ...lineAt(nth) }, ...lineAt(nth) });
    elements.push(
      elementOf('button', 'Back', inside('toolbar', '', 2)),
      elementOf('button', 'Back', inside('form', 'Payee', 3)),
      elementOf('cell', 'report 3.pdf', lineAt(4)),
      elementOf('cell', 'Kim, Old offer, 9:30', lineAt(5)),
    );
    const agent = await world.operator();
    await world.finish(agent.do([click('next'), click('Back', { nth: 2 }), click('report'), click('Old offer')]));
    const events = world.events.filter(({ type: kind }) => kind !== 'status' && kind !== 'answered');
    const { steps, inputs } = parseRecipe(makeRecipe({ goal: 'Test', outcome: 'ended' }, events));
    expect(steps.slice(1)).toEqual([
      click('Next page', { role: 'button' }),
      click('Back', { role: 'button', in: 'form' }),
      click('{{file}}', { role: 'cell' }),
      click('{{choice}}', { role: 'cell' }),
    ]);
    expect(inputs).toMatchObject({ file: { default: 'report 3.pdf' }, choice: { default: 'Old offer' } });
  });
});
