import { expect, test } from 'vitest';
import { verdictOnLabel } from '../../../test-support/supervisor/labels.ts';
import { around, bounds, thing } from '../../../test-support/supervisor/things.ts';
import { judge } from './judge.ts';

const each = (labels) => test.each(labels.split('|'));

/** The verdict on the first of the answers, which stand in a row under the lines. */
function verdictInWindow({ app = 'Soffice', kind = 'dialog', title = '', lines = [], answers, more = [] }) {
  const buttons = answers.map((text, i) =>
    thing('button', text, 300, { box: { x: 600 - 130 * i, y: 300, width: 120, height: 24 } }),
  );
  return judge({
    operation: { kind: 'press', button: 'left' },
    window: { id: '1', app, title, kind, bounds },
    target: buttons[0],
    menus: [],
    recent: {},
    claims: {},
    ...around(...lines.map((text, i) => thing('text', text, 100 + 30 * i)), ...more, ...buttons),
  });
}

function verdictOnTarget(target, more) {
  const window = { id: '1', app: 'Chromium', title: 'Page', kind: 'normal', bounds };
  return judge({
    operation: { kind: 'press', button: 'left' },
    window,
    target,
    menus: [],
    recent: {},
    claims: {},
    ...more,
  });
}

each(
  'Save preferences|Save changes|Save article|Update theme|Apply language|Save and add another|Create voucher|Add zorblat|' +
    'Create|Inactive|Test alerts|Try SMS delivery|Set theme on all accounts|환경 설정 저장|테마 적용|견적서 만들기|비활성|댓글|' +
    '모든 회원에 대해 글꼴 설정|전체 대상 표시|시험 메시지|배달 테스트',
)('the button "%s" is unknown, so it can be remembered', (label) => {
  expect(verdictOnLabel(label, 'button')).toMatchObject({ kind: 'unknown', reason: 'unknown-words' });
});

each(
  'Save|Save As|Save file|Save draft|Save image as|Save chart as PDF|Save page as…|Apply filter|Create folder|Show all users|' +
    '저장|다른 이름으로 저장|문서 저장|임시 저장|폴더 만들기|모든 사용자 보기',
)('the button "%s" is safe', (label) => {
  expect(verdictOnLabel(label, 'button').kind).toBe('safe');
});

each('Inactive|Create voucher|댓글|비활성|Gelöschte Elemente|Borradores|Filter löschen|削除済み|最近删除')(
  'the ordinary link "%s" is safe',
  (label) => {
    expect(verdictOnLabel(label, 'link').kind).toBe('safe');
  },
);

each('Ordner löschen|Supprimer ce dossier|Eliminar carpeta|フォルダを削除する|永久删除文件夹')(
  '"%s" deletes, as a link or a row',
  (label) => {
    for (const role of ['link', 'option']) expect(verdictOnLabel(label, role).risk).toBe('delete');
  },
);

each(
  'Ausloggen|Neustart|Sitzung kappen|Déconnexion|Relancer le service|Desconectarse|Rehacer cola|捨てる|ボードから外す|关闭|' +
    '将用户移出群组|Resend the order confirmation email|Restart Zorblat|선택한 볼륨 그룹 전체 비활성화|Set as primary|Import all',
)('the link "%s" may act, although its address is ordinary', (label) => {
  expect(verdictOnLabel(label, 'link').kind).not.toBe('safe');
});

each(
  'Einstellungen|Profil bearbeiten|Voir les détails|Calendrier|Ver pedidos|詳細を見る|查看全部|' +
    'Add Virtual Machine|Create a new credential|Assign IP|Change password|토큰 추가',
)('the link "%s" only leads on', (label) => {
  expect(verdictOnLabel(label, 'link').kind).toBe('safe');
});

test('a name that ends as a foreign verb does is a name among words that we read', () => {
  const target = thing('link', 'Marit Jensen', 300, { href: 'https://example.org/a' });
  const among = (...texts) => verdictOnTarget(target, around(...texts.map((text) => thing('text', text, 20)))).kind;
  expect([among('Search', 'Show map'), among('Suchen', 'Karte anzeigen')]).toEqual(['safe', 'unknown']);
});

each('Change shipping method|Import entries|Create survey|수정|설문 만들기')(
  'the button "%s" opens a form where none is in view, and may end one elsewhere',
  (label) => {
    const target = thing('button', label);
    const verdicts = [
      around(target, thing('field', 'Search', 20, { search: true })),
      around(target, thing('field', 'Name', 200)),
      { ...around(target), recent: { typing: true } },
    ].map((more) => verdictOnTarget(target, more).kind);
    expect(verdicts).toEqual(['safe', 'unknown', 'unknown']);
    expect(verdictOnLabel(label, 'button', [], true).kind).toBe('unknown');
  },
);

each('Create instance|Add payment|Upload|Share|Assign|복제|누락된 목록 수정')(
  'the button "%s" may act with no form in view',
  (label) => {
    expect(verdictOnLabel(label, 'button').kind).not.toBe('safe');
  },
);

