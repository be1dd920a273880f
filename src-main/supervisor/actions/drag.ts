// A drag, as one step or as a press and a release with other steps between.
import { invalid } from '../blocked.ts';
import { buttonOf, type Action, type Planned, type StepOf } from './action.ts';

export function requireButtonUp({ step, held }: Planned): void {
  if (held.buttons.includes(buttonOf(step))) throw invalid('That button is still down. Release it with mouseup first.');
}

export const drag: Action<StepOf<'drag'>> = {
  check: requireButtonUp,
  async resolve(step, locator, moment) {
    const [at, to] = [await locator.aim(step.at, moment), await locator.aim(step.to, moment)];
    // A folder that had to be waited for may have taken the place of the file that is to go into it.
    return { at: at.element && to.element ? await locator.aim(step.at, moment) : at, to };
  },
  operation: ({ at }) => ({ kind: 'release', button: 'left', from: at }),
  hovers: true,
  async dispatch({ at, to }, { pointer }) {
    await pointer.outwaitDoubleClick(at!, 'left');
    await pointer.press(at!, 'left');
    await pointer.carry(to!);
    await pointer.drop(to!, 'left');
  },
};

export const mousedown: Action<StepOf<'mousedown'>> = {
  check: requireButtonUp,
  heldAfter: ({ step, held }) => ({ ...held, buttons: [...held.buttons, buttonOf(step)] }),
  resolve: async (_step, locator, moment) => ({ at: await locator.aim(undefined, moment) }),
  operation: ({ step }) => ({ kind: 'press', button: buttonOf(step), staysDown: true }),
  hovers: true,
  async dispatch({ step, at }, { pointer }) {
    await pointer.outwaitDoubleClick(at!, buttonOf(step));
    await pointer.press(at!, buttonOf(step));
  },
};

export const mouseup: Action<StepOf<'mouseup'>> = {
  check({ step, held }) {
    if (!held.buttons.includes(buttonOf(step))) throw invalid('mouseup needs a mousedown earlier in the same call.');
  },
  heldAfter: ({ step, held }) => ({ ...held, buttons: held.buttons.filter((button) => button !== buttonOf(step)) }),
  resolve: async (_step, locator, moment) => ({ at: await locator.aim(undefined, moment) }),
  operation: ({ step }) => ({ kind: 'release', button: buttonOf(step) }),
  dispatch: ({ step, at }, { pointer }) => pointer.drop(at!, buttonOf(step)),
};
