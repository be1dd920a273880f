import type { Action, StepOf } from './action.ts';

export const select: Action<StepOf<'select'>> = {
  needsFreeHands: true,
  /** A click on the list, and a click on the option. */
  parts: ({ at, option, timeoutMs, risk }) => [
    { action: 'click', at, timeoutMs },
    { action: 'click', at: { text: option }, timeoutMs, risk },
  ],
};
