// Runs a whole job as an agent would, and counts what it costs the model and the person.
import { expect, test } from '../app/fixtures.ts';
import type { Agent } from '../app/agent.ts';
import type { App } from '../app/app.ts';
import { until, type TestDesktop } from '../desktop/desktop.ts';

export const click = (text: string, role?: string, more = {}) => ({ action: 'click', at: { text, role }, ...more });
export const key = (chord: string, more = {}) => ({ action: 'key', key: chord, ...more });
export const fill = (label: string | undefined, text: string, role?: string) => ({
  action: 'fill',
  at: label && { text: label, role },
  text,
});
export const choose = (file: string) => ({ action: 'choose', file });
export const opens = (title: string) => ({ expect: { title }, timeoutMs: 30_000 });

/** What a job may do: each call must succeed, and gives no picture. */
export interface Hands {
  look(request?: object): Promise<string>;
  act(...steps: object[]): Promise<string>;
}

/** A program that stands ready for a job. */
export interface Scene {
  /** Its window, unless the job opens that itself. */
  id?: string;
  /** All that differs from one time to the next, and that a recipe of the job must therefore take as inputs. */
  data: Record<string, string>;
  /** Words of each prompt that is to come, in order. */
  prompts?: string[];
  work(this: void, hands: Hands): Promise<unknown>;
  /** Judges the job on the disk or at a server. */
  check(this: void): Promise<unknown>;
  close(this: void): Promise<unknown>;
}

export interface Job {
  name: string;
  /** How many calls it may take. */
  most: number;
  /** Each `round`, from 0, has other data. */
  setUp(desktop: TestDesktop, round: number): Promise<Scene>;
}

/** One of these for each round, in turn. */
export const pick = <T>(round: number, ...choices: T[]): T => choices[round % choices.length];

/** Where a window stands in a later round. Each keeps a whole toolbar in view. */
export const boundsIn = (round: number) => ({
  x: 10 + ((round * 13) % 60),
  y: 30 + ((round * 17) % 40),
  width: 1020 + ((round * 37) % 180),
  height: 570 + ((round * 53) % 140),
});

export async function moveWindow(desktop: TestDesktop, id: string, round: number) {
  const { x, y, width, height } = boundsIn(round);
  await desktop.run('wmctrl', '-ir', id, '-b', 'remove,maximized_vert,maximized_horz');
  await until('the window to take its size', async () => {
    await desktop.run('wmctrl', '-ir', id, '-e', `0,${x},${y},${width},${height}`);
    return (await desktop.run('xdotool', 'getwindowgeometry', id)).includes(`${width}x${height}`);
  });
}

/**
 * Confirms each prompt until the call has ended, remembers whatever can be remembered, and adds their words to `asked`.
 * `spent` gains the call's time, less that for which a prompt stood open.
 */
export async function confirmEach(app: App, call: Promise<unknown>, asked: string[], spent = { ms: 0 }) {
  let isOver = false;
  const start = performance.now();
  const end = () => {
    isOver = true;
    spent.ms += performance.now() - start;
  };
  void call.then(end, end);
  const offered = async () =>
    (await app.find('prompt')?.getByRole('button', { name: 'Confirm' }).elementHandles())?.[0];
  for (;;) {
    const button = await until('a prompt, or the end', () => isOver || offered(), 150_000);
    if (button === true) return call;
    const shownAt = performance.now();
    await app.button('prompt', 'Confirm');
    const prompt = app.find('prompt')!;
    asked.push((await prompt.locator('body').innerText()).replaceAll(/\s+/g, ' '));
    const remember = prompt.getByText(/^Remember/);
    if ((await remember.count()) > 0) await app.click(remember);
    await app.answer('Confirm');
    spent.ms -= performance.now() - shownAt;
    await until('the prompt to close', () => button.evaluate((node) => !node.isConnected).catch(() => true));
  }
}

/** Does a job within `most` calls, and prints its counts. `prompts` has words of each prompt that is to come, in order. */
export async function doJob(
  app: App,
  agent: Agent,
  { most, prompts = [] }: { most: number; prompts?: string[] },
  work: (hands: Hands) => Promise<unknown>,
) {
  const [asked, before, spent] = [[] as string[], { ...agent.used }, { ms: 0 }];
  let characters = 0;
  async function textOf(call) {
    const result = await confirmEach(app, call, asked, spent);
    expect(result.block, result.text).toBeUndefined();
    characters += JSON.stringify(result).length;
    return result.text;
  }
  await work({
    look: (request) => textOf(agent.look({ mode: 'text', ...request })),
    act: (...steps) => textOf(agent.do(steps)),
  });
  const calls = agent.used.calls - before.calls;
  const counts = `${calls} calls, ${characters} characters, ${asked.length} prompts`;
  console.log(`${test.info().title}: ${counts}, ${(spent.ms / 1000).toFixed(1)} s in the tool`);
  expect(calls).toBeLessThanOrEqual(most);
  expect(agent.used.pictures).toBe(before.pictures);
  expect(asked).toEqual(prompts.map((words) => expect.stringContaining(words)));
}
