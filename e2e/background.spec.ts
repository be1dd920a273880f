// Real programs are operated behind a window in which the person types throughout.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { allowAll } from '../test-support/app/allow-all.ts';
import { expect, test } from '../test-support/app/fixtures.ts';
import { frontWindowOf, GTK_APP, openChromium, openMousepad } from '../test-support/desktop/apps.ts';
import { openCalc, openFeatherPad, openTextEditor, openWriter } from '../test-support/desktop/office.ts';

const KOREAN = '안녕하세요, 닭갈비 é😀';
const LINES = Array.from({ length: 200 }, (_, line) => `Line ${line}`).join('\n');
const click = (text: string, more = {}) => ({ action: 'click', at: { text, ...more } });
const fill = (text: string, label?: string) => ({ action: 'fill', text, at: label && { text: label } });
const type = (text: string) => ({ action: 'type', text });
const key = (chord: string) => ({ action: 'key', key: chord });
const select = (label: string, option: string) => ({ action: 'select', at: { text: label }, option });
const scroll = (direction: string) => ({ action: 'scroll', direction });
const FILE_SAVE = [click('File'), click('Save', { role: 'menuitem' })];

/** The person's own editor covers the screen. The function that it gives checks all that was to stay theirs. */
async function sitDown(desktop, person) {
  const theirs = await openMousepad(desktop, { name: 'theirs.txt' });
  await desktop.run('wmctrl', '-ir', theirs.id, '-b', 'add,maximized_vert,maximized_horz');
  desktop.spawn('xclip', ['-selection', 'clipboard', '-quiet']).stdin.end('their clipboard');
  return async (work: () => Promise<unknown>, keys: number) => {
    await desktop.run('xdotool', 'windowactivate', '--sync', theirs.id);
    const [pointer, before] = [person.pointer(), theirs.saved()];
    const working = work();
    const typed = await person.typeThroughout(working, keys);
    await working;
    expect([await desktop.run('xdotool', 'getwindowfocus'), person.pointer()]).toEqual([theirs.id, pointer]);
    expect(await desktop.run('xclip', '-selection', 'clipboard', '-o')).toBe('their clipboard');
    person.press('Control_L', 's');
    await expect.poll(theirs.saved, { timeout: 15_000 }).toBe(before + typed);
  };
}

test('a covered editor is filled and saved beside the person, under the guards', async ({
  desktop,
  app,
  person,
  viewer,
}) => {
  const editor = await openMousepad(desktop);
  const whileTyping = await sitDown(desktop, person);
  const agent = await viewer({ window: editor.id, background: true });
  const asking = agent.do([{ action: 'wait', ms: 0 }]);
  await expect((await app.window('prompt')).locator('body')).toContainText(/in the background.*Only in “Mousepad”/s);
  await app.answer('Allow operating');
  await asking;

  await whileTyping(async () => {
    expect((await agent.do([fill(KOREAN), ...FILE_SAVE])).steps.map(({ state }) => state)).toEqual([
      'verified',
      'sent',
      'sent',
    ]);
    await expect.poll(editor.saved).toBe(KOREAN);
    const refused = await agent.do([{ ...click('File'), button: 'right' }]);
    expect(refused).toMatchObject({ block: { reason: 'needs-foreground' }, steps: [{ state: 'not-run' }] });
  }, 50);

  const waiting = agent.do([type('!'), key('mod+s'), { action: 'wait', ms: 20_000 }]);
  await expect.poll(editor.saved).toBe(`${KOREAN}!`);
  // A switcher that has yet to take the keyboard would miss the release of Alt.
  person.keyDown('Alt_L');
  person.press('Tab');
  await sleep(1_000);
  person.keyUp('Alt_L');
  expect((await waiting).block?.reason).toBe('user-active');
});

