import { delimiter, join } from 'node:path';
import type { CommandLineState } from '../../src-shared/setup.ts';
import { OWN_MARK, OwnFile } from './own-file.ts';
import { shellWords, wordsOf, type Program } from './program.ts';

const FOLDER = '.local/bin';

/** The `chaperone` command: a script in the person's own folder, so that installing it needs no password. */
export class CommandLine {
  readonly #file: OwnFile;
  readonly #isOnPath: boolean;

  constructor(cli: Program, userHome: string, searchPath = '') {
    const script = `#!/bin/sh\n# ${OWN_MARK}\nexec ${shellWords(wordsOf(cli))} "$@"\n`;
    this.#file = new OwnFile(join(userHome, FOLDER, 'chaperone'), script, 0o755);
    // A terminal's PATH may be longer than ours. Asking the shell would run its start-up files with our permissions.
    this.#isOnPath = searchPath.split(delimiter).includes(join(userHome, FOLDER));
  }

  read(): CommandLineState {
    const pathLine = this.#isOnPath ? undefined : `export PATH="$HOME/${FOLDER}:$PATH"`;
    return { state: this.#file.state, path: `~/${FOLDER}/chaperone`, pathLine };
  }

  install(): void {
    this.#file.install();
  }
}
