import { setTimeout as sleep } from 'node:timers/promises';
import { CHECK_TITLE, type Heard } from '../../src-shared/check-page.ts';
import type { LookRequest, Step, SurfaceKind } from '../../src-shared/protocol/requests.ts';
import type { Block, Reply } from '../../src-shared/protocol/results.ts';
import type { Shown } from '../../src-shared/recording.ts';
import type { Session } from '../supervisor/session.ts';

/** Several times what a click takes. */
const HELD_MS = 3_000;
/** How long the page may take to tell of input that has been sent. */
const HEAR_MS = 3_000;
const EVERY_MS = 20;
const PERSONS_PACE_MS = 500;

/** The check page, open on some surface. Each surface has a small adapter that gives one. */
export interface CheckPage {
  on: SurfaceKind;
  /** The window that shows it, where that does not bear the page's title. */
  window?: string;
  /** All that the page has told so far. It grows. */
  heard: Heard[];
  /** Records what `perform` does on the page, as it would record the person. */
  record?(perform: () => Promise<unknown>): Promise<Shown>;
  /** Puts another window of ours over the page, with the keyboard. */
  cover?(): Promise<{ close(): void }>;
  close(): void;
}

/** Its message goes into the report, so it must hold nothing of the person's. */
export class Fault extends Error {}

export class Refusal extends Fault {
  readonly block: Block;

  constructor(block: Block) {
    // A block's own words can name the person's windows.
    super(`blocked: ${block.reason}`);
    this.block = block;
  }
}

/** One check's dealings with the page, all through `look` and `do`. */
export class Trial {
  readonly #session: Session;
  readonly #page: CheckPage;
  readonly #signal: AbortSignal;
  readonly #heardBefore: number;

  constructor(session: Session, page: CheckPage, signal: AbortSignal) {
    this.#session = session;
    this.#page = page;
    this.#signal = signal;
    this.#heardBefore = page.heard.length;
  }

  async look(more: LookRequest = {}): Promise<Reply> {
    const request = { on: this.#page.on, window: this.#window, mode: 'visual', ...more };
    return unblocked(await this.#session.look(request, this.#signal));
  }

  async do({ result }: Reply, steps: Step[]): Promise<Reply> {
    return unblocked(await this.#session.do({ frameId: result.frameId, steps }, this.#signal));
  }

  /** Brings the page forward first, so that no input can go to a window of the person's. */
  async perform(...steps: Step[]): Promise<Reply> {
    return this.performIn(this.#window, ...steps);
  }

  /** The same in another window of the self-check's own, which is known by its title. */
  async performIn(window: string, ...steps: Step[]): Promise<Reply> {
    return this.do(await this.look({ window }), [{ action: 'focus', window }, ...steps]);
  }

  /** Whether the step is held at a prompt, which stays open until the task ends. */
  async isHeld(step: Step, intent: string): Promise<boolean> {
    const { frameId } = (await this.perform()).result;
    const reply = await this.#session.do({ frameId, steps: [step], intent }, this.#signal, HELD_MS);
    const reason = reply.result.block?.reason;
    if (reason === 'waiting' || reason === 'denied') return true;
    unblocked(reply);
    return false;
  }

  hasHeard(kind: Heard['kind'], what: string): boolean {
    return this.#heard(kind).includes(what);
  }

  async comesTrue(holds: () => boolean | Promise<boolean>): Promise<boolean> {
    const deadline = performance.now() + HEAR_MS;
    while (!(await holds()) && performance.now() < deadline) await sleep(EVERY_MS, undefined, { signal: this.#signal });
    return holds();
  }

  async expectThat(holds: () => boolean, otherwise: string): Promise<void> {
    if (!(await this.comesTrue(holds))) throw new Fault(otherwise);
  }

  /** Takes the steps at a person's pace, and gives the steps that recording makes of them. */
  async record(...steps: Step[]): Promise<Step[]> {
    await this.perform();
    const paced = steps.flatMap((step): Step[] => [{ action: 'wait', ms: PERSONS_PACE_MS }, step]);
    const shown = await this.#page.record!(() => this.perform(...paced)).catch((error: Error) => {
      throw error instanceof Fault ? error : new Fault(error.message);
    });
    return shown.steps.map(({ step }) => step);
  }

  /** Takes the steps in the background, under another window that must keep the keyboard. */
  async performBehind(...steps: Step[]): Promise<void> {
    const cover = await this.#page.cover!();
    try {
      const frontOf = async (): Promise<string | undefined> => (await this.look()).result.front?.title;
      const isCovered = async (): Promise<boolean> => ![CHECK_TITLE, undefined].includes(await frontOf());
      if (!(await this.comesTrue(isCovered))) throw new Fault('no other window came in front of the page');
      await this.do(await this.look({ background: true }), steps);
      if (!(await isCovered())) throw new Fault('the page took the keyboard');
    } finally {
      cover.close();
    }
  }

  /** Takes the steps in the background in another window of the self-check's own. The page must keep the keyboard. */
  async performBehindPage(window: string, ...steps: Step[]): Promise<void> {
    await this.perform();
    await this.do(await this.look({ window, background: true }), steps);
    if ((await this.look()).result.front?.title !== CHECK_TITLE) throw new Fault('its window took the keyboard');
  }

  /** The page must have got exactly these of one kind, in this order. */
  async expect(kind: Exclude<Heard['kind'], 'text'>, ...wanted: string[]): Promise<void> {
    const got = (): string => this.#heard(kind).join(', ');
    if (await this.comesTrue(() => got() === wanted.join(', '))) return;
    throw new Fault(`sent ${wanted.join(', ')}; the page got ${got() || 'nothing'}`);
  }

  /** Wrong text is never quoted: it could be the person's clipboard, or their own typing. */
  async expectText(wanted: string): Promise<void> {
    const got = (): string => this.#heard('text').at(-1) ?? '';
    if (await this.comesTrue(() => got() === wanted)) return;
    const [sent, arrived] = [Array.from(wanted), Array.from(got())];
    const right = [...sent, undefined].findIndex((char, index) => char !== arrived[index]);
    throw new Fault(`sent ${sent.length} characters; the field holds ${arrived.length}, the first ${right} right`);
  }

  /** Each of these must have been some field's whole value. They are given by what the report calls them. */
  async expectAmongTexts(wanted: Record<string, string>): Promise<void> {
    for (const [name, text] of Object.entries(wanted))
      await this.expectThat(() => this.#heard('text').includes(text), `the page did not get the ${name}`);
  }

  get #window(): string {
    return this.#page.window ?? CHECK_TITLE;
  }

  #heard(kind: Heard['kind']): string[] {
    return this.#page.heard.slice(this.#heardBefore).flatMap((heard) => (heard.kind === kind ? [heard.what] : []));
  }
}

function unblocked(reply: Reply): Reply {
  if (reply.result.block) throw new Refusal(reply.result.block);
  return reply;
}
