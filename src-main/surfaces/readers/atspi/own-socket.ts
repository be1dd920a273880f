// GTK 3 runs a modal dialog inside the call that opened it. If the connection of that call ends meanwhile, the next key
// in the dialog deadlocks the app, whoever presses it.
import type { MessageBus } from 'dbus-native';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDetached } from '../../start-detached.ts';
import type { Accessible } from './accessible.ts';
import { ROLE } from './constants.ts';
import { glimpse } from './glimpse.ts';

const EVERY_MS = 500;
const DIALOGS: number[] = [ROLE.dialog, ROLE.alert, ROLE.fileChooser];

/** Ends a connection to an app's own socket once that is safe. */
export async function endAfterDialogs({ connection }: MessageBus, app: Accessible): Promise<void> {
  // An app that does not answer may be on its way to a dialog.
  const hasDialog = (): Promise<boolean> => showsDialog(app.other(app.id)!).catch(() => true);
  if (!(await hasDialog()) && !(await sleep(EVERY_MS).then(hasDialog))) return void connection.end();
  if (connection.stream.destroyed) return;
  // The dialog may outlast Chaperone, so a process of its own holds the connection. It ends when the app does.
  const holder = startDetached('cat', [], { input: connection.stream });
  connection.stream.destroy();
  let isHeld = true;
  for (const event of ['exit', 'error']) holder.on(event, () => (isHeld = false));
  for (let calm = 0; calm < 2; calm = (await hasDialog()) ? 0 : calm + 1) {
    if (!isHeld) return;
    await sleep(EVERY_MS);
  }
  holder.kill();
}

async function showsDialog(app: Accessible): Promise<boolean> {
  const tops = await Promise.all((await app.children()).map(glimpse));
  return tops.some(({ kind, is }) => is('showing') && (DIALOGS.includes(kind) || is('modal')));
}
