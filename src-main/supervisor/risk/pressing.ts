import { bottom, centre, contains, right, type Rect } from '../../../src-shared/geometry.ts';
import { kindOf } from './apps.ts';
import {
  echoesOf,
  harmIn,
  hasContext,
  isInRow,
  sentencesAbove,
  stakeIn,
  stakeOfContext,
  stakeOfEchoes,
  thingsNear,
} from './dialog.ts';
import { isRisk, labelOf, meaningOf, type Meaning } from './labels.ts';
import { HARMLESS, LOOK_AROUND, SAVES_WIPED, type Situation, type SeenElement, type Verdict } from './situation.ts';
import { says } from './wording.ts';

/** A press on one of these only moves the focus, or shows more. */
export const INERT = ['field', 'terminal', 'tab', 'menu', 'select', 'slider'];
/** In points: how far below the place of the typing a composer's buttons may be. */
const COMPOSER_REACH = 140;
/** In points: how far apart two tools of one bar may stand. */
const TOOL_GAP = 100;

/** What it would do to press a control, by any route. */
export function judgeControl(situation: Situation, control: SeenElement): Verdict {
  if (INERT.includes(control.role)) return HARMLESS;
  if (pastesIntoTerminal(situation, control)) return { risk: 'other' };
  if (situation.hasWiped && says('saves', labelOf(control.text))) return SAVES_WIPED;
  const meaning = meaningOf(control);
  if (isToggle(control) && meaning !== 'unreadable') {
    const matters = meaning === 'settings' || says('sensitive', control.text) || isInSettings(situation);
    return matters ? { risk: 'settings' } : HARMLESS;
  }
  if (isRisk(meaning)) return { risk: meaning };
  if (!dependsOnSurroundings(situation, control, meaning)) return HARMLESS;
  if (!situation.around) return LOOK_AROUND;
  if (isTrash(control, meaning)) return judgeTrash(situation.around.things, control);
  return stakeOfContext(control, thingsNear(situation, control)) ?? judgeBare(situation, control, meaning);
}

/** A terminal within another app is known by the right click that opened its menu. */
function pastesIntoTerminal({ window, menus, recent }: Situation, { role, text }: SeenElement): boolean {
  const isOfTerminal =
    kindOf(window) === 'terminal' || (recent.focus === 'menu' && says('terminals', recent.clicked?.text ?? ''));
  const isCommand = menus.length > 0 || role === 'menuitem' || role === 'button';
  return isOfTerminal && isCommand && says('pastes', labelOf(text));
}

function dependsOnSurroundings(situation: Situation, control: SeenElement, meaning: Meaning): boolean {
  if (isTrash(control, meaning) || hasContext(control)) return true;
  if (meaning === 'harmless') return says('guarded', labelOf(control.text)) && mayAnswer(situation, control);
  if (meaning === 'unknown') return mayAnswer(situation, control);
  return meaning !== 'unreadable' || !isInPlainApp(situation);
}

const isTrash = ({ text }: SeenElement, meaning: Meaning): boolean =>
  meaning === 'unknown' && says('trash', labelOf(text));

/** "Trash" is a command in a row of tools, and a place in a list of places. */
function judgeTrash(things: SeenElement[], { role, box }: SeenElement): Verdict {
  const isTool = things.some(
    (thing) => isInRow(thing.box, box) && isBeside(thing.box, box) && says('tools', thing.text),
  );
  const isPlace = things.some(
    (thing) => thing.box.x < right(box) && box.x < right(thing.box) && says('places', labelOf(thing.text)),
  );
  return isTool || (!isPlace && (role === 'button' || role === 'menuitem')) ? { risk: 'delete' } : HARMLESS;
}

const isBeside = (a: Rect, b: Rect): boolean => Math.max(a.x - right(b), b.x - right(a)) < TOOL_GAP;

