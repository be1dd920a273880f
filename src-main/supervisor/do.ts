import { parseChord } from '../../src-shared/protocol/keys.ts';
import type { DoRequest } from '../../src-shared/protocol/requests.ts';
import type { Block, BlockReason, Reply, StepResult } from '../../src-shared/protocol/results.ts';
import type { RawInput } from '../surfaces/surface.ts';
import type { Permit } from './access/permit.ts';
import { actionOf } from './actions/index.ts';
import { plan, type Gesture } from './actions/plan.ts';
import { Blocked } from './blocked.ts';
import { concealedIntent } from './redaction/redactor.ts';
import { changesBetween } from './screen/changes.ts';
import { staleFrame, type Frame } from './screen/frames.ts';
import { glanceWhileWaiting } from './screen/glances.ts';
import { toMatch } from './screen/hits.ts';
import type { Observation, Observer } from './screen/observe.ts';
import { PassingText } from './screen/passing-text.ts';
import type { ScreenText } from './screen/text.ts';
import type { ReadElement } from './screen/tree.ts';
import { wider } from './screen/view.ts';
import type { Settling } from './verify/settling.ts';

/** The model plans again after these, so they come with a new frame even if nothing was sent. */
const REPLAN: BlockReason[] = [
  'stale-frame',
  'front-changed',
  'taken-over',
  'target-moved',
  'not-found',
  'unreadable',
  'ambiguous',
  'no-effect',
];

/** A call that has been checked and admitted. */
export interface Job {
  request: DoRequest;
  frame: Frame;
  gestures: Gesture[];
  /** The model's words, without what the call would enter. */
  intent: string | undefined;
  /** Filled in as the steps run. */
  results: StepResult[];
}

export interface Executed {
  block?: Blocked;
  hasSent: boolean;
  settling: Settling;
}

/** `devices.shortcuts` are Chaperone's own. `execute` runs the steps through the pipeline. */
export async function runDo(
  parse: () => DoRequest,
  permit: Permit,
  text: ScreenText,
  observer: Observer,
  devices: Pick<RawInput, 'mod' | 'hasKey' | 'touch'> & { shortcuts: string[] },
  execute: (job: Job) => Promise<Executed>,
): Promise<Reply> {
  const { screen } = text;
  const { progress, frames, scope } = screen;
  let steps: StepResult[] | undefined;

  /** Tells of a block and counts it. */
  function report(block: Blocked, frame?: Frame): Block {
    const { step, found } = block.details;
    observer.flagInjectionIn(block);
    permit.emit({ type: 'blocked', step, ...block.hindrance });
    return block.toBlock(permit.strike(block), found?.length ? found.map((place) => toMatch(frame, place)) : undefined);
  }

  /** Refuses a call that would press one of Chaperone's shortcuts, as a chord or key by key. */
  function refuseOwnShortcuts(gestures: Gesture[]): void {
    const shortcuts = devices.shortcuts.map((shortcut) => parseChord(shortcut, devices.mod));
    for (const { index, keys, held } of gestures.flat()) {
      const down = [...held.keys, ...keys];
      if (shortcuts.some((shortcut) => shortcut?.every((key) => down.includes(key))))
        throw scope.offLimits('own').atStep(index);
    }
  }

  /** The steps' states stand whatever becomes of the picture. */
  async function frameAfter(
    { request, frame }: Job,
    { block, hasSent, settling }: Executed,
  ): Promise<Observation | undefined> {
    try {
      progress.signal.throwIfAborted();
      if (block && !hasSent && !REPLAN.includes(block.reason)) return undefined;
      if (permit.isPaused) return void progress.limits.add('No frame: the user has paused Chaperone.');
      if (hasSent && block?.reason !== 'user-active' && !(await settling.settle(true)))
        progress.limits.add('The screen was still changing.');
      if (!block && progress.isWriteWaiting) return undefined;
      // Once another window has come forward, a picture of the first one alone would hide it.
      const front = await screen.front();
      const hasLeft = frame.subject && front?.id !== frame.subject.id && front?.id !== frame.front?.id;
      return await observer.observe(
        hasLeft ? { of: 'screen' } : wider(frame.view),
        { mode: request.after ?? frame.mode, isAfterInput: true },
        settling.fresh,
      );
    } catch (error) {
      if (!progress.signal.aborted) progress.limits.add(`No frame: ${progress.blockFor(error).message}`);
      return undefined;
    }
  }

  try {
    const request = parse();
    const results = (steps = request.steps.map((): StepResult => ({ state: 'not-run' })));
    const findFrame = (): Frame | undefined => frames.find(permit.task.id, request.frameId);
    const gestures = plan(request.steps, devices, findFrame());
    refuseOwnShortcuts(gestures);
    // In a window that gave no text, OCR must tell what a press lands on. The person's answer gives it time to start.
    const presses = request.steps.some(
      (step) => (actionOf(step).hovers ?? actionOf(step).parts) && step.action !== 'scroll',
    );
    if (!findFrame()?.elements && presses) text.warmOcr();
    const intent = concealedIntent(request.intent, gestures.flat());
    // A call that begins by going to another app is asked about that one, and does not hold the frame's.
    if (screen.behind && permit.mayOperate && actionOf(request.steps[0]!).namesWindow) screen.behind.app = undefined;
    await permit.admit('operate', intent);

    return await permit.inTurn(async () => {
      // A sibling's call may have brought on the hands-off notice meanwhile.
      await permit.admit('operate');
      const frame = findFrame();
      if (!frame) {
        const fresh = await observer.observe({ of: 'screen' }, { mode: request.after ?? permit.task.mode });
        return progress.reply({ steps, block: report(staleFrame()), ...fresh.report });
      }
      await screen.notePrivateTitles();
      const job = { request, frame, gestures, intent, results };
      const passing = (text.passing = passingTextSince(frame, progress.now(), frames.epoch));
      const wantsText = (request.after ?? frame.mode) !== 'visual';
      const endGlances = wantsText ? glanceWhileWaiting(text, passing, () => !permit.isPaused) : undefined;
      const executed = await execute(job).finally(endGlances);
      executed.block &&= asFarAsSent(executed.block, results);
      const lastRead = frames.lastRead.get(permit.task.id);
      let after = await frameAfter(job, executed);
      // The last step's write may have come only as the screen settled.
      const isOutdated = await progress.awaitWrites().catch((error: unknown) => {
        const last = results.findLastIndex(({ state }) => state !== 'not-run');
        if (executed.block) progress.limits.add(progress.blockFor(error).message);
        executed.block ??= progress.blockFor(error).atStep(Math.max(0, last));
        return true;
      });
      if (isOutdated) {
        // The first frame never goes out, so what was new in it is still new.
        frames.lastRead.set(permit.task.id, lastRead);
        after = await frameAfter(job, executed);
      }
      const { block } = executed;
      if (!block && executed.hasSent) permit.clearStrikes();
      // Once the person has ended or paused the task, it is told nothing more of the screen.
      const seen = progress.signal.aborted || permit.isPaused ? [] : passing.gone();
      observer.flagInjection(seen.map((line) => ({ text: line })));
      return progress.reply({
        steps,
        block: block && report(block, after?.frame),
        changes: (after && block?.details.changes) ?? changesSince(frame, after?.frame),
        seen: seen.length > 0 ? seen : undefined,
        ...after?.report,
      });
    });
  } catch (error) {
    return progress.reply({ steps, block: report(progress.blockFor(error)) });
  }
}

