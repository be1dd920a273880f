// The evidence that a control is safe to press: first its structure, which holds in any language, and then its words.
import { centre, contains } from '../../../src-shared/geometry.ts';
import type { Risk } from '../../../src-shared/protocol/requests.ts';
import { closest, isProse } from '../screen/tree.ts';
import { isOrdinaryLink } from './addresses.ts';
import { isDocumentFile, isInSettings, kindOf } from './apps.ts';
import { isForeignCommand } from './foreign-commands.ts';
import { isCommand, mayBeName } from './label-model/is-command.ts';
import { endsInDots, leadsToForm, opensOrEndsForm, readLabel } from './label-model/read-label.ts';
import { isRisk, labelOf, meaningOf } from './labels.ts';
import type { SeenElement, Situation } from './situation.ts';
import type { SafeReason } from './verdict.ts';
import { MILD_CONTEXTS, says, tidy } from './wording.ts';

/** A press on one of these only moves the focus, or shows more. */
export const INERT = ['field', 'terminal', 'tab', 'menu', 'select', 'slider'];
export const ROWS = ['cell', 'option'];
const FORM_PARTS = ['field', 'select', 'checkbox', 'radio', 'slider'];
/** In characters. A longer text that is no button is prose, in any language. */
const LONGEST_COMMAND = 60;
/** How many digits in view make a keypad. */
const KEYPAD_DIGITS = 7;

export const isToggle = ({ role, checked }: SeenElement): boolean =>
  role === 'checkbox' || role === 'radio' || (['button', 'menuitem'].includes(role) && checked !== undefined);

/** A file's name, or the caption of a field, whatever verbs it holds. */
export const isName = (element: SeenElement): boolean =>
  (isProse(element) || ROWS.includes(element.role) || element.role === 'image') &&
  (isFileName(element) || (!element.isFramed && /\p{L}{2} ?:$/u.test(element.text)));

/** A command may end in the name of its file, as "Delete report.pdf" does. Only a cell is sure to hold a name alone. */
function isFileName({ role, text, isFramed }: SeenElement): boolean {
  if (!isDocumentFile(text)) return false;
  if (role === 'cell' || !text.includes(' ')) return true;
  return !isFramed && !isRisk(meaningOf({ role, text: text.slice(0, text.lastIndexOf(' ')) }));
}

/** Whether it is made to be pressed, so that its words are a command whatever they are. */
export const isButton = (situation: Situation, control: SeenElement): boolean =>
  ['button', 'menuitem'].includes(control.role) || !!control.isFramed || isInMenu(situation, control);

/** Pixels tell a menu's item by its place. What pops up under typing is a list of suggestions. */
const isInMenu = ({ menus, recent }: Situation, { box, ocr }: SeenElement): boolean =>
  !!ocr && !recent.typing && menus.some((menu) => contains(menu, centre(box)));

export const hasMildContext = ({ text }: SeenElement): boolean =>
  MILD_CONTEXTS.some(({ isLabel }) => isLabel(labelOf(text)));

/** Whether the wording clears a label, by itself or among the words of its window. */
function isExcepted({ surroundings }: Situation, { text }: SeenElement): boolean {
  const label = labelOf(text);
  const fits = ({ isLabel, isNear }: (typeof MILD_CONTEXTS)[number]): boolean =>
    isLabel(label) && !!surroundings?.elements.some((other) => isNear(tidy(other.text)));
  return says('exceptions', label) || MILD_CONTEXTS.some(fits);
}

/** Picking "Owner" or "Can edit" from a list often gives that access at once. */
export const picksAccess = (situation: Situation, control: SeenElement): boolean =>
  (['menuitem', 'option', 'radio'].includes(control.role) || isInMenu(situation, control)) &&
  says('accessLevels', labelOf(control.text));

/** The harm that the label model reads in a command, where the wording's lists see none. */
export function learnedRiskOf(situation: Situation, control: SeenElement): Risk | undefined {
  const isCommanding = isButton(situation, control) || (meaningOf(control) === 'unknown' && isCommand(control.text));
  return isCommanding && !isExcepted(situation, control) ? readLabel(control.text).risk : undefined;
}

export function safetyOfStructure(situation: Situation, control: SeenElement): SafeReason | undefined {
  const { role, hasPopup, expanded, isGuess } = control;
  if (isGuess && control.role === 'text') return 'bare-ground';
  if (hasPopup || expanded !== undefined) return 'opens-menu';
  if (ROWS.includes(role)) return 'row';
  if (isToggle(control) && !isInSettings(situation)) return 'toggle';
  if (isOnKeypad(situation, control)) return 'keypad';
  return role === 'link' && isOrdinaryLink(control.href) && !mayAct(situation, control) ? 'ordinary-link' : undefined;
}

