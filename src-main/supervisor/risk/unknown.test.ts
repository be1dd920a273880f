import { describe, expect, test } from 'vitest';
import { isModifier, parseChord } from '../../../src-shared/protocol/keys.ts';
import { verdictOnLabel } from '../../../test-support/supervisor/labels.ts';
import { around, bounds, concernOf, line, thing } from '../../../test-support/supervisor/things.ts';
import { effectOfKeys, effectOfPointer } from './effect.ts';
import { judge } from './judge.ts';
import { judgeDrop } from './pressing.ts';

const windowOf = (app, title = 'Untitled', kind = 'normal') => ({ id: '1', app, title, pid: 7, kind, bounds });
const base = { mod: 'ctrl', window: windowOf('Some app'), menus: [], recent: {}, claims: {}, ...around() };
const pressOn = (target, more = {}) => ({ ...base, operation: { kind: 'press', button: 'left' }, target, ...more });
function keyOn(chord, more = {}) {
  const keys = parseChord(chord, 'ctrl');
  return { ...base, operation: { kind: 'chord', modifiers: keys.filter(isModifier), key: keys.at(-1) }, ...more };
}
const at = (x, y, width = 120, height = 24) => ({ box: { x, y, width, height } });
const container = (role) => ({ role, text: '', box: bounds });
const digits = [...'0123456789'].map((digit, i) => thing('button', digit, 10 * i));

test.each([
  ['field', 'Löschen', {}, 'inert-role'],
  ['tab', '削除済み', {}, 'inert-role'],
  ['cell', 'Rechnung', {}, 'row'],
  ['checkbox', 'Fensterplatz', {}, 'toggle'],
  ['button', 'Aktionen', { hasPopup: true }, 'opens-menu'],
  ['button', '7', {}, 'keypad'],
  ['link', 'Impressum', { href: 'https://example.org/impressum' }, 'ordinary-link'],
  ['menuitem', 'Quux Zorblat Panel Thing…', {}, 'opens-dialog'],
  ['text', 'Replace:', {}, 'content'],
  ['cell', 'delete-me.csv', {}, 'content'],
  ['button', '가벼운 운동화', { parent: container('item') }, 'row'],
])('the %s %s with %j is safe: %s', (role, text, more, reason) => {
  expect(judge(pressOn(thing(role, text, 300, more)))).toMatchObject({ kind: 'safe', reason });
});

test.each([
  ['button', 'Evacuate Host', {}, 'unknown-words'],
  ['button', 'Auflösen', {}, 'unread-language'],
  ['text', '解散', { ocr: true }, 'unread-language'],
  ['text', 'Cold Boot', { ocr: true }, 'unknown-words'],
  ['menuitem', 'Auflösen…', {}, 'unread-language'],
  ['menuitem', 'Evacuate…', {}, 'unknown-words'],
  ['link', 'Auflösen', { href: 'https://example.org/list#' }, 'unread-language'],
  ['link', 'Auflösen', { href: 'https://example.org/posts/7/delete' }, 'unread-language'],
  ['link', 'Evacuate Host', { href: 'https://example.org/a' }, 'unknown-words'],
  ['button', '', {}, 'nameless-icon'],
  ['button', '×', {}, 'nameless-icon'],
  ['button', 'Apply', {}, 'unknown-words'],
])('the %s %j with %j is unknown: %s', (role, text, more, reason) => {
  expect(judge(pressOn(thing(role, text, 300, more)))).toMatchObject({ kind: 'unknown', reason });
});

test('a sign is a key among digits, and a toggle is not safe in settings', () => {
  expect(judge(pressOn(thing('button', '×'), around(...digits))).reason).toBe('keypad');
  const window = windowOf('Chromium', 'Einstellungen');
  expect(judge(pressOn(thing('checkbox', 'Fernzugriff'), { window })).kind).toBe('unknown');
});

test('a word that no language of ours has is a name only among words that we read', () => {
  const among = (...texts) => judge(pressOn(line('Seville'), around(...texts.map((text) => line(text, 20))))).kind;
  expect([among('Search', 'Show map'), among('Suchen', 'Karte anzeigen')]).toEqual(['safe', 'unknown']);
});

