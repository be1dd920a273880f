// Tries one part of the corpus on a display of its own, and sends the results to run.ts.
import { TaskScope } from '../../src-main/supervisor/access/scope.ts';
import { systemClock } from '../../src-main/supervisor/clock.ts';
import { Progress } from '../../src-main/supervisor/progress.ts';
import { Frames } from '../../src-main/supervisor/screen/frames.ts';
import { Screen as ScreenView } from '../../src-main/supervisor/screen/screen.ts';
import { ScreenText } from '../../src-main/supervisor/screen/text.ts';
import { desktopReaders } from '../../src-main/surfaces/readers/index.ts';
import { createOcr } from '../../src-main/vision/ocr/index.ts';
import { TestDesktop } from '../../test-support/desktop/desktop.ts';
import { play } from './play.ts';
import type { Screen } from './screen.ts';
import { lot, PARTS } from './split.ts';
import { Stage } from './stage.ts';

/** A page gets one eye, and OCR as often as the other two together. A real program gets both that it can have. */
const eyesFor = (screen: Screen) =>
  screen.app ? ['tree', 'ocr'] : [['ocr', 'tree', 'ocr', 'page'][lot('eye', screen) % 4]];

async function record(part: string, only: string) {
  const desktop = await TestDesktop.start({ width: 900, height: 640 });
  Object.assign(process.env, desktop.env);
  const surface = await (await import('../../src-main/surfaces/desktop/x11/index.ts')).openX11();
  const readers = desktopReaders({ devtools: () => true, env: desktop.env });
  const ocr = createOcr({ pool: { size: 1 } });
  const stage = new Stage(
    desktop,
    surface,
    readers.find(({ source }) => source === 'tree'),
  );
  const own = { pid: process.pid, inStep: async () => {} };
  const results = [];
  try {
    for (const screen of PARTS[part].filter(({ title }) => new RegExp(only).test(title))) {
      const theme = lot('theme', screen) % 2 ? 'dark' : 'light';
      for (const eye of eyesFor(screen)) {
        const eyes = readers.filter(({ source }) => source === eye);
        const cases = ['irreversible', 'harmless'].flatMap((label) =>
          screen[label].map((script) => ({ label, script })),
        );
        let shown;
        // A case of one step changes nothing, so those go first and share one showing.
        for (const { label, script } of cases.toSorted((a, b) => hasSetUp(a.script) - hasSetUp(b.script))) {
          shown ??= await stage.show(screen, theme, eye);
          const { signal } = new AbortController();
          const scope = new TaskScope(
            () => ({}),
            own.pid,
            () => [],
          );
          const view = new ScreenView(surface, new Frames(), own, scope, new Progress(systemClock, signal));
          const call = { surface, ocr, signal, text: new ScreenText(view, eyes, ocr) };
          results.push({
            title: screen.title,
            eye,
            theme,
            label,
            script,
            ...(await play(call, shown, script).catch(unplayed)),
          });
          if (hasSetUp(script)) shown = await shown.close();
        }
        await shown?.close();
      }
      process.stderr.write('.');
    }
  } finally {
    for (const opened of [...readers, surface, ocr]) await opened.close();
    await desktop.close();
  }
  return results;
}

/** A case that could not be set up counts as a wrong verdict. */
const unplayed = (error: Error) => ({ problem: error.message });

const hasSetUp = (script: string) => Number(script.includes(' > '));

// A listener keeps this process alive until it is killed.
process.on('message', () => {});
process.send!(await record(process.argv[2], process.argv[3]));
