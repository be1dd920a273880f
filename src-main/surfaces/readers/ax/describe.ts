// Names are those of AXRoleConstants.h and AXAttributeConstants.h, and those that WebKit and Chromium add for pages.
import type { Rect } from '../../../../src-shared/geometry.ts';
import type { Value } from '../../desktop/macos/native/core-foundation.ts';
import type { Ref } from '../../desktop/macos/native/library.ts';
import type { ContainerRole, ElementAction, Role } from '../../reader.ts';
import type { Budget } from '../limits.ts';
import { isControl, type Traits, type TreeNode } from '../tree/node.ts';
import { refOf } from '../tree/refs.ts';
import type { Address, Inspector } from './inspector.ts';

const ROLES: Record<string, Role> = {
  AXButton: 'button',
  AXCheckBox: 'checkbox',
  AXComboBox: 'field',
  AXDateField: 'field',
  AXDisclosureTriangle: 'button',
  AXDockItem: 'button',
  AXHeading: 'heading',
  AXImage: 'image',
  AXIncrementor: 'slider',
  AXLink: 'link',
  AXMenuBarItem: 'menu',
  AXMenuButton: 'button',
  AXMenuItem: 'menuitem',
  AXPopUpButton: 'select',
  AXRadioButton: 'radio',
  AXSecureTextField: 'field',
  AXSlider: 'slider',
  AXStaticText: 'text',
  AXTextArea: 'field',
  AXTextField: 'field',
  AXTimeField: 'field',
};

/** By role or by subrole. */
const CONTAINERS: Record<string, ContainerRole> = {
  AXApplicationAlertDialog: 'dialog',
  AXApplicationDialog: 'dialog',
  AXDialog: 'dialog',
  AXGrid: 'list',
  AXLandmarkForm: 'form',
  AXList: 'list',
  AXMenuBar: 'toolbar',
  AXOutline: 'table',
  AXRow: 'row',
  AXSheet: 'dialog',
  AXSystemDialog: 'dialog',
  AXTable: 'table',
  AXToolbar: 'toolbar',
  AXWebArea: 'document',
};

const FILES = ['AXImage', 'AXTextField', 'AXStaticText'];
const OPENERS = ['AXPopUpButton', 'AXMenuButton', 'AXMenuBarItem'];

/** AXValue is not among them, because it must not be asked of a password field. */
const ATTRIBUTES = [
  'AXRole',
  'AXSubrole',
  'AXTitle',
  'AXDescription',
  'AXPosition',
  'AXSize',
  'AXEnabled',
  'AXSelected',
  'AXExpanded',
  'AXModal',
  'AXHasPopup',
  'AXMenuItemMarkChar',
  'AXServesAsTitleForUIElements',
  'AXFocused',
  'AXFilename',
  'AXIndex',
  'AXRowIndexRange',
  'AXColumnIndexRange',
] as const;
const FIELD_ATTRIBUTES = ['AXPlaceholderValue', 'AXIdentifier', 'AXDOMClassList', 'AXNumberOfCharacters'] as const;
const LABEL_ATTRIBUTES = ['AXRole', 'AXTitle'] as const;

export interface Setting {
  inspector: Inspector;
  budget: Budget;
  isTerminal: boolean;
  isSpreadsheet: boolean;
}

export interface Described {
  element: Ref;
  /** It is a web page, or lies in one. */
  isWeb: boolean;
  node: TreeNode<Address>;
  axRole: string;
  isSelected: boolean;
  isSelectable: boolean;
  /** The ids of what the lists around it call selected. */
  chosen: string[];
  /** The nearest table. A header that is none of its rows counts as its first row. */
  table?: { isSheet: boolean; header?: Ref };
  /** Which row of that table it is. */
  row?: number;
}

export const textOf = (value: Value | undefined): string => (typeof value === 'string' ? value : '');

/** Apps give a flag as a boolean or as a number. */
const flagOf = (value: Value | undefined) =>
  typeof value === 'boolean' || typeof value === 'number' ? Boolean(value) : undefined;

