// What the supervisor is told of a task that plays a recipe. Only the app can start one, and no client can say any of it.
import type { RowTable } from '../../src-shared/events.ts';

export interface Replay {
  /** Where the recipe is played for rows: the row that is being played and all that follow it. */
  rowsLeft(): RowTable | undefined;
  /** The number and the values of the row that is being played. */
  row(): { number: number; values: string[] } | undefined;
  /** The recipe's own number for a step of the current call. */
  stepAt(index: number): number;
  /** What the row has read from the screen and put into its steps so far. */
  readValuesUsed(): string[];
  /** Whether a step of the current call enters text that was read, and that a sheet would take for more than text. */
  entersFormula(index: number): boolean;
}
