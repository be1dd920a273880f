// The one place where the objects of a call are put together. Each is handed what it needs, and no more.
import { Mutex } from 'async-mutex';
import type { RowTable } from '../../src-shared/events.ts';
import type { Condition, DoRequest, LookRequest, SurfaceKind } from '../../src-shared/protocol/requests.ts';
import type { ReadStep } from '../../src-shared/recipe-steps.ts';
import type { Reply, StepResult } from '../../src-shared/protocol/results.ts';
import type { Surface } from '../surfaces/surface.ts';
import type { Imaging } from '../vision/imaging.ts';
import type { Ocr } from '../vision/ocr/types.ts';
import type { Authority, PromptAnswer } from './access/authority.ts';
import type { Interruptions } from './access/interruptions.ts';
import { Permit, placeOf } from './access/permit.ts';
import type { PersonWatch } from './access/person-watch.ts';
import { TaskScope } from './access/scope.ts';
import type { Task, Tasks } from './access/tasks.ts';
import { actionOf, actionsBehind } from './actions/index.ts';
import { reachBehind, type ReachedBehind } from './background/background.ts';
import type { FrontKeeper } from './background/front-keeper.ts';
import type { Clicked } from './background/readers-behind.ts';
import { windowOfFrame } from './background/task-window.ts';
import { Yielding } from './background/yielding.ts';
import { invalid, needsForeground } from './blocked.ts';
import type { Clock } from './clock.ts';
import { Allowances, type Memory } from './confirm/allowances.ts';
import { Confirmations } from './confirm/confirmations.ts';
import { Consent } from './confirm/consent.ts';
import { OwnDialog } from './confirm/own-dialog.ts';
import { runDo, type Executed, type Job } from './do.ts';
import { FieldReader } from './fields/field-reader.ts';
import { Files } from './files/files.ts';
import { BackgroundDriver } from './input/background-driver.ts';
import { ClipboardDriver } from './input/clipboard-driver.ts';
import { ElementDriver } from './input/element-driver.ts';
import { FrontWindow } from './input/front-window.ts';
import { InputGuard } from './input/guard.ts';
import { KeyboardDriver } from './input/keyboard-driver.ts';
import { PointGuard } from './input/point-guard.ts';
import { PointerDriver, type PointerMemory } from './input/pointer-driver.ts';
import { PresenceGuard } from './input/presence-guard.ts';
import type { PutBack } from './input/put-back.ts';
import { Turns } from './input/turns.ts';
import { WindowDriver } from './input/window-driver.ts';
import { conditionHolds, readNextRow, readValue } from './inspect.ts';
import { LocatorBehind } from './locator/behind.ts';
import { Locator } from './locator/locator.ts';
import { ScrollIntoView } from './locator/scroll-into-view.ts';
import { runLook, type LookMemory } from './look.ts';
import { runPipeline } from './pipeline.ts';
import { Progress } from './progress.ts';
import { Entries } from './redaction/entries.ts';
import { Redactor } from './redaction/redactor.ts';
import type { Secrets } from './redaction/secrets.ts';
import { Activity } from './risk/activity.ts';
import { Assessor } from './risk/assessor.ts';
import { viewOf } from './screen/frames.ts';
import { Observer } from './screen/observe.ts';
import { PictureEncoder } from './screen/picture.ts';
import { Screen } from './screen/screen.ts';
import type { Shot } from './screen/shot.ts';
import { ScreenText } from './screen/text.ts';
import { WorkAhead } from './screen/work-ahead.ts';
import { Preparation } from './stages/preparation.ts';
import { Sending } from './stages/sending.ts';
import { StepLog } from './step-log.ts';
import type { Reached, Surfaces } from './surfaces.ts';
import { Settling } from './verify/settling.ts';
import { Verifier } from './verify/verifier.ts';
import { WriteWatch } from './writes/watch.ts';

/** What the app gives the supervisor, beside its surfaces. */
export interface Services {
  ocr: Pick<Ocr, 'read' | 'warm' | 'remembersLines'>;
  imaging: Imaging;
  clock: Clock;
  remembered: Memory;
  /** Where Chaperone keeps its settings and its record. No task may name a file in it. */
  ownFolder: string;
  /** The apps that the person has listed as private. */
  privateApps(this: void): string[];
  /** Why the events so far could not be recorded, if they could not. No input is sent off the record. */
  recordProblem(this: void): string | undefined;
}

