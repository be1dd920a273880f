import axe from 'axe-core';
import { painted } from '../test-support/desktop/apps.ts';
import { expect, test } from '../test-support/app/fixtures.ts';
import { tour } from '../test-support/app/tour.ts';

/** The theme changes nothing but colours, so the other rules would only say the same again. */
const THEMES = { light: {}, dark: { runOnly: ['color-contrast', 'link-in-text-block'] } };

test('axe finds nothing on any screen or prompt, in either language and either theme', async ({ desktop, person }) => {
  test.setTimeout(300_000);
  const found = [];
  await tour(desktop, person, ['en', 'ko'], async (name, page) => {
    // What the debugger evaluates is not subject to the page's content security policy, which stays as it is.
    if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
    const language = await page.evaluate('document.documentElement.lang');
    for (const [colorScheme, options] of Object.entries(THEMES)) {
      await page.emulateMedia({ colorScheme });
      const { violations, passed } = await page.evaluate(async (given) => {
        // Halfway through a fade, a button has colours that nobody reads.
        for (const change of document.getAnimations()) if (change instanceof CSSTransition) change.finish();
        const results = await window.axe.run({ ...given, resultTypes: ['violations'], preload: false });
        return { violations: results.violations, passed: results.passes.map(({ id }) => id) };
      }, options);
      expect(passed, name).toContain('color-contrast');
      for (const { id, nodes } of violations) {
        found.push(`${name} (${language}, ${colorScheme}): ${id} at ${nodes.map(({ target }) => target).join(', ')}`);
      }
    }
  });
  expect(found).toEqual([]);
});

test('a schedule is drawn up by keyboard', async ({ person, app }) => {
  const main = await app.openMain();
  await main.getByRole('heading', { name: 'Setup' }).waitFor();
  await painted(await app.focused('main'));
  person.press('Control_L', '4');
  await main.getByText('Nothing is scheduled.').waitFor();
  // The sidebar has six buttons.
  for (const key of [...Array(7).fill('Tab'), 'Return']) person.press(key);
  await expect(main.getByRole('combobox', { name: 'What' })).toBeFocused();
  // The hour, the minute and Cancel come before Continue.
  for (const key of ['Tab', 'x', 'Tab', 'Right', 'Tab', 'Down', 'Tab', 'Tab', 'Tab', 'Return']) person.press(key);
  await expect(main.getByRole('radio', { name: 'View only' })).toBeFocused();
  person.press('Escape');
  await expect(main.getByRole('main')).toContainText(/Waits for your approval.*Weekdays at 10:00\sAM/);
});
