import { createBirpc, type BirpcReturn } from 'birpc';
import { Worker, type WorkerOptions } from 'node:worker_threads';
import { union, type Point, type Rect } from '../../../../src-shared/geometry.ts';
import type { Element, ElementAction, MirroredText, Part, QuietActions, Reader, Reading } from '../../reader.ts';
import type { Window } from '../../surface.ts';
import { abortable } from '../../waiting.ts';
import type { Span, Tree, TreeElement, TreeReading } from './node.ts';
import { isTreeRef } from './refs.ts';

const IDLE_MS = 60_000;

type Remote = BirpcReturn<Required<Tree<unknown>>, object>;

/** Reads a platform's accessibility tree through a worker, which starts on demand and ends when it is left idle. */
export class TreeReader implements Reader {
  readonly source = 'tree';
  readonly quietly: QuietActions = {
    itemsOf: async (window, ref, signal) =>
      ref === undefined || isTreeRef(ref) ? abortable(this.#tree().itemsOf(window, ref), signal) : [],
    refreshItem: (window, ref, signal) => abortable(this.#tree().refreshItem(window, ref), signal),
    act: async (window, action, signal) =>
      (!('ref' in action) || isTreeRef(action.ref)) && abortable(this.#tree().actQuietly(window, action), signal),
  };
  readonly #entry: URL;
  readonly #options: WorkerOptions;
  readonly #idleMs: number;
  #running?: { worker: Worker; tree: Remote; idle: NodeJS.Timeout };

  constructor(entry: URL, options: WorkerOptions, idleMs = IDLE_MS) {
    this.#idleMs = idleMs;
    this.#entry = entry;
    this.#options = options;
  }

  async read(window: Window, signal: AbortSignal): Promise<Reading | undefined> {
    const reading = await abortable(this.#tree().read(window), signal);
    return reading && this.#reviveAll(reading);
  }

  async readPart(window: Window, part: Part, signal: AbortSignal): Promise<Reading | undefined> {
    if ('ref' in part && !isTreeRef(part.ref)) return undefined;
    const reading = await abortable(this.#tree().readPart(window, part), signal);
    return reading && this.#reviveAll(reading);
  }

  async readAround(window: Window, ref: string, area: Rect, signal: AbortSignal): Promise<Reading | undefined> {
    const reading = isTreeRef(ref) ? await abortable(this.#tree().readAround(window, ref, area), signal) : undefined;
    return reading && this.#reviveAll(reading);
  }

  async focused(window: Window, signal: AbortSignal): Promise<Element | undefined> {
    const element = await abortable(this.#tree().focused(window), signal);
    return element && this.#revive(element);
  }

  async at(window: Window, point: Point, signal: AbortSignal): Promise<Element | undefined> {
    const element = await abortable(this.#tree().at(window, point), signal);
    return element && this.#revive(element);
  }

  async refresh(window: Window, ref: string, signal: AbortSignal): Promise<Element | undefined> {
    if (!isTreeRef(ref)) return undefined;
    const element = await abortable(this.#tree().refresh(window, ref), signal);
    return element && this.#revive(element);
  }

  mirror(window: Window, ref: string, signal: AbortSignal): MirroredText | undefined {
    if (!isTreeRef(ref) || signal.aborted) return undefined;
    const [tree, key] = [this.#tree(), crypto.randomUUID()];
    // A tree that cannot do this refuses each call, and so does one whose worker has ended.
    const nothing = (): undefined => undefined;
    void tree.mirror(window, ref, key).catch(nothing);
    signal.addEventListener('abort', () => void tree.endMirror(key).catch(nothing));
    return () => tree.mirroredText(key).catch(nothing);
  }

  async act(window: Window, ref: string, action: ElementAction, signal: AbortSignal): Promise<boolean> {
    if (!isTreeRef(ref)) return false;
    const tree = this.#tree();
    const offered = await abortable(tree.offers(window, ref), signal);
    // The worker cannot be called back, so the slow check comes apart from the action, and Stop can come between.
    signal.throwIfAborted();
    return offered.includes(action.kind) && abortable(tree.act(window, ref, action), signal);
  }

  close(): void {
    void this.end();
  }

  /** The same as `close`, for one who waits until all is let go. */
  async end(): Promise<void> {
    if (!this.#running) return;
    const { worker, tree, idle } = this.#running;
    this.#running = undefined;
    clearTimeout(idle);
    await tree.close().catch(() => undefined);
    tree.$close(new Error('The accessibility reader was closed.'));
    await worker.terminate();
  }

  #reviveAll(reading: TreeReading<unknown>): Reading {
    return { ...reading, elements: reading.elements.map((element) => this.#revive(element)) };
  }

  #revive({ spans, valueSpans, ...element }: TreeElement<unknown>): Element {
    return { ...element, range: (start, end, inValue) => this.#range(inValue ? valueSpans : spans, start, end) };
  }

  async #range(spans: Span<unknown>[], start: number, end: number): Promise<Rect | undefined> {
    const boxes = await Promise.all(
      spans.flatMap((span) => {
        const from = Math.max(start - span.start, 0);
        const to = Math.min(end - span.start, span.text.length);
        return from < to ? [this.#tree().range(span.address, span.text, from, to)] : [];
      }),
    );
    return boxes.length > 0 && boxes.every((box) => box !== undefined) ? boxes.reduce(union) : undefined;
  }

  #tree(): Remote {
    if (!this.#running) {
      const worker = new Worker(this.#entry, this.#options);
      const tree = createBirpc<Required<Tree<unknown>>, object>(
        {},
        { post: (message) => worker.postMessage(message), on: (receive) => worker.on('message', receive) },
      );
      worker.on('error', (error: Error) => {
        tree.$close(error);
        if (this.#running?.worker === worker) void this.end();
      });
      this.#running = { worker, tree, idle: setTimeout(() => this.close(), this.#idleMs).unref() };
    }
    this.#running.idle.refresh();
    return this.#running.tree;
  }
}
