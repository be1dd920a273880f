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
  /** The steps that, as they were last filled, enter a reading which a sheet would take for more than text. */
  readonly #formulas = new Set<object>();
  /** What has been typed since the last Tab or Return. On a sheet, it is what the open cell holds. */
  #cell = '';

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
    const values = new Map([...this.#inputs, ...this.outputs]);
    if (action && !['type', 'wait', 'read'].includes(action)) this.#cell = '';
    this.#formulas.delete(step);
    if (text !== undefined && action && this.#enter(text, values)) this.#formulas.add(step);
    return fill(step, values);
  }

  /** Whether a step enters something that was read, and that a sheet would take for more than text. */
  entersFormula(step: RecipeStep): boolean {
    return this.#formulas.has(step);
  }

  entersReading(step: RecipeStep): boolean {
    return 'text' in step && this.#readIn(step.text, this.#rowNumbers).length > 0;
  }

  /** Follows a text into the open cell. True if a reading in it would be more than text there. */
  #enter(written: string, values: ReadonlyMap<string, string>): boolean {
    let isMoreThanText = false;
    for (const piece of written.split(/(\{\{[^{}]*\}\})/)) {
      const { text } = fill({ text: piece }, values);
      // Within a formula, any text but a number would be code.
      if (this.#readIn(piece).length > 0)
        isMoreThanText ||= /^\s*[=+@-]/.test(this.#cell) ? !/^-?[\d.]+$/.test(text) : MORE_THAN_TEXT.test(text);
      this.#cell = (this.#cell + text).split(/[\t\r\n]/).at(-1)!;
    }
    return isMoreThanText;
  }

  #readIn(given: unknown, except?: Set<string>): string[] {
    return namesIn(given).flatMap((name) => (except?.has(name) ? [] : (this.outputs.get(name) ?? [])));
  }
}
