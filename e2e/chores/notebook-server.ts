// Serves a folder of text files with Jupyter.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { TestDesktop } from '../../test-support/desktop/desktop.ts';
import { newFolder, rowsIn, startServer, type Take } from './sites.ts';

export async function startJupyter(desktop: TestDesktop, take: Take) {
  const names = rowsIn(take, ['budget.txt', 'contacts.txt', 'minutes.txt', 'roster.txt'], ['agenda.txt', 'leave.txt']);
  const files = Object.fromEntries(
    [...names, 'archive/old.txt', 'shared/guide.txt'].map((name) => [name, `Notes in ${name}\n`]),
  );
  const folder = newFolder(desktop, files);
  const flags = ['--no-browser', '--allow-root', '--ip=127.0.0.1', '--NotebookApp.token=', `--notebook-dir=${folder}`];
  const site = await startServer(desktop, (port) => [
    'jupyter-notebook',
    ...flags,
    '--NotebookApp.terminals_enabled=False',
    `--port=${port}`,
  ]);
  const stored = () =>
    Object.fromEntries(
      readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && !entry.parentPath.includes('.ipynb_checkpoints'))
        .map((entry) => join(entry.parentPath, entry.name))
        .map((path) => [relative(folder, path), readFileSync(path, 'utf8')]),
    );
  return { ...site, files, stored };
}
