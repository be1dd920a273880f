import type { Rect } from '../../../../src-shared/geometry.ts';
import type { ContainerRole, Role } from '../../reader.ts';
import type { Budget } from '../limits.ts';
import { isControl, type Traits, type TreeNode } from '../tree/node.ts';
import { refOf } from '../tree/refs.ts';
import { positionAt } from '../tree/rows.ts';
import type { Accessible, Address } from './accessible.ts';
import { actionsOf } from './actions.ts';
import { moved } from './alignment.ts';
import { CHILD_MARK, CONTAINERS_BY_TAG, OUR_CONTAINERS, RELATION, ROLE } from './constants.ts';
import { glimpse, roleOf, type Context, type Glimpse } from './glimpse.ts';
import { drawsDots, hidesContent, isSearchEntry, withoutClassName, withoutCommands, wrapsButton } from './gtk4.ts';
import { isBrowser } from './toolkit.ts';
import { webCellOf } from './web-cell.ts';

const CHECKABLE: number[] = [ROLE.checkBox, ROLE.checkMenuItem, ROLE.radioButton, ROLE.radioMenuItem];
const CLIPPING: number[] = [ROLE.scrollPane, ROLE.viewport, ROLE.documentWeb];
const TOLD_BY_TAG: number[] = [ROLE.section, ROLE.landmark, ROLE.image];
/** Thunderbird makes only the rows near the view, and tells in these how many there are. */
const COUNTED: number[] = [ROLE.listBox, ROLE.listItem, ROLE.treeTable];
const DRAWINGS: number[] = [ROLE.canvas, ROLE.drawingArea, ROLE.chart, ROLE.embedded, ROLE.video];
/** A box of these kinds that lists no children draws its own content, or has none. */
const PLAIN_BOXES: number[] = [ROLE.panel, ROLE.filler, ROLE.layeredPane, ROLE.unknown, ROLE.section];
/** No line of text fits in less. A page has many empty boxes of about that size, for its icons and spacing. */
const LEAST_DRAWING = { native: 18, web: 40 };
/** In points. */
const SPECK = 3;

/** All about one node but its children. */
export async function describe(seen: Glimpse, context: Context, budget: Budget): Promise<TreeNode<Address>> {
  const { node, kind, is } = seen;
  const { inWeb, shift, toolkit } = context;
  const isGtk4 = toolkit === 'gtk4';
  const isDialog =
    (kind === ROLE.alert && (!inWeb || is('modal'))) || (isGtk4 && context.isTop && kind === ROLE.filler);
  const isSection = inWeb && kind === ROLE.section;
  const isTold = inWeb ? TOLD_BY_TAG.includes(kind) : toolkit === 'firefox' && COUNTED.includes(kind);
  const attributes = isTold ? await node.attributes() : undefined;
  // Chromium drops the role of an option that its list box holds inside another element.
  const said = isSection && attributes?.['xml-roles'] === 'option' ? 'option' : undefined;
  const role = isGtk4 && (await wrapsButton(seen)) ? undefined : (roleOf(seen, inWeb) ?? said);
  const holds = role ? undefined : isDialog ? 'dialog' : (OUR_CONTAINERS[kind] ?? containerByTag(attributes));
  // Firefox makes up the name of an item or a row from its content.
  const isNamed = role ?? (holds && holds !== 'item' && holds !== 'row');
  const [told, box, labelled, can, scrolls, href, cell] = await Promise.all([
    isNamed ? node.name() : '',
    inWeb && (role === 'checkbox' || role === 'radio') ? boxOfToggle(node) : node.box(),
    kind === ROLE.label ? node.related(RELATION.labelFor) : [],
    actionsOf(seen, role, context).then((all) => (isGtk4 ? withoutCommands(node, all) : all)),
    role ? undefined : scrollsOf(seen, context),
    kind === ROLE.link ? node.ask<string>('Hyperlink', 'GetURI', 'i', 0) : undefined,
    isBrowser(toolkit) ? webCellOf(seen, attributes) : undefined,
    kind === ROLE.static || node.childCount(),
  ]);
  // Writer names a cell by its address.
  const isAddress = context.inWriter && role === 'cell';
  const name = isAddress ? '' : isGtk4 && role !== 'text' ? withoutClassName(told) : told;
  const described: TreeNode<Address> = {
    ref: refOf(node.id),
    address: { ...node.address, shift },
    role,
    holds,
    name,
    cell: isAddress ? positionAt(told) : cell,
    box: box && moved(box, shift),
    traits: {
      ...traitsOf(seen, role),
      ...(kind === ROLE.checkMenuItem && !inWeb && { toggles: true }),
      ...(can.length > 0 && { can }),
      ...(href && { href }),
    },
    children: [],
    modal: holds === 'dialog' && is('modal'),
    // Firefox tells a scroller only by letting it take the focus.
    clips: CLIPPING.includes(kind) || scrolls || (toolkit === 'firefox' && isSection && !role && is('focusable')),
    scrolls,
    floats: !inWeb && (kind === ROLE.dialog || kind === ROLE.alert),
    inline: kind === ROLE.static || kind === ROLE.link || (isSection && attributes?.display === 'inline'),
    ordered:
      inWeb ||
      kind === ROLE.documentWeb ||
      kind === ROLE.documentText ||
      (toolkit === 'firefox' && kind === ROLE.toolBar),
    isOutlined: kind === ROLE.documentText && role === 'field',
    isPreformatted: attributes?.tag === 'pre',
    isLabel: labelled.length > 0,
    clickable: isSection && can.includes('press'),
  };
  if (role === 'field' || role === 'terminal') await addField(described, seen, context, budget);
  else if (role === 'select' || role === 'slider') await addChoice(described, node, inWeb);
  else if (!inWeb && !name && (role === 'text' || role === 'heading' || kind === ROLE.icon)) {
    described.name = (await node.text())?.text ?? '';
  }
  // GTK describes a slider by its value.
  const hint = isControl(role) && role !== 'cell' && !described.name ? await node.description() : '';
  if (/\p{L}/u.test(hint)) described.hint = hint;
  if (Number(attributes?.rowcount) > (attributes?.rowcount ? await rowsMade(seen) : 0)) budget.cut = true;
  described.unread ||= attributes?.tag === 'canvas' || (await drawsItself(described, seen, context));
  return described;
}

