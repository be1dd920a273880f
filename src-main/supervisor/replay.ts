// What the supervisor is told of a task that plays a recipe. Only the app can start one, and no client can say any of it.
import type { RowTable } from '../../src-shared/events.ts';
import type { Step } from '../../src-shared/protocol/requests.ts';
import type { Element } from '../surfaces/reader.ts';
import type { Window } from '../surfaces/surface.ts';
import { Blocked } from './blocked.ts';
import { isOnSheet, isTerminal } from './risk/apps.ts';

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
  /** Whether a step of the current call enters any text that was read. */
  entersReading(index: number): boolean;
}

/** Throws where text that was read would be taken for a formula, a shortcut or a command. */
export function requireReadingStaysText(
  replay: Replay,
  { step, index, window, field }: { step: Step; index: number; window?: Window; field?: Element },
): void {
  if (!('text' in step)) return;
  if (isOnSheet(window, field)) {
    if (replay.entersFormula(index))
      throw new Blocked('invalid', 'A sheet would take what was read for a formula or for several cells.');
  } else if (step.action === 'type' && replay.entersReading(index)) {
    if (field?.role !== 'field' || field.readOnly || isTerminal({ window, target: field }))
      throw new Blocked(
        'invalid',
        'No text field is known to have the focus, so what was read could act as keys. Use fill.',
      );
  }
}
