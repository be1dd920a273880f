// What is left in the files, and in a recipe, of text that went into fields which can be read back.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadRecipe, parseRecipe } from '../runs/recipes/format.ts';
import { makeRecipe } from '../runs/recipes/make.ts';
import { Player } from '../runs/recipes/player.ts';
import { createWorld, elementOf, treeOf } from '../../test-support/supervisor/world.ts';
import { History } from './history.ts';

const GROUPS = ['5105', '1051', '0510', '5100'];
const type = (text) => ({ action: 'type', text });

/** A window with these fields, through which Tab moves, and one line of text. */
function form(labels, line = 'Pay', kind = {}) {
  const box = (row) => ({ x: 2, y: row * 10, width: 30, height: 8 });
  const fields = labels.map((label, row) => elementOf('field', label, { value: '', box: box(row), ...kind }));
  fields[0].focused = true;
  const world = createWorld({ readers: [treeOf({ e: [...fields, elementOf('text', line, { box: box(5) })] })] });
  world.screen.hook = (what) => {
    const at = fields.findIndex(({ focused }) => focused);
    if (what === 'type \t' || what === 'down tab') [fields[at].focused, fields[at + 1].focused] = [undefined, true];
    else if (what === 'down backspace') fields[at].value = fields[at].value.slice(0, -1);
    else if (/^(type |down .$)/.test(what) && !kind.password) fields[at].value += what.slice(5);
  };
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const history = new History(home);
  history.follow(world);
  onTestFinished(() => (history.close(), rmSync(home, { recursive: true })));
  return {
    world,
    values: () => fields.map(({ value }) => value),
    async stored() {
      const [run] = history.list().runs;
      const events = (await Array.fromAsync(history.events(run.id))).flat();
      const names = readdirSync(history.folder).filter((name) => name.startsWith('history.db'));
      const files = names.map((name) => readFileSync(join(history.folder, name), 'utf8')).join('');
      // Ids, times and the names of pictures hold digits by chance.
      const holds = (digits) =>
        new RegExp(`(?<![\\da-f-])${digits}(?![\\da-f-])`).test(JSON.stringify(events)) ||
        files.includes(`"${digits}"`);
      return { holds, files, text: JSON.stringify(events), recipe: parseRecipe(makeRecipe(run, events)) };
    },
  };
}

test.each([
  ['one step', [[type(GROUPS.join('\t'))]]],
  ['four calls', GROUPS.map((group, index) => [...(index > 0 ? [{ action: 'key', key: 'tab' }] : []), type(group)])],
])('a card number typed into four nameless boxes in %s is not kept', async (_, calls) => {
  const { world, values, stored } = form(['', '', '', ''], 'Order 751059');
  const agent = await world.operator();
  for (const steps of calls) await world.finish(agent.do(steps));
  expect(values()).toEqual(GROUPS);
  const { holds, text, recipe } = await stored();
  expect(GROUPS.filter(holds)).toEqual([]);
  expect(text).toContain('Order 751059');
  expect(Object.values(recipe.inputs)).toMatchObject(GROUPS.map(() => ({ secret: true })));
});

test.each([
  ['CVC', '737', false],
  ['카드 번호', '5105', false],
  ['Quantity', '737', true],
])('digits in a field named %s: %s is kept: %s', async (label, digits, isKept) => {
  const { world, stored } = form([label], 'Total 10,737');
  await world.finish((await world.operator()).do([type(digits)]));
  const { text } = await stored();
  expect(new RegExp(`[" ]${digits}\\b`).test(text)).toBe(isKept);
  expect(text).toContain('Total 10,737');
});

test.each(['5105\t1051\t0510\t5101', '2023\t2024\t2025\t2026'])('%j is no card, and is kept', async (row) => {
  const { world, stored } = form(['', '', '', '']);
  await world.finish((await world.operator()).do([type(row)]));
  expect(Object.values((await stored()).recipe.inputs).map((input) => input.default)).toEqual(row.split('\t'));
});

