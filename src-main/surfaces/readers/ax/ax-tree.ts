import { setTimeout as sleep } from 'node:timers/promises';
import type { Point, Rect } from '../../../../src-shared/geometry.ts';
import type { Libraries, Ref } from '../../desktop/macos/native/library.ts';
import type { ElementAction, Item, Part, QuietAction } from '../../reader.ts';
import type { Window } from '../../surface.ts';
import { Budget, budgetFor, HIT_TEST_MS } from '../limits.ts';
import { CHROME_FAMILY, TERMINALS } from '../mac-apps.ts';
import { markBars } from '../tree/bars.ts';
import { elementAt, flatten } from '../tree/flatten.ts';
import { allNodes, isControl, type Tree, type TreeElement, type TreeNode, type TreeReading } from '../tree/node.ts';
import { holding, within } from '../tree/part.ts';
import { actorOf, offeredBy, parseRef } from '../tree/refs.ts';
import { unreadAreas } from '../tree/unread.ts';
import type { Described, Setting } from './describe.ts';
import { replaceText } from './edit-text.ts';
import { Inspector, type Address } from './inspector.ts';
import { elementsOf, lineageOf } from './lineage.ts';
import { loadNatives, type Natives } from './natives.ts';
import { actQuietly, itemsOf, refreshItem } from './quiet-actions.ts';
import { Registry } from './registry.ts';
import { cursorIn, findSheet, SPREADSHEETS } from './sheet.ts';
import { Walk } from './walk.ts';
import { findWindow, hasKeyboard, liesInAnother, menusOf } from './windows.ts';

const NO_PERMISSION =
  'To read windows as text, allow Chaperone in System Settings > Privacy & Security > Accessibility.';
const WAKING_MS = 4000;
const KIND = ['AXRole', 'AXSubrole'] as const;
const MENUS = ['AXMenuBar', 'AXMenu'];

type Element = TreeElement<Address>;

/** The macOS accessibility tree. */
export class AxTree implements Tree<Address> {
  readonly #natives: Natives;
  readonly #registry: Registry;
  /** For each process that has been asked to build its tree, until when a page is to be expected in it. */
  readonly #woken = new Map<number, number>();

  constructor(libraries: Libraries) {
    this.#natives = loadNatives(libraries);
    this.#registry = new Registry(this.#natives);
  }

