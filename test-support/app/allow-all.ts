import type { App } from './app.ts';
import { until } from '../desktop/desktop.ts';

const YES = /^(Allow viewing|Allow operating|Confirm)$/;

/** Plays a person who says yes to each prompt, with the mouse, until `work` has ended. Returns what they pressed. */
export async function allowAll(app: App, work: Promise<unknown>) {
  const pressed: string[] = [];
  let isOver = false;
  void work.finally(() => (isOver = true));
  const offered = async () => (await app.find('prompt')?.getByRole('button', { name: YES }).elementHandles())?.[0];
  for (;;) {
    const button = await until('a prompt, or the end', () => isOver || offered(), 180_000);
    if (button === true) return pressed;
    pressed.push(await button.innerText());
    await app.answer(pressed.at(-1));
    // The next prompt may look the same, but has buttons of its own. Its window goes with its task.
    await until('the prompt to close', () => button.evaluate((node) => !node.isConnected).catch(() => true));
  }
}
