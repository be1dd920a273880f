import { app, dialog } from 'electron';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ROW_CHANNELS } from '../../src-shared/rows.ts';
import { outputsOf } from '../runs/recipes/format.ts';
import { problemOf } from '../runs/recipes/mistake.ts';
import { resultsCsv } from '../runs/rows/results-csv.ts';
import type { RowsPlayer } from '../runs/rows/rows-player.ts';
import { checkRows, openSheet, tableOf } from '../runs/rows/sheet.ts';
import type { Handlers } from './ipc.ts';
import type { MainWindow } from './main-window.ts';
import type { RunController } from './run-controller.ts';
import type { State } from './state.ts';

interface Parts {
  player: RowsPlayer;
  state: State;
  main: MainWindow;
  runs: RunController;
}

/** The person's side of playing a recipe for rows. */
export function rowHandlers({ player, state, main, runs }: Parts): Pick<Handlers, keyof typeof ROW_CHANNELS> {
  player.on('progress', (rowsProgress) => state.setState({ rowsProgress }));
  const explained = (error: unknown): string => problemOf(error, state.getState().language);
  return {
    'rows:preview'({ bytes, ...request }) {
      try {
        const sheet = openSheet(request, bytes);
        const found = player.unfinished(sheet);
        const unfinished = found && { ...found, whyNot: found.whyNot && explained(found.whyNot) };
        return { table: tableOf(sheet), unfinished };
      } catch (error) {
        return { problem: explained(error) };
      }
    },
    async 'rows:play'({ bytes, resume, ...request }) {
      try {
        const sheet = openSheet(request, bytes);
        await checkRows(sheet);
        state.setState({ played: undefined });
        await runs.leaveScreen();
        // Starting it here is the View grant.
        await player.play(sheet, { resume, grant: 'view' });
        return undefined;
      } catch (error) {
        return explained(error);
      } finally {
        await main.comeBack('recipes');
      }
    },
    'rows:results'() {
      const { sheet, results } = player.latest ?? {};
      return sheet && { table: tableOf(sheet), outputs: outputsOf(sheet.recipe), results: results! };
    },
    async 'rows:save'() {
      const { sheet, results } = player.latest!;
      const { canceled, filePath } = await dialog.showSaveDialog(main.page.window!, {
        defaultPath: join(app.getPath('downloads'), 'results.csv'),
        filters: [{ name: 'CSV', extensions: ['csv'] }],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      if (!canceled) await writeFile(filePath, resultsCsv(sheet, results), { mode: 0o600 });
      return !canceled;
    },
  };
}
