import type { App } from './app.ts';

/** Presses "Try it" and answers its prompts. Returns each step as the live view showed it at the end. */
export async function tryIt(app: App, show = async (_name: string, _what: string) => {}) {
  await app.press('main', 'Home');
  await app.button('main', 'Try it');
  await show('home', 'The person presses "Try it".');
  await app.press('main', 'Try it');

  for (const [name, button] of Object.entries({
    view: 'Allow viewing',
    operate: 'Allow operating',
    confirm: 'Confirm',
  })) {
    await app.button('prompt', button);
    await show(name, `Chaperone asks, and the person presses "${button}".`);
    await app.answer(button);
  }

  const steps = (await app.window('live')).locator('.step');
  await steps
    .last()
    .and((await app.window('live')).locator('[data-state=verified]'))
    .waitFor();
  const lines = await steps.evaluateAll((rows) =>
    rows.map(
      (row) =>
        `${row.dataset.state.padEnd(9)}${row.innerText
          .replace(/\s*\w+$/, '')
          .replaceAll(/(?<=“)\n|\n(?=”)/g, '')
          .replaceAll('\n', ' ')}`,
    ),
  );
  await show('done', 'The message is sent, and Chaperone has seen that it arrived.');
  await (await app.window('main')).getByText('The practice task is done').waitFor();
  return lines;
}
