import type { Action, StepOf } from './action.ts';

const DEFAULT_MS = 1_000;

export const wait: Action<StepOf<'wait'>> = {
  isPassive: true,
  dispatch: ({ step, held }, { keyboard }, { verifier }) =>
    verifier.pause(step.ms ?? (step.expect ? 0 : DEFAULT_MS), () => keyboard.requireFrontWhileHeld(held.keys)),
  expects: () => 'pause',
  mayOpenSomething: () => false,
  behind: () => ({}),
};
