// Toolkits list the items of a menu or a combo box while it is closed. GTK 4 does not.
import type { Item } from '../../reader.ts';
import { parseRef, refOf } from '../tree/refs.ts';
import type { Accessible } from './accessible.ts';
import { MENU_ITEMS, OFFICE_DOCUMENTS, ROLE, TABLES } from './constants.ts';
import { glimpse, type Glimpse } from './glimpse.ts';
import type { Roots, Toolkit } from './toolkit.ts';
import { search } from './trail.ts';

const CHECKED: number[] = [ROLE.checkMenuItem, ROLE.radioMenuItem];
const HOLDS_NO_BAR: number[] = [...TABLES, ...OFFICE_DOCUMENTS, ROLE.documentWeb, ROLE.toolBar, ROLE.menuBar];

export async function itemsOf({ frame, toolkit }: Roots, ref: string | undefined): Promise<Item[]> {
  if (ref !== undefined) {
    const owner = frame.other(parseRef(ref).id);
    const isList = (await owner?.role()) === ROLE.comboBox;
    const items = owner ? await Promise.all((await entriesOf(owner, toolkit)).map(itemOf)) : [];
    return isList ? items.map((item) => ({ ...item, role: 'option' })) : items;
  }
  const bars: Accessible[] = [];
  await search([frame], ({ kind, node }) => {
    if (kind === ROLE.menuBar) bars.push(node);
    return !HOLDS_NO_BAR.includes(kind);
  });
  // LibreOffice keeps a second menu bar, which has no size.
  const boxes = await Promise.all(bars.map((bar) => bar.box()));
  const titles = await Promise.all(bars.filter((_, index) => boxes[index]).map((bar) => entriesOf(bar, toolkit)));
  const menus = await Promise.all(
    titles.flat().map(async (title) => [title, ...(await entriesOf(title.node, toolkit))]),
  );
  return Promise.all(menus.flat().map(itemOf));
}

/** Some toolkits put a box between a menu's title and its items. */
async function entriesOf(owner: Accessible, toolkit: Toolkit): Promise<Glimpse[]> {
  const entries = (await owner.children()).map(async (child): Promise<Glimpse[]> => {
    const [seen, name] = await Promise.all([glimpse(child), child.name()]);
    const { kind, is } = seen;
    if (kind === ROLE.popupMenu || kind === ROLE.list || (kind === ROLE.menu && name === ''))
      return entriesOf(child, toolkit);
    // Only GTK tells an item that the app has hidden from one whose menu is closed.
    const isHidden = toolkit === 'gtk' && !is('visible');
    return (MENU_ITEMS.includes(kind) || kind === ROLE.listItem) && name.trim() !== '' && !isHidden ? [seen] : [];
  });
  return (await Promise.all(entries)).flat();
}

export async function itemOf(seen: Glimpse): Promise<Item> {
  const { node, kind, is } = seen;
  return {
    ref: refOf(node.id),
    role: (await opensMenu(seen)) ? 'menu' : 'menuitem',
    text: (await node.name()).replaceAll(/\s+/g, ' ').trim(),
    ...(!is('enabled') && { disabled: true }),
    ...(CHECKED.includes(kind) && { checked: is('checked') }),
  };
}

/** Qt calls the title of a menu an item, with the menu as its child. */
export async function opensMenu({ node, kind }: Glimpse): Promise<boolean> {
  if (kind !== ROLE.menuItem || (await node.childCount()) === 0) return kind === ROLE.menu;
  return (await (await node.child(0))?.role()) === ROLE.popupMenu;
}
