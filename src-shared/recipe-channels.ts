import { z } from 'zod';
import { fromMain } from './channel.ts';
import { runIdSchema } from './history/record.ts';
import { editSchema, shownFileSchema, type Outline } from './recipe-edits.ts';
import type { RecipeName } from './recipe-match.ts';
import { playSchema, type RecipeFile } from './recipes.ts';

const { file, source } = shownFileSchema.shape;

export const RECIPE_CHANNELS = {
  'recipes:list': fromMain(z.undefined()),
  'recipes:save': fromMain(runIdSchema),
  'recipes:folder': fromMain(z.undefined()),
  'recipes:play': fromMain(playSchema),
};

export const RECIPE_EDIT_CHANNELS = {
  /** With null, the screen goes back to its list. */
  'recipes:open': fromMain(file.nullable()),
  'recipes:outline': fromMain(source),
  'recipes:edit': fromMain(shownFileSchema.extend({ edit: editSchema })),
  'recipes:delete': fromMain(file),
  'recipes:hand-over': fromMain(z.undefined()),
  /** Accepts or turns down the mend that is offered. */
  'recipes:mend': fromMain(z.boolean()),
  'recipes:names': { from: ['compose'] as ['compose'], payload: z.undefined() },
  'compose:recipe': { from: ['compose'] as ['compose'], payload: file },
};

export interface RecipeAnswers {
  'recipes:list': RecipeFile[];
  'recipes:outline': Outline;
  'recipes:names': RecipeName[];
  /** Why the file was not changed. */
  'recipes:edit': string | undefined;
  'recipes:mend': string | undefined;
  /** Why it cannot be played with these values. */
  'recipes:play': string | undefined;
}
