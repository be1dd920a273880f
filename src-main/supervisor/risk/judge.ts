// The one policy. The assessors say what the evidence shows, and whatever else is known can only raise that.
import { centre, contains } from '../../../src-shared/geometry.ts';
import type { Risk } from '../../../src-shared/protocol/requests.ts';
import { judgeOpening } from './addresses.ts';
import { isProgramFile, isTerminal } from './apps.ts';
import { pressed } from './entering.ts';
import { riskOfFile } from './files.ts';
import { judgeFill } from './filling.ts';
import { judgeChord, judgeText } from './keys.ts';
import { isRisk, labelOf, meaningOf } from './labels.ts';
import { judgeControl, judgeDrop } from './pressing.ts';
import { INERT, isName } from './safety.ts';
import type { Situation, SeenElement } from './situation.ts';
import { judgeSwipe } from './swipe.ts';
import { needsSurroundings, risky, safe, unknown, type Verdict } from './verdict.ts';
import { says } from './wording.ts';

/** Whether a step is safe, risky or unknown. It depends on nothing but its argument. */
export function judge(situation: Situation): Verdict {
  const ofFile = riskOfFile(situation);
  // A double click on a file is one act.
  if (ofFile)
    return { ...risky(ofFile, 'file'), ...(situation.operation.kind === 'press' && { coversWholeStep: true }) };
  const verdict = judgeSwipe(situation) ?? judgeOperation(situation);
  if (verdict.risk || (needsSurroundings(verdict) && !situation.blind)) return verdict;
  const { control, question, isFocusUnknown } = verdict;
  const posted = riskOfForm(situation, verdict);
  if (posted) return { ...risky(posted, 'form', question), control, isFocusUnknown };
  const seen = situation.blind ? { ...unknown('blind'), control, isFocusUnknown } : verdict;
  const claimed = claimedRisk(situation, seen);
  return claimed ? { ...seen, kind: 'risky', reason: 'claim', risk: claimed, coversWholeStep: true } : seen;
}

function judgeOperation(situation: Situation): Verdict {
  const { operation, target, menus } = situation;
  const inMenu = target !== undefined && menus.some((menu) => contains(menu, centre(target.box)));
  switch (operation.kind) {
    case 'press':
      // Any button picks from an open menu. Elsewhere the right one only opens a menu.
      if (operation.button === 'right' && !inMenu) return safe('opens-menu');
      if (operation.button === 'middle' && !inMenu && isTerminal(situation)) return risky('other', 'gesture');
      if ((operation.count ?? 1) > 1 && target && isProgramFile(target.text))
        return { ...risky('install', 'words'), coversWholeStep: true };
      return target ? judgeControl(situation, target) : safe('bare-ground');
    case 'drop':
      if (operation.carried && says('sliders', operation.carried.text)) return risky('other', 'gesture');
      if (!target) return safe('bare-ground');
      return inMenu ? judgeControl(situation, target) : judgeDrop(situation, target, operation.carried);
    case 'release':
    case 'scroll':
      return safe('movement');
    case 'chord':
      return judgeChord(situation, operation.modifiers, operation.key);
    case 'type':
      return judgeText(situation, operation.text);
    case 'fill':
      return judgeFill(situation, operation);
    case 'pick':
      return pressed(situation, target!);
    case 'open':
      return judgeOpening(operation);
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

/** An intent speaks of a whole call, so it counts only against a step that its own control does not clear. */
function claimedRisk({ claims, target }: Situation, { kind, reason }: Verdict): Risk | undefined {
  const isNamedByModel =
    !target || !(INERT.includes(target.role) || reason === 'undoable-edit' || isPlainlyRead(target));
  const words = [isNamedByModel && claims.text, (kind === 'unknown' || reason === 'harmless-matter') && claims.intent];
  const meanings = words.map((text) => (text ? meaningOf({ role: 'menuitem', text }) : 'unknown'));
  return claims.risk ?? meanings.find(isRisk);
}

/** A search for "Delete" also finds "Deleted items", which a tree reads too well to doubt. */
const isPlainlyRead = (target: SeenElement): boolean =>
  meaningOf(target) === 'harmless' || isName(target) || says('trash', labelOf(target.text));
