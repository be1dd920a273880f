/** The answer to a question about the screen. `unknown` is never taken for whichever of the others would be convenient. */
export type Answer = 'yes' | 'no' | 'unknown';
