import type { Grey } from './grey.ts';

export interface Preparation {
  /** The shares of the picture's height that stay blank above and below the ink. */
  above: number;
  below: number;
  /** Above 1 thins the strokes, below 1 thickens them. */
  gamma: number;
  /** Above 1 darkens them. */
  gain: number;
}

interface Prepared {
  /** Each row is a column of the picture. */
  turned: Grey;
  /** The column of the ink that a column of the picture came from. */
  toColumn(this: void, x: number): number;
}

/** As a share of the picture's height: what stays blank at each end. In a wider margin, the models see specks. */
const SIDE = 0.08;
/** How finely a pixel's place between two others is told. */
const PHASES = 32;

/** Turns ink into what the models were trained on: smooth print of one height. */
export function prepare(ink: Grey, height: number, { above, below, gamma, gain }: Preparation): Prepared {
  const zoom = (height * (1 - above - below)) / ink.height;
  const side = Math.round(SIDE * height);
  const width = Math.ceil(ink.width * zoom) + 2 * side;
  const tapsAt = taps(zoom);
  const downs = Array.from({ length: height }, (_, y) => tapsAt((y + 0.5 - above * height) / zoom - 0.5));
  const tones = Uint8Array.from({ length: 256 }, (_, value) => Math.min(255, gain * 255 * (value / 255) ** gamma));

  const data = new Uint8Array(width * height);
  const column = new Float32Array(ink.height);
  for (let x = 0; x < width; x++) {
    const { first, weights } = tapsAt((x + 0.5 - side) / zoom - 0.5);
    const [from, to] = [Math.max(0, -first), Math.min(weights.length, ink.width - first)];
    for (let y = 0; y < ink.height; y++) column[y] = weighed(ink.data, y * ink.width + first, weights, from, to);
    for (let y = 0; y < height; y++) {
      const down = downs[y]!;
      let sum = 0;
      const end = Math.min(down.weights.length, ink.height - down.first);
      for (let i = Math.max(0, -down.first); i < end; i++) sum += down.weights[i]! * column[down.first + i]!;
      data[x * height + y] = tones[Math.max(0, Math.min(255, sum)) | 0]!;
    }
  }
  return { turned: { width: height, height: width, data }, toColumn: (x) => (x - side) / zoom };
}

function weighed(values: Uint8Array, start: number, weights: Float32Array, from: number, to: number): number {
  let sum = 0;
  for (let i = from; i < to; i++) sum += weights[i]! * values[start + i]!;
  return Math.max(0, Math.min(255, sum));
}

/** Gives the pixels that make up the value at a place between them, and their weights. */
function taps(zoom: number): (place: number) => { first: number; weights: Float32Array } {
  const spread = Math.max(1, 1 / zoom);
  const reach = Math.ceil(3 * spread);
  const byPhase: Float32Array[] = [];
  return (place) => {
    const pixel = Math.floor(place);
    const phase = Math.round((place - pixel) * PHASES);
    const weights = (byPhase[phase] ??= new Float32Array(2 * reach).map(
      (_, i) => lanczos((i + 1 - reach - phase / PHASES) / spread) / spread,
    ));
    return { first: pixel + 1 - reach, weights };
  };
}

const sinc = (x: number) => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));
const lanczos = (x: number) => (Math.abs(x) < 3 ? sinc(x) * sinc(x / 3) : 0);
