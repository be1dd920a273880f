// Opening a file, or handing one to an open or save dialog.
import { extname } from 'node:path';
import type { FileConcern } from '../../../src-shared/events.ts';
import type { Risk } from '../../../src-shared/protocol/requests.ts';
import { isDocumentFile, isProgramFile, isStartupPath, kindOfApp } from './apps.ts';
import type { NamedFile, Situation } from './situation.ts';

/** A Mac hides its Library folders without a dot, but for the cloud drives that lie in them. */
const HIDDEN = /\/\.(?!\.?(\/|$))|\/Library(\/(?!Mobile Documents\/|CloudStorage\/)|$)/;
/** A browser keeps a local page's scripts away from the disk. */
const PAGE = /\.(html?|svg)$/i;

export function concernOfFile({ named, path, use, kind, app }: NamedFile): FileConcern | undefined {
  if (kind === 'unplaced') return 'unknown-folder';
  if (use === 'open' && (kind === 'program' || isProgramFile(path))) return 'program';
  if (isStartupPath(path) || isStartupPath(named)) return 'startup';
  if (HIDDEN.test(path) || HIDDEN.test(named)) return 'hidden';
  // On a Mac, a folder with an extension may be a bundle that installs itself, such as a screen saver.
  const isPlainFolder = kind === 'folder' && (extname(path) === '' || kindOfApp(app && { app: app.name }) === 'files');
  // A text editor only shows a file, where an office program may run its macros.
  const isOnlyShown = isPlainFolder || isDocumentFile(path) || PAGE.test(path) || (app?.editsText ?? false);
  return use === 'open' && !isOnlyShown ? 'unknown-kind' : undefined;
}

/** The same, or else that the file goes to an app which is not known. A system's own dialog does not say whom it serves. */
export const concernOfUse = (file: NamedFile, window: Situation['window']): FileConcern | undefined =>
  concernOfFile(file) ?? (file.use === 'read' && !kindOfApp(window) ? 'unknown-app' : undefined);

export function riskOfFile({ file, window }: Pick<Situation, 'file' | 'window'>): Risk | undefined {
  if (!file) return undefined;
  const concern = concernOfUse(file, window);
  if (concern === 'program') return 'install';
  if (file.use === 'write' && (file.kind === 'file' || file.kind === 'program')) return 'overwrite';
  // A page or a chat can send a file on as soon as it has been given it.
  const sendsOn = ['browser', 'chat'].includes(kindOfApp(window) ?? '');
  if (file.use === 'read' && sendsOn && window?.picksFile !== 'upload') return 'send';
  return concern && 'other';
}
