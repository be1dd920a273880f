import { z } from 'zod';
import { fromMain } from './channel.ts';
import { runIdSchema } from './history/record.ts';
import { playSchema, type RecipeFile } from './recipes.ts';

export const RECIPE_CHANNELS = {
  'recipes:list': fromMain(z.undefined()),
  'recipes:save': fromMain(runIdSchema),
  'recipes:folder': fromMain(z.undefined()),
  'recipes:play': fromMain(playSchema),
  'recipes:hand-over': fromMain(z.undefined()),
};

export interface RecipeAnswers {
  'recipes:list': RecipeFile[];
  /** Why it cannot be played with these values. */
  'recipes:play': string | undefined;
}
