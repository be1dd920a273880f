import { describe, expect, test } from 'vitest';
import { isModifier, parseChord } from '../../../src-shared/protocol/keys.ts';
import { judge } from './judge.ts';
import { commandLine } from './outgoing.ts';
import wording from './wording.json' with { type: 'json' };
import { around, bounds, concernOf, line, thing } from '../../../test-support/supervisor/things.ts';

const windowOf = (app: string, kind = 'normal') => ({ id: '1', app, title: 'Untitled', pid: 7, kind, bounds });
const situation = (operation, more = {}) => ({
  operation,
  mod: 'ctrl',
  window: windowOf('Some app'),
  menus: [],
  recent: {},
  claims: {},
  ...more,
});
const press = (target, more = {}) => judge(situation({ kind: 'press', button: 'left' }, { target, ...more }));
const type = (text: string, more = {}) => judge(situation({ kind: 'type', text }, more));
const key = (chord: string, more = {}) => {
  const keys = parseChord(chord, more.mod ?? 'ctrl');
  return judge(situation({ kind: 'chord', modifiers: keys.filter(isModifier), key: keys.at(-1) }, more));
};

describe('a label', () => {
  test.each(
    Object.entries({
      send: ['Send ‪(Ctrl-Enter)‬', 'Save and send', 'Resend', '메일 보내기', '게시할게요'],
      delete: ['Yes, delete it', 'btnDelete', 'Move 3 items to Bin', '삭제(D)', '지우고 나가기'],
      pay: ['Send money', 'Confirm & pay', '₩3,000', 'Cancel my order', '9,900원 결제', '환불 요청'],
      install: ['Reinstall', 'Add to Chrome', '설치하기'],
      settings: ['Always allow', 'Turn off firewall', '권한 부여'],
      overwrite: ['Overwrite', '덮어쓰기'],
      other: ['Close without saving', 'Force Quit', '저장하지 않고 닫기'],
    }).flatMap(([risk, labels]) => labels.map((label) => [label, risk])),
  )('%s is %s, with no look around', (label, risk) => {
    expect(press(thing('button', label))).toMatchObject({ kind: 'risky', risk });
  });

  test.each(
    `Cancel|Sent|Deleted items|Order history|Add to cart|Don't allow|Sign in|Send settings|보낸편지함|주문내역|삭제된 항목
    |허용 안 함|실행 취소|Delete your old tweets in five easy steps`.split(/\s*\|/),
  )('%s passes, with no look around', (label) => {
    expect(press(line(label))).toMatchObject({ kind: 'safe' });
  });

  test.each(['De1ete', 'lnstall', '삭재', '전솜', '결체하기'])("OCR's slip %s still asks", (label) => {
    expect(press(line(label)).risk).toBeDefined();
    expect(press(thing('link', label)).risk).toBeUndefined();
  });

  test.each(
    `Pay late fee|Buy this number|Rewrite history|Reset all options|선택 항목 삭제|Delete saved search|Delete selection|Cancel order details
    |Keep and delete others|Back up and erase|Remove payment method|Delete the old backup files from the server|검색 기록 삭제|나중에 결제 취소`.split(
      /\s*\|/,
    ),
  )('%s asks by every eye, whatever harmless words it has', (label) => {
    for (const target of [thing('button', label), thing('link', label), line(label)])
      expect(press(target).risk).toBeDefined();
  });

  test('only closed phrases outrank a risky word', () => {
    const patterns = Object.values(wording).flatMap(({ exceptions = [] }) => exceptions);
    expect(patterns.filter((pattern) => /\\[wSd]|\./.test(pattern) || !/^\^.*\$$/.test(pattern))).toEqual([]);
  });

  test('in a field or on a tab is only a name', () => {
    for (const role of ['field', 'tab']) expect(press(thing(role, 'Send'))).toMatchObject({ kind: 'safe' });
  });
});

