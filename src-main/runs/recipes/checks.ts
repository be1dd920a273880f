// What can be wrong with steps of the right shape: their placeholders, their keys, and the values that go into them.
import type { Step } from '../../../src-shared/protocol/requests.ts';
import { conditionSchema } from '../../../src-shared/protocol/requests.ts';
import { actionSchema, allSteps, branchesOf, isDoStep, type RecipeStep } from '../../../src-shared/recipe-steps.ts';
import type { Input } from '../../../src-shared/recipes.ts';
import { mapStrings } from '../../../src-shared/redact.ts';
import { plan, type Gesture } from '../../supervisor/actions/plan.ts';
import { Blocked, quote } from '../../supervisor/blocked.ts';
import { Mistake } from './mistake.ts';
import { fill, namesIn, unlessEmpty } from './values.ts';

interface Checked {
  inputs: Record<string, Input>;
  steps: RecipeStep[];
  lines: number[];
}

const HEADINGS = /^[a-z]{1,3}([1-9]\d{0,6})(:[a-z]{1,3}\1)?$/i;

/** What an `if` or a `repeat` says itself, without the steps that it holds. */
const ownPart = (step: RecipeStep): object => ('action' in step ? step : 'if' in step ? step.if : (step.until ?? {}));

export function checkSteps(recipe: Checked): void {
  const read = new Set<string>();
  for (const [index, step] of allSteps(recipe.steps).entries()) {
    const [line, own] = [recipe.lines[index]!, ownPart(step)];
    if ('key' in step && step.key.includes('{{')) throw new Mistake('inputAsKey', { line });
    if ('changed' in own) throw new Mistake('badCondition', { path: 'if' in step ? 'if' : 'until', line });
    const targets = ['at' in step && step.at, 'to' in step && step.to].filter((target) => !!target);
    if (targets.some((target) => 'mark' in target)) throw new Mistake('mark', { line });
    mapStrings(own, (text) => {
      // A misspelt placeholder, such as {{first name}}, would be typed as it stands.
      for (const [placeholder] of text.matchAll(/\{\{[^{}]*\}\}/g)) {
        const [name = ''] = namesIn(placeholder);
        if (!Object.hasOwn(recipe.inputs, name) && !read.has(name))
          throw new Mistake('unlisted', { placeholder, line });
      }
      return text;
    });
    const code = [
      ...targets.map((target) => 'selector' in target && target.selector),
      'app' in step && step.app,
      'url' in step && /^\{\{.*?\}\}/.exec(step.url ?? '')?.[0],
    ];
    if (namesIn(code).some((name) => read.has(name))) throw new Mistake('readAsCode', { line });
    if (!('into' in step)) continue;
    if (step.headings && !step.nextRow) throw new Mistake('nextRow', { line });
    if (step.nextRow && !('text' in step.at && HEADINGS.test(step.at.text) && step.column === undefined))
      throw new Mistake('nextRow', { line });
    if (Object.hasOwn(recipe.inputs, step.into)) throw new Mistake('readIntoInput', { name: quote(step.into), line });
    read.add(step.into);
  }
  // An address or a path may be whole only once its inputs are in.
  checkGestures(recipe, (step) => ({
    ...step,
    ...('url' in step && { url: 'about:blank' }),
    ...('file' in step && step.file?.startsWith('{{') && { file: '/file' }),
  }));
}

/** With `mayBeEmpty`, a `type` whose text comes to nothing is passed over. */
export function checkValues(recipe: Checked & { values: ReadonlyMap<string, string> }, mayBeEmpty = false): void {
  const steps = allSteps(recipe.steps);
  // What will be read is not known yet, and is checked when it has been.
  const values = new Map([
    ...steps.flatMap((step) => ('into' in step ? [[step.into, 'text'] as const] : [])),
    ...recipe.values,
  ]);
  const filled = new Map<RecipeStep, unknown>();
  for (const [index, step] of steps.entries()) {
    const own = fill(ownPart(step), values);
    if (Object.keys(own).length === 0) continue;
    const parsed =
      'action' in step
        ? actionSchema.safeParse(mayBeEmpty || step.action === 'wait' ? unlessEmpty(own as RecipeStep) : own)
        : conditionSchema.safeParse(own);
    if (!parsed.success) throw new Mistake('badValues', { line: recipe.lines[index] });
    filled.set(step, parsed.data);
  }
  checkGestures(recipe, (step) => filled.get(step) as Step);
}

/** The supervisor's own checks and grouping. Whether this keyboard has a key is known only when the step runs. */
export const gesturesOf = (steps: Step[]): Gesture[] => plan(steps, { mod: 'ctrl', hasKey: () => true });

/** A list of steps, with the steps of `do` that follow one another taken together. Nothing stays held beyond those. */
export function inStretches(steps: RecipeStep[]): (Step[] | Exclude<RecipeStep, Step>)[] {
  const stretches: ReturnType<typeof inStretches> = [];
  for (const step of steps) {
    const last = stretches.at(-1);
    if (isDoStep(step) && Array.isArray(last)) last.push(step);
    else stretches.push(isDoStep(step) ? [step] : step);
  }
  return stretches;
}

function checkGestures({ steps, lines }: Checked, asPlayed: (step: Step) => Step): void {
  const all = allSteps(steps);
  for (const stretch of [steps, ...all.flatMap(branchesOf)]
    .flatMap(inStretches)
    .filter((each) => Array.isArray(each))) {
    try {
      gesturesOf(stretch.map(asPlayed));
    } catch (error) {
      const { reason, message, details } = Blocked.from(error);
      throw new Mistake(reason === 'unsupported-key' ? 'badKey' : 'badStep', {
        detail: message.replace(/^steps\[\d+\]: /, ''),
        line: lines[all.indexOf(stretch[details.step ?? 0]!)],
      });
    }
  }
}
