// Whether pressing one labelled control asks, with nothing remembered.
import { harmIn } from '../../src-main/supervisor/risk/dialog.ts';
import { readLabel } from '../../src-main/supervisor/risk/label-model/read-label.ts';
import { isRisk, meaningOf } from '../../src-main/supervisor/risk/labels.ts';
import { tidy } from '../../src-main/supervisor/risk/wording.ts';

export function asks({ label, role, dialog }) {
  const { verdict, isReadable } = readLabel(label);
  if (verdict === 'risky' || isRisk(meaningOf({ text: label, role: role === 'answer' ? 'button' : role }))) return true;
  if (role === 'tab' || role === 'link') return false;
  if (dialog) return verdict !== 'harmless' || harmIn(tidy(dialog).split(/(?<=[.?!]) /)) !== undefined;
  return verdict !== 'harmless' && !(isReadable && /(…|\.\.\.)$/.test(label));
}
