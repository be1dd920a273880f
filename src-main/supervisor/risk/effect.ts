import type { Allowance, Concern, Evidence, Outcome } from '../../../src-shared/events.ts';
import { contains, grow, type Point, type Rect } from '../../../src-shared/geometry.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';
import type { Window } from '../../surfaces/surface.ts';
import { allowanceOf } from './allowance.ts';
import { isInSearch } from './apps.ts';
import { passagesOf } from './dialog.ts';
import { concernOfUse } from './files.ts';
import { isSecret, showable, type Outgoing } from './outgoing.ts';
import type { SeenElement, Situation } from './situation.ts';
import type { Verdict } from './verdict.ts';
import { tidy } from './wording.ts';

/** In points around the part of a window that a surface has named as risky. */
const SLACK = 12;
/** In characters: about what a prompt shows of an app's question. */
const LONGEST_ASKED = 100;

/** What a step would bring about, as Chaperone sees it. This, and not the model's wording, is what the person confirms. */
export interface Effect {
  /** Absent for a step that is known to be safe. */
  risk?: Concern;
  /** Nothing shows it to be harmless, but it need not ask, since the surface holds what it would send. */
  isUnknown?: true;
  allowance?: Allowance;
  outcome?: Outcome;
  file?: Evidence['file'];
  /** It may accept a file in a dialog that shows no path. */
  acceptsUnseenFile?: true;
  /** What is done: "press", a chord, "type", an address to open. Every route that presses a control is "press". */
  operation: string;
  /** The window of the app; for a menu, the window that the menu belongs to. */
  window?: Window;
  label?: string;
  point?: Point;
  box?: Rect;
  /** The text that would go out. */
  text?: string;
  /** Where that text stands, if it is known only from pixels. */
  textBox?: Rect;
  /** The window's words, where the text that would go out cannot be told from them. */
  scene?: string;
  /** The text of a `type` step up to its first Return, without what may be a password. */
  typed?: string;
  /** Which field the keys go to, where that is known. */
  field?: string;
  /** It presses Return, as a key or within a text, where that does more than start a line. */
  enters?: boolean;
  /** The words of the dialog that a bare OK answers. */
  question?: string;
  /** The same as the screen spells them. */
  asked?: string;
  inMenu?: boolean;
  /** A tree says that it is an item of a menu or a list. */
  isItem?: boolean;
}

const isItem = (element: SeenElement | undefined): boolean =>
  element?.role === 'menuitem' || element?.role === 'option';

/** Where the surface holds what a step would send, an unknown control need not ask. A dialog's answer still does. */
function concernOf(situation: Situation, verdict: Verdict): Pick<Effect, 'risk' | 'allowance' | 'isUnknown'> {
  if (verdict.kind !== 'unknown') return { risk: verdict.risk };
  if (situation.holdsWrites && verdict.reason !== 'unknown-answer') return { isUnknown: true };
  return { risk: 'unknown', allowance: allowanceOf(situation, verdict) };
}

/** The file is the whole matter where it is opened or is the reason to ask, whichever button its dialog has. */
function fileOf({ file, window }: Situation, { reason }: Verdict): Effect['file'] {
  if (!file || (reason !== 'file' && !file.app)) return undefined;
  return { path: file.path, app: file.app?.name, why: concernOfUse(file, window) };
}

/** A verdict has its question in small letters, and may have put it together from two lines. */
function askedIn({ surroundings }: Situation, { question }: Verdict): string | undefined {
  if (!question) return undefined;
  const sentences = surroundings?.elements.flatMap(({ text }) => text.split(/(?<=[.?!])\s+/)) ?? [];
  const whole = surroundings?.elements.find(({ text }) => tidy(text).includes(question))?.text;
  // Of a longer text, the prompt would show only the start.
  if (whole && whole.length <= LONGEST_ASKED) return whole;
  return passagesOf(sentences).find((passage) => tidy(passage) === question) ?? question;
}

export function effectOfPointer(
  aim: { point: Point; window?: Window },
  situation: Situation,
  verdict: Verdict,
  outgoing: Outgoing,
): Effect {
  const { operation, window, target, menus } = situation;
  const { point } = aim;
  const riskyArea = aim.window?.riskyArea;
  return {
    ...concernOf(situation, verdict),
    question: verdict.question,
    asked: askedIn(situation, verdict),
    file: fileOf(situation, verdict),
    acceptsUnseenFile: situation.acceptsUnseenFile,
    operation: operation.kind,
    window,
    point,
    inMenu: menus.length > 0,
    isItem: isItem(target),
    label: target?.text || undefined,
    box: target?.box,
    text: outgoing.text,
    textBox: outgoing.textBox,
    outcome: outgoing.outcome,
    scene: outgoing.scene,
    ...(riskyArea &&
      contains(grow(riskyArea.box, SLACK), point) && {
        risk: riskyArea.risk,
        text: riskyArea.text,
        outcome: undefined,
        allowance: undefined,
      }),
  };
}

export function effectOfKeys(situation: Situation, verdict: Verdict, outgoing: Outgoing): Effect {
  const { operation, window, target, menus } = situation;
  const { risk, question, control, newlinesArePlain } = verdict;
  const file = fileOf(situation, verdict);
  if (file)
    return { risk, operation: `file ${file.path}`, window, file, acceptsUnseenFile: situation.acceptsUnseenFile };
  if (operation.kind === 'open') return { risk, operation: `open ${operation.app ?? operation.url}` };

  if (operation.kind === 'fill') {
    const text = isSecret(situation) ? undefined : operation.text;
    const { text: label, box } = target ?? {};
    const typed = text ?? CONCEALED;
    return { ...concernOf(situation, verdict), operation: 'fill', window, label: label || undefined, box, text, typed };
  }

  const whole = operation.kind === 'type' ? operation.text : undefined;
  const typed = newlinesArePlain ? whole : whole?.replace(/\n.*/s, '\n');
  const secret = outgoing.secret ?? isSecret(situation);
  const shown = typed && showable(typed, situation);
  return {
    ...concernOf(situation, verdict),
    question,
    asked: askedIn(situation, verdict),
    acceptsUnseenFile: situation.acceptsUnseenFile,
    operation: control
      ? 'press'
      : operation.kind === 'chord'
        ? [...operation.modifiers, operation.key].join('+')
        : 'type',
    window,
    inMenu: control !== undefined && menus.length > 0,
    isItem: isItem(control),
    label: (control ?? target)?.text || undefined,
    box: (control ?? target)?.box ?? outgoing.textBox,
    text: secret ? undefined : (outgoing.text ?? '') + (shown ?? '') || undefined,
    typed: secret ? CONCEALED : shown,
    field: isInSearch(situation) ? 'search' : target?.role === 'field' ? `field ${target.text}` : undefined,
    enters:
      !newlinesArePlain &&
      (operation.kind === 'chord'
        ? operation.key === 'return' && operation.modifiers.length === 0
        : typed?.includes('\n')),
    textBox: outgoing.textBox,
    outcome: outgoing.outcome,
    scene: outgoing.scene,
  };
}
