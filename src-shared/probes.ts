// What the self-check and the process that tries the native calls agree on.
import type { Finding } from './setup.ts';

/** Starts the executable only to try the calls to macOS. A number after it says how many probes to pass over. */
export const PROBE = '--probe';

/** A line of its output, in JSON: a probe begins, makes a native call, or has its finding. */
export type ProbeLine = { probe: string; index: number } | { call: string } | { finding: Finding };
