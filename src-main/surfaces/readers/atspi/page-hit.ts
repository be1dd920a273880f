import { setTimeout as sleep } from 'node:timers/promises';
import type { Point } from '../../../../src-shared/geometry.ts';
import { HIT_TEST_MS } from '../limits.ts';
import { isControl } from '../tree/node.ts';
import type { Accessible } from './accessible.ts';
import { RELATION, ROLE } from './constants.ts';
import { glimpse, roleOf } from './glimpse.ts';
import { trailUp, type Trail } from './trail.ts';

/** The way to a select whose list is open. That list is drawn over the page, whose hit test knows nothing of it. */
export async function openSelect(toPage: Trail): Promise<Trail | undefined> {
  const [item] = await toPage.nodes.at(-1)!.focusedDescendants();
  if ((await item?.role()) !== ROLE.menuItem) return undefined;
  const select = await (await item?.parent())?.parent();
  return select && (await select.role()) === ROLE.comboBox ? trailUp(select, toPage) : undefined;
}

/** A hit test that a page has been set to work on. */
export interface BegunHitTest {
  page: Accessible;
  done: Promise<unknown>;
}

/** Chromium answers at once with a guess and asks the page meanwhile, so only a later answer counts. */
export function beginHitTest(page: Accessible, point: Point): BegunHitTest {
  const done = page.childAt(point).then(() => sleep(HIT_TEST_MS));
  // Nobody waits for a test that was begun on the wrong page.
  done.catch(() => {});
  return { page, done };
}

/** The way to the node of a web page that a click would act on. Boxes cannot tell what covers what, so the browser is asked. */
export async function hitTest(toPage: Trail, point: Point, begun?: BegunHitTest): Promise<Trail | undefined> {
  const page = toPage.nodes.at(-1)!;
  await (begun?.page.id === page.id ? begun : beginHitTest(page, point)).done;
  const hit = await deepestAt(page, point);
  const trail = hit && hit.id !== page.id ? await trailUp(hit, toPage) : undefined;
  if (!trail) return undefined;
  const inPage = await Promise.all(trail.nodes.slice(toPage.nodes.length).map(glimpse));
  const upTo = (node: Accessible) => ({ nodes: trail.nodes.slice(0, trail.nodes.indexOf(node) + 1) });
  for (const seen of inPage.toReversed()) {
    // A combo box may own its open list, and a click in that list does not press the box.
    if (seen.kind === ROLE.listBox) return trail;
    // A drawn list shows its choice in a field that takes no typing.
    const showsChoice = !seen.is('editable') && inPage[inPage.indexOf(seen) - 1]?.kind === ROLE.comboBox;
    if (isControl(roleOf(seen, true)) && !(showsChoice && roleOf(seen, true) === 'field')) return upTo(seen.node);
    const [labelled] = seen.kind === ROLE.label ? await seen.node.related(RELATION.labelFor) : [];
    if (labelled) return trailUp(labelled, toPage);
  }
  const actions = await Promise.all(inPage.map(({ node }) => node.actionName(0)));
  const clickable = inPage[actions.lastIndexOf('click')];
  return clickable ? upTo(clickable.node) : trail;
}

/** Chromium names the innermost node at once, and Firefox one child at a time. */
async function deepestAt(node: Accessible, point: Point, met = new Set([node.id])): Promise<Accessible | undefined> {
  const child = await node.childAt(point);
  if (!child || met.has(child.id)) return undefined;
  return (await child.childCount()) > 0 ? ((await deepestAt(child, point, met.add(child.id))) ?? child) : child;
}
