import type { RECIPE_EDIT_CHANNELS } from '../../src-shared/recipe-channels.ts';
import { RecipeDocument } from '../runs/recipes/document.ts';
import { editRecipe } from '../runs/recipes/edit.ts';
import { changedLines } from '../runs/recipes/mend.ts';
import type { Mender } from '../runs/recipes/mender.ts';
import { problemOf } from '../runs/recipes/mistake.ts';
import type { RecipeFolder } from '../runs/recipes/recipe-folder.ts';
import type { ScheduleStore } from '../runs/schedules/schedule-store.ts';
import type { Handlers } from './ipc.ts';
import type { MainWindow } from './main-window.ts';
import type { RunController } from './run-controller.ts';
import type { State } from './state.ts';

interface Parts {
  files: RecipeFolder;
  mender: Mender;
  schedules: ScheduleStore;
  state: State;
  main: MainWindow;
  runs: RunController;
}

/** Where the person reads and changes a recipe. No file is rewritten but on their word. */
export function recipeEditHandlers(parts: Parts): Pick<Handlers, keyof typeof RECIPE_EDIT_CHANNELS> {
  const { files, mender, schedules, state, main, runs } = parts;
  const list = (): ReturnType<RecipeFolder['list']> => files.list(state.getState().language);
  const whyNot = (error: unknown): string => problemOf(error, state.getState().language);
  let offered: { file?: string; before: string; after: string } | undefined;

  async function handOver(): Promise<void> {
    const { played } = state.getState();
    if (!played?.rest) return;
    state.setState({ played: undefined, mend: undefined });
    // The recipe's pictures stayed here and a brain's do not, so View is asked again and names who gets them.
    const run = await runs.run({ goal: played.name, alreadyDone: played.rest });
    const mended = run.outcome === 'done' && (await mender.mend(played.id, run.id));
    if (!mended) return;
    const { before, after } = mended;
    const file = (await list()).find(({ source }) => source === before)?.file;
    const isScheduled = schedules.list().schedules.some(({ id }) => {
      const { what } = schedules.review(id);
      return 'source' in what && what.source === before;
    });
    offered = { file, before, after };
    state.setState({
      mend: { name: played.name, lines: changedLines(before, after), file, isScheduled },
      openRecipe: undefined,
    });
    await main.comeBack('recipes');
  }

  return {
    'recipes:open': (file) => state.setState({ openRecipe: file ?? undefined, recordingFault: undefined }),
    'recipes:outline': (source) => new RecipeDocument(source).outline,
    async 'recipes:edit'({ file, source, edit }) {
      try {
        return await files.replace(file, source, editRecipe(source, edit)).then(() => undefined);
      } catch (error) {
        return whyNot(error);
      }
    },
    'recipes:delete': (file) => files.delete(file),
    'recipes:hand-over': () =>
      void handOver().catch((error: unknown) => console.error('No mend could be offered.', error)),
    async 'recipes:mend'(isAccepted) {
      try {
        if (isAccepted && offered && state.getState().mend) {
          const { file, before, after } = offered;
          state.setState({
            openRecipe: await (file ? files.replace(file, before, after).then(() => file) : files.save(after)),
          });
        }
        state.setState({ mend: undefined });
        return undefined;
      } catch (error) {
        return whyNot(error);
      }
    },
    'recipes:names': async () =>
      (await list())
        .filter(({ problem }) => !problem)
        .map(({ file, name, inputs }) => ({
          file,
          name,
          defaults: Object.values(inputs).flatMap((input) => input.default ?? []),
        })),
    'compose:recipe'(openRecipe) {
      runs.closeComposer();
      state.setState({ openRecipe, played: undefined });
      main.show('recipes');
    },
  };
}
