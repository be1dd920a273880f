// Checks in the system's own editor and file manager, on files of the self-check's own. Each is judged on the disk where
// it can be. A window is addressed by a name that no window of the person's has.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { click, key, type, type Check } from './checks.ts';
import { Fault, type Trial } from './trial.ts';

const FILLED = '첫째 줄 1\n둘째 줄 2';
const TYPED = '\n셋째 줄 3';
const LINES = 200;
const OPEN_MS = 15_000;

export function appChecks(editor: string, fileManager: string): Check[] {
  return [
    {
      name: `${editor}: open, fill, type and save`,
      run: (trial) =>
        withFiles(async (file) => {
          const [path, title] = file('memo', '');
          await open(trial, path, editor);
          await trial.performIn(title, { action: 'fill', text: FILLED }, type(TYPED), key('mod+s'));
          await trial.expectThat(
            () => textIn(path) === FILLED + TYPED,
            'the saved file does not hold what was entered',
          );
          await trial.performIn(title, key('mod+w'));
        }),
    },
    {
      name: `${editor}: choose a file, and read it to its end`,
      run: (trial) =>
        withFiles(async (file) => {
          const [first, firstTitle] = file('first', 'One');
          const [path, title] = file(
            'long',
            Array.from({ length: LINES }, (_, index) => `Line ${index + 1}`).join('\n'),
          );
          await open(trial, first, editor);
          await trial.performIn(firstTitle, key('mod+o'), { action: 'choose', file: path, expect: { title } });
          const { source, text } = (await trial.look({ window: title, mode: 'text' })).result;
          await trial.performIn(title, key('mod+w'));
          await trial.performIn(firstTitle, key('mod+w'));
          if (source !== 'tree' || !text?.includes(`Line ${LINES}`))
            throw new Fault('the tree did not give the last line');
        }),
    },
    {
      name: `${fileManager}: list a folder, and select a file`,
      run: (trial) =>
        withFiles(async (file, folder) => {
          const names = ['letter', '계약서', 'photo'].map((name) => file(name, name)[1]);
          const title = basename(folder);
          await open(trial, folder, fileManager);
          await trial.performIn(title, click(names[1]!));
          const { text = '' } = (await trial.look({ window: title, mode: 'text' })).result;
          // Icons that stand side by side share a line.
          const lines = text.normalize().split(/\n|(?<=\]) {2}/);
          await trial.performIn(title, key('mod+w'));
          const linesOf = (name: string): string[] => lines.filter((line) => line.includes(name));
          if (names.some((name) => linesOf(name).length === 0)) throw new Fault('not every file was listed');
          const selected = names.filter((name) => linesOf(name).some((line) => line.includes('selected')));
          if (selected.join() !== names[1]) throw new Fault('the file that was clicked is not the one selected');
        }),
    },
  ];
}

/** A native editor takes text from behind in another way than a page does. */
export function editorBehindCheck(editor: string): Check {
  return {
    name: `${editor}: fill, type and save from behind`,
    run: (trial) =>
      withFiles(async (file) => {
        const [path, title] = file('behind', '');
        const isSaved = (): boolean => textIn(path) === FILLED + TYPED;
        await open(trial, path, editor);
        await trial.performBehindPage(title, { action: 'fill', text: FILLED }, type(TYPED), key('mod+s'));
        const wasSavedBehind = await trial.comesTrue(isSaved);
        await trial.performIn(title, key('mod+s'));
        await trial.expectThat(isSaved, 'the saved file does not hold what was entered');
        await trial.performIn(title, key('mod+w'));
        return wasSavedBehind ? undefined : { note: 'the text arrived, but the shortcut saved it only in front' };
      }),
  };
}

/** Writes a text file, and gives its path and what a window that shows it has in its title. */
type MakeFile = (name: string, text: string) => [path: string, title: string];

async function withFiles<Outcome>(work: (file: MakeFile, folder: string) => Promise<Outcome>): Promise<Outcome> {
  const folder = mkdtempSync(join(tmpdir(), 'Self-check-'));
  try {
    return await work((name, text) => {
      const title = `${name}-${folder.slice(-6)}`;
      const path = join(folder, `${title}.txt`);
      writeFileSync(path, text);
      return [path, title];
    }, folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const textIn = (path: string): string => readFileSync(path, 'utf8').normalize().trimEnd();

async function open(trial: Trial, file: string, app: string): Promise<void> {
  // The Finder may be set to hide a name's ending.
  const expect = { title: basename(file, '.txt') };
  await trial.perform({ action: 'open', file, app, expect, timeoutMs: OPEN_MS });
}
