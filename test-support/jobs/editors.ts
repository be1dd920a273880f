// The jobs in text editors.
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from '../app/fixtures.ts';
import { openMousepad } from '../desktop/apps.ts';
import { until } from '../desktop/desktop.ts';
import { openFeatherPad, openTextEditor } from '../desktop/office.ts';
import { choose, click, fill, key, opens, pick, type Hands, type Job } from './job.ts';

const textWith = (fruit: string) => `${fruit} 하나, ${fruit} 둘\n배 셋\n`;

const replacing = (name: string, open, steps: (from: string, to: string) => object[]): Job => ({
  name: `${name}: find and replace in Korean, save`,
  most: 2,
  async setUp(desktop, round) {
    const data = {
      from: pick(round, '사과', '복숭아', 'lemon'),
      to: pick(round, '포도', '참외 반', 'kiwi #2', '딸기'),
    };
    const { id, saved, close } = await open(desktop, { text: textWith(data.from) });
    async function work({ look, act }: Hands) {
      expect(await look({ until: { text: `${data.from} 둘` } })).toContain(`${data.from} 둘`);
      await act(...steps(data.from, data.to), key('mod+s'));
    }
    return { id, data, close, work, check: () => expect.poll(saved).toBe(textWith(data.to)) };
  },
});

export const featherPad = replacing('FeatherPad', openFeatherPad, (from, to) => [
  click('Replace', 'button'),
  fill('Find:', from),
  fill('Replace with', to),
  click('Replace all'),
]);

export const textEditor = replacing('gnome-text-editor', openTextEditor, (from, to) => [
  key('mod+h'),
  fill('Search', from, 'field'),
  fill('Replace', to, 'field'),
  click('Replace All'),
]);

export const mousepad: Job = {
  name: 'Mousepad: open a file, fill it, save it over another',
  most: 2,
  async setUp(desktop, round) {
    const folder = mkdtempSync(join(desktop.env.HOME, 'notes-'));
    const data = {
      empty: join(folder, pick(round, '새 메모.txt', 'draft 2.txt')),
      old: join(folder, pick(round, 'old.txt', '지난 글.txt', 'was here.txt')),
      text: textWith(pick(round, '사과', '복숭아', 'lemon', '참외')),
    };
    writeFileSync(data.empty, '');
    writeFileSync(data.old, 'old');
    // The job starts Mousepad the first time. Later its window stands ready, so that it can be moved.
    const running = round > 0 ? await openMousepad(desktop, { server: true }) : undefined;
    return {
      id: running?.id,
      data,
      // The app's own question about replacing the file asks nothing more.
      prompts: ['overwrite'],
      async work({ look, act }) {
        await look();
        await act(
          { action: 'open', file: data.empty, app: 'Mousepad' },
          fill(undefined, data.text),
          key('mod+shift+s'),
          choose(data.old),
          click('Replace', 'button', opens(basename(data.old))),
        );
      },
      check: () => expect.poll(() => readFileSync(data.old, 'utf8')).toBe(data.text),
      async close() {
        await (running ? running.close() : desktop.run('wmctrl', '-c', 'Mousepad'));
        await until('Mousepad to close', async () => !(await desktop.run('wmctrl', '-l')).includes('Mousepad'));
      },
    };
  },
};
