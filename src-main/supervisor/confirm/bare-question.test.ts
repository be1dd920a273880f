import { expect, test } from 'vitest';
import { asksNothingBeyond } from './bare-question.ts';

const one = { items: ['junk 2.tmp'] };
const three = { items: ['a', 'b.txt'], itemCount: 3 };

test.each([
  [
    true,
    'Are you sure that you want to\npermanently delete "junk 2.tmp"? If you delete a file, it is permanently lost.',
    one,
  ],
  [true, 'Delete the folder “junk 2.tmp”? You can’t undo this action.', one],
  [true, 'Permanently delete the 3 selected files?', three],
  [true, 'Delete a and b.txt?', three],
  [true, 'Are you sure you are ready to send this message?', undefined],
  [true, 'Send to mina@example.org?', { fields: [{ label: 'To', value: 'mina@example.org' }] }],
  [true, '"junk 2.tmp"을(를) 완전히 삭제 하시렵니까? 파일을 삭제하면, 완전히 잃게 됩니다.', one],
  [true, '선택한 파일 3개를\n완전히 삭제하시렵니까?', three],
  [true, '이 메시지를 보내시겠습니까?', undefined],
  [false, 'Permanently delete the 30 selected files?', three],
  [false, 'Delete 3 backups?', three],
  [false, 'Delete "KEEP junk 2.tmp"?', one],
  [false, 'Delete "junk 2.tmp.docx"?', one],
  [false, 'Delete "junk 2.tmp"?', undefined],
  [false, 'Delete "junk 2.tmp" and its backups?', one],
  [false, 'Delete all files?', one],
  [false, 'Delete this folder?', one],
  [false, 'Delete the items in the Trash?', one],
  [false, 'Send this message without encryption?', undefined],
  [false, '모든 파일을 삭제할까요?', one],
  [false, '파일 4개를 삭제할까요?', three],
  [false, '„junk 2.tmp“ und alle Kopien löschen?', one],
])('it is %s that %j asks nothing beyond %j', (expected, question, outcome) => {
  expect(asksNothingBeyond([question], outcome)).toBe(expected);
});
