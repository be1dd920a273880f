import type { Ref } from '../../desktop/macos/native/library.ts';
import { Budget, READ_LIMITS, SEARCH_LIMITS } from '../limits.ts';
import { bestOf, folded, likeness } from '../tree/part.ts';
import { textOf } from './describe.ts';
import type { Inspector } from './inspector.ts';

const ATTRIBUTES = ['AXRole', 'AXSubrole', 'AXTitle', 'AXDescription', 'AXFilename'] as const;
const WITH_VALUE = ['AXStaticText', 'AXTextField', 'AXCell', 'AXPopUpButton', 'AXComboBox', 'AXTextArea'];
/** A faulty tree may loop. */
const MOST_DEPTH = 50;
const PARALLEL_ROWS = 4;

/** Finds a text among many rows with two or three questions to each element, where describing it takes twice as many. */
export class RowSearch {
  readonly budget = new Budget(SEARCH_LIMITS);
  readonly #inspector: Inspector;
  readonly #wanted: string;

  constructor(inspector: Inspector, text: string) {
    this.#inspector = inspector;
    this.#wanted = folded(text);
  }

  /** Those of a list's elements that hold the text. */
  async among(parent: Ref, attribute: string, count: number): Promise<Ref[]> {
    const ranks = new Map<Ref, number>();
    for (let first = 0; first < count && !this.budget.isSpent(); first += READ_LIMITS.children) {
      const rows = (await this.#inspector.list(parent, attribute, READ_LIMITS.children, first)).values();
      // Each takes the next row when it is done, so the app never waits for a question.
      await Promise.all(Array.from({ length: PARALLEL_ROWS }, () => this.#rank(rows, ranks)));
    }
    const { best, isCut } = bestOf([...ranks], ([, rank]) => rank);
    this.budget.cut ||= isCut;
    return best.map(([row]) => row);
  }

  async #rank(rows: Iterable<Ref>, ranks: Map<Ref, number>): Promise<void> {
    for (const row of rows) {
      // This keeps the rows in their order, whichever is answered first.
      ranks.set(row, 0);
      const texts = await this.#textsIn(row, 0);
      const rank = [...texts, texts.join('')].reduce((best, text) => Math.max(best, likeness(text, this.#wanted)), 0);
      if (rank > 0) this.budget.hurry();
      ranks.set(row, rank);
    }
  }

  async #textsIn(element: Ref, depth: number): Promise<string[]> {
    if (depth > MOST_DEPTH || !this.budget.take()) return [];
    const inspector = this.#inspector;
    const { AXRole, AXSubrole, ...names } = await inspector.attributes(element, ATTRIBUTES);
    const role = textOf(AXRole);
    const texts = Object.values(names).map(textOf);
    const children = role === 'AXStaticText' ? [] : await inspector.list(element, 'AXChildren');
    const isBox = role === 'AXCell' && children.length > 0;
    if (WITH_VALUE.includes(role) && !isBox && AXSubrole !== 'AXSecureTextField') {
      const length = role === 'AXTextArea' ? await inspector.query.get(element, 'AXNumberOfCharacters') : undefined;
      const { text = '', isCut } = await inspector.text(element, length, false);
      this.budget.cut ||= isCut;
      texts.push(text);
    }
    this.budget.cut ||= children.length === READ_LIMITS.children;
    for (const child of children) texts.push(...(await this.#textsIn(child, depth + 1)));
    return texts.map(folded);
  }
}
