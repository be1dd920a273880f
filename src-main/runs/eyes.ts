// A task can be held to one eye, so that the two can be compared. This only takes away: the guards keep both.
import type { Condition, Eyes, Step } from '../../src-shared/protocol/requests.ts';
import { Blocked } from '../supervisor/blocked.ts';
import type { CallFilter } from '../supervisor/session.ts';

const PICTURES_ONLY =
  'This task sees pictures only. Aim with [x, y], wait for {title} or {changed}, and use no find, marks or select.';

/** Whether a text is there is itself a reading. */
const reads = (condition: Condition | undefined): boolean =>
  !!condition && ('text' in condition || 'gone' in condition);

const stepReads = (step: Step): boolean =>
  step.action === 'select' ||
  reads(step.expect) ||
  ['at' in step && step.at, 'to' in step && step.to].some((target) => target && !Array.isArray(target));

export function filterFor(eyes: Eyes = 'both'): CallFilter | undefined {
  return { both: undefined, text: TEXT, picture: PICTURES }[eyes];
}

const TEXT: CallFilter = {
  look: (request) => ({ ...request, mode: 'text' }),
  do: (request) => ({ ...request, after: 'text' }),
  reply: (reply) => reply,
};

const PICTURES: CallFilter = {
  look(request) {
    if (request.find || request.marks || request.within || request.cells || request.source || reads(request.until))
      throw new Blocked('invalid', PICTURES_ONLY);
    return { ...request, mode: 'visual' };
  },
  do(request) {
    const step = request.steps.findIndex(stepReads);
    if (step !== -1) throw new Blocked('invalid', PICTURES_ONLY, { step });
    return { ...request, after: 'visual' };
  },
  /** Text also comes unasked: in place of a failed capture, and as the name of what a click landed on. */
  reply(reply) {
    const steps = reply.result.steps?.map(({ hit: _hit, ...step }) => step);
    return {
      ...reply,
      result: { ...reply.result, steps, source: undefined, text: undefined, changes: undefined, seen: undefined },
    };
  },
};
