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

  /** The call goes on in that window, which stays where it is. */
  behind: ({ driver }) => ({
    async reach({ window }) {
      await driver.turnToApp(window!.app);
      return {};
    },
    dispatch: ({ window }) => driver.turnTo(window!),
    verify: async () => 'exact',
    mayOpenSomething: () => false,
  }),
};
