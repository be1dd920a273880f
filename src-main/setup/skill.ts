import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SkillState } from '../../src-shared/setup.ts';
import { OwnFile } from './own-file.ts';
import { shellWords, wordsOf, type Program } from './program.ts';

/** Codex and Gemini CLI read the first, and Claude Code the second. */
const FOLDERS = ['.agents/skills/chaperone', '.claude/skills/chaperone'];

/** The skill file, which teaches an agent that has only a shell to use `chaperone look` and `do`. */
export class Skill {
  readonly #files: OwnFile[];

  /** `root` is the folder that holds assets/. */
  constructor(root: string, cli: Program, userHome: string) {
    const lesson = readFileSync(join(root, 'assets/skill/SKILL.md'), 'utf8');
    const where = `If the shell cannot find \`chaperone\`, write this in its place:\n\n    ${shellWords(wordsOf(cli))}\n`;
    this.#files = FOLDERS.map(
      (folder) => new OwnFile(join(userHome, folder, 'SKILL.md'), `${lesson}\n${where}`, 0o644),
    );
  }

  read(): SkillState {
    const states = this.#files.map(({ state }) => state);
    const state = (['absent', 'taken'] as const).find((each) => states.includes(each)) ?? 'installed';
    return { state, paths: FOLDERS.filter((_, at) => states[at] === state).map((folder) => `~/${folder}`) };
  }

  install(): void {
    for (const file of this.#files) file.install();
  }
}