test(
  'two tasks work in two apps, and Confirm, Stop and the history apply',
  { tag: '@long' },
  async ({ desktop, app, person, cli, operator }) => {
    const editor = await openMousepad(desktop);
    const web = await openChromium(
      desktop,
      `<label>Note <input id=q></label> <button onclick="out.value++">Delete account</button> <output id=out>0</output>`,
      { accessibility: true },
    );
    const whileTyping = await sitDown(desktop, person);
    const writer = await operator({ task: 'Write', window: editor.id, background: true }, 'Writer');
    const surfer = await operator({ task: 'Surf', window: web.id, background: true }, 'Surfer');
    const [note, deletions] = ['q', 'out'].map((id) => () => web.page.evaluate(`${id}.value`));

    await test.step('side by side', () =>
      whileTyping(async () => {
        const results = await Promise.all([writer.do([type(LINES), key('mod+s')]), surfer.do([fill(KOREAN, 'Note')])]);
        expect(results.map(({ status }) => status)).toEqual(['ok', 'ok']);
        await expect.poll(editor.saved).toBe(LINES);
        expect(await note()).toBe(KOREAN);
        expect((await surfer.do([{ action: 'focus', window: editor.id }, type('x')])).block.reason).toBe('busy');
      }, 100));

    await test.step('Confirm', async () => {
      await surfer.look({ window: web.id, background: true });
      const call = surfer.do([click('Delete account')]);
      await expect((await app.window('prompt')).locator('body')).toContainText('Delete account');
      expect(await deletions()).toBe('0');
      await app.answer('Confirm');
      expect((await call).status).toBe('ok');
      expect(await deletions()).toBe('1');
    });

    await test.step('a Confirm is void once the button is another', async () => {
      const call = surfer.do([{ action: 'click', at: { text: 'Delete account' } }]);
      await app.button('prompt', 'Confirm');
      await web.page.evaluate(`document.querySelector('button').textContent = 'Delete accounts'`);
      await app.answer('Confirm');
      expect([(await call).block.reason, await deletions()]).toEqual(['target-moved', '1']);
    });

    await test.step('Stop', async () => {
      const call = surfer.do([fill('', 'Note'), ...Array(50).fill({ ...key('a'), repeat: 20 })]);
      await expect.poll(note).toMatch(/^a/);
      person.press('Control_L', 'Alt_L', 'Escape');
      expect((await call).block.reason).toBe('stopped');
      expect((await note()).length).toBeLessThan(1_000);
    });

    const { id } = (await cli('history', '--json')).json.find(({ goal }) => goal === 'Surf');
    expect((await cli('history', 'show', id)).stdout).toMatch(
      /operating “Chromium[^”]*” in the background.*Verified +Fill.*You confirmed.*Click “Delete account/s,
    );
  },
);

