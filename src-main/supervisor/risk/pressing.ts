// What it would do to press a control, by any route.
import { bottom, centre, contains, right } from '../../../src-shared/geometry.ts';
import { closest } from '../screen/tree.ts';
import { isInSettings, kindOf } from './apps.ts';
import {
  echoesOf,
  elementsNear,
  endsMildSheet,
  gapBetween,
  harmIn,
  harmOfContext,
  harmOfEchoes,
  harmOfYes,
  hasContext,
  isAnswer,
  isInRow,
  isNotice,
  liesInDialog,
  namesHarmlessMatter,
  onlyShows,
  onlyTells,
  openQuestionIn,
  sentencesAbove,
} from './dialog.ts';
import { readLabel } from './label-model/read-label.ts';
import { isRisk, labelOf, meaningOf, type Meaning } from './labels.ts';
import {
  hasMildContext,
  INERT,
  isName,
  isReadPlace,
  isToggle,
  learnedRiskOf,
  picksAccess,
  safetyOfStructure,
  safetyOfWords,
} from './safety.ts';
import type { Situation, SeenElement } from './situation.ts';
import { LOOK_AROUND, risky, safe, SAVES_WIPED, unknown, type Verdict } from './verdict.ts';
import { says } from './wording.ts';

/** In points: how far below the place of the typing a composer's buttons may be. */
const COMPOSER_REACH = 140;
/** In points: how far apart two tools of one bar may stand. */
const TOOL_GAP = 100;

export function judgeControl(situation: Situation, control: SeenElement): Verdict {
  if (INERT.includes(control.role)) return safe('inert-role');
  if (isName(control)) return safe('content');
  if (isWordlessCell(control)) return safe('row');
  if (pastesIntoTerminal(situation, control)) return risky('other', 'words');
  if (situation.hasWiped && says('saves', labelOf(control.text))) return SAVES_WIPED;
  if (editsDocument(situation, control)) return safe('undoable-edit');
  if (choosesFormat(situation, control)) return safe('harmless-matter');
  if (hasMildContext(control) && !situation.surroundings) return LOOK_AROUND;
  const meaning = meaningOf(control);
  const isNamedToggle = isToggle(control) && meaning !== 'unreadable';
  if (isNamedToggle && (meaning === 'settings' || says('sensitive', control.text) || isInSettingsApp(situation)))
    return risky('settings', 'words');
  const risk = isRisk(meaning) ? meaning : isTrash(control, meaning) ? undefined : learnedRiskOf(situation, control);
  if (risk && (!isNamedToggle || control.role === 'button')) return risky(risk, 'words');
  if (picksAccess(situation, control) && !control.hasPopup) return unknown('unknown-words');

  const structure = safetyOfStructure(situation, control);
  const reason = structure ?? safetyOfWords(situation, control);
  if (reason && (isNamedToggle || reason === 'keypad' || !dependsOnSurroundings(situation, control, meaning)))
    return safe(reason);
  if (!situation.surroundings) return LOOK_AROUND;
  if (isTrash(control, meaning)) return judgeTrash(situation.surroundings.elements, control);

  const near = elementsNear(situation, control);
  if (onlyTells(situation, control, near)) return safe('notice');
  const harm = harmOfContext(control, near) ?? harmAround(situation, control, meaning, near);
  if (harm) return harm;
  // Pages say of many a button that it is collapsed, also of one that answers a question.
  const mayBeYes = control.role === 'button' && !control.hasPopup && !safetyOfWords(situation, control);
  if (structure && !mayBeYes) return safe(structure);
  return judgeByMatter(situation, control, meaning, near, reason && safe(reason));
}

export function judgeDrop(situation: Situation, target: SeenElement, carried: SeenElement | undefined): Verdict {
  const meaning = meaningOf(target);
  if (says('trash', labelOf(target.text)) || meaning === 'delete') return risky('delete', 'words');
  if (INERT.includes(target.role) || carried?.role === 'slider') return safe('movement');
  if (meaning !== 'unreadable') {
    if (isReadPlace(situation, target)) return safe('movement');
    return situation.surroundings ? unknown('unread-language') : LOOK_AROUND;
  }
  // The Trash of a dock or a desktop is an icon without words.
  return situation.window?.kind === 'system' ? risky('delete', 'gesture') : unknown('nameless-icon');
}

/** An empty cell of a sheet, beside one that has just been typed in, would pass for a composer's nameless button. */
const isWordlessCell = (control: SeenElement): boolean =>
  control.role === 'cell' && !!closest(control, 'table')?.isSheet && meaningOf(control) === 'unreadable';

