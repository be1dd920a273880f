import { intersect, type Rect } from '../../../../src-shared/geometry.ts';
import type { Accessible } from './accessible.ts';
import { inBatches } from './batches.ts';
import { trailUp } from './trail.ts';

/** The area of a page to which a walk keeps. It passes over a node by its box, outside which its children may yet be drawn. */
export class Vicinity {
  readonly #area: Rect;
  readonly #far = new Set<string>();
  readonly #near: Set<string>;

  /** `holders` are walked wherever they lie. */
  constructor(area: Rect, holders: Accessible[]) {
    this.#area = area;
    this.#near = new Set(holders.map(({ id }) => id));
  }

  async isFar(node: Accessible): Promise<boolean> {
    const box = this.#near.has(node.id) ? undefined : await node.box();
    const isFar = box !== undefined && !intersect(box, this.#area);
    (isFar ? this.#far : this.#near).add(node.id);
    return isFar;
  }

  /** Whether nothing that the walk has passed over is drawn in the area. `showing` are all such nodes of the page. */
  async isWhole(page: Accessible, showing: Accessible[]): Promise<boolean> {
    let isWhole = showing.length > 0;
    const unmet = showing.filter(({ id }) => !this.#far.has(id) && !this.#near.has(id));
    await inBatches(unmet, async (node) => {
      const box = await node.box();
      if (!box || !intersect(box, this.#area)) return;
      const trail = await trailUp(node, { nodes: [page] });
      if (!trail || trail.nodes.some(({ id }) => this.#far.has(id))) isWhole = false;
    });
    return isWhole;
  }
}
