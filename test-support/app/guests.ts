// A site that invites guests, with a recipe and rows for it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '../browser/site.ts';
import type { TestDesktop } from '../desktop/desktop.ts';

const page = (
  button: string,
  method: string,
) => `<title>Invite a guest</title><style>* { font: 18px sans-serif }</style>
  <form><p><label>Name <input name=name autocomplete=off></label><p><label>Code <input name=code autocomplete=off></label>
  <p><button type=${method === 'POST' ? 'submit' : 'button'}>${button}</button></form><p id=ticket></p>
  <script>document.querySelector('button').onclick = async (event) => {
    event.preventDefault();
    ticket.textContent = '';
    const response = await fetch('/invite', { method: '${method}', body: new URLSearchParams(new FormData(event.target.form)) });
    event.target.form.reset();
    ticket.textContent = await response.text();
  }</script>`;

const NAMES = ['Mina Kim', '이서연', 'Jonas Weber', 'Ana, "Nita"', '박지훈'];

export const guestsOf = (count: number): string[][] =>
  Array.from({ length: count }, (_, at) => [`${NAMES[at % NAMES.length]} ${at + 1}`, String(at * 7).padStart(5, '0')]);

/** `onInvite` is awaited before the site answers. */
export async function guestSite(
  desktop: TestDesktop,
  guests: string[][],
  { button = 'Send', method = 'POST', inBackground = false } = {},
) {
  const site = await serve({ '/': page(button, method) });
  const invited = () =>
    site.requests.filter(({ path }) => path === '/invite').map(({ body }) => [...new URLSearchParams(body).values()]);
  const hooks = { onInvite: (_count: number): unknown => undefined };
  site.pages['/invite'] = async (response) => {
    const count = invited().length;
    await hooks.onInvite(count);
    response.end(`Ticket =T${count}`);
  };
  const source = `name: Invite guests
on: ${inBackground ? 'browser' : 'desktop'}
inputs: [name, code]
steps:
  - ${inBackground ? `{ action: open, url: '${site.url}' }` : '{ action: focus, window: Invite a guest }'}
  - { action: fill, at: { text: Name }, text: '{{name}}' }
  - { action: fill, at: { text: Code }, text: '{{code}}' }
  - { action: click, at: { text: ${button}, role: button }, expect: { changed: true } }
  - { action: read, at: { text: Ticket, exact: false }, into: ticket }
`;
  const [recipe, rows] = ['invite.yaml', 'guests.csv'].map((name) => join(desktop.folder, name));
  writeFileSync(recipe, source);
  // As a European spreadsheet saves it.
  const lines = guests.map((guest) => guest.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(';'));
  writeFileSync(rows, `\uFEFF${['Guests of March;', ';', 'NAME;Code', ...lines, ';'].join('\r\n')}\r\n`);
  return { ...site, invited, hooks, source, recipe, rows };
}
