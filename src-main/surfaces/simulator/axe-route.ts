import { centre, contains, distance, rectToPixels, whole } from '../../../src-shared/geometry.ts';
import type { Point, Rect, Size } from '../../../src-shared/geometry.ts';
import type { Key, Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Bitmap } from '../../vision/bitmap.ts';
import { buttonOf, USAGES } from './keys.ts';
import type { Route, Screen } from './route.ts';
import { Shades } from './shades.ts';
import type { Tool } from './tools.ts';

/** A touch that is held for less than this is a tap. AXe holds one for ten seconds at most. */
const HOLD_MS = { least: 250, most: 10_000 };
const DRAG_SECONDS = 0.4;
/** The mini phones draw 375 points across and shrink them to a panel of 360. */
const SHRINKING = 0.05;
/** In points: the grain at which a picture's detail is counted, and the height up to which an element is one line. */
const GRAIN = 4;
const LINE = 60;

interface Described {
  type?: string;
  frame?: Rect;
  children?: Described[];
}

/**
 * Input through AXe, which leaves the person's pointer alone and turns upright points into the panel's by itself. Each
 * run of it takes so long that a tap sent in halves would be a long press, so a touch goes out whole when it ends.
 */
export class AxeRoute implements Route {
  readonly note =
    "Input goes through AXe, which leaves the user's pointer alone. It cannot tap twice in quick succession.";
  readonly #axe: Tool;
  readonly #udid: string;
  /** AXe's points for each of ours. */
  #zoom = 1;
  #touch: { from: Point; since: number; moved: boolean } | undefined;

  constructor(axe: Tool, udid: string) {
    this.#axe = axe;
    this.#udid = udid;
  }

  async health(): ReturnType<Route['health']> {
    return { locked: false };
  }

  /** The share of the picture's detail that lies where the app says its labels and controls are. */
  async agreement(picture: Bitmap, scale: number): Promise<number> {
    const size = { width: picture.width / scale, height: picture.height / scale };
    const mapping = { area: whole(size), size: picture };
    const frames = leavesOf(await this.#describe())
      .flatMap(({ frame }) => (frame && frame.height <= LINE ? [frame] : []))
      .map((frame) => rectToPixels(mapping, frame));
    const cells = (await Shades.of(picture)).detail(GRAIN * scale);
    const total = (some: typeof cells): number => some.reduce((sum, { amount }) => sum + amount, 0);
    return total(cells.filter(({ box }) => frames.some((frame) => contains(frame, centre(box))))) / (total(cells) || 1);
  }

  async aim({ size }: Screen): Promise<void> {
    const roots = await this.#describe();
    const frame = (roots.find(({ type }) => type === 'Application') ?? roots[0])?.frame;
    if (!frame) throw new Error('AXe finds no app on the device yet');
    // AXe would take the points for those of a shrunken app between black bars.
    if (isWide(frame) !== isWide(size)) {
      throw new Error('the app lies sideways on the screen. Rotate the Simulator until the app is upright');
    }
    const zoom = frame.width / size.width;
    this.#zoom = zoom > 1 && zoom < 1 + SHRINKING ? zoom : 1;
  }

  async address(): Promise<void> {}

  async move(to: Point): Promise<void> {
    if (this.#touch && distance(this.#touch.from, to) > 0) this.#touch.moved = true;
  }

  async touch(at: Point, down: boolean): Promise<void> {
    const touch = this.#touch;
    this.#touch = down ? { from: at, since: performance.now(), moved: false } : undefined;
    if (down || !touch) return;
    // A drag that has been taken back to its start must not arrive as a tap.
    if (touch.moved) return distance(touch.from, at) > 0 ? this.stroke(touch.from, at) : undefined;
    const heldMs = Math.min(performance.now() - touch.since, HOLD_MS.most);
    const point = this.#point('-x', '-y', at);
    // AXe's default tap reports success and does nothing, on a SwiftUI toggle and anywhere under Xcode 27.
    if (heldMs < HOLD_MS.least) await this.#run('tap', ...point, '--tap-style', 'physical');
    else await this.#run('touch', ...point, '--down', '--up', '--delay', (heldMs / 1000).toFixed(2));
  }

  async stroke(from: Point, to: Point): Promise<void> {
    const ends = [...this.#point('--start-x', '--start-y', from), ...this.#point('--end-x', '--end-y', to)];
    await this.#run('drag', ...ends, '--duration', String(DRAG_SECONDS));
  }

  async chord(modifiers: Modifier[], key: Key): Promise<void> {
    const button = buttonOf(modifiers, key);
    const usage = String(USAGES.get(key));
    if (button) await this.#run('button', button);
    else if (modifiers.length === 0) await this.#run('key', usage);
    else await this.#run('key-combo', '--modifiers', modifiers.map((held) => USAGES.get(held)).join(), '--key', usage);
  }

  #point(xName: string, yName: string, { x, y }: Point): string[] {
    return [xName, (x * this.#zoom).toFixed(1), yName, (y * this.#zoom).toFixed(1)];
  }

  async #describe(): Promise<Described[]> {
    return [JSON.parse(await this.#run('describe-ui')) as Described | Described[]].flat();
  }

  /** Stop does not end a run: cut short, it would leave a finger or a key down on the device. */
  #run(...args: string[]): Promise<string> {
    return this.#axe([...args, '--udid', this.#udid]);
  }
}

const isWide = ({ width, height }: Size): boolean => width > height;

const leavesOf = (elements: Described[]): Described[] =>
  elements.flatMap((element) => (element.children?.length ? leavesOf(element.children) : [element]));
