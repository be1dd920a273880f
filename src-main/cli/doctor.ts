import { reportLine } from '../../src-shared/setup.ts';
import type { Connection } from '../gateway/connection.ts';

/**
 * Prints what works here, and gives true if all does. The app examines itself, because permissions are its own and not
 * the terminal's. If it cannot be reached, that is the finding.
 */
export async function runDoctor(reachApp: () => Promise<Connection>, selfCheck: boolean): Promise<boolean> {
  let connection: Connection | undefined;
  try {
    connection = await reachApp();
    return await connection.ask<boolean>(selfCheck ? 'self-check' : 'doctor', undefined, { onProgress: console.log });
  } catch (error) {
    console.log(reportLine({ name: 'The app', state: 'failed', detail: (error as Error).message }));
    const detail = connection ? undefined : whyNoDesktop(process.env);
    if (detail) console.log(reportLine({ name: 'X11 session', state: 'failed', detail }));
    return false;
  } finally {
    connection?.close();
  }
}

function whyNoDesktop({ DISPLAY, WAYLAND_DISPLAY, XDG_SESSION_TYPE }: NodeJS.ProcessEnv): string | undefined {
  if (process.platform !== 'linux') return undefined;
  if (WAYLAND_DISPLAY || XDG_SESSION_TYPE === 'wayland') {
    return 'This is a Wayland session, where Chaperone cannot work. Log out, and choose an X11 (Xorg) session.';
  }
  return DISPLAY ? undefined : 'There is no display. Run this in a terminal on the desktop, or set DISPLAY.';
}