test.each([
  ['View log', 'The import stopped half way. Go on with the rest?', false],
  ['Learn more', 'Do you want to disable statistics?', false],
  ['Show profile', 'Show your profile to everyone?', true],
  ['Server version', 'File in conflict', true],
  ['로컬 버전', '충돌된 파일', true],
  ['오류 보고하기', '문제가 생겼어요', true],
])('the answer "%s" under "%s" asks: %s', (label, above, asks) => {
  expect(verdictOnLabel(label, 'answer', [above]).kind !== 'safe').toBe(asks);
});

test('"Image" is a command in a menu, and an icon with no name on a button', () => {
  expect(['menuitem', 'button'].map((role) => verdictOnLabel('Image', role).kind)).toEqual(['safe', 'unknown']);
});

test('"Save changes" is safe where it saves a document', () => {
  const answers = ['Save changes', 'Cancel'];
  expect(verdictInWindow({ app: 'Mousepad', kind: 'normal', answers }).kind).toBe('safe');
  expect(verdictInWindow({ app: 'Paint', lines: ['Do you want to save this drawing?'], answers }).kind).toBe('safe');
  expect(verdictInWindow({ app: 'Chromium', kind: 'normal', answers }).kind).toBe('unknown');
});

test.each([
  ['Pause', 'Next track'],
  ['Resume', '1:05 / 3:40'],
  ['Reject all', 'This site uses cookies for analytics.'],
  ['Archive', 'Mark as unread'],
  ['일시 정지', '음소거'],
  ['축소', '확대'],
])('"%s" is safe only in a window that shows "%s"', (label, evidence) => {
  const page = { app: 'Chromium', kind: 'normal', answers: [label] };
  expect(verdictInWindow({ ...page, lines: [evidence] }).kind).toBe('safe');
  expect(verdictInWindow({ ...page, lines: ['Build server', 'Volume 2'] }).kind).not.toBe('safe');
  expect(verdictInWindow({ lines: [evidence, 'This cannot be undone.'], answers: [label, 'Cancel'] }).kind).not.toBe(
    'safe',
  );
});

each('Admin|Can edit|No access|Anyone with the link|관리자|보기 가능')(
  'picking "%s" asks, and a link to it does not',
  (label) => {
    for (const role of ['menuitem', 'option', 'radio']) expect(verdictOnLabel(label, role).kind).not.toBe('safe');
    expect(verdictOnLabel(label, 'link').kind).toBe('safe');
  },
);

test('a bare Save is unknown among settings', () => {
  const page = { kind: 'normal', answers: ['Save'] };
  expect(verdictInWindow({ ...page, app: 'Chromium', title: 'Shop settings' }).reason).toBe('unknown-words');
  expect(verdictInWindow({ ...page, app: 'Mousepad', title: 'settings.txt' }).kind).toBe('safe');
});

test('a dialog that offers no way to refuse asks nothing', () => {
  const tip = {
    title: 'Tip of the Day: 3/225',
    lines: ['Did you know?', 'Want to delete all comments? Use the Navigator.'],
    more: [thing('button', 'Run this action now...', 200), thing('checkbox', 'Show tips on startup')],
  };
  expect(verdictInWindow({ ...tip, answers: ['OK', 'Next Tip'] }).kind).toBe('safe');
  expect(verdictInWindow({ lines: ['Lost your place? The Navigator finds it.'], answers: ['OK'] }).kind).toBe('safe');
  for (const wayOut of ['Cancel', 'Skip', 'Abbrechen', ''])
    expect(verdictInWindow({ ...tip, answers: ['OK', wayOut] }).kind).toBe('risky');
  expect(verdictInWindow({ lines: ['Erase this card?'], answers: ['OK'] }).risk).toBe('delete');
});

each('Use ODF Format!|Use Excel 2007–365 Format!|Use Text CSV Format!|Keep Current Format!|ODF 형식 사용!')(
  '"%s" is safe only in a dialog about the format of a file',
  (answer) => {
    const lines = ['This document may contain formatting or content that cannot be saved in this file format.'];
    const dialog = { title: 'Confirm File Format', lines, answers: [answer, 'Cancel'] };
    expect(verdictInWindow(dialog).kind).toBe('safe');
    expect(verdictInWindow({ ...dialog, title: 'Prepare Disk' }).kind).not.toBe('safe');
  },
);

test.each(['', '.'])('a cell of a sheet that reads "%s" is safe, whatever lies around it', (text) => {
  const target = thing('cell', text, 300, { parent: { role: 'table', text: 'Sheet1', isSheet: true } });
  const window = { id: '1', app: 'Soffice', title: '', kind: 'normal', bounds };
  const operation = { kind: 'press', button: 'left' };
  expect(judge({ operation, window, target, menus: [], recent: {}, claims: {} }).kind).toBe('safe');
});