for (const manager of ['openbox', 'xfwm4']) {
  test.describe(manager, { tag: '@long' }, () => {
    test.use({ screen: { width: 1280, height: 800, manager } });
    test.setTimeout(420_000);

    test("each toolkit does what docs/background.md says, and none of the person's 1,000 keys is lost", async ({
      desktop,
      app,
      person,
      operator,
    }) => {
      const gtk3 = await openMousepad(desktop);
      const form = desktop.spawn('/usr/bin/python3', [GTK_APP.replace('gtk-app', 'gtk-form')]);
      const formId = await frontWindowOf(desktop, form.pid);
      const gtk4 = await openTextEditor(desktop);
      const qt = await openFeatherPad(desktop);
      const calc = await openCalc(desktop, { text: 'a,b\n1,2\n' });
      const writer = await openWriter(desktop);
      const web = await openChromium(
        desktop,
        `<form onsubmit="out.textContent = 'Found ' + q.value; return false"><label>Search <input id=q type=search value=old></label></form>
        <label><input id=a type=checkbox> Express</label> <label>Size <select id=s><option>S<option>M<option>L</select></label>
        <button onclick="out.textContent = 'Opening hours'">Show details</button><label>Notes <textarea id=notes></textarea></label><p id=out></p><div style="height: 3000px"></div>`,
        { accessibility: true },
      );
      const whileTyping = await sitDown(desktop, person);
      const agent = await operator({ window: gtk3.id, background: true });

      /** Gives the steps' states, or the block's reason. */
      async function inWindow(window: string, ...steps) {
        expect((await agent.look({ window, background: true, mode: 'text' })).source).toBe('tree');
        const { block, steps: results, limits = [] } = await agent.do(steps);
        // The third block in a row would hold every later call.
        expect(block?.handsOff).toBeUndefined();
        expect(limits.join()).not.toContain('ignored');
        return block ? `${block.reason}: ${block.next}` : results.map(({ state }) => state).join(' ');
      }
      const NEEDS_FOREGROUND = /^needs-foreground/;
      for (const id of [formId, gtk4.id, qt.id, calc.id, writer.id, web.id]) {
        await allowAll(app, inWindow(id, { action: 'wait', ms: 0 }));
      }

      await whileTyping(async () => {
        await test.step('a covered window gives its own pixels', async () => {
          const words = { Document: gtk3, Open: gtk4, Options: qt, Sheet: calc, Express: web };
          for (const [word, { id }] of Object.entries(words)) {
            const { text, block } = await agent.look({ window: id, background: true, mode: 'text', source: 'ocr' });
            expect(block).toBeUndefined();
            expect(text).toContain(word);
            expect(text).not.toMatch(/theirs|ahov/);
          }
        });
        for (const [name, editor] of Object.entries({ gtk3, qt })) {
          await test.step(name, async () => {
            expect(await inWindow(editor.id, fill(KOREAN), ...FILE_SAVE)).toBe('verified sent sent');
            await expect.poll(() => editor.saved().trim()).toBe(KOREAN);
            const moves = [key('mod+home'), scroll('down'), scroll('up')];
            expect(await inWindow(editor.id, type(`끝\n${LINES}`), ...moves, key('mod+s'))).toBe(
              'verified sent sent sent sent',
            );
            await expect.poll(editor.saved).toContain(`끝\n${LINES}`);
          });
        }
        await test.step('a GTK 3 form', async () => {
          expect(await inWindow(formId, fill(KOREAN, 'Name'), fill('30', 'Volume'), select('Country', 'Guinea'))).toBe(
            'verified verified verified',
          );
        });
        await test.step('gtk4', async () => {
          expect(await inWindow(gtk4.id, fill(KOREAN), type(' 끝'), key('mod+s'))).toBe('verified verified sent');
          await expect.poll(gtk4.saved).toBe(`${KOREAN} 끝\n`);
          expect(await inWindow(gtk4.id, key('left'))).toMatch(NEEDS_FOREGROUND);
          expect(await inWindow(gtk4.id, scroll('down'))).toMatch(NEEDS_FOREGROUND);
          expect(await inWindow(gtk4.id, key('return'), type('!'), key('mod+s'))).toBe('sent verified sent');
          await expect.poll(gtk4.saved).toBe(`${KOREAN} 끝\n!\n`);
          expect(await inWindow(gtk4.id, click('Menu'))).toMatch(NEEDS_FOREGROUND);
        });
        await test.step('LibreOffice', async () => {
          expect(await inWindow(calc.id, fill('닭갈비\t7\n만두\t8', 'A3'), ...FILE_SAVE)).toBe('verified sent sent');
          await expect.poll(calc.saved, { timeout: 15_000 }).toBe('a,b\n1,2\n닭갈비,7\n만두,8\n');
          expect(await inWindow(writer.id, fill(KOREAN), type(' 끝'), key('mod+s'))).toBe('verified verified sent');
          await expect.poll(writer.saved, { timeout: 15_000 }).toBe(`${KOREAN} 끝\n`);
        });
        await test.step('buttons and scrolling', async () => {
          // Each paragraph is a field of its own, so only the file shows the whole text.
          const lines = `\n${LINES.slice(0, LINES.indexOf('\nLine 75'))}`;
          expect(await inWindow(writer.id, click('Bold'), type(lines), scroll('up'), key('mod+s'))).not.toContain(':');
          await expect.poll(writer.saved).toBe(`${KOREAN} 끝${lines}\n`);
          expect(await inWindow(qt.id, { ...click('Undo', { role: 'button' }), expect: { title: '*' } })).toBe(
            'verified',
          );
          expect(await inWindow(qt.id, click('Redo', { role: 'button' }))).toBe('sent');
          expect(await inWindow(writer.id, select('Preformatted Text', 'Heading 1'))).toMatch(NEEDS_FOREGROUND);
        });
        await test.step('Chromium', async () => {
          const show = { ...click('Show details'), expect: { text: 'Opening hours' } };
          expect(await inWindow(web.id, click('Express'), select('Size', 'L'), show)).toBe(
            'verified verified verified',
          );
          const search = { ...key('return'), expect: { text: 'Found' } };
          expect(await inWindow(web.id, fill(KOREAN, 'Search'), search, scroll('down'))).toBe('verified verified sent');
          const state = () => web.page.evaluate('[out.textContent, a.checked, s.value, scrollY > 0]');
          await expect.poll(state).toEqual([`Found ${KOREAN}`, true, 'L', true]);
          expect(await inWindow(web.id, fill('one\ntwo', 'Notes'))).toMatch(NEEDS_FOREGROUND);
          expect(await inWindow(web.id, click('Notes'), type(`${KOREAN}\n끝`))).toBe('verified verified');
          expect(await web.page.evaluate('notes.value')).toBe(`${KOREAN}\n끝`);
          expect(await inWindow(web.id, click('Chromium', { role: 'button' }))).toMatch(NEEDS_FOREGROUND);
        });
        expect(await inWindow(qt.id, click('File'), click('Save As'))).toMatch(NEEDS_FOREGROUND);
      }, 1_000);

      await test.step('once they pause, dialogs and new apps come up, and the keyboard stays theirs', async () => {
        const theirs = await desktop.run('xdotool', 'getwindowfocus');
        for (const [name, { id }] of Object.entries({ gtk3, qt, writer })) {
          const file = join(desktop.folder, `${name} 사본.txt`);
          const saving = inWindow(id, click('File'), click('Save As'), { action: 'choose', file });
          await allowAll(app, saving);
          expect(await saving).toBe('sent sent verified');
          await expect.poll(() => readFileSync(file, 'utf8')).toContain('Line 50');
        }
        expect(await inWindow(gtk4.id, { ...click('New tab'), expect: { title: 'New Document' } })).toBe('verified');
        const preferences = inWindow(qt.id, click('Options'), click('Preferences'), select('North', 'South'));
        await allowAll(app, preferences);
        expect(await preferences).toMatch(NEEDS_FOREGROUND);
        const sum = [...'12+30'].map((digit) => click(digit));
        const opening = inWindow(gtk3.id, { action: 'open', app: 'Galculator' }, ...sum, {
          ...click('='),
          expect: { text: '42' },
        });
        await allowAll(app, opening);
        expect(await opening).toMatch(/^verified (sent ){5}verified$/);
        expect(await desktop.run('xdotool', 'getwindowfocus')).toBe(theirs);
      });
    });
  });
}
