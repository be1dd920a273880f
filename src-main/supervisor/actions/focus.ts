import type { Window } from '../../surfaces/surface.ts';
import { Blocked, quote } from '../blocked.ts';
import type { Action, StepOf } from './action.ts';

export const focus: Action<StepOf<'focus'>> = {
  needsFreeHands: true,
  namesWindow: true,
  /** The step before may be opening that window. */
  async resolve({ window: name }, { screen }, { patience }) {
    const find = async (): Promise<Window> => screen.scope.windowNamed(name, await screen.windows());
    const unlessMissing = (error: unknown): undefined => {
      if (!(error instanceof Blocked && error.reason === 'not-found')) throw error;
    };
    return { window: (await screen.progress.poll(patience, () => find().catch(unlessMissing))) ?? (await find()) };
  },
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
