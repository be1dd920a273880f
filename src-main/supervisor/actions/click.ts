import { CONDITION_MS } from '../verify/conditions.ts';
import { buttonOf, type Action, type StepOf } from './action.ts';
import { requireButtonUp } from './drag.ts';

/** A second click on one of these leaves things as the first would have. */
const SAME_TWICE = ['tab', 'field', 'menu', 'select'];
/** The first click on one of these may put something else under the pointer. */
const COMMANDS = ['button', 'link', 'menuitem'];

export const click: Action<StepOf<'click'>> = {
  check: requireButtonUp,
  resolve: async ({ at }, locator, moment) => ({ at: await locator.aim(at, moment) }),
  operation: ({ step }) => ({ kind: 'press', button: buttonOf(step), count: step.count }),

  /** Two clicks on Pay are two payments. */
  split({ step }, { kind, coversWholeStep }) {
    if (kind === 'safe' || coversWholeStep || !step.count || step.count === 1) return { now: step };
    return { now: { ...step, count: 1 }, rest: { ...step, count: step.count === 3 ? 2 : 1 } };
  },

  hovers: true,
  async dispatch({ step, at }, { pointer }, { verdict, recheck }) {
    for (let nth = 1; nth <= (step.count ?? 1); nth++) {
      if (nth > 1 && COMMANDS.includes(verdict.control?.role ?? '')) await recheck();
      await pointer.press(at!, buttonOf(step), nth);
      await pointer.release(buttonOf(step));
    }
  },

  mayRepeat({ step: { retry, timeoutMs = CONDITION_MS }, at }) {
    const { role = '', hasPopup } = at?.element ?? {};
    // A wait cut shorter than usual cannot tell a dead control from a slow one.
    return retry ?? ((hasPopup || SAME_TWICE.includes(role)) && timeoutMs >= CONDITION_MS);
  },
};
