import type { Action, StepOf } from './action.ts';

const NOTCHES = 3;

export const scroll: Action<StepOf<'scroll'>> = {
  resolve: async ({ at }, locator, moment) => ({
    at: await (at ? locator.aim(at, moment) : locator.inFrontWindow(moment)),
  }),
  operation: ({ step: { direction, amount = NOTCHES } }) => ({ kind: 'scroll', direction, notches: amount }),
  hovers: true,
  dispatch: ({ step: { direction, amount = NOTCHES }, at }, { pointer }) => pointer.scroll(at!, direction, amount),
  expects: () => 'scroll',
};