/** What outlasts one call of a task. */
class TaskMemory {
  readonly looks: LookMemory = {};
  readonly pointers: Partial<Record<SurfaceKind, PointerMemory>> = {};
  readonly clicked: Clicked = {};
  readonly entries = new Entries();
  /** A family shares the last three, so that a child can neither ask what its parent was denied nor hide what it did. */
  readonly consent: Consent;
  readonly allowances: Allowances;
  readonly activity: Activity;

  constructor(remembered: Memory, root?: TaskMemory) {
    this.allowances = root?.allowances ?? new Allowances(remembered);
    this.consent = root?.consent ?? new Consent();
    this.activity = root?.activity ?? new Activity();
  }
}

export class Calls {
  readonly #services: Services;
  readonly #surfaces: Surfaces;
  readonly #authority: Authority;
  readonly #tasks: Tasks;
  readonly #secrets: Secrets;
  readonly #interruptions: Interruptions;
  readonly #person: PersonWatch;
  readonly #putBack: PutBack;
  readonly #pictures: PictureEncoder;
  readonly #ahead: WorkAhead;
  readonly #memories = new Map<string, TaskMemory>();
  readonly #watches = new WeakMap<Surface, WriteWatch>();
  readonly #clipboardLenders = new Map<SurfaceKind, Mutex>();
  /** Those that still watch after their call. */
  readonly #keepers = new Set<FrontKeeper>();

  constructor(
    services: Services,
    surfaces: Surfaces,
    authority: Authority,
    tasks: Tasks,
    secrets: Secrets,
    interruptions: Interruptions,
    person: PersonWatch,
    putBack: PutBack,
  ) {
    this.#services = services;
    this.#surfaces = surfaces;
    this.#authority = authority;
    this.#tasks = tasks;
    this.#secrets = secrets;
    this.#interruptions = interruptions;
    this.#person = person;
    this.#putBack = putBack;
    this.#pictures = new PictureEncoder(services.imaging);
    this.#ahead = new WorkAhead(services.ocr, services.clock);
    authority.subscribe((event) => {
      if (event.type === 'task-started')
        this.#memories.set(
          event.task.id,
          new TaskMemory(services.remembered, this.#memories.get(event.task.parent ?? '')),
        );
      if (event.type === 'answered') this.#memories.get(event.taskId)?.allowances.note(event);
      if (event.type === 'task-ended') this.#memories.delete(event.taskId);
    });
  }

  async look(task: Task, on: SurfaceKind, request: LookRequest, cancelled: AbortSignal): Promise<Reply> {
    const { background, window, region, within, frameId } = request;
    const namesPlace = region ?? (within && (Array.isArray(within) || 'mark' in within));
    const windowId = namesPlace ? windowOfFrame(frameId) : undefined;
    const reached = await this.#reach(task, on, background === true || windowId !== undefined, windowId, cancelled);
    if (reached.behind && !window && !windowId)
      throw invalid(
        'background needs a window: its id, title or app. To start an app behind, name any window, then open.',
      );
    const { permit, text, observer } = this.#begin(task, reached, cancelled);
    await findWindow(text.screen, windowId);
    const reply = await runLook(request, permit, text, observer, this.#memoryOf(task).looks, this.#tasks);
    return this.#thenWorkAhead(task, text.screen, reply);
  }

  async do(
    task: Task,
    on: SurfaceKind,
    frameId: unknown,
    parse: () => DoRequest,
    cancelled: AbortSignal,
    onSteps: (results: StepResult[]) => void,
  ): Promise<Reply> {
    const windowId = windowOfFrame(frameId);
    const reached = await this.#reach(task, on, windowId !== undefined, windowId, cancelled);
    const { surface, own } = reached;
    const { permit, text, observer } = this.#begin(task, reached, cancelled);
    await findWindow(text.screen, windowId);
    if (on === 'desktop') text.screen.scope.locks = this.#authority.appLocksOf(task.id, task.root);
    const devices = {
      mod: surface.mod,
      touch: surface.touch,
      hasKey: (key: string) => surface.hasKey(key),
      shortcuts: own.shortcuts(),
    };
    const reply = await runDo(parse, permit, text, observer, devices, (job) => {
      onSteps(job.results);
      return this.#execute(job, reached, permit, text);
    });
    return this.#thenWorkAhead(task, text.screen, reply);
  }

  read(task: Task, step: ReadStep, cancelled: AbortSignal): Promise<string> {
    const scrub = (value: string): string => this.#secrets.scrub(task.id, value);
    return this.#inspect(task, cancelled, (permit, text) =>
      step.nextRow
        ? readNextRow(step, permit, text, (task.foundRows ??= new Map()))
        : readValue(step, permit, text, scrub),
    );
  }

