import type { Rect } from '../../../src-shared/geometry.ts';
import type { Element, Item, QuietAction, Reader } from '../../surfaces/reader.ts';
import type { Background, InstalledApp, Window } from '../../surfaces/surface.ts';
import type { PersonWatch } from '../access/person-watch.ts';
import type { Attention } from '../background/attention.ts';
import type { Disturbance } from '../background/disturbing.ts';
import type { FrontKeeper } from '../background/front-keeper.ts';
import type { Clicked } from '../background/readers-behind.ts';
import { needsForeground } from '../blocked.ts';
import { staleFrame } from '../screen/frames.ts';
import type { Screen } from '../screen/screen.ts';
import { isIdentical } from '../screen/shot.ts';
import type { FrontWindow } from './front-window.ts';
import type { Check, InputGuard } from './guard.ts';

/** The person's last key must lie this long back before a window may come up, and a step waits this long for that. */
const NOT_TYPING_MS = 1_500;
const PATIENCE_MS = 5_000;
/** GTK 3 drops a press that follows one on the same button sooner. */
const REPEAT_MS = 130;
/** How long an app may take to show that it has taken an action, and to bring up a window. */
const SHOWS_MS = { change: 700, window: 4_000 };
const STARTS_MS = 30_000;

export interface BackgroundParts {
  background: Background;
  readers: Reader[];
  person: PersonWatch;
  keeper: FrontKeeper;
  attention: Attention;
  clicked: Clicked;
}

/** Operates a window in the background, behind the same guard as all other input. Its keys go by the keyboard driver. */
export class BackgroundDriver {
  readonly #parts: BackgroundParts;
  readonly #guard: InputGuard;
  readonly #front: FrontWindow;
  readonly #screen: Screen;
  #pressed: { ref: string; at: number } | undefined;

  constructor(parts: BackgroundParts, guard: InputGuard, front: FrontWindow, screen: Screen) {
    this.#parts = parts;
    this.#guard = guard;
    this.#front = front;
    this.#screen = screen;
  }

  /** The menu that the task has clicked in this window. */
  menuOf({ id }: Window): Clicked['menu'] {
    const { menu } = this.#parts.clicked;
    return menu?.windowId === id ? menu : undefined;
  }

  /** Its items are read as part of the window from now on. Nothing is sent. */
  showMenu({ id: windowId }: Window, ref: string, box: Rect): void {
    this.#parts.clicked.menu = { windowId, ref, box };
  }

  closeMenu(): void {
    this.#parts.clicked.menu = undefined;
  }

  /** Text goes to this field from now on, or else to the one that really has the focus. Nothing is sent. */
  standIn({ id: windowId }: Window, field: Element | undefined): void {
    this.#parts.clicked.field = field?.ref === undefined ? undefined : { windowId, ref: field.ref };
  }

  hasStandIn({ id }: Window): boolean {
    return this.#parts.clicked.field?.windowId === id;
  }

  async itemsOf(window: Window, ref?: string): Promise<Item[]> {
    const { progress, scope } = this.#screen;
    scope.requireAllowed(window);
    for (const { quietly } of this.#parts.readers) {
      const items = (await progress.bounded(async (signal) => quietly?.itemsOf(window, ref, signal))) ?? [];
      if (items.length > 0) return items.map((item) => ({ ...item, text: scope.withoutPrivateTitles(item.text) }));
    }
    return [];
  }

  /** An item as it is now. */
  async refreshItem(window: Window, ref: string): Promise<Item | undefined> {
    const { progress, scope } = this.#screen;
    const quietly = this.#parts.readers.find((reader) => reader.quietly)?.quietly;
    const item = await progress.bounded(async (signal) => quietly?.refreshItem(window, ref, signal));
    return item && { ...item, text: scope.withoutPrivateTitles(item.text) };
  }

