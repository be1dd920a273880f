import { Semaphore } from 'async-mutex';
import { Budget, SEARCH_LIMITS } from '../limits.ts';
import { bestOf, folded, likeness } from '../tree/part.ts';
import type { Accessible } from './accessible.ts';
import { inBatches, PARALLEL_NODES } from './batches.ts';
import { CHILD_MARK, OUR_ROLES, ROLE } from './constants.ts';

/** A node whose whole text is longer than this is no row, item or paragraph. */
const MOST_CHARS = 3000;
const UNITS: number[] = [ROLE.tableRow, ROLE.listItem, ROLE.paragraph];
const NAMED = Object.keys(OUR_ROLES)
  .map(Number)
  .filter((kind) => OUR_ROLES[kind] !== 'text' && kind !== ROLE.heading);

interface Finding {
  /** All that the node and its children say, folded, unless that is long. */
  text?: string;
  /** The best likeness in or below it. */
  rank: number;
  /** The children below which the text lies. Absent if it lies in the node's own words. */
  leads?: Accessible[];
}

/** Finds a text in a web page with one or two questions to each node, where describing it takes seven. */
export class PageSearch {
  readonly budget = new Budget(SEARCH_LIMITS);
  readonly #wanted: string;
  readonly #slots = new Semaphore(PARALLEL_NODES);
  readonly #found = new Map<string, Finding>();
  readonly #named = new Set<string>();

  constructor(text: string) {
    this.#wanted = folded(text);
  }

  async through(page: Accessible): Promise<void> {
    for (const { id } of await page.descendantsWithRoles(NAMED)) this.#named.add(id);
    await this.#scan(page);
  }

  /** The children that lead to the text. Undefined if the node is to be read whole. */
  async leadsFrom(node: Accessible): Promise<Accessible[] | undefined> {
    const finding = this.#found.get(node.id);
    if (!finding) return [];
    if (finding.text === undefined) return finding.leads;
    const [kind = 0, { tag }] = await Promise.all([node.role(), node.attributes()]);
    return UNITS.includes(kind) || tag === 'tr' ? undefined : finding.leads;
  }

  async #scan(node: Accessible): Promise<Finding> {
    const { name, own, children } = await this.#slots.runExclusive(() => this.#ask(node));
    const below = new Map<Accessible, Finding>();
    const scan = async (child: Accessible) => below.set(child, await this.#scan(child));
    await inBatches(children, scan, () => this.budget.isSpent());

    const [runs, inner] = [own.split(CHILD_MARK), children.map((child) => below.get(child)?.text)];
    // Chromium has a child for each run of text too, which Firefox has not.
    const parts = runs.length === inner.length + 1 ? runs.flatMap((run, at) => [run, inner[at] ?? '']) : inner;
    const whole = folded(children.length > 0 ? parts.join('') : own);
    const isShort = whole.length <= MOST_CHARS && !inner.includes(undefined);
    const { best, isCut } = bestOf(children, (child) => below.get(child)?.rank ?? 0);
    this.budget.cut ||= isCut;
    const texts = [name, ...runs].map(folded).concat(best.length === 0 && isShort ? [whole] : []);
    const ownRank = texts.reduce((rank, text) => Math.max(rank, likeness(text, this.#wanted)), 0);
    const finding: Finding = {
      text: isShort ? whole : undefined,
      rank: Math.max(ownRank, ...best.map((child) => below.get(child)!.rank)),
      leads: ownRank > 0 ? undefined : best,
    };
    if (finding.rank > 0) this.#found.set(node.id, finding);
    if (ownRank > 0) this.budget.hurry();
    return finding;
  }

  async #ask(node: Accessible): Promise<{ name: string; own: string; children: Accessible[] }> {
    if (!this.budget.take()) return { name: '', own: '', children: [] };
    const [name, kind] = this.#named.has(node.id) ? await Promise.all([node.name(), node.role()]) : [''];
    const own = kind === ROLE.passwordText ? '' : await node.allText();
    const mayHold = own === undefined || own.includes(CHILD_MARK);
    return { name, own: own ?? '', children: mayHold ? await node.childrenInPage() : [] };
  }
}
