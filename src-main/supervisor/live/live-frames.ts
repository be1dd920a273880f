import { EventEmitter } from 'node:events';
import type { FrameView, TaskInfo } from '../../../src-shared/events.ts';
import type { Rect } from '../../../src-shared/geometry.ts';
import type { LiveFrame } from '../../../src-shared/live-frame.ts';
import type { Capture, Surface, WindowList } from '../../surfaces/surface.ts';
import type { Imaging } from '../../vision/imaging.ts';
import type { Authority } from '../access/authority.ts';
import { placeOf } from '../access/permit.ts';
import { isOrdinary, TaskScope } from '../access/scope.ts';
import { Progress } from '../progress.ts';
import { Screen } from '../screen/screen.ts';
import type { Shot } from '../screen/shot.ts';
import { wider, type View } from '../screen/view.ts';
import { Feed, type Pace } from './feed.ts';
import type { Visited, WatchedSurfaces } from './watched-surfaces.ts';

/** How long after a call its effects are followed at full speed, and how long at all. An open task may rest for long. */
const BUSY_MS = 3_000;
const AWAKE_MS = 30_000;
/** Most calls are over by then, and end with a picture of their own. */
const QUICK_CALL_MS = 500;

/** What a task's latest frame was of. */
interface Subject extends Visited {
  view: View;
  modelArea: Rect;
  scope: TaskScope;
}

interface Given {
  imaging: Imaging;
  privateApps(this: void): string[];
}

/** Pictures of a task's window for the person, under the same rules and masks as those for the model. */
export class LiveFrames {
  readonly #authority: Authority;
  readonly #surfaces: WatchedSurfaces;
  readonly #home: Pick<Surface, 'health'>;
  readonly #given: Given;
  readonly #subjects = new Map<string, Subject>();
  readonly #changes = new EventEmitter<{ change: [] }>();
  #resumedAt = -Infinity;
  #calledAt = -Infinity;

  /** `home` is the person's own screen. */
  constructor(authority: Authority, surfaces: WatchedSurfaces, home: Pick<Surface, 'health'>, given: Given) {
    this.#authority = authority;
    this.#surfaces = surfaces;
    this.#home = home;
    this.#given = given;
    let wasPaused = false;
    surfaces.calls.on('begun', () => {
      this.#calledAt = authority.clock.now();
      this.#changes.emit('change');
    });
    authority.subscribe((event) => {
      if (event.type === 'frame' || event.type === 'call-started') this.#note(event.taskId, event.frame);
      if (event.type === 'task-ended') this.#subjects.delete(event.taskId);
      if (wasPaused && !authority.state.paused) this.#resumedAt = authority.clock.now();
      wasPaused = authority.state.paused;
      this.#changes.emit('change');
    });
  }

  /** Returns a function that ends this. Nothing is captured for a task that nobody watches. */
  watch(taskId: string, listener: (frame: LiveFrame) => void): () => void {
    const { clock } = this.#authority;
    const since = clock.now();
    const feed = new Feed(clock, this.#given.imaging, {
      pace: () => this.#paceOf(taskId, Math.max(since, this.#resumedAt)),
      isHurried: () => this.#isHurried(taskId),
      shoot: (signal) => this.#shoot(this.#subjects.get(taskId)!, signal),
      modelArea: () => this.#subjects.get(taskId)?.modelArea,
      show: (frame) => listener({ ...frame, taskId }),
    });
    this.#changes.on('change', feed.review);
    feed.review();
    return () => {
      this.#changes.off('change', feed.review);
      feed.stop();
    };
  }

  #note(taskId: string, { id, on = 'desktop' }: FrameView): void {
    const task = this.#authority.state.tasks[taskId];
    const visited = task && this.#surfaces.visited(on, task.root);
    const frame = visited?.frames.find(taskId, id);
    if (!task || !visited || !frame) return;
    const info = (): TaskInfo => this.#authority.state.tasks[taskId]?.info ?? task.info;
    const scope = new TaskScope(info, visited.own.pid, this.#given.privateApps);
    const window = frame.subject ?? frame.front;
    const isTasks = window && isOrdinary(window) && !scope.exclusionOf(window);
    const view: View = isTasks ? { of: 'window', id: window.id } : wider(frame.view);
    this.#subjects.set(taskId, { ...visited, view, modelArea: frame.area, scope });
  }

  #isHurried(taskId: string): boolean {
    const { state, clock } = this.#authority;
    const isCalling = (state.families[state.tasks[taskId]?.root ?? '']?.calls ?? 0) > 0;
    return state.gestures.length > 0 || (isCalling && clock.now() - this.#calledAt < QUICK_CALL_MS);
  }

  /** `wokenAt` is when the person last did something after which they expect a picture. */
  #paceOf(taskId: string, wokenAt: number): Pace {
    const { state, clock } = this.#authority;
    const root = state.tasks[taskId]?.root;
    const surface = this.#subjects.get(taskId)?.camera.surface;
    if (root === undefined || !surface) return 'none';
    if (this.#authority.verdictOn({ taskId, ...placeOf(surface), need: 'view' }).kind !== 'pass') return 'none';

    const { calls, lastCallAt } = state.families[root]!;
    const isAsking = state.prompts.some((pending) => pending.root === root);
    // A page may give no picture while its write waits for an answer.
    if (isAsking && surface.writes) return 'none';
    const restedMs = calls > 0 ? 0 : clock.now() - Math.max(lastCallAt, wokenAt);
    if (restedMs < BUSY_MS) return isAsking ? 'slow' : 'fast';
    return restedMs < AWAKE_MS && !surface.isSlowToCapture ? 'slow' : 'none';
  }

  async #shoot({ camera, frames, own, view, scope }: Subject, signal: AbortSignal): Promise<Shot> {
    const { surface } = camera;
    const abilities: Capture & WindowList = {
      // Another surface may tell its news only once, and that is for the task. What matters here is the person's lock.
      health: () => this.#home.health(),
      displays: () => surface.displays(),
      windows: () => surface.windows(),
      front: () => surface.front(),
      windowAt: (point) => surface.windowAt(point),
      capture: (area, stop) => camera.captureLive(area, stop),
      captureWindow: (window, stop) => camera.captureLive(window, stop),
    };
    const screen = new Screen(abilities, frames, own, scope, new Progress(this.#authority.clock, signal));
    if (scope.info.displays) scope.noteDisplays(await screen.displays());
    return screen.shootScene(await screen.scene(view));
  }
}