  /** Sends the action once, directly after `check`. False if the window has no quiet way for it, and nothing was sent. */
  async act(window: Window, action: QuietAction, check?: Check): Promise<boolean> {
    const { progress, scope } = this.#screen;
    const { readers, attention, keeper } = this.#parts;
    scope.requireAllowed(window);
    // A field that believes it has the keyboard may open a list of completions, which would take the person's.
    if ('text' in action) await attention.withdraw();
    if (action.kind === 'press' && this.#pressed?.ref === action.ref)
      await progress.sleep(Math.max(0, this.#pressed.at + REPEAT_MS - progress.now()));
    await this.#guard.allow(async () => {
      await check?.();
      await this.#front.requireStill(window);
    });
    keeper.expectTheft();
    for (const reader of readers) {
      const isSent = await progress
        .bounded((signal) => send(reader, window, action, signal))
        .catch((error: unknown) => {
          this.#guard.count('act');
          throw error;
        });
      if (!isSent) continue;
      this.#guard.count('act');
      this.#front.address(window);
      this.closeMenu();
      if (action.kind === 'press') this.#pressed = { ref: action.ref, at: progress.now() };
      return true;
    }
    return false;
  }

  /** What Return would do in a field that takes no keys. False if it has no action for that. */
  pressReturnIn(window: Window, { ref = '', multiline }: Element): Promise<boolean> {
    return this.act(window, multiline ? { kind: 'insertText', ref, text: '\n' } : { kind: 'confirm', ref });
  }

  /** Notes how a window looks. The function that it gives waits for any change, and names it as a limit if none comes. */
  async watchForEffect(window: Window, what: string, disturbance?: Disturbance): Promise<() => Promise<void>> {
    const screen = this.#screen;
    const before = await screen.shoot(window);
    async function hasChanged(): Promise<boolean> {
      const now = await screen.front();
      if (now?.id !== window.id || now.title !== window.title) return true;
      // A window that closes during the capture has changed too.
      return screen.shoot(now).then(
        (shot) => !isIdentical(before, shot),
        () => !screen.progress.signal.aborted,
      );
    }
    return async () => {
      if (await screen.progress.poll(disturbance ? SHOWS_MS.window : SHOWS_MS.change, hasChanged)) return;
      screen.progress.limits.add(
        `Nothing that shows in the window changed after ${what}. The app may have ignored it.`,
      );
    };
  }

  /** Whether keys would reach `field`, or the window where none is named. */
  async takesKeys(window: Window, field?: Element): Promise<boolean> {
    if (field && !field.focused) return false;
    return this.#screen.progress.bounded(() => this.#parts.background.takesKeys(window));
  }

  async requireKeys(window: Window, field?: Element): Promise<void> {
    if (await this.takesKeys(window, field)) return this.closeMenu();
    const what = field && !field.focused ? 'That field' : 'That window';
    throw needsForeground(`${what} takes no keys in the background. Try fill, a button or a menu's item.`);
  }

  /** Returns once a step that would disturb the person in this way may go. True if it had to wait. */
  async awaitLeave(disturbance: Disturbance | undefined): Promise<boolean> {
    if (!disturbance) return false;
    if (disturbance === 'clipboard') throw needsForeground("That would replace what is on the user's clipboard.");
    if (disturbance === 'nameless')
      throw needsForeground("That control has no name, so it may replace what is on the user's clipboard.");
    if (disturbance === 'menu')
      throw needsForeground("That opens a menu, which would take the user's keyboard. Click the menu.");
    const { progress } = this.#screen;
    const { person } = this.#parts;
    const isStill = (): boolean => progress.now() - (person.typed?.at ?? -Infinity) >= NOT_TYPING_MS;
    const check = (): Promise<boolean> => this.#guard.checkPerson().then(isStill);
    if (await check()) return false;
    if (await progress.poll(PATIENCE_MS, check)) return true;
    throw needsForeground(
      'That brings up a window, which may take the keyboard, and the user is typing. It can go once they pause.',
    );
  }

  /** Makes another app the call's, which may need the person's word and its lock. */
  async turnToApp(app: string): Promise<void> {
    const { behind, scope } = this.#screen;
    scope.requireAllowed({ app, pid: 0 });
    behind!.app = app;
    await this.#guard.presence.ready();
  }

  /** A call that has no app yet is asked about that of its frame. */
  async requireOperate(): Promise<void> {
    const { app, root } = this.#screen.behind!;
    if (app !== undefined) return;
    if (!root) throw staleFrame();
    await this.turnToApp(root.app);
  }

  /** Makes another window the call's. It stays where it is. */
  async turnTo(window: Window): Promise<void> {
    const screen = this.#screen;
    screen.behind!.turnTo(window, await screen.windows());
    this.#front.bring((await screen.front()) ?? window);
  }

  /** Whether the person's keyboard is in this app. */
  isTheirs(app: string): boolean {
    return this.#parts.keeper.theirs?.app === app;
  }

  open(app: InstalledApp, file: string | undefined): Promise<void> {
    const { background, keeper } = this.#parts;
    keeper.expectTheft(STARTS_MS);
    return this.#guard.send('act', () => this.#screen.progress.bounded((signal) => background.open(app, file, signal)));
  }
}

/** A page's own script opens no menu and takes no focus, so its ordinary actions are quiet. */
function send(reader: Reader, window: Window, action: QuietAction, signal: AbortSignal): Promise<boolean> {
  if (reader.quietly) return reader.quietly.act(window, action, signal);
  if (action.kind === 'setText') return reader.act(window, action.ref, { kind: 'setText', text: action.text }, signal);
  const isPlain = action.kind === 'press' || action.kind === 'select';
  return isPlain
    ? reader.act(window, action.ref, { kind: action.kind === 'press' ? 'press' : 'select' }, signal)
    : Promise.resolve(false);
}
