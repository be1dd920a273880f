// A dialog that is answered by keys or by a click takes a file just as it does from `choose`.
import { Blocked } from '../blocked.ts';
import { concernOfFile } from '../risk/files.ts';
import type { NamedFile, Situation } from '../risk/situation.ts';
import type { ScreenText } from '../screen/text.ts';
import { acceptsFile, type FileDialog } from './file-dialog.ts';
import type { Files } from './files.ts';

const isPath = (text: string | undefined): boolean => /^~?\//.test(text ?? '');

/** Lists of files, whose entry is taken by a double click, Return or Space. */
const ENTRIES = ['cell', 'text', 'option', 'image'];

const isOnEntry = ({ target, menus }: Situation): boolean =>
  !!target && menus.length === 0 && ENTRIES.includes(target.role) && !acceptsFile(target.text);

/** Whether a step would accept what an open or save dialog holds, if its window is one. */
export function mayAcceptFile(situation: Situation): boolean {
  const { window, operation, target, mod } = situation;
  if (window?.kind !== 'dialog' && !window?.picksFile) return false;
  const isOnAnswer = !!target && target.role !== 'field' && acceptsFile(target.text);
  if (operation.kind === 'press')
    return operation.button === 'left' && (isOnAnswer || ((operation.count ?? 1) > 1 && isOnEntry(situation)));
  if (operation.kind === 'chord' && operation.modifiers.join() === 'alt') return ['o', 's'].includes(operation.key);
  if (operation.kind === 'chord' && mod === 'cmd' && operation.modifiers.join() === mod)
    return ['o', 's', 'down', 'return'].includes(operation.key);
  const key = operation.kind === 'chord' ? operation.key : operation.kind === 'type' ? operation.text[0] : undefined;
  if (key === 'return' || key === '\n') return isOnAnswer || target?.role !== 'button';
  return (isOnAnswer || isOnEntry(situation)) && (key === 'space' || key === ' ');
}

/**
 * The file that the dialog would take, and an `unplaced` one where it holds no full path. Throws for one that is off limits.
 * With `isWhereAppChose`, the task has not taken the dialog to another folder.
 */
export async function fileInDialog(
  files: Files,
  text: ScreenText,
  situation: Situation,
  isWhereAppChose: boolean,
): Promise<NamedFile | undefined> {
  const dialog = await files.dialogIn(situation.window!);
  if (!dialog) return undefined;
  const use = dialog.opens ? 'read' : 'write';
  const names = isOnEntry(situation) ? [situation.target!.text] : await namesIn(text, situation, dialog);
  const path = isOnEntry(situation) ? undefined : names.find(isPath);
  if (path === undefined) {
    const [named = ''] = names;
    const isPlainSave = use === 'write' && isWhereAppChose && !isOnEntry(situation) && !/^[.~]|\//.test(named);
    // The background browser's own panel takes nothing but a full path.
    return isPlainSave || dialog.window.picksFile === 'upload'
      ? undefined
      : { named, path: named, use, kind: 'unplaced' };
  }
  const file = await files.examine(path, use).catch((error: unknown) => {
    // The dialog has its own words for a path that leads nowhere.
    if (!(error instanceof Blocked) || error.reason === 'off-limits') throw error;
    return undefined;
  });
  // A folder's path only takes the dialog there.
  return file?.kind === 'folder' && !concernOfFile(file) ? undefined : file;
}

/** What the dialog's fields hold, the likeliest name of the file first. */
async function namesIn(
  text: ScreenText,
  { window, target, recent }: Situation,
  { nameField }: FileDialog,
): Promise<string[]> {
  if (target?.role === 'field' && isPath(target.value)) return [target.value!];
  const reading = await text.best(window!, false);
  const values = reading?.elements.flatMap(({ role, visible, value }) => (role === 'field' && visible ? [value] : []));
  return [nameField?.value, ...(values ?? [recent.typing])].filter((value): value is string => !!value);
}
