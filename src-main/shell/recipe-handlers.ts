import { shell } from 'electron';
import type { Language } from '../../src-shared/messages/index.ts';
import type { RECIPE_CHANNELS } from '../../src-shared/recipe-channels.ts';
import { loadRecipe } from '../runs/recipes/format.ts';
import type { RecipeFolder } from '../runs/recipes/recipe-folder.ts';
import type { Mender } from '../runs/recipes/mender.ts';
import { problemOf } from '../runs/recipes/mistake.ts';
import type { Player } from '../runs/recipes/player.ts';
import type { Taught } from '../runs/recipes/teaching.ts';
import type { Handlers } from './ipc.ts';
import type { MainWindow } from './main-window.ts';
import type { RunController } from './run-controller.ts';
import type { State } from './state.ts';

export interface Recipes {
  player: Player;
  files: RecipeFolder;
  mender: Mender;
  recipeOf(this: void, runId: string): Promise<string>;
  /** Records the person, and gives the recipe, or why there is none. Nothing, if they called it off. */
  record(this: void, language: Language): Promise<Taught | undefined>;
}

interface Parts extends Recipes {
  state: State;
  main: MainWindow;
  runs: RunController;
}

/** The person's side of recipes. */
export function recipeHandlers({
  player,
  files,
  recipeOf,
  state,
  main,
  runs,
}: Parts): Pick<Handlers, keyof typeof RECIPE_CHANNELS> {
  player.on('played', (played) => state.setState({ played }));
  return {
    'recipes:list': () => files.list(state.getState().language),
    'recipes:folder': () => void shell.openPath(files.folder()),
    async 'recipes:save'(runId) {
      await files.save(await recipeOf(runId));
      state.setState({ section: 'recipes', openRecipe: undefined });
    },
    async 'recipes:play'(request) {
      try {
        const recipe = loadRecipe(request);
        state.setState({ played: undefined });
        await runs.leaveScreen();
        // Starting it here is the View grant.
        await player.play(recipe, { grant: 'view' });
        return undefined;
      } catch (error) {
        return problemOf(error, state.getState().language);
      } finally {
        await main.comeBack('recipes');
      }
    },
  };
}
