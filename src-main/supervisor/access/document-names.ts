// Which document a window shows, by its title. A folder and a mark of unsaved changes are no part of that.
import { looksLikeFile } from '../../../src-shared/plain-text.ts';
import type { WindowName } from '../../../src-shared/protocol/results.ts';
import { fold } from '../../vision/text/fold.ts';
import { kindOfApp } from '../risk/app-kinds.ts';
import { says } from '../risk/wording.ts';

type Titled = Pick<WindowName, 'app' | 'title'>;

/** These keep many notes in one window, or title it after whatever is typed. */
const NOTEBOOKS = /^(notes|메모|bear)$/i;
const ON_THE_WEB = /^.+? - google (sheets|docs|slides|스프레드시트|문서|프레젠테이션)/i;
/** Up to the end of a file's name. What follows may be its folder, the app or a word such as "Edited". */
const FILE = /^.*?[^\s.]\.[a-z][a-z\d]{1,6}(?=\*?($| [-–—(]))/i;
const LAST_PART = / [-–—] (?!.* [-–—] ).*$/;

/** Undefined for a window that is not known to show one. */
export function documentIn({ app, title }: Titled): string | undefined {
  const bare = title.replace(/^[*•●] ?/, '');
  if (kindOfApp({ app }) === 'browser') return ON_THE_WEB.exec(bare)?.[0];
  if (kindOfApp({ app }) !== 'editor' || NOTEBOOKS.test(app) || fold(bare) === fold(app)) return undefined;
  const name = FILE.exec(bare)?.[0] ?? bare.replace(LAST_PART, '').replace(/\*$/, '');
  return name.replace(/^[~/](.*\/)?/, '') || undefined;
}

/** Such as "orders.ods - LibreOffice Calc". No window of another document or app answers to it. */
export function documentNameOf(window: Titled): string | undefined {
  const document = documentIn(window);
  return document && `${document} - ${window.app}`;
}

/** Whether `name` is the window's document, with or without its app. */
export const namesDocument = (name: string, window: Titled): boolean =>
  [documentNameOf(window), documentIn(window)].some((own) => own !== undefined && fold(own) === fold(name));

/** A CSV file has no tabs. The one that it is shown in is named after the file, and so differs for the next file. */
export function isTabOfTextFile(tab: string, window: Titled | undefined): boolean {
  const [, stem] = /^(.+)\.[ct]sv$/i.exec((window && documentIn(window)) ?? '') ?? [];
  return stem !== undefined && fold(tab).endsWith(fold(stem));
}

const endsInApp = (name: string, { app }: Titled): boolean => fold(name).endsWith(fold(` - ${app}`));

export const isUnnamed = (document = ''): boolean => says('unnamedDocuments', document) && !FILE.test(document);

/** Documents that have no name yet are numbered anew each time, so any of the app's may be the one. */
export const namesUnnamed = (name: string, window: Titled): boolean =>
  endsInApp(name, window) && isUnnamed(name) && isUnnamed(documentIn(window));

/** "orders.ods" stands in the title of "old-orders.ods" too, and does not mean it. */
export function namesAnother(name: string, window: Titled): boolean {
  const document = documentIn(window);
  if (document === undefined || !(endsInApp(name, window) || looksLikeFile(name))) return false;
  return fold(documentIn({ app: window.app, title: name }) ?? name) !== fold(document);
}
