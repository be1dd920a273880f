// Programs that we did not write, whose trees are huge, misplaced or incomplete.
import { expect, test } from '../test-support/app/fixtures.ts';
import { frontWindowTitled, openCalc, openWriter } from '../test-support/desktop/office.ts';

test(
  'types two cells into an empty sheet, and Calc goes on answering',
  { tag: '@long' },
  async ({ desktop, operator }) => {
    const sheet = await openCalc(desktop);
    const agent = await operator();
    for (const text of ['hello\n', 'world\n']) {
      expect((await agent.do([{ action: 'type', text }])).block).toBeUndefined();
    }
    expect(await agent.look({ mode: 'text' })).toMatchObject({ source: 'tree', text: expect.stringMatching(/world/i) });
    await desktop.run('xdotool', 'key', 'ctrl+s');
    await expect.poll(sheet.saved, { timeout: 15_000 }).toMatch(/^hello\nworld\n$/i);
  },
);

test('reads a sheet by its addresses, and fills a cell far below', { tag: '@long' }, async ({ desktop, operator }) => {
  const rows = Array.from({ length: 120 }, (_, i) => `Item ${i + 1},,${i + 1}\n`);
  const sheet = await openCalc(desktop, { text: rows.join('') });
  const agent = await operator({ mode: 'text' });
  const { text } = await agent.look({ mode: 'text' });
  expect(text).toMatch(/^\[sheet .*\n\tA\tB\tC\n1\tItem 1\t\t1\n[^]*\n\[menus\] File \| Edit/);
  expect((await agent.look({ mode: 'text', cells: 'b99:c100' })).text).toMatch(/\n\tB\tC\n99\t\t99\n100\t\t100$/);

  const typed = await agent.do([
    { action: 'click', at: { text: 'B100' } },
    { action: 'type', text: '7\n' },
  ]);
  expect(typed.text).toContain('\n100\tItem 100\t7\t100\n');
  expect(typed.text).not.toContain('Item 1\t');
  await desktop.run('xdotool', 'key', 'ctrl+s');
  await expect.poll(sheet.saved, { timeout: 15_000 }).toContain('Item 100,7,100');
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
  // A grant or a mask for the app must cover its dialogs.
  expect((await agent.look({ mode: 'visual' })).front.app).toBe('LibreOffice Writer');
});
