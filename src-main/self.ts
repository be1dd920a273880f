import { fileURLToPath } from 'node:url';

/** The folder that holds out/ and assets/. */
export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Electron's `app.isPackaged` goes by the executable's name, which a copy can change. */
export const packaged = root.endsWith('/app.asar/');

/** What tells this executable which app to run. */
export const appArguments = packaged ? [] : [root];
