import { dirname } from 'node:path';
import type { InstalledApp, Surface, Window } from '../../surfaces/surface.ts';
import { Blocked, invalid, quote } from '../blocked.ts';
import { isInterpreter } from '../risk/apps.ts';
import type { NamedFile } from '../risk/situation.ts';
import type { ScreenText } from '../screen/text.ts';
import { fileDialogIn, type FileDialog } from './file-dialog.ts';
import { kindByContent, liesIn, statOf, withHome, withoutLinks } from './paths.ts';

/** The one way from a path that a task names to a file, and to the app or the dialog that is to take it. */
export class Files {
  readonly #text: ScreenText;
  readonly #surface: Pick<Surface, 'documents' | 'mod'>;
  readonly #ownFolder: string;

  constructor(text: ScreenText, surface: Pick<Surface, 'documents' | 'mod'>, ownFolder: string) {
    this.#text = text;
    this.#surface = surface;
    this.#ownFolder = ownFolder;
  }

  /** Throws for what no task may touch, and for a file that is to be read and is not there. */
  async examine(given: string, use: NamedFile['use']): Promise<NamedFile> {
    const named = withHome(given);
    const path = await withoutLinks(named);
    if (await liesIn(path, this.#ownFolder))
      throw new Blocked('off-limits', "Chaperone's own folder is for the user alone.");
    if (/\p{Cc}/u.test(path)) throw invalid(`${quote(given)} leads to a name with a control character.`);
    const stats = await statOf(path);
    if (!stats && use !== 'write') throw new Blocked('not-found', `There is no file ${quote(given)}.`);
    if (!stats && !(await statOf(dirname(path))))
      throw new Blocked('not-found', `There is no folder ${quote(dirname(named))} to save in.`);
    if (!stats || stats.isDirectory()) return { named, path, use, kind: stats ? 'folder' : 'new' };
    if (!stats.isFile()) throw invalid(`${quote(given)} is a device or a pipe, and no file.`);
    const content = await kindByContent(path);
    if (content === 'alias') throw invalid(`${quote(given)} is a Finder alias. Give the path of its original.`);
    return { named, path, use, kind: content ?? 'file' };
  }

  /** The file that is to be opened, and the app of that name or else the system's choice. */
  async toOpen(given: string, name: string | undefined): Promise<NamedFile & { app: InstalledApp }> {
    const { documents } = this.#surface;
    const { progress, scope } = this.#text.screen;
    if (!documents) throw new Blocked('off-limits', 'This surface opens no files.');
    const file = await this.examine(given, 'open');
    const app = await progress.bounded((signal) => documents.appFor(file.path, name, signal));
    if (!app) {
      const why = name === undefined ? 'No app is set for this kind of file. Name one in "app".' : undefined;
      throw new Blocked('not-found', why ?? `No app named ${quote(name!)} is installed.`);
    }
    // Its windows may go by either name.
    const reasons = [app.name, app.program ?? app.name].map((each) => scope.exclusionOf({ app: each, pid: 0 }));
    if (reasons.includes('private')) throw scope.offLimits('private');
    if (!reasons.includes(undefined)) throw scope.offLimits('ungranted');
    scope.requireUnheld(app.name, app.program);
    if (isInterpreter(app))
      throw new Blocked('off-limits', `${quote(app.name)} would run the file as code. Name an editor in "app".`);
    return { ...file, app };
  }

  async appNamed(name: string): Promise<InstalledApp> {
    const app = await this.#text.screen.progress.bounded(async (signal) =>
      this.#surface.documents?.appFor('', name, signal),
    );
    if (!app) throw new Blocked('not-found', `No app named ${quote(name)} is installed.`);
    return app;
  }

  dialogIn(window: Window): Promise<FileDialog | undefined> {
    return fileDialogIn(this.#text, window, this.#surface.mod === 'cmd');
  }
}
