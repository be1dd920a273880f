import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { autocompletePage, codePage, FIELDS, LISTS, sortablePage } from '../../../test-support/browser/field-pages.ts';
import { click, createRig, type } from '../../../test-support/browser/rig.ts';
import { serve } from '../../../test-support/browser/site.ts';

const CODE = 'if (a) {\n        b("한");\n\n c();\n    }';
let rig, site, agent;
let count = 0;

beforeAll(async () => {
  rig = createRig();
  site = await serve({});
  agent = await rig.agent({ mode: 'text' });
});
beforeEach(() => void Object.assign(rig.person, { confirms: [], saysYes: true }));
afterAll(async () => {
  await rig.close();
  site.close();
});

const fill = (at, text) => ({ action: 'fill', at: at && { text: at }, text });
const select = (at, option) => ({ action: 'select', at: { text: at }, option });
const risks = () => rig.person.confirms.map(({ risk }) => risk);

/** Opens a page and runs steps in it. `held` is what the page then makes of the expression. */
async function inPage(html, expression, ...steps) {
  const path = `/${++count}`;
  const report = `addEventListener('keydown', ({ key }) => key === 'F3' && (document.title = encodeURIComponent(JSON.stringify(${expression}))), true)`;
  site.pages[path] = `<!doctype html><title>Page</title>${html}<script>${report}</script>`;
  await agent.open(site.url + path);
  const result = await agent.do(...steps);
  const { front } = await agent.do({ action: 'key', key: 'f3' });
  return {
    ...result,
    states: result.steps.map(({ state }) => state),
    held: JSON.parse(decodeURIComponent(front.title)),
  };
}

test('fills each kind of field, unasked, and reads it back', async () => {
  const values = { Name: '김 "x"', Born: '2027-01-15', Starts: '14:30', Volume: '73', Notes: CODE };
  const steps = [...Object.entries(values).map(([at, text]) => fill(at, text)), fill('Letter', 'one\n  two')];
  const { held, states } = await inPage(
    FIELDS,
    '[who, day, starts, volume, notes].map((each) => each.value)',
    ...steps,
  );
  expect([held, states, risks()]).toEqual([Object.values(values), steps.map(() => 'verified'), []]);
});

test('leaves each checkbox in the given state, and clicks only those that are in the other', async () => {
  const html = `<script>clicks = []</script><form onchange="clicks.push(event.target.id)">
    <label><input id=a type=checkbox> Gift</label><label><input id=b type=checkbox checked> Express</label>
    <label><input id=c type=checkbox checked> News</label></form>`;
  const steps = [fill('Gift', 'true'), fill('Express', 'true'), fill('News', 'false')];
  const { held, states } = await inPage(html, '[a.checked, b.checked, c.checked, clicks]', ...steps);
  expect([held, states]).toEqual([[true, true, false, ['a', 'c']], steps.map(() => 'verified')]);
});

test('clears a field by real input, and says what a field has made of a text', async () => {
  const html = `<label>Note <input value=old oninput="isReal = event.isTrusted"></label>
    <label>Phone <input oninput="value = value.replace(/^(\\d{3})(\\d)/, '$1-$2')"></label><label>Code <input maxlength=3></label>`;
  const result = await inPage(html, 'isReal', fill('Note', ''), fill('Phone', '0101234'), fill('Code', 'abcdef'));
  expect(result).toMatchObject({ held: true, states: ['verified', 'sent', 'unknown'], block: { reason: 'no-effect' } });
  expect(result.notes.join()).toContain('"010-1234"');
  expect(result.block.next).toContain('holds "abc"');
});

test.each(['textarea', 'contenteditable'])('code keeps its indents in an editor of the %s kind', async (kind) => {
  const { held, states } = await inPage(codePage(kind), 'editor.getValue()', fill(undefined, CODE));
  expect([held, states]).toEqual([CODE, ['verified']]);
  if (kind === 'textarea') expect(risks()).toEqual(['overwrite']);
});

test('type says that an editor has indented the text', async () => {
  const html = `<textarea aria-label=Code rows=12 onkeyup="event.key === 'Enter' && (value += '  ')"></textarea>`;
  const { states, notes } = await inPage(html, '0', click('Code'), type('a\nb'));
  expect([states[1], notes.join()]).toEqual(['sent', expect.stringContaining('"a\\n  b"')]);
});

test('type goes on where a field hands its keys on and is emptied at once', async () => {
  const html = `<pre id=screen_>&gt; </pre><input autofocus style="opacity: 0" oninput="screen_.append(value); value = ''"
    onkeydown="if (event.key === 'Enter') ran = screen_.textContent">`;
  const { block, held } = await inPage(html, 'window.ran', type('status\n'));
  expect([block, held]).toEqual([undefined, '> status']);
});

test('selects from each kind of list by its label, and prefers a whole label', async () => {
  const steps = Object.entries({ Country: 'Guinea', Seat: 'Row 55', Floor: 'Five', Fruit: 'Peach' }).map(
    ([at, option]) => select(at, option),
  );
  const { held, states } = await inPage(LISTS, '[country.value, seat.value, floor.value, fruit.textContent]', ...steps);
  expect([held, states, risks()]).toEqual([steps.map(({ option }) => option), steps.map(() => 'verified'), []]);
});

test('lists the options where there is no such one, and closes the list', async () => {
  const { block, held } = await inPage(LISTS, 'country.value', select('Country', 'Peru'));
  expect([block.reason, held]).toEqual(['not-found', 'Chad']);
  expect(block.next).toContain('"Chad", "Guinea-Bissau", "Guinea"');
});

test('selects a suggestion of a field that searches', async () => {
  const { held, states } = await inPage(autocompletePage(), 'window.picked', select('Town', 'Parma'));
  expect([held, states]).toEqual(['Parma', ['verified']]);
});

test('a drag from the middle of one row to the middle of the next swaps them, down and up', async () => {
  const drag = (at, to) => ({ action: 'drag', at: { text: at }, to: { text: to } });
  const steps = [drag('Alpha', 'Bravo'), drag('Delta', 'Charlie')];
  const { held } = await inPage(sortablePage(['Alpha', 'Bravo', 'Charlie', 'Delta']), 'rows.innerText', ...steps);
  expect(held).toBe('Bravo\nAlpha\nDelta\nCharlie');
});
