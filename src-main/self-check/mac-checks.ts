// What only a Mac can settle, as far as a program can.
import { setTimeout as sleep } from 'node:timers/promises';
import type { MacGauges } from '../../src-shared/probes.ts';
import { appChecks, editorBehindCheck } from './app-checks.ts';
import { click, key, type, type Check } from './checks.ts';
import { Fault, Refusal, type Trial } from './trial.ts';

const PRESSES = 10;
const LAUNCHERS = /^(Spotlight|Siri|Raycast|Alfred)/;

export function macChecks(gauges: MacGauges): Check[] {
  async function countKeysIn(trial: Trial, field: string): Promise<void> {
    const before = gauges.keyPresses();
    await trial.perform(click(field), key('right', { repeat: PRESSES }));
    const counted = gauges.keyPresses() - before;
    if (counted !== PRESSES) throw new Fault(`sent ${PRESSES} keys; macOS counted ${counted}`);
  }

  return [
    { name: 'macOS counts each key once', run: (trial) => countKeysIn(trial, 'Title') },
    {
      name: 'macOS counts keys under secure input',
      async run(trial) {
        await countKeysIn(trial, 'Passcode');
        return gauges.isSecureInputOn() ? undefined : { note: 'the password field did not turn it on' };
      },
    },
    {
      name: 'A space by itself',
      async run(trial) {
        await trial.perform(click('Title'), key('mod+a'), type(' '));
        await trial.expectText(' ');
        return gauges.isInputMethodOn() ? 'under an input method' : 'under a plain layout';
      },
    },
    {
      name: "The watchdog's release ends a drag",
      async run(trial) {
        const moves = ['Harbour', 'Secondary', 'Double'].map((text) => ({ action: 'move', at: { text } }) as const);
        const holding = trial.perform(
          { action: 'move', at: { text: 'Single' } },
          { action: 'mousedown' },
          ...moves,
          { action: 'wait', ms: 3_000 },
          { action: 'mouseup' },
        );
        const isOver = holding.then(
          () => true,
          () => true,
        );
        while (!trial.hasHeard('arrival', 'Double') && !(await Promise.race([isOver, sleep(20, false)])));
        // The pointer has yet to reach the button's middle.
        if (trial.hasHeard('arrival', 'Double')) await sleep(500).then(() => gauges.releaseButton());
        const isEnded = await sleep(1_000).then(() => trial.hasHeard('drag', 'Single to Double'));
        await holding;
        if (!isEnded) throw new Fault('the page did not get it');
      },
    },
    {
      name: 'The keyboard is followed into Spotlight',
      async run(trial) {
        await trial.perform(key('cmd+space'), { action: 'wait', ms: 1_000 });
        const seen = await trial.look({ window: undefined, mode: 'visual' });
        const isFollowed = LAUNCHERS.test(seen.result.front?.app ?? '');
        // Whatever else the shortcut does here, such as switching the input source, it is likely to undo.
        await trial.do(seen, [key(isFollowed ? 'escape' : 'cmd+space')]);
        return isFollowed ? undefined : { note: 'it did not come to the front. If it showed, report it' };
      },
    },
    {
      name: 'Our menu bar icon is where it is taken to be',
      async run() {
        const count = await gauges.displaysWithoutIcon();
        return count === 0 ? undefined : { note: `not seen on ${count} of the displays. If it shows there, report it` };
      },
    },
    ...appChecks('TextEdit', 'Finder'),
    editorBehindCheck('TextEdit'),
  ];
}

/** It is started apart from our permissions, which only a Mac does. */
export const BROWSER_CHECK: Check = {
  name: 'The background browser starts',
  async run(trial) {
    try {
      await trial.look({ task: 'Check that the background browser starts', window: undefined });
      return undefined;
    } catch (error) {
      if (error instanceof Refusal && error.block.next.includes('neither is installed'))
        return { note: 'neither Chrome nor Chromium is installed' };
      throw error;
    }
  },
};
