// The text that a result carries: a window, a part of it, or after input only what the task has not read yet.
import { ONLY_NEW } from '../../../src-shared/protocol/results.ts';
import type { Progress } from '../progress.ts';
import { newLines } from './changes.ts';
import type { LastRead } from './frames.ts';
import type { ReadRequest, SceneText } from './read-scene.ts';
import { joinLines, label, linesOf, type Line } from './render.ts';
import { withIcons } from './text.ts';

/** Characters of text in one result. Beside a picture, less is needed. */
const TEXT_CAP = { text: 12_000, hybrid: 4_000 };
/** Where more than this share of a text is new, all of it is given. */
const MOSTLY = 0.7;
const BARS_LAST = 'The menus and toolbars come last. within {"text": "toolbar"} gives them alone.';

/** `last` comes back as it is unless the task now reads a whole window. */
export function resultText(
  progress: Progress,
  { window, reading, part, marks }: SceneText,
  { mode, find, offset = 0, isAfterInput }: ReadRequest,
  last: LastRead | undefined,
): { text?: string; last?: LastRead } {
  const cap = TEXT_CAP[mode === 'text' || part ? 'text' : 'hybrid'];
  function page(whole: string): string {
    const [end, again] = [offset + cap, part ? 'again with' : 'with mode "text" and'];
    if (end < whole.length)
      progress.limits.add(
        `The text is cut at character ${end} of ${whole.length}. To read on, look ${again} offset ${end}.`,
      );
    return whole.slice(offset, end).toWellFormed();
  }

  // One who searches wants the matches, and need not pay for the rest.
  if (!reading || (find !== undefined && mode !== 'text')) return { last };
  if (part)
    return {
      last,
      text: page(joinLines(linesOf(part.elements, { marks, isPart: true, range: part.range })) || '(empty)'),
    };
  if (mode === 'visual' && marks.length === 0) return { last };
  const lines = [
    ...(reading.url ? [label(reading.url)] : []),
    ...linesOf(mode === 'visual' ? marks : withIcons(reading), { marks }),
  ];
  const whole = joinLines(lines);
  if (mode === 'visual' || !window) return { last, text: page(whole) };

  const subject = JSON.stringify([window.id, reading.source, reading.url?.split('#')[0]]);
  const before = last?.subject === subject ? last : undefined;
  const told = new Set(lines.flatMap(({ key }) => (before?.told.has(key) ? [key] : [])));
  const now = { subject, lines, told };
  const news = isAfterInput && before ? newsSince(before, lines) : undefined;
  const brief = news && joinLines([label(ONLY_NEW), ...news]);
  if (!brief || (whole.length <= cap && brief.length - ONLY_NEW.length > MOSTLY * whole.length)) {
    noteTold(told, lines, offset, offset + cap);
    if (reading.cut)
      progress.limits.add('The window holds more than could be read. "within", "cells" and "find" read further.');
    if (offset + cap < whole.length && lines.at(-1)?.bar) progress.limits.add(BARS_LAST);
    return { last: now, text: page(whole) };
  }
  noteTold(told, news, 0, cap);
  if (brief.length > cap) progress.limits.add('More is new than fits here. To read it all, look with mode "text".');
  return { last: now, text: brief.slice(0, cap).toWellFormed() };
}

/** What was cut from an earlier result is new to the task once it comes into view. */
function newsSince({ lines, told }: LastRead, now: Line[]): Line[] {
  const wasInView = new Set(lines.flatMap(({ key, isInView }) => (isInView ? [key] : [])));
  return newLines(lines, now, ({ key, isInView }) => !!isInView && !wasInView.has(key) && !told.has(key));
}

function noteTold(told: Set<string>, lines: Line[], start: number, end: number): void {
  let at = 0;
  for (const { text, key } of lines) if ((at += text.length + 1) > start && at <= end) told.add(key);
}
