// Runs a model's network over the picture of a line. Tesseract's own WebAssembly takes several times as long for it.
import type { Grey } from './grey.ts';
import compiled from './kernels.json' with { type: 'json' };
import type { Matrix, Model } from './traineddata.ts';

/** How well each of a model's outputs fits at each step along a line, as logarithms that lack a common term. */
export interface Scores {
  steps: number;
  /** From one step to the next in `values`. */
  stride: number;
  /** In units of `SCORE_UNIT`. Valid until the network runs again. */
  values: Int16Array;
}

/** In pixels: how far one step is from the next. */
export const STEP = 3;

/** The greatest sum that each kind of layer can hold. Real text reaches about half of it. */
const RANGE = { convolution: 8, lstm: 64, output: 256 };
const ONE = 32_768;
export const SCORE_UNIT = RANGE.output / ONE;

const BLOCK = 64;
const PAGE = 65_536;

type Kernels = Record<'firstFree' | 'convolve' | 'lstm' | 'project', (...args: number[]) => number> & {
  memory: { buffer: ArrayBuffer; grow(pages: number): void };
};

const inBlocks = (count: number) => Math.ceil(count / BLOCK) * BLOCK;

export class Network {
  readonly #kernels = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(compiled.wasm, 'base64')))
    .exports as unknown as Kernels;
  #free = inBlocks(this.#kernels.firstFree());
  readonly #convolution: number;
  readonly #lstms: { weights: number; inputs: number; cells: number }[];
  readonly #output: { weights: number; count: number };

  constructor({ convolution, lstms, output }: Model) {
    this.#convolution = this.#store([convolution], RANGE.convolution);
    this.#lstms = lstms.map((gates) => {
      const { rows, columns } = gates[0]!;
      return { weights: this.#store(gates, RANGE.lstm), inputs: columns - 1 - rows, cells: rows };
    });
    this.#output = { weights: this.#store([output], RANGE.output), count: inBlocks(output.rows) };
  }

  /** Each row of `turned` is a column of the line's ink, from the top down. */
  run(turned: Grey): Scores {
    const { convolve, lstm, project } = this.#kernels;
    const [steps, rows] = [Math.floor(turned.height / STEP), turned.width / STEP];
    const [down, ...along] = this.#lstms;
    const start = this.#free;

    // The border is grey. The models were trained with noise there, and white makes them see specks.
    const stride = turned.width + 2;
    const picture = this.#reserve(stride * (turned.height + 2));
    const pixels = this.#view(picture, stride * (turned.height + 2)).fill(0);
    for (let x = 0, from = 0; x < turned.height; x++) {
      for (let to = (x + 1) * stride + 1, end = to + turned.width; to < end; to++)
        pixels[to] = ONE - 1 - 257 * turned.data[from++]!;
    }

    const features = this.#reserve(rows * down!.inputs);
    let values = this.#reserve(steps * down!.cells);
    for (let step = 0; step < steps; step++) {
      const { weights, inputs, cells } = down!;
      convolve(this.#convolution, RANGE.convolution, picture + 2 * STEP * step * stride, 2 * stride, rows, features);
      lstm(weights, RANGE.lstm, inputs, cells, rows, features, 2 * inputs, values + 2 * step * cells, 0);
    }
    for (const [i, { weights, inputs, cells }] of along.entries()) {
      const output = this.#reserve(steps * cells);
      const [first, way] = i === 1 ? [steps - 1, -1] : [0, 1];
      const from = [values + 2 * first * inputs, 2 * way * inputs];
      lstm(weights, RANGE.lstm, inputs, cells, steps, ...from, output + 2 * first * cells, 2 * way * cells);
      values = output;
    }
    const { weights, count } = this.#output;
    const scores = this.#reserve(steps * count);
    project(weights, along.at(-1)!.cells, count, steps, values, scores);
    this.#free = start;
    return { steps, stride: count, values: this.#view(scores, steps * count) };
  }

  /** Lays the matrices' rows out as `multiply` in kernels.as reads them. */
  #store(matrices: Matrix[], range: number): number {
    const { rows, columns } = matrices[0]!;
    const count = inBlocks(rows * matrices.length) * columns;
    const address = this.#reserve(count);
    const weights = this.#view(address, count);
    for (const [i, { bytes, scales }] of matrices.entries()) {
      for (let row = 0; row < rows; row++) {
        const [output, scale] = [i * rows + row, (scales[row]! * ONE) / range];
        const first = (output - (output % BLOCK)) * columns + (output % BLOCK);
        for (let column = 0; column < columns; column++)
          weights[first + column * BLOCK] = Math.round(bytes[row * columns + column]! * scale);
      }
    }
    return address;
  }

  /** The address of room for this many 16-bit values. */
  #reserve(count: number): number {
    const { memory } = this.#kernels;
    const address = this.#free;
    this.#free += inBlocks(2 * count);
    const lacking = this.#free - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE));
    return address;
  }

  #view(address: number, count: number): Int16Array {
    return new Int16Array(this.#kernels.memory.buffer, address, count);
  }
}
