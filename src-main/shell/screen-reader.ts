import { app } from 'electron';
import { execFile } from 'node:child_process';

/** Electron can tell on a Mac only. On Linux this looks for Orca in the way that Orca looks for itself. */
export function isScreenReaderOn(): Promise<boolean> {
  if (process.platform === 'darwin') return Promise.resolve(app.accessibilitySupportEnabled);
  return new Promise((resolve) => {
    execFile('pgrep', ['-u', String(process.getuid!()), '-x', 'orca'], (error) => resolve(!error));
  });
}
