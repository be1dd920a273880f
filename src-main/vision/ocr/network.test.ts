import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixture } from '../../../test-support/ocr/pictures.ts';
import { brightness } from '../bitmap.ts';
import { loadModel } from './engine.ts';
import { cut } from './grey.ts';
import compiled from './kernels.json' with { type: 'json' };
import { Network, SCORE_UNIT } from './network.ts';
import { prepare } from './prepare.ts';
import { segment } from './segment.ts';

test('kernels.json was compiled from kernels.as as it is now. `npm run ocr:kernels` does that', () => {
  const source = readFileSync(new URL('kernels.as', import.meta.url));
  expect(createHash('sha256').update(source).digest('hex')).toBe(compiled.sourceSha256);
});

const times = (count, each) => Array.from({ length: count }, (_, i) => each(i));
const logistic = (x) => 1 / (1 + Math.exp(-x));

const multiply = ({ rows, columns, bytes, scales }, inputs) =>
  times(rows, (row) => {
    let sum = bytes[(row + 1) * columns - 1];
    for (let i = 0; i < inputs.length; i++) sum += inputs[i] * bytes[row * columns + i];
    return sum * scales[row];
  });

function lstm(gates, steps) {
  let [cells, outputs] = times(2, () => times(gates[0].rows, () => 0));
  return steps.map((inputs) => {
    const [value, input, forget, output] = gates.map((matrix) => multiply(matrix, [...inputs, ...outputs]));
    cells = cells.map((cell, i) => cell * logistic(forget[i]) + Math.tanh(value[i]) * logistic(input[i]));
    return (outputs = cells.map((cell, i) => Math.tanh(cell) * logistic(output[i])));
  });
}

/** The network by its textbook formulas, in floating point and with no term left out. */
function plainly({ convolution, lstms: [down, along, back, again], output }, { width, height, data }) {
  const pixel = (x, y) => (x < 0 || y < 0 || x >= height || y >= width ? 0 : 1 - data[x * width + y] / 127.5);
  const around = (x, y, each) => times(9, (i) => each(x + Math.floor(i / 3) - 1, y + (i % 3) - 1));
  const features = (step, row) => {
    const nine = around(3 * step + 1, 3 * row + 1, (x, y) => multiply(convolution, around(x, y, pixel)));
    return times(convolution.rows, (i) => Math.tanh(Math.max(...nine.map((sums) => sums[i]))));
  };
  const column = (step) => times(width / 3, (row) => features(step, row));
  const columns = times(Math.floor(height / 3), (step) => lstm(down, column(step)).at(-1));
  return lstm(again, lstm(back, lstm(along, columns).reverse()).reverse()).map((inputs) => multiply(output, inputs));
}

function probabilities(scores) {
  const weights = scores.map((score) => Math.exp(score - Math.max(...scores)));
  const total = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / total);
}

test.each([
  ['eng', 0],
  ['kor', 1],
])('the %s network gives the probabilities that its formulas do', (language, line) => {
  const prose = fixture('prose');
  const { ink } = segment({ ...prose, data: brightness(prose) }, 1).sort((a, b) => a.box.y - b.box.y)[line];
  const model = loadModel(language);
  const word = cut(ink, { x: 0, y: 0, width: 62, height: ink.height });
  const { turned } = prepare(word, model.height, { above: 0.1, below: 0.1, gamma: 1, gain: 1 });
  const { steps, stride, values } = new Network(model).run(turned);
  const expected = plainly(model, turned).map(probabilities);
  expect(steps).toBe(expected.length);
  const errors = expected.map((wanted, step) => {
    const got = probabilities(times(wanted.length, (code) => values[step * stride + code] * SCORE_UNIT));
    return Math.max(...wanted.map((probability, code) => Math.abs(probability - got[code])));
  });
  expect(new Set(expected.map((step) => step.indexOf(Math.max(...step)))).size).toBeGreaterThan(5);
  expect(errors.reduce((a, b) => a + b) / steps).toBeLessThan(0.05);
});
