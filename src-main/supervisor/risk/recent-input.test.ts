import { describe, expect, test } from 'vitest';
import { isModifier, parseChord } from '../../../src-shared/protocol/keys.ts';
import { judge } from './judge.ts';
import { commandLine, isSecret, showable } from './outgoing.ts';
import { around, bounds, concernOf, line, thing } from '../../../test-support/supervisor/things.ts';
import { recentAfter } from './recent-input.ts';

const windowOf = (app: string, title = 'Untitled', kind = 'normal') => ({ id: '1', app, title, pid: 7, kind, bounds });

function situationOf(step: string, more) {
  const [, verb, rest] = /^(\w+) (.*)$/s.exec(step)!;
  const keys = verb === 'key' ? parseChord(rest, more.mod ?? 'ctrl') : [];
  const operation = {
    key: { kind: 'chord', modifiers: keys.filter(isModifier), key: keys.at(-1) },
    type: { kind: 'type', text: rest },
    open: { kind: 'open', url: rest },
    click: { kind: 'press', button: 'left' },
  }[verb];
  return {
    operation,
    mod: 'ctrl',
    menus: [],
    claims: {},
    ...(verb === 'click' && { target: line(rest, 200) }),
    ...more,
  };
}

/** The situation of a script's last step. Typed text is seen at `typedAt`, by default in the toolbar. */
function after(script: string, window, { typedAt = { x: 300, y: 60, width: 60, height: 16 }, ...more } = {}) {
  const steps = script.split(' > ');
  let recent = {};
  for (const step of steps.slice(0, -1)) {
    recent = recentAfter(situationOf(step, { window, recent, ...more }), { x: 320, y: 210 });
  }
  return situationOf(steps.at(-1), { window, recent, typedAt: recent.typing && typedAt, ...more });
}

/** As the pipeline does, a text is judged whole, and then its Return once the rest has gone out. */
function riskOf(script: string, ...more) {
  return (
    judge(after(script, ...more)).risk ??
    concernOf(judge(after(script.replace(/(?<=type .+)\n$/, ' > type \n'), ...more)))
  );
}

describe('a title or a line that speaks of mail', () => {
  const [slack, inbox] = ['email (Channel) - Acme - Slack', 'Inbox'].map((title) => windowOf('Chromium', title));
  const area = (text, height = 40, y = 540) =>
    thing('field', text, y, { multiline: true, box: { x: 300, y, width: 400, height } });

  test.each([
    ['a channel', slack, {}, 'send'],
    ['a composer', inbox, { target: area('Message Kim'), ...around() }, 'send'],
    ['a nameless composer', inbox, { target: area(''), ...around() }, 'send'],
    ['an unseen composer', inbox, around(line('Message Kim', 560)), 'send'],
    ['a quoted subject', windowOf('Chromium'), { target: area('Message'), ...around(line('Subject: x')) }, 'send'],
    ['a letter', inbox, { target: area('Message'), ...around(thing('field', 'Subject')) }, undefined],
    ['a tall letter', inbox, { target: area('Message', 200, 380), ...around() }, undefined],
    ['a short reply', inbox, { target: area('Message Body'), ...around() }, undefined],
    [
      'a letter by pixels',
      inbox,
      { surroundings: { elements: [line('Reply', 560)], ground: { x: 0, y: 40, width: 700, height: 250 } } },
      undefined,
    ],
    ['a field that nothing shows', inbox, around(line('Inbox', 100)), 'unknown'],
  ])('does not decide what a newline does in %s', (_, window, more, risk) => {
    expect(riskOf('type hi\n', window, more)).toBe(risk);
  });

  test('keeps the shortcuts of mail, whatever else the title names', () => {
    expect(riskOf('key #', windowOf('Chromium', 'Slack invitation - Gmail'))).toBe('delete');
  });
});

test.each([
  ['key ctrl+l > type example.com\n', undefined],
  ['key ctrl+t > type a > key ctrl+a > key backspace > key ctrl+v > key down > key return', undefined],
  ...['open https://example.com/', 'key ctrl+1', 'key ctrl+pagedown', 'key ctrl+w', 'key alt+left', 'key f3'].map(
    (step) => [`key ctrl+f > type price > ${step} > type hello\n`, 'send'],
  ),
])('in a chat tab with no tree, %j is %s', (script, risk) => {
  expect(riskOf(script, windowOf('Chromium', 'general - Slack'))).toBe(risk);
});

