import { Agent } from './agent.ts';
import { App } from './app.ts';
import { TestDesktop } from '../desktop/desktop.ts';
import { Person } from '../desktop/person.ts';

/** A desktop, a person and the app, for the commands that run outside Playwright Test. */
export async function onStage(options: { screen?: { width: number; height: number }; settings?: object }, play) {
  const desktop = await TestDesktop.start(options.screen);
  const person = new Person(desktop.env.DISPLAY);
  const app = await App.start(desktop, person, { settings: options.settings });
  const agents: Agent[] = [];
  async function operator(name = 'Benchmark') {
    const agent = await Agent.connect(desktop, name);
    agents.push(agent);
    await Promise.all([agent.look({ task: name, mode: 'visual' }), app.answer('Allow viewing')]);
    await Promise.all([agent.do([{ action: 'wait', ms: 0 }]), app.answer('Allow operating')]);
    return agent;
  }
  try {
    return await play({ desktop, person, app, operator });
  } finally {
    await Promise.all(agents.map((agent) => agent.close()));
    await app.close();
    person.close();
    await desktop.close();
  }
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
