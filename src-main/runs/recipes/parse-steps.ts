// Checks the shape of a recipe's steps, and says in plain words what is wrong with one.
import { z } from 'zod';
import { actionSchema, ifSchema, repeatSchema, type RecipeStep } from '../../../src-shared/recipe-steps.ts';
import { RECIPE_LIMITS } from '../../../src-shared/recipes.ts';
import { quote } from '../../supervisor/blocked.ts';
import { Mistake } from './mistake.ts';

type LineOf = (path: PropertyKey[]) => number;

const BRANCHES = ['then', 'else', 'repeat'];
const ACTIONS = actionSchema.options.map(({ shape }) => shape.action.value).join(', ');

export function parseSteps(given: unknown[], lineOf: LineOf): { steps: RecipeStep[]; lines: number[] } {
  const lines: number[] = [];
  function parseStep(step: unknown, path: PropertyKey[], depth: number): RecipeStep {
    const line = lineOf(path);
    if (lines.push(line) > RECIPE_LIMITS.steps) throw new Mistake('tooManySteps', { most: RECIPE_LIMITS.steps });
    if (depth > RECIPE_LIMITS.depth) throw new Mistake('tooDeep', { most: RECIPE_LIMITS.depth, line });
    const fields = Object(step) as object;
    const schema = 'action' in fields ? actionSchema : 'if' in fields ? ifSchema : 'repeat' in fields && repeatSchema;
    if (!schema) throw new Mistake('noAction', { line });
    const parsed = schema.safeParse(step, { reportInput: true });
    if (!parsed.success) throw mistakeOf(parsed.error.issues[0]!, path, lineOf);
    const result: Record<string, unknown> = parsed.data;
    for (const branch of schema === actionSchema ? [] : BRANCHES.filter((name) => result[name]))
      result[branch] = parseList(result[branch] as unknown[], [...path, branch], depth + 1);
    return result as RecipeStep;
  }
  const parseList = (list: unknown[], path: PropertyKey[], depth: number): RecipeStep[] =>
    list.map((step, index) => parseStep(step, [...path, index], depth));
  return { steps: parseList(given, ['steps'], 0), lines };
}

/** `within` is the path of what was checked. */
export function mistakeOf(issue: z.core.$ZodIssue, within: PropertyKey[], lineOf: LineOf): Mistake {
  const keys = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]!] : issue.path;
  const [path, line, field] = [z.core.toDotPath(keys), lineOf([...within, ...keys]), String(keys[0])];
  if (keys.length === 0) return new Mistake('shape', { line });
  if (issue.code === 'unrecognized_keys') return new Mistake('unknownField', { path, line });
  if (issue.code === 'invalid_key' || (field === 'into' && issue.input)) return new Mistake('inputName', { line });
  if (issue.message === 'secretDefault') return new Mistake('secretDefault', { line });
  if (field === 'action') {
    const action = quote(String((issue.input as { action: unknown }).action));
    return new Mistake('unknownAction', { action, choices: ACTIONS, line });
  }
  if (issue.input === undefined) return new Mistake('missingField', { path, line });
  if (issue.code === 'invalid_value') return new Mistake('badChoice', { path, choices: issue.values.join(', '), line });
  if (issue.code !== 'invalid_union' || field === 'window') return new Mistake('badField', { path, line });
  return new Mistake(field === 'at' || field === 'to' ? 'badTarget' : 'badCondition', { path, line });
}
