// The numbers are those of the enums in at-spi2-core's atspi-constants.h.
import type { ContainerRole, Role } from '../../reader.ts';

export const ROLE = {
  alert: 2,
  canvas: 6,
  checkBox: 7,
  checkMenuItem: 8,
  columnHeader: 10,
  comboBox: 11,
  dateEditor: 12,
  dialog: 16,
  directoryPane: 17,
  drawingArea: 18,
  fileChooser: 19,
  filler: 20,
  frame: 23,
  icon: 26,
  image: 27,
  label: 29,
  layeredPane: 30,
  list: 31,
  listItem: 32,
  menu: 33,
  menuBar: 34,
  menuItem: 35,
  pageTab: 37,
  pageTabList: 38,
  panel: 39,
  passwordText: 40,
  popupMenu: 41,
  pushButton: 43,
  radioButton: 44,
  radioMenuItem: 45,
  rowHeader: 47,
  scrollBar: 48,
  scrollPane: 49,
  separator: 50,
  slider: 51,
  spinButton: 52,
  statusBar: 54,
  table: 55,
  tableCell: 56,
  tableColumnHeader: 57,
  tableRowHeader: 58,
  terminal: 60,
  text: 61,
  toggleButton: 62,
  toolBar: 63,
  tree: 65,
  treeTable: 66,
  unknown: 67,
  viewport: 68,
  window: 69,
  paragraph: 73,
  embedded: 78,
  entry: 79,
  chart: 80,
  heading: 83,
  section: 85,
  form: 87,
  link: 88,
  tableRow: 90,
  treeItem: 91,
  documentSpreadsheet: 92,
  documentPresentation: 93,
  documentText: 94,
  documentWeb: 95,
  listBox: 98,
  video: 107,
  landmark: 110,
  static: 116,
  pushButtonMenu: 129,
} as const;

export const STATE = {
  active: 1,
  busy: 3,
  checked: 4,
  editable: 7,
  enabled: 8,
  expandable: 9,
  expanded: 10,
  focusable: 11,
  focused: 12,
  modal: 16,
  multiLine: 17,
  pressed: 20,
  selectable: 22,
  selected: 23,
  sensitive: 24,
  showing: 25,
  vertical: 29,
  visible: 30,
  managesDescendants: 31,
  isDefault: 39,
  hasPopup: 42,
  readOnly: 43,
} as const;

export const RELATION = { labelFor: 1, labelledBy: 2, flowsTo: 10, flowsFrom: 11, popupFor: 15 } as const;

export const COORDINATES = { screen: 0, window: 1 } as const;

export const SCROLL_ANYWHERE = 6;

/** In a node's text, this stands for one of its children. */
export const CHILD_MARK = '\ufffc';

/** Our role for each of AT-SPI's that has one wherever it appears. */
export const OUR_ROLES: Record<number, Role> = {
  [ROLE.checkBox]: 'checkbox',
  [ROLE.checkMenuItem]: 'menuitem',
  [ROLE.comboBox]: 'select',
  [ROLE.entry]: 'field',
  [ROLE.heading]: 'heading',
  [ROLE.icon]: 'image',
  [ROLE.image]: 'image',
  [ROLE.label]: 'text',
  [ROLE.link]: 'link',
  [ROLE.menu]: 'menu',
  [ROLE.menuItem]: 'menuitem',
  [ROLE.pageTab]: 'tab',
  [ROLE.passwordText]: 'field',
  [ROLE.pushButton]: 'button',
  [ROLE.pushButtonMenu]: 'button',
  [ROLE.radioButton]: 'radio',
  [ROLE.radioMenuItem]: 'menuitem',
  [ROLE.slider]: 'slider',
  [ROLE.spinButton]: 'field',
  [ROLE.static]: 'text',
  [ROLE.statusBar]: 'text',
  [ROLE.tableColumnHeader]: 'button',
  [ROLE.tableRowHeader]: 'button',
  [ROLE.terminal]: 'terminal',
  [ROLE.text]: 'field',
  [ROLE.toggleButton]: 'button',
  [ROLE.treeItem]: 'option',
};

export const OUR_CONTAINERS: Record<number, ContainerRole> = {
  [ROLE.dialog]: 'dialog',
  [ROLE.documentPresentation]: 'document',
  [ROLE.documentSpreadsheet]: 'document',
  [ROLE.documentText]: 'document',
  [ROLE.documentWeb]: 'document',
  [ROLE.fileChooser]: 'dialog',
  [ROLE.form]: 'form',
  [ROLE.list]: 'list',
  [ROLE.listBox]: 'list',
  [ROLE.listItem]: 'item',
  [ROLE.menuBar]: 'toolbar',
  [ROLE.table]: 'table',
  [ROLE.tableRow]: 'row',
  [ROLE.toolBar]: 'toolbar',
  [ROLE.tree]: 'list',
  [ROLE.treeTable]: 'table',
};

/** A browser gives a named form or a table without headers some other role, but tells its tag. */
export const CONTAINERS_BY_TAG: Record<string, ContainerRole> = { form: 'form', table: 'table', tr: 'row' };

export const MENU_ITEMS: number[] = [ROLE.menu, ROLE.menuItem, ROLE.checkMenuItem, ROLE.radioMenuItem];

/** Outside a browser, these are read by row and column. */
export const TABLES: number[] = [ROLE.table, ROLE.treeTable, ROLE.tree];

export const CELLS: number[] = [ROLE.tableCell, ROLE.columnHeader, ROLE.rowHeader];

export const BARS: number[] = [ROLE.menuBar, ROLE.toolBar];

export const OFFICE_DOCUMENTS: number[] = [ROLE.documentSpreadsheet, ROLE.documentText];
