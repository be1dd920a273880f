import type { Point, Rect } from '../../../../src-shared/geometry.ts';
import type { Query } from '../../desktop/macos/native/accessibility.ts';
import type { Value } from '../../desktop/macos/native/core-foundation.ts';
import type { Ref } from '../../desktop/macos/native/library.ts';
import { READ_LIMITS } from '../limits.ts';
import type { Position } from '../tree/rows.ts';
import type { Natives } from './natives.ts';
import type { Registry } from './registry.ts';

/** AXValueType in AXValue.h. */
const VALUE_TYPE = { point: 1, size: 2, rect: 3, range: 4 };
const NUMBER_DOUBLE_TYPE = 13;

/** Finds an element again, by its id in the registry. */
export interface Address {
  pid: number;
  id: string;
}

/** The questions that a reader asks of one app, on top of those that the desktop surface asks. */
export class Inspector {
  readonly query: Query;
  readonly app: Ref;
  readonly #pid: number;
  readonly #natives: Natives;
  readonly #registry: Registry;
  readonly #lists = new Map<readonly string[], Ref>();

  constructor(natives: Natives, registry: Registry, query: Query, pid: number) {
    this.#natives = natives;
    this.#registry = registry;
    this.#pid = pid;
    this.query = query;
    this.app = query.application(pid);
  }

