// Reads Tesseract's model files: the weights of a network, and the characters that its outputs spell.

/** Each row has the weights of one output, and then its bias. A weight is its byte times the row's scale. */
export interface Matrix {
  rows: number;
  columns: number;
  bytes: Int8Array;
  scales: number[];
}

/** An LSTM's matrices: for the new value, and for the input, forget and output gates. */
export type Gates = Matrix[];

export interface Model {
  /** Of the pictures that it takes, in pixels. */
  height: number;
  convolution: Matrix;
  /** Down each column, along the line, back along it, and along it again. */
  lstms: Gates[];
  output: Matrix;
  /** The output that stands for nothing new. */
  blank: number;
  /** A syllable is spelled by several outputs in turn, and any other character by one. */
  characters: { text: string; codes: number[] }[];
}

const PARTS = { network: 17, characters: 21, codes: 22 };
const LAYERS =
  'Series Input Series Convolve Tanh Maxpool XYTranspose SummLSTM LSTM RTLReversed LSTM LSTM Softmax'.split(' ');
const HAS_LEARNING_RATES = 64;
const WHOLE_NUMBERS = 1;

/** Little-endian values, one after the other. */
class Cursor {
  readonly #file: Buffer;
  #at: number;

  constructor(file: Buffer, part: number) {
    this.#file = file;
    this.#at = Number(file.readBigInt64LE(4 + 8 * part));
  }

  take(length: number): Buffer {
    return this.#file.subarray(this.#at, (this.#at += length));
  }

  int(): number {
    return this.take(4).readInt32LE();
  }

  list<T>(item: () => T): T[] {
    return Array.from({ length: this.int() }, item);
  }

  text(): string {
    return this.take(this.int()).toString();
  }

  line(): string {
    return this.take(this.#file.indexOf('\n', this.#at) + 1 - this.#at).toString();
  }

  matrix(): Matrix {
    if (!(this.take(1)[0]! & WHOLE_NUMBERS)) throw new Error('The weights of an OCR model must be whole numbers.');
    const [rows, columns] = [this.int(), this.int()];
    const bytes = new Int8Array(this.take(1 + rows * columns).subarray(1));
    return { rows, columns, bytes, scales: this.list(() => this.take(8).readDoubleLE()) };
  }
}

export function parseModel(file: Buffer): Model {
  const network = new Cursor(file, PARTS.network);
  const [matrices, lstms, types]: [Matrix[], Gates[], string[]] = [[], [], []];
  let height = 0;

  function readLayer(): void {
    network.take(1);
    const type = network.text();
    if (type !== LAYERS[types.push(type) - 1]) throw new Error(`An OCR model has an unknown layer, ${type}.`);
    const flags = network.take(18).readInt32LE(2);
    network.text();
    if (type === 'Input') height = network.take(20).readInt32LE(4);
    else if (type === 'Convolve' || type === 'Maxpool') network.take(8);
    else if (type === 'Tanh' || type === 'Softmax') matrices.push(network.matrix());
    else if (type.endsWith('LSTM')) {
      network.int();
      lstms.push(Array.from({ length: 4 }, () => network.matrix()));
    } else {
      network.list(readLayer);
      if (flags & HAS_LEARNING_RATES) network.take(4 * network.int());
    }
  }
  readLayer();
  network.text();
  const blank = network.take(16).readInt32LE(12);

  const [names, codes] = [new Cursor(file, PARTS.characters), new Cursor(file, PARTS.codes)];
  names.line();
  const characters = codes.list(() => {
    const name = names.line().split(' ')[0]!;
    codes.take(1);
    return { text: name === 'NULL' ? ' ' : name, codes: codes.list(() => codes.int()) };
  });
  return { height, convolution: matrices[0]!, lstms, output: matrices[1]!, blank, characters };
}
