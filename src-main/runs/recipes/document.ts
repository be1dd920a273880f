// A recipe's file as a tree that can be changed in place, so that its comments and its other lines stay as they are.
import { isMap, isScalar, isSeq, visit, YAMLMap, type Document, type Node, type YAMLSeq } from 'yaml';
import type { Outline, StepLine } from '../../../src-shared/recipe-edits.ts';
import { allSteps, type RecipeStep } from '../../../src-shared/recipe-steps.ts';
import { parseRecipe, type Recipe } from './format.ts';
import { namesIn } from './values.ts';
import { isInCurlyQuotes, JSON_START, readYaml } from './yaml.ts';

interface Place {
  node: YAMLMap;
  list: YAMLSeq;
  depth: number;
  startsElse: boolean;
}

const linesOf = (comment: string | null | undefined): string[] =>
  comment?.split('\n').flatMap((line) => line.trim() || []) ?? [];

export class RecipeDocument {
  readonly recipe: Recipe;
  /** As they were read, in the order of writing. An index names one of these, whatever has been changed since. */
  readonly steps: RecipeStep[];
  readonly #source: string;
  readonly #document: Document;
  readonly #places: Place[];

  /** Throws a Mistake. */
  constructor(source: string) {
    this.recipe = parseRecipe(source);
    this.steps = allSteps(this.recipe.steps);
    this.#source = source;
    this.#document = readYaml(source).document;
    this.#places = this.#placesIn(this.#document.contents as YAMLMap, 'steps', 0);
  }

  get outline(): Outline {
    const lines = this.#places.map(({ node, list, depth, startsElse }, index): StepLine => {
      const step = this.steps[index]!;
      const above = [list.items[0] === node ? list.commentBefore : undefined, node.commentBefore];
      const own =
        'if' in step ? { ...step, then: [], else: undefined } : 'max' in step ? { ...step, repeat: [] } : step; // oxlint-disable-line no-thenable
      return { step: own, depth, ...(startsElse && { startsElse }), notes: above.flatMap(linesOf) };
    });
    return { lines, notes: [this.#places[0]!.list.comment, this.#document.comment].flatMap(linesOf) };
  }

  /** The indexes of the steps that stand in one list with this one. */
  siblingsOf(index: number): number[] {
    return [...this.#places.keys()].filter((other) => this.#places[other]!.list === this.#places[index]!.list);
  }

  rename(name: string): void {
    this.#document.set('name', this.#nodeOf(name));
  }

  setInStep(index: number, path: string[], value: string | undefined): void {
    const { node } = this.#places[index]!;
    if (value === undefined) node.deleteIn(path);
    else node.setIn(path, this.#nodeOf(value));
  }

  remove(index: number): void {
    const { node, list } = this.#places[index]!;
    if (list.items[0] === node) list.commentBefore = undefined;
    list.items = list.items.filter((item) => item !== node);
  }

  /** Puts a step before another, or at the end of the list that another is in. */
  insert(step: RecipeStep, where: number | { endOf: number }): void {
    const { node, list } = this.#places[typeof where === 'number' ? where : where.endOf]!;
    const at = typeof where === 'number' ? list.items.indexOf(node) : list.items.length;
    list.items.splice(at, 0, Object.assign(this.#nodeOf(step), { flow: true }));
  }

  /** Adds the input, or gives it another default. */
  setInput(name: string, value: string | { secret: true }): void {
    const inputs = this.#inputs();
    const node = this.#nodeOf(value);
    if (isMap(inputs.get(name, true)) && typeof value === 'string') inputs.setIn([name, 'default'], node);
    else inputs.set(name, node);
  }

  /** The file's new text, without the inputs that have lost their last step. Throws a Mistake if that could not be played. */
  finish(): string {
    const document = this.#document;
    const used = namesIn(document.toJS().steps);
    for (const name of namesIn(this.recipe.steps).filter((each) => !used.includes(each)))
      if (Object.hasOwn(this.recipe.inputs, name)) this.#inputs().delete(name);
    const inputs = document.get('inputs', true);
    if (isMap(inputs) && inputs.items.length === 0) document.delete('inputs');
    const source = JSON_START.test(this.#source)
      ? [...(this.#source.match(/^[ \t]*\/\/.*/gm) ?? []), JSON.stringify(document.toJS(), null, 2), ''].join('\n')
      : document.toString({ lineWidth: 0, doubleQuotedMinMultiLineLength: Infinity });
    parseRecipe(source);
    return source;
  }

  /** They may be absent, or a mere list of names. */
  #inputs(): YAMLMap {
    const top = this.#document.contents as YAMLMap;
    const given = top.get('inputs', true);
    if (isMap(given)) return given;
    const inputs = new YAMLMap();
    for (const name of Object.keys(this.recipe.inputs)) inputs.set(name, null);
    top.delete('inputs');
    const steps = top.items.findIndex(({ key }) => String(key) === 'steps');
    top.items.splice(steps, 0, this.#document.createPair('inputs', inputs));
    return inputs;
  }

  #nodeOf(value: unknown): Node {
    const node = this.#document.createNode(value, { aliasDuplicateObjects: false });
    visit(node, (_, each) => {
      const needsQuotes = isScalar(each) && (String(each.value).includes('\n') || isInCurlyQuotes(String(each.value)));
      if (needsQuotes) each.type = 'QUOTE_DOUBLE';
    });
    return node;
  }

  /** A step or a list that is an alias of another is written out, so that changing one leaves the other. */
  #placesIn(holder: YAMLMap, key: string, depth: number): Place[] {
    const document = this.#document;
    const given = holder.get(key, true) as Node | undefined;
    if (!given) return [];
    const list = (isSeq(given) ? given : this.#nodeOf(given.toJS(document))) as YAMLSeq;
    holder.set(key, list);
    list.items = list.items.map((item) => (isMap(item) ? item : this.#nodeOf((item as Node).toJS(document))));
    return (list.items as YAMLMap[]).flatMap((node, at) => [
      { node, list, depth, startsElse: key === 'else' && at === 0 },
      ...(node.has('action') ? [] : ['then', 'else', 'repeat']).flatMap((inner) =>
        this.#placesIn(node, inner, depth + 1),
      ),
    ]);
  }
}