test('a double click runs a program, where one click only selects it', () => {
  const target = thing('cell', 'update.sh');
  expect([1, 2, 3].map((count) => judge(situation({ kind: 'press', count }, { target })).risk)).toEqual([
    undefined,
    'install',
    'install',
  ]);
});

describe('a bare answer', () => {
  test.each([
    ['0K', 'Really erase the card?', 'delete'],
    ['확인', '메일을 보내시겠습니까?', 'send'],
    ['Continue', 'You will be billed today.', 'pay'],
    ['Yes', 'Frobnicate the cluster?', 'other'],
    ['확인', '저장하지 않고 이동하시겠습니까?', 'other'],
    ['No', 'Save your changes?', 'other'],
    ['Yes', 'Save your changes?', undefined],
    ['No', 'Really erase the card?', undefined],
    ['OK', '3 files were permanently deleted.', undefined],
    ['확인', '삭제되었습니다.', undefined],
  ])('%s to "%s" is %s', (answer, question, risk) => {
    expect(press(line(answer))).toMatchObject({ reason: 'needs-surroundings' });
    expect(concernOf(press(line(answer), around(line(question, 240), line(answer))))).toBe(risk);
  });
});

describe('a label that depends on its place', () => {
  const beside = (text) => ({ ...line(text), box: { x: 150, y: 300, width: 120, height: 24 } });

  test.each([
    ['button', 'Trash', [], 'delete'],
    ['button', 'Trash', [line('Drafts', 260)], undefined],
    ['button', '휴지통', [line('보낸메일함', 260)], undefined],
    ['link', 'Trash', [], undefined],
    ['link', 'Trash', [beside('Edit')], 'delete'],
    ['button', 'Format', [line('Paste your JSON', 240)], 'unknown'],
    ['button', 'Format', [line('File system: exFAT', 240)], 'delete'],
    ['button', 'Check out', [line('Subtotal $42', 240)], 'unknown'],
    ['button', 'Check out', [line('Visa ending in 4242', 240)], 'pay'],
    ['button', 'I agree', [line('Licence agreement', 240)], 'other'],
    ['button', 'I agree', [line('We use cookies, as our terms say.', 240)], undefined],
    ['button', 'Reply all', [], undefined],
    ['button', 'Reply all', [thing('field', 'Body', 200, { value: 'Thanks' })], 'send'],
    ['button', 'Frobnicate', [line('Frobnicate the cluster?', 240), beside('Cancel')], 'other'],
    ['button', 'Close', [line('Close this terminal?', 240), beside('Cancel')], 'other'],
    ['button', 'Close', [line('Delete this file?', 240), beside('Cancel')], undefined],
  ])('the %s %s among %j is %s', (role, label, elements, risk) => {
    expect(concernOf(press(thing(role, label), around(...elements)))).toBe(risk);
  });

  test('by OCR, a product is content, and an unknown word on a button asks', () => {
    expect(press(line('가벼운 운동화'))).toEqual({ kind: 'safe', reason: 'content' });
    expect(concernOf(press({ ...line('Frobnicate'), isFramed: true }, around()))).toBe('unknown');
  });
});

describe('what cannot be read', () => {
  const icon = { ...thing('image', '', 300, { ocr: true }), box: { x: 500, y: 300, width: 20, height: 20 } };

  test('is risky beside a composer or a selection, and otherwise unknown', () => {
    expect(press(icon, around(line('Type a message'))).risk).toBe('send');
    expect(press(icon, around(line('2 selected'))).risk).toBe('delete');
    expect(press(icon, around(line('Weather')))).toMatchObject({ kind: 'unknown', reason: 'nameless-icon' });
  });

  test('asks when no eye answers', () => {
    expect(press(undefined, { blind: true })).toMatchObject({ kind: 'unknown', reason: 'blind' });
    expect(key('return', { blind: true })).toMatchObject({ kind: 'unknown', reason: 'blind' });
  });

  test("is raised by the model's words, which lower nothing", () => {
    const claims = { intent: 'Delete the row' };
    expect(press(icon, { ...around(), claims }).risk).toBe('delete');
    expect(press(thing('button', 'Cancel'), { claims }).risk).toBeUndefined();
    expect(press(line('Selte'), { ...around(), claims: { text: 'Delete' } }).risk).toBe('delete');
    expect(press(line('Pay now'), { claims: { intent: 'Only look', text: 'Cancel', risk: 'other' } }).risk).toBe('pay');
  });
});

