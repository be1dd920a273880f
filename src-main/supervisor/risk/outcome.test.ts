// Pages in a real browser, read by the real page reader.
import { expect, test } from 'vitest';
import { centre } from '../../../src-shared/geometry.ts';
import { setUpPageReader } from '../../../test-support/browser/page-rig.ts';
import { Consent, isSameEffect } from '../confirm/consent.ts';
import { draftIn } from './outcome-draft.ts';
import { itemsIn } from './outcome-items.ts';

const { signal } = new AbortController();
const window = { id: '1', kind: 'normal', bounds: { x: 0, y: 0, width: 800, height: 600 } };
let page;
const { reader } = setUpPageReader((opened) => (page = opened));

/** The page's reading, and the control that has the id "it". */
async function open(html) {
  await page.setContent(`<!doctype html>${html}`);
  const control = await reader.at(window, centre(await page.locator('#it').boundingBox()), signal);
  return { control, reading: await reader.read(window, signal) };
}

const BODY = '<div contenteditable aria-label=Body>Hello</div>';
const SEND = '<button id=it>Send</button>';

test.each([
  [
    'a web mail in a dialog',
    `<input aria-label=Note value=mine><div role=dialog><form><a href=#>To</a><div role=listbox>
      <div role=option>Kim Lee</div><div role=option>cho@example.test</div></div><input aria-label="To recipients">
      <button type=button>Cc</button><input aria-label=Subject value=Plan></form>${BODY}
      <p><a href=#>plan.pdf (12K)</a><button aria-label="Remove attachment">x</button></p>${SEND}</div>`,
    'To: Kim Lee, cho@example.test | Subject: Plan | Body: Hello | 📎: plan.pdf (12K)',
  ],
  [
    'a Korean web mail with no dialog',
    `<input type=search value=지난주><p><label for=to>받는 사람</label> <span>kim@example.test</span> <button>삭제</button>
      <input id=to value=lee@example.test></p><ul aria-label="첨부 파일"><li>계약서.pdf</ul>${BODY}${SEND}`,
    '받는 사람: kim@example.test, lee@example.test | Body: Hello | 📎: 계약서.pdf',
  ],
  [
    'one reply among many',
    `<div><textarea>First</textarea><button>Send</button></div><div><textarea title=Reply>Second</textarea>${SEND}</div>`,
    'Reply: Second',
  ],
  [
    'a form with a hint, an editor and a password',
    `<form method=post><p>We never share it.</p><input title=Email value=a@b.test>
      <input type=password title=Key value=s3cret>${BODY}${SEND}</form><input title=Other value=no>`,
    'Email: a@b.test | Key: undefined | Body: Hello',
  ],
])('what goes out of %s', async (_, html, fields) => {
  const { reading, control } = await open(html);
  const outcome = draftIn(reading, control);
  expect(outcome.fields.map(({ label, value }) => `${label}: ${value}`).join(' | ')).toBe(fields);
});

const row = (name, box = '', more = '') => `<tr><td><input type=checkbox ${box}><td>${name}<td>${more}`;
const TICKED = `<table><tr><th><input type=checkbox checked title="Select all"><th>Name
  ${row('a.txt', 'checked')}${row('b.txt')}${row('c.txt', 'checked')}</table>`;
const PLACES = '<div role=tree><div role=treeitem aria-selected=true>Work</div><div role=treeitem>Trash</div></div>';
const DELETE = '<button id=it>Delete</button>';

test.each([
  ['ticked rows', DELETE + PLACES + TICKED, { items: ['a.txt', 'c.txt'], itemCount: 2 }],
  ['more than the page lists', `${DELETE}<p>250 selected</p>${TICKED}`, { items: ['a.txt', 'c.txt'], itemCount: 250 }],
  [
    'its own row, whatever is ticked',
    `<table>${row('a.txt', 'checked', '<button>Delete</button>')}${row('b.txt<td>2 min ago', '', DELETE)}</table>`,
    { items: ['b.txt'], itemCount: 1 },
  ],
  [
    'its own card',
    `<div><h3>Staging</h3><button>Delete key</button></div><div><h3>Live</h3><button id=it>Delete key</button></div>`,
    { items: ['Live'], itemCount: 1 },
  ],
  [
    'ticked rows, from one of two bars',
    `<div><p>Ticked:</p>${DELETE}</div>${TICKED}<div><p>Ticked:</p><button>Delete</button></div>`,
    { items: ['a.txt', 'c.txt'], itemCount: 2 },
  ],
  ['no open folder', DELETE + PLACES, undefined],
  ['no selection where it is about something else', `<button id=it>Empty Trash</button>${TICKED}`, undefined],
  ['nothing where two lists have a selection', DELETE + TICKED + TICKED, undefined],
])('a Delete names %s', async (_, html, outcome) => {
  const { reading, control } = await open(html);
  expect(itemsIn(reading, { operation: { kind: 'press' }, recent: {} }, control)).toEqual(outcome);
});

test('a yes is for the values that were shown, and a no holds from any of their fields', () => {
  const [to, subject] = ['kim@example.test', 'Plan'].map((value) => ({ label: '', value }));
  const send = { window, risk: 'send', operation: 'press', label: 'Send', outcome: { fields: [to, subject] } };
  expect(isSameEffect(send, structuredClone(send))).toBe(true);
  expect(isSameEffect(send, { ...send, outcome: { fields: [subject] } })).toBe(false);
  const consent = new Consent();
  consent.deny(send);
  const enter = { window, risk: 'send', operation: 'type', text: 'Plan\n', outcome: { fields: [to] } };
  expect(consent.isDenied(enter)).toBe(true);
  expect(consent.isDenied({ ...enter, text: 'Hi\n', outcome: undefined })).toBe(false);
});

test("a revealed password and a card's code are listed without their values", async () => {
  const { reading, control } = await open(`<form method=post><input aria-label=Name value=Kim>
    <input aria-label=Password value=hunter22><input aria-label=CVC value=123>${SEND}</form>`);
  expect(draftIn(reading, control).fields).toEqual([
    { label: 'Name', value: 'Kim' },
    { label: 'Password' },
    { label: 'CVC' },
  ]);
});
