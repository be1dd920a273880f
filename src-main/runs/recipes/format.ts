// Reads a recipe. Every mistake is found here, with its line, before anything runs.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import { SURFACES, type SurfaceKind } from '../../../src-shared/protocol/requests.ts';
import { allSteps, branchesOf, valueNameSchema, type RecipeStep } from '../../../src-shared/recipe-steps.ts';
import { RECIPE_LIMITS, type Input, type PlayRequest } from '../../../src-shared/recipes.ts';
import { checkSteps, checkValues } from './checks.ts';
import { Mistake } from './mistake.ts';
import { mistakeOf, parseSteps } from './parse-steps.ts';
import { valuesFor } from './values.ts';
import { readYaml } from './yaml.ts';

export interface Recipe {
  name: string;
  /** Absent for the desktop. */
  on?: SurfaceKind;
  inputs: Record<string, Input>;
  steps: RecipeStep[];
  /** The line of each step, in the order of `allSteps`. */
  lines: number[];
}

/** A recipe with a value for each input. Its steps keep their placeholders until they are played. */
export interface FilledRecipe extends Recipe {
  values: Map<string, string>;
  /** The text that it was read from. */
  source: string;
}

const inputValue = z.string().max(LIMITS.textLength);
const inputSchema = z.preprocess(
  (given) => (typeof given === 'string' ? { default: given } : (given ?? {})),
  z
    .strictObject({ default: inputValue.optional(), multiline: z.boolean().optional(), secret: z.boolean().optional() })
    .refine((input) => !input.secret || input.default === undefined, 'secretDefault')
    .transform((input): Input => ({ ...input, multiline: input.multiline ?? /[\n\t]/.test(input.default ?? '') })),
);

const recipeSchema = z.strictObject({
  name: z.string().trim().min(1).max(LIMITS.lineLength),
  on: z.enum(SURFACES).optional(),
  inputs: z.preprocess(
    (given) => (isNames(given) ? Object.fromEntries(given.map((name) => [name, null])) : (given ?? {})),
    z.record(valueNameSchema, inputSchema),
  ),
  steps: z.array(z.unknown()).min(1),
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
  const parsed = recipeSchema.safeParse(data, { reportInput: true });
  if (!parsed.success) throw mistakeOf(parsed.error.issues[0]!, [], lineOf);
  const recipe = { ...parsed.data, ...parseSteps(parsed.data.steps, lineOf) };
  if (mostPlayed(recipe.steps) > RECIPE_LIMITS.stepsPlayed)
    throw new Mistake('tooLong', { most: RECIPE_LIMITS.stepsPlayed });
  checkSteps(recipe);
  return recipe;
}

const mostPlayed = (steps: RecipeStep[]): number =>
  steps.reduce(
    (sum, step) => sum + 1 + ('max' in step ? step.max : 1) * Math.max(0, ...branchesOf(step).map(mostPlayed)),
    0,
  );

export function loadRecipe({ source, values }: PlayRequest): FilledRecipe {
  const recipe = parseRecipe(source);
  const filled = { ...recipe, source, values: valuesFor(recipe.inputs, values) };
  checkValues(filled);
  return filled;
}

/** The names that its `read` steps fill, in order. */
export const outputsOf = ({ steps }: Pick<Recipe, 'steps'>): string[] => [
  ...new Set(allSteps(steps).flatMap((step) => ('into' in step ? [step.into] : []))),
];
