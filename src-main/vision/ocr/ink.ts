// Separates ink from the grounds that it lies on: pages, buttons, fields and selections, in any colour.
import { bottom, type Rect } from '../../../src-shared/geometry.ts';
import type { Grey } from './grey.ts';
import { smoothRegions, unlabelledRegions, type Region } from './regions.ts';

/** Neighbouring pixels of one ground differ by no more than this, which allows for gradients. */
const SMOOTH = 3;

/** The least contrast that counts as ink. */
export const FAINT = 20;

/** In points. Anything taller is a picture or a panel. */
export const TALLEST = 72;

/** In points: the least that a ground is high and wide. */
const SMALLEST_GROUND = 11;

export interface Ink extends Grey {
  /** For each pixel of ink, the id of the ground under it. */
  grounds: Int32Array;
}

/** How far each pixel stands out from its ground. Borders and pictures are left out. */
export function findInk(picture: Grey, scale: number): Ink {
  const { data } = picture;
  const room = new Int32Array(data.length);
  const { grounds, boxes } = findGrounds(picture, scale, room);
  const ink = { ...picture, data: new Uint8Array(data.length), grounds: new Int32Array(data.length) };
  for (const region of unlabelledRegions(grounds, picture.width)) {
    const { box } = region;
    if (isRule(box, scale)) continue;
    const pixels = region.pixels(room);
    const ground = box.height <= TALLEST * scale && groundAround(pixels, picture, grounds);
    if (ground) keepPatch(pixels, ground.id, ground.brightness);
    else for (const at of pixels) if (isField(grounds[at - 1], box)) keepRun(at, box);
  }
  return ink;

  function keepPatch(pixels: Int32Array, id: number, brightness: number): void {
    // A shadow lies on the other side of the ground's brightness, and so drops out.
    let skew = 0;
    for (let i = 0; i < pixels.length; i++) {
      const difference = data[pixels[i]!]! - brightness;
      skew += difference * difference * difference;
    }
    const sign = Math.sign(skew);
    for (let i = 0; i < pixels.length; i++) {
      const at = pixels[i]!;
      ink.data[at] = Math.max(0, sign * (data[at]! - brightness));
      ink.grounds[at] = id;
    }
  }

  /** Whether a ground is a field, button or cell inside this border. */
  function isField(id: number | undefined, border: Rect): boolean {
    const box = id && boxes.get(id);
    return !!box && box.height <= TALLEST * scale && box.y > border.y && bottom(box) < bottom(border);
  }

  /** A caret or a tail can tie text to the border of its field. What has the field on both sides is still ink. */
  function keepRun(start: number, border: Rect): void {
    const id = grounds[start - 1]!;
    let end = start;
    while (grounds[end] === 0 && end - start < TALLEST * scale) end++;
    if (!isField(grounds[end], border)) return;
    const top = boxes.get(id)!.y * picture.width;
    for (let at = start; at < end; at++) {
      // A caret that reaches from edge to edge cuts the field in two, and is left out.
      if (grounds[end] !== id && !isField(grounds[top + (at % picture.width)], border)) continue;
      ink.data[at] = Math.abs(picture.data[at]! - picture.data[start - 1]!);
      ink.grounds[at] = id;
    }
  }
}

const isRule = ({ width, height }: Rect, scale: number) => height <= 3 * scale && width > TALLEST * scale;

/** For each pixel, the id of the ground that it is part of, or 0, and for each id its box. */
function findGrounds(picture: Grey, scale: number, room: Int32Array) {
  const grounds = new Int32Array(picture.data.length);
  const boxes = new Map<number, Rect>();
  for (const region of smoothRegions(picture, SMOOTH, Math.min(picture.width, SMALLEST_GROUND * scale))) {
    const { box, area } = region;
    const isLarge = box.width === picture.width || area > (TALLEST * scale) ** 2;
    if (!isLarge && Math.min(box.width, box.height) < SMALLEST_GROUND * scale) continue;
    const id = boxes.size + 1;
    region.paint(grounds, id);
    if (isLarge || isGround(region, region.pixels(room), grounds, picture.width, scale)) boxes.set(id, box);
    else region.paint(grounds, 0);
  }
  return { grounds, boxes };
}

/** Tells a smooth region that things lie on from one that is a stroke, or the inside of a letter. */
function isGround({ box, start }: Region, pixels: Int32Array, labels: Int32Array, row: number, scale: number): boolean {
  const { width, height } = box;
  const id = labels[start];
  let [links, squares] = [0, 0];
  for (let i = 0; i < pixels.length; i++) {
    const at = pixels[i]!;
    const across = labels[at + 1] === id;
    const down = labels[at + row] === id;
    links += Number(across) + Number(down);
    if (across && down && labels[at + row + 1] === id) squares++;
  }
  const thickness = pixels.length / (2 * pixels.length - links);
  if (thickness < 2.4 * scale) return false;
  if (Math.max(width, height) > TALLEST * scale) return true;
  // This is Euler's formula.
  const holes = 1 - pixels.length + links - squares;
  return holes > 0 && pixels.length / (width * height) > (width > 1.5 * height ? 0.4 : 0.68);
}

/** The ground that surrounds a patch. A patch that runs between two grounds is a border, and has none. */
function groundAround(pixels: Int32Array, { width, data }: Grey, grounds: Int32Array) {
  const contacts: number[] = [];
  for (let i = 0; i < pixels.length; i++) {
    const at = pixels[i]!;
    if (at > 0 && grounds[at - 1]) contacts.push(at - 1);
    if (at + 1 < data.length && grounds[at + 1]) contacts.push(at + 1);
    if (at >= width && grounds[at - width]) contacts.push(at - width);
    if (at + width < data.length && grounds[at + width]) contacts.push(at + width);
  }
  const [first] = contacts;
  if (first === undefined) return undefined;
  if (contacts.every((at) => grounds[at] === grounds[first] && data[at] === data[first]))
    return { id: grounds[first]!, brightness: data[first]! };
  for (const [id, places] of Map.groupBy(contacts, (at) => grounds[at]!)) {
    if (places.length <= 0.75 * contacts.length) continue;
    const values = new Uint8Array(places.map((at) => data[at]!)).sort();
    return { id, brightness: values[values.length >> 1]! };
  }
  return undefined;
}
