// The steps of a recipe: those of `do`, and three that only a recipe has.
import { z } from 'zod';
import { LIMITS } from './protocol/limits.ts';
import {
  conditionSchema,
  stepSchema,
  targetSchema,
  type Condition,
  type Step,
  type Target,
} from './protocol/requests.ts';

const MOST_ROUNDS = 1_000;

/** The name of an input or an output. */
export const valueNameSchema = z.string().regex(/^[\p{L}\p{N}_-]+$/u);

const line = z.string().trim().min(1).max(LIMITS.lineLength);
const timeoutMs = z.number().min(0).max(LIMITS.waitMs).optional();

export const readSchema = z.strictObject({
  action: z.literal('read'),
  at: targetSchema,
  /** The heading of the column to read, in the target's row. */
  column: line.optional(),
  /** `at` is the headings of a sheet's list, as "A1:C1". What is read is the number of the first empty row under them. */
  nextRow: z.literal(true).optional(),
  /** With `nextRow`: what the headings must say, by the letters of their columns. */
  headings: z.record(z.string().regex(/^[A-Z]{1,3}$/), line).optional(),
  /** The window to read, in place of the front one. */
  window: line.optional(),
  into: valueNameSchema,
  timeoutMs,
});

/** The steps inside these two are checked one by one, so that a mistake is told with its own line. */
const inner = z.array(z.unknown());

export const ifSchema = z.strictObject({ if: conditionSchema, timeoutMs, then: inner, else: inner.optional() }); // oxlint-disable-line no-thenable

export const repeatSchema = z.strictObject({
  repeat: inner.min(1),
  until: conditionSchema.optional(),
  max: z.int().min(1).max(MOST_ROUNDS),
});

export const actionSchema = z.discriminatedUnion('action', [...stepSchema.options, readSchema]);

export type ReadStep = z.infer<typeof readSchema>;

export interface IfStep {
  if: Condition;
  /** How long to wait for it to hold. Without this, it is looked at once. */
  timeoutMs?: number;
  then: RecipeStep[];
  else?: RecipeStep[];
}

export interface RepeatStep {
  repeat: RecipeStep[];
  until?: Condition;
  max: number;
}

export type RecipeStep = Step | ReadStep | IfStep | RepeatStep;

/** Whether it is a step of `do`. */
export const isDoStep = (step: RecipeStep): step is Step => 'action' in step && step.action !== 'read';

export const findsNextRow = (step: object): step is ReadStep => 'nextRow' in step && step.nextRow === true;

/** The lists of steps that an `if` or a `repeat` holds. */
export function branchesOf(step: RecipeStep): RecipeStep[][] {
  if ('action' in step) return [];
  return 'if' in step ? [step.then, step.else ?? []] : [step.repeat];
}

/** Every step in the order in which it is written, which is how steps are numbered. */
export const allSteps = (steps: RecipeStep[]): RecipeStep[] =>
  steps.flatMap((step) => [step, ...allSteps(branchesOf(step).flat())]);

/** A `fill` of such a target ticks or clears it. */
export const namesTick = (at: Target | undefined): boolean =>
  !!at && 'text' in at && ['checkbox', 'menuitem'].includes(at.role ?? '');
