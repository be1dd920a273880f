// Gathers marks of ink into lines.
import { bottom, centre, contains, right, union, type Rect } from '../../../src-shared/geometry.ts';
import { FAINT, TALLEST, type Ink } from './ink.ts';
import { regionsFrom } from './regions.ts';

interface Mark extends Rect {
  ground: number;
}

interface Group extends Mark {
  marks: Mark[];
}

/** More than a row of icons has. */
const MOST_PICTURES = 100;
/** In points. What is lower than this is left of an icon's edge or shadow. */
const SPECK = 5;

type Pair = [low: Group, tall: Group];

const gapAcross = (a: Rect, b: Rect) => Math.max(a.x, b.x) - Math.min(right(a), right(b));
const gapDown = (a: Rect, b: Rect) => Math.max(a.y, b.y) - Math.min(bottom(a), bottom(b));

/** The boxes of the lines of text, and of the icons that stand alone. */
export function findLines(ink: Ink, scale: number): Rect[] {
  const marks = regionsFrom(ink, FAINT).map(({ box: { x, y, width, height }, start }) => ({
    x,
    y,
    width,
    height,
    ground: ink.grounds[start]!,
  }));
  return gather(marks, scale).map(({ x, y, width, height }) => ({ x, y, width, height }));
}

function gather(marks: Mark[], scale: number): Group[] {
  let groups = marks.map((mark) => groupOf(mark, mark.ground, [mark]));
  // Marks of like height go first, so that a large icon cannot tie the two lines beside it together.
  groups = merge(
    groups,
    pairs(groups, 0).filter(([low, tall]) => tall.height < 1.7 * low.height && inRow(low, tall)),
  );
  for (let before = Infinity; groups.length < before;) {
    before = groups.length;
    groups = joinRows(groups, scale);
    if (groups.length === before) groups = stack(groups, scale);
  }
  return groups.flatMap((group) => (group.height > TALLEST * scale ? withoutPictures(group, scale) : group));
}

/** A row of large icons can tie all their names to itself, into a block that is too tall to be read as a line. */
function withoutPictures(block: Group, scale: number): Group[] {
  const tallest = block.marks.reduce((most, { height }) => Math.max(most, height), 0);
  const pictures = block.marks.filter(({ height }) => height > tallest / 2);
  if (pictures.length > MOST_PICTURES) return [block];
  const rest = block.marks.filter((mark) => !pictures.some((picture) => contains(picture, centre(mark))));
  return gather(rest, scale).filter(({ height }) => height >= SPECK * scale);
}

/** A page has thousands of groups, and code is quickest on objects that were all made alike. */
const groupOf = ({ x, y, width, height }: Rect, ground: number, marks: Mark[]): Group => ({
  x,
  y,
  width,
  height,
  ground,
  marks,
});

function inRow(low: Group, tall: Group): boolean {
  const gap = gapAcross(low, tall) / tall.height;
  if (gap > 1.6 || -gapDown(low, tall) < low.height * (gap < 0.3 ? 0.3 : 0.6)) return false;
  // A selection changes the ground in mid-line, while two buttons keep their labels further apart.
  if (low.ground !== tall.ground) return gap < 0.4;
  if (gap <= 1.1) return true;
  // In a fixed-width font, punctuation has wide margins of its own.
  const [first, second] = low.x < tall.x ? [low, tall] : [tall, low];
  const last = first.marks.reduce((p, q) => (right(q) > right(p) ? q : p));
  const next = second.marks.reduce((p, q) => (q.x < p.x ? q : p));
  const isPunctuation = (mark: Rect) => mark.height < 0.4 * tall.height && mark.width < 0.5 * tall.height;
  return tall.marks.length > 1 && (isPunctuation(last) || isPunctuation(next));
}

function isIconBesideText(low: Group, tall: Group, scale: number): boolean {
  const isText = low.height >= 7 * scale && low.width > 1.5 * low.height && gapAcross(low, tall) > 0;
  return isText && tall.height > Math.max(18 * scale, 1.7 * low.height) && tall.width < 3 * tall.height;
}

/** Whether these are the upper and lower parts of the same characters, as in 응, i or =. */
function isStacked(low: Group, tall: Group, scale: number): boolean {
  if (low.ground !== tall.ground || gapAcross(low, tall) >= 0) return false;
  const { height } = union(low, tall);
  if (low.height < 6 * scale)
    return gapDown(low, tall) <= Math.max(3 * scale, tall.height < 3 * scale ? tall.width / 2 : 0);
  if (gapDown(low, tall) > 0.12 * height || Math.min(low.width, tall.width) > 5 * height) return false;
  const widest = Math.max(...[...low.marks, ...tall.marks].map((mark) => mark.width));
  return low.height < 7 * scale || (widest > 0.6 * height && widest < 1.2 * height);
}

/** Where two lines all but touch, a speck is level with both. It joins only the longer one. */
function joinRows(groups: Group[], scale: number): Group[] {
  const links = pairs(groups, 0).filter((pair) => inRow(...pair) && !isIconBesideText(...pair, scale));
  const best = new Map(links.toSorted((p, q) => p[1].width - q[1].width));
  const agrees = ([low, tall]: Pair) =>
    -gapDown(tall, best.get(low)!) >= 0.3 * Math.min(tall.height, best.get(low)!.height);
  return merge(groups, links.filter(agrees));
}

/** A dot between two lines goes to the nearer one alone, or it would tie them together. */
function stack(groups: Group[], scale: number): Group[] {
  const stacked = pairs(groups, 8 * scale).filter((pair) => isStacked(...pair, scale));
  return merge(groups, new Map(stacked.sort((p, q) => gapDown(...q) - gapDown(...p))));
}

/** The pairs that are near each other: less than `reach` apart in height, and two text heights across. */
function pairs(groups: Group[], reach: number): Pair[] {
  const sorted = groups.toSorted((a, b) => a.y - b.y);
  const near: Pair[] = [];
  for (const [i, a] of sorted.entries()) {
    for (let j = i + 1; j < sorted.length && sorted[j]!.y < bottom(a) + reach; j++) {
      const b = sorted[j]!;
      if (gapAcross(a, b) < 2 * Math.max(a.height, b.height)) near.push(a.height < b.height ? [a, b] : [b, a]);
    }
  }
  return near;
}

/** Joins all groups that a chain of links connects. */
function merge(groups: Group[], links: Iterable<Pair>): Group[] {
  const parents = new Map<Group, Group>();
  const root = (group: Group) => {
    let top = group;
    while (parents.has(top)) top = parents.get(top)!;
    if (top !== group) parents.set(group, top);
    return top;
  };
  for (const [a, b] of links) if (root(a) !== root(b)) parents.set(root(b), root(a));
  return Array.from(Map.groupBy(groups, root).values(), (members) =>
    members.length === 1
      ? members[0]!
      : groupOf(
          members.reduce<Rect>(union, members[0]!),
          members[0]!.ground,
          members.flatMap((member) => member.marks),
        ),
  );
}

/** Rows from top to bottom, and each row from left to right. */
export function inReadingOrder<T extends { box: Rect }>(items: T[]): T[] {
  const rows: T[][] = [];
  for (const item of items.toSorted((a, b) => centre(a.box).y - centre(b.box).y)) {
    const row = rows.at(-1);
    if (row && centre(item.box).y < bottom(row[0]!.box) && item.box.y < centre(row[0]!.box).y) row.push(item);
    else rows.push([item]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.box.x - b.box.x));
}
