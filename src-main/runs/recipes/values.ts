// Puts values into steps. They go into strings that have been parsed already, in one pass, so none is ever read as syntax.
import { basename } from 'node:path';
import type { RecipeStep } from '../../../src-shared/recipe-steps.ts';
import type { Input, Values } from '../../../src-shared/recipes.ts';
import { mapStrings } from '../../../src-shared/redact.ts';
import { quote } from '../../supervisor/blocked.ts';
import { Mistake } from './mistake.ts';

/** `{{file.name}}` is the last part of the path in `file`, and `{{row.above}}` is one less than the number in `row`. */
const PLACEHOLDER = /\{\{\s*([\p{L}\p{N}_-]+)(?:\.(name|above))?\s*\}\}/gu;

/** The names of the values that a text, or any text of an object, stands for. */
export function namesIn(given: unknown): string[] {
  const names: string[] = [];
  mapStrings(given, (text) => {
    names.push(...Array.from(text.matchAll(PLACEHOLDER), ([, name]) => name!));
    return text;
  });
  return names;
}

export function valuesFor(inputs: Record<string, Input>, given: Values): Map<string, string> {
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

/** A placeholder that has no value stays as it is. */
export function fill<T extends object>(step: T, values: ReadonlyMap<string, string>): T {
  const put = (text: string, encode = (value: string, _offset: number): string => value): string =>
    text.replaceAll(PLACEHOLDER, (whole, name: string, part: string | undefined, offset: number) => {
      const value = values.get(name);
      return value === undefined ? whole : encode(partOf(value, part), offset);
    });
  const filled = mapStrings(step, (text) => put(text));
  if (!('url' in step) || typeof step.url !== 'string') return filled;
  return { ...filled, url: put(step.url, (value, offset) => (offset === 0 ? value : inAddress(value))) };
}

function partOf(value: string, part: string | undefined): string {
  if (part === 'name') return basename(value);
  return part === 'above' && /^\d+$/.test(value) ? String(Number(value) - 1) : value;
}

/** An empty cell of a row, or an empty field that was read, leaves nothing to type and nothing to wait for. */
export function unlessEmpty<T extends RecipeStep>(step: T): T | RecipeStep {
  if (!('action' in step)) return step;
  const words = step.action === 'wait' ? step.expect : step.action === 'type' ? step : undefined;
  return words && 'text' in words && words.text === '' ? { action: 'wait', ms: 0 } : step;
}

/** The texts to keep out of the record. */
export const secretsOf = (inputs: Record<string, Input>, values: ReadonlyMap<string, string>): string[] =>
  [...values].flatMap(([name, value]) => (inputs[name]?.secret ? [value, inAddress(value)] : []));

/** Inside an address, a value must not add a parameter or change the host. */
const inAddress = (value: string): string => encodeURIComponent(value.toWellFormed());
