import type { Guide } from './guide.ts';

/** A stand-in for a Mac: main answers with the needs of one that has yet to be given a permission. */
export async function macPermissions(guide: Guide) {
  const needs = [
    { name: 'screen', state: 'unmet' },
    { name: 'accessibility', state: 'met' },
    { name: 'automation', state: 'unknown' },
  ];
  const selfCheck = { passed: false, report: 'not-run Drag' };
  const state = { ...(await guide.main.evaluate(() => chaperone.request('setup:read'))), needs, selfCheck };
  await guide.app.inMain(({ ipcMain }, answer) => {
    ipcMain.removeHandler('setup:read');
    ipcMain.handle('setup:read', () => answer);
  }, state);
  await guide.go('setup');
  await guide.main.getByText(guide.t('setup.stale.title')).click();
  await guide.at('setup-permissions', 'setup.stale.text');
}
