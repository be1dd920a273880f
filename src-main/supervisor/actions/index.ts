import type { Step } from '../../../src-shared/protocol/requests.ts';
import { needsForeground } from '../blocked.ts';
import type { Action, Behind, StepOf } from './action.ts';
import { choose } from './choose.ts';
import { click } from './click.ts';
import { drag, mousedown, mouseup } from './drag.ts';
import { fill } from './fill.ts';
import { focus } from './focus.ts';
import { key, keydown, keyup } from './key.ts';
import { move } from './move.ts';
import { open } from './open.ts';
import { scroll } from './scroll.ts';
import { select } from './select.ts';
import { type } from './type.ts';
import { wait } from './wait.ts';

const ACTIONS: { [Name in Step['action']]: Action<StepOf<Name>> } = {
  click,
  move,
  drag,
  mousedown,
  mouseup,
  scroll,
  fill,
  type,
  key,
  keydown,
  keyup,
  select,
  wait,
  focus,
  open,
  choose,
};

export const actionOf = (step: Step): Action<Step> => ACTIONS[step.action] as Action<Step>;

export type Actions = typeof actionOf;

/** The actions as they are in the background, where no pointer goes ahead to a target. */
export const actionsBehind =
  (behind: Behind): Actions =>
  (step) => {
    const action = actionOf(step);
    const refuse = (): Promise<never> =>
      Promise.reject(needsForeground(`${step.action} takes the user's own pointer or keyboard.`));
    return { ...action, hovers: undefined, ...(action.behind?.(behind) ?? { resolve: refuse }) };
  };