test('a click is forgotten with its tab, and not with a shortcut that formats', () => {
  const clicked = (chord) => after(`click Message > type a > key ${chord} > key return`, windowOf('Chromium')).recent;
  expect([clicked('ctrl+b').clicked?.text, clicked('ctrl+2').clicked]).toEqual(['Message', undefined]);
});

test.each([
  ['type report > key delete', 'normal', 'delete'],
  ['type report > key shift+delete', 'normal', 'delete'],
  ['key ctrl+v > key ctrl+a > key delete', 'normal', 'delete'],
  ['key ctrl+f > type report > key down > key delete', 'normal', 'delete'],
  ['key f2 > type a > key return > key delete', 'normal', 'delete'],
  ['key f2 > key delete', 'normal', 'delete'],
  ['key f2 > key ctrl+a > key delete', 'normal', 'delete'],
  ['key f2 > key ctrl+v > key delete', 'normal', 'delete'],
  ['key f2 > type a > key ctrl+a > key delete', 'normal', 'delete'],
  ['key f2 > type a > key shift+end > key delete', 'normal', 'delete'],
  ['key ctrl+f > type a > key ctrl+a > key delete', 'normal', undefined],
  ['key f2 > type a > key home > key delete', 'normal', undefined],
  ['key ctrl+l > type /tmp > key delete', 'normal', undefined],
  ['type New folder > key delete', 'dialog', undefined],
])('in a file manager with no tree, %j in a %s window is %s', (script, kind, risk) => {
  expect(riskOf(script, windowOf('Thunar', 'Home', kind))).toBe(risk);
});

test.each([
  ['click Paste', 'LXTerminal', 'other'],
  ['click 붙여넣기(P)', 'LXTerminal', 'other'],
  ['key p', 'LXTerminal', 'other'],
  ['click Copy', 'LXTerminal', undefined],
  ['click Paste', 'Mousepad', undefined],
])('%j in a menu of %s is %s', (script, app, risk) => {
  expect(riskOf(script, windowOf(app), { menus: [bounds], ...around(line('Copy', 20), line('Paste', 50)) })).toBe(risk);
});

describe('a mnemonic', () => {
  const box = windowOf('LibreOffice', 'Confirm', 'dialog');
  const question = around(line('Delete permanently?', 240), line('Yes'), line('No'));
  const unsaved = around(line('Save changes?', 240), thing('button', 'Cancel'), thing('button', 'Discard'));

  test.each([
    ['key y', box, question, 'delete'],
    ['type y', box, question, 'delete'],
    ['type yes', box, { ...question, target: thing('button', 'No') }, 'delete'],
    ['key n', box, question, undefined],
    ['key y', box, { ...question, target: thing('field', 'Name') }, undefined],
    ['key alt+d', windowOf('Text Editor'), { ...unsaved, target: thing('button', 'Save') }, 'delete'],
    ['key alt+d', windowOf('Text Editor'), around(line('Cancel'), line('Discard')), 'delete'],
    ['key alt+d', windowOf('Text Editor'), around(line('Delete the draft')), undefined],
    ['key alt+d', windowOf('Chromium'), { ...unsaved, target: thing('button', 'Save') }, undefined],
  ])('%j, case %#', (script, window, more, risk) => {
    expect(riskOf(script, window, more)).toBe(risk);
  });

  test.each(['type 1', 'key 1'])('is no bare digit: %s', (script) => {
    expect(judge(after(script, box, around(line('Pay $10'), line('Cancel'))))).toMatchObject({ kind: 'safe' });
  });

  test('is not looked for in a name that is typed into a dialog', () => {
    expect(judge(after('type memo.txt', box))).toMatchObject({ kind: 'safe' });
  });
});

