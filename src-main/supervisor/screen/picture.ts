import { isDeepStrictEqual } from 'node:util';
import { rectToPixels, type Rect, type Size } from '../../../src-shared/geometry.ts';
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import type { Picture } from '../../../src-shared/protocol/results.ts';
import { fit, type Imaging } from '../../vision/imaging.ts';
import { drawMarks } from '../../vision/marks.ts';
import { mappingOf, type Shot } from './shot.ts';

/** Encodes shots. That takes longer than all else in a look, so no shot is encoded twice. */
export class PictureEncoder {
  readonly #imaging: Imaging;
  readonly #encoded = new WeakMap<Shot, { size: Size; picture: Picture }>();

  constructor(imaging: Imaging) {
    this.#imaging = imaging;
  }

  encode(shot: Shot, size = fit(shot.bitmap, LIMITS.frameEdge)): Picture {
    if (!isDeepStrictEqual(this.#encoded.get(shot)?.size, size)) {
      this.#encoded.set(shot, { size, picture: this.#imaging.encode(shot.bitmap, size) });
    }
    return this.#encoded.get(shot)!.picture;
  }

  encodeWithMarks(shot: Shot, size: Size, marks: Rect[]): Picture {
    if (marks.length === 0) return this.encode(shot, size);
    const boxes = marks.map((box) => rectToPixels(mappingOf(shot), box));
    return this.#imaging.encode(drawMarks(shot.bitmap, boxes, shot.bitmap.width / size.width), size);
  }
}