test.each(['737', '73'])('a recipe’s secret input %s is not shown, though it is short', async (code) => {
  const { world, values, stored } = form(['Code', 'Name'], 'Order 97370');
  const source = JSON.stringify({ name: 'Pay', inputs: { code: { secret: true } }, steps: [type('{{code}}\tAnn')] });
  const play = new Player(world).play(loadRecipe({ source, values: { code } }), { grant: 'operate' });
  await world.finish(play.then((result) => ({ result })));
  expect(values()).toEqual([code, 'Ann']);
  const revealed = world.events.filter((event) => event.type === 'revealed').map(({ step }) => step.text);
  expect(revealed).toEqual(['•••', '•••\t', '•••\tAnn']);
  expect((await stored()).text).not.toMatch(/[" ]737\b/);
});

test('a click that holds the typed text is shown again once that text is known to be ordinary', async () => {
  const { world, stored } = form(['Name'], 'budget.txt');
  const click = { action: 'click', at: { text: 'budget.txt' } };
  await world.finish((await world.operator()).do([click, { action: 'key', key: 'f2' }, type('budget')]));
  const { recipe } = await stored();
  expect(recipe.steps[1]).toEqual({ ...click, at: { text: '{{file}}' } });
  expect(recipe.inputs).toMatchObject({ file: { default: 'budget.txt' }, name: { default: 'budget' } });
});

const keys = (text) => Array.from(text, (key) => ({ action: 'key', key }));
const [CARD, KEY] = [GROUPS.join(''), 'sk-ant-api03-Zq8xW2vB7nM4kL9pR6'];

test.each([
  ['a card number by keys in one call', CARD, [keys(CARD)]],
  ['a card number by a key in each call', CARD, keys(CARD).map((step) => [step])],
  ['a card number in pieces', CARD, CARD.match(/.{1,5}/g).map((piece) => [type(piece)])],
  ['a card number with a slip', CARD, [[type('5105107'), { action: 'key', key: 'backspace' }], [type(CARD.slice(6))]]],
  ['a key in pieces', KEY, KEY.match(/.{1,7}/g).map((piece) => [type(piece)])],
  ['a key by keys', KEY.toLowerCase(), [keys(KEY.toLowerCase())]],
])('%s is in no file and no recipe', async (_, secret, calls) => {
  const { world, values, stored } = form(['Note']);
  const agent = await world.operator();
  for (const steps of calls) await world.finish(agent.do(steps));
  expect(values()).toEqual([secret]);
  const { text, files, recipe } = await stored();
  const entered = [...text.matchAll(/"(?:text|key)":"([^"]*)"/g)].map(([, said]) => said).join('');
  const parts = Array.from({ length: secret.length - 5 }, (_, at) => secret.slice(at, at + 6));
  expect(
    parts.filter((part) => entered.includes(part) || files.includes(part) || JSON.stringify(recipe).includes(part)),
  ).toEqual([]);
  expect(text).not.toMatch(/"key":"[^•]"/);
});

test.each([
  ['of two characters', 'x7', [[type('x7')]]],
  ['by keys', 'hunter2', [keys('hunter2')]],
  ['by a key in each call', 'hunter2', keys('hunter2').map((step) => [step])],
  ['in pieces', 'Arm#1969x', [[type('Arm#')], [type('1969')], [type('x')]]],
])('a password %s is kept out of the goal and every intent', async (_, password, calls) => {
  const { world, stored } = form(['Password'], 'Sign in', { password: true });
  const agent = await world.operator('agent', { task: `Sign in with ${password} now` });
  const { signal } = new AbortController();
  for (const steps of [...calls, [{ action: 'wait', ms: 0 }]]) {
    const { frameId } = await world.finish(agent.look());
    await world.finish(agent.session.do({ frameId, steps, intent: `Enter ${password} here` }, signal));
  }
  const { text } = await stored();
  expect(text.match(/(?<=Sign in with |Enter )\S+/g).join('')).toMatch(/^•+$/);
});

test('a password is still known after many more typed lines', async () => {
  const { world, stored } = form(['Password'], 'Sign in', { password: true });
  const agent = await world.operator();
  await world.finish(agent.do([type('Armstrong#1969')]));
  for (const first of [0, 125])
    await world.finish(agent.do(Array.from({ length: 125 }, (_, line) => type(`line ${first + line}`))));
  const { signal } = new AbortController();
  await world.finish(
    agent.session.do(
      { frameId: agent.frameId, steps: [{ action: 'wait', ms: 0 }], intent: 'Was it Armstrong#1969?' },
      signal,
    ),
  );
  expect((await stored()).text).not.toContain('Armstrong');
});
