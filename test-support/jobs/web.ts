// The jobs in browsers.
import { expect } from '../app/fixtures.ts';
import { serve } from '../browser/site.ts';
import { openChromium } from '../desktop/apps.ts';
import { openFirefox } from '../desktop/office.ts';
import { click, fill, opens, pick, type Job } from './job.ts';
import { BOOKING, PLANNER, timetable } from './pages.ts';

export const firefox: Job = {
  name: 'Firefox: read a long page with a table, and fill in a form',
  most: 4,
  async setUp(desktop, round) {
    const data = {
      fare: `4,${800 + round}`,
      to: pick(round, 'Gwangju', 'Seoul', 'Daegu', 'Jeju'),
      date: pick(round, '2027-01-15', '2028-11-03', '2027-06-30'),
    };
    const site = await serve({ '/': timetable(data.fare), '/booking': BOOKING, '/booked': '<title>Booked</title>' });
    const browser = await openFirefox(desktop, { url: site.url, title: 'Timetable' });
    const posted = new URLSearchParams({ fare: data.fare, to: data.to, window: 'on', date: data.date });
    return {
      id: browser.id,
      data,
      prompts: [data.to],
      async work({ look, act }) {
        const [, to, , fare] = /^Route 57\t.*/m.exec(await look({ until: { text: 'Booking form' } }))[0].split('\t');
        expect(await act(click('Booking form', 'link', opens('Booking')))).toContain('Window seat');
        await act(
          fill('Fare', fare),
          { action: 'select', at: { text: 'Destination' }, option: to },
          click('Window seat'),
          fill('Date', data.date),
          click('Book', 'button', opens('Booked')),
        );
      },
      check: async () => expect(site.requests.findLast(({ body }) => body).body).toBe(String(posted)),
      close: () => browser.close().then(() => site.close()),
    };
  },
};

export const chromium: Job = {
  name: 'Chromium: a form with a made-up button, which asks only the first time @long',
  most: 2,
  async setUp(desktop, round) {
    const data = {
      name: pick(round, 'Kim', 'Lee', '박 민수'),
      notes: `One\nTwo ${round}`,
      meal: pick(round, 'Rice', 'Fish'),
    };
    // What is remembered holds for one site, so every round has the same port.
    const site = await serve({ '/': PLANNER }, undefined, Number(desktop.env.PLANNER_PORT ?? 0));
    desktop.env.PLANNER_PORT = new URL(site.url).port;
    const { id, page, close } = await openChromium(desktop, site.url, { accessibility: true });
    return {
      id,
      data,
      prompts: round === 0 ? ['Rebalance legs'] : [],
      async work({ look, act }) {
        await look();
        const select = { action: 'select', at: { text: 'Meal' }, option: data.meal };
        await act(
          fill('Name', data.name),
          fill('Notes', data.notes),
          select,
          click('Rebalance legs'),
          click('Preview'),
        );
      },
      async check() {
        await expect(page.locator('#out')).toHaveText(`Planned for ${data.name}`);
        await expect(page.locator('#notes')).toHaveValue(data.notes);
        await expect(page.locator('select')).toHaveValue(data.meal);
      },
      close: () => close().then(() => site.close()),
    };
  },
};
