import { screen } from 'electron';
import type { SupervisorEvent } from '../../src-shared/events.ts';
import { intersect, type Point, type Rect } from '../../src-shared/geometry.ts';
import { follow, type Timeline } from '../../src-shared/timeline.ts';
import type { Controls } from '../supervisor/controls.ts';
import { FLOATING, Page } from './page.ts';
import { keepInside, LIVE_SIZE, liveCorners, placeLive } from './placement.ts';
import type { PromptWindow } from './prompt-window.ts';
import type { Repaint } from './repaint.ts';
import type { State } from './state.ts';

/** How long the last task stays in view after it has ended. */
const LINGER_MS = 3_000;
/** The view draws this often at most, so that it takes little time from the task that it shows. */
const BATCH_MS = 80;

/** The live view. It appears once for a task, at its first frame; from then on only the person opens or closes it. */
export class LiveWindow {
  readonly page: Page;
  readonly #state: State;
  readonly #repaint: Repaint;
  readonly #prompt: PromptWindow;
  readonly #controls: Pick<Controls, 'watch'>;
  #timelines: Timeline[] = [];
  #unsent: SupervisorEvent[] = [];
  /** The tasks whose first frame will bring the view up. */
  readonly #awaited = new Set<string>();
  /** Set while the view is on the screen or on its way there. */
  #bounds?: Rect;
  /** Where the person last put it. */
  #chosen?: Rect;
  /** What a task last asked it to keep off. */
  #avoided: Rect[] = [];
  #lingering?: NodeJS.Timeout;
  /** The task whose live frames the page has asked for, and those that it is getting. */
  #wanted?: string;
  #watching?: { taskId: string; end(): void };

  constructor(root: string, state: State, repaint: Repaint, prompt: PromptWindow, controls: Pick<Controls, 'watch'>) {
    this.#controls = controls;
    this.#state = state;
    this.#repaint = repaint;
    this.#prompt = prompt;
    this.page = new Page('live', root, { ...FLOATING, ...LIVE_SIZE });
    this.page.on('ready', () => {
      this.#unsent = [];
      this.page.send({ type: 'timelines', timelines: this.#timelines });
      this.#reveal();
    });
    this.page.on('dismissed', () => this.close());
    this.page.on('lost', () => this.watch(undefined));
    prompt.on('placed', () => {
      this.#keepClear();
      // The page loads while the person reads the View prompt, and is ready by the first frame.
      if (this.#awaited.size > 0) this.page.open();
    });
  }

  follow(event: SupervisorEvent): void {
    this.#timelines = follow(this.#timelines, event);
    if (event.type !== 'replied' && this.#unsent.push(event) === 1) setTimeout(() => this.#flush(), BATCH_MS);
    if (event.type === 'task-started') {
      clearTimeout(this.#lingering);
      if (!event.task.parent && this.#state.getState().settings.showLiveView) this.#awaited.add(event.task.id);
    } else if (event.type === 'frame' && this.#awaited.delete(event.taskId)) {
      this.show();
    } else if (event.type === 'task-ended') {
      this.#awaited.delete(event.taskId);
      clearTimeout(this.#lingering);
      if (this.#timelines.every(({ ending }) => ending)) this.#lingering = setTimeout(() => this.#finish(), LINGER_MS);
    }
  }

  show(): void {
    if (this.#bounds) return;
    const display = screen.getDisplayNearestPoint(this.#chosen ?? screen.getCursorScreenPoint());
    this.#bounds = keepInside(this.#chosen ?? liveCorners(display.workArea)[0], display.workArea);
    this.#keepClear();
    this.page.open();
    this.#reveal();
  }

  close(): void {
    if (this.#bounds) this.#repaint.expect();
    this.#bounds = undefined;
    this.#awaited.clear();
    this.page.close();
    this.watch(undefined);
  }

  /** A page that has loaded but is not on the screen yet gets its frames once it is. */
  watch(wanted: string | undefined): void {
    this.#wanted = wanted;
    const taskId = this.#bounds && this.page.window && wanted;
    if (taskId === this.#watching?.taskId) return;
    this.#watching?.end();
    this.#watching = undefined;
    if (taskId === undefined) return;
    const end = this.#controls.watch(taskId, (frame) => this.page.send({ type: 'live-frame', frame }));
    this.#watching = { taskId, end };
  }

  /** Moves the window as the person drags it. */
  moveTo(corner: Point): void {
    if (!this.#bounds) return;
    const { workArea } = screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
    const place = keepInside({ ...corner, ...LIVE_SIZE }, workArea);
    if (this.#prompt.bounds && intersect(place, this.#prompt.bounds)) return;
    this.#chosen = place;
    this.#place(place);
  }

  /** True if it moved. A view that is still to appear remembers the areas, so that it cannot come up under a click. */
  stepAside(areas: Rect[]): boolean {
    this.#avoided = areas;
    return this.#keepClear();
  }

  #flush(): void {
    this.page.send({ type: 'events', events: this.#unsent.splice(0) });
  }

  #keepClear(): boolean {
    if (!this.#bounds) return false;
    const { workArea } = screen.getDisplayMatching(this.#bounds);
    const place = placeLive(this.#bounds, workArea, this.#prompt.bounds, [
      ...this.#avoided,
      ...this.#prompt.askedAbout,
    ]);
    if (place === this.#bounds) return false;
    this.#place(place);
    return true;
  }

  #place(bounds: Rect): void {
    this.#bounds = bounds;
    this.page.window?.setBounds(bounds);
    this.#repaint.expect();
  }

  #reveal(): void {
    if (!this.#bounds || !this.page.window) return;
    this.#place(this.#bounds);
    this.page.window.showInactive();
    this.watch(this.#wanted);
  }

  #finish(): void {
    this.close();
    this.#timelines = [];
    this.#avoided = [];
  }
}
