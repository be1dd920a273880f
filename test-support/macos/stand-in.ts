// Builds and drives the stand-in for the macOS libraries. It proves our marshalling and parsing, not what macOS does.
import koffi from 'koffi';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { bind, SYSTEM_LIBRARIES } from '../../src-main/surfaces/desktop/macos/native/library.ts';

const TYPES = { string: 1, number: 2, boolean: 3, array: 4, dictionary: 5, data: 6, element: 7 };

class Element {
  constructor(attributes) {
    this.attributes = attributes;
  }
}

/** An accessibility element in a scene. */
export const element = (attributes) => new Element(attributes);

export class StandIn {
  #scene = {};
  /** An element is the same one wherever it appears, also in a later scene. */
  #elements = new Map();

  constructor(path, folder) {
    this.path = path;
    this.folder = folder;
    this.libraries = Object.fromEntries(Object.keys(SYSTEM_LIBRARIES).map((name) => [name, path]));
    this.native = bind(path, [
      'Ref StandInMake(ulong type, double number, long count, const void *bytes, long size, Ref target)',
      'void StandInSetScene(Ref scene)',
      'void StandInRefill(Ref dictionary, Ref from)',
      'str StandInNotes()',
      'int StandInHeld()',
      'int StandInFaults()',
    ]);
  }

  /** Changes the named parts of the scene, which each C file describes. Undefined removes one. */
  set(parts) {
    Object.assign(this.#scene, parts);
    this.native.StandInSetScene(this.#make(this.#scene, new Set()));
  }

  /** Calls any function of the stand-in. */
  call(prototype, ...args) {
    return koffi.load(this.path).func(prototype)(...args);
  }

  /** What the code under test has done, a line each. */
  notes() {
    return this.native.StandInNotes().split('\n').slice(0, -1);
  }

  #make(value, filled) {
    const make = (type, { number = 0, count = 0, bytes = Buffer.alloc(0), target = null }) =>
      this.native.StandInMake(
        TYPES[type],
        number,
        count,
        Buffer.concat([bytes, Buffer.alloc(1)]),
        bytes.length,
        target,
      );
    const list = (type, items) => {
      const refs = BigUint64Array.from(items, (item) => this.#make(item, filled));
      return make(type, { count: refs.length, bytes: Buffer.from(refs.buffer) });
    };
    if (typeof value === 'string') return make('string', { count: value.length, bytes: Buffer.from(value, 'utf16le') });
    if (typeof value !== 'object') return make(typeof value, { number: Number(value) });
    if (Buffer.isBuffer(value)) return make('data', { count: value.length, bytes: value });
    if (Array.isArray(value)) return list('array', value);
    if (value instanceof Element) {
      if (!this.#elements.has(value)) this.#elements.set(value, list('dictionary', []));
      const target = this.#elements.get(value);
      if (!filled.has(value)) this.native.StandInRefill(target, this.#make(value.attributes, filled.add(value)));
      return make('element', { target });
    }
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    return list('dictionary', entries.flat());
  }
}

/**
 * Compiles this folder's C files once for the test file. The returned function gives a test a fresh
 * copy, and fails that test if an object is leaked, released twice or used after its release.
 */
export function compileStandIn() {
  const here = import.meta.dirname;
  let folder;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'chaperone-stand-in-'));
    const sources = readdirSync(here).flatMap((name) => (name.endsWith('.c') ? [join(here, name)] : []));
    execFileSync('cc', ['-shared', '-fPIC', '-pthread', '-I', here, '-o', join(folder, 'built'), ...sources]);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  return (scene = {}) => {
    const own = mkdtempSync(join(folder, 'test-'));
    const path = join(own, `stand-in${koffi.extension}`);
    copyFileSync(join(folder, 'built'), path);
    const standIn = new StandIn(path, own);
    standIn.set(scene);
    onTestFinished(() => {
      const { StandInHeld, StandInFaults } = standIn.native;
      expect({ leaked: StandInHeld(), misused: StandInFaults() }).toEqual({ leaked: 0, misused: 0 });
    });
    return standIn;
  };
}
