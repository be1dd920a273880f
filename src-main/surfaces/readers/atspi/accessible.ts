import dbus, { type MessageBus } from 'dbus-native';
import { union, type Point, type Rect } from '../../../../src-shared/geometry.ts';
import { READ_LIMITS } from '../limits.ts';
import { COORDINATES, SCROLL_ANYWHERE, STATE } from './constants.ts';

const NULL_PATH = '/org/a11y/atspi/null';
const MATCH_ALL = 1;
const MATCH_ANY = 2;
const IN_TREE_ORDER = 1;
const MOST_FOCUSED = 8;
const NO_LIMIT = 0;

/** Finds a node again. `scale` is the number of screen pixels in one unit of its app's coordinates. */
export interface Address {
  app: string;
  path: string;
  scale: number;
  /** What must be added to the node's own positions to make them true. */
  shift?: Point;
  /** Where on the screen its positions start, for a toolkit that knows only those in a window, as GTK 4 does. */
  origin?: Point;
  /** About where it lay when it was read, if it was out of view and its toolkit gave no place. */
  away?: Rect;
}

export type States = (name: keyof typeof STATE) => boolean;

export class NotResponding extends Error {
  constructor(cause: unknown) {
    super('The app is not responding.', { cause });
  }
}

type Reference = [app: string, path: string];
type Extents = [x: number, y: number, width: number, height: number];

/**
 * One node of an app's tree, as its D-Bus methods. A node may vanish at any moment, and most lack some interface, so an
 * error that the app sends back counts as no answer. Silence throws. An object serves one question to the reader, and
 * asks the app nothing twice, except for a hit test and actions.
 */
export class Accessible {
  readonly address: Address;
  readonly #bus: MessageBus;
  readonly #answers = new Map<string, Promise<unknown>>();

  constructor(bus: MessageBus, address: Address) {
    this.#bus = bus;
    this.address = address;
  }

  /** The bus name and the path, which begins with a slash. */
  get id(): string {
    return this.address.app + this.address.path;
  }

