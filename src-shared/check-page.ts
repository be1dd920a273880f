// What the self-check and its page agree on.

export const CHECK_TITLE = 'Chaperone Self-check';

/** It is painted on a canvas, so only a picture of the screen can tell where it is. */
export const PAINTED_WORD = 'Landscape';

/** How many rows its table has. Most are out of view. */
export const PARCELS = 20;

/** What it shows for a moment after a row's button is pressed. */
export const TOAST = 'The parcel is on its way';
export const TOAST_MS = 1_500;

/** Begins each console message in which the page tells what it got. The rest of the line is a `Heard` in JSON. */
export const HEARD = 'heard ';

export interface Heard {
  kind: 'load' | 'arrival' | 'press' | 'action' | 'drag' | 'scroll' | 'shortcut' | 'text';
  what: string;
}

export function parseHeard(line: string): Heard | undefined {
  return line.startsWith(HEARD) ? (JSON.parse(line.slice(HEARD.length)) as Heard) : undefined;
}
