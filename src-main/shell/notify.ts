import { Notification } from 'electron';
import { plainLine } from '../../src-shared/plain-text.ts';

/** Shows a system notification. `text` may come from an agent or a screen. */
export type Notify = (title: string, text: string, onClick: () => void) => void;

/** `onRefused` hears that the system did not show one, as macOS does while they are turned off for the app. */
export function createNotifier(onRefused: () => void): Notify {
  // The latest notification is held, so that it is not collected before it is clicked.
  let latest: Notification | undefined;
  return (title, text, onClick) => {
    // Linux notification servers read the body as markup.
    const body = plainLine(text, 240).replaceAll('<', '‹').replaceAll('>', '›');
    latest = new Notification({ title, body }).on('click', onClick).on('failed', (_, why) => {
      console.error(`A notification was not shown: ${why}`);
      onRefused();
    });
    latest.show();
  };
}
