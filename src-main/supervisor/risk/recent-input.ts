import type { Point } from '../../../src-shared/geometry.ts';
import { kindOf, kindOfApp } from './apps.ts';
import { tabbedPassword } from './entering.ts';
import type { Situation, RecentInput } from './situation.ts';
import { swipedSoFar } from './swipe.ts';
import { says } from './wording.ts';

/** In points from a browser window's top: where its address bar ends. */
const TOOLBAR = 120;
const ADDRESS = /^\S*(\w\.[a-z]{2,}|localhost|\d\.\d+:|:\/\/|\/\w+\/)\S*$/i;
const SEARCHES: Record<string, string[]> = { browser: ['mod+l', 'mod+t', 'mod+f'], files: ['mod+l', 'mod+f'] };
/** The chords that leave the caret in its field. */
const EDITS =
  /^((shift\+)?(.|space|insert|up|down)|((mod|shift)\+)*[acvxz]|((mod|alt|shift)\+)*(backspace|delete|left|right|home|end))$/;
/** These select a name's text after F2, but select files if F2 opened nothing, so after them the focus is in doubt. */
const SELECTS = /^(mod\+[av]|.*shift\+(mod\+)?(home|end))$/;
/** The chords that bring another page or tab. With Alt, the arrows do so only where they do not move by words. */
const LEAVES = {
  ctrl: /^(mod\+([\dwr]|f4|(shift\+)?page(up|down)|shift\+[tr])|f5|alt\+(left|right|home))$/,
  cmd: /^(mod\+[\dwr[\]{}]|shift\+mod\+[tr[\]]|alt\+mod\+(left|right)|ctrl\+page(up|down))$/,
};

export const isEditing = (chord: string): boolean => EDITS.test(chord);

/** In characters: as much as an address or a search may have. */
const TYPED_TAIL = 400;

/** What is recent once an operation is done. `point` is where a press lands. */
export function recentAfter(situation: Situation, point?: Point, isNewlinePlain = false): RecentInput {
  const { operation, recent, window, target, mod } = situation;
  const windowId = window?.id;
  const kind = kindOfApp(window);
  if (situation.swipe) return { ...recent, windowId, swiped: swipedSoFar(situation) };
  if (operation.kind === 'press' && point) {
    const text = target?.text ?? '';
    const isAddress = kind === 'browser' && ADDRESS.test(text) && point.y < window!.bounds.y + TOOLBAR;
    const isSearch = isAddress || (says('searches', text) && text.length < 40);
    return {
      windowId,
      clicked: { point, text, box: target?.box },
      focus: operation.button === 'right' ? 'menu' : isSearch ? 'search' : undefined,
    };
  }
  if (operation.kind === 'type') {
    if (operation.text === '\t') return afterTab(recent, windowId);
    if (operation.text === '\n' && !isNewlinePlain) return afterReturn(recent);
    const focus = recent.focus === 'menu' ? undefined : recent.focus;
    return {
      ...recent,
      windowId,
      typing: ((recent.typing ?? '') + operation.text).slice(-TYPED_TAIL),
      focus,
      password: tabbedPassword(situation),
    };
  }
  if (operation.kind === 'fill') {
    const typing = operation.text.slice(-TYPED_TAIL) || undefined;
    return { ...recent, windowId, typing, selections: undefined, password: tabbedPassword(situation) };
  }
  if (operation.kind === 'open') return {};
  if (operation.kind === 'drop') return withoutTextFocus(recent);
  if (operation.kind !== 'chord') return recent;

  const chord = [...operation.modifiers, operation.key].join('+').replace(mod, 'mod');
  const isInFiles = kindOf(window) === 'files';
  if (SEARCHES[kind ?? kindOf(window) ?? '']?.includes(chord)) return { windowId, focus: 'search' };
  if (chord === 'f2' && isInFiles) return { windowId, clicked: recent.clicked, renaming: true };
  if (chord === 'tab') return afterTab(recent, windowId);
  if (/^(f10|shift\+f10|menu|alt\+\w)$/.test(chord)) return { windowId, focus: 'menu' };
  if (operation.key === 'tab' || operation.key === 'f6')
    return { windowId, clicked: recent.clicked, focus: 'elsewhere' };
  if (operation.key === 'escape') return { windowId };
  if (kind === 'browser' && LEAVES[mod === 'cmd' ? 'cmd' : 'ctrl'].test(chord)) return { windowId };
  if (recent.renaming && SELECTS.test(chord)) return withoutTextFocus(recent);
  if (chord === 'mod+a') return { ...recent, selections: (recent.selections ?? 0) + 1 };
  // A paste adds a text that is not known.
  if (chord === 'mod+v') return { ...recent, windowId, typing: `${recent.typing ?? ''}\ufffc` };
  if (chord === 'return') return isNewlinePlain ? recent : afterReturn(recent);
  if (/^(shift\+)?.$/.test(chord)) return { ...recent, windowId, typing: (recent.typing ?? '') + operation.key };
  // An arrow goes from a search for files into what it has found.
  return isEditing(chord) && !(isInFiles && ['up', 'down'].includes(operation.key)) ? recent : withoutTextFocus(recent);
}

/** A search box or a file's name clears a Return or a Delete, so it is forgotten as soon as it is in doubt. */
const withoutTextFocus = (recent: RecentInput): RecentInput =>
  recent.focus === 'search' || recent.renaming ? { windowId: recent.windowId } : recent;

function afterTab({ clicked, typing, focus }: RecentInput, windowId: string | undefined): RecentInput {
  return { windowId, clicked, focus: 'elsewhere', ...(clicked && typing && !focus && { inNextField: true }) };
}

/** A search has led somewhere else. In any other field, the text before the Return no longer proves a caret. */
const afterReturn = ({ windowId, clicked, focus }: RecentInput): RecentInput =>
  focus ? { windowId } : { windowId, clicked };