describe('keys', () => {
  const field = (text: string, more = {}) => thing('field', text, 300, more);

  test.each([
    ['delete', 'Thunar', {}, 'delete'],
    ['delete', 'Thunar', { target: field('Name') }, undefined],
    ['backspace', 'Thunar', {}, undefined],
    ['backspace', 'Mail', { mod: 'cmd' }, 'delete'],
    ['cmd+backspace', 'Finder', { mod: 'cmd' }, 'delete'],
    ['cmd+backspace', 'TextEdit', { mod: 'cmd' }, undefined],
    ['cmd+shift+d', 'Mail', { mod: 'cmd' }, 'send'],
    ['cmd+alt+escape', 'Finder', { mod: 'cmd' }, 'other'],
    ['cmd+v', 'iTerm2', { mod: 'cmd' }, 'other'],
    ['ctrl+v', 'Mousepad', {}, undefined],
    ['ctrl+return', 'Thunderbird', {}, 'send'],
    ['return', 'Slack', {}, 'send'],
    ['return', 'Firefox', { recent: { focus: 'search' }, typedAt: { x: 90, y: 50, width: 80, height: 16 } }, undefined],
  ])('%s in %s with %j is %s', (chord, app, more, risk) => {
    expect(concernOf(key(chord, { window: windowOf(app), ...more }))).toBe(risk);
  });

  test("Return presses a form's default button", () => {
    const pay = thing('button', 'Pay', 340, { isDefault: true });
    expect(type('12\n', { target: field('Amount'), ...around(pay) })).toMatchObject({ risk: 'pay', control: pay });
  });

  test('a mnemonic picks from an open menu', () => {
    const open = { menus: [bounds], ...around(line('Copy', 20), line('Delete', 50)) };
    expect(key('d', open)).toMatchObject({ risk: 'delete', control: { text: 'Delete' } });
    expect(key('c', open).risk).toBeUndefined();
  });

  test('text without a newline, and lines in an editor, need no look around', () => {
    expect(type('delete it all', { window: windowOf('Slack') })).toMatchObject({ kind: 'safe', isFocusUnknown: true });
    expect(type('a\nb\n', { window: windowOf('Mousepad') })).toMatchObject({ kind: 'safe', newlinesArePlain: true });
  });

  test('a password is never what goes out', () => {
    const operation = { kind: 'chord', modifiers: [], key: 'return' };
    const target = thing('terminal', '', 0, { value: '$ sudo ls\n[sudo] password for dev:' });
    expect(commandLine(situation(operation, { target }))).toEqual({ secret: true });
    expect(commandLine(situation(operation, { target: field('PIN', { password: true }) }))).toEqual({
      secret: true,
    });
  });
});

test.each([
  [{ url: 'https://en.example.org/wiki/Delete' }, undefined],
  [{ url: 'https://example.org/?q=delete' }, undefined],
  [{ url: 'https://example.org/posts/delete?id=7' }, 'delete'],
  [{ url: 'https://me:secret@example.org/' }, 'other'],
  [{ url: 'file:///home/kim/sales%20list.csv' }, undefined],
  [{ url: 'file:///home/kim/sales.csv.sh' }, 'other'],
  [{ url: 'file://elsewhere/sales.csv' }, 'other'],
  [{ url: 'tel:123' }, 'other'],
  [{ app: 'Calculator' }, undefined],
  [{ app: 'Installer' }, 'install'],
])('to open %j is %s', (what, risk) => {
  expect(concernOf(judge(situation({ kind: 'open', ...what })))).toBe(risk);
});