/** A terminal within another app is known by the right click that opened its menu. */
function pastesIntoTerminal({ window, menus, recent }: Situation, { role, text }: SeenElement): boolean {
  const isOfTerminal =
    kindOf(window) === 'terminal' || (recent.focus === 'menu' && says('terminals', recent.clicked?.text ?? ''));
  const isCommand = menus.length > 0 || role === 'menuitem' || role === 'button';
  return isOfTerminal && isCommand && says('pastes', labelOf(text));
}

/** Replace in an editor's search changes text, which Undo brings back. In its file chooser it overwrites a file. */
function editsDocument({ window }: Situation, control: SeenElement): boolean {
  if (kindOf(window) !== 'editor') return false;
  const label = labelOf(control.text);
  if (window!.kind === 'dialog') return says('replaceDialogs', window!.title) && says('replaces', label);
  const opensSearch = says('replaces', label) && (/(…|\.\.\.)/.test(control.text) || !!closest(control, 'toolbar'));
  return (opensSearch || says('edits', label)) && !closest(control, 'dialog');
}

/** A program asks for a file's format once the save and its file are settled, and either answer leaves the document open and whole. */
const choosesFormat = ({ window }: Situation, control: SeenElement): boolean =>
  window?.kind === 'dialog' &&
  says('formatDialogs', window.title) &&
  says('formatAnswers', labelOf(control.text)) &&
  !isRisk(meaningOf(control));

/** Whether the words around a control can overrule the evidence for it. */
function dependsOnSurroundings(situation: Situation, control: SeenElement, meaning: Meaning): boolean {
  if (isTrash(control, meaning) || hasContext(control)) return true;
  if (meaning === 'harmless' && !says('guarded', labelOf(control.text)) && isWayOut(control)) return false;
  return meaning === 'harmless' || meaning === 'unknown' ? mayAnswer(situation, control) : true;
}

const isWayOut = ({ text }: SeenElement): boolean => says('waysOut', labelOf(text));

const isTrash = ({ text }: SeenElement, meaning: Meaning): boolean =>
  meaning === 'unknown' && says('trash', labelOf(text));

/** "Trash" is a command in a row of tools, and a place in a list of places. */
function judgeTrash(elements: SeenElement[], { role, box }: SeenElement): Verdict {
  const isTool = elements.some(
    (other) => isInRow(other.box, box) && gapBetween(other.box, box) < TOOL_GAP && says('tools', other.text),
  );
  const isPlace = elements.some(
    (other) => other.box.x < right(box) && box.x < right(other.box) && says('places', labelOf(other.text)),
  );
  return isTool || (!isPlace && (role === 'button' || role === 'menuitem'))
    ? risky('delete', 'surroundings')
    : safe('row');
}

/** The harm that the words around a control warn of. */
function harmAround(
  situation: Situation,
  control: SeenElement,
  meaning: Meaning,
  near: SeenElement[],
): Verdict | undefined {
  const sentences = sentencesAbove(near, control);
  const unsaved = sentences.find((sentence) => says('unsaved', sentence));
  const losesWork = unsaved ? risky('other', 'surroundings', unsaved) : undefined;
  const harm = harmIn(sentences);
  const offersToSave = harm?.risk !== 'overwrite' && sentences.some((sentence) => says('saveOffers', sentence));
  const isSensitive =
    isInSettingsApp(situation) ||
    near.some(({ role, text }) => role !== 'link' && says('sensitive', text) && !says('notices', text));
  const echoes = echoesOf(control, near, sentences);
  const echoed = harmOfEchoes(echoes);
  const settings = isSensitive ? risky('settings', 'surroundings') : undefined;

  switch (meaning) {
    case 'harmless':
      // Close also dismisses a warning, so it counts only where the question is whether to close.
      return echoes.some((echo) => echo.endsWith('?')) && !offersToSave ? (harm ?? echoed) : undefined;
    case 'refusal':
      // No loses the work where the question is whether to save it. Leave loses it whatever the question is.
      if (says('cancel', labelOf(control.text))) return offersToSave ? losesWork : undefined;
      return harm ?? losesWork ?? echoed;
    case 'commit':
      return offersToSave ? undefined : (harm ?? settings ?? echoed);
    case 'assent':
      if (offersToSave) return situation.hasWiped ? SAVES_WIPED : undefined;
      return harm ?? harmOfYes(near, sentences) ?? settings;
    case 'contribute':
      return holdsDraft(situation, near) ? risky('send', 'surroundings') : echoed && (harm ?? echoed);
    case 'unreadable':
      return harmOfIcon(situation, control) ?? harm;
    default:
      return offersToSave ? undefined : (harm ?? echoed);
  }
}

