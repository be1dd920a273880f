import { lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { FileState } from '../../src-shared/setup.ts';

/** A file that holds these words is ours. */
export const OWN_MARK = "Written by Chaperone's Setup, which may replace it.";

const LONGEST = 65_536;

/** A file that Setup writes among the person's own. It never takes the place of someone else's. */
export class OwnFile {
  readonly #path: string;
  readonly #text: string;
  readonly #mode: number;

  /** `text` holds `OWN_MARK`. */
  constructor(path: string, text: string, mode: number) {
    this.#path = path;
    this.#text = text;
    this.#mode = mode;
  }

  /** A file of ours from another copy of the app counts as absent, and so can be replaced. */
  get state(): FileState {
    try {
      const found = lstatSync(this.#path);
      const text = found.isFile() && found.size < LONGEST ? readFileSync(this.#path, 'utf8') : '';
      if (text === this.#text) return 'installed';
      return text.includes(OWN_MARK) ? 'absent' : 'taken';
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'absent' : 'taken';
    }
  }

  install(): void {
    if (this.state !== 'absent') return;
    mkdirSync(dirname(this.#path), { recursive: true });
    rmSync(this.#path, { force: true });
    writeFileSync(this.#path, this.#text, { flag: 'wx', mode: this.#mode });
  }
}
