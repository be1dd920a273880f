import type { Mutex } from 'async-mutex';
import type { ClipboardAccess, RawInput, Window } from '../../surfaces/surface.ts';
import { sleep } from '../clock.ts';
import type { Progress } from '../progress.ts';
import type { Settling } from '../verify/settling.ts';
import type { KeyboardDriver } from './keyboard-driver.ts';

/** An app that has taken the keys asks for the clipboard within this time, if it is going to. */
const READ_MS = 2_000;
const SELECTION_MS = 600;
/** A browser reads the clipboard once for the page's handler, and then again for itself. */
const LAST_READ_MS = 300;
/** After this long, the clipboard is put back even though the app has still not taken the keys. */
const HUNG_MS = 60_000;
const EVERY_MS = 100;

/** Pastes text, and leaves the person's clipboard as it was. */
export class ClipboardDriver {
  readonly #surface: ClipboardAccess & Pick<RawInput, 'mod' | 'drain'>;
  readonly #lender: Mutex;
  readonly #keyboard: KeyboardDriver;
  readonly #settling: Settling;
  readonly #progress: Progress;
  #loan: Promise<() => void> | undefined;
  /** How long the app may go on reading after it has taken the keys of the last paste. Absent once it has finished. */
  #readsForMs: number | undefined;

  /** `lender` keeps a loan from beginning before the one of an earlier call has ended. */
  constructor(
    surface: ClipboardAccess & Pick<RawInput, 'mod' | 'drain'>,
    lender: Mutex,
    keyboard: KeyboardDriver,
    settling: Settling,
    progress: Progress,
  ) {
    this.#surface = surface;
    this.#lender = lender;
    this.#keyboard = keyboard;
    this.#settling = settling;
    this.#progress = progress;
  }

  get canPaste(): boolean {
    return this.#surface.clipboard !== undefined;
  }

  /** Whether the app read the text. Undefined where that cannot be told. Call `giveBack` afterwards, whatever happens. */
  async paste(text: string, window: Window): Promise<boolean | undefined> {
    const clipboard = this.#surface.clipboard!;
    await this.#borrow();
    await clipboard.offer(text);
    const keys = await this.#keyboard.down([this.#surface.mod, 'v'], window);
    this.#readsForMs = READ_MS;
    await this.#keyboard.up(keys);
    await this.#settling.awaitApp();
    const wasRead = clipboard.wasRead && (await this.#progress.bounded(() => clipboard.wasRead!(window, READ_MS)));
    if (wasRead ?? (await this.#settling.hasDrawn(window))) this.#readsForMs = LAST_READ_MS;
    else if (wasRead === false) this.#readsForMs = undefined;
    return wasRead;
  }

  /** The pasted text has been seen in its place, so the app has no more need of the clipboard. */
  markArrived(): void {
    this.#readsForMs = undefined;
  }

  /** Runs `select`, and gives the text that it has selected, where the system tells that without a copy. */
  async textSelectedBy(select: () => Promise<void>): Promise<string | undefined> {
    const { clipboard } = this.#surface;
    if (!clipboard?.textSelectedBy) return select().then(() => undefined);
    await this.#borrow();
    return clipboard.textSelectedBy(select, SELECTION_MS);
  }

  /**
   * An app reads the clipboard when it gets round to the paste, so not even Stop puts the old content back sooner. For an
   * app that has hung, this goes on after it has returned.
   */
  async giveBack(): Promise<void> {
    const [loan, readsForMs] = [this.#loan, this.#readsForMs];
    if (!loan) return;
    this.#loan = this.#readsForMs = undefined;
    const { clock, limits } = this.#progress;
    const over = new AbortController();
    const { signal: never } = new AbortController();
    const end = async (release: () => void): Promise<void> => {
      try {
        const deadline = clock.now() + HUNG_MS;
        const isHung = async (): Promise<boolean> => (await this.#surface.drain(never).catch(() => true)) === false;
        if (readsForMs !== undefined) {
          while (clock.now() < deadline && (await isHung())) await sleep(clock, EVERY_MS, never);
          await sleep(clock, readsForMs, never);
        }
        await this.#surface.clipboard!.giveBack();
      } finally {
        release();
      }
    };
    const ending = loan.then(end).catch(() => void limits.add('The clipboard could not be put back.'));
    await Promise.race([ending, sleep(clock, READ_MS + LAST_READ_MS, over.signal).catch(() => {})]);
    over.abort();
  }

  async #borrow(): Promise<void> {
    const loan = (this.#loan ??= this.#lender.acquire());
    await this.#progress.bounded(() => loan);
  }
}
