// The arithmetic of the OCR networks, in AssemblyScript. `npm run ocr:kernels` compiles it into kernels.json.
//
// Every value is a 16-bit fraction from -1 to 1. Weights and sums are such fractions of a range that network.ts chooses.
// Arguments of type usize are addresses, or lengths in bytes.

/** For each input that counts, where its weights lie and its value in all eight lanes. */
const TERMS = memory.data(32 * 1024, 64);
const SUMS = memory.data(2 * 4 * 512, 64);
const CELLS = memory.data(4 * 512, 64);

/** Most outputs of a large LSTM are next to nothing at any one step, and the weights of those are never fetched. */
const NEGLIGIBLE = 384;

/** Memory from here on is the caller's. */
export function firstFree(): usize {
  return __heap_base;
}

@inline function addTimes(sum: v128, weights: v128, value: v128): v128 {
  return i16x8.add_sat_s(sum, i16x8.relaxed_q15mulr_s(weights, value));
}

/** Lists the inputs that count from `term` on, and returns the list's end. The first has the weights of row `first`. */
function listTerms(term: usize, inputs: usize, count: usize, first: usize): usize {
  for (let i: usize = 0; i < count; i += 8) {
    const counts = i16x8.gt_s(i16x8.abs(v128.load(inputs + 2 * i)), i16x8.splat(<i16>NEGLIGIBLE));
    for (let lanes = i16x8.bitmask(counts); lanes != 0; lanes &= lanes - 1) {
      const at = i + ctz(lanes);
      v128.store(term, v128.load16_splat(inputs + 2 * at));
      store<usize>(term, 128 * (first + at), 16);
      term += 32;
    }
  }
  return term;
}

/** The weights lie in blocks of 64 outputs. A block has a row for each input, and then one of biases. */
function multiply(weights: usize, inputs: usize, outputs: usize, lastTerm: usize, sums: usize): void {
  for (const end = sums + 2 * outputs; sums < end; sums += 128, weights += 128 * (inputs + 1)) {
    const biases = weights + 128 * inputs;
    let a = v128.load(biases, 0), b = v128.load(biases, 16), c = v128.load(biases, 32), d = v128.load(biases, 48);
    let e = v128.load(biases, 64), f = v128.load(biases, 80), g = v128.load(biases, 96), h = v128.load(biases, 112);
    for (let term = TERMS; term < lastTerm; term += 32) {
      const value = v128.load(term);
      const row = weights + load<usize>(term, 16);
      a = addTimes(a, v128.load(row, 0), value);
      b = addTimes(b, v128.load(row, 16), value);
      c = addTimes(c, v128.load(row, 32), value);
      d = addTimes(d, v128.load(row, 48), value);
      e = addTimes(e, v128.load(row, 64), value);
      f = addTimes(f, v128.load(row, 80), value);
      g = addTimes(g, v128.load(row, 96), value);
      h = addTimes(h, v128.load(row, 112), value);
    }
    v128.store(sums, a, 0);
    v128.store(sums, b, 16);
    v128.store(sums, c, 32);
    v128.store(sums, d, 48);
    v128.store(sums, e, 64);
    v128.store(sums, f, 80);
    v128.store(sums, g, 96);
    v128.store(sums, h, 112);
  }
}

/** A Padé approximant, which is within 0.0014 and reaches 1 at the limit. */
@inline function tanh(value: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(value, f32x4.splat(-3.6467)), f32x4.splat(3.6467));
  const square = f32x4.mul(x, x);
  const above = f32x4.relaxed_madd(f32x4.add(square, f32x4.splat(105)), square, f32x4.splat(945));
  const below = f32x4.relaxed_madd(f32x4.relaxed_madd(square, f32x4.splat(15), f32x4.splat(420)), square, f32x4.splat(945));
  return f32x4.div(f32x4.mul(x, above), below);
}