  placed(scale: number, origin?: Point): Accessible {
    return scale === this.address.scale && !origin
      ? this
      : new Accessible(this.#bus, { ...this.address, scale, origin });
  }

  /** The node with this id, at the same scale. Undefined if it is not an id in this app. */
  other(id: string): Accessible | undefined {
    const [, app, path] = /^([^/]+)((?:\/\w+)+)$/.exec(id) ?? [];
    return app === this.address.app ? this.#follow([app, path!]) : undefined;
  }

  role(): Promise<number | undefined> {
    return this.ask('Accessible', 'GetRole');
  }

  async states(): Promise<States> {
    const words = (await this.ask<number[]>('Accessible', 'GetState')) ?? [];
    const is: States = (name) => (((words[STATE[name] >> 5] ?? 0) >>> (STATE[name] & 31)) & 1) === 1;
    if (!this.address.origin) return is;
    // GTK 4 calls no widget showing or enabled.
    const isShowing = is('visible') && (await this.box()) !== undefined;
    return (name) => (name === 'showing' ? isShowing : is(name === 'enabled' ? 'sensitive' : name));
  }

  async name(): Promise<string> {
    return (await this.property<string>('Accessible', 'Name')) ?? '';
  }

  /** Qt's tooltips may be HTML. */
  async description(): Promise<string> {
    return (await this.property<string>('Accessible', 'Description'))?.replace(/<\/?[a-z][^>]*>/g, ' ') ?? '';
  }

  async attributes(): Promise<Record<string, string>> {
    return (await this.ask<Record<string, string>>('Accessible', 'GetAttributes')) ?? {};
  }

  async has(owner: string): Promise<boolean> {
    return (await this.ask<string[]>('Accessible', 'GetInterfaces'))?.includes(`org.a11y.atspi.${owner}`) === true;
  }

  async parent(): Promise<Accessible | undefined> {
    return this.#follow(await this.property('Accessible', 'Parent'));
  }

  async childCount(): Promise<number> {
    return (await this.property<number>('Accessible', 'ChildCount')) ?? 0;
  }

  /** None where there are too many to ask for. An app makes each on demand, and a sheet has two billion. */
  async children(): Promise<Accessible[]> {
    const count = await this.childCount();
    if (count <= 0 || count > READ_LIMITS.children) return [];
    return this.#followAll(await this.ask('Accessible', 'GetChildren'));
  }

  /** However many there are. This is only for a browser, whose nodes all exist already. */
  async childrenInPage(): Promise<Accessible[]> {
    return this.#followAll(await this.ask('Accessible', 'GetChildren'));
  }

  child(index: number): Promise<Accessible | undefined> {
    return this.askForNode('Accessible', 'GetChildAtIndex', 'i', index);
  }

  indexInParent(): Promise<number | undefined> {
    return this.ask('Accessible', 'GetIndexInParent');
  }

  async related(relation: number): Promise<Accessible[]> {
    const relations = await this.ask<[number, Reference[]][]>('Accessible', 'GetRelationSet');
    return this.#followAll(relations?.find(([kind]) => kind === relation)?.[1]);
  }

  selectedChild(): Promise<Accessible | undefined> {
    return this.askForNode('Selection', 'GetSelectedChild', 'i', 0);
  }

  actionName(index: number): Promise<string | undefined> {
    return this.ask('Action', 'GetName', 'i', index);
  }

  async box(): Promise<Rect | undefined> {
    return this.#toRect(await this.ask('Component', 'GetExtents', 'u', this.#coordinates));
  }

  async childAt({ x, y }: Point): Promise<Accessible | undefined> {
    const { scale, origin = { x: 0, y: 0 } } = this.address;
    const place = [x - origin.x, y - origin.y].map((value) => Math.floor(value / scale));
    return this.#follow(await this.send('Component', 'GetAccessibleAtPoint', 'iiu', ...place, this.#coordinates));
  }

  /** The app visits every node below this one, so this is only for a browser, whose nodes all exist already. */
  focusedDescendants(): Promise<Accessible[]> {
    return this.#matches([1 << STATE.focused, 0], [0, 0, 0, 0], MATCH_ALL, MOST_FOCUSED);
  }

  /** Only for a browser, likewise. */
  showingDescendants(): Promise<Accessible[]> {
    return this.#matches([1 << STATE.showing, 0], [0, 0, 0, 0], MATCH_ALL, NO_LIMIT);
  }

  /** Only for a browser, likewise. */
  descendantsWithRoles(roles: number[]): Promise<Accessible[]> {
    const words = [0, 0, 0, 0, 0];
    for (const role of roles) words[role >> 5]! |= 1 << (role & 31);
    return this.#matches([0, 0], words, MATCH_ANY, NO_LIMIT);
  }

  /** The text of a cell or a paragraph, in one question. */
  allText(): Promise<string | undefined> {
    return this.ask('Text', 'GetText', 'ii', 0, -1);
  }

  /** As much of its text as the limit allows, from the start or from the end. Offsets count code points. */
  async text(fromEnd = false): Promise<{ text: string; start: number; isCut: boolean } | undefined> {
    const length = await this.property<number>('Text', 'CharacterCount');
    if (length === undefined) return undefined;
    const kept = Math.min(length, READ_LIMITS.valueChars);
    const start = fromEnd ? length - kept : 0;
    const text = kept > 0 ? await this.ask<string>('Text', 'GetText', 'ii', start, start + kept) : '';
    return text === undefined ? undefined : { text, start, isCut: kept < length };
  }

  async textBox(start: number, end: number): Promise<Rect | undefined> {
    if (!this.address.origin) {
      return this.#toRect(await this.ask('Text', 'GetRangeExtents', 'iiu', start, end, COORDINATES.screen));
    }
    // GTK 4 tells only where a character lies.
    const [first, last] = await Promise.all([this.characterBox(start), this.characterBox(end - 1)]);
    return first && last && union(first, last);
  }

  async characterBox(offset: number): Promise<Rect | undefined> {
    return this.#toRect(await this.ask('Text', 'GetCharacterExtents', 'iu', offset, this.#coordinates));
  }

  async scrollIntoView(): Promise<boolean> {
    return (await this.send('Component', 'ScrollTo', 'u', SCROLL_ANYWHERE)) === true;
  }

  async setValue(value: number): Promise<boolean> {
    const body = ['org.a11y.atspi.Value', 'CurrentValue', new dbus.Variant('d', value)];
    return (await this.#invoke('org.freedesktop.DBus.Properties', 'Set', 'ssv', body)) !== undefined;
  }

  property<T>(owner: string, name: string): Promise<T | undefined> {
    const body = [`org.a11y.atspi.${owner}`, name];
    return this.#once(name, () => this.#answer<T>('org.freedesktop.DBus.Properties', 'Get', 'ss', body));
  }

  ask<T>(owner: string, member: string, signature = '', ...body: unknown[]): Promise<T | undefined> {
    return this.#once(`${member}(${body.join()})`, () => this.send<T>(owner, member, signature, ...body));
  }

  async askForNode(
    owner: string,
    member: string,
    signature: string,
    ...body: unknown[]
  ): Promise<Accessible | undefined> {
    return this.#follow(await this.ask(owner, member, signature, ...body));
  }

  /** Calls a method, also if it has been called before. */
  send<T>(owner: string, member: string, signature = '', ...body: unknown[]): Promise<T | undefined> {
    return this.#answer(`org.a11y.atspi.${owner}`, member, signature, body);
  }

  get #coordinates(): number {
    return this.address.origin ? COORDINATES.window : COORDINATES.screen;
  }

  async #matches(states: number[], roles: number[], roleRule: number, most: number): Promise<Accessible[]> {
    const rule = [states, MATCH_ALL, {}, MATCH_ALL, roles, roleRule, [], MATCH_ALL, false];
    const signature = '(aiia{ss}iaiiasib)uib';
    return this.#followAll(await this.ask('Collection', 'GetMatches', signature, rule, IN_TREE_ORDER, most, true));
  }

