import type { Rect } from '../../../src-shared/geometry.ts';
import type { Condition } from '../../../src-shared/protocol/requests.ts';
import type { Window } from '../../surfaces/surface.ts';
import { fold } from '../../vision/text/fold.ts';
import { isOrdinary } from '../access/scope.ts';
import type { Answer } from '../answer.ts';
import { Blocked, quote } from '../blocked.ts';
import { hitsIn } from '../screen/hits.ts';
import type { Screen } from '../screen/screen.ts';
import type { ScreenText } from '../screen/text.ts';
import { ChangeWatch } from './change.ts';
import { hasRisen, Snapshot } from './snapshot.ts';

export const CONDITION_MS = 6_000;
const EVERY_MS = 50;
const HELD_BEFORE = 'That was so before the step too, which proves nothing.';
const CUT = 'The window holds more than could be read.';
const UNREAD = 'The window could not be read.';

/** Whether a condition holds and, where it does not, what the model should know of that. */
export interface Finding {
  answer: Answer;
  why?: string;
}

export interface Watch {
  /** What is waited for, in words. */
  awaited: string;
  check(): Promise<Finding>;
}

export interface Setting {
  /** Where a change counts. */
  area: Rect;
  /** The window to read. Without one, whichever is in front at the time. */
  window?: Window;
  /** The window that the step acts on, which need not be in front yet. */
  acted?: Window;
  /** The condition is to prove a step's effect, so what held before the step does not count. */
  proves: boolean;
  /** The step scrolls, so a text has gone once it is out of view. */
  scrolls?: boolean;
  /** Holds the watch while the person has paused, and may end it by throwing. */
  beforeEachLook(this: void): Promise<void>;
}

/** Takes note of how things stand, and returns a watch on the condition. */
export async function watch(text: ScreenText, condition: Condition, setting: Setting): Promise<Watch> {
  if ('changed' in condition) return watchChange(text.screen, setting);
  if ('title' in condition) return watchTitle(text.screen, condition.title, setting);
  const { proves, acted } = setting;
  const wanted = 'text' in condition ? condition.text : condition.gone;
  const earlier = new Map<string, Snapshot>();
  const behind = proves && 'text' in condition ? await behindDialog(text.screen, acted) : [];
  for (const window of proves ? [await frontOf(text.screen), acted, ...behind] : []) {
    if (window && !earlier.has(window.id))
      earlier.set(window.id, await Snapshot.of(text, window, wanted, 'text' in condition));
  }
  return ('text' in condition ? watchText : watchGone)(text, wanted, setting, earlier);
}

/** Waits for a condition, and gives the block for one that never held. `each` runs before every look, and may throw. */
export async function awaitCondition(
  screen: Screen,
  watched: Watch,
  ms: number,
  each: () => Promise<void>,
): Promise<Blocked | undefined> {
  let last: Finding | undefined;
  const holds = async (): Promise<boolean> => {
    await each();
    return (last = await watched.check()).answer === 'yes';
  };
  if (await screen.progress.poll(ms, holds, EVERY_MS)) return undefined;
  const message = [`Waited ${ms} ms for ${watched.awaited}.`, last?.why].filter(Boolean).join(' ');
  return new Blocked(last?.answer === 'unknown' ? 'unreadable' : 'no-effect', message);
}

async function watchChange(screen: Screen, { area, proves, beforeEachLook }: Setting): Promise<Watch> {
  const change = await ChangeWatch.start(screen, area, beforeEachLook);
  const why = 'Part of the window moves by itself, and nothing else changed. Expect a text instead.';
  return {
    awaited: 'a change on the screen',
    check: () => change.check(proves).then((answer) => ({ answer, why: answer === 'unknown' ? why : undefined })),
  };
}

async function watchTitle(screen: Screen, title: string, { proves }: Setting): Promise<Watch> {
  const before = proves ? await frontOf(screen) : undefined;
  async function check(): Promise<Finding> {
    const now = await frontOf(screen);
    if (!now || !fold(now.title).includes(fold(title))) return { answer: 'no' };
    return now.id === before?.id && now.title === before.title ? { answer: 'no', why: HELD_BEFORE } : { answer: 'yes' };
  }
  return { awaited: `a front window titled ${quote(title)}`, check };
}