  addressOf(element: Ref): Address {
    return { pid: this.#pid, id: this.#registry.idOf(element) };
  }

  find(id: string): Ref | undefined {
    const element = this.#registry.copy(id);
    return element && this.query.own(element);
  }

  /** Some elements of a list. An app makes each on demand, so none is asked for all that it has. */
  async list(element: Ref, attribute: string, most = READ_LIMITS.children, first = 0): Promise<Ref[]> {
    const values = this.#read(await this.#copy('AXUIElementCopyAttributeValues', element, attribute, first, most));
    const typeId: number = this.#natives.accessibility.native.AXUIElementGetTypeID();
    return [values].flat().filter((value) => this.#isA(value, typeId));
  }

  at(point: Point): Promise<Ref | undefined> {
    return this.#copy('AXUIElementCopyElementAtPosition', this.app, point.x, point.y);
  }

  /** As much of an element's text as the limit allows, from the start or from the end. Offsets count UTF-16 units. */
  async text(
    element: Ref,
    length: Value | undefined,
    fromEnd: boolean,
  ): Promise<{ text?: string; start: number; isCut: boolean }> {
    const excess = typeof length === 'number' ? length - READ_LIMITS.valueChars : 0;
    const start = excess > 0 && fromEnd ? excess : 0;
    const value = await (excess > 0
      ? this.forRange(element, 'AXStringForRange', start, start + READ_LIMITS.valueChars)
      : this.query.get(element, 'AXValue'));
    return { text: typeof value === 'string' ? value : undefined, start, isCut: excess > 0 };
  }

  async actions(element: Ref): Promise<Value[]> {
    return [this.#read(await this.#copy('AXUIElementCopyActionNames', element)) ?? []].flat();
  }

  async isSettable(element: Ref, attribute: string): Promise<boolean> {
    const settable = [0];
    await this.query.send(this.#natives.ax.AXUIElementIsAttributeSettable, element, attribute, settable);
    return settable[0] !== 0;
  }

  setValue(element: Ref, value: string | number, attribute = 'AXValue'): Promise<boolean> {
    const { accessibility, cf } = this.#natives;
    const object =
      typeof value === 'string' ? value : this.query.own(cf.CFNumberCreate(null, NUMBER_DOUBLE_TYPE, [value]));
    return this.query.send(accessibility.native.AXUIElementSetAttributeValue, element, attribute, object);
  }

  /** Offsets count UTF-16 units. */
  selectRange(element: Ref, start: number, end: number): Promise<boolean> {
    const { accessibility, ax } = this.#natives;
    const range = this.query.own(ax.AXValueCreate(VALUE_TYPE.range, { location: start, length: end - start }));
    return this.query.send(accessibility.native.AXUIElementSetAttributeValue, element, 'AXSelectedTextRange', range);
  }

  /** Many attributes in one message. One that the element lacks comes back as an error object, which is a `Ref`. */
  async attributes<Name extends string>(element: Ref, names: readonly Name[]): Promise<Partial<Record<Name, Value>>> {
    const values = this.#read(
      await this.#copy('AXUIElementCopyMultipleAttributeValues', element, this.#list(names), 0),
    );
    const entries = Array.isArray(values) ? names.map((name, index) => [name, values[index]]) : [];
    return Object.fromEntries(entries) as Partial<Record<Name, Value>>;
  }

  async count(element: Ref, attribute: string): Promise<number> {
    const count: [number | bigint] = [0];
    await this.query.send(this.#natives.ax.AXUIElementGetAttributeValueCount, element, attribute, count);
    return Number(count[0]);
  }

  /** Offsets count UTF-16 units. */
  async forRange(element: Ref, attribute: string, start: number, end: number): Promise<Value | undefined> {
    const range = this.#natives.ax.AXValueCreate(VALUE_TYPE.range, { location: start, length: end - start });
    const name = 'AXUIElementCopyParameterizedAttributeValue';
    return this.#read(await this.#copy(name, element, attribute, this.query.own(range)));
  }

  /** The parameter is an array of two numbers, of which the column comes first. */
  cell(table: Ref, { row, column }: Position): Promise<Ref | undefined> {
    const { cf, arrayRules } = this.#natives;
    const numbers = [column, row].map((index) => this.query.own(cf.CFNumberCreate(null, NUMBER_DOUBLE_TYPE, [index])));
    const place = this.query.own(cf.CFArrayCreate(null, numbers, numbers.length, arrayRules));
    return this.#copy('AXUIElementCopyParameterizedAttributeValue', table, 'AXCellForColumnAndRow', place);
  }

  /** Where a range begins. */
  start(range: Value | undefined): number | undefined {
    const { ax } = this.#natives;
    const numbers = new BigInt64Array(2);
    const isRange = this.#isA(range, ax.AXValueGetTypeID()) && ax.AXValueGetValue(range, VALUE_TYPE.range, numbers);
    return isRange && numbers[1]! > 0 ? Number(numbers[0]) : undefined;
  }

  /** From a position and a size, or from one rectangle. Undefined if it has no area. */
  box(place: Value | undefined, size?: Value): Rect | undefined {
    const numbers =
      size === undefined
        ? this.#doubles(place, VALUE_TYPE.rect, 4)
        : [...this.#doubles(place, VALUE_TYPE.point, 2), ...this.#doubles(size, VALUE_TYPE.size, 2)];
    const [x = 0, y = 0, width = 0, height = 0] = numbers;
    return width > 0 && height > 0 ? { x, y, width, height } : undefined;
  }

  async url(element: Ref): Promise<string | undefined> {
    const { cf } = this.#natives;
    const url = await this.query.get(element, 'AXURL');
    return this.#isA(url, cf.CFURLGetTypeID()) ? String(this.#read(cf.CFURLGetString(url))) : undefined;
  }

  #doubles(value: Value | undefined, type: number, count: number): number[] {
    const { ax } = this.#natives;
    const numbers = new Float64Array(count);
    return this.#isA(value, ax.AXValueGetTypeID()) && ax.AXValueGetValue(value, type, numbers) ? [...numbers] : [];
  }

  #isA(value: Value | undefined, typeId: number): value is Ref {
    return typeof value === 'bigint' && this.#natives.accessibility.cf.native.CFGetTypeID(value) === typeId;
  }

  #read(object: Ref | undefined): Value | undefined {
    return object === undefined ? undefined : this.#natives.accessibility.cf.read(object);
  }

  async #copy(name: keyof Natives['ax'], element: Ref, ...args: unknown[]): Promise<Ref | undefined> {
    const result: [Ref | null] = [null];
    const answered = await this.query.send(this.#natives.ax[name], element, ...args, result);
    return answered && result[0] !== null ? this.query.own(result[0]) : undefined;
  }

  #list(names: readonly string[]): Ref {
    if (!this.#lists.has(names)) {
      const { accessibility, cf, arrayRules } = this.#natives;
      const strings = names.map((name) => this.query.own(accessibility.cf.createString(name)));
      this.#lists.set(names, this.query.own(cf.CFArrayCreate(null, strings, strings.length, arrayRules)));
    }
    return this.#lists.get(names)!;
  }
}
