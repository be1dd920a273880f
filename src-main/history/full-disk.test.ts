import { randomBytes } from 'node:crypto';
import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { pictureOf, scripted } from '../../test-support/history/runs.ts';
import { mountSmallDisk } from '../../test-support/history/small-disk.ts';
import { History } from './history.ts';

const REMOVALS = {
  deleting: (history, id) => history.delete(id),
  clearing: (history) => history.clear(),
  pruning: (history) => history.prune({ days: 1, megabytes: 100 }),
};

describe.each(['while the app runs', 'before the app starts', 'after the app was killed'])(
  'the disk fills %s',
  (when) => {
    const cases = Object.keys(REMOVALS).flatMap((removal) => [
      [removal, 'with'],
      [removal, 'without'],
    ]);
    test.for(cases)('%s makes room, %s pictures', async ([removal, pictures], { skip }) => {
      const disk = mountSmallDisk(64) ?? skip('mounting is not permitted');
      vi.spyOn(console, 'error').mockImplementation(() => {});
      let history = new History(disk.path);
      onTestFinished(() => {
        history.close();
        disk.unmount();
      });
      const start = scripted(history);
      const old = start('Old', { time: 1 });
      const recent = start('Recent');
      for (let i = 0; i < 250; i++) {
        const picture = pictures === 'with' ? pictureOf(randomBytes(5_000)) : undefined;
        old.look({ picture, text: 'x'.repeat(40_000) });
        recent.look();
      }
      old.end();
      if (when === 'while the app runs') {
        disk.fill();
        while (!history.problem) recent.look({ text: 'x'.repeat(40_000) });
      } else {
        // A copy that is taken while the store is open has the log that a kill would leave.
        const copy = join(disk.path, 'copy');
        if (when.includes('killed')) cpSync(history.folder, copy, { recursive: true });
        history.close();
        if (when.includes('killed')) {
          rmSync(history.folder, { recursive: true });
          renameSync(copy, history.folder);
        }
        disk.fill();
        history = new History(disk.path);
      }

      expect(history.find(old.id).goal).toBe('Old');
      await REMOVALS[removal](history, old.id);
      const isRecentKept = removal !== 'clearing' || when === 'while the app runs';
      expect(history.list().runs.map(({ goal }) => goal)).toEqual(isRecentKept ? ['Recent'] : []);
      expect(history.problem).toBeUndefined();
      expect(disk.free()).toBeGreaterThan(5e6);
    });
  },
);

test('tiny runs can be deleted one after another, however often the disk fills again', async ({ skip }) => {
  const disk = mountSmallDisk(2) ?? skip('mounting is not permitted');
  const history = new History(disk.path);
  onTestFinished(() => {
    history.close();
    disk.unmount();
  });
  const start = scripted(history);
  for (const { id } of ['a', 'b', 'c', 'd'].map((goal) => start(goal).end())) {
    disk.fill();
    await history.delete(id);
  }
  expect(history.list().total).toBe(0);
});