function watchText(text: ScreenText, wanted: string, { window }: Setting, earlier: Map<string, Snapshot>): Watch {
  async function check(): Promise<Finding> {
    const read = window ?? (await frontOf(text.screen));
    const now = await Snapshot.of(text, read, wanted, earlier.size > 0);
    // A window that was not read before is compared with the one that was in front.
    const before = (read && earlier.get(read.id)) ?? earlier.values().next().value;
    let finding: Finding = {
      answer: 'no',
      why: now.isCut ? `${CUT} It did not come in the part that was.` : undefined,
    };
    for (const source of read ? now.sources : []) {
      const tally = await now.tally(wanted, source);
      if (!tally) finding = { answer: 'unknown', why: UNREAD };
      if (!tally?.all) continue;
      if (!before) return { answer: 'yes' };
      const old = await before.tally(wanted, source, now);
      if (old && hasRisen(tally, old)) return { answer: 'yes' };
      finding = old
        ? { answer: 'no', why: HELD_BEFORE }
        : { answer: 'unknown', why: 'It is there, but the window could not be read before the step.' };
    }
    return finding;
  }
  return { awaited: `the text ${quote(wanted)} to appear`, check };
}

function watchGone(
  text: ScreenText,
  wanted: string,
  { window, proves, scrolls }: Setting,
  earlier: Map<string, Snapshot>,
): Watch {
  const where = scrolls ? 'in view' : 'anywhere';
  /** The windows that are watched, each with the nodes in which the text has been seen. */
  const watched = new Map(Array.from(earlier, ([id, before]) => [id, before.refsOf(wanted)]));
  async function wasThere(): Promise<Answer> {
    const answers: Answer[] = [];
    for (const before of earlier.values()) if (!answers.includes('yes')) answers.push(await before.has(wanted, where));
    return answers.includes('yes') ? 'yes' : answers.includes('unknown') ? 'unknown' : 'no';
  }

  /** A node that has had the text may only have moved beyond the cut. With no such node, nothing shows where it is. */
  async function isBeyondCut(other: Window): Promise<boolean> {
    const refs = watched.get(other.id)!;
    const nodes = await Promise.all(refs.map((ref) => text.refresh(other, ref)));
    return (
      refs.length === 0 ||
      hitsIn(
        nodes.filter((node) => !!node),
        wanted,
      ).length > 0
    );
  }

  async function check(): Promise<Finding> {
    // A text has not gone when another window has merely come in front of its own. It has when its own has closed.
    const read = window ?? (await text.screen.front());
    if (read && !watched.has(read.id)) watched.set(read.id, []);
    if (watched.size === 0) return { answer: 'unknown', why: 'No window is in front.' };
    for (const other of (await text.screen.windows()).filter(({ id }) => watched.has(id))) {
      const now = await Snapshot.of(text, other, wanted);
      const answer = await now.has(wanted, where);
      if (answer === 'unknown') return { answer, why: UNREAD };
      if (answer === 'yes') {
        watched.set(other.id, now.refsOf(wanted));
        return {
          answer: 'no',
          why: (await now.has(wanted, 'in view')) === 'yes' ? undefined : 'It is still there, out of view or covered.',
        };
      }
      // A window that has come forward since the text was seen elsewhere is no place where it could lie hidden.
      const mayHoldIt = earlier.has(other.id) || other.id === watched.keys().next().value;
      if (now.isCut && !scrolls && mayHoldIt && (await isBeyondCut(other))) return { answer: 'unknown', why: CUT };
    }
    const before = proves ? await wasThere() : 'no';
    if (!proves || before === 'yes') return { answer: 'yes' };
    return { answer: before, why: before === 'no' ? HELD_BEFORE : UNREAD };
  }
  return { awaited: `the text ${quote(wanted)} to go`, check };
}

async function frontOf(screen: Screen): Promise<Window | undefined> {
  const front = await screen.front();
  return front && !screen.scope.exclusionOf(front) ? front : undefined;
}

/** The windows that may come to the front when a dialog closes. A file chooser can be another process's. */
async function behindDialog(screen: Screen, dialog: Window | undefined): Promise<Window[]> {
  if (dialog?.kind !== 'dialog') return [];
  const others = (await screen.windows()).filter(
    (other) => other.id !== dialog.id && isOrdinary(other) && !screen.scope.exclusionOf(other),
  );
  const own = others.filter(({ pid }) => pid === dialog.pid);
  const behind = own.length > 0 ? own : others;
  return behind.slice(0, behind.findIndex(({ kind }) => kind === 'normal') + 1 || undefined);
}
