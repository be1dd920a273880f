import type { Accessible } from './accessible.ts';
import { ROLE, TABLES } from './constants.ts';
import { glimpse } from './glimpse.ts';
import { search } from './trail.ts';

/** Calc's bar with the address and the formula of the cell under the cursor. It is sought once for a window. */
export class FormulaBar {
  #known?: { frame: string; nameBox?: string; line: string };

  /** What the Name Box says, which may be a range or a name too. */
  async address(frame: Accessible): Promise<string> {
    const { nameBox = '' } = (await this.#find(frame)) ?? {};
    return (await frame.other(nameBox)?.allText()) ?? '';
  }

  async formula(frame: Accessible): Promise<string> {
    const { line = '' } = (await this.#find(frame)) ?? {};
    const paragraphs = (await frame.other(line)?.children()) ?? [];
    // The bar is made anew when it is hidden and shown again.
    if (paragraphs.length === 0) this.#known = undefined;
    return (await Promise.all(paragraphs.map((paragraph) => paragraph.allText()))).join('\n');
  }

  async #find(frame: Accessible) {
    if (this.#known?.frame === frame.id) return this.#known;
    const fields = new Map<string, string>();
    const lines = new Map<string, string>();
    await search([frame], async ({ node, kind }, { nodes }) => {
      const kinds = await Promise.all(nodes.map((each) => each.role()));
      const bar = nodes[kinds.indexOf(ROLE.toolBar)]?.id;
      if (bar && kind === ROLE.text) fields.set(bar, node.id);
      const line = bar && kind === ROLE.filler && (await lineIn(node));
      if (line) lines.set(bar, line.id);
      return !TABLES.includes(kind) && kind !== ROLE.menuBar;
    });
    const [[bar, line] = []] = lines;
    this.#known = bar && line ? { frame: frame.id, nameBox: fields.get(bar), line } : undefined;
    return this.#known;
  }
}

/** The input line says that it does not show, though its paragraph does. */
async function lineIn(box: Accessible): Promise<Accessible | undefined> {
  const line = (await box.childCount()) === 1 ? await box.child(0) : undefined;
  if (!line || (await glimpse(line)).kind !== ROLE.panel) return undefined;
  return (await (await line.child(0))?.role()) === ROLE.paragraph ? line : undefined;
}
