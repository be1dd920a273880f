import { SURFACES, type SurfaceKind } from '../../src-shared/protocol/requests.ts';
import type { Opened, SurfaceSource } from '../surfaces/source.ts';
import type { Surface } from '../surfaces/surface.ts';
import type { TaskWindow } from './background/task-window.ts';
import { Blocked } from './blocked.ts';
import type { OwnInterface } from './controls.ts';
import { Frames } from './screen/frames.ts';

/** The surface that a call is on, with all that goes with it. */
export interface Reached extends Opened {
  frames: Frames;
  own: OwnInterface;
  /** Present where the call is in the desktop's background, and `surface` shows it that window alone. */
  behind?: TaskWindow;
}

/** The surface that gave out a frame id, whether or not that frame has ended. */
export function surfaceOfFrame(id: unknown): SurfaceKind | undefined {
  return SURFACES.find((kind) => typeof id === 'string' && new RegExp(`^${kind[0]}\\d+-`).test(id));
}

/** Every surface that the supervisor holds. All but the person's own screen are opened when a task first calls. */
export class Surfaces {
  readonly #sources: SurfaceSource[];
  readonly #own: () => OwnInterface;
  /** Input with the person's pointer can change any surface that shares it, so their frames end together. */
  readonly #sharedFrames = new Frames();
  readonly #frames = new WeakMap<Surface, Frames>();
  /** What each family has called on. */
  readonly #used = new Map<string, Map<SurfaceSource, Frames | undefined>>();

  /** `home` is the person's own screen, where our prompts appear. */
  constructor(home: Opened, others: SurfaceSource[], own: () => OwnInterface) {
    this.#sources = [{ kind: home.surface.kind, open: async () => home }, ...others];
    this.#own = own;
  }

  async reach(kind: SurfaceKind, visitor: string): Promise<Reached> {
    const source = this.#sources.find((other) => other.kind === kind);
    if (!source) throw new Blocked('no-permission', `This computer has no ${kind}.`);
    const used = this.#used.get(visitor) ?? new Map<SurfaceSource, Frames | undefined>();
    this.#used.set(visitor, used.set(source, used.get(source)));

    const { surface, readers } = await source.open(visitor);
    const frames = surface.presence ? this.#sharedFrames : (this.#frames.get(surface) ?? new Frames());
    this.#frames.set(surface, frames);
    used.set(source, frames);
    return { surface, readers, frames, own: ownOn(surface, this.#own()) };
  }

  taskEnded(taskId: string): void {
    for (const frames of this.#allFrames()) frames.forget(taskId);
    for (const source of this.#used.get(taskId)?.keys() ?? []) source.leave?.(taskId);
    this.#used.delete(taskId);
  }

  slept(): void {
    for (const frames of new Set(this.#allFrames())) frames.noteSleep();
  }

  #allFrames(): Frames[] {
    return [...this.#used.values()].flatMap((used) => [...used.values()].filter((frames) => frames !== undefined));
  }
}

/**
 * Our windows and tray icon lie in the points of the person's own screen. Input that does not go by their pointer and
 * keyboard cannot meet our menu or shortcuts either.
 */
export function ownOn({ kind, presence }: Surface, own: OwnInterface): OwnInterface {
  if (kind === 'desktop' && presence) return own;
  return {
    pid: own.pid,
    shortcuts: () => (presence ? own.shortcuts() : []),
    menuOpen: () => !!presence && own.menuOpen(),
    inStep: async () => (presence ? own.inStep() : undefined),
    trayIcon: () => undefined,
    showsRecording: () => false,
    stepAside: async () => false,
  };
}
