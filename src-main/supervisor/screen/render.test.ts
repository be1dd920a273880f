import { expect, test } from 'vitest';
import { changesBetween } from './changes.ts';
import { joinLines, linesOf } from './render.ts';

const render = (elements, style) => joinLines(linesOf(elements, style));

function at(role, text, x, y, { offscreen, ...more } = {}) {
  const box = { x, y, width: 80, height: 20 };
  return { role, text, box, visible: offscreen ? undefined : box, ...more };
}

test('a row shares a line, states are named, and what is scrolled away is set apart', () => {
  const elements = [
    at('field', 'Search', 0, 0, { focused: true, value: '운동화' }),
    at('button', 'Go', 90, 0),
    at('field', 'Password', 0, 30, { password: true }),
    at('text', 'Footer', 0, 900, { offscreen: true }),
  ];
  expect(render(elements, { marks: [elements[1]] })).toBe(
    '[field Search (focused) = 운동화]  [#1 button Go]\n[field Password (password)]\n(out of view)\nFooter',
  );
});

test('changes are the lines that came and went, and no move of the focus', () => {
  const editor = (value, more) => at('field', '', 0, 30, { multiline: true, value, ...more });
  const before = [at('button', 'Save', 0, 0, { focused: true }), editor('a\nb\nb')];
  const after = [at('button', 'Save', 0, 0), editor('a\nb\n1\n2\n3\n4\n5\n6', { focused: true })];
  expect(changesBetween(before, after)).toEqual(['+ 1', '+ 2', '+ 3', '+ 4', '+ and 2 more', '- b']);
});