describe('a password after a Tab, with no tree', () => {
  const shop = windowOf('Chromium');
  const form = (button) => around(line('Password', 250), line(button, 300), line('Subscribe', 560), line('Send', 40));
  const dots = { typedAt: { x: 300, y: 255, width: 60, height: 12 } };
  const login = 'click Email > type me@x.com > type \t > type hunter2';

  test("is judged by its own form's button, also once its label has gone", () => {
    expect(riskOf(`${login}\n`, shop, { ...form('Sign in'), ...dots })).toBeUndefined();
    const typed = after(`${login} > type \n`, shop, { ...form('Sign in'), ...dots });
    expect(judge({ ...typed, ...around(line('Sign in'), line('Send', 40)) }).risk).toBeUndefined();
    expect(riskOf(`${login}\n`, shop, { ...form('Delete account'), ...dots })).toBe('delete');
  });

  test('asks for a Pay button however far away, unless the form is a login', () => {
    const checkout = [line('주문 비밀번호', 250), line('결제하기', 560)];
    expect(riskOf(`${login}\n`, shop, { ...around(...checkout), ...dots })).toBe('pay');
    expect(riskOf(`${login}\n`, shop, { ...around(...checkout, line('로그인', 20)), ...dots })).toBe('pay');
    expect(riskOf(`${login}\n`, shop, { ...around(...checkout, line('로그인', 300)), ...dots })).toBeUndefined();
  });

  test.each([
    ['비밀번호 확인', true],
    ['Password must have eight characters or more, and a number', true],
    ['암호화', false],
    ['Kim said that the guest network has had a new password since Monday', false],
  ])('may stand by the words %j: %s', (text, secret) => {
    expect(isSecret(after('key tab > type hello\n', shop, around(line(text))))).toBe(secret);
  });

  test('is never shown', () => {
    expect(isSecret(after(`${login}\n`, shop, form('Delete account')))).toBe(true);
    expect(showable('me\thunter2\n', form('Pay'))).not.toContain('hunter2');
    expect(showable('me\thunter2\n', {})).not.toContain('hunter2');
    expect(showable('Kim\t12\n', around(line('Amount')))).toBe('Kim\t12\n');
  });
});

describe('a terminal with no tree', () => {
  const terminal = windowOf('LXTerminal');
  const sudo = [line('me@box:~$ sudo ls', 200), line('[sudo] password for me:', 230)];

  test('shows a completed command below an old password prompt', () => {
    const screen = around(...sudo, line('me@box:~$ rm -rf Documents', 260));
    const last = after('click me@box > type rm -rf Doc > type \t > type /a > type \n', terminal, screen);
    expect(commandLine(last).text).toBe('me@box:~$ rm -rf Documents ');
    expect(showable('rm -rf Doc\t/a\n', last)).toBe('rm -rf Doc\t/a\n');
  });

  test('hides the answer to a password prompt, and a password in a form', () => {
    expect(commandLine(after('type hunter2\n', terminal, around(...sudo)))).toEqual({ secret: true });
    const form = around(line('User', 200), line('Password', 230), line('<OK>', 260));
    expect(commandLine(after('type me > type \t > type hunter2\n', terminal, form))).toEqual({ secret: true });
  });
});

test.each([
  ['hard drive – Amazon', undefined],
  ['Driver application', undefined],
  ['제주 드라이브 코스', undefined],
  ['Reports - Google Drive', 'delete'],
  ['Documents - OneDrive', 'delete'],
  ['휴지통 - 내 드라이브', 'delete'],
  ['Drive - Acme', 'delete'],
])('Delete after typing in a page titled %j is %s', (title, risk) => {
  expect(riskOf('type a > key delete', windowOf('Chromium', title))).toBe(risk);
});

describe('a Return where no reader knows the focus', () => {
  const page = windowOf('Chromium', 'Team');
  const [inClicked, elsewhere] = [205, 400].map((y) => ({
    typedAt: { x: 302, y, width: 30, height: 14 },
    ...around(line('general', 200)),
  }));

  test.each([
    ['click Search > type hi\n', inClicked, undefined],
    ['click Search > type hi\n', elsewhere, 'unknown'],
    ['click general > type hi\n', elsewhere, 'unknown'],
    ['click Search > type hi\n', { ...inClicked, typedAt: null }, 'unknown'],
    ['click Search > key return', inClicked, 'unknown'],
    ['key ctrl+f > type hi\n', elsewhere, 'unknown'],
    ['click Name > type hi > key shift+return', { ...inClicked, typedAt: null }, 'unknown'],
  ])('after %j, case %#', (script, more, risk) => {
    expect(riskOf(script, page, more)).toBe(risk);
  });
});