test.each([
  ['Close document', 'The document has changes.', true],
  ['Keep Current', 'Two versions exist. Which one should be kept?', true],
  ['OK', 'Das Laufwerk wird formatiert.', true],
  ['Yes', 'Show your profile to the public?', true],
  ['Archive', 'Archive this channel', true],
  ['Cancel', 'Wirklich fortfahren?', false],
  ['OK', 'Page Setup', false],
  ['Create', 'New Folder', false],
])('the answer %s under %j asks: %s', (label, above, asks) => {
  expect(verdictOnLabel(label, 'answer', [above]).kind !== 'safe').toBe(asks);
});

test('a question makes answers only of the buttons just below it', () => {
  const [more, less] = [thing('button', 'Show more'), thing('button', 'Show less', 300, at(430, 300))];
  const under = (y) => judge(pressOn(more, around(thing('text', 'Is there parking?', y), more, less))).kind;
  expect([under(265), under(150)]).toEqual(['unknown', 'safe']);
});

test('Apply is safe at the foot of a sheet of filters, and not beside a list of bulk actions', () => {
  const [apply, caption] = [thing('button', 'Apply', 400), line('Filters', 60)];
  expect(judge(pressOn(apply, around(caption))).reason).toBe('harmless-matter');
  const bulk = thing('select', 'Bulk actions', 400, at(160, 400));
  const filter = thing('button', 'Filter', 400, at(440, 400));
  expect(judge(pressOn(apply, around(bulk, filter))).kind).toBe('unknown');
});

test("Replace is an edit in an editor's search, and overwrites in its file chooser", () => {
  const within = (title) => pressOn(thing('button', 'Replace'), { window: windowOf('Mousepad', title, 'dialog') });
  expect(['Find and Replace', 'Save As'].map((title) => concernOf(judge(within(title))))).toEqual([
    undefined,
    'overwrite',
  ]);
});

test('an icon with no name under a written reply sends it', () => {
  const reply = thing('field', 'Reply', 100, { value: 'Thanks', multiline: true, ...at(40, 100, 600, 160) });
  expect(judge(pressOn(thing('button', '', 280, at(40, 280, 30, 30)), around(reply))).risk).toBe('send');
});

describe('Return', () => {
  const form = container('form');
  const area = (text, more = {}) => thing('field', text, 300, { multiline: true, ...more });
  const beside = (text) => thing('button', text, 300, at(430, 300));

  test.each([
    ['a plain text area', area('Notes'), [beside('Submit')], undefined],
    ["a form's message", area('Message', { parent: form }), [thing('field', 'Name', 200, { parent: form })], undefined],
    ['a composer', area('Message', { parent: form }), [], 'send'],
    ['a composer in German', area('Nachricht'), [beside('Antworten')], 'unknown'],
    ['a lone field', thing('field', 'Code'), [], 'unknown'],
  ])('in %s', (_, target, others, concern) => {
    expect(concernOf(judge(keyOn('return', { target, ...around(target, ...others) })))).toBe(concern);
  });
});

test.each([
  ['ctrl+c', undefined],
  ['ctrl+shift+tab', undefined],
  ['ctrl+shift+k', 'unknown'],
  ['f8', 'unknown'],
])('the shortcut %s in an app that we do not know is %s', (chord, concern) => {
  expect(concernOf(judge(keyOn(chord)))).toBe(concern);
});

describe('the effect of an unknown step', () => {
  const effectOf = (situation) => effectOfPointer({ point: { x: 310, y: 310 } }, situation, judge(situation), {});
  const odd = thing('button', 'Evacuate Host');
  const browser = windowOf('Chromium');
  const dialog = windowOf('Some app', 'Hinweis', 'dialog');
  const site = { surroundings: { elements: [], url: 'https://cloud.example.org:8443/hosts?id=7' } };
  const mayPassForTask = true;

  test.each([
    ['an app', pressOn(odd), { place: 'Some app', control: odd.text, mayPassForTask }],
    [
      'a site',
      pressOn(odd, { window: browser, ...site }),
      { place: 'cloud.example.org:8443', control: odd.text, mayPassForTask },
    ],
    ['a site that cannot be told', pressOn(odd, { window: browser }), { place: 'Chromium', mayPassForTask }],
    ['an icon', pressOn(thing('button', '')), { place: 'Some app', mayPassForTask }],
    ['an answer', pressOn(odd, { window: dialog }), undefined],
  ])('has the allowance of %s', (_, situation, allowance) => {
    const effect = effectOf(situation);
    expect([effect.risk, effect.allowance]).toEqual(['unknown', allowance]);
  });

  test('has none once it is raised, or where the focus is unseen', () => {
    const raised = effectOf(pressOn(odd, { claims: { intent: 'Delete the host' } }));
    expect([raised.risk, raised.allowance]).toEqual(['delete', undefined]);
    const unseen = effectOfKeys(keyOn('return'), judge(keyOn('return')), {});
    expect([unseen.risk, unseen.allowance]).toEqual(['unknown', undefined]);
  });

  test("does not ask where writes are held, unless it is a dialog's answer", () => {
    const held = effectOf(pressOn(odd, { holdsWrites: true }));
    expect([held.risk, held.isUnknown]).toEqual([undefined, true]);
    expect(effectOf(pressOn(odd, { holdsWrites: true, window: dialog })).risk).toBe('unknown');
  });
});

