import type { RecipeStep } from '../../../src-shared/recipe-steps.ts';

const roleOf = (step: RecipeStep): string | undefined =>
  'at' in step && step.at && 'text' in step.at ? step.at.role : undefined;

/** The step that opened the menu in which the step at `index` picks an item. Undefined where that is not plain. */
export function menuOpenedAt(steps: RecipeStep[], index: number): number | undefined {
  let opener: number | undefined;
  for (let at = index - 1; at >= 0; at--) {
    const step = steps[at]!;
    if (!('action' in step)) break;
    if (step.action === 'wait') continue;
    if (step.action === 'key') return /^(menu|f10|shift\+f10|alt\+\w)$/i.test(step.key) ? at : opener;
    if (step.action !== 'click' && step.action !== 'move') break;
    if (step.action === 'click' && step.button === 'right') return at;
    // A menu may lie in another. Any other click can only be the one that opened the first.
    if (roleOf(step) !== 'menu' && roleOf(step) !== 'menuitem') return opener ?? (step.risk ? undefined : at);
    if (roleOf(step) === 'menuitem' && opener !== undefined) break;
    opener = at;
  }
  return opener;
}
