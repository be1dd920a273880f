import { centre, contains } from '../../../src-shared/geometry.ts';
import type { Risk } from '../../../src-shared/protocol/requests.ts';
import { isOrdinaryApp, isProgramFile, isTerminal } from './apps.ts';
import { judgeChord, judgeText } from './keys.ts';
import { isRisk, labelOf, meaningOf } from './labels.ts';
import { INERT, judgeControl } from './pressing.ts';
import { HARMLESS, type Situation, type SeenElement, type Verdict } from './situation.ts';
import { judgeSwipe } from './swipe.ts';
import { riskOfCommand, says } from './wording.ts';

/** Whether a step needs the person's word. It depends on nothing but its argument. */
export function judge(situation: Situation): Verdict {
  const verdict = judgeSwipe(situation) ?? judgeOperation(situation);
  if (verdict.needsSurroundings && !situation.blind) return verdict;
  const seen = verdict.risk ?? riskOfForm(situation, verdict) ?? (situation.blind && 'other');
  if (seen) return { ...verdict, risk: seen, needsSurroundings: undefined, newlinesArePlain: undefined };
  const claimed = claimedRisk(situation, verdict);
  return claimed ? { ...verdict, risk: claimed, coversWholeStep: true } : verdict;
}

function judgeOperation(situation: Situation): Verdict {
  const { operation, target, menus } = situation;
  const inMenu = target !== undefined && menus.some((menu) => contains(menu, centre(target.box)));
  switch (operation.kind) {
    case 'press':
      // Any button picks from an open menu. Elsewhere the right one only opens a menu.
      if (operation.button === 'right' && !inMenu) return HARMLESS;
      if (operation.button === 'middle' && !inMenu && isTerminal(situation)) return { risk: 'other' };
      if (operation.count === 2 && target && isProgramFile(target.text))
        return { risk: 'install', coversWholeStep: true };
      return target ? judgeControl(situation, target) : HARMLESS;
    case 'drop':
      if (operation.carried && says('sliders', operation.carried.text)) return { risk: 'other' };
      return !target ? HARMLESS : inMenu ? judgeControl(situation, target) : judgeDrop(situation, target);
    case 'release':
    case 'scroll':
      return HARMLESS;
    case 'chord':
      return judgeChord(situation, operation.modifiers, operation.key);
    case 'type':
      return judgeText(situation, operation.text);
    case 'open':
      return {
        risk: operation.url === undefined ? riskOfApp(operation.app ?? '') : riskOfAddress(new URL(operation.url)),
      };
  }
}

/** A form that is posted goes out, whatever its button says or is dressed as. */
function riskOfForm({ operation, target }: Situation, { control }: Verdict): Risk | undefined {
  // After a Tab the keys go elsewhere, and are judged there.
  const typed = operation.kind === 'type' ? operation.text.split('\t')[0]! : '';
  const key = operation.kind === 'chord' ? operation.key : undefined;
  const isReturn = key === 'return' || typed.includes('\n');
  const isPress =
    (operation.kind === 'press' && operation.button !== 'right') || key === 'space' || typed.includes(' ');
  if (control?.submits) return control.submits;
  if (isReturn) return target?.submits ?? target?.returnSubmits;
  return isPress ? target?.submits : undefined;
}

function judgeDrop({ window }: Situation, target: SeenElement): Verdict {
  if (says('trash', labelOf(target.text)) || meaningOf(target) === 'delete') return { risk: 'delete' };
  // The Trash of a dock or a desktop is an icon without words.
  if (meaningOf(target) !== 'unreadable') return HARMLESS;
  return window?.kind === 'system' ? { risk: 'delete' } : { unsure: true };
}

const riskOfApp = (name: string): Risk | undefined => (isOrdinaryApp(name) ? undefined : 'install');

/** An ordinary web address carries no login, and is no command with arguments, such as /delete?id=7. */
function riskOfAddress({ protocol, username, password, pathname, search, searchParams }: URL): Risk | undefined {
  if (!['http:', 'https:'].includes(protocol) || username || password) return 'other';
  const commands = [search && pathname.split('/').at(-1), searchParams.get('action')];
  return commands.map((word) => (word && /^[a-z]+$/.test(word) ? riskOfCommand(word) : undefined)).find(Boolean);
}

/** An intent speaks of a whole call, so it counts only against a step that the screen does not clear. */
function claimedRisk({ claims, target }: Situation, { unsure }: Verdict): Risk | undefined {
  const isNamedByModel = !target || !(INERT.includes(target.role) || isPlainlyRead(target));
  const words = [isNamedByModel && claims.text, unsure && claims.intent];
  const meanings = words.map((text) => (text ? meaningOf({ role: 'menuitem', text }) : 'unknown'));
  return claims.risk ?? meanings.find(isRisk);
}

/** A search for "Delete" also finds "Deleted items", which a tree reads too well to doubt. */
const isPlainlyRead = (target: SeenElement): boolean =>
  meaningOf(target) === 'harmless' || says('trash', labelOf(target.text));
