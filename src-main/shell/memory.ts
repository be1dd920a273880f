import { app } from 'electron';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Controls } from '../supervisor/controls.ts';

/** No call has come for this long, so a model is thinking. */
const THINKING_MS = 250;

/** Leaves out what would be a large part of the idle app. Call it before Electron is ready. */
export function spareMemory(): void {
  // Our windows are small, and need no GPU process.
  app.disableHardwareAcceleration();
  // The rest has been measured on Linux alone.
  if (process.platform !== 'linux') return;
  // Our pages load nothing from a network.
  app.commandLine.appendSwitch('enable-features', 'NetworkServiceInProcess2');
  if (process.env.GDK_GL !== undefined) return;
  // GTK would load the graphics driver as it starts. The apps that a task opens must not inherit this.
  process.env.GDK_GL = 'disable';
  app.once('ready', () => delete process.env.GDK_GL);
}

/**
 * Collects garbage while the model thinks. By default V8 lets a small heap grow by less than one picture, so it would
 * collect in the middle of every call.
 */
export function collectBetweenCalls(controls: Pick<Controls, 'subscribe'>): void {
  setFlagsFromString('--expose-gc --heap-growing-percent=300');
  const collect = runInNewContext('gc') as () => void;
  let timer: NodeJS.Timeout | undefined;
  controls.subscribe(({ type }) => {
    if (type === 'replied' || type === 'call-started' || type === 'frame') clearTimeout(timer);
    if (type === 'replied') timer = setTimeout(() => collect(), THINKING_MS).unref();
  });
}