  read(window: Window): Promise<TreeReading<Address> | undefined> {
    return this.#inspect(window, async (setting) => {
      const { inspector, budget } = setting;
      const own = await findWindow(inspector, window);
      if (!own && window.kind !== 'popup') return undefined;
      const hasKeys = await hasKeyboard(inspector, window);
      const walk = new Walk(setting);
      const content = await walk.from(own ? [own] : []);
      const menuWalk = new Walk({ ...setting, budget: new Budget() });
      const menus = hasKeys || !own ? await menuWalk.from(await menusOf(inspector)) : [];
      if (window.kind === 'normal') for (const node of content) markBars(node, { withTabs: true });
      const [page] = walk.pages;
      // Chromium takes two seconds to build its tree, and until then its toolbar would pass for an empty page.
      const expectsPage = window.kind === 'normal' && performance.now() < (this.#woken.get(window.pid) ?? 0);
      if (expectsPage && !page) return undefined;

      const defaultButton =
        own && controlAmong(content, await inspector.query.element(own, 'AXDefaultButton'), inspector);
      if (defaultButton) defaultButton.traits.isDefault = true;
      const focus = hasKeys ? controlAmong(content, await focusIn(setting), inspector) : undefined;
      const holder = menuWalk.lit ?? walk.lit ?? focus;
      if (holder) holder.traits.focused = true;
      const elements = flatten([...menus, ...content]);
      const url = page && (await inspector.url(page));
      const isEmpty = flatten(own ? content : menus).every(({ text, value }) => !text && value === undefined);
      if (isEmpty) return undefined;
      const unread = unreadAreas([...menus, ...content], window.bounds);
      return { elements, ...(url && { url }), ...(budget.cut && { cut: true }), ...(unread.length > 0 && { unread }) };
    });
  }

  readPart(window: Window, part: Part): Promise<TreeReading<Address> | undefined> {
    return this.#inspect(window, async (plain) => {
      const setting = { ...plain, budget: budgetFor(part) };
      const elements = await elementsOfPart(window, part, setting);
      return elements && { elements, ...(setting.budget.cut && { cut: true as const }) };
    });
  }

  async readAround(): Promise<undefined> {
    return undefined;
  }

  focused(window: Window): Promise<Element | undefined> {
    return this.#inspect(window, async (setting) => {
      const { inspector } = setting;
      const menuWalk = new Walk(setting);
      const menus = await menuWalk.from(await menusOf(inspector));
      if (menuWalk.lit) return asFocused(flatten(menus), menuWalk.lit);
      const focus = await focusIn(setting);
      if (!focus || !(await hasKeyboard(inspector, window))) return undefined;
      const lineage = await lineageOf(focus, setting);
      const last = lineage.at(-1);
      return last && isTarget(last) ? asFocused(await elementsOf(lineage, setting), last.node) : undefined;
    });
  }

  at(window: Window, point: Point): Promise<Element | undefined> {
    return this.#inspect(window, async (setting) => {
      const hitTest = async () => {
        const hit = await setting.inspector.at(point);
        return hit ? lineageOf(hit, setting) : [];
      };
      let lineage = await hitTest();
      if (lineage[0] && (await liesInAnother(setting.inspector, lineage[0].element, window))) {
        const own = await findWindow(setting.inspector, window);
        return elementAt(flatten(await new Walk(setting).from(own ? [own] : [])), point);
      }
      // Chromium answers at once with a guess and asks the page meanwhile, so only a later answer counts.
      if (lineage.at(-1)?.isWeb) lineage = await sleep(HIT_TEST_MS).then(hitTest);
      const index = lineage.findLastIndex(isTarget);
      const cell = lineage.findLastIndex(({ node }) => node.role === 'cell');
      if (index < 0) {
        const upTo = cell < 0 ? lineage : lineage.slice(0, cell + 1);
        // What has no role may hold a whole page, none of which was hit.
        return upTo.at(-1)?.node.role && elementAt(await elementsOf(upTo, setting), point);
      }
      const elements = await elementsOf(lineage.slice(0, index + 1), setting);
      return elements.find(({ ref }) => ref === lineage[index]!.node.ref);
    });
  }

  async refresh(window: Window, ref: string): Promise<Element | undefined> {
    return (await this.#elementsIn(window, ref)).find((element) => element.ref === ref);
  }

  async offers(window: Window, ref: string): Promise<ElementAction['kind'][]> {
    return offeredBy(await this.#elementsIn(window, ref), ref);
  }

  async act(window: Window, ref: string, action: ElementAction): Promise<boolean> {
    const accepted = await this.#ask(window.pid, async (inspector) => {
      const { query } = inspector;
      const element = inspector.find(actorOf(ref));
      const isSent = element !== undefined && (await perform(inspector, element, action));
      if (action.kind !== 'press' || !query.timedOut) return isSent;
      // An app may answer a press only when the dialog or menu that it opened has closed.
      query.timedOut = false;
      return true;
    });
    return accepted === true;
  }

  async itemsOf(window: Window, ref: string | undefined): Promise<Item[]> {
    return (await this.#ask(window.pid, (inspector) => itemsOf(inspector, window, ref))) ?? [];
  }

  refreshItem(window: Window, ref: string): Promise<Item | undefined> {
    return this.#ask(window.pid, (inspector) => refreshItem(inspector, window, ref));
  }

  async actQuietly(window: Window, action: QuietAction): Promise<boolean> {
    if (action.kind === 'press' || action.kind === 'select') return this.act(window, action.ref, { kind: action.kind });
    return (await this.#ask(window.pid, (inspector) => actQuietly(inspector, window, action))) === true;
  }

  range(address: Address, text: string, start: number, end: number): Promise<Rect | undefined> {
    return this.#ask(address.pid, async (inspector) => {
      const element = inspector.find(address.id);
      const kind = element && (await inspector.attributes(element, KIND));
      if (!kind || [kind.AXRole, kind.AXSubrole].includes('AXSecureTextField')) return undefined;
      const length = await inspector.query.get(element, 'AXNumberOfCharacters');
      // Of a long text, a terminal's end was read, and any other's start.
      for (const fromEnd of [false, true]) {
        const drawn = await inspector.text(element, length, fromEnd);
        const index = drawn.text?.indexOf(text) ?? -1;
        const offset = drawn.start + index;
        if (index >= 0)
          return inspector.box(await inspector.forRange(element, 'AXBoundsForRange', offset + start, offset + end));
        if (!drawn.isCut) break;
      }
      return undefined;
    });
  }

  async close(): Promise<void> {
    this.#registry.clear();
  }

  /** What the node that a ref names or lies in holds now, if it is still in this window or in its app's menus. */
  async #elementsIn(window: Window, ref: string): Promise<Element[]> {
    const elements = await this.#inspect(window, async (setting) =>
      elementsOf(await lineageIn(window, ref, setting), setting),
    );
    return elements ?? [];
  }

  #inspect<Result>(window: Window, work: (setting: Setting) => Promise<Result>): Promise<Result | undefined> {
    return this.#ask(window.pid, async (inspector) => {
      if (!this.#woken.has(window.pid)) {
        const until = await wake(inspector, window);
        if (!inspector.query.timedOut) this.#woken.set(window.pid, until);
      }
      return work({
        inspector,
        budget: new Budget(),
        isTerminal: TERMINALS.test(window.app),
        isSpreadsheet: SPREADSHEETS.test(window.app),
      });
    });
  }

  async #ask<Result>(pid: number, work: (inspector: Inspector) => Promise<Result>): Promise<Result | undefined> {
    const { accessibility } = this.#natives;
    if (pid === 0 || pid === process.pid) return undefined;
    if (!accessibility.isTrusted()) throw new Error(NO_PERMISSION);
    return accessibility.ask(async (query) => {
      const result = await work(new Inspector(this.#natives, this.#registry, query, pid));
      if (query.timedOut) throw new Error('The app is not responding.');
      return result;
    });
  }
}

