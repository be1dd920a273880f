import { element } from '../macos/stand-in.ts';
import { cell, frame, node, readerOn, table, text, WINDOW } from '../macos/tree.ts';
import { LONG_ROWS, type Stage } from './tree-contract.ts';

const ARRIVALS = [
  [/^AXPress on (.*)/, 'press $1'],
  [/^AXValue=(\d+) on (.*)/, 'setValue $2 $1'],
  [/^AXValue=(.*) on (.*)/, 'setText $2 $1'],
  [/^AXSelected=true on (.*)/, 'select $1'],
  [/^AXScrollToVisible on (.*)/, 'scrollTo $1'],
];

const button = (name, place, more = {}) =>
  node('AXButton', place, { name, AXTitle: name, actions: ['AXPress'], ...more });
const group = (place, AXChildren, more = {}) => node('AXGroup', place, { AXChildren, ...more });
const option = (name, y, AXSelected) => text(name, [0, y], { name, AXSelected, settable: ['AXSelected'] });

function row(index, title, control) {
  const y = 90 + index * 20;
  const cells = [text(title, [0, y]), control].map((content, column) =>
    cell(index, column, 90, { AXChildren: [content] }),
  );
  return node('AXRow', [0, y, 200], { AXChildren: cells });
}

function longTable() {
  const body = Array.from({ length: LONG_ROWS }, (_, index) => [`Row ${index}`, '', `${index} won`]);
  const asCells = (words, index) =>
    words.map((word, column) => ({ AXChildren: word ? [text(word, [column * 100, 400 + index * 20])] : [] }));
  return table('AXTable', 400, [['Name', 'Note', 'Sum'], ...body].map(asCells));
}

/** The tree contract's scene as a page in the stand-in for macOS. We wrote this tree, and no browser gave it. */
export async function macStandInStage(standIn): Promise<Stage> {
  const [bold, buy, hit] = [button('Bold', [0, 30]), button('Buy', [0, 240]), button('Pay gas', [100, 110])];
  const name = node('AXTextField', [0, 60], { name: 'Name', AXTitle: 'Name', AXValue: 'Kim', settable: ['AXValue'] });
  const fields = [
    name,
    node('AXSlider', [100, 60], { name: 'Volume', AXTitle: 'Volume', AXValue: 50, settable: ['AXValue'] }),
    button('Send', [200, 60]),
    button('Locked', [300, 60], { AXEnabled: false }),
  ];
  const link = node('AXLink', [100, 140], { AXTitle: 'Recipe', AXURL: { url: 'https://a.test/milk' } });
  const card = group([0, 220, 200, 40], [text('Lamp', [0, 220]), group([0, 240], [buy])]);
  const page = node('AXWebArea', [0, 30, 600, 400], {
    AXChildren: [
      node('AXToolbar', [0, 30, 600], {
        AXDescription: 'Tools',
        AXChildren: [bold, button('More', [100, 30], { AXHasPopup: true })],
      }),
      group([0, 60, 600], fields, { AXSubrole: 'AXLandmarkForm', AXDescription: 'Sign up' }),
      node('AXTable', [0, 90, 200, 40], {
        AXDescription: 'Bills',
        AXChildren: [row(0, 'Rent', button('Pay rent', [100, 90])), row(1, 'Gas', hit)],
      }),
      node('AXList', [0, 140, 200], {
        AXChildren: [group([0, 140, 200], [group([0, 140], [text('Milk', [0, 140])]), link])],
      }),
      node('AXList', [0, 160, 80, 40], { AXChildren: [option('Red', 160, true), option('Blue', 180, false)] }),
      group([0, 200, 600], [text('See the ', [0, 200]), text('terms', [80, 200]), text(' now', [160, 200])]),
      group([0, 220, 200, 40], [card]),
      node('AXScrollArea', [0, 270, 200, 30], {
        AXChildren: [button('Half', [0, 270, 80, 100]), button('Far', [0, 370])],
      }),
    ],
  });
  const front = frame([page]);
  const app = element({ pid: 7, AXWindows: [front], AXFocusedWindow: front, AXFocusedUIElement: name, hit });
  const mac = standIn({ trusted: true, apps: { 7: app } });

  function add(child) {
    child.attributes.AXParent = page;
    page.attributes.AXChildren.push(child);
  }
  const dialog = { AXSubrole: 'AXApplicationDialog', AXDescription: 'Sure?', AXModal: true };
  const changes = {
    rename: () => (bold.attributes.AXTitle = 'Heavy'),
    remove: () => (buy.attributes.gone = true),
    ask: () => add(group([300, 200, 200], [button('Yes', [300, 200]), button('No', [400, 200])], dialog)),
    draw: () => add(node('AXImage', [300, 300, 200, 100])),
    grow: () => add(longTable()),
  };
  const arrivalOf = (note) => {
    const known = ARRIVALS.find(([pattern]) => pattern.test(note));
    return known ? [note.replace(...known)] : [];
  };
  return {
    reader: readerOn(mac),
    window: WINDOW,
    change(what) {
      changes[what]();
      mac.set({});
    },
    arrived: () => mac.notes().flatMap(arrivalOf),
  };
}
