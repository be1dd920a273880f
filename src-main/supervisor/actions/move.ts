import type { Action, StepOf } from './action.ts';

export const move: Action<StepOf<'move'>> = {
  resolve: async ({ at }, locator, moment) => ({ at: await locator.aim(at, moment) }),
  dispatch: ({ at }, { pointer }) => pointer.moveTo(at!),
};
