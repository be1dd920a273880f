// Plays a recipe for rows on the simulated form, with a person who answers as a test says.
import type { RowsPlayer } from '../../src-main/runs/rows/rows-player.ts';
import { openSheet } from '../../src-main/runs/rows/sheet.ts';

const click = (text: string) => ({ action: 'click', at: { text } });
export const ENTER = [
  click('Name'),
  { action: 'type', text: '{{name}}' },
  click('Count'),
  { action: 'type', text: '{{count}}' },
];
export const SEND = click('Send');

export const peopleCsv = (rows: number) =>
  ['name,count', ...Array.from({ length: rows }, (_, at) => `Guest ${at + 1}a,${(at % 3) + 1}`)].join('\n');

/** `answer` gives true, false, "all" or "stop" for each prompt that is no grant. Those prompts are `asked`. */
export async function playRows(
  world,
  player: RowsPlayer,
  {
    csv,
    steps = [...ENTER, SEND],
    inputs = ['name', 'count'],
    name = 'Invite',
    answer = (_prompt) => 'all',
    ...options
  },
) {
  const sheet = openSheet({ source: JSON.stringify({ name, inputs, steps }), values: {} }, Buffer.from(csv));
  const [prompts, state] = [[], { isOver: false }];
  const playing = player.play(sheet, options);
  void playing.catch(() => {}).finally(() => (state.isOver = true));
  while (!state.isOver) {
    await world.clock.advance(200);
    const prompt = world.prompt();
    if (!prompt) continue;
    prompts.push(prompt);
    const given = ['view', 'operate'].includes(prompt.kind) || answer(prompt);
    if (given === 'stop') world.controls.stop();
    else await world.answer(given !== false, given === 'all' ? { reach: 'rows' } : {});
  }
  return { ...(await playing), prompts, asked: prompts.filter(({ kind }) => kind !== 'view' && kind !== 'operate') };
}
