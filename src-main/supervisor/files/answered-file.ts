// A dialog that is answered by keys or by a click takes a file just as it does from `choose`.
import { Blocked } from '../blocked.ts';
import { concernOfFile } from '../risk/files.ts';
import type { NamedFile, Situation } from '../risk/situation.ts';
import type { ScreenText } from '../screen/text.ts';
import { acceptsFile } from './file-dialog.ts';
import type { Files } from './files.ts';

const isPath = (text: string | undefined): boolean => /^~?\//.test(text ?? '');

/** Whether a step would accept what an open or save dialog holds, if its window is one. */
export function mayAcceptFile({ window, operation, target }: Situation): boolean {
  if (window?.kind !== 'dialog' && !window?.picksFile) return false;
  const isOnAnswer = !!target && target.role !== 'field' && acceptsFile(target.text);
  if (operation.kind === 'press') return isOnAnswer && operation.button === 'left';
  if (operation.kind === 'chord' && operation.modifiers.join() === 'alt') return ['o', 's'].includes(operation.key);
  const key = operation.kind === 'chord' ? operation.key : operation.kind === 'type' ? operation.text[0] : undefined;
  if (key === 'return' || key === '\n') return isOnAnswer || target?.role !== 'button';
  return isOnAnswer && (key === 'space' || key === ' ');
}

/** The file whose full path the dialog holds. Throws for one that is off limits. */
export async function fileInDialog(
  files: Files,
  text: ScreenText,
  situation: Situation,
): Promise<NamedFile | undefined> {
  const path = await pathIn(text, situation);
  const dialog = path !== undefined && (await files.dialogIn(situation.window!));
  if (!dialog) return undefined;
  const file = await files.examine(path, dialog.opens ? 'read' : 'write').catch((error: unknown) => {
    // The dialog has its own words for a path that leads nowhere.
    if (!(error instanceof Blocked) || error.reason === 'off-limits') throw error;
    return undefined;
  });
  // A folder's path only takes the dialog there.
  return file?.kind === 'folder' && !concernOfFile(file) ? undefined : file;
}

async function pathIn(text: ScreenText, { window, target, recent }: Situation): Promise<string | undefined> {
  if (target?.role === 'field' && isPath(target.value)) return target.value;
  const reading = await text.best(window!, false);
  const values = reading?.elements.flatMap(({ role, visible, value }) => (role === 'field' && visible ? [value] : []));
  return (values ?? [recent.typing]).find(isPath);
}
