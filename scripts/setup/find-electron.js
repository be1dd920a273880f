// Prints the path of the executable that runs the app, and fetches Electron first if it is missing. A failure ends in one line.
import { installElectron } from './electron.js';
import { macBundle } from './mac-bundle.js';
import { fail } from './run.js';

try {
  const electron = installElectron();
  process.stdout.write(process.platform === 'darwin' ? macBundle(electron) : electron);
} catch (error) {
  fail(`Electron could not be installed: ${error.message.split('\n')[0]}`);
}