@inline function loadFour(at: usize, range: f32): v128 {
  return f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_s(at)), f32x4.splat(range / 32768));
}

@inline function storeFour(at: usize, values: v128): void {
  const whole = i32x4.relaxed_trunc_f32x4_s(f32x4.mul(values, f32x4.splat(32767)));
  v128.store64_lane(at, i16x8.narrow_i32x4_s(whole, whole), 0);
}

/** The logistic function of four sums. */
@inline function gate(at: usize, range: f32): v128 {
  return f32x4.relaxed_madd(tanh(loadFour(at, range / 2)), f32x4.splat(0.5), f32x4.splat(0.5));
}

/**
 * For three columns of a picture, gives 16 features of every three rows: the greatest of nine 3 by 3 convolutions.
 * The picture lies column by column, `stride` bytes apart, with a border of one pixel.
 */
export function convolve(weights: usize, range: f32, picture: usize, stride: usize, rows: usize, output: usize): void {
  for (let row: usize = 0; row < rows; row++, picture += 6, output += 32) {
    let low = i16x8.splat(i16.MIN_VALUE), high = low;
    for (let x: usize = 0; x < 3; x++) {
      for (let y: usize = 0; y < 3; y++) {
        let a = v128.load(weights, 9 * 128), b = v128.load(weights, 9 * 128 + 16);
        let at = picture + x * stride + 2 * y;
        for (let taps = weights; taps < weights + 9 * 128; taps += 3 * 128, at += stride) {
          const top = v128.load16_splat(at, 0), middle = v128.load16_splat(at, 2), bottom = v128.load16_splat(at, 4);
          a = addTimes(addTimes(addTimes(a, v128.load(taps, 0), top), v128.load(taps, 128), middle), v128.load(taps, 256), bottom);
          b = addTimes(addTimes(addTimes(b, v128.load(taps, 16), top), v128.load(taps, 144), middle), v128.load(taps, 272), bottom);
        }
        low = i16x8.max_s(low, a);
        high = i16x8.max_s(high, b);
      }
    }
    v128.store(output, low, 0);
    v128.store(output, high, 16);
    for (let at = output; at < output + 32; at += 8) storeFour(at, tanh(loadFour(at, range)));
  }
}

/** Runs an LSTM. After each step, `input` and `output` move on by their strides, which may be 0 or negative. */
export function lstm(
  weights: usize, range: f32, inputs: usize, cells: usize, steps: usize,
  input: usize, inputStride: isize, output: usize, outputStride: isize,
): void {
  memory.fill(CELLS, 0, 4 * cells);
  for (let step: usize = 0; step < steps; step++, input += inputStride, output += outputStride) {
    let lastTerm = listTerms(TERMS, input, inputs, 0);
    if (step > 0) lastTerm = listTerms(lastTerm, output - outputStride, cells, inputs);
    multiply(weights, inputs + cells, 4 * cells, lastTerm, SUMS);
    for (let i: usize = 0; i < cells; i += 4) {
      const sums = SUMS + 2 * i;
      const added = f32x4.mul(tanh(loadFour(sums, range)), gate(sums + 2 * cells, range));
      v128.store(CELLS + 4 * i, f32x4.relaxed_madd(v128.load(CELLS + 4 * i), gate(sums + 4 * cells, range), added));
    }
    for (let i: usize = 0; i < cells; i += 4)
      storeFour(output + 2 * i, f32x4.mul(tanh(v128.load(CELLS + 4 * i)), gate(SUMS + 2 * i + 6 * cells, range)));
  }
}

/** Multiplies each step's inputs by a matrix. `outputs` is a multiple of 64. */
export function project(weights: usize, inputs: usize, outputs: usize, steps: usize, input: usize, output: usize): void {
  for (let step: usize = 0; step < steps; step++, input += 2 * inputs, output += 2 * outputs)
    multiply(weights, inputs, outputs, listTerms(TERMS, input, inputs, 0), output);
}
