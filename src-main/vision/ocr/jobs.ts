// What a worker thread does. Arguments and results cross threads, so they are plain data.
import { PNG } from 'pngjs';
import { brightness, type Bitmap } from '../bitmap.ts';
import { loadEngine, type Engine } from './engine.ts';
import type { Grey } from './grey.ts';
import { recognise } from './recognise.ts';
import { segment, type Crop } from './segment.ts';
import type { Findings } from './types.ts';

/** The jobs of one thread. They share an engine, which is loaded when the first of them needs it. */
export class Jobs {
  #engine: Engine | undefined;

  /** Code runs several times as fast once it has run a few times, so made-up lines are read. */
  load(): void {
    for (const { ink } of segment(sampleLines(), 1)) this.recognise(ink, 1);
  }

  segment(bitmap: Bitmap, scale: number): Crop[] {
    return segment({ ...bitmap, data: brightness(bitmap) }, scale);
  }

  recognise(ink: Grey, scale: number, widest?: number): Findings {
    return recognise((this.#engine ??= loadEngine()), ink, scale, widest);
  }

  png({ width, height, data }: Bitmap): Uint8Array {
    const png = new PNG({ width, height });
    png.data.set(data);
    for (let at = 0; at < data.length; at += 4) {
      png.data[at] = data[at + 2]!;
      png.data[at + 2] = data[at]!;
    }
    // The file is read once, so speed matters more than size.
    return PNG.sync.write(png, { deflateLevel: 1, filterType: 0 });
  }
}

/** Rows of Ts, black on white. */
function sampleLines(): Grey {
  const [width, height] = [200, 80];
  const data = new Uint8Array(width * height).map((_, at) => {
    const [x, y] = [(at % width) % 10, Math.floor(at / width) % 20];
    return x >= 2 && x < 9 && y >= 4 && y < 15 && (y === 4 || x === 5) ? 0 : 255;
  });
  return { width, height, data };
}
