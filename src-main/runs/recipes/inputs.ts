import { basename } from 'node:path';
import { madeRecipes, type MadeWords } from '../../../src-shared/messages/made-recipes.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';
import { looksLikeFile } from '../../../src-shared/plain-text.ts';
import type { Input } from '../../../src-shared/recipes.ts';
import { fold } from '../../vision/text/fold.ts';

/** A shorter value turns up in unrelated text by chance. */
const SHORTEST = 2;

/** The inputs of a recipe that is being made. */
export class Inputs {
  readonly all = new Map<string, Input>();
  /** The placeholder of each value that went into a field of a known name. */
  readonly #fields = new Map<string, string>();
  /** The placeholder of each text that is no input's whole value: what a step has read, and the last part of a path. */
  readonly #derived = new Map<string, string>();
  readonly #reserved = new Set<string>();
  readonly #names: MadeWords['names'];

  /** `names` are for the inputs that no label names. */
  constructor(names = madeRecipes.en.names) {
    this.#names = names;
  }

  /** Typed text, with an input for each field's worth of it. A Tab, and a Return at either end, stay part of the step. */
  typed(text: string, label: string | undefined): string {
    let field = label;
    return text
      .split(new RegExp(`(\\t|\\n*${CONCEALED}\\n*|^\\n+|\\n+$)`))
      .map((piece) => {
        if (piece.includes(CONCEALED)) return this.written(piece, label);
        if (piece === '\t') field = undefined;
        if (piece.trim() === '') return piece;
        if (this.#derived.has(piece)) return this.#derived.get(piece);
        // Equal values in different fields, such as 2 adults and 2 rooms, are separate inputs.
        const key = JSON.stringify([field, piece]);
        const placeholder = this.#fields.get(key) ?? this.#add(label ?? this.#names.text, { default: piece });
        if (field) this.#fields.set(key, placeholder);
        return placeholder;
      })
      .join('');
  }

  /** The value of a fill is one input, whatever tabs and line breaks it has. */
  filled(text: string, label: string | undefined): string {
    if (text === '' || text.includes(CONCEALED)) return this.written(text, label);
    if (this.#derived.has(text)) return this.#derived.get(text)!;
    const key = JSON.stringify([label, text]);
    const placeholder = this.#fields.get(key) ?? this.#add(label ?? this.#names.text, { default: text });
    if (label) this.#fields.set(key, placeholder);
    return placeholder;
  }

  /** An entry of a list, or a file in a folder, that was picked from others. */
  chosen(text: string, heading?: string): string {
    return text.includes(CONCEALED)
      ? this.written(text)
      : this.#open(looksLikeFile(text) ? this.#names.file : (heading ?? this.#names.choice), text);
  }

  /** The path of a file that was opened or chosen. Titles and lists show its last part. */
  file(path: string): string {
    if (path.includes(CONCEALED)) return this.written(path);
    const placeholder = this.#open(this.#names.file, path);
    if (!placeholder.endsWith('.name}}')) this.#derived.set(basename(path), placeholder.replace('}}', '.name}}'));
    return placeholder;
  }

  /** A step has read this value into `name`. */
  noteRead(name: string, value: string): void {
    if (value.trim() !== '') this.#derived.set(value, `{{${name}}}`);
  }

  /** A name for an output, which no input has or will get. */
  reserve(label: string): string {
    const name = this.#freeName(label);
    this.#reserved.add(name);
    return name;
  }

  /** A window's title, with a placeholder wherever a value stands in it as words of their own. */
  titled(title: string): string {
    const values = this.#texts().filter((value) => value.length >= SHORTEST && title.includes(value));
    if (values.length === 0) return this.written(title);
    const any = values.toSorted((a, b) => b.length - a.length).map((value) => RegExp.escape(value));
    return title
      .split(new RegExp(`(?<![\\p{L}\\p{N}])(${any.join('|')})(?![\\p{L}\\p{N}])`, 'u'))
      .map((piece, at) => (at % 2 === 1 ? this.placeholderOf(piece) : this.written(piece)))
      .join('');
  }

  /** A label or an address. One that has a typed value in it is a result of that value, and so an input too. */
  named(text: string): string {
    return this.isEchoed(text) && !text.includes(CONCEALED) ? this.#open(this.#names.choice, text) : this.written(text);
  }

  /** Text as it can stand in a recipe: what the record conceals is asked for, and braces cannot pass for an input. */
  written(text: string, label?: string): string {
    return text
      .split(new RegExp(`(${CONCEALED})`))
      .map((piece) => {
        if (piece === CONCEALED) return this.#add(label ?? this.#names.secret, { secret: true });
        return piece.includes('{{') ? this.#open(this.#names.text, piece) : piece;
      })
      .join('');
  }

  /** The placeholder of the latest input that has exactly this value. */
  placeholderOf(value: string): string | undefined {
    const [name] = [...this.all].findLast(([, input]) => input.default === value) ?? [];
    return name ? `{{${name}}}` : this.#derived.get(value);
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
    return this.#texts().map(fold);
  }

  #texts(): string[] {
    return [...[...this.all.values()].map((input) => input.default ?? ''), ...this.#derived.keys()];
  }

  #open(label: string, value: string): string {
    return this.placeholderOf(value) ?? this.#add(label, { default: value });
  }

  #add(label: string, input: Input): string {
    const name = this.#freeName(label);
    this.all.set(name, input);
    return `{{${name}}}`;
  }

  #freeName(label: string): string {
    const isTaken = (name: string): boolean =>
      this.all.has(name) || this.#reserved.has(name) || [...this.#derived.values()].includes(`{{${name}}}`);
    const words = label.toLowerCase().match(/\p{L}[\p{L}\p{N}]*/gu) ?? [this.#names.text];
    const base = words.slice(0, 3).join('_');
    let name = base;
    for (let count = 2; isTaken(name); count++) name = `${base}${count}`;
    return name;
  }
}
