import { needsForeground } from '../blocked.ts';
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

  behind: ({ driver }) => ({
    async dispatch({ step: { direction, amount: notches = NOTCHES }, at }) {
      const window = at!.window!;
      const awaitEffect = await driver.watchForEffect(window, 'the scroll');
      if (!(await driver.act(window, { kind: 'scroll', point: at!.point, direction, notches })))
        throw needsForeground('Nothing there can be scrolled without the wheel.');
      await awaitEffect();
    },
  }),
};
