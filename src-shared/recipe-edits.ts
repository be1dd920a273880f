// What the Recipes screen shows of a recipe's steps, and the changes that it can ask for.
import { z } from 'zod';
import { LIMITS } from './protocol/limits.ts';
import type { RecipeStep } from './recipe-steps.ts';
import { RECIPE_LIMITS, valuesSchema } from './recipes.ts';

/** One step, in the order of writing. An `if` or a `repeat` comes without the steps that it holds, which follow it. */
export interface StepLine {
  step: RecipeStep;
  depth: number;
  /** It is the first step of an `else`. */
  startsElse?: true;
  /** The comments above it. */
  notes: string[];
}

export interface Outline {
  lines: StepLine[];
  /** The comments after the last step. */
  notes: string[];
}

export type ChangedLine = StepLine & { change: 'same' | 'removed' | 'added' };

/** The steps by which a brain has finished a recipe that broke, for the person to accept. */
export interface MendOffer {
  name: string;
  lines: ChangedLine[];
  /** Absent if the recipe is not in the recipes folder. The mended one is then saved as a new file. */
  file?: string;
  /** A schedule holds a copy of the recipe as it was. */
  isScheduled: boolean;
}

const source = z.string().max(RECIPE_LIMITS.bytes);
const line = z.string().max(LIMITS.lineLength);
const index = z.int().min(0).max(RECIPE_LIMITS.steps);

export const editSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('rename'), name: line }),
  z.strictObject({ kind: z.literal('remove'), index }),
  z.strictObject({ kind: z.literal('input'), index, name: line }),
  z.strictObject({ kind: z.literal('defaults'), values: valuesSchema }),
  z.strictObject({ kind: z.literal('restore'), source }),
]);

export type RecipeEdit = z.infer<typeof editSchema>;

/** A file of the recipes folder, and the text that the screen has shown of it. */
export const shownFileSchema = z.strictObject({ file: line, source });

/** The text of a step that could be asked for instead, and where it stands. Undefined where an input has a part in it. */
export function fixedValueOf(step: RecipeStep): { path: string[]; value: string } | undefined {
  if ('action' in step && step.action === 'focus')
    return step.window.includes('{{') ? undefined : { path: ['window'], value: step.window };
  const fields: Partial<Record<'action' | 'text' | 'option' | 'file' | 'url', string>> = 'action' in step ? step : {};
  const own = (['text', 'option', 'file', 'url'] as const).find((key) => fields[key] !== undefined);
  const at = !('nextRow' in step) && 'at' in step && step.at && 'text' in step.at ? step.at : undefined;
  // Of a button in one of many rows, it is the row that changes.
  const part = at?.near === undefined ? 'text' : 'near';
  const [path, value] = own ? [[own], fields[own]] : [['at', part], at?.[part]];
  return value === undefined || value.includes('{{') ? undefined : { path, value };
}
