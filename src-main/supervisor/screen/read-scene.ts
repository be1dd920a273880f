import { centre, contains, intersect } from '../../../src-shared/geometry.ts';
import type { LookRequest, Mode } from '../../../src-shared/protocol/requests.ts';
import type { CellRange, Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { Blocked, quote, type Found } from '../blocked.ts';
import { describeHits, rankedHits, similarTo, textOfHit } from './hits.ts';
import type { Shot } from './shot.ts';
import { noteUnreadText, withIcons, type ScreenText, type WindowText } from './text.ts';
import { isProse, reachable } from './tree.ts';
import type { Scene } from './view.ts';

const MOST_MARKS = 150;
/** In points. An image up to this size is an icon, which may take a click whatever its markup says. */
const ICON = 48;

/** The part of a window that a look asked for. */
export interface PartText extends WindowText {
  range?: CellRange;
}

export interface ReadRequest extends Pick<LookRequest, 'find' | 'marks' | 'offset' | 'source'> {
  mode: Mode;
  /** Gives the only part whose text is wanted. `whole` is the window's. */
  readPart?(this: void, window: Window, whole: WindowText): Promise<PartText>;
  /** The frame follows a `do`, so the task may know most of it. */
  isAfterInput?: boolean;
}

export interface SceneText {
  /** The window that was read whole. Absent for a region. */
  window?: Window;
  reading?: WindowText;
  part?: PartText;
  marks: Element[];
  found?: Found[];
}

/** Whether a request is worth the time that OCR takes. Beside a picture, plain text is not. */
export const wantsOcr = ({ mode, find, marks, source, readPart }: ReadRequest): boolean =>
  mode === 'text' || find !== undefined || marks === true || source === 'ocr' || readPart !== undefined;

/** Reads as much of a scene as the request needs: nothing for a bare picture, and no OCR beside one. */
export async function readScene(
  text: ScreenText,
  scene: Scene,
  shot: Shot | undefined,
  request: ReadRequest,
): Promise<SceneText> {
  const { progress, scope, noTreeAdvice } = text.screen;
  const { mode, find, marks, source, readPart } = request;
  const withOcr = wantsOcr(request);
  if (mode === 'visual' && !withOcr) return { marks: [] };
  const subject = scene.subject ?? scene.front;
  const inArea = ({ visible }: Element): boolean => !!visible && contains(scene.area, centre(visible));
  const isZoom = scene.view.of === 'region';
  const readable =
    subject && !scope.exclusionOf(subject) && intersect(subject.bounds, scene.area) ? subject : undefined;
  const window = isZoom ? undefined : readable;

  // The model is told what was left. A part is found by words that could also stand there.
  const thrift = { mayStop: !readPart };
  let reading =
    source === 'ocr'
      ? window && (await text.byOcr(window, thrift))
      : readable && (await text.best(readable, withOcr && !isZoom && thrift));
  if (reading && readable && withOcr && (!readPart || marks)) reading = await text.filled(readable, reading);
  if (reading && isZoom) reading = { ...reading, elements: reading.elements.filter(inArea) };
  if (!window && !reading?.elements.length && withOcr && shot) reading = await text.readPixels(shot, thrift);
  if (readPart && !(reading && readable)) throw new Blocked('unreadable', 'No window could be read here.');
  const part = await readPart?.(readable!, reading!);

  let searched = part ?? reading;
  if (find !== undefined && window && reading && !part) {
    searched = await text.beyondCut(window, reading, find);
    // What one source leaves out, another may have.
    const isMissed = reading.source !== 'ocr' && rankedHits(searched.elements, find).length === 0;
    for await (const other of isMissed ? text.readings(window, true, reading.source) : []) {
      if (rankedHits(other.elements, find).length === 0) continue;
      searched = reading = other;
      break;
    }
  }
  const hits = find === undefined ? undefined : rankedHits(searched?.elements ?? [], find);
  const alike = hits?.length === 0 ? similarTo(searched?.elements ?? [], find!).map(textOfHit) : [];
  if (alike.length > 0) progress.notes.add(`Nothing matches, but the screen has ${alike.map(quote).join(', ')}.`);

  const hasNoTree = readable && source !== 'ocr' && (!reading || reading.source === 'ocr');
  if (hasNoTree && !isZoom && !request.isAfterInput && noTreeAdvice) progress.limits.add(noTreeAdvice);
  if (searched && !searched.left) noteUnreadText(progress, searched);
  if (part?.cut) progress.limits.add('That part holds more than could be read.');
  else if (hits && (searched?.cut || searched?.left))
    progress.limits.add('The window holds more than could be searched.');
  if (!reading && !withOcr && readable)
    progress.notes.add('This window gives text only by OCR: look with mode "text" or with find.');
  return {
    window,
    reading,
    part,
    marks: reading && marks ? controlsOf(reading).filter(inArea).slice(0, MOST_MARKS) : [],
    found: hits && (await describeHits(progress, hits, searched)),
  };
}

/** OCR cannot tell a control from prose, so every line and every icon that it found may be one. */
function controlsOf(reading: WindowText): Element[] {
  const shown = reachable(withIcons(reading));
  const isIcon = ({ box }: Element): boolean => Math.max(box.width, box.height) <= ICON;
  return shown.filter(
    (each) => each.ocr || (!isProse(each) && !each.disabled && (each.role !== 'image' || isIcon(each))),
  );
}
