import { randomUUID } from 'node:crypto';
import type { Container, Element, Reader, Reading } from '../../reader.ts';
import type { Window } from '../../surface.ts';
import { abortable } from '../../waiting.ts';
import { pageInput, parseAnswer } from './page-script.ts';
import type { Answer, Question } from './script/types.ts';

/** A way to run the page script in the tab that a window shows. */
export interface Transport {
  /** How many device pixels one of the window's points may be. Absent where its points are the viewport's CSS pixels. */
  readonly densities?: number[];
  /**
   * Calls PAGE_SCRIPT with `input`, within a time limit, unless `signal` aborts first. Undefined if the window shows no
   * page that it can reach.
   */
  run(window: Window, input: string, signal?: AbortSignal): Promise<string | undefined>;
  close(): void;
}

export type Ask = (window: Window, question: Question, signal?: AbortSignal) => Promise<Answer>;

export function pageReader(transport: Transport): Reader {
  const { densities } = transport;
  const reader = readerOfAnswers(async (window, question, signal) => {
    if (window.kind !== 'normal') return {};
    const input = pageInput(question, densities && { bounds: window.bounds, densities });
    const json = await transport.run(window, input, signal);
    return json === undefined ? {} : parseAnswer(json);
  });
  return { ...reader, close: () => transport.close() };
}

/** Makes a reader of whatever can put questions to the page script. */
export function readerOfAnswers(ask: Ask): Reader {
  const prefix = `page-${randomUUID().slice(0, 8)}:`;

  async function askUntil(signal: AbortSignal, window: Window, question: Question): Promise<Answer> {
    signal.throwIfAborted();
    return abortable(ask(window, question, signal), signal);
  }

  function elementsOf(window: Window, { elements = [], containers = [] }: Answer): Element[] {
    const parents = new Map<string | undefined, Container>();
    for (const each of containers) {
      parents.set(each.ref, { ...each, ref: prefix + each.ref, parent: parents.get(each.parent) });
    }
    return elements.map((element): Element => {
      const { ref, text, value = '' } = element;
      async function range(start: number, end: number, inValue: boolean) {
        const part = (inValue ? value : text).slice(start, end);
        return (await ask(window, { ask: 'range', ref, part, start, inValue })).box;
      }
      return {
        ...element,
        ref: prefix + ref,
        parent: parents.get(element.parent),
        range,
      };
    });
  }

  function readingOf(window: Window, answer: Answer): Reading {
    const { frames = [], url, cut } = answer;
    const unread = [...(answer.unread ?? []), ...frames.flatMap(({ visible }) => visible ?? [])];
    return { elements: elementsOf(window, answer), url, cut, unread: unread.length > 0 ? unread : undefined };
  }

  const askForOne = async (signal: AbortSignal, window: Window, question: Question) =>
    elementsOf(window, await askUntil(signal, window, question))[0];

  return {
    source: 'page',
    async read(window, signal, selector) {
      const answer = await askUntil(signal, window, { ask: 'read', selector });
      // A PDF or a page that is all canvas has nothing in its DOM, and is better read some other way.
      return answer.elements?.length ? readingOf(window, answer) : undefined;
    },
    async readPart(window, part, signal) {
      if ('cells' in part || ('ref' in part && !part.ref.startsWith(prefix))) return undefined;
      const asked = 'ref' in part ? { ref: part.ref.slice(prefix.length) } : part;
      const answer = await askUntil(signal, window, { ask: 'read', ...asked });
      return answer.elements && readingOf(window, answer);
    },
    focused: (window, signal) => askForOne(signal, window, { ask: 'focused' }),
    at: (window, point, signal) => askForOne(signal, window, { ask: 'at', point }),
    async refresh(window, ref, signal) {
      if (!ref.startsWith(prefix)) return undefined;
      return askForOne(signal, window, { ask: 'refresh', ref: ref.slice(prefix.length) });
    },
    async act(window, ref, action, signal) {
      if (!ref.startsWith(prefix)) return false;
      return (await askUntil(signal, window, { ask: 'act', ref: ref.slice(prefix.length), action })).accepted ?? false;
    },
    close() {},
  };
}
