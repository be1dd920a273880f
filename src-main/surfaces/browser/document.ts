import type { CDPSession } from 'playwright-core';
import { rectToSurface, toPixels, type Mapping, type Point } from '../../../src-shared/geometry.ts';
import { PAGE_SCRIPT, pageInput, parseAnswer } from '../readers/page/page-script.ts';
import { dom, type Dom } from '../readers/page/script/dom.ts';
import { refs } from '../readers/page/script/refs.ts';
import type { Answer, PageFrame, Question } from '../readers/page/script/types.ts';
import type { Memory } from './in-page.ts';
import { VIEWPORT } from './launch.ts';
import type { Tab } from './tab.ts';

/** The page in a tab, or in a frame from another origin. Our scripts run in a world that its own cannot touch. */
export class PageDocument {
  /** From its viewport to the tab's. */
  readonly mapping: Mapping;
  readonly #tab: Tab;
  readonly #session: CDPSession;
  readonly #frameId: string;

  constructor(
    tab: Tab,
    session = tab.session,
    frameId = tab.id,
    mapping: Mapping = { area: VIEWPORT, size: VIEWPORT },
  ) {
    this.mapping = mapping;
    this.#tab = tab;
    this.#session = session;
    this.#frameId = frameId;
  }

  /** Calls the source of a function in the page. The value goes as data, and never into the source. */
  async call<T>(functionDeclaration: string, value?: unknown): Promise<T> {
    return (await this.#call(functionDeclaration, value, true)).value as T;
  }

  /** Puts a question to the page script. */
  async ask(question: Question): Promise<Answer> {
    const input = pageInput(question);
    // An action that failed may have been carried out all the same, so it is not sent again.
    const { value } = await this.#call('function (input) { return this(input); }', input, true, question.ask === 'act');
    return parseAnswer(value as string);
  }

  run<Given, T>(script: (dom: Dom, memory: Memory, given: Given) => T, given: Given): Promise<Awaited<T>> {
    return this.call(`(given) => (${String(script)})((${String(dom)})(), (globalThis.memory ??= {}), given)`, given);
  }

  /** A point of the tab, in this document's own viewport. */
  local(point: Point): Point {
    return toPixels(this.mapping, point);
  }

  async enter({ ref, mapping: { area, size } }: PageFrame): Promise<PageDocument> {
    const { objectId } = await this.#call(`(ref) => (${String(refs)})().nodeOf(ref)`, ref, false);
    const frameId = (await this.#session.send('DOM.describeNode', { objectId })).node.frameId!;
    await this.#session.send('Runtime.releaseObject', { objectId: objectId! });
    const session = (await this.#tab.sessionOf(frameId)) ?? this.#session;
    return new PageDocument(this.#tab, session, frameId, { area: rectToSurface(this.mapping, area), size });
  }

  /** The document that has the focus, or that a press at a point would go to. */
  async innermost(where: 'focused' | Point): Promise<PageDocument> {
    if (this.#tab.page.frames().length === 1) return this;
    const { frames } = await this.ask(where === 'focused' ? { ask: where } : { ask: 'at', point: this.local(where) });
    return frames?.[0] ? (await this.enter(frames[0])).innermost(where) : this;
  }

  async #call(
    functionDeclaration: string,
    value: unknown,
    returnByValue: boolean,
    isLastTry = false,
  ): Promise<{ value?: unknown; objectId?: string }> {
    const { scripts } = this.#tab;
    const script = scripts.get(this.#frameId) ?? this.#install();
    scripts.set(this.#frameId, script);
    const call = { functionDeclaration, arguments: [{ value }], returnByValue, awaitPromise: true };
    const outcome = await script
      .then((objectId) => this.#session.send('Runtime.callFunctionOn', { ...call, objectId }))
      .catch((error: unknown) => {
        if (scripts.get(this.#frameId) === script) scripts.delete(this.#frameId);
        if (isLastTry) throw error;
      });
    // A new page has taken the place of the one that was asked.
    if (!outcome) return this.#call(functionDeclaration, value, returnByValue, true);
    if (outcome.exceptionDetails) throw new Error('the page could not be read', { cause: outcome.result.description });
    return outcome.result;
  }

  /** Leaves the page script in our world. Its handle is the way back there: a world's number may pass to another. */
  async #install(): Promise<string> {
    const world = { frameId: this.#frameId, worldName: 'chaperone' };
    const { executionContextId: contextId } = await this.#session.send('Page.createIsolatedWorld', world);
    return (await this.#session.send('Runtime.evaluate', { expression: PAGE_SCRIPT, contextId })).result.objectId!;
  }
}
