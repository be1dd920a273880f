// Takes the pictures of the README and the walks from the built app, in both languages.
import { join } from 'node:path';
import { DESKTOP, DRESS, installDebianPackages, TEST_APPS } from '../scripts/setup/debian.js';
import { run } from '../scripts/setup/run.js';
import { keepPicture } from '../test-support/app/keep-picture.ts';
import { TestDesktop } from '../test-support/desktop/desktop.ts';
import { dress } from '../test-support/desktop/dress.ts';
import { Person } from '../test-support/desktop/person.ts';
import { tour } from '../test-support/app/tour.ts';

installDebianPackages([...DESKTOP, ...DRESS, ...TEST_APPS]);

for (const language of ['en', 'ko'] as const) {
  const desktop = await TestDesktop.start({ width: 1280, height: 720 });
  const person = new Person(desktop.env.DISPLAY);
  const raw = join(desktop.folder, 'raw.png');
  const keep = (name: string) => keepPicture(desktop, raw, `${name}.${language}`);
  try {
    await dress(desktop);
    await tour(desktop, person, [language], async (name, page) => {
      if (name === 'confirm') {
        // This waits until the buttons have faded in.
        await page.screenshot({ animations: 'disabled' });
        await desktop.screenshot(raw);
        await keep(name);
      } else if (name === 'run') {
        await page.emulateMedia({ colorScheme: 'dark' });
        await page.screenshot({ path: raw, animations: 'disabled' });
        await keep(name);
      }
    });
  } finally {
    person.close();
    await desktop.close();
  }
}

const walks = ['node_modules/@playwright/test/cli.js', 'test', '--config', 'e2e/long.config.ts', 'e2e/walks.spec.ts'];
run('node', [...walks, '--workers', '1'], { WALK_PICTURES: '1' });
