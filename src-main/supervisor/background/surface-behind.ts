// The desktop as a call in the background has it: its window lies on top and has the keyboard, and there is no pointer.
// Every guard and every stage then works as it does in the foreground.
import { isDeepStrictEqual } from 'node:util';
import { intersect, rectToPixels, snap, type Rect } from '../../../src-shared/geometry.ts';
import { isModifier, type Key } from '../../../src-shared/protocol/keys.ts';
import type { Background, Surface, Window } from '../../surfaces/surface.ts';
import { blank, crop, paste, type Bitmap } from '../../vision/bitmap.ts';
import { isOrdinary } from '../access/scope.ts';
import { Blocked, needsForeground } from '../blocked.ts';
import type { Attention } from './attention.ts';
import type { FrontKeeper } from './front-keeper.ts';
import type { TaskWindow } from './task-window.ts';

const BLACK = 0;
const NOWHERE = { x: -1e6, y: -1e6 };

export function surfaceBehind(
  desktop: Surface,
  background: Background,
  task: TaskWindow,
  attention: Attention,
  keeper: FrontKeeper,
  ownPid: number,
): Surface {
  const modifiers = new Set<Key>();
  const parts = async (): Promise<Window[]> => task.partsIn(await desktop.windows());
  const front = async (): Promise<Window | undefined> => (await parts())[0];
  const refuse = (what: string) => (): Promise<never> => Promise.reject(needsForeground(`That takes ${what}.`));

  async function keysGoTo(): Promise<Window> {
    const window = await front();
    if (!window) throw new Blocked('front-changed', 'The window has closed.');
    await attention.give(window);
    keeper.expectTheft();
    return window;
  }

  /** All but the task's own windows is black, whatever lies there. */
  async function capture(area: Rect, signal: AbortSignal): Promise<Bitmap> {
    const shown = (await parts()).filter(({ bounds }) => intersect(bounds, area)).toReversed();
    let picture: Bitmap | undefined;
    for (const window of shown) {
      const own = await desktop.captureWindow(window, signal);
      const { bounds } = window;
      if (!picture && isDeepStrictEqual(bounds, area)) {
        picture = own;
        continue;
      }
      const scale = own.width / bounds.width;
      picture ??= blank({ width: Math.round(area.width * scale), height: Math.round(area.height * scale) }, BLACK);
      const part = intersect(bounds, area)!;
      const piece = crop(own, rectToPixels({ area: bounds, size: own }, part));
      const place = snap(rectToPixels({ area, size: picture }, part));
      const room = { x: 0, y: 0, width: picture.width - place.x, height: picture.height - place.y };
      paste(picture, crop(piece, room), place);
    }
    return picture ?? blank(snap(area), BLACK);
  }

  return {
    kind: desktop.kind,
    mod: desktop.mod,
    noTreeAdvice: desktop.noTreeAdvice,
    documents: desktop.documents,
    readClipboard: desktop.readClipboard,
    health: () => desktop.health(),
    displays: () => desktop.displays(),
    allTitles: () => desktop.allTitles?.() ?? desktop.windows(),
    async windows() {
      const all = await desktop.windows();
      const own = task.partsIn(all);
      return [...own, ...all.filter((other) => isOrdinary(other) && other.pid !== ownPid && !own.includes(other))];
    },
    front,
    windowAt: async (point) =>
      (await parts()).find(({ bounds }) => intersect(bounds, { ...point, width: 1, height: 1 })),
    capture,
    captureWindow: (window, signal, part) => desktop.captureWindow(window, signal, part),

    pointer: async () => NOWHERE,
    move: refuse('the pointer'),
    button: refuse('the pointer'),
    scroll: refuse('the pointer'),
    hasKey: (key) => desktop.hasKey(key),
    async key(key, down) {
      if (isModifier(key)) modifiers[down ? 'add' : 'delete'](key);
      else if (down) await background.chord(await keysGoTo(), [...modifiers, key]);
    },
    type: async (text, typing) => background.type(await keysGoTo(), text, typing),
    async drain(signal) {
      const window = await front();
      return window && background.drain(window, signal);
    },

    focus: refuse('the front window'),
    openApp: refuse('the front window'),
    openUrl: refuse('the front window'),
  };
}
