// Programs that we did not write, whose trees are huge, misplaced or incomplete.
import { expect, test } from '../test-support/app/fixtures.ts';
import { frontWindowTitled, openCalc, openWriter } from '../test-support/desktop/office.ts';

test('types two cells into an empty sheet, and Calc goes on answering', async ({ desktop, operator }) => {
  const sheet = await openCalc(desktop);
  const agent = await operator();
  for (const text of ['hello\n', 'world\n']) {
    expect((await agent.do([{ action: 'type', text }])).block).toBeUndefined();
  }
  expect(await agent.look({ mode: 'text' })).toMatchObject({ source: 'tree', text: expect.stringMatching(/world/i) });
  await desktop.run('xdotool', 'key', 'ctrl+s');
  await expect.poll(sheet.saved, { timeout: 15_000 }).toMatch(/^hello\nworld\n$/i);
});

test('presses the button that was named in a second Writer window', async ({ desktop, operator }) => {
  await openWriter(desktop);
  const agent = await operator();
  await agent.do([{ action: 'key', key: 'mod+n' }]);
  await frontWindowTitled(desktop, 'Untitled 1');
  await agent.look({ mode: 'text' });
  const { steps } = await agent.do([{ action: 'click', at: { text: 'Export Directly as PDF' } }]);
  expect(steps[0].hit).toContain('Export Directly as PDF');
  await frontWindowTitled(desktop, 'Export');
});
