import { contains, whole } from '../../../src-shared/geometry.ts';
import { ACCEPTED_KEYS, isModifier, parseChord, type Key } from '../../../src-shared/protocol/keys.ts';
import type { Step, Target } from '../../../src-shared/protocol/requests.ts';
import type { RawInput } from '../../surfaces/surface.ts';
import { Blocked, invalid, quote } from '../blocked.ts';
import { pointOf, type Frame } from '../screen/frames.ts';
import { buttonOf, type Held, type Planned } from './action.ts';
import { actionOf } from './index.ts';

/** Steps from a first press to the last release. Nothing is held between gestures, so prompts can open there. */
export type Gesture = [Planned, ...Planned[]];

type Devices = Pick<RawInput, 'mod' | 'hasKey' | 'touch'>;
type Canvas = Pick<Frame, 'area' | 'size' | 'displays' | 'marks'>;

/** Checks every step, and groups them. Without a frame, as when it has ended, coordinates go unchecked. */
export function plan(steps: Step[], devices: Devices, frame?: Canvas): Gesture[] {
  const gestures: Gesture[] = [];
  let held: Held = { keys: [], buttons: [] };
  for (const [index, step] of steps.entries()) {
    try {
      const action = actionOf(step);
      const planned: Planned = { index, step, keys: 'key' in step ? chord(step.key, devices) : [], held };
      const isHolding = held.keys.length + held.buttons.length > 0;
      if (frame) for (const target of targetsOf(step)) checkTarget(target, frame);
      planned.step = action.check?.(planned) ?? step;
      if (isHolding && action.needsFreeHands)
        throw invalid(`${step.action} cannot run while a key or button is held. Release it first.`);
      if (devices.touch && action.hovers && (isHolding || buttonOf(step) !== 'left')) {
        throw invalid(
          'This screen takes one finger, with no other button and no key held. For a long press, use mousedown, wait and mouseup.',
        );
      }
      held = action.heldAfter?.(planned) ?? held;
      if (isHolding) extend(gestures.at(-1)!, planned, held);
      else gestures.push([planned]);
    } catch (error) {
      const { reason, message } = Blocked.from(error);
      throw new Blocked(reason, `steps[${index}]: ${message}`, { step: index });
    }
  }
  for (const button of held.buttons) {
    gestures
      .at(-1)!
      .push({ index: steps.length - 1, step: { action: 'mouseup', button }, keys: [], held, isImplied: true });
  }
  return gestures;
}

export const targetsOf = (step: Step): Target[] =>
  ['at' in step && step.at, 'to' in step && step.to].filter((target) => !!target);

/** Adds a step that runs while something is held. */
function extend(gesture: Gesture, planned: Planned, heldAfter: Held): void {
  const last = gesture.at(-1)!;
  // An `expect` is awaited before the next step, and so before the release.
  const { keys } = last.step.expect ? planned.held : heldAfter;
  const repeating = keys.filter((key) => !isModifier(key) && planned.held.keys.includes(key));
  if (repeating.includes('return')) {
    throw invalid(
      'A held Return repeats, into whatever the first one opens. Release it at once, or use key with repeat.',
    );
  }
  if (repeating.length > 0 && last.step.action === 'keydown') last.repeats = true;
  gesture.push(planned);
}

function checkTarget(target: Target, frame: Canvas): void {
  if ('mark' in target && target.mark > frame.marks.length) {
    const accepted = frame.marks.length > 0 ? `Accepted: 1 to ${frame.marks.length}` : 'Look with marks: true first';
    throw invalid(`This frame has no mark ${target.mark}. ${accepted}.`);
  }
  if (!Array.isArray(target)) return;
  const [x, y] = target;
  const { width, height } = frame.size;
  if (!contains(whole(frame.size), { x, y })) {
    throw invalid(`[${x}, ${y}] is outside the frame. Accepted: x from 0 to ${width - 1}, y from 0 to ${height - 1}.`);
  }
  if (!frame.displays.some(({ bounds }) => contains(bounds, pointOf(frame, target))))
    throw invalid(`[${x}, ${y}] is on no display.`);
}

function chord(name: string, devices: Devices): Key[] {
  const keys = parseChord(name, devices.mod);
  const missing = keys?.find((key) => !devices.hasKey(key));
  if (keys && missing === undefined) return keys;
  const what = missing === undefined ? `${quote(name)} is not a key` : `This keyboard has no ${quote(missing)} key`;
  throw new Blocked('unsupported-key', `${what}. Accepted: ${ACCEPTED_KEYS}.`);
}