/** Nothing warns of harm. An answer means what its dialog asks, and any other control what it shows itself. */
function judgeByMatter(
  situation: Situation,
  control: SeenElement,
  meaning: Meaning,
  near: SeenElement[],
  byItself: Verdict | undefined,
): Verdict {
  if (byItself && isWayOut(control)) return byItself;
  const sentences = sentencesAbove(near, control);
  const answers = isAnswer(situation, control, near);
  if (byItself && onlyShows(situation, control, near, sentences)) return byItself;
  const question = answers ? openQuestionIn(control, near, sentences) : undefined;
  if (question) return unknown('unknown-answer', question);
  // Only a yes keeps what "Save your changes?" offers to save.
  const offersToSave = answers && sentences.some((one) => says('saveOffers', one));
  if (byItself && (!offersToSave || ['assent', 'commit'].includes(meaning))) return byItself;
  // "Save changes" does not say to what. In an editor, or after such an offer, it is a document.
  if (says('savesChanges', labelOf(control.text)) && (offersToSave || kindOf(situation.window) === 'editor'))
    return safe('harmless-matter');

  if (['assent', 'onward', 'commit'].includes(meaning) && says('plainAnswers', labelOf(control.text))) {
    if (namesHarmlessMatter(near, sentences)) return safe('harmless-matter');
    if (meaning === 'commit' && !isInSettings(situation) && endsMildSheet(situation, control, near))
      return safe('harmless-matter');
    if (isNotice(situation, control, near)) return safe('notice');
  }
  if (answers) return unknown('unknown-answer', sentences.at(-1));
  if (meaning === 'unreadable') return unknown('nameless-icon');
  return unknown(readLabel(control.text).isReadable ? 'unknown-words' : 'unread-language');
}

/** A control without words is known by its row: a composer, a count of selected items, or the name of a setting. */
function harmOfIcon(situation: Situation, { box, role }: SeenElement): Verdict | undefined {
  const { recent, surroundings } = situation;
  const row = surroundings!.elements.filter((other) => isInRow(other.box, box) && !contains(box, centre(other.box)));
  const before = row.filter((other) => right(other.box) <= box.x);
  const isInSettingsRow = isInSettingsApp(situation) && before.length > 0 && role !== 'link';
  if (isInSettingsRow || before.some(({ text }) => says('sensitive', text))) return risky('settings', 'surroundings');
  if (row.some(({ text }) => says('selections', text))) return risky('delete', 'surroundings');

  const typedAt = recent.typing && recent.focus !== 'search' ? recent.clicked?.point : undefined;
  const followsTyping =
    typedAt && box.x > typedAt.x && bottom(box) > typedAt.y - box.height && box.y < typedAt.y + COMPOSER_REACH;
  const followsDraft = before.some((other) => isDraft(other) || says('composers', other.text));
  const isUnderReply = surroundings!.elements.some(
    (other) =>
      isDraft(other) &&
      says('composers', other.text) &&
      box.y > other.box.y &&
      box.y < bottom(other.box) + COMPOSER_REACH,
  );
  if (followsTyping || followsDraft || isUnderReply || (kindOf(situation.window) === 'chat' && recent.typing))
    return risky('send', 'surroundings');

  // A caption beside an icon most likely belongs to it.
  const caption = row.find((other) => other.ocr && other.box.x > box.x && other.box.x - right(box) < box.height * 1.5);
  const meaning = caption && meaningOf(caption);
  return meaning && isRisk(meaning) ? risky(meaning, 'surroundings') : undefined;
}

export const isDraft = ({ role, value, search, readOnly, password, text }: SeenElement): boolean =>
  role === 'field' && !!value?.trim() && !search && !readOnly && !password && !says('searches', text);

/** Reply opens a composer, or sends what one holds. Pixels do not show which, but a Cancel beside it does. */
function holdsDraft({ recent }: Situation, near: SeenElement[]): boolean {
  const hasTyped = !!recent.typing && recent.focus !== 'search';
  return hasTyped || near.some((other) => isDraft(other) || (other.ocr && says('cancel', labelOf(other.text))));
}

const isInSettingsApp = ({ window }: Situation): boolean => kindOf(window) === 'settings';

/** A dialog's answer can have any words. Reading around every line that OCR finds would be too slow. */
function mayAnswer(situation: Situation, control: SeenElement): boolean {
  const { role, text } = control;
  const isInDialog = liesInDialog(situation, control);
  return /\p{L}/u.test(text) && (role === 'button' || (isInDialog && (role === 'text' || role === 'link')));
}