/** Pages shrink a checkbox to a speck, and draw its label in its place. */
async function boxOfToggle(node: Accessible): Promise<Rect | undefined> {
  const box = await node.box();
  const [label] = box && Math.min(box.width, box.height) <= SPECK ? await node.related(RELATION.labelledBy) : [];
  return (await label?.box()) ?? box;
}

async function rowsMade({ node, kind }: Glimpse): Promise<number> {
  return kind === ROLE.listBox ? node.childCount() : ((await node.property<number>('Table', 'NRows')) ?? 0);
}

function containerByTag({ tag = '', 'xml-roles': role }: Record<string, string> = {}): ContainerRole | undefined {
  if (role === 'form' || role === 'search') return 'form';
  return Object.hasOwn(CONTAINERS_BY_TAG, tag) ? CONTAINERS_BY_TAG[tag] : undefined;
}

function traitsOf({ kind, is }: Glimpse, role: Role | undefined): Traits {
  const isOn = is('checked') || is('pressed');
  return {
    ...(!is('showing') && { offscreen: true }),
    ...(isControl(role) && !is('enabled') && { disabled: true }),
    ...((CHECKABLE.includes(kind) || isOn) && { checked: isOn }),
    ...(role === 'tab' && { checked: is('selected') }),
    ...(is('selected') && { selected: true }),
    ...(isControl(role) && (is('hasPopup') || role === 'select' || role === 'menu') && { hasPopup: true }),
    ...(is('expandable') && { expanded: is('expanded') }),
    ...(is('isDefault') && { isDefault: true }),
  };
}

/** Undefined where the toolkit does not say. */
async function scrollsOf({ node, kind }: Glimpse, { toolkit, inWeb }: Context): Promise<boolean | undefined> {
  // Chromium lists the actions of a scroller after the two that every node has.
  if (toolkit === 'chromium' && (inWeb || kind === ROLE.documentWeb)) {
    return (await node.actionName(2))?.startsWith('scroll') === true;
  }
  if (kind === ROLE.viewport) return false;
  if ((kind !== ROLE.scrollPane && kind !== ROLE.directoryPane) || isBrowser(toolkit)) return undefined;
  const canMove = async (child: Accessible) => {
    const { kind, is } = await glimpse(child);
    if (kind !== ROLE.scrollBar || !is('showing')) return false;
    const ends = ['MinimumValue', 'MaximumValue'].map((end) => child.property<number>('Value', end));
    const [least = 0, most = 0] = await Promise.all(ends);
    return most > least;
  };
  return (await Promise.all((await node.children()).map(canMove))).includes(true);
}

