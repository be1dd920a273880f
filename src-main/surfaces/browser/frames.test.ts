import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { centre } from '../../../src-shared/geometry.ts';
import { chainOf, outline } from '../../../test-support/browser/outline.ts';
import { serve } from '../../../test-support/browser/site.ts';
import { openSurface } from '../../../test-support/browser/surface.ts';

const { signal } = new AbortController();
const SPACE = '<div style="height: 2000px"></div>';
let browser, site, other, window;

beforeAll(async () => {
  [browser, site, other] = await Promise.all([openSurface(), serve({}), serve({}, 'localhost')]);
});
afterAll(() => browser.close().then(site.close).then(other.close));

const refresh = ({ ref }) => browser.reader.refresh(window, ref, signal);
const act = ({ ref }, kind, more) => browser.reader.act(window, ref, { kind, ...more }, signal);

/** Shows a page whose FRAME is from another site, and gives its reading once that holds the words. */
async function show(outer, inner, words) {
  site.pages['/'] = `<!doctype html>${outer.replace('FRAME', `<iframe src=${other.url} style="border: 0"></iframe>`)}`;
  other.pages['/'] = `<!doctype html>${inner}`;
  await browser.surface.openUrl(site.url, signal);
  window = await browser.surface.front();
  return vi.waitFor(async () => {
    const reading = await browser.reader.read(window, signal);
    const named = Object.fromEntries(reading.elements.map((element) => [element.text, element]));
    expect(named).toHaveProperty([words]);
    return { ...reading, ...named };
  }, 20_000);
}

test('one tree runs through frames from other sites, and so do refs and actions', async () => {
  site.pages['/deep'] = '<input title=Deep>';
  const { elements, unread, Pay, Deep } = await show(
    '<ul><li>FRAME<p>After</p></ul>',
    `<form><button type=button onclick="this.append('ing')">Pay</button></form><iframe height=40 src=${site.url}/deep></iframe>`,
    'Deep',
  );
  expect([outline(elements), unread]).toEqual([
    'document(list(item(document.scrolls(form(Pay) document(Deep)) After)))',
    undefined,
  ]);
  expect([await act(Pay, 'press'), await act(Deep, 'setText', { text: '값' })]).toEqual([true, true]);
  expect([await refresh(Pay), await refresh(Deep)]).toMatchObject([{ text: 'Paying' }, { value: '값' }]);

  const refs = (node) => [...chainOf(node), node].map(({ ref }) => ref);
  expect(refs(await browser.reader.at(window, centre(Deep.box), signal))).toEqual(refs(Deep));
  expect(refs(await browser.reader.focused(window, signal))).toEqual(refs(Pay));
  expect((await Pay.range(0, 1, false)).x).toBeGreaterThan(Pay.box.x);

  await browser.surface.openUrl(site.url, signal);
  expect([await refresh(Pay), await act(Pay, 'press')]).toEqual([undefined, false]);
});

test('the outer page covers part of a frame, and a canvas in it is unread', async () => {
  const { Under, Clear, unread } = await show(
    '<body style="margin: 0">FRAME<div style="position: fixed; inset: 0 0 auto; height: 50px; background: red"></div>',
    '<body style="margin: 0"><p style="margin: 0; height: 60px">Under</p>Clear<canvas width=20 height=20></canvas>',
    'Clear',
  );
  expect([Under.visible, Clear.visible]).toEqual([undefined, Clear.box]);
  expect(unread).toMatchObject([{ width: 20, height: 20 }]);
});

test('scrolls the frame and the page around it', async () => {
  const { Far } = await show(`${SPACE}FRAME${SPACE}`, `${SPACE}<button>Far</button>${SPACE}`, 'Far');
  expect([Far.visible, await act(Far, 'scrollTo')]).toEqual([undefined, true]);
  expect(Math.abs(centre((await refresh(Far)).visible).y - 400)).toBeLessThan(2);
});

test('a press that opens a dialog is accepted, and none is sent while that is open', async () => {
  const { Ask } = await show(`<button onclick="alert(); this.append('ed')">Ask</button>`, '', 'Ask');
  expect([await act(Ask, 'press'), await act(Ask, 'press')]).toEqual([true, false]);
  const dialog = await browser.surface.front();
  const [ok] = (await browser.reader.read(dialog, signal)).elements;
  await browser.reader.act(dialog, ok.ref, { kind: 'press' }, signal);
  await vi.waitFor(async () => expect(await refresh(Ask)).toMatchObject({ text: 'Asked' }), 20_000);
});
