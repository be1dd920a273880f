import { rectToSurface, toPixels } from '../../../src-shared/geometry.ts';
import { ANSWER_MS } from '../readers/limits.ts';
import type { Answer, PageContainer, PageElement, PageFrame, Question } from '../readers/page/script/types.ts';
import { within } from '../waiting.ts';
import type { PageDocument } from './document.ts';

/** The ref of a node in a frame is the frame's ref, this mark, and its ref in there. */
const INTO = '/';

/** Asks the page script, and asks it again in each frame that it cannot enter. The answers are joined into one. */
export async function askThroughFrames(
  document: PageDocument,
  question: Question,
  signal?: AbortSignal,
): Promise<Answer> {
  if ('ref' in question && question.ref.includes(INTO)) {
    const [ref, ...rest] = question.ref.split(INTO) as [string, ...string[]];
    const own = await document.ask({ ask: 'refresh', ref });
    const frame = own.frames?.[0];
    if (!frame) return {};
    const inner = await askInFrame(document, frame, { ...question, ref: rest.join(INTO) }, signal);
    if (question.ask !== 'act' || !inner.box) return { ...inner, ...join(own, [inner]) };
    return document.ask({ ...question, ref, part: inner.box });
  }

  signal?.throwIfAborted();
  const own = await document.ask(question);
  if (!own.frames?.length) return own;
  const asking = own.frames.map((frame) => {
    if (question.ask === 'at') {
      return askInFrame(document, frame, { ask: 'at', point: toPixels(frame.mapping, question.point) });
    }
    if (question.ask !== 'read') return askInFrame(document, frame, question);
    // One frame that hangs or goes away must not cost the whole page.
    return within(ANSWER_MS, 'no answer', askInFrame(document, frame, question)).catch((): Answer => ({ cut: true }));
  });
  return join(own, await Promise.all(asking));
}

/** The frame's answer, as the document around it would have given it. */
async function askInFrame(
  outer: PageDocument,
  frame: PageFrame,
  question: Question,
  signal?: AbortSignal,
): Promise<Answer> {
  const answer = await askThroughFrames(await outer.enter(frame), question, signal);
  const { elements = [], containers = [], unread = [], box } = answer;
  const { ref, mapping } = frame;

  // The outer document may clip or cover any part of the frame.
  const shown = [...[...elements, ...containers].flatMap(({ visible }) => visible ?? []), ...unread];
  const wanted = shown.map((part) => rectToSurface(mapping, part));
  const { parts = [] } =
    frame.visible && shown.length > 0 ? await outer.ask({ ask: 'visible', ref, parts: wanted }) : {};
  const left = new Map(shown.map((part, index) => [part, parts[index] ?? undefined]));

  const lifted = <Node extends PageElement | PageContainer>(node: Node): Node => ({
    ...node,
    ref: ref + INTO + node.ref,
    parent: node.parent === undefined ? frame.parent : ref + INTO + node.parent,
    box: rectToSurface(mapping, node.box),
    visible: node.visible && left.get(node.visible),
  });
  return {
    ...answer,
    elements: elements.map(lifted),
    containers: containers.map(lifted),
    unread: unread.flatMap((part) => left.get(part) ?? []),
    box: box && rectToSurface(mapping, box),
  };
}

/** Puts the answer of each of the document's frames in that frame's place. A frame that gave nothing is unread. */
function join({ frames = [], ...own }: Answer, inner: Answer[]): Answer {
  let elements = own.elements ?? [];
  for (const [index, { after }] of [...frames.entries()].reverse()) {
    elements = [...elements.slice(0, after), ...(inner[index]!.elements ?? []), ...elements.slice(after)];
  }
  const silent = frames.filter((_, index) => !inner[index]!.elements?.length);
  const all = [own, ...inner];
  return {
    url: own.url,
    elements,
    containers: all.flatMap(({ containers = [] }) => containers),
    unread: [...all.flatMap(({ unread = [] }) => unread), ...silent.flatMap(({ visible }) => visible ?? [])],
    cut: all.some(({ cut }) => cut) || undefined,
  };
}
