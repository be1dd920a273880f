import type { Tools } from './tools.ts';

/**
 * The boxes that hold a text, anywhere in the page, each with the rest of its row, item or card. `cut` if there may be
 * more. Frames from another origin are among them, since they have to be asked apart.
 */
export function search(tools: Tools, text: string, ms: number): { roots: Element[]; cut: boolean } {
  const MOST_ROOTS = 200;
  /** A box with more elements in it than this is no card. */
  const CARD_ELEMENTS = 40;
  /** No text goes on across the edge of a block. */
  const EDGE = '\0';
  const NAMES = ['aria-label', 'alt', 'title', 'placeholder'];
  const fold = (words: string) =>
    words
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, '');
  const wanted = fold(text);
  const deadline = performance.now() + ms;
  const found: { node: Element; isWhole: boolean }[] = [];
  let isLate = false;

  /** The words that it adds to the line around it. */
  function visit(node: Element): string {
    const display = tools.displayOf(node);
    if (display === 'none' || (isLate ||= performance.now() > deadline)) return '';
    const page = tools.pageIn(node)?.documentElement;
    const children = page ? [page] : tools.childrenOf(node);
    const words = children
      .map((child) => (tools.isElement(child) ? visit(child) : tools.isText(child) ? fold(child.data) : ''))
      .join('');
    const isField = (tools.isTag(node, 'input') || tools.isTag(node, 'textarea')) && !tools.isSecret(node);
    const said = [words, ...NAMES.map((name) => fold(node.getAttribute(name) ?? '')), isField ? fold(node.value) : ''];
    if (said.some((each) => each.includes(wanted)) || tools.isForeignFrame(node)) {
      found.push({ node, isWhole: said.includes(wanted) || tools.isForeignFrame(node) });
      return EDGE;
    }
    return /^(inline|contents|ruby)/.test(display) ? words : EDGE;
  }

  function rootOf(node: Element): Element {
    const chain = tools.ancestry(node);
    const isSmall = (outer: Element) =>
      outer.childElementCount <= CARD_ELEMENTS && outer.getElementsByTagName('*').length <= CARD_ELEMENTS;
    const entry = chain.find((outer) => outer.matches('tr, li, [role=row], [role=listitem]'));
    const large = chain.findIndex((outer) => !isSmall(outer));
    return entry ?? chain.at(large < 0 ? -1 : Math.max(0, large - 1))!;
  }

  visit(document.documentElement);
  const best = new Set(found.toSorted((a, b) => Number(b.isWhole) - Number(a.isWhole)).slice(0, MOST_ROOTS));
  const roots = new Set(found.filter((each) => best.has(each)).map(({ node }) => rootOf(node)));
  const isApart = (root: Element) =>
    tools.framedAncestry(root).every((outer) => (outer === root || !roots.has(outer)) && !tools.isSeeThrough(outer));
  return { roots: [...roots].filter(isApart), cut: isLate || found.length > MOST_ROOTS };
}