  #once<T>(question: string, ask: () => Promise<T>): Promise<T> {
    if (!this.#answers.has(question)) this.#answers.set(question, ask());
    return this.#answers.get(question) as Promise<T>;
  }

  async #answer<T>(owner: string, member: string, signature: string, body: unknown[]): Promise<T | undefined> {
    return (await this.#invoke<T>(owner, member, signature, body))?.answer;
  }

  /** The library's promise records a stack for each call, which is a fifth of the work of a reading. */
  #invoke<T>(owner: string, member: string, signature: string, body: unknown[]): Promise<{ answer: T } | undefined> {
    const { app: destination, path } = this.address;
    return new Promise((resolve, reject) =>
      this.#bus.invoke({ destination, path, interface: owner, member, signature, body }, (error, ...values) => {
        if (!error) resolve({ answer: (values.length > 1 ? values : values[0]) as T });
        else if (error instanceof dbus.DBusError && error.reply) resolve(undefined);
        else reject(error instanceof dbus.TimeoutError ? new NotResponding(error) : error);
      }),
    );
  }

  #follow(reference: Reference | undefined): Accessible | undefined {
    if (!reference?.[0] || reference[1] === NULL_PATH) return undefined;
    const { scale, origin } = this.address;
    return new Accessible(this.#bus, { app: reference[0], path: reference[1], scale, ...(origin && { origin }) });
  }

  #followAll(references: Reference[] = []): Accessible[] {
    return references.flatMap((reference) => this.#follow(reference) ?? []);
  }

  #toRect(extents: Extents | undefined): Rect | undefined {
    if (!extents || extents[2] <= 0 || extents[3] <= 0) return undefined;
    const [x, y, width, height] = extents.map((value) => value * this.address.scale) as Extents;
    const { origin = { x: 0, y: 0 } } = this.address;
    return { x: x + origin.x, y: y + origin.y, width, height };
  }
}
