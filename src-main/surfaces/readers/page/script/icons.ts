import type { Dom } from './dom.ts';

export interface Icons {
  /** It has no words of its own, and is named or drawn as an icon is. */
  isIcon: (node: Element) => boolean;
  /** What its class, its file or its id suggests that it is for. */
  guessOf: (node: Element) => string | undefined;
  /** How far along its track it stands, if it is the handle of a slider that only its class gives away. */
  handleAt: (node: Element) => string | undefined;
}

/** Finds the controls that a page has given neither a role nor words. */
export function icons({ styleOf, isTag, parentOf }: Dom): Icons {
  /** In CSS pixels. */
  const SIZE = { least: 4, most: 64 };
  /** Words that say how a thing is drawn, and not what it is for. */
  const NOISE =
    /^(icons?|ico|glyphicon|fa[bdlrs]?|bi|mdi|ui|svg|img|image|btn|button|material|symbols|outlined?|solid|regular|round|fw|sm|md|lg|xl|small|large|inline|block|flex|text|size|js|png|gif|jpe?g|webp|.|.*\d.*)$/;

  const isEmpty = (node: Element) => !node.firstElementChild && !node.shadowRoot && !/\S/.test(node.textContent);

  function hasIconSize(node: Element): boolean {
    const { width, height } = node.getBoundingClientRect();
    return Math.min(width, height) >= SIZE.least && Math.max(width, height) <= SIZE.most;
  }

  const picturesOf = (node: Element) => {
    const { backgroundImage, maskImage, content } = styleOf(node);
    return `${backgroundImage} ${maskImage} ${content}`;
  };

  const hasGlyph = (node: Element) =>
    ['::before', '::after'].some((part) => !['none', 'normal', '""'].includes(getComputedStyle(node, part).content));

  /** A sprite may keep its name in the page, far outside its own box. */
  const hidesItsWords = (node: Element) =>
    /icon|sprite/.test(node.getAttribute('class') ?? '') && parseFloat(styleOf(node).textIndent) < -SIZE.most;

  function isIcon(node: Element): boolean {
    const isDrawing = node.localName === 'svg';
    if (!isDrawing && !isEmpty(node)) return hidesItsWords(node) && hasIconSize(node);
    if (node.ariaLabel || (isDrawing && node.querySelector('title'))) return true;
    if (!hasIconSize(node)) return false;
    return isDrawing || node.hasAttribute('title') || picturesOf(node).includes('url(') || hasGlyph(node);
  }

  function guessOf(node: Element): string | undefined {
    if (!hasIconSize(node)) return undefined;
    const address = isTag(node, 'img') ? node.src : /url\("(.*?)"/.exec(picturesOf(node))?.[1];
    const file = address?.startsWith('data:') ? '' : address?.split(/[?#]/)[0]!.split('/').at(-1);
    const symbol = node.querySelector('use')?.getAttribute('href')?.split('#').at(-1);
    const classes = Array.from(node.classList);
    // A class that calls itself an icon's says more than those that only place it.
    const named = classes.filter((name) => /^(fa|bi|mdi|lucide)-|icon-|-icon$/.test(name));
    const sources = [
      node.getAttribute('data-icon'),
      symbol,
      named.join(' '),
      classes.join(' '),
      file,
      node.getAttribute('id'),
    ];
    for (const source of sources) {
      const words = (source ?? '')
        .replace(/([a-z])([A-Z])/g, '$1 $2')
        .toLowerCase()
        .split(/[^a-z\d]+/);
      const kept = [...new Set(words.filter((word) => word && !NOISE.test(word)))];
      if (kept.length > 0) return kept.slice(0, 3).join(' ').slice(0, 40);
    }
    return undefined;
  }

  function handleAt(node: Element): string | undefined {
    if (!/(slider|range)\W*_*(handle|thumb|knob)/i.test(node.getAttribute('class') ?? '')) return undefined;
    if (node.querySelector('input, [role=slider]')) return undefined;
    const [own, track] = [node.getBoundingClientRect(), parentOf(node)!.getBoundingClientRect()];
    const { left, bottom } = (node as HTMLElement).style;
    const share =
      track.width >= track.height
        ? (own.x + own.width / 2 - track.x) / track.width
        : (track.bottom - own.y - own.height / 2) / track.height;
    const percent = parseFloat([left, bottom].find((side) => side.endsWith('%')) ?? String(100 * share));
    return percent >= 0 && percent <= 100 ? `${Math.round(percent)}%` : '';
  }

  return { isIcon, guessOf, handleAt };
}
