import type { MacGauges } from '../../../src-shared/probes.ts';
import type { Presence, Surface } from '../surface.ts';

/** The person's own screen, pointer and keyboard. */
export interface Desktop extends Surface {
  readonly presence: Presence;
  readonly gauges?: MacGauges;
  /**
   * Makes this process the one supervisor of this user's display, until it closes or dies.
   * False if another process is.
   */
  claim(): boolean;
  close(): void;
}

/** Swaps the clipboard's content for a paste. */
export interface Clipboard {
  /** Puts `text` on the clipboard. The returned function puts back what was there, unless it has changed again since. */
  borrow(text: string): Promise<() => Promise<void>>;
  /** Copies out all that is there, for a time in which another program may overwrite it. */
  keep(): Promise<KeptClipboard>;
}

export interface KeptClipboard {
  text: string;
  /** Puts it back if the clipboard has changed, and now holds one of these texts and nothing else. */
  putBackOver(texts: string[]): Promise<void>;
}
