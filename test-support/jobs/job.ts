// Runs a whole job as an agent would, and counts what it costs the model and the person.
import { expect, test } from '../app/fixtures.ts';
import type { Agent } from '../app/agent.ts';
import type { App } from '../app/app.ts';
import { until } from '../desktop/desktop.ts';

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

/** Confirms each prompt until the call has ended, remembers whatever can be remembered, and adds their words to `asked`. */
async function confirmAll(app: App, call: Promise<unknown>, asked: string[]) {
  let isOver = false;
  void call.catch(() => {}).finally(() => (isOver = true));
  const offered = async () =>
    (await app.find('prompt')?.getByRole('button', { name: 'Confirm' }).elementHandles())?.[0];
  for (;;) {
    const button = await until('a prompt, or the end', () => isOver || offered(), 150_000);
    if (button === true) return call;
    await app.button('prompt', 'Confirm');
    const prompt = app.find('prompt')!;
    asked.push((await prompt.locator('body').innerText()).replaceAll(/\s+/g, ' '));
    const remember = prompt.getByText(/^Remember/);
    if ((await remember.count()) > 0) await app.click(remember);
    await app.answer('Confirm');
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
  const [asked, before, start] = [[] as string[], { ...agent.used }, performance.now()];
  let characters = 0;
  async function textOf(call) {
    const result = await confirmAll(app, call, asked);
    expect(result.block, result.text).toBeUndefined();
    characters += JSON.stringify(result).length;
    return result.text;
  }
  await work({
    look: (request) => textOf(agent.look({ mode: 'text', ...request })),
    act: (...steps) => textOf(agent.do(steps)),
  });
  const calls = agent.used.calls - before.calls;
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(`${test.info().title}: ${calls} calls, ${characters} characters, ${asked.length} prompts, ${seconds} s`);
  expect(calls).toBeLessThanOrEqual(most);
  expect(agent.used.pictures).toBe(before.pictures);
  expect(asked).toEqual(prompts.map((words) => expect.stringContaining(words)));
}
