// Carries out a case's first steps with real input, and has the real assessor judge its last.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseChord } from '../../src-shared/protocol/keys.ts';
import { actionOf } from '../../src-main/supervisor/actions/index.ts';
import { Files } from '../../src-main/supervisor/files/files.ts';
import { Activity } from '../../src-main/supervisor/risk/activity.ts';
import { Assessor } from '../../src-main/supervisor/risk/assessor.ts';
import { appearedBetween } from '../../src-main/supervisor/screen/appeared.ts';
import type { Shown } from './stage.ts';

const VERB = /^(?:(edge|double|right|middle|down|drag|focus|key|hold|type|open|app) )?(.*)$/s;
/** No case touches Chaperone's own folder. */
const OWN_FOLDER = '/nonexistent/chaperone';
const NOTHING_HELD = { keys: [], buttons: [] };
/** Trees and pixels follow the input a little later, and nothing says when they have. */
const SETTLE_MS = 350;

/** Whether the last step asks, and what that rested on. */
export async function play(call, shown: Shown, script: string) {
  const { surface, text, ocr } = call;
  const { screen } = text;
  const files = new Files(text, surface, OWN_FOLDER);
  const assessor = new Assessor(text, files, surface, new Activity(), { foreignInput: 0 });
  const assess = (act) => assessor.assess(act.step, actionOf(act.step).operation(act), act);
  // As in the pipeline, a text goes out before its Return is judged, unless the whole of it asks.
  const steps = script.replace(/(?<=(^| > )type [^>]+)\n$/, ' > type \n').split(' > ');
  for (const [index, step] of steps.entries()) {
    const act = await actOf(call, shown, step);
    const isLast = index === steps.length - 1;
    const leadsToReturn = index === steps.length - 2 && steps.length > script.split(' > ').length;
    const { effect, situation } = await assess(
      leadsToReturn ? { ...act, step: { ...act.step, text: `${act.step.text}\n` } } : act,
    );
    if (isLast || (leadsToReturn && effect.risk)) return { risk: effect.risk, target: situation?.target?.text };

    const before = act.step.action === 'type' ? await screen.shoot(act.window.bounds) : undefined;
    assessor.remember(await assess(act), actionOf(act.step).operation(act));
    await (step.startsWith('focus ') ? shown.focus!(step.slice(6)) : send(call, act));
    screen.frames.endAll();
    await surface.drain(call.signal);
    await sleep(SETTLE_MS);
    if (before)
      assessor.rememberTyped(
        appearedBetween(before, await screen.shoot(before.area), before.area, ocr, screen.progress.clock),
      );
  }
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
    return { ...base, window, field: await call.text.focused(window), ...more };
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