/** All about one element but its children. */
export async function describe(element: Ref, parent: Described | undefined, setting: Setting): Promise<Described> {
  const { inspector } = setting;
  const { query } = inspector;
  const inWeb = parent?.isWeb === true;
  const found = await inspector.attributes(element, ATTRIBUTES);
  const [axRole, subrole] = [textOf(found.AXRole), textOf(found.AXSubrole)];
  const isPassword = [axRole, subrole].includes('AXSecureTextField');
  const inList = parent?.node.holds === 'list';
  const canSelect = (inList || axRole === 'AXRow') && (await inspector.isSettable(element, 'AXSelected'));
  const isOption = canSelect && axRole === 'AXStaticText';
  // Finder's files are pictures and text fields. One takes keys only while it is renamed.
  const isFile = textOf(found.AXFilename) !== '' && FILES.includes(axRole) && !flagOf(found.AXFocused);
  const asFile = isFile ? (parent?.node.role === 'cell' ? 'text' : 'option') : undefined;
  const role = isPassword
    ? 'field'
    : isOption
      ? 'option'
      : (asFile ?? roleOf(axRole, subrole, inWeb, setting.isTerminal));
  const holds = role ? undefined : (CONTAINERS[subrole] ?? CONTAINERS[axRole] ?? (inList ? 'item' : undefined));
  const row = role === 'cell' ? parent : undefined;
  const address = inspector.addressOf(element);
  const isSelected =
    flagOf(found.AXSelected) === true || parent?.chosen.includes(address.id) || (isFile && parent?.isSelected === true);
  const table = holds === 'table' ? await tableOf(element, axRole, inWeb, setting) : parent?.table;
  const firstRow = table?.header ? 1 : 0;
  const [top, left] = [inspector.start(found.AXRowIndexRange), inspector.start(found.AXColumnIndexRange)];
  const box = inspector.box(found.AXPosition, found.AXSize);
  const traits: Traits = {
    ...(isPassword && { password: true }),
    ...(subrole === 'AXSearchField' && { search: true }),
    ...(axRole === 'AXTextArea' && { multiline: true }),
    ...(isControl(role) && flagOf(found.AXEnabled) === false && { disabled: true }),
    ...((isSelected || row?.isSelected) && { selected: true }),
    ...(isControl(role) && (OPENERS.includes(axRole) || flagOf(found.AXHasPopup)) && { hasPopup: true }),
    // Chromium pins what is scrolled away to its scroller's edge, one point thick.
    ...(inWeb && box && Math.min(box.width, box.height) <= 1 && { offscreen: true }),
    ...(flagOf(found.AXExpanded) && { expanded: true }),
    ...(textOf(found.AXMenuItemMarkChar) !== '' && { checked: true }),
  };
  const labelled = found.AXServesAsTitleForUIElements;
  const node: TreeNode<Address> = {
    ref: refOf(address.id),
    address,
    role,
    holds,
    name:
      role || (holds && holds !== 'item' && holds !== 'row')
        ? textOf(found.AXTitle) || textOf(found.AXDescription)
        : '',
    box,
    ...(axRole === 'AXCell' &&
      top !== undefined &&
      left !== undefined && { cell: { row: top + firstRow, column: left } }),
    isSheet: holds === 'table' && table?.isSheet,
    traits,
    children: [],
    clips: axRole === 'AXScrollArea' || axRole === 'AXWindow',
    modal: holds === 'dialog' && (axRole === 'AXSheet' || flagOf(found.AXModal)),
    scrolls: axRole === 'AXScrollArea' ? await hasScrollBar(element, inspector) : false,
    floats: ['AXMenu', 'AXSheet', 'AXPopover'].includes(axRole),
    inline: inWeb && (role === 'text' || role === 'link'),
    ordered: inWeb || axRole === 'AXWebArea' || holds === 'table',
    isLabel: Array.isArray(labelled) && labelled.length > 0,
  };

  if (isFile) node.name ||= textOf(found.AXFilename);
  if (isControl(role) && role !== 'cell' && role !== 'menuitem') node.name ||= await labelOf(element, inspector);
  if (role === 'field' || role === 'terminal') {
    await addField(node, element, setting);
  } else if (role === 'text' || role === 'option') {
    node.name = (await query.text(element, 'AXValue')) || node.name;
  } else if (role === 'cell' && table?.isSheet) {
    const value = await query.get(element, 'AXValue');
    if (typeof value === 'string' || typeof value === 'number') node.name = String(value);
  } else if (role === 'link') {
    const href = await inspector.url(element);
    if (href) traits.href = href;
  } else if (role === 'image' && inWeb) {
    // A canvas passes for an image, but has no address.
    node.unread = isRoomy(box, true) && !(await inspector.url(element));
  } else if (role === 'checkbox' || role === 'radio' || role === 'tab') {
    traits.checked = flagOf(await query.get(element, 'AXValue'));
    if (role === 'tab' && traits.checked) traits.selected = true;
  } else if (role === 'select' || role === 'slider') {
    const value = await query.get(element, 'AXValue');
    if (typeof value === 'string' || typeof value === 'number') traits.value = String(value);
  }
  const isSelectable = canSelect || row?.isSelectable === true;
  const can = await actionsOf(element, node, { inWeb, isSelectable }, inspector);
  if (can.length > 0) traits.can = can;
  const own = holds === 'list' && !inWeb ? await inspector.list(element, 'AXSelectedChildren') : [];
  const chosen = [...(parent?.chosen ?? []), ...own.map((child) => inspector.addressOf(child).id)];
  const index = axRole === 'AXRow' && typeof found.AXIndex === 'number' ? found.AXIndex + firstRow : undefined;
  const isWeb = inWeb || axRole === 'AXWebArea';
  return { element, isWeb, node, axRole, isSelected, isSelectable, chosen, table, row: index };
}

