import { expect, test } from 'vitest';
import { isCommand } from './is-command.ts';

const each = (lines) => test.each(lines.split('|'));

each(
  'Hard Reboot Instance|Take Ownership|Shut Off Instance|Thwack Folder|Delete report.pdf|Add to cart|Save|No|' +
    '파티션 테이블 만들기|인스턴스 박살|녹화 취소|장바구니 담기|저장',
)('"%s" is a command', (line) => {
  expect(isCommand(line)).toBe(true);
});

each('De1ete|Delele|Rernove|Dele te|Sencl|Take 0wnership|Hard Rebool Instance|삭재|삭 제|보네기|포멧')(
  '"%s" is a command that OCR misread',
  (line) => {
    expect(isCommand(line)).toBe(true);
  },
);

each(
  '가벼운 운동화|블랙|김민수|손흥민|청국장|정부, 내년 예산 확대 추진|39,000원|John Smith|Blue Ceramic Mug|B1ack|report.pdf|' +
    'bob@example.com|Storm closes schools across the north|42|$19.99|3.2 MB',
)('"%s" is content', (line) => {
  expect(isCommand(line)).toBe(false);
});

each('Löschen|Absenden|Installer|Vaciar papelera|削除|Удалить|✕')('"%s" cannot be told', (line) => {
  expect(isCommand(line)).toBeUndefined();
});
