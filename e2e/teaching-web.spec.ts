// Chores that are shown in browsers, and played with other values.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '../test-support/app/fixtures.ts';
import { actions, move, test } from '../test-support/app/teaching.ts';
import { orderPage } from '../test-support/browser/field-pages.ts';
import { serve } from '../test-support/browser/site.ts';
import { openChromium } from '../test-support/desktop/apps.ts';
import { openFirefox } from '../test-support/desktop/office.ts';
import { BOOKING } from '../test-support/jobs/pages.ts';

const SIGN_IN = `<title>Sign in</title><form method=post action=/booking>
  <p><label>Name <input name=who></label><p><label>Door code <input type=password name=code></label>
  <p><button>Continue</button></form>`;

const BROWSERS = {
  Chromium: (desktop, url) => openChromium(desktop, url, { accessibility: true }),
  Firefox: (desktop, url) => openFirefox(desktop, { url, title: 'Sign in' }),
};

for (const [name, open] of Object.entries(BROWSERS)) {
  test(`${name}: two forms, whose password is not taken in @long`, async ({ desktop, app, show, play }) => {
    const booked = '<title>Booked</title><a href=/>Start again</a>';
    const site = await serve({ '/': SIGN_IN, '/booking': BOOKING, '/booked': booked });
    const { id } = await open(desktop, site.url);
    const posted = () => site.requests.filter(({ body }) => body).map(({ body }) => decodeURIComponent(body));
    const { text, inputs } = await show(async (teacher) => {
      await teacher.click('Name', 'field');
      await teacher.type('김하늘');
      await teacher.switchToLatin();
      await teacher.type('\tzebra77\n');
      await teacher.click('Fare', 'field');
      await teacher.type('4800');
      await teacher.click('Destination', 'select');
      await teacher.click('Halt 7');
      await teacher.click('Window seat');
      await teacher.type('\t01152027');
      await teacher.click('Book', 'button');
      await teacher.click('Start again', 'link');
    });
    expect(posted()).toEqual(['who=김하늘&code=zebra77', 'fare=4800&to=Halt+7&window=on&date=2027-01-15']);
    expect(inputs).toMatchObject({ name: '김하늘', door_code: { secret: true }, fare: '4800', destination: 'Halt 7' });
    expect(text).not.toMatch(/zebra|at: \[/);
    await expect(desktop.run('grep', '-rl', 'zebra77', app.home)).rejects.toMatchObject({ code: 1 });

    await move(desktop, id, '120,40,820,640');
    site.pages['/booking'] = BOOKING.replace('type=checkbox', 'type=checkbox checked');
    expect(site.pages['/booking']).not.toBe(BOOKING);
    const date = Object.keys(inputs).find((key) => inputs[key] === '2027-01-15');
    await play({ name: '이바다', door_code: 'other99', fare: '900', destination: 'Jeju', [date]: '2028-03-04' });
    expect(posted().slice(2)).toEqual(['who=이바다&code=other99', 'fare=900&to=Jeju&window=on&date=2028-03-04']);
    site.close();
  });
}

test('jQuery UI: suggestions, a list, a drawn checkbox and a calendar @long', async ({ desktop, show, play }) => {
  const site = await serve({ '/': orderPage(), '/done': '<title>Done</title><a href=/>Again</a>' });
  const { id, centre } = await openChromium(desktop, site.url, { accessibility: true });
  const { text, inputs } = await show(async (teacher) => {
    const click = async (selector: string) => teacher.click(await centre(`${selector} >> visible=true`));
    await click('#tags');
    await teacher.type('pyt');
    for (const each of ['.ui-menu-item', '#speed-button', '.ui-menu-item :text-is("Fast")', '[for=gift]', '#day'])
      await click(each);
    for (const each of ['.ui-datepicker-next', 'a:text-is("17")', 'button', 'a']) await click(each);
  });
  expect(inputs).toEqual({ tags: 'pyt', choice: 'Python', speed: 'Fast', date: '04/17/2027' });
  expect(text).not.toContain('at: [');

  await move(desktop, id, '120,40,820,640');
  await play({ tags: 'has', choice: 'Haskell', speed: 'Slow', date: '11/09/2028' });
  const posted = decodeURIComponent(site.requests.findLast(({ body }) => body).body);
  expect(posted).toBe('tags=Haskell&speed=Slow&gift=on&day=11/09/2028');
  site.close();
});

test('a typist who does not pause between fields @long', async ({ desktop, person, show }) => {
  const fields = ['First', 'Second', 'Third'].map((label) => `<p><label>${label} <input></label>`);
  await openChromium(desktop, `<title>Quick</title>${fields.join('')}<p><button>Done</button>`, {
    accessibility: true,
  });
  const { steps, inputs } = await show(async (teacher) => {
    await teacher.click('First', 'field');
    for (const key of 'alpha\tb\tgamma\t') {
      person.press(key === '\t' ? 'Tab' : key);
      await sleep(40);
    }
    await teacher.click('Done', 'button');
  });
  expect(inputs).toEqual({ first: 'alpha', second: 'b', third: 'gamma' });
  expect(actions(steps).at(-1)).toBe('click Done');
});
