// The changes that the person can make to a recipe in the app.
import { fixedValueOf, type RecipeEdit } from '../../../src-shared/recipe-edits.ts';
import { valueNameSchema, type RecipeStep } from '../../../src-shared/recipe-steps.ts';
import { quote } from '../../supervisor/blocked.ts';
import { RecipeDocument } from './document.ts';
import { outputsOf, parseRecipe } from './format.ts';
import { Mistake } from './mistake.ts';

const PARTNERS: Record<string, string> = {
  keydown: 'keyup',
  keyup: 'keydown',
  mousedown: 'mouseup',
  mouseup: 'mousedown',
};

/** Gives the new text. Throws a Mistake where that would not be a recipe that plays. */
export function editRecipe(source: string, edit: RecipeEdit): string {
  if (edit.kind === 'restore') return parseRecipe(edit.source) && edit.source;
  const document = new RecipeDocument(source);
  if (edit.kind === 'rename') document.rename(edit.name.trim());
  else if (edit.kind === 'remove') remove(document, edit.index);
  else if (edit.kind === 'input') makeInput(document, edit.index, edit.name.trim().normalize().replaceAll(/\s+/g, '_'));
  else {
    const { inputs } = document.recipe;
    for (const [name, value] of Object.entries(edit.values))
      if (Object.hasOwn(inputs, name) && !inputs[name]!.secret) document.setInput(name, value);
  }
  return document.finish();
}

/** A press goes with its release. */
function remove(document: RecipeDocument, index: number): void {
  const { steps } = document;
  const step = steps[index]!;
  const held = (each: RecipeStep): unknown => ('key' in each ? each.key : 'button' in each ? each.button : undefined);
  const action = 'action' in step ? step.action : '';
  const isPartner = (other: number): boolean =>
    'action' in steps[other]! && steps[other].action === PARTNERS[action] && held(steps[other]) === held(step);
  const siblings = document.siblingsOf(index);
  const partner = action.endsWith('down')
    ? siblings.find((other) => other > index && isPartner(other))
    : siblings.findLast((other) => other < index && isPartner(other));
  if (partner !== undefined) document.remove(partner);
  document.remove(index);
}

function makeInput(document: RecipeDocument, index: number, name: string): void {
  const { recipe, steps } = document;
  const { path, value } = fixedValueOf(steps[index]!)!;
  if (!valueNameSchema.safeParse(name).success) throw new Mistake('inputName');
  const isShared = Object.hasOwn(recipe.inputs, name) && recipe.inputs[name]!.default === value;
  if (!isShared && (Object.hasOwn(recipe.inputs, name) || outputsOf(recipe).includes(name)))
    throw new Mistake('nameTaken', { name: quote(name) });
  // A Return at the end of typed text sends it, whatever the value is.
  const ending = 'action' in steps[index]! && steps[index].action === 'type' ? /(?<=[^\n])\n*$/.exec(value)?.[0] : '';
  document.setInput(name, ending ? value.slice(0, -ending.length) : value);
  document.setInStep(index, path, `{{${name}}}${ending ?? ''}`);
}
