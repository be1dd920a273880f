// Whether an app's "Are you sure?" asks about nothing but what the person has confirmed. Every word must be accounted
// for, so a word that is not listed here, or a language that is not, brings a prompt.
import { basename, dirname } from 'node:path';
import type { Outcome } from '../../../src-shared/events.ts';

/** Stand for a confirmed name, and for the count of the confirmed items. Private-use characters mean nothing on a screen. */
const [NAME, COUNT] = ['\u{e000}', '\u{e001}'];

/** These words are idle only together. "Trash" or "folder" alone could be another thing to delete. */
const PHRASES = new RegExp(
  [
    `(?:folders? ${NAME}|${NAME} (?:폴더\\S*|and(?= ${NAME})))`,
    `${COUNT} (?:selected )?(?:files?|items?|messages?|folders?)`,
    `${COUNT} ?개(?:를|의|가)?`,
    'without saving a copy to trash',
    'to (?:the )?trash',
    '휴지통(?:으로|에)',
  ].join('|'),
  'gu',
);

const ENGLISH = `are you sure that do want wish would like to really ready continue proceed yes ok confirm confirmation
  question warning attention if a an the this these it they is be will can cannot t not undo undone restored recovered
  action operation permanently immediately now lost selected file files item items message messages email mail
  delete deleted deletion remove removed move send sent`;

const KOREAN = [
  '정말로?|완전히|영구(?:히|적으로)?|즉시|바로|지금|선택[한된]|예|네|확인|경고|주의|질문|수|없습니다|잃게|됩니다|되돌릴|[을를이가은는]',
  '(?:파일|항목|메시지|메일|작업|동작|준비)들?[을를이가은는]?',
  '(?:삭제|제거|전송|이동|계속|복구|취소)?(?:하시겠습니까|하시렵니까|하겠습니까|할까요|합니다|됩니다|하면|할|하기)?',
  '보내기|보낼|보낼까요|보내시겠습니까|되었습니까|되셨습니까|되셨나요',
];

/** What GTK, Qt and macOS say of a file that a save would replace. */
const REPLACING =
  /^(named|already|exists|in|or|folder|with|same|name|replace|replacing|overwrite|its|current|contents|save|as|이미|이름의|있습니다|존재합니다|같은|동일한|폴더[가에]?|에|현재|내용[을이]?|(?:바꾸|대치하|덮어쓰)\S*|대치|덮어\S*|씁니다)$/u;

const IDLE = new RegExp(`^(?:${[...ENGLISH.split(/\s+/), ...KOREAN].join('|')})$`, 'u');

const plain = (text: string): string => text.normalize('NFKC').toLowerCase().replaceAll(/\s+/g, ' ').trim();

/** A Korean particle may follow a name directly. */
const standingAlone = (text: string): RegExp =>
  new RegExp(`(?<![\\p{L}\\p{N}])${text.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&')}(?![\\p{sc=Latin}\\p{N}])`, 'gu');

/** `texts` are all that a dialog says, with the answer that is to be pressed. */
export function asksNothingBeyond(texts: string[], outcome: Outcome = {}): boolean {
  return wordsBeside(texts, outcome)?.every((word) => IDLE.test(word)) ?? false;
}

/** The same for a dialog that must name the file whose overwriting has been confirmed. */
export function asksOnlyToReplace(texts: string[], path: string): boolean {
  const isNamed = standingAlone(plain(basename(path))).test(plain(texts.join(' ')));
  const words = wordsBeside(texts, { items: [path, basename(path), basename(dirname(path))] });
  return isNamed && !!words?.every((word) => IDLE.test(word) || REPLACING.test(word));
}

/** The words that are left when what was confirmed is taken out. */
function wordsBeside(texts: string[], { items = [], itemCount, fields = [] }: Outcome): string[] | undefined {
  const said = plain(texts.join(' '));
  if (said.includes(NAME) || said.includes(COUNT)) return undefined;
  const rest = [...items, ...fields.map(({ value = '' }) => value)]
    .map(plain)
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length)
    .reduce((text, name) => text.replaceAll(standingAlone(name), ` ${NAME} `), said)
    .replaceAll(/\d+/g, (number) => (Number(number) === (itemCount ?? items.length) ? COUNT : number))
    .replaceAll(new RegExp(`[^\\p{L}\\p{N}${NAME}${COUNT}]+`, 'gu'), ' ')
    .replaceAll(PHRASES, ' ');
  return rest.split(' ').filter((word) => word !== NAME);
}
