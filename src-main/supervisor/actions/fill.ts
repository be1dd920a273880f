import type { Step } from '../../../src-shared/protocol/requests.ts';
import { invalid } from '../blocked.ts';
import type { Action, StepOf } from './action.ts';

export const fill: Action<StepOf<'fill'>> = {
  needsFreeHands: true,
  check({ step }) {
    if (/\p{Cc}/u.test(step.text)) throw invalid('fill takes one line of text.');
  },
  parts: ({ at, text, timeoutMs }): Step[] => [
    ...(at ? [{ action: 'click', at, timeoutMs } as const] : []),
    { action: 'key', key: 'mod+a' },
    text === '' ? { action: 'key', key: 'backspace' } : { action: 'type', text },
  ],
};
