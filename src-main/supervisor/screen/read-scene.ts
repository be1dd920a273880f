import { centre, contains, intersect } from '../../../src-shared/geometry.ts';
import type { LookRequest, Mode } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Found } from '../blocked.ts';
import type { Progress } from '../progress.ts';
import { describeHits, rankedHits } from './hits.ts';
import { render } from './render.ts';
import type { Shot } from './shot.ts';
import type { ScreenText, WindowText } from './text.ts';
import { reachable } from './tree.ts';
import type { Scene } from './view.ts';

/** Characters of text in one result. Beside a picture, less is needed. */
const TEXT_CAP = { text: 12_000, hybrid: 4_000 };
const MOST_MARKS = 150;
const NOT_CONTROLS = ['text', 'heading', 'image'];

export type ReadRequest = Pick<LookRequest, 'find' | 'marks' | 'offset'> & { mode: Mode };

export interface SceneText {
  reading?: WindowText;
  marks: Element[];
  found?: Found[];
}

/** Reads as much of a scene as the request needs: nothing for a bare picture, and no OCR beside one. */
export async function readScene(
  text: ScreenText,
  scene: Scene,
  shot: Shot | undefined,
  { mode, find, marks }: ReadRequest,
): Promise<SceneText> {
  const { progress, scope } = text.screen;
  const withOcr = mode === 'text' || find !== undefined || marks === true;
  if (mode === 'visual' && !withOcr) return { marks: [] };
  const window = scene.subject ?? scene.front;
  const inArea = ({ visible }: Element): boolean => !!visible && contains(scene.area, centre(visible));
  const isZoom = scene.view.of === 'region';
  const readable = window && !scope.exclusionOf(window) && intersect(window.bounds, scene.area) ? window : undefined;

  let reading = readable && (await text.best(readable, withOcr && !isZoom));
  if (reading?.cut) progress.limits.add('The window holds more than could be read. Scroll to read the rest.');
  if (reading && isZoom) reading = { ...reading, elements: reading.elements.filter(inArea) };
  if ((!readable || isZoom) && !reading?.elements.length && withOcr && shot) reading = await text.readPixels(shot);

  let hits = find === undefined ? [] : rankedHits(reading?.elements ?? [], find);
  // What a page or a tree leaves out, such as a canvas, another source may have.
  if (find !== undefined && hits.length === 0 && readable && !isZoom && reading?.source !== 'ocr') {
    for await (const other of text.readings(readable, true)) {
      hits = rankedHits(other.elements, find);
      if (hits.length === 0) continue;
      reading = other;
      break;
    }
  }
  if (!reading && !withOcr && readable)
    progress.notes.add('This window gives text only by OCR: look with mode "text" or with find.');
  return {
    reading,
    marks: reading && marks ? controlsOf(reading).filter(inArea).slice(0, MOST_MARKS) : [],
    found: find === undefined ? undefined : await describeHits(progress, hits, reading),
  };
}

/** OCR cannot tell a control from prose, so every line and every icon may be one. */
function controlsOf({ source, elements, unread = [] }: WindowText): Element[] {
  if (source !== 'ocr')
    return reachable(elements).filter(({ role, disabled }) => !NOT_CONTROLS.includes(role) && !disabled);
  return [...elements, ...unread.map((box): Element => ({ role: 'image', text: '', box, visible: box }))];
}

/** The part of the text that this result carries. */
export function textOf(
  progress: Progress,
  { reading, marks }: SceneText,
  { mode, find, offset = 0 }: ReadRequest,
): string | undefined {
  // One who searches wants the matches, and need not pay for the rest.
  if (!reading || (find !== undefined && mode !== 'text') || (mode === 'visual' && marks.length === 0))
    return undefined;
  const shown = mode === 'visual' ? marks.filter(({ text }) => text) : reading.elements;
  const whole = `${reading.url ? `${reading.url}\n` : ''}${render(shown, marks)}`;
  const end = offset + TEXT_CAP[mode === 'text' ? 'text' : 'hybrid'];
  if (end < whole.length) {
    progress.limits.add(
      `The text is cut at character ${end} of ${whole.length}. To read on, look with mode "text" and offset ${end}.`,
    );
  }
  return whole.slice(offset, end).toWellFormed();
}
