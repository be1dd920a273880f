import { Blocked, quote } from '../blocked.ts';
import type { Action, StepOf } from './action.ts';

export const focus: Action<StepOf<'focus'>> = {
  needsFreeHands: true,
  namesWindow: true,
  resolve: async ({ window }, { screen }) => ({ window: screen.scope.windowNamed(window, await screen.windows()) }),
  dispatch: ({ window }, { windows }) => windows.raise(window!),
  async verify({ step, window }, _verifier, { windows }) {
    if (await windows.awaitRaised(window!)) return 'exact';
    throw new Blocked('no-effect', `${quote(step.window)} did not come to the front.`);
  },
  expects: () => 'raise',
};
