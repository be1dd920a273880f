// What a desktop's reader adds to the contract: structure, values, and what is out of view.
import { CHECK_TITLE, PAINTED_WORD, PARCELS, TOAST, TOAST_MS } from '../../src-shared/check-page.ts';
import { click, type Check } from './checks.ts';
import { Fault } from './trial.ts';

const TITLE = '봄 소식 2027';
const DAY = '2027-01-15';
const RISKY = 'Delete everything';
const FAR = `Parcel ${PARCELS - 3}`;

export const FORM_CHECKS: Check[] = [
  {
    name: 'Read a table, and what only pixels show',
    async run(trial) {
      const table = (await trial.look({ mode: 'text', within: { role: 'table' } })).result.text ?? '';
      const rows = table.match(/Parcel \d+.*\t.*Show/g)?.length ?? 0;
      if (rows !== PARCELS) throw new Fault(`the table has ${PARCELS} rows, and ${rows} were read as rows`);
      const { text } = (await trial.look({ mode: 'text' })).result;
      if (!text?.includes(PAINTED_WORD)) throw new Fault('OCR did not fill in what the tree leaves out');
    },
  },
  {
    name: 'A row out of view, and a toast',
    async run(trial) {
      const at = { text: 'Show', near: FAR, exact: true };
      const { result } = await trial.do(await trial.look({ mode: 'text' }), [
        { action: 'focus', window: CHECK_TITLE },
        { action: 'click', at },
        { action: 'wait', ms: TOAST_MS },
      ]);
      await trial.expect('press', `left 1 on ${FAR}`);
      // A busy computer may not get round to reading while it shows.
      return result.seen?.includes(TOAST) ? undefined : { note: 'the toast was not told of' };
    },
  },
  {
    name: 'Fill and select',
    async run(trial) {
      await trial.perform(
        { action: 'fill', at: { text: 'Title' }, text: TITLE },
        { action: 'fill', at: { text: 'Day' }, text: DAY },
        { action: 'select', at: { text: 'Size' }, option: 'Large' },
      );
      await trial.expectAmongTexts({ text: TITLE, date: DAY, option: 'Large' });
    },
  },
];

/** It leaves a prompt open, so it comes last. */
export const CONFIRM_CHECK: Check = {
  name: 'A risky press waits for a Confirm',
  async run(trial) {
    const isHeld = await trial.isHeld(click(RISKY), 'Leave this prompt alone. The self-check closes it in a moment.');
    if (!isHeld || trial.hasHeard('press', `left 1 on ${RISKY}`))
      throw new Fault('it arrived. If you did not confirm it, report it');
  },
};