function judgeBare(situation: Situation, control: SeenElement, meaning: Meaning): Verdict {
  const near = thingsNear(situation, control);
  const sentences = sentencesAbove(near, control);
  const unsaved = sentences.find((sentence) => says('unsaved', sentence));
  const harm = harmIn(sentences);
  const offersToSave = harm?.risk !== 'overwrite' && sentences.some((sentence) => says('saveOffers', sentence));
  const isSensitive =
    isInSettings(situation) ||
    near.some(({ role, text }) => role !== 'link' && says('sensitive', text) && !says('notices', text));
  const echoes = echoesOf(control, near, sentences);
  const echoed = stakeOfEchoes(echoes);
  const settings: Verdict | undefined = isSensitive ? { risk: 'settings' } : undefined;

  switch (meaning) {
    case 'harmless':
      // Close also dismisses a warning, so it counts only where the question is whether to close.
      return echoes.some((echo) => echo.endsWith('?')) && !offersToSave ? (harm ?? echoed ?? HARMLESS) : HARMLESS;
    case 'refusal': {
      // No loses the work where the question is whether to save it. Leave loses it whatever the question is.
      const isNo = says('cancel', labelOf(control.text));
      if (isNo) return offersToSave ? { risk: 'other', question: unsaved } : HARMLESS;
      return harm ?? (unsaved ? { risk: 'other', question: unsaved } : (echoed ?? HARMLESS));
    }
    case 'commit':
      return offersToSave ? HARMLESS : (harm ?? settings ?? echoed ?? HARMLESS);
    case 'assent':
      if (offersToSave && situation.hasWiped) return SAVES_WIPED;
      return offersToSave ? HARMLESS : (harm ?? stakeIn(near, sentences) ?? settings ?? { unsure: true });
    case 'contribute':
      return holdsDraft(situation, near) ? { risk: 'send' } : ((echoed && (harm ?? echoed)) ?? HARMLESS);
    case 'unreadable':
      return judgeIcon(situation, control) ?? harm ?? { unsure: true };
    default:
      return offersToSave ? HARMLESS : (harm ?? echoed ?? HARMLESS);
  }
}

/** A control without words is known by its row: a composer, a count of selected items, or the name of a setting. */
function judgeIcon(situation: Situation, { box, role }: SeenElement): Verdict | undefined {
  const { recent, around } = situation;
  const row = around!.things.filter((thing) => isInRow(thing.box, box) && !contains(box, centre(thing.box)));
  const before = row.filter((thing) => right(thing.box) <= box.x);
  const isInSettingsRow = isInSettings(situation) && before.length > 0 && role !== 'link';
  if (isInSettingsRow || before.some(({ text }) => says('sensitive', text))) return { risk: 'settings' };
  if (row.some(({ text }) => says('selections', text))) return { risk: 'delete' };

  const typedAt = recent.typing && recent.focus !== 'search' ? recent.clicked?.point : undefined;
  const followsTyping =
    typedAt && box.x > typedAt.x && bottom(box) > typedAt.y - box.height && box.y < typedAt.y + COMPOSER_REACH;
  const followsDraft = before.some((thing) => isDraft(thing) || says('composers', thing.text));
  if (followsTyping || followsDraft || (kindOf(situation.window) === 'chat' && recent.typing)) return { risk: 'send' };

  // A caption beside an icon most likely belongs to it.
  const caption = row.find((thing) => thing.ocr && thing.box.x > box.x && thing.box.x - right(box) < box.height * 1.5);
  const meaning = caption && meaningOf(caption);
  return meaning && isRisk(meaning) ? { risk: meaning } : undefined;
}

export const isDraft = ({ role, value, search, readOnly, password, text }: SeenElement): boolean =>
  role === 'field' && !!value?.trim() && !search && !readOnly && !password && !says('searches', text);

/** Reply opens a composer, or sends what one holds. Pixels do not show which, but a Cancel beside it does. */
function holdsDraft({ recent }: Situation, near: SeenElement[]): boolean {
  const hasTyped = !!recent.typing && recent.focus !== 'search';
  return hasTyped || near.some((thing) => isDraft(thing) || (thing.ocr && says('cancel', labelOf(thing.text))));
}

const isToggle = ({ role, checked }: SeenElement): boolean =>
  role === 'checkbox' || role === 'radio' || (role === 'button' && checked !== undefined);

const isInSettings = ({ window }: Situation): boolean => kindOf(window) === 'settings';

/** A dialog's answer can have any words. Reading around every line that OCR finds would be too slow. */
const mayAnswer = ({ window }: Situation, { role, text }: SeenElement): boolean =>
  /\p{L}/u.test(text) && (role === 'button' || (window?.kind === 'dialog' && role === 'text'));

const isInPlainApp = ({ window }: Situation): boolean =>
  window?.kind === 'normal' && ['editor', 'calculator'].includes(kindOf(window) ?? '');
