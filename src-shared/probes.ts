// What the self-check and the macOS surface agree on.
import type { Finding } from './setup.ts';

/** Starts the executable only to try the calls to macOS. A number after it says how many probes to pass over. */
export const PROBE = '--probe';

/** A line of its output, in JSON: a probe begins, makes a native call, or has its finding. */
export type ProbeLine = { probe: string; index: number } | { call: string } | { finding: Finding };

/** What the self-check asks of a Mac's window server beside `look`. None of it shows the screen or presses anything. */
export interface MacGauges {
  keyPresses(): number;
  isSecureInputOn(): boolean;
  isInputMethodOn(): boolean;
  /** Releases the left button as the watchdog would. */
  releaseButton(): void;
  /** How many displays have no menu bar icon where ours is taken to be. */
  displaysWithoutIcon(): Promise<number>;
}
