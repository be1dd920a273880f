// The app as a user runs it. A debugger answers its two prompts and then leaves, since it would copy every picture.
import { chromium } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Size } from '../../../src-shared/geometry.ts';
import { Agent } from '../../../test-support/app/agent.ts';
import { ELECTRON, ROOT } from '../../../test-support/app/app.ts';
import { centreOf } from '../../../test-support/desktop/apps.ts';
import { CHROMIUM_FLAGS, TestDesktop, until } from '../../../test-support/desktop/desktop.ts';
import { Person } from '../../../test-support/desktop/person.ts';

export async function onDesktop<T>(screen: Size | undefined, play: (desktop: TestDesktop) => Promise<T>) {
  const desktop = await TestDesktop.start(screen);
  desktop.env.CHAPERONE_HOME = join(desktop.folder, 'chaperone');
  try {
    return await play(desktop);
  } finally {
    await desktop.close();
  }
}

export const startApp = (desktop: TestDesktop, ...args: string[]) =>
  desktop.spawn(ELECTRON, [ROOT, ...CHROMIUM_FLAGS, '--background', ...args]);

/** Starts the app, and an MCP client that may view and operate. */
export async function startOperator(desktop: TestDesktop) {
  const app = startApp(desktop, '--remote-debugging-port=0');
  const portFile = join(desktop.env.CHAPERONE_HOME, 'chromium/DevToolsActivePort');
  const port = await until('the app', () => readFileSync(portFile, 'utf8').split('\n')[0]);
  const debugging = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const person = new Person(desktop.env.DISPLAY);
  const press = async (name: string) => {
    const point = await until(`the ${name} button`, async () => {
      const pages = debugging.contexts()[0].pages();
      const button = pages.find((page) => page.url().endsWith('#prompt')).getByRole('button', { name, exact: true });
      return (await button.isEnabled({ timeout: 500 })) && centreOf(button);
    });
    person.click(point);
  };
  const agent = await Agent.connect(desktop, 'Benchmark');
  await Promise.all([agent.look({ mode: 'visual' }), press('Allow viewing')]);
  await Promise.all([agent.do([{ action: 'wait', ms: 0 }]), press('Allow operating')]);
  person.close();
  await debugging.close();
  return { app, agent };
}
