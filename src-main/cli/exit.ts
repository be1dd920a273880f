/** Ends the process once a slow reader has taken all that was printed. */
export function exitWith(status: number): Promise<never> {
  return new Promise(() => process.stdout.write('', () => process.exit(status)));
}
