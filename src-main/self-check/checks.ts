// The contract that every surface must keep. Each check is judged by what the page got, never by what was sent.
import { CHECK_TITLE, PAINTED_WORD } from '../../src-shared/check-page.ts';
import type { Step } from '../../src-shared/protocol/requests.ts';
import { Fault, type Trial } from './trial.ts';

export interface Check {
  name: string;
  /** If it fails, the others are not run. */
  isNeeded?: true;
  /** Throws if it fails. It may return a measurement for the report, or a note on what it could not settle. */
  run(trial: Trial): Promise<string | { note: string } | void>;
}

export const GOAL = 'Check that seeing and operating work, in a practice window';

const GREETING = 'Hello, "World" 42!\n안녕하세요 닭갈비 é€😀';
const BEHIND = 'Behind 뒤에서';
const DIRECTIONS = ['down', 'right', 'up', 'left'] as const;
const CAPTURES = 3;

export const click = (text: string, more = {}): Step => ({ action: 'click', at: { text }, ...more });
export const type = (text: string): Step => ({ action: 'type', text });
export const key = (chord: string, more = {}): Step => ({ action: 'key', key: chord, ...more });

/** The first must stay first, because it needs the View and Operate prompts. */
export const CHECKS: Check[] = [
  {
    name: 'Focus after a prompt',
    async run(trial) {
      const seen = await trial.look({ task: GOAL });
      if (seen.result.front?.title !== CHECK_TITLE) throw new Fault('the page was not in front after the View prompt');
      await trial.do(seen, [type('1')]);
      await trial.expectText('1');
    },
  },
  {
    name: 'Capture size and time',
    async run(trial) {
      const start = performance.now();
      const looks = [];
      while (looks.length < CAPTURES) looks.push(await trial.look());
      const ms = Math.round((performance.now() - start) / CAPTURES);
      if (looks.some(({ picture }) => !picture)) throw new Fault('no picture');
      const sizes = new Set(looks.map(({ result }) => result.size?.join('x')));
      if (sizes.size > 1) throw new Fault(`one window gave the sizes ${[...sizes].join(', ')}`);
      return `${[...sizes].join()} px, ${ms} ms a look`;
    },
  },
  {
    name: 'Text without OCR',
    async run(trial) {
      const { source, text } = (await trial.look({ mode: 'text' })).result;
      if (source === 'ocr' || !text?.includes('Harbour'))
        throw new Fault('neither the page nor the tree gave its text');
      return `from the ${source}`;
    },
  },
  {
    name: 'Aim by picture',
    async run(trial) {
      const seen = await trial.look({ find: PAINTED_WORD });
      const at = seen.result.matches?.[0]?.at;
      if (!at) throw new Fault('OCR did not find the painted word');
      await trial.do(seen, [{ action: 'click', at }]);
      await trial.expect('press', `left 1 on ${PAINTED_WORD}`);
    },
  },
  {
    name: 'Typing, with Korean',
    async run(trial) {
      await trial.perform(click('Greeting'), type(GREETING));
      await trial.expectText(GREETING);
    },
  },
  {
    name: 'Multi-click',
    async run(trial) {
      const counted = [click('Single'), click('Double', { count: 2 }), click('Triple', { count: 3 })];
      await trial.perform(...counted, click('Secondary', { button: 'right' }));
      const presses = ['1 on Single', '1 on Double', '2 on Double', '1 on Triple', '2 on Triple', '3 on Triple'];
      await trial.expect('press', ...presses.map((press) => `left ${press}`), 'right 1 on Secondary');
    },
  },
  {
    name: 'Drag',
    async run(trial) {
      await trial.perform({ action: 'drag', at: { text: 'Harbour' }, to: { text: 'Island' } });
      await trial.expect('drag', 'Harbour to Island');
    },
  },
  {
    name: 'Scroll direction',
    async run(trial) {
      const at = { text: 'Wheel' };
      await trial.perform(...DIRECTIONS.map((direction): Step => ({ action: 'scroll', direction, amount: 1, at })));
      await trial.expect('scroll', ...DIRECTIONS);
    },
  },
  {
    name: 'Shortcuts',
    async run(trial) {
      await trial.perform(
        click('Notes'),
        type('123'),
        { action: 'key', key: 'mod+a' },
        type('4'),
        { action: 'key', key: 'shift+left' },
        { action: 'key', key: 'right' },
      );
      await trial.expectText('4');
      await trial.expect('shortcut', 'shift+ArrowLeft', 'ArrowRight');
    },
  },
  {
    name: 'Recording',
    async run(trial) {
      const steps = await trial.record(click('Ready'), { action: 'key', key: 'mod+a' }, type('2027'), click('Double'));
      const got = steps.map((step) => [step.action, 'at' in step && step.at && 'text' in step.at && step.at.text]);
      const said = got.map((words) => words.filter(Boolean).join(' ')).join(', ');
      if (said !== 'fill Ready, click Double')
        throw new Fault(`did fill Ready, click Double; recorded ${said || 'nothing'}`);
      if (steps[0]!.action !== 'fill' || steps[0]!.text !== '2027')
        throw new Fault("the field's last value was not recorded");
    },
  },
  {
    name: 'Own input is not a person',
    async run(trial) {
      // Presence is read before each press, so any of these events that it took for a person's would block the last.
      await trial.perform(
        { action: 'scroll', direction: 'down', amount: 5, at: { text: 'Wheel' } },
        { action: 'key', key: 'right', repeat: 10 },
        { action: 'keydown', key: 'shift' },
        click('Shifted'),
        { action: 'keyup', key: 'shift' },
        { action: 'wait', ms: 300 },
        click('Single'),
      );
      await trial.expect('press', 'shift+left 1 on Shifted', 'left 1 on Single');
    },
  },
];

/** Only a desktop has windows that the person may be using. */
export const BACKGROUND_CHECK: Check = {
  name: 'In the background',
  async run(trial) {
    await trial.performBehind({ action: 'fill', at: { text: 'Notes' }, text: BEHIND }, click('Single'));
    await trial.expectText(BEHIND);
    await trial.expect('action', 'Single');
  },
};
