// Takes the README's pictures from the built app, in both languages.
import { join } from 'node:path';
import { DESKTOP, DRESS, installDebianPackages } from '../scripts/setup/debian.js';
import { ROOT } from '../test-support/app/app.ts';
import { TestDesktop } from '../test-support/desktop/desktop.ts';
import { dress } from '../test-support/desktop/dress.ts';
import { Person } from '../test-support/desktop/person.ts';
import { tour } from '../test-support/app/tour.ts';

installDebianPackages([...DESKTOP, ...DRESS]);

for (const language of ['en', 'ko'] as const) {
  const desktop = await TestDesktop.start({ width: 1280, height: 720 });
  const person = new Person(desktop.env.DISPLAY);
  const raw = join(desktop.folder, 'raw.png');
  async function keep(name: string) {
    const path = join('docs/images', `${name}.${language}.png`);
    await desktop.run('convert', raw, '-strip', '+dither', '-colors', '255', `PNG8:${join(ROOT, path)}`);
    console.log(path);
  }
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
