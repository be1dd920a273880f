import { afterAll, expect } from 'vitest';
import { openChromium } from '../desktop/apps.ts';
import { centre } from '../../src-shared/geometry.ts';
import { signal, setUpRig } from '../x11/rig.ts';
import { desktopReaders } from '../../src-main/surfaces/readers/index.ts';

export { signal };

/** Polls for as long as a busy machine may need. */
export const eventually = (probe) => expect.poll(probe, { timeout: 15_000 });

export const lines = (elements) => elements?.map(({ role, text }) => `${role} ${text}`.trim());

const isInBar = ({ parent }) => parent !== undefined && (parent.role === 'toolbar' || isInBar(parent));

/** The elements that lie in no toolbar. */
export const content = (elements) => elements.filter((element) => !isInBar(element));

/** One of the desktop's readers, on a private X11 desktop. Unless told otherwise, it is asked about the front window. */
export function setUpReader(source) {
  const settings = { devtools: true };
  const readers = desktopReaders({ devtools: () => settings.devtools });
  const reader = readers.find((each) => each.source === source);
  const rig = setUpRig();
  afterAll(() => readers.forEach((each) => each.close()));

  const front = () => rig.surface.front();
  const read = async (window?) => reader.read(window ?? (await front()), signal);
  const elements = async () => (await read())?.elements;
  async function find(text, role?) {
    const match = async () => (await elements())?.find((each) => each.text === text && (!role || each.role === role));
    let element;
    await eventually(async () => (element = await match())).toBeDefined();
    return element;
  }

  return Object.assign(rig, {
    settings,
    reader,
    read,
    part: async (part) => reader.readPart(await front(), part, signal),
    elements,
    find,
    texts: async () => lines(await elements()),
    focused: async () => reader.focused(await front(), signal),
    at: async (point) => reader.at(await rig.surface.windowAt(point), point, signal),
    press: async (text, role?) => rig.click(middle(await find(text, role))),
    chromium: (html, options = {}) => openChromium(rig.desktop, html, { accessibility: source === 'tree', ...options }),
  });
}

/** Playwright makes every page believe that it shows and has the focus, so a test of either must do without it. */
export const leaveAlone = (page) => page.context().browser().close();

export function middle({ box }) {
  const { x, y } = centre(box);
  return { x: Math.round(x), y: Math.round(y) };
}
