import type { MainWindow } from './main-window.ts';
import type { Recipes } from './recipe-handlers.ts';
import type { RunController } from './run-controller.ts';
import type { State } from './state.ts';

interface Parts extends Pick<Recipes, 'record' | 'files'> {
  state: State;
  main: MainWindow;
  runs: RunController;
}

/** Gets out of the way, records the person, and comes back with the new recipe open. */
export async function teach({ record, files, state, main, runs }: Parts): Promise<void> {
  const wasShowing = main.page.window?.isVisible();
  state.setState({ recordingFault: undefined });
  await runs.leaveScreen();
  const taught = await record(state.getState().language);
  if (taught && 'source' in taught) {
    await files.save(taught.source).then(
      (openRecipe) => state.setState({ openRecipe }),
      (error: unknown) => {
        console.error('A recording could not be saved.', error);
        state.setState({ recordingFault: 'failed', openRecipe: undefined });
      },
    );
  } else if (taught) state.setState({ recordingFault: taught.fault, openRecipe: undefined });
  if (taught || wasShowing) main.show('recipes');
}
