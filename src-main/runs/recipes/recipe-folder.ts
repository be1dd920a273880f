import { writeFile as writeWhole } from 'atomically';
import { existsSync, mkdirSync } from 'node:fs';
import { readdir, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Language } from '../../../src-shared/messages/index.ts';
import type { RecipeFile } from '../../../src-shared/recipes.ts';
import { parseRecipe, readRecipeFile } from './format.ts';
import { Mistake, problemOf } from './mistake.ts';

const isListed = (file: string): boolean => /^[^./][^/]*\.(ya?ml|json)$/i.test(file);

/** The recipes that the app lists: plain files in one folder, for the person to edit, add to and delete. */
export class RecipeFolder {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = join(home, 'recipes');
  }

  /** Makes the folder if it is not there. */
  folder(): string {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    return this.#folder;
  }

  async list(language: Language): Promise<RecipeFile[]> {
    const files = (await readdir(this.folder())).filter(isListed);
    return Array.fromAsync(files.toSorted(), (file) => this.#read(file, language));
  }

  /** Never writes over a file. Gives the name of the new one. */
  async save(source: string): Promise<string> {
    const words = parseRecipe(source).name.match(/[\p{L}\p{N}]{1,12}/gu) ?? ['recipe'];
    const base = join(this.folder(), words.slice(0, 5).join('-'));
    let path = `${base}.yaml`;
    for (let count = 2; existsSync(path); count++) path = `${base}-${count}.yaml`;
    await writeFile(path, source, { flag: 'wx', mode: 0o600 });
    return basename(path);
  }

  /** Throws a Mistake if the file no longer holds `before`, since it may be edited in another app too. */
  async replace(file: string, before: string, after: string): Promise<void> {
    if ((await readRecipeFile(this.#pathOf(file))) !== before) throw new Mistake('changedMeanwhile');
    await writeWhole(this.#pathOf(file), after);
  }

  async delete(file: string): Promise<void> {
    await rm(this.#pathOf(file));
  }

  #pathOf(file: string): string {
    if (!isListed(file)) throw new Mistake('unreadable');
    return join(this.#folder, file);
  }

  async #read(file: string, language: Language): Promise<RecipeFile> {
    try {
      const source = await readRecipeFile(join(this.#folder, file));
      const { name, inputs, lines } = parseRecipe(source);
      return { file, name, source, inputs, steps: lines.length };
    } catch (error) {
      return { file, name: file, source: '', inputs: {}, steps: 0, problem: problemOf(error, language) };
    }
  }
}
