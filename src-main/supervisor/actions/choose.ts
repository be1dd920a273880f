import { basename, dirname } from 'node:path';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import { Blocked, moved, needsForeground, quote } from '../blocked.ts';
import type { FileDialog } from '../files/file-dialog.ts';
import type { Files } from '../files/files.ts';
import { checkPath } from '../files/paths.ts';
import type { Locator } from '../locator/locator.ts';
import type { NamedFile } from '../risk/situation.ts';
import { isSameNode } from '../screen/tree.ts';
import { CONDITION_MS } from '../verify/conditions.ts';
import type { Action, Piece, StepOf } from './action.ts';

/** The Return that ends a Mac's "Go to Folder". */
const GO: Piece = { step: { action: 'key', key: 'return' }, found: { onlyGoesTo: true } };

/** The steps that put the path into the dialog come first. The step itself is the Return that answers it. */
export const choose: Action<StepOf<'choose'>> = {
  needsFreeHands: true,
  check: ({ step }) => checkPath(step.file),

  async parts(step, locator, files) {
    const { progress } = locator.screen;
    const dialog = await progress.poll(step.timeoutMs ?? CONDITION_MS, () => frontDialog(locator, files), 50);
    if (!dialog) throw new Blocked('not-found', 'No open or save dialog is in front. Bring one up first.');
    const file = await files.examine(step.file, dialog.opens ? 'read' : 'write');
    const upload: Step[] =
      dialog.window.picksFile === 'upload' ? [{ action: 'click', at: { text: 'Upload', role: 'button' } }] : [];
    return [...(await stepsToEnter(file, dialog, locator)), step, ...upload];
  },

  async resolve(step, locator, _moment, files) {
    const { window, field } = await locator.keyboard();
    const dialog = await files.dialogIn(window);
    if (!dialog) throw moved('The open or save dialog is no longer in front.');
    const file = await files.examine(step.file, dialog.opens ? 'read' : 'write');
    const held = dialog.hasGoTo ? undefined : field?.value;
    if (held !== undefined && held !== file.path) throw moved(`The dialog now holds ${quote(held)}.`);
    return { window, field, file };
  },

  operation: () => ({ kind: 'chord', modifiers: [], key: 'return' }),
  dispatch: async ({ window }, { keyboard }) => keyboard.up(await keyboard.down(['return'], window!)),

  async verify({ window, step }, _verifier, { windows }) {
    const answer = await windows.awaitAnswered(window!, step.timeoutMs ?? CONDITION_MS);
    if (!answer) throw new Blocked('no-effect', 'The dialog is still showing, and has not taken the path.');
    return answer === 'closed' ? 'exact' : 'unknown';
  },

  behind: ({ driver, finder }) => ({
    async parts(step, locator, files, now) {
      const parts = await choose.parts!(step, locator, files, now);
      if (await now.fields.text.best(await finder.window(), false)) return parts;
      throw needsForeground('That dialog has no accessibility tree.');
    },
    async dispatch(act, drivers, dispatching) {
      const [window, { field }] = [act.window!, act];
      if (field && !(await driver.takesKeys(window, field)) && (await driver.pressReturnIn(window, field))) return;
      await driver.requireKeys(window, field);
      await choose.dispatch!(act, drivers, dispatching);
    },
  }),
};

const frontDialog = async (locator: Locator, files: Files): Promise<FileDialog | undefined> =>
  files.dialogIn((await locator.keyboard()).window);

/** In the dialog's own field, the Return would answer it before its file has been judged. */
async function awaitGoTo(locator: Locator, before: Element | undefined): Promise<void> {
  const hasOpened = await locator.screen.progress.poll(CONDITION_MS, async () => {
    const { field } = await locator.keyboard();
    return field?.role === 'field' && !(before && isSameNode(field, before));
  });
  if (!hasOpened)
    throw new Blocked('no-effect', 'The dialog has no "Go to Folder". Fill in the path, and press its button.');
}

async function stepsToEnter(
  { path }: NamedFile,
  { window, opens, hasGoTo, nameField }: FileDialog,
  locator: Locator,
): Promise<Piece[]> {
  const name = (text: string): Step => ({
    action: 'fill',
    at: nameField && !nameField.focused ? { text: nameField.text, role: 'field', exact: true } : undefined,
    text,
  });
  const { field } = await locator.keyboard();
  const goTo = (text: string): Piece[] => [
    { action: 'key', key: 'shift+cmd+g' },
    () => awaitGoTo(locator, field).then(() => [{ action: 'fill', text }, GO]),
  ];
  if (hasGoTo) return opens ? goTo(path) : [...goTo(dirname(path)), name(basename(path))];
  // GTK's shortcut would close a location field that is open already.
  const hasField = nameField ?? (field?.role === 'field' && (!field.search || window.picksFile === 'upload'));
  return hasField ? [name(path)] : [{ action: 'key', key: 'mod+l' }, name(path)];
}