describe('what looks safe at first sight', () => {
  const dialog = windowOf('Some app', '', 'dialog');
  const beside = (text, more = {}) => thing('button', text, 300, { ...at(160, 300), ...more });

  test.each([
    [thing('text', 'Delete report.pdf', 300, { ocr: true, isFramed: true }), 'delete'],
    [thing('option', 'Send invoice.pdf'), 'send'],
    [thing('image', 'Permanently delete taxes.xlsx'), 'delete'],
    [line('Annual report.pdf'), undefined],
    [line('Type a message'), undefined],
    [line('메시지를 입력하세요'), undefined],
    [thing('cell', 'Purchase order.pdf'), undefined],
    [thing('button', 'Delete account', 300, { checked: false }), 'delete'],
    [thing('link', 'Dieses Konto mit allen Dateien und Nachrichten endgültig auflösen', 300, { href: '#' }), 'unknown'],
  ])('a press on %j', (target, concern) => {
    expect(concernOf(judge(pressOn(target)))).toBe(concern);
  });

  test.each([
    ['Alle Passwörter und Cookies endgültig löschen?', true],
    ['¿Eliminar todas las cookies y contraseñas?', true],
    ['Filter und Nachrichten entfernen', true],
    ['Do you want to open "Résumé"?', false],
  ])('OK under %j asks: %s', (question, asks) => {
    expect(verdictOnLabel('OK', 'answer', [question]).kind !== 'safe').toBe(asks);
  });

  test('a collapsed button under a question is an answer', () => {
    const button = thing('button', 'Auflösen', 300, { expanded: false });
    const surroundings = around(thing('text', 'Konto wirklich auflösen?', 260), button);
    expect(judge(pressOn(button, { window: dialog, ...surroundings })).reason).toBe('unknown-answer');
  });

  test.each(['Fortfahren', '解散', 'OK'])('%s under a sentence that we cannot read has no allowance', (label) => {
    const button = thing('button', label);
    const sentence = thing('text', 'Das Konto wird endgültig gelöscht.', 265);
    const situation = pressOn(button, around(sentence, beside('Abbrechen', at(430, 300)), button));
    const effect = effectOfPointer({ point: { x: 310, y: 310 } }, situation, judge(situation), {});
    expect([effect.risk, effect.allowance]).toEqual(['unknown', undefined]);
  });

  test.each([
    [[beside('취소'), thing('button', '삭제')], 'delete'],
    [[line('삭제(0)')], 'delete'],
    [[beside('いいえ'), thing('button', 'はい')], 'unknown'],
    [[], 'unknown'],
    [[beside('취소(D)'), thing('button', '삭제(X)')], undefined],
  ])('Alt+D in a dialog of %j', (elements, concern) => {
    expect(concernOf(judge(keyOn('alt+d', { window: dialog, ...around(...elements) })))).toBe(concern);
  });

  test('Space in a dialog of which nothing was read is unknown', () => {
    expect(judge(keyOn('space', { window: dialog })).reason).toBe('unknown-answer');
  });

  test('a shortcut in a terminal is no edit that can be undone', () => {
    expect(judge(keyOn('ctrl+shift+j', { window: windowOf('xterm') })).kind).not.toBe('safe');
  });

  test.each([
    ['Papierkorb', ['Schreibtisch', 'Dokumente öffnen'], 'unknown'],
    ['ゴミ箱', ['Open', 'Search'], 'unknown'],
    ['Seville', ['Open', 'Search'], undefined],
    ['Documents', ['Open', 'Search'], undefined],
  ])('a drop on %s among %j', (place, others, concern) => {
    const situation = { ...base, ...around(...others.map((text) => line(text, 20))) };
    expect(concernOf(judgeDrop(situation, thing('cell', place), undefined))).toBe(concern);
  });
});
