import { isDeepStrictEqual } from 'node:util';
import { contains, grow, rectToPixels, right, bottom, whole } from '../../../src-shared/geometry.ts';
import type { Point, Rect } from '../../../src-shared/geometry.ts';
import { isModifier, MODIFIERS, type Key, type Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Button, Direction } from '../../../src-shared/protocol/requests.ts';
import { crop, type Bitmap } from '../../vision/bitmap.ts';
import { lendClipboard } from '../lend-clipboard.ts';
import type { Display, Health, Presence, Surface, Typing, Window } from '../surface.ts';
import { Camera } from './camera.ts';
import type { Device } from './device.ts';
import { BUTTON_KEYS, USAGES } from './keys.ts';
import { paste } from './paste.ts';
import type { BorrowPasteboard } from './pasteboard.ts';
import type { Route } from './route.ts';

/** In points: how far the finger goes for one notch, and the rim in which a stroke would be a gesture of the system. */
const NOTCH = 100;
const RIM = 50;
/** The finger moves against the direction that is to be shown. */
const STROKES: Record<Direction, Point> = {
  down: { x: 0, y: -NOTCH },
  up: { x: 0, y: NOTCH },
  right: { x: -NOTCH, y: 0 },
  left: { x: NOTCH, y: 0 },
};

/** One booted device: a single display, in its own points and the right way up, that one window fills. */
export class Simulator implements Surface {
  readonly kind = 'simulator';
  readonly mod = 'cmd';
  readonly touch = { notch: NOTCH };
  readonly presence?: Presence;
  readonly clipboard = lendClipboard((text) => this.#borrow(text));
  readonly #device: Device;
  readonly #route: Route;
  readonly #borrow: BorrowPasteboard;
  readonly #camera: Camera;
  readonly #modifiers = new Set<Modifier>();
  #finger: Point = { x: 0, y: 0 };
  #isDown = false;
  /** Counts the apps and links opened. Each puts another window in the place of the last. */
  #opened = 0;

  constructor(device: Device, route: Route, borrow: BorrowPasteboard) {
    this.#borrow = borrow;
    this.#device = device;
    this.#route = route;
    this.#camera = new Camera(device, route);
    this.presence = route.presence;
  }

  /** The person may have rotated the device since the last call. */
  beginCall(): void {
    this.#camera.doubt();
  }

  async health(): Promise<Health> {
    return { ...(await this.#route.health()), limits: [], notes: [`${this.#route.note} ${BUTTON_KEYS}`] };
  }

  async displays(): Promise<Display[]> {
    const { size, orientation = '' } = await this.#camera.pose();
    // A half turn keeps the size, and must end the frames all the same.
    return [{ id: `${this.#device.udid} ${orientation}`.trim(), bounds: whole(size) }];
  }

  async windows(): Promise<Window[]> {
    return [await this.front()];
  }

  async front(): Promise<Window> {
    const bounds = whole((await this.#camera.lastPose()).size);
    return { id: `device-${this.#opened}`, app: 'Simulator', title: this.#device.name, pid: 0, bounds, kind: 'normal' };
  }

  async windowAt(point: Point): Promise<Window | undefined> {
    const window = await this.front();
    return contains(window.bounds, point) ? window : undefined;
  }

  async capture(area: Rect, signal: AbortSignal): Promise<Bitmap> {
    const { size } = await this.#camera.lastPose();
    const picture = await this.#camera.picture(signal);
    if (isDeepStrictEqual(area, whole(size))) return picture;
    return crop(picture, rectToPixels({ area: whole(size), size: picture }, area));
  }

  captureWindow({ bounds }: Window, signal: AbortSignal, part?: Rect): Promise<Bitmap> {
    return this.capture(part ?? bounds, signal);
  }

  async pointer(): Promise<Point> {
    return this.#finger;
  }

  async move(to: Point): Promise<void> {
    const { size } = await this.#camera.lastPose();
    if (!contains(whole(size), to)) throw new Error("that point is off the device's screen");
    if (!this.#isDown) await this.#route.aim({ size, picture: () => this.#camera.picture() });
    await this.#route.move(to);
    this.#finger = to;
  }

  async button(_button: Button, down: boolean, count: number): Promise<void> {
    // The release of a press that was refused has nothing to lift.
    if (down === this.#isDown) return;
    this.#isDown = false;
    await this.#route.touch(this.#finger, down, count);
    this.#isDown = down;
  }

  async scroll(direction: Direction): Promise<void> {
    const room = grow(whole((await this.#camera.lastPose()).size), -RIM);
    const by = STROKES[direction];
    // Only along the stroke does it keep off the rim, so that it stays on the row or column that was meant.
    const start = (at: number, step: number, least: number, most: number): number =>
      step === 0 ? at : Math.min(Math.max(at, least - Math.min(step, 0)), most - Math.max(step, 0));
    const { x, y } = this.#finger;
    const from = { x: start(x, by.x, room.x, right(room)), y: start(y, by.y, room.y, bottom(room)) };
    await this.#route.stroke(from, { x: from.x + by.x, y: from.y + by.y });
    await this.#route.move(this.#finger);
  }

  hasKey(key: Key): boolean {
    return USAGES.has(key);
  }

  /** A chord goes out whole with its last key, so that nothing stays down on the device. */
  async key(key: Key, down: boolean): Promise<void> {
    if (isModifier(key)) return void this.#modifiers[down ? 'add' : 'delete'](key);
    if (!down) return;
    const held = MODIFIERS.filter((modifier) => this.#modifiers.has(modifier));
    await this.#route.address();
    await (key === 'home' && held.length === 0
      ? this.#route.chord(['shift', 'cmd'], 'h')
      : this.#route.chord(held, key));
  }

  async type(text: string, typing: Typing): Promise<void> {
    const { scale } = await this.#camera.lastPose();
    await paste({ device: this.#device, route: this.#route, borrow: this.#borrow, scale }, text, typing);
  }

  /** The device does not tell when an app has taken its input. */
  async drain(): Promise<undefined> {}

  /** The device's one window always has its keys. */
  async focus(): Promise<void> {}

  async openApp(name: string, signal: AbortSignal): Promise<boolean> {
    const isInstalled = await this.#device.launch(name, signal);
    if (isInstalled) this.#opened++;
    return isInstalled;
  }

  async openUrl(url: string, signal: AbortSignal): Promise<void> {
    await this.#device.openUrl(url, signal);
    this.#opened++;
  }
}
