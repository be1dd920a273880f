import { CONCEALED } from '../../../src-shared/redact.ts';
import type { Input } from '../../../src-shared/recipes.ts';
import { fold } from '../../vision/text/fold.ts';

/** A shorter value turns up in unrelated text by chance. */
const SHORTEST = 2;

/** The inputs of a recipe that is being made. */
export class Inputs {
  readonly all = new Map<string, Input>();
  /** The placeholder of each value that went into a field of a known name. */
  readonly #fields = new Map<string, string>();

  /** Typed text, with an input for each field's worth of it. A Tab, and a Return at the end, stay part of the step. */
  typed(text: string, label: string | undefined): string {
    let field = label;
    return text
      .split(new RegExp(`(\\t|\\n*${CONCEALED}\\n*|\\n+$)`))
      .map((piece) => {
        if (piece.includes(CONCEALED)) return this.written(piece, label);
        if (piece === '\t') field = undefined;
        if (piece.trim() === '') return piece;
        // Equal values in different fields, such as 2 adults and 2 rooms, are separate inputs.
        const key = JSON.stringify([field, piece]);
        const placeholder = this.#fields.get(key) ?? this.#add(label ?? 'text', { default: piece });
        if (field) this.#fields.set(key, placeholder);
        return placeholder;
      })
      .join('');
  }

  /** The value of a fill is one input, whatever tabs and line breaks it has. */
  filled(text: string, label: string | undefined): string {
    if (text === '' || text.includes(CONCEALED)) return this.written(text, label);
    const key = JSON.stringify([label, text]);
    const placeholder = this.#fields.get(key) ?? this.#add(label ?? 'text', { default: text });
    if (label) this.#fields.set(key, placeholder);
    return placeholder;
  }

  /** A label or an address. One that has a typed value in it is a result of that value, and so an input too. */
  named(text: string): string {
    return this.isEchoed(text) && !text.includes(CONCEALED) ? this.#open('choice', text) : this.written(text);
  }

  /** Text as it can stand in a recipe: what the record conceals is asked for, and braces cannot pass for an input. */
  written(text: string, label?: string): string {
    return text
      .split(new RegExp(`(${CONCEALED})`))
      .map((piece) => {
        if (piece === CONCEALED) return this.#add(label ?? 'secret', { secret: true });
        return piece.includes('{{') ? this.#open('text', piece) : piece;
      })
      .join('');
  }

  /** The placeholder of the latest input that has exactly this value. */
  placeholderOf(value: string): string | undefined {
    const [name] = [...this.all].findLast(([, input]) => input.default === value) ?? [];
    return name && `{{${name}}}`;
  }

  /** Whether an input's value is in the text. */
  isEchoed(text: string): boolean {
    return this.#values().some((value) => value.length >= SHORTEST && fold(text).includes(value));
  }

  /** Whether the text is part of an input's value. */
  isPart(text: string): boolean {
    return this.#values().some((value) => value.includes(fold(text)));
  }

  #values(): string[] {
    return [...this.all.values()].map((input) => fold(input.default ?? ''));
  }

  #open(label: string, value: string): string {
    return this.placeholderOf(value) ?? this.#add(label, { default: value });
  }

  #add(label: string, input: Input): string {
    const words = label.toLowerCase().match(/\p{L}[\p{L}\p{N}]*/gu) ?? ['text'];
    const base = words.slice(0, 3).join('_');
    let name = base;
    for (let count = 2; this.all.has(name); count++) name = `${base}${count}`;
    this.all.set(name, input);
    return `{{${name}}}`;
  }
}