/** Whether only pixels can tell what a node shows. */
async function drawsItself({ role, box }: TreeNode<Address>, { node, kind, is }: Glimpse, context: Context) {
  const { toolkit, inWeb } = context;
  if (role || !box) return false;
  if (DRAWINGS.includes(kind)) return true;
  if (toolkit === 'gtk4') return kind === ROLE.filler && hidesContent(await node.name());
  if (!PLAIN_BOXES.includes(kind) || (await node.childCount()) > 0) return false;
  if (Math.min(box.width, box.height) < LEAST_DRAWING[inWeb ? 'web' : 'native']) return false;
  // Chromium leaves out a canvas that has no id, so an empty box may be one's wrapper.
  if (isBrowser(toolkit)) return inWeb && toolkit === 'chromium';
  // GTK's filler only lays out its children, while Qt's is any widget that does not describe itself, or a gap
  // in a toolbar.
  return kind !== ROLE.filler || (toolkit === 'qt' && !context.inBar) || is('focusable');
}

async function addField(
  field: TreeNode<Address>,
  { node, kind, is }: Glimpse,
  { inWeb, toolkit }: Context,
  budget: Budget,
): Promise<void> {
  const { traits } = field;
  const isGtk4 = toolkit === 'gtk4';
  const isPassword = kind === ROLE.passwordText || (isGtk4 && !is('multiLine') && (await drawsDots(node)));
  const [attributes, label, content] = await Promise.all([
    node.attributes(),
    field.name || labelOf(node),
    isPassword ? undefined : node.text(kind === ROLE.terminal),
  ]);
  field.name = label || attributes['placeholder-text'] || attributes.placeholder || '';
  if (isPassword) traits.password = true;
  if (isGtk4 && isSearchEntry(await node.name())) {
    field.name ||= 'Search';
    traits.search = true;
  }
  if (is('multiLine') || kind === ROLE.documentText || kind === ROLE.documentWeb) traits.multiline = true;
  if (kind !== ROLE.terminal && (!is('editable') || is('readOnly'))) traits.readOnly = true;
  const isSearch = attributes['text-input-type'] === 'search' || attributes['xml-roles'] === 'searchbox';
  const isAddressBar = !inWeb && (attributes.class === 'OmniboxViewViews' || attributes.id === 'urlbar-input');
  if (isSearch || isAddressBar) traits.search = true;

  if (content?.isCut) budget.cut = true;
  field.unread = content?.isCut;
  if (kind === ROLE.terminal) traits.value = content?.text.trimEnd();
  // Chromium gives the parts of a date no text, and an empty part the value 0.
  else if (kind === ROLE.spinButton && !content?.text) traits.value = attributes.valuetext?.replace(/^0$/, '') ?? '';
  // Chromium gives the empty last line of a text area a line break of its own.
  else if (toolkit === 'chromium' && attributes.tag === 'textarea') traits.value = content?.text.replace(/\n\n$/, '\n');
  // A value with children in it has to be put together from them.
  else if (content && !content.text.includes(CHILD_MARK)) traits.value = content.text;
}

async function addChoice(control: TreeNode<Address>, node: Accessible, inWeb: boolean): Promise<void> {
  const value =
    control.role === 'slider' ? await node.property<number>('Value', 'CurrentValue') : await chosenOption(node);
  if (value !== undefined) control.traits.value = String(value);
  // GTK names a list by its choice, and Firefox names a label by the value of the control in it too.
  if (!inWeb || !control.name) control.name = (await labelOf(node)) || control.name;
}

/** GTK asks the combo box which option is chosen, and Chromium the menu inside it. */
async function chosenOption(comboBox: Accessible): Promise<string | undefined> {
  const option = (await comboBox.selectedChild()) ?? (await (await comboBox.child(0))?.selectedChild());
  return option?.name();
}

async function labelOf(node: Accessible): Promise<string> {
  const labels = await node.related(RELATION.labelledBy);
  const names = await Promise.all(labels.map((label) => label.name()));
  return (node.address.origin ? names.map(withoutClassName) : names).join(' ').trim();
}
