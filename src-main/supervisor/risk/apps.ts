import { bottom, grow, intersect } from '../../../src-shared/geometry.ts';
import { parseChord, type Key, type Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Risk } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { InstalledApp, Window } from '../../surfaces/surface.ts';
import { closest } from '../screen/tree.ts';
import { isHiddenInput } from '../verify/read-back.ts';
import { kindOfApp, KINDS, type AppKind } from './app-kinds.ts';
import data from './apps.json' with { type: 'json' };
import type { Situation } from './situation.ts';
import { says } from './wording.ts';

export { kindOfApp };

/** In points from a window's top: where its address bar and its find bar end. */
const TOOLBARS = 170;
const NOT_ORDINARY = new RegExp(data.notOrdinary, 'iu');
const PROGRAM = new RegExp(data.programs, 'iu');
const DOCUMENT = new RegExp(data.documents, 'iu');
const STARTUP = new RegExp(data.startupPaths, 'iu');
const INTERPRETER = new RegExp(data.interpreters, 'iu');
const SETTINGS = new RegExp(data.settingsTitles, 'iu');
const COMMON_KEY = new RegExp(data.commonKeys.join('|'));
const SPREADSHEET_APP = /libreoffice.calc|gnumeric|^(numbers|microsoft excel)$/i;
const SPREADSHEET_SITE = / - google (sheets|스프레드시트)/i;
const SPREADSHEET = new RegExp(data.spreadsheets, 'iu');

/** A browser is every kind of app that its title names, if it names any. */
function kindsOf(window: Window | undefined): AppKind[] {
  const own = kindOfApp(window);
  const named = window && (!own || own === 'browser') ? KINDS.filter(({ title }) => title?.test(window.title)) : [];
  return named.length > 0 ? named.map(({ kind }) => kind) : own ? [own] : [];
}

/** A chat comes first, since its channel can have any name, and its Return sends. */
export function kindOf(window: Window | undefined): AppKind | undefined {
  const kinds = kindsOf(window);
  return kinds.includes('chat') ? 'chat' : kinds[0];
}

/** An editor, a calculator, or a spreadsheet in any app. */
export const holdsFigures = (window: Window | undefined): boolean =>
  ['editor', 'calculator'].includes(kindOfApp(window) ?? '') || SPREADSHEET.test(window?.title ?? '');

/** Whether keys go to a spreadsheet's current cell. A sheet on the web takes them in a hidden field. */
export function isOnSheet(window: Window | undefined, target: Element | undefined): boolean {
  if (window?.kind !== 'normal') return false;
  if (target?.role === 'cell' && closest(target, 'table')?.isSheet) return true;
  const isSpreadsheet =
    SPREADSHEET_APP.test(window.app) || (kindOfApp(window) === 'browser' && SPREADSHEET_SITE.test(window.title));
  return isSpreadsheet && (!target || target.role === 'cell' || isHiddenInput(target));
}

/** The main window of a spreadsheet program, where no field takes a password unless a reader says so. */
export const isSpreadsheetWindow = (window: Window | undefined): boolean =>
  window?.kind === 'normal' && SPREADSHEET_APP.test(window.app);

/** Such an app's main window has nothing that a Space or a letter could press. */
export const isPlainApp = (window: Window | undefined): boolean =>
  window?.kind === 'normal' && ['editor', 'terminal', 'calculator'].includes(kindOf(window) ?? '');

export const isProgramFile = (name: string): boolean => PROGRAM.test(name);

export const isDocumentFile = (name: string): boolean => DOCUMENT.test(name);

/** What lies there is run at start-up, at login or by a shell, or is the system's own. */
export const isStartupPath = (path: string): boolean => STARTUP.test(path);

/** An app that runs the file that it is given. */
export const isInterpreter = ({ name, program = '', isTerminal: runsInTerminal }: InstalledApp): boolean =>
  runsInTerminal === true ||
  kindOfApp({ app: name }) === 'terminal' ||
  [name, program].some((word) => INTERPRETER.test(word));

/** A settings app, or any window whose title says that it holds settings. */
export const isInSettings = ({ window }: Situation): boolean =>
  kindOf(window) === 'settings' || SETTINGS.test(window?.title ?? '');

/** Whether a chord moves, edits or shows in much the same way in every app. */
export const isCommonKey = (modifiers: Modifier[], key: Key, mod: Modifier): boolean =>
  COMMON_KEY.test([...modifiers.map((held) => (held === mod ? 'mod' : held)).sort(), key].join('+'));

export const isOrdinaryApp = (name: string): boolean => !NOT_ORDINARY.test(name) && !isProgramFile(name);

/** A terminal app's own dialogs and search box are no terminal, and other apps may have one built in. */
export function isTerminal({ window, target }: Pick<Situation, 'window' | 'target'>): boolean {
  if (target?.role === 'terminal') return true;
  if (target?.role === 'field' && !target.ocr && says('terminals', target.text)) return true;
  return kindOf(window) === 'terminal' && window?.kind !== 'dialog' && !target?.search;
}

/** Whether keys edit text, as far as can be told without looking. */
export function isInText(situation: Situation): boolean {
  const { target, recent, window, typedAt } = situation;
  if (target) return target.role === 'field' || target.role === 'terminal';
  if (isInSearch(situation) || (recent.renaming && typedAt)) return true;
  // In a list of files, typing selects one, and a paste adds some.
  if (kindsOf(window).includes('files') && window?.kind !== 'dialog') return false;
  return typedAt !== undefined || kindOf(window) === 'editor';
}

/** Without a reader, the text must have been seen in the search box that was clicked, or in the bar that a shortcut opens. */
export function isInSearch({ target, recent: { focus, clicked }, typedAt, window }: Situation): boolean {
  if (target) return !!target.search || (!target.multiline && says('searches', target.text));
  if (focus !== 'search' || !typedAt) return false;
  return clicked
    ? !!clicked.box && !!intersect(grow(clicked.box, 4), typedAt)
    : bottom(typedAt) < window!.bounds.y + TOOLBARS;
}

export function riskOfShortcut(situation: Situation, chord: Key[]): Risk | undefined {
  const { mod, window } = situation;
  const kinds: string[] = isTerminal(situation) ? ['terminal'] : kindsOf(window);
  return data.shortcuts.find(
    (shortcut) =>
      shortcut.keys.some((keys) => parseChord(keys, mod)?.join() === chord.join()) &&
      (!shortcut.on || shortcut.on === (mod === 'cmd' ? 'mac' : 'linux')) &&
      (!shortcut.in || shortcut.in.some((kind) => kinds.includes(kind))) &&
      (!shortcut.inDialog || window?.kind === 'dialog') &&
      (!shortcut.outsideText || !isInText(situation)),
  )?.risk as Risk | undefined;
}
