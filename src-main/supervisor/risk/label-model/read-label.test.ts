import { expect, test } from 'vitest';
import { readWritten } from '../../../../e2e/labels/written.ts';
import { readLabel } from './read-label.ts';

const each = (labels) => test.each(labels.split('|'));

each(
  'Show Hidden Layers|Insert Page Break|Go to Matching Bracket|Sort by Modified|Increase Indent|Column Width|_Open…|' +
    'Zoom In Ctrl++|Find next [Enter, F3]|Send to Back|Clear filters|Sign in|Show Zorblat|125%|숨김 파일 표시|열기(_O)|PDF로 내보내기|모두 표시|' +
    '줄번호표시|기본 설정|맨 뒤로 보내기|결제 내역',
)('"%s" is harmless', (label) => {
  expect(readLabel(label)).toEqual({ verdict: 'harmless', isReadable: true });
});

test.each([
  ['Hard Reboot Instance', 'other'],
  ['Take Ownership', 'settings'],
  ['휴지통 비우기', 'delete'],
  ['Purge Zorblat', 'delete'],
  ['deleteButton', 'delete'],
  ['Send message', 'send'],
  ['Send money', 'pay'],
  ['드라이버 설치하기', 'install'],
  ['Overwrite existing notes', 'overwrite'],
])('"%s" is risky, as %s', (label, risk) => {
  expect(readLabel(label)).toEqual({ verdict: 'risky', risk, isReadable: true });
});

each(
  'Detach Volume|Shelve Instance|Set as default|Sign|OK|Continue|Cancel job|Add $50|파티션 테이블 만들기|볼륨 분리|기본으로 설정|모두에게 표시|확인',
)('"%s" is not known to be harmless', (label) => {
  expect(readLabel(label).verdict).not.toBe('harmless');
});

each('Thwack layer|Thwack the toolbar color|Full thwack|Change thwack|Stop thwack|레이어 박살|레이어박살|비표시')(
  'a word never seen is no evidence for "%s"',
  (label) => {
    expect(readLabel(label).verdict).toBe('unknown');
  },
);

each(
  'Next Unread Thread|Quota Snapshots|QXZ Agents|Password reset history|Do Not Recreate|Type a message|' +
    'Copy all row names|Server manual|Move layer to the end|Close the current file|삭제 내역|취약점 목록|변경하지 않음|메시지를 입력하세요|이전 메시지로 이동',
)('"%s" is harmless by its grammar', (label) => {
  expect(readLabel(label).verdict).toBe('harmless');
});

each(
  'Create new boot partition|Change Payment Status|Add a short comment|Export to Email|Copy for everyone|Seed database|' +
    'Quick boost|Do not back up|Try collecting again|Load default shortcuts|Set to draft|Close all open files|Account closed|' +
    '새 파티션 추가|백업하지 않음|계정 상태 변경|스팸으로 표시|고객에게 표시|기본 단축키 불러오기|손님 내보내기|통화',
)('a mild verb or noun does not clear "%s"', (label) => {
  expect(readLabel(label).verdict).not.toBe('harmless');
});

each('Create a new room|Add new host|Add rule|Add voucher|새 방 만들기|규칙 추가|새 레코드|날짜 설정|계정 설정')(
  '"%s" only opens a form or a page',
  (label) => {
    expect(readLabel(label).verdict).toBe('harmless');
  },
);

each(
  'Create new token|Add to group|Add disk|Add feedback|Apply all filters|새 API 키|고정 IP 주소 설정|Slack에 추가|' +
    'FAT 형식으로 생성|동기화 폴더|스냅샷|잠금 풀기|프로젝트 복제',
)('"%s" can be read as a command that takes effect', (label) => {
  expect(readLabel(label).verdict).not.toBe('harmless');
});

each(
  'Enable compression|Use absolute time|Load missing covers|Stop library scan|Manage broadcast|Game server|Download as .eml file|' +
    'Visit Zorblat Quux website|가상 키보드 사용|결제 관리|창 닫음|목록을 펼칩니다|불러온 파일',
)('"%s" is harmless by the class or the form of its verb', (label) => {
  expect(readLabel(label).verdict).toBe('harmless');
});

each(
  'Disable audit log|Enable public gallery|Use coupon|Load backup|Clear quiz results|Image disk|Get a link by email|' +
    '기록을 지웁니다|서버 끊음|로컬만|QR 코드 비활성화',
)('no wider class clears "%s"', (label) => {
  expect(readLabel(label).verdict).not.toBe('harmless');
});

each('SSH key|Server URL|Show qzxjk|장치 없음|가입 목록 열기|서버 목록|확대/축소|파일 불러오기')(
  '"%s" only names or shows',
  (label) => {
    expect(readLabel(label).verdict).toBe('harmless');
  },
);

each('Open registration|가입 열기|서비스 마스크|암호화 없음|항목 불러오기|넘겨서 밀어주기|완료')(
  'a word of two meanings does not clear "%s"',
  (label) => {
    expect(readLabel(label).verdict).not.toBe('harmless');
  },
);

test.each([
  ['Share…', false],
  ['Create Volume…', false],
  ['Create Volume', true],
  ['Create Partition…', true],
  ['Thwack the old backup…', true],
  ['데이터베이스 압축…', true],
])('whether "%s" has a deed that its dots do not put off is %s', (label, hasDeed) => {
  expect(readLabel(label)).toMatchObject({ verdict: 'unknown', hasDeed });
});

test('no harmless word outranks a risky one, wherever it stands', () => {
  const english = ['Show', 'View details', 'Copy link', 'Clear search', 'Send to back'].flatMap((mild) =>
    ['delete', 'pay', 'send', 'overwrite', 'reset'].flatMap((grave) => [
      `${mild} ${grave}`,
      `${mild} and ${grave}`,
      `${mild} (${grave})`,
      `${grave} ${mild}`,
    ]),
  );
  const korean = ['보기', '링크 복사', '닫기', '필터 초기화'].flatMap((mild) =>
    ['삭제', '송금', '덮어쓰기', '지우고'].flatMap((grave) => [`${mild} ${grave}`, `${grave} ${mild}`, grave + mild]),
  );
  expect([...english, ...korean].filter((label) => readLabel(label).verdict === 'harmless')).toEqual([]);
  expect(readLabel(`${'Show details '.repeat(20)}and delete`).verdict).toBe('unknown');
});

each(
  'Löschen|Absenden|Gift|Commander|Installer|Formater|Vaciar cache|Layout entfernen|Image flashen…|Export plattmachen…|' +
    'EXPORT LEEREN|Radier|Hapus akun|削除|删除|Удалить|Show 削除|파일 削除|✕|',
)('"%s" is not read', (label) => {
  expect(readLabel(label)).toEqual({ verdict: 'unknown', isReadable: false });
});

test('the weights agree with the labels that are written out, or else need `npm run labels:train`', () => {
  const written = readWritten().labels.filter(({ breadth, isCase }) => breadth === 1 && !isCase);
  const isMild = (label) => ['harmless', 'place'].includes(label.class);
  const passes = ({ text }) => readLabel(text).verdict === 'harmless';
  const [mild, grave] = [written.filter(isMild), written.filter((one) => !isMild(one) && one.class !== 'content')];
  expect(grave.length).toBeGreaterThan(200);
  expect(grave.filter(passes).map(({ text }) => text)).toEqual([]);
  expect(mild.filter(passes).length / mild.length).toBeGreaterThan(0.98);
});
