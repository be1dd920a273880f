import { expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../../test-support/supervisor/world.ts';

const CARD = ['5105', '1051', '0510', '5100'];
const ROW = CARD.join('\t');
const type = (text) => ({ action: 'type', text });

/** The texts that these steps have purged as a card's. */
async function purged(steps, { app = 'Chromium', title = 'Shop', label = '' }) {
  const field = elementOf('field', label, { focused: true, value: '' });
  const next = elementOf('button', 'Next', { isDefault: true, box: { x: 5, y: 30, width: 30, height: 10 } });
  const world = createWorld({ readers: [treeOf({ e: [field, next] })] });
  Object.assign(world.screen.windows[0], { app, title });
  world.screen.windows[0].bounds.height = 600;
  world.screen.hook = (what) => void (what.startsWith('type ') && (field.value += what.slice(5)));
  const texts = [];
  world.onSecret((_, { text, alone }) => alone && texts.push(text));
  expect((await world.finish((await world.operator()).do(steps))).block).toBeUndefined();
  return texts;
}

test.each([
  ['alone', [type(ROW)], {}],
  ['in boxes that are counted', [type(ROW)], { label: '첫 번째 4자리' }],
  ['between a phone number and an expiry date', [type(`010\t2345\t6789\t${ROW}\t1227\t4321`)], {}],
  ['after an amount and an expiry date', [type(`50000\t12\t2027\t${ROW}`)], {}],
  [
    'with a click on each',
    ['50000', '12', '27', ...CARD].flatMap((text) => [{ action: 'click', at: [9, 9] }, type(text)]),
    {},
  ],
  ['at a second try', [type('5105\t1051\t0510\t5101\t'), { action: 'click', at: [9, 9] }, type(ROW)], {}],
])('four groups are a card %s', async (_, steps, place) => {
  expect(await purged(steps, place)).toEqual(CARD);
});

test.each([
  ['years', '2023\t2024\t2025\t2026', {}],
  ['in a spreadsheet', ROW, { app: 'LibreOffice Calc' }],
  ['in a spreadsheet on the web', ROW, { title: 'Budget - Google Sheets' }],
  ['under another label', ROW, { label: 'Price' }],
  ['a column', CARD.join('\n'), {}],
  ['the end of a longer row', `4200\t${ROW}`, {}],
  ['the start of a longer row', `${ROW}\t4200\t4300`, {}],
])('four groups are no card if they are %s', async (_, text, place) => {
  expect(await purged([type(text)], place)).toEqual([]);
});
