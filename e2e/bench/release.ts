// How soon a held key is up again after Stop, a touch, or the app's death. `npm run bench:release`.
import { setImmediate as turn } from 'node:timers/promises';
import { openMousepad } from '../../test-support/desktop/apps.ts';
import { until } from '../../test-support/desktop/desktop.ts';
import { median, onStage, timed } from '../../test-support/app/stage.ts';

const ROUNDS = 3;
const hold = [
  { action: 'keydown', key: 'shift' },
  { action: 'move', at: [600, 400] },
  { action: 'mousedown' },
  { action: 'wait', ms: 60_000 },
];

const causes = [
  ['The Stop shortcut', 100, ({ person }) => person.press('Control_L', 'Alt_L', 'Escape')],
  ['A touch of the mouse', 100, ({ person }) => person.nudge(4, 0)],
  ['kill -9', 1_000, ({ pid }) => process.kill(pid, 'SIGKILL')],
] as const;

const rows = [];
for (const [cause, targetMs, bring] of causes) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await onStage({}, async ({ desktop, person, app, operator }) => {
      await openMousepad(desktop);
      const call = (await operator()).do(hold);
      const pid = await app.inMain(() => process.pid);
      await until('the press', () => person.held().buttons.length > 0);
      times.push(
        await timed(async () => {
          bring({ person, pid });
          while (Object.values(person.held()).flat().length > 0) await turn();
        }),
      );
      await call;
    });
  }
  const worst = Math.round(Math.max(...times));
  if (worst > targetMs) process.exitCode = 1;
  rows.push({ cause, 'median ms': Math.round(median(times)), 'worst ms': worst, 'target ms': targetMs });
}
console.table(rows);
