import { chatStandIn } from '../../brains/chat-stand-in.ts';
import type { Guide } from './guide.ts';
import { REMEMBERED } from './samples.ts';

export async function modelServer(guide: Guide) {
  const server = await chatStandIn([], { vision: false });
  try {
    await guide.set({ brain: 'openai-compatible', serverAddress: server.url });
    await guide.go('settings');
    await guide.at('settings-server', 'runs.server.noVision');
  } finally {
    server.close();
  }
  await guide.set({ brain: 'anthropic', serverAddress: '' });
  await guide.go('home');
}

/** Main answers with a sample list, as if part of its file had been edited. */
export async function remembered(guide: Guide) {
  await guide.app.inMain(({ ipcMain }, answer) => {
    ipcMain.removeHandler('remembered:list');
    ipcMain.handle('remembered:list', () => answer);
    ipcMain.removeHandler('remembered:revoke');
  }, REMEMBERED);
  await guide.go('settings');
  await guide.click('settings.remembered.revoke');
  await guide.at('settings-remembered', 'settings.remembered.notRevoked');
}
