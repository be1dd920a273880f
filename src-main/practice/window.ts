import { app, BrowserWindow, screen } from 'electron';
import { join } from 'node:path';
import { root } from '../self.ts';
import { confinePages, PAGE_URL, servePages } from '../page-sandbox.ts';
import { CHECK, SHOWN, STAGE } from './flag.ts';

/** At the left, so that the live view has room beside it and covers nothing that a model must see. */
function stagePlace(): Electron.BrowserWindowConstructorOptions {
  const { x, y } = screen.getPrimaryDisplay().workArea;
  return { x: x + 24, y: y + 48, width: 800, height: 560, useContentSize: true };
}

/**
 * The practice window's process. It has no supervisor, socket or preload, so to the guards it is an app like any other
 * and a task gains nothing by operating it.
 */
export function runPractice(): void {
  app.setName('Chaperone Practice');
  app.disableHardwareAcceleration();
  confinePages();
  // Its input closes when the app that started it ends, however that happens.
  process.stdin.on('end', () => app.exit()).resume();

  void app.whenReady().then(async () => {
    app.setAccessibilitySupportEnabled(true);
    servePages(join(root, 'out/renderer'));
    const stage = process.argv.find((word) => word.startsWith(STAGE))?.slice(STAGE.length);
    const isCheck = process.argv.includes(CHECK);
    const window = new BrowserWindow({
      ...(stage ? stagePlace() : { width: 480, height: isCheck ? 640 : 400 }),
      show: false,
      resizable: false,
      icon: join(root, 'assets/icon-256.png'),
      webPreferences: { sandbox: true, devTools: false, spellcheck: false },
    });
    window.once('ready-to-show', () => {
      window.show();
      app.focus({ steal: true });
      console.log(SHOWN);
    });
    window.webContents.on('console-message', ({ message }) => console.log(message));
    window.webContents.on('render-process-gone', () => app.exit(1));
    const letter = `practice.html#${app.commandLine.getSwitchValue('language')}`;
    const page = stage ? `stage.html#${stage}` : isCheck ? 'check.html' : letter;
    await window.loadURL(new URL(page, PAGE_URL).href);
  });
}