/** The headers of a page's table and of a sheet are cells in its rows. */
async function tableOf(element: Ref, axRole: string, inWeb: boolean, { inspector, isSpreadsheet }: Setting) {
  const isSheet = isSpreadsheet && !inWeb && axRole === 'AXTable';
  return { isSheet, header: inWeb || isSheet ? undefined : await inspector.query.element(element, 'AXHeader') };
}

/** Whether a box could show a line of text. A page has many small empty boxes, for its icons and spacing. */
export function isRoomy(box: Rect | undefined, inWeb: boolean): boolean {
  return box !== undefined && Math.min(box.width, box.height) >= (inWeb ? 40 : 18);
}

async function actionsOf(
  element: Ref,
  { role, traits }: TreeNode<Address>,
  { inWeb, isSelectable }: { inWeb: boolean; isSelectable: boolean },
  inspector: Inspector,
): Promise<ElementAction['kind'][]> {
  const can: ElementAction['kind'][] = inWeb ? ['scrollTo'] : [];
  if (!isControl(role) || traits.disabled) return can;
  if (isSelectable) can.push('select');
  // A terminal or a page may accept a text, and even give it back, without any effect.
  const takesValue = role === 'slider' || (role === 'field' && !inWeb);
  if (takesValue && (await inspector.isSettable(element, 'AXValue')))
    can.push(role === 'slider' ? 'setValue' : 'setText');
  const mayPress = role !== 'field' && role !== 'terminal' && role !== 'slider' && role !== 'cell';
  if (mayPress && (await inspector.actions(element)).includes('AXPress')) can.push('press');
  return can;
}

/** Undefined without a scroll bar that works, since an app may hide its bars and still scroll. */
async function hasScrollBar(area: Ref, { query }: Inspector): Promise<true | undefined> {
  for (const side of ['AXVerticalScrollBar', 'AXHorizontalScrollBar']) {
    const bar = await query.element(area, side);
    if (bar && flagOf(await query.get(bar, 'AXEnabled'))) return true;
  }
  return undefined;
}

function roleOf(axRole: string, subrole: string, inWeb: boolean, isTerminal: boolean): Role | undefined {
  if (subrole === 'AXTabButton') return 'tab';
  if (axRole === 'AXTextArea' && isTerminal) return 'terminal';
  if (axRole === 'AXCell') return inWeb ? undefined : 'cell';
  return ROLES[axRole];
}

/** The text beside a control, or else its tooltip, which is all that names many an icon. */
async function labelOf(element: Ref, inspector: Inspector): Promise<string> {
  const label = await inspector.query.element(element, 'AXTitleUIElement');
  if (!label) return (await inspector.query.text(element, 'AXHelp')) ?? '';
  const { AXRole, AXTitle } = await inspector.attributes(label, LABEL_ATTRIBUTES);
  return textOf(AXRole === 'AXStaticText' ? await inspector.query.get(label, 'AXValue') : AXTitle);
}

async function addField(field: TreeNode<Address>, element: Ref, { inspector, budget }: Setting): Promise<void> {
  if (field.traits.password) {
    field.name ||= (await inspector.query.text(element, 'AXPlaceholderValue')) ?? '';
    return;
  }
  const found = await inspector.attributes(element, FIELD_ATTRIBUTES);
  field.name ||= textOf(found.AXPlaceholderValue);
  const isAddressBar =
    found.AXIdentifier === 'WEB_BROWSER_ADDRESS_AND_SEARCH_FIELD' ||
    [found.AXDOMClassList].flat().includes('OmniboxViewViews');
  if (isAddressBar) field.traits.search = true;

  const isTerminal = field.role === 'terminal';
  const { text, isCut } = await inspector.text(element, found.AXNumberOfCharacters, isTerminal);
  if (isCut) budget.cut = field.unread = true;
  if (text !== undefined) field.traits.value = isTerminal ? text.trimEnd() : text;
}
