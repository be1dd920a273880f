import { findsNextRow, type RecipeStep } from '../../../src-shared/recipe-steps.ts';
import { Blocked, quote } from '../../supervisor/blocked.ts';
import { fill, namesIn } from './values.ts';

/** A sheet reads these as a formula, or as several cells. A signed number is neither. */
const MORE_THAN_TEXT = /^\s*(?![+-][\d.,]+%?$)[=+@-]|[\t\r\n]/;

/** The values that one pass through a recipe can name: its inputs, and what it has read so far. */
export class Scope {
  readonly outputs = new Map<string, string>();
  /** Each value that was read and has gone into a step of `do`. */
  readonly used: string[] = [];
  readonly #inputs: ReadonlyMap<string, string>;
  /** The outputs that only say where a list goes on. They differ in each row, and are nothing that a row sends. */
  readonly #rowNumbers = new Set<string>();

  constructor(inputs: ReadonlyMap<string, string>) {
    this.#inputs = inputs;
  }

  /** Throws where a value is missing, or where one that was read would be more than text. */
  fill<T extends object>(step: T): T {
    const missing = namesIn(step).find((name) => !this.#inputs.has(name) && !this.outputs.has(name));
    if (missing !== undefined) throw new Blocked('invalid', `No step has read ${quote(missing)} yet.`);
    const { action, text, file } = step as { action?: string; text?: string; file?: string };
    if (action === 'type' && this.#readIn(text).some((value) => /[\t\r\n]/.test(value)))
      throw new Blocked('invalid', 'What was read has a line break or a tab, which type would press. Use fill.');
    if (this.#readIn(file).some((value) => /\/|^[.~]/.test(value)))
      throw new Blocked('invalid', 'What was read would lead to another folder, or to a hidden file.');
    if (findsNextRow(step)) this.#rowNumbers.add(step.into);
    else if ('into' in step) this.#rowNumbers.delete(step.into as string);
    else if (action) this.used.push(...this.#readIn(step, this.#rowNumbers));
    return fill(step, new Map([...this.#inputs, ...this.outputs]));
  }

  /** Whether a step enters something that was read, and that a sheet would take for more than text. */
  entersFormula(step: RecipeStep): boolean {
    const text = 'text' in step ? step.text : '';
    // Within a formula of the recipe's own, any text but a number would be code.
    const isInFormula = /(^|[\t\n])=/.test(text);
    return this.#readIn(text).some((value) => (isInFormula ? !/^-?[\d.]+$/.test(value) : MORE_THAN_TEXT.test(value)));
  }

  #readIn(given: unknown, except?: Set<string>): string[] {
    return namesIn(given).flatMap((name) => (except?.has(name) ? [] : (this.outputs.get(name) ?? [])));
  }
}
