// Reads a recipe, and puts values in for its inputs. Every mistake is found here, with its line, before anything runs.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import { stepSchema, SURFACES, type Step, type SurfaceKind } from '../../../src-shared/protocol/requests.ts';
import { RECIPE_LIMITS, type Input, type PlayRequest, type Values } from '../../../src-shared/recipes.ts';
import { mapStrings } from '../../../src-shared/redact.ts';
import { Blocked, quote } from '../../supervisor/blocked.ts';
import { plan, targetsOf, type Gesture } from '../../supervisor/actions/plan.ts';
import { Mistake } from './mistake.ts';
import { readYaml } from './yaml.ts';

export interface Recipe {
  name: string;
  /** Absent for the desktop. */
  on?: SurfaceKind;
  inputs: Record<string, Input>;
  steps: Step[];
  /** The line of each step. */
  lines: number[];
}

/** A recipe with values in its steps. `written` has the steps with no secret put in. */
export interface FilledRecipe extends Recipe {
  written: Step[];
  secrets: string[];
}

const NAME = /^[\p{L}\p{N}_-]+$/u;
const PLACEHOLDER = /\{\{\s*([\p{L}\p{N}_-]+)\s*\}\}/gu;
const SECRET_DEFAULT = 'secretDefault';

const inputName = z.string().regex(NAME);
const inputValue = z.string().max(LIMITS.textLength);
const inputSchema = z.preprocess(
  (given) => (typeof given === 'string' ? { default: given } : (given ?? {})),
  z
    .strictObject({ default: inputValue.optional(), multiline: z.boolean().optional(), secret: z.boolean().optional() })
    .refine((input) => !input.secret || input.default === undefined, SECRET_DEFAULT)
    .transform((input): Input => ({ ...input, multiline: input.multiline ?? /[\n\t]/.test(input.default ?? '') })),
);

const recipeSchema = z.strictObject({
  name: z.string().trim().min(1).max(LIMITS.lineLength),
  on: z.enum(SURFACES).optional(),
  inputs: z.preprocess(
    (given) => (isNames(given) ? Object.fromEntries(given.map((name) => [name, null])) : (given ?? {})),
    z.record(inputName, inputSchema),
  ),
  steps: z.array(stepSchema).min(1).max(RECIPE_LIMITS.steps),
});

const isNames = (given: unknown): given is string[] =>
  Array.isArray(given) && given.every((name) => typeof name === 'string');

export async function readRecipeFile(path: string): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: RECIPE_LIMITS.bytes })).catch((error: Error) => {
    throw new Mistake('unreadable', { detail: `${error.message}.` });
  });
  if (bytes.length > RECIPE_LIMITS.bytes) throw new Mistake('tooLarge', { bytes: RECIPE_LIMITS.bytes });
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Mistake('encoding');
  }
}

export function parseRecipe(source: string): Recipe {
  const { data, lineOf } = readYaml(source);
  const parsed = recipeSchema.safeParse(data);
  if (!parsed.success) throw mistakeOf(parsed.error.issues[0]!, lineOf);
  const recipe = { ...parsed.data, lines: parsed.data.steps.map((_, index) => lineOf(['steps', index])) };
  recipe.steps.forEach((step, index) => checkStep(step, recipe, recipe.lines[index]!));
  // An address may be whole only once its inputs are in.
  gesturesOf({
    ...recipe,
    steps: recipe.steps.map((step) => ('url' in step ? { ...step, url: 'about:blank' } : step)),
  });
  return recipe;
}

function mistakeOf(issue: z.core.$ZodIssue, lineOf: (path: PropertyKey[]) => number): Mistake {
  const steps = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]!] : issue.path;
  const [path, line] = [z.core.toDotPath(steps), lineOf(steps)];
  if (steps.length === 0) return new Mistake('shape', { line });
  if (issue.code === 'unrecognized_keys') return new Mistake('unknownField', { path, line });
  if (issue.code === 'invalid_key') return new Mistake('inputName', { line });
  if (issue.message === SECRET_DEFAULT) return new Mistake(SECRET_DEFAULT, { line });
  return new Mistake('badField', { path, line, detail: `${path}: ${issue.message}.` });
}

function checkStep(step: Step, { inputs }: Recipe, line: number): void {
  if ('key' in step && step.key.includes('{{')) throw new Mistake('inputAsKey', { line });
  if (targetsOf(step).some((target) => 'mark' in target)) throw new Mistake('mark', { line });
  mapStrings(step, (text) => {
    // A misspelt placeholder, such as {{first name}}, would be typed as it stands.
    for (const [placeholder, name] of text.matchAll(/\{\{([^{}]*)\}\}/g)) {
      if (!Object.hasOwn(inputs, name!.trim())) throw new Mistake('unlisted', { placeholder, line });
    }
    return text;
  });
}

/** The supervisor's own checks and grouping. Whether this keyboard has a key is known only when the step runs. */
export function gesturesOf({ steps, lines }: Recipe): Gesture[] {
  try {
    return plan(steps, { mod: 'ctrl', hasKey: () => true });
  } catch (error) {
    const { reason, message, details } = Blocked.from(error);
    throw new Mistake(reason === 'unsupported-key' ? 'badKey' : 'badStep', {
      detail: message,
      line: lines[details.step ?? 0],
    });
  }
}

/** Values go into strings that have been parsed already, in one pass, so nothing in them is ever read as syntax. */
export function loadRecipe({ source, values }: PlayRequest): FilledRecipe {
  const recipe = parseRecipe(source);
  const { inputs, lines } = recipe;
  const all = valuesFor(inputs, values);
  const steps = recipe.steps.map((step, index) => {
    const filled = stepSchema.safeParse(fill(step, all));
    if (filled.success) return filled.data;
    const detail = `With these inputs: ${filled.error.issues[0]!.message}.`;
    throw new Mistake('badValues', { detail, line: lines[index] });
  });
  gesturesOf({ ...recipe, steps });
  const open = new Map([...all].filter(([name]) => !inputs[name]!.secret));
  const secrets = [...all].flatMap(([name, value]) => (open.has(name) ? [] : [value, inAddress(value)]));
  return { ...recipe, steps, secrets, written: recipe.steps.map((step) => fill(step, open)) };
}

function valuesFor(inputs: Recipe['inputs'], given: Values): Map<string, string> {
  const names = Object.keys(inputs);
  const values = new Map(Object.entries(given).map(([name, value]) => [name.normalize(), value]));
  const unknown = [...values.keys()].find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new Mistake(names.length > 0 ? 'unknownInput' : 'noInputs', {
      name: quote(unknown),
      names: names.join(', '),
    });
  }
  for (const [name, input] of Object.entries(inputs)) {
    const value = values.get(name) ?? input.default;
    if (value === undefined) throw new Mistake('noValue', { name: quote(name) });
    if (!input.multiline && /[\r\n\t]/.test(value)) throw new Mistake('lineBreak', { name: quote(name) });
    values.set(name, value);
  }
  return values;
}

function fill(step: Step, values: Map<string, string>): Step {
  const filled = mapStrings(step, (text) =>
    text.replaceAll(PLACEHOLDER, (whole, name: string) => values.get(name) ?? whole),
  );
  if (step.action !== 'open' || step.url === undefined) return filled;
  const url = step.url.replaceAll(PLACEHOLDER, (whole, name: string, offset: number) => {
    const value = values.get(name);
    return value === undefined ? whole : offset === 0 ? value : inAddress(value);
  });
  return { ...filled, url } as Step;
}

/** Inside an address, a value must not add a parameter or change the host. */
const inAddress = (value: string): string => encodeURIComponent(value.toWellFormed());
