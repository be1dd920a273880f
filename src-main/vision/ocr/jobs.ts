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
  #engine: Promise<Engine> | undefined;

  async load(): Promise<void> {
    await this.#loaded();
  }

  segment(bitmap: Bitmap, scale: number): Crop[] {
    return segment({ ...bitmap, data: brightness(bitmap) }, scale);
  }

  async recognise(ink: Grey, scale: number): Promise<Findings> {
    return recognise(await this.#loaded(), ink, scale);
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

  #loaded(): Promise<Engine> {
    return (this.#engine ??= loadEngine());
  }
}