/**
 * Chromium builds its tree only on request, and a second request restarts its wait. Electron has a switch of its own.
 * Chrome's upsets window managers, so no other app is given it. Gives the time until which a page is expected.
 */
async function wake({ query, app }: Inspector, window: Window): Promise<number> {
  await query.get(app, 'AXRole');
  const isChrome = CHROME_FAMILY.test(window.app);
  const name = isChrome ? 'AXEnhancedUserInterface' : 'AXManualAccessibility';
  const isOn = (await query.get(app, name)) === true || (await query.set(app, name, true));
  if (isChrome) return Infinity;
  return isOn ? performance.now() + WAKING_MS : 0;
}

/** Empty if the node that a ref names or lies in has gone, or is neither in this window nor in its app's menus. */
async function lineageIn(window: Window, ref: string, setting: Setting): Promise<Described[]> {
  const { inspector } = setting;
  const element = inspector.find(parseRef(ref).id);
  const lineage = element ? await lineageOf(element, setting) : [];
  const [top] = lineage;
  if (!top) return [];
  const isOwn = MENUS.includes(top.axRole)
    ? inspector.query.pid(top.element) === window.pid
    : String(await inspector.query.windowId(top.element)) === window.id;
  return isOwn ? lineage : [];
}

async function elementsOfPart(window: Window, part: Part, setting: Setting): Promise<Element[] | undefined> {
  if ('ref' in part)
    return within(await elementsOf(await lineageIn(window, part.ref, setting), setting, part), part.ref);
  const own = await findWindow(setting.inspector, window);
  if (!own) return undefined;
  if ('text' in part) return holding(flatten(await new Walk(setting, part).from([own])), part.text);
  const sheet = setting.isSpreadsheet ? await findSheet(own, setting) : undefined;
  return sheet ? elementsOf(await lineageOf(sheet, setting), setting, part) : undefined;
}

/** A sheet that has the keys passes them to the cell under its cursor. */
async function focusIn({ inspector, isSpreadsheet }: Setting): Promise<Ref | undefined> {
  const focus = await inspector.query.element(inspector.app, 'AXFocusedUIElement');
  const isSheet = focus && isSpreadsheet && (await inspector.query.get(focus, 'AXRole')) === 'AXTable';
  return isSheet ? cursorIn(focus, inspector) : focus;
}

function controlAmong(roots: TreeNode<Address>[], element: Ref | undefined, inspector: Inspector) {
  const id = element && inspector.addressOf(element).id;
  return allNodes(roots).find(({ role, address }) => isControl(role) && address.id === id);
}

/** A cell outside a sheet does not count, since it may be only the box around what has the keys or takes the click. */
const isTarget = ({ node, table }: Described): boolean =>
  isControl(node.role) && (node.role !== 'cell' || table?.isSheet === true);

function asFocused(elements: Element[], node: TreeNode<Address>): Element | undefined {
  const element = elements.find(({ ref }) => ref === node.ref);
  return element && { ...element, focused: true };
}

async function perform(inspector: Inspector, element: Ref, action: ElementAction): Promise<boolean> {
  const { query } = inspector;
  switch (action.kind) {
    case 'press':
      return query.perform(element, 'AXPress');
    case 'setText':
      return replaceText(inspector, element, action.text);
    case 'setValue':
      return inspector.setValue(element, action.value);
    case 'select': {
      const isCell = (await query.get(element, 'AXRole')) === 'AXCell';
      const target = isCell ? await query.element(element, 'AXParent') : element;
      return target !== undefined && query.set(target, 'AXSelected', true);
    }
    case 'scrollTo':
      return query.perform(element, 'AXScrollToVisible');
  }
}
