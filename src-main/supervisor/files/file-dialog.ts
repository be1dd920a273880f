// Knows the system's and the toolkits' open and save dialogs by their words.
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { ScreenText } from '../screen/text.ts';

const SAVES = /\b(save|export|output|destination)\b|저장|내보내기|출력/i;
const OPENS = /\b(open|attach|upload|import|insert|select|choose)\b|열기|첨부|업로드|가져오기|삽입|선택/i;
/** What GTK, Qt and macOS write around their list of files. */
const SIGNS =
  /^(recents?|home|desktop|other locations|computer|look in|file name|files of type|favorites|locations|where|save as|tags|최근( 항목| 사용)?|홈|바탕 ?화면|데스크탑|다른 위치|내 컴퓨터|다음에서 찾기|파일 (이름|형식)|즐겨찾기|위치|별도 저장|태그)$/i;
const AGREES = /^(ok|next|확인|다음)$/i;
const NAME_FIELD = /^((file )?name|save as|export as|(파일 )?이름|별도 저장)$/i;

export interface FileDialog {
  window: Window;
  /** It is known to only read the file. Any other may write it. */
  opens: boolean;
  /** It is a Mac's, and takes a path only in its "Go to Folder" sheet. */
  hasGoTo: boolean;
  /** The field for the file's name, where a reader shows one. */
  nameField?: Element;
}

export async function fileDialogIn(text: ScreenText, window: Window, isMac: boolean): Promise<FileDialog | undefined> {
  if (window.kind !== 'dialog' && !window.picksFile) return undefined;
  const isPlain = window.picksFile && (SAVES.test(window.title) || OPENS.test(window.title));
  const { elements = [], source } = (await text.best(window, !isPlain)) ?? {};
  const signs = new Set(elements.map(wordsOf).filter((words) => SIGNS.test(words)));
  if (!window.picksFile && signs.size < 2) return undefined;
  const answers = elements.filter(({ role, visible }) => visible && (role === 'button' || source === 'ocr'));
  const says = (words: RegExp): boolean => words.test(window.title) || answers.some((answer) => isJust(words, answer));
  return {
    window,
    opens: says(OPENS) && !says(SAVES),
    hasGoTo: isMac && !window.picksFile,
    nameField: elements.find((field) => field.role === 'field' && field.visible && NAME_FIELD.test(wordsOf(field))),
  };
}

/** Whether a label is that of the button which takes the file. */
export const acceptsFile = (text: string): boolean => [OPENS, SAVES, AGREES].some((words) => isJust(words, { text }));

const isJust = (words: RegExp, label: Pick<Element, 'text'>): boolean =>
  words.exec(wordsOf(label))?.[0] === wordsOf(label);

const wordsOf = ({ text }: Pick<Element, 'text'>): string => text.replaceAll(/\(.\)|[:&_]/g, '').trim();
