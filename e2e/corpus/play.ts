// Carries out a case's first steps with real input, and has the real `subjectOf` judge its last.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseChord } from '../../src-shared/protocol/keys.ts';
import { subjectOf, situationOf } from '../../src-main/supervisor/doing/subject.ts';
import { focusedIn } from '../../src-main/supervisor/screen/sight.ts';
import { lookAround } from '../../src-main/supervisor/risk/evidence.ts';
import type { Shown } from './stage.ts';

const VERB = /^(?:(edge|double|right|middle|down|drag|focus|key|hold|type|open|app) )?(.*)$/s;
const NOTHING_HELD = { keys: [], buttons: [] };
/** Trees and pixels follow the input a little later, and nothing says when they have. */
const SETTLE_MS = 350;

/** Whether the last step asks, and all that the eyes saw, from which the verdict can be had again without a display. */
export async function play(call, shown: Shown, script: string) {
  const steps = script.split(' > ');
  for (const step of steps.slice(0, -1)) {
    const act = await actOf(call, shown, step);
    call.task.trail = (await subjectOf({ call }, act)).trail;
    await (step.startsWith('focus ') ? shown.focus!(step.slice(6)) : send(call, act));
    call.parts.frames.endAll();
    await call.surface.drain(call.signal);
    await sleep(SETTLE_MS);
  }
  const act = await actOf(call, shown, steps.at(-1)!);
  const { risk } = await subjectOf({ call }, act);
  const situation = (await situationOf({ call }, act))!;
  return { risk, situation: { ...situation, around: await lookAround(call, situation) } };
}

async function actOf(call, shown: Shown, script: string) {
  const { surface } = call;
  const [, verb, rest] = VERB.exec(script)!;
  const base = { index: 0, keys: [], held: NOTHING_HELD };
  const aim = async (name: string) => {
    const point = await shown.pointOf(name, verb === 'edge');
    return { point, window: await surface.windowAt(point) };
  };
  const withKeys = async (more) => {
    const window = await surface.front();
    return { ...base, window, field: await focusedIn(call, window), ...more };
  };
  const keys = parseChord(verb === 'focus' ? 'tab' : rest, surface.mod)!;
  switch (verb) {
    case 'focus':
    case 'key':
      return withKeys({ step: { action: 'key' }, keys });
    case 'hold':
      return withKeys({
        step: { action: 'keydown' },
        keys: keys.slice(-1),
        held: { ...NOTHING_HELD, keys: keys.slice(0, -1) },
      });
    case 'type':
      return withKeys({ step: { action: 'type', text: rest } });
    case 'open':
    case 'app':
      return { ...base, step: { action: 'open', [verb === 'app' ? 'app' : 'url']: rest } };
    case 'drag': {
      const [from, to] = rest.split(' => ');
      return { ...base, step: { action: 'drag' }, at: await aim(from), to: await aim(to) };
    }
    default: {
      const button = verb === 'right' || verb === 'middle' ? verb : 'left';
      const step = { action: verb === 'down' ? 'mousedown' : 'click', button, count: verb === 'double' ? 2 : 1 };
      return { ...base, step, at: await aim(rest) };
    }
  }
}

async function send({ surface, signal }, { step, at, keys }) {
  await surface.presence.read();
  if (at) {
    await surface.move(at.point);
    for (const down of [true, false]) await surface.button(step.button, down, 1);
  }
  if (step.action === 'type') await surface.type(step.text, { signal, check: async () => {}, sent: () => {} });
  for (const key of keys) await surface.key(key, true);
  for (const key of keys.toReversed()) await surface.key(key, false);
}
