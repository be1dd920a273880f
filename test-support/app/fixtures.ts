import { test as base, expect } from '@playwright/test';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Agent } from './agent.ts';
import { App, CLI } from './app.ts';
import { TestDesktop } from '../desktop/desktop.ts';
import { Person } from '../desktop/person.ts';

export const test = base.extend<{
  screen: { width: number; height: number; manager?: string };
  settings: object;
  desktop: TestDesktop;
  person: Person;
  app: App;
  /** Runs a `chaperone` command, and gives its exit status and what it printed. */
  cli: (
    ...args: (string | object)[]
  ) => Promise<{ code: number; stdout: string; stderr: string; json: ReturnType<typeof JSON.parse> }>;
  /** Connects one more client. */
  connect: (name?: string, env?: object) => Promise<Agent>;
  /** A client that the person has allowed to view. */
  viewer: (look?: object, name?: string) => Promise<Agent>;
  /** A client that the person has allowed to view and to operate, with a fresh frame. */
  operator: (look?: object, name?: string) => Promise<Agent>;
}>({
  screen: [{ width: 1280, height: 800 }, { option: true }],
  settings: [{}, { option: true }],

  async desktop({ screen }, use) {
    const desktop = await TestDesktop.start(screen);
    await use(desktop);
    await desktop.close();
  },
  async person({ desktop }, use) {
    const person = new Person(desktop.env.DISPLAY);
    await use(person);
    person.close();
  },
  async app({ desktop, person, settings }, use, info) {
    const app = await App.start(desktop, person, { settings });
    await use(app);
    if (info.status !== info.expectedStatus) await desktop.screenshot(info.outputPath('desktop.png'));
    await app.close();
  },
  async cli({ desktop }, use) {
    desktop.env.CHAPERONE_HOME ??= join(desktop.folder, 'chaperone');
    await use(async (...args) => {
      const words = args.map((arg) => (typeof arg === 'string' ? arg : JSON.stringify(arg)));
      const child = desktop.spawn(process.execPath, [CLI, ...words]);
      const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
      return { code, stdout, stderr, json: /^[{[]/.test(stdout) ? JSON.parse(stdout) : undefined };
    });
  },
  async connect({ desktop, app: _running }, use) {
    const agents: Agent[] = [];
    await use(async (name, env) => agents[agents.push(await Agent.connect(desktop, name, env)) - 1]);
    await Promise.all(agents.map((agent) => agent.close()));
  },
  async viewer({ app, connect }, use) {
    await use(async (look = {}, name) => {
      const agent = await connect(name);
      const call = agent.look({ task: 'Test the guards', ...look });
      await app.answer('Allow viewing');
      expect(await call).toMatchObject({ status: 'ok' });
      return agent;
    });
  },
  async operator({ app, viewer }, use) {
    await use(async (look = {}, name) => {
      const agent = await viewer(look, name);
      const call = agent.do([{ action: 'wait', ms: 0 }]);
      await app.answer('Allow operating');
      expect(await call).toMatchObject({ status: 'ok' });
      return agent;
    });
  },
});

export { expect };

/** A screen point as a target in an unscaled frame of the whole screen. */
export const xy = ({ x, y }: { x: number; y: number }) => [x, y];