/** `needs-foreground` promises that nothing of its step was sent, which may not hold for a step of several parts. */
function asFarAsSent(block: Blocked, results: StepResult[]): Blocked {
  const { reason, message, details } = block;
  if (reason !== 'needs-foreground' || (results[details.step ?? -1]?.state ?? 'not-run') === 'not-run') return block;
  return new Blocked(
    'no-effect',
    `A part of the step went out, and the rest needs the foreground. ${message}`,
    details,
  );
}

const windowIdOf = ({ subject, front }: Frame): string | undefined => (subject ?? front)?.id;

/** What the frame showed was there before the call. */
function passingTextSince(frame: Frame, now: number, epoch: number): PassingText {
  const { elements, readBy, view } = frame;
  const [passing, id] = [new PassingText(now, epoch), windowIdOf(frame)];
  if (id && elements && readBy && view.of !== 'region') passing.note(id, { ...readBy, elements }, frame.seenAt, epoch);
  return passing;
}

/** Only between two readings of the same window by the same source. */
function changesSince(before: Frame, after: Frame | undefined): string[] | undefined {
  if (!before.elements || !after?.elements || before.view.of === 'region') return undefined;
  if (windowIdOf(before) !== windowIdOf(after) || before.readBy?.source !== after.readBy?.source) return undefined;
  const comparable = (elements: ReadElement[]): ReadElement[] =>
    before.readBy?.isFilled && after.readBy?.isFilled ? elements : elements.filter(({ ocr }) => !ocr);
  const changes = changesBetween(comparable(before.elements), comparable(after.elements));
  // All of a page goes when another comes, which needs no list.
  if (before.readBy?.url !== after.readBy?.url && changes[0]?.startsWith('+'))
    return changes.filter((line) => line.startsWith('+'));
  return changes.length > 0 ? changes : ['The text is as it was.'];
}
