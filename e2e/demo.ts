// What `npm start` shows where there is no display: "Try it" on a private desktop, answered by a simulated person.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { App, ROOT } from '../test-support/app/app.ts';
import { TestDesktop } from '../test-support/desktop/desktop.ts';
import { dress } from '../test-support/desktop/dress.ts';
import { Person } from '../test-support/desktop/person.ts';
import { tryIt } from '../test-support/app/try-it.ts';

const folder = join(ROOT, 'test-results/try-it');
mkdirSync(folder, { recursive: true });

const desktop = await TestDesktop.start();
const person = new Person(desktop.env.DISPLAY);
let app;
try {
  await dress(desktop);
  app = await App.start(desktop, person, { openMain: true });
  let count = 0;
  const steps = await tryIt(app, async (name, what) => {
    const path = join(folder, `${++count}-${name}.png`);
    await desktop.screenshot(path);
    console.log(`${what}\n  ${path}`);
  });
  console.log(`\n${steps.join('\n')}\n\nThe practice task is done. On a desktop, npm start opens Chaperone itself.`);
} catch (error) {
  console.error(`The practice task did not finish. ${error.message}`);
  await desktop.screenshot(join(folder, 'failed.png'));
  process.exitCode = 1;
} finally {
  await app?.close();
  person.close();
  await desktop.close();
}
