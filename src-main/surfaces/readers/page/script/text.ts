import type { Rect } from '../../../../../src-shared/geometry.ts';
import type { Boxes } from './boxes.ts';
import type { Dom } from './dom.ts';
import type { Gap, Piece } from './types.ts';

export interface Texts {
  /** `gap` with more white space, which stands in `parent`. */
  widen: (gap: Gap, space: string, parent: Element) => Gap;
  pieceOf: (node: Text, parent: Element, gap: Gap) => Piece | undefined;
  join: (pieces: Piece[]) => string;
  boxOfPart: (pieces: Piece[], before: string, part: string) => Rect | undefined;
}

/** Turns text nodes into lines, and parts of lines back into places. */
export function texts({ placed, styleOf }: Dom, { area, widestLine }: Boxes): Texts {
  const range = document.createRange();

  const modes = new Map<Element, string>();
  function whiteSpaceOf(node: Element): string {
    if (!modes.has(node)) modes.set(node, styleOf(node).whiteSpace);
    return modes.get(node)!;
  }
  const keepsSpace = (node: Element) => /^(pre|pre-wrap|preserve|break-spaces)$/.test(whiteSpaceOf(node));

  /** Editors and old pages indent with spaces that do not break. */
  function widen(gap: Gap, space: string, parent: Element): Gap {
    if (!space) return gap;
    const kept = keepsSpace(parent) ? space : space.includes('\u00a0\u00a0') ? space.replace(/[^\u00a0]/g, '') : '';
    return { isSpaced: true, kept: gap.kept + kept.replaceAll('\u00a0', ' ') };
  }

  /** Undefined for text that takes no room. */
  function pieceOf(node: Text, parent: Element, gap: Gap): Piece | undefined {
    range.selectNodeContents(node);
    const box = placed(range.getBoundingClientRect(), node.ownerDocument);
    if (area(box) === 0) return undefined;
    const { data } = node;
    const words = data.trim();
    const isKept = /\n|\t| {2}/.test(words) && /^(pre|break-spaces)/.test(whiteSpaceOf(parent));
    const space = data.slice(0, data.length - data.trimStart().length);
    return { node, text: isKept ? words : words.replace(/\s+/g, ' '), box, gap: widen(gap, space, parent) };
  }

  /** Neighbours that only a margin keeps apart are separate words too. */
  function join(pieces: Piece[]): string {
    const words = pieces.map(({ text, box, gap }, index) => {
      const before = pieces[index - 1]?.box;
      if (gap.kept) return (before ? gap.kept : gap.kept.slice(gap.kept.lastIndexOf('\n') + 1)) + text;
      const isApart =
        before && (gap.isSpaced || box.x - before.x - before.width > 2 || box.y >= before.y + before.height);
      return isApart ? ` ${text}` : text;
    });
    return words.join('');
  }

  /**
   * The box of `part`, which follows `before` in an element's text. White space differs between the DOM and our text, so
   * only other characters are counted.
   */
  function boxOfPart(pieces: Piece[], before: string, part: string): Rect | undefined {
    const squeeze = (text: string) => text.replace(/\s/g, '');
    const units = pieces.flatMap(({ node }) => Array.from(node.data.matchAll(/\S/g), ({ index }) => ({ node, index })));
    const drawn = squeeze(pieces.map(({ node }) => node.data).join(''));
    const wanted = squeeze(part);
    const start = drawn.startsWith(squeeze(before) + wanted) ? squeeze(before).length : drawn.indexOf(wanted);
    const [first, last] = [units[start], units[start + wanted.length - 1]];
    if (!wanted || !first || !last) return undefined;
    range.setStart(first.node, first.index);
    range.setEnd(last.node, last.index + 1);
    return widestLine(Array.from(range.getClientRects(), (rect) => placed(rect, first.node.ownerDocument)));
  }

  return { widen, pieceOf, join, boxOfPart };
}
