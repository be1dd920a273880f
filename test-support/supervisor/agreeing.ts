import { ARM_MS } from '../../src-shared/events.ts';
import { systemClock } from '../../src-main/supervisor/clock.ts';

/** A world in real time whose person says yes to every prompt. They read it in no time: the clock is put forward instead. */
export function agreeToAll(create) {
  let skipped = 0;
  const world = create({ ...systemClock, now: () => Date.now() + skipped });
  world.controls.subscribe(({ status }) => {
    if (!status?.prompt) return;
    setImmediate(() => {
      skipped += ARM_MS;
      world.controls.answer(status.prompt.id, true);
    });
  });
  return world;
}
