import { centre, intersect, rectToSurface, snap, whole } from '../../src-shared/geometry.ts';
import type { LookRequest } from '../../src-shared/protocol/requests.ts';
import type { Reply } from '../../src-shared/protocol/results.ts';
import { isWithin } from './access/app-names.ts';
import type { Permit } from './access/permit.ts';
import type { Tasks } from './access/tasks.ts';
import { Blocked, invalid, quote } from './blocked.ts';
import { readCells, readWithin } from './locator/part.ts';
import { parseRange } from './screen/cells.ts';
import { pointOf, staleFrame, type Frame } from './screen/frames.ts';
import type { Observation, Observer } from './screen/observe.ts';
import type { ReadRequest } from './screen/read-scene.ts';
import type { Screen } from './screen/screen.ts';
import { differs, type Shot } from './screen/shot.ts';
import type { ScreenText } from './screen/text.ts';
import { ALL_DISPLAYS, wider, type View } from './screen/view.ts';
import { awaitCondition, CONDITION_MS, watch } from './verify/conditions.ts';

/** A task's latest looks, if they all showed the same. */
export interface LookMemory {
  last?: { shot?: Shot; target: string; times: number };
}

export async function runLook(
  request: LookRequest,
  permit: Permit,
  text: ScreenText,
  observer: Observer,
  memory: LookMemory,
  tasks: Tasks,
): Promise<Reply> {
  const { screen } = text;
  const { progress, scope } = screen;
  const reading = { ...request, mode: request.mode ?? 'hybrid' };

  function blocked(block: Blocked, observation?: Observation): Reply {
    observer.flagInjectionIn(block);
    permit.emit({ type: 'blocked', ...block.hindrance });
    return progress.reply({ block: block.toBlock(), ...observation?.report });
  }

  async function waitUntil(view: View): Promise<Blocked | undefined> {
    const { until, timeoutMs = CONDITION_MS } = request;
    if (!until) return undefined;
    const [{ area, subject }] = await Promise.all([screen.scene(view), screen.notePrivateTitles()]);
    const beforeEachLook = (): Promise<void> => permit.admit('view');
    const watched = await watch(text, until, { area, window: subject, proves: false, beforeEachLook });
    const block = await awaitCondition(screen, watched, timeoutMs, beforeEachLook);
    if (!block)
      permit.emit({
        type: 'awaited',
        until,
        timeoutMs,
        on: permit.place.surface,
        window: subject && scope.nameOf(subject),
      });
    return block;
  }

  function delegate({ operate = true, apps = scope.info.apps }: NonNullable<LookRequest['delegate']>): string {
    const { displays, sites } = scope.info;
    if (!isWithin(apps, scope.info.apps))
      throw new Blocked('off-limits', 'A child task cannot have more apps than its parent.');
    progress.signal.throwIfAborted();
    return tasks.delegate(permit.task, operate, { apps, displays, sites }).token;
  }

  try {
    await permit.admit('view');
    return await permit.inTurn(async () => {
      // The person may have paused while this call waited for its turn.
      await permit.admit('view');
      const frame = request.frameId === undefined ? undefined : screen.frames.find(permit.task.id, request.frameId);
      if (request.region && !frame) return blocked(staleFrame(), await observer.observe({ of: 'screen' }, reading));

      const readPart = partReaderFor(text, request, frame);
      const view = await viewFor(screen, request, frame);
      const unmet = await waitUntil(view);
      const observation = await observer.observe(view, { ...reading, readPart });
      if (unmet) return blocked(unmet, observation);
      if (countRepeats(memory, request, observation) >= 3) {
        progress.notes.add('Nothing has changed in three looks. Looking is no way to wait: use until or expect.');
      }
      return progress.reply({ ...observation.report, token: request.delegate && delegate(request.delegate) });
    });
  } catch (error) {
    return blocked(progress.blockFor(error));
  }
}

function partReaderFor(
  text: ScreenText,
  { within, cells, source }: LookRequest,
  frame?: Frame,
): ReadRequest['readPart'] {
  if (cells !== undefined) {
    if (within || source) throw invalid('cells goes with neither within nor source.');
    const range = parseRange(cells);
    return (window) => readCells(text, window, range);
  }
  if (!within) return undefined;
  if (!Array.isArray(within) && !('mark' in within)) return (window, whole) => readWithin(text, window, whole, within);
  const mark = Array.isArray(within) ? undefined : frame?.marks[within.mark - 1];
  const point = Array.isArray(within) ? frame && pointOf(frame, within) : mark && centre(mark);
  if (!point) throw invalid('within: a position or a mark needs the frameId of a frame that has it and has not ended.');
  return (window, whole) => readWithin(text, window, whole, point);
}

async function viewFor(screen: Screen, { display, window, region }: LookRequest, frame?: Frame): Promise<View> {
  if (window) {
    const windows = await screen.windows();
    const named = screen.scope.windowNamed(window, windows);
    screen.behind?.turnTo(named, windows);
    return { of: 'window', id: named.id };
  }
  if (display) {
    const ids = [...(await screen.displays()).map(({ id }) => id), ALL_DISPLAYS];
    if (ids.includes(display)) return { of: 'display', id: display };
    throw new Blocked('not-found', `There is no display ${quote(display)}. Accepted: ${ids.map(quote).join(', ')}.`);
  }
  if (!region || !frame) return { of: 'screen' };

  const [x, y, width, height] = region;
  const part = intersect({ x, y, width, height }, whole(frame.size));
  if (!part)
    throw invalid(`The region lies outside the frame, which is ${frame.size.width}x${frame.size.height} pixels.`);
  return { of: 'region', area: snap(rectToSurface(frame, part)), within: wider(frame.view) };
}

function countRepeats(
  memory: LookMemory,
  { within, cells, offset }: LookRequest,
  { frame, shot, report }: Observation,
): number {
  if (!frame.shot) return 0;
  const { last } = memory;
  const target = JSON.stringify([frame.view, frame.front?.id, !shot && report.text, within, cells, offset]);
  const isChanged = last?.shot && shot && differs(last.shot, shot);
  memory.last = { shot, target, times: last?.target === target && !isChanged ? last.times + 1 : 1 };
  return memory.last.times;
}