  holds(task: Task, condition: Condition, ms: number, cancelled: AbortSignal): Promise<boolean> {
    return this.#inspect(task, cancelled, (permit, text) => conditionHolds(condition, ms, permit, text));
  }

  askAboutRow(task: Task, table: RowTable, cancelled: AbortSignal): Promise<PromptAnswer> {
    return this.#inspect(task, cancelled, (permit) => permit.ask({ kind: 'row', table }));
  }

  /** A recipe's next call comes at once. */
  #thenWorkAhead(task: Task, screen: Screen, reply: Reply): Reply {
    const frame = task.replay ? undefined : screen.frames.find(task.id, reply.result.frameId ?? '');
    if (frame) this.#ahead.begin(screen, frame, task.life.signal);
    return reply;
  }

  async #inspect<T>(
    task: Task,
    cancelled: AbortSignal,
    work: (permit: Permit, text: ScreenText) => Promise<T>,
  ): Promise<T> {
    const { permit, text } = this.#begin(task, await this.#surfaces.reach(task.on ?? 'desktop', task.root), cancelled);
    return permit
      .inTurn(() => work(permit, text))
      .catch((error: unknown) => Promise.reject(text.screen.progress.blockFor(error)));
  }

  /** A surface that has a pointer and keyboard of its own is in the background already. */
  async #reach(
    task: Task,
    on: SurfaceKind,
    isBehind: boolean,
    windowId: string | undefined,
    cancelled: AbortSignal,
  ): Promise<Reached | ReachedBehind> {
    await this.#putBack.done;
    const reached = await this.#surfaces.reach(on, task.root);
    const { presence, background } = reached.surface;
    if (!isBehind || !presence) return reached;
    if (!background) throw needsForeground(`This ${on} cannot be operated in the background.`);
    const { clicked } = this.#memoryOf(task);
    const signal = AbortSignal.any([task.life.signal, cancelled]);
    return reachBehind(reached, background, windowId, {
      person: this.#person,
      clicked,
      clock: this.#services.clock,
      signal,
      isPaused: () => this.#authority.state.paused,
    });
  }

  #begin(
    task: Task,
    { surface, readers, frames, own, behind }: Reached,
    cancelled: AbortSignal,
  ): { permit: Permit; text: ScreenText; observer: Observer } {
    const { clock, ocr, privateApps } = this.#services;
    this.#ahead.stop();
    const writes = this.#watchOf(task, surface)?.heldFor(task);
    const progress = new Progress(clock, AbortSignal.any([task.life.signal, cancelled]), writes);
    const scope = new TaskScope(() => this.#authority.state.tasks[task.id]?.info ?? task.latest, own.pid, privateApps);
    const permit = new Permit(task, this.#authority, surface, scope, progress, behind);
    const text = new ScreenText(new Screen(surface, frames, own, scope, progress, behind), readers, ocr);
    return { permit, text, observer: new Observer(text, surface, this.#pictures, permit) };
  }

  async #execute(
    { request, frame, gestures, intent, results }: Job,
    reached: Reached | ReachedBehind,
    permit: Permit,
    text: ScreenText,
  ): Promise<Executed> {
    const { surface, readers, own, behind } = reached;
    const parts = 'parts' in reached ? reached.parts : undefined;
    const { screen } = text;
    const { progress, scope } = screen;
    const { looks, pointers, entries, consent, allowances, activity } = this.#memoryOf(permit.task);
    const pointer = behind ? {} : (pointers[surface.kind] ??= {});
    looks.last = undefined;

    // A task in the foreground may bring that very window forward on purpose.
    if (surface.presence) for (const keeper of this.#keepers) void keeper.end(false);

    const yielding =
      parts && new Yielding(this.#person, parts.keeper, behind!, parts.attention, progress, () => permit.isPaused);
    const presence = new PresenceGuard(surface.presence, this.#interruptions, permit, screen, frame, yielding);
    const guard = new InputGuard(presence, permit, screen, own, this.#services.recordProblem);
    const front = new FrontWindow(screen, frame);
    const person = surface.kind === 'desktop' ? this.#person : undefined;
    const noteRest = () => progress.bounded(() => this.#putBack.noteRest(permit.task, pointer, screen.frames));
    const turns = new Turns(person, guard, front, text, frame, permit, behind ? undefined : noteRest);
    const points = new PointGuard(screen, front, own);
    const encode = (shot: Shot) => this.#pictures.encode(shot);
    const preparePicture = (request.after ?? frame.mode) === 'text' ? undefined : encode;
    const settling = new Settling(surface, guard, screen, frame, preparePicture);
    const keyboard = new KeyboardDriver(surface, guard, front, screen);
    const drivers = {
      pointer: new PointerDriver(surface, guard, points, front, screen, pointer),
      keyboard,
      windows: new WindowDriver(surface, guard, front, screen),
      elements: new ElementDriver(readers, guard, screen),
      clipboard: new ClipboardDriver(surface, this.#lenderOf(surface), keyboard, settling, progress),
    };
    const fields = new FieldReader(text, guard, settling, drivers.elements);
    const log = new StepLog(results, frame, permit, scope);
    const redactor = new Redactor(
      request,
      gestures.flat().filter(({ isImplied }) => !isImplied),
      entries,
      this.#secrets,
      permit,
    );

    const scroller = new ScrollIntoView(drivers.elements, drivers.pointer, points, guard, settling, screen);
    const locator = new Locator(text, frame, front, points, scroller, pointer, surface.schemes);
    locator.isForRecipe = permit.task.replay !== undefined;
    const driver = parts && new BackgroundDriver(parts, guard, front, screen);
    const actions = driver
      ? actionsBehind({ driver, finder: new LocatorBehind(locator, text, frame, front, driver), mod: surface.mod })
      : actionOf;
    const files = new Files(text, surface, this.#services.ownFolder);
    const assessor = new Assessor(text, files, surface, activity, presence, intent);
    const confirmations = new Confirmations(
      consent,
      allowances,
      new OwnDialog(text, presence),
      permit,
      text,
      this.#pictures,
      drivers.keyboard,
      intent,
    );
    const verifier = new Verifier(settling, text, guard, front, permit, this.#services.ocr);
    const preparation = new Preparation(
      locator,
      files,
      fields,
      assessor,
      confirmations,
      guard,
      turns,
      drivers.windows,
      log,
      surface.mod,
      actions,
    );
    const sending = new Sending(drivers, guard, preparation, assessor, verifier, redactor, log, {
      task: permit.task,
      progress,
      mod: surface.mod,
      fields,
      actionOf: actions,
      writes: this.#watches.get(surface),
    });

    permit.emit({ type: 'call-started', frame: viewOf(frame), intent, steps: redactor.steps });
    const block = await runPipeline(gestures, preparation, sending, progress).catch((error: unknown) =>
      progress.blockFor(error),
    );
    confirmations.close();
    if (parts) await this.#leaveBackground(parts, progress, guard.sent > 0);
    else if (person && guard.sent > 0) this.#putBack.noteInput(permit.task);
    permit.emit({ type: 'call-ended' });
    return { block: block ?? undefined, hasSent: guard.sent > 0, settling };
  }

  async #leaveBackground(
    { attention, keeper }: ReachedBehind['parts'],
    progress: Progress,
    hasSent: boolean,
  ): Promise<void> {
    attention.isAllowed = false;
    this.#keepers.add(keeper);
    void keeper.end(hasSent).then(() => this.#keepers.delete(keeper));
    if (keeper.thefts > 0)
      progress.notes.add("The app took the user's keyboard by itself, and Chaperone gave it back.");
    await attention.withdraw();
  }

  #lenderOf({ kind }: Surface): Mutex {
    if (!this.#clipboardLenders.has(kind)) this.#clipboardLenders.set(kind, new Mutex());
    return this.#clipboardLenders.get(kind)!;
  }

  /** A surface that holds writes is one family's own. Its watch is set before it starts, and stays between calls. */
  #watchOf(task: Task, surface: Surface): WriteWatch | undefined {
    if (!surface.writes || this.#watches.has(surface)) return this.#watches.get(surface);
    const { allowances } = this.#memoryOf(task);
    const watch = new WriteWatch(
      this.#tasks.rootOf(task),
      placeOf(surface),
      this.#authority,
      allowances,
      this.#services.recordProblem,
    );
    this.#watches.set(surface, watch);
    surface.writes.hold((write, gone) => watch.decide(write, gone));
    return watch;
  }

  /** A task that has ended under its call has none, and that call goes no further than its next check. */
  #memoryOf({ id }: Task): TaskMemory {
    return this.#memories.get(id) ?? new TaskMemory(this.#services.remembered);
  }
}

/** Points a call in the background at its frame's window, if that is still open to the task. */
async function findWindow(screen: Screen, id: string | undefined): Promise<void> {
  const windows = id === undefined ? [] : await screen.windows();
  const window = screen.scope.nameable(windows).find((each) => each.id === id);
  if (window) screen.behind?.turnTo(window, windows);
}