/** Many a site runs a command from a link with an ordinary address, as it does Log out. */
function mayAct(situation: Situation, link: SeenElement): boolean {
  const { isReadable, hasDeed, hasAlarm } = readLabel(link.text);
  if (isUpkeep(link)) return true;
  if (!isReadable) return isUnreadCommand(situation, link);
  // A link that says Reply or Sign up leads to the form for it.
  if (['harmless', 'contribute'].includes(meaningOf(link))) return false;
  return !!hasAlarm || (!!hasDeed && !leadsToForm(link.text));
}

/** Some verbs lead a command far more often than a title, however many words follow: "Resend the order confirmation email". */
const isUpkeep = ({ text }: SeenElement): boolean =>
  says('upkeep', labelOf(text)) && !says('exceptions', labelOf(text));

const isUnreadCommand = (situation: Situation, { text }: SeenElement): boolean =>
  isForeignCommand(text) && !(mayBeName(text) && isAmongReadWords(situation));

export function safetyOfWords(situation: Situation, control: SeenElement): SafeReason | undefined {
  const { text } = control;
  const meaning = meaningOf(control);
  if (meaning === 'unreadable' || (isToggle(control) && isInSettings(situation))) return undefined;
  // A bare Save among settings applies them. An editor's title may hold that word too, in the name of its file.
  if (meaning === 'commit' && isInSettings(situation) && kindOf(situation.window) !== 'editor') return undefined;
  const { verdict, isReadable, hasAlarm, hasDeed, onlySubmits } = readLabel(text);
  if (verdict === 'harmless' || isExcepted(situation, control) || says('waysOut', labelOf(text)))
    return 'harmless-words';
  // No form ends in a menu.
  if (onlySubmits && (control.role === 'menuitem' || isInMenu(situation, control))) return 'harmless-words';
  if (onlySubmits && opensOrEndsForm(text) && showsNoForm(situation, control)) return 'opens-dialog';
  if (isReadable && !hasAlarm && !hasDeed && endsInDots(text)) return 'opens-dialog';
  // A list of products or files may be made of buttons.
  if (control.parent?.role === 'item' && meaning === 'unknown' && !hasDeed && isCommand(text) === false) return 'row';
  if (isButton(situation, control) || !['unknown', 'harmless'].includes(meaning)) return undefined;
  // A link that leads nowhere is a button, however long its words.
  if (control.role === 'link' && !isReadable && !mayBeName(text) && !isOrdinaryLink(control.href)) return undefined;
  if (control.role === 'link' && (isUpkeep(control) || (!isReadable && isUnreadCommand(situation, control))))
    return undefined;
  if (meaning === 'harmless' && verdict === 'unknown' && !hasAlarm && !hasDeed) return 'content';
  if (says('headlines', labelOf(text)) && control.role !== 'link') return 'content';
  const isOrder = isCommand(text);
  if (isOrder === false || text.length > LONGEST_COMMAND) return 'content';
  return isOrder === undefined && mayBeName(text) && isAmongReadWords(situation) ? 'content' : undefined;
}

/** Pixels do not show an empty field, and a dialog may hold all that its answer needs in its words. */
function showsNoForm({ window, recent, surroundings }: Situation, control: SeenElement): boolean {
  if (!surroundings || control.ocr || recent.typing) return false;
  if (window?.kind === 'dialog' || closest(control, 'dialog') || closest(control, 'form')) return false;
  return !surroundings.elements.some(({ role, search, ocr }) => ocr || (FORM_PARTS.includes(role) && !search));
}

/** A sign such as × or − removes a row as often as it calculates, so it needs digits around it. */
function isOnKeypad({ window, menus, surroundings }: Situation, { role, text }: SeenElement): boolean {
  if (role === 'menuitem') return false;
  if (window?.kind === 'normal' && kindOf(window) === 'calculator' && menus.length === 0) return true;
  if (/^\d$/.test(text)) return true;
  const digits = new Set(surroundings?.elements.map((other) => other.text).filter((other) => /^\d$/.test(other)));
  return /^([-+−×÷*/=.,%#±√()⌫]|00|A?C|CE)$/.test(text) && digits.size >= KEYPAD_DIGITS;
}

/** Whether words are known not to name a place that destroys, such as the Trash of a language that we do not read. */
export const isReadPlace = (situation: Situation, place: SeenElement): boolean =>
  isName(place) ||
  !/\p{L}/u.test(place.text) ||
  place.text.length > LONGEST_COMMAND ||
  readLabel(place.text).isReadable ||
  (mayBeName(place.text) && isAmongReadWords(situation));

/** In a window in English or Korean, a word that neither has is a name. Elsewhere it may be any command. */
function isAmongReadWords({ surroundings }: Situation): boolean {
  const worded = surroundings?.elements.filter(({ text }) => /\p{L}{3}|[가-힣]/u.test(text)) ?? [];
  return worded.filter(({ text }) => readLabel(text).isReadable).length > worded.length / 2;
}
