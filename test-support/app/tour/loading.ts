import type { Section } from '../../../src-shared/ipc.ts';
import type { Guide } from './guide.ts';

/** Last, since main is made to answer a screen's request never, or with an error. */
export async function loadingAndFailed(guide: Guide) {
  const reads = {
    home: 'history:list',
    history: 'history:list',
    recipes: 'recipes:list',
    schedules: 'schedules:list',
    setup: 'setup:read',
    settings: 'remembered:list',
  };
  for (const state of ['loading', 'failed']) {
    await guide.app.inMain(
      ({ ipcMain }, [channels, fails]) => {
        // Electron answers with an error once it has collected a promise that nobody holds.
        globalThis.never ??= new Promise(() => {});
        for (const channel of channels) {
          ipcMain.removeHandler(channel);
          ipcMain.handle(channel, () => (fails ? Promise.reject(new Error('As arranged')) : globalThis.never));
        }
      },
      [Object.values(reads), state === 'failed'],
    );
    for (const section of Object.keys(reads) as Section[]) {
      await guide.go(section);
      await guide.at(`${section}-${state}`, `common.${state}`);
    }
  }
}
