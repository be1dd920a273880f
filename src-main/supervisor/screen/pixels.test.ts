// Where OCR and captures stand in for a reader. The OCR here is a stand-in that gives the lines that it is told to.
import { describe, expect, test, vi } from 'vitest';
import { createWorld, elementOf, treeOf, windowOf } from '../../../test-support/supervisor/world.ts';
import { blank } from '../../vision/bitmap.ts';

function ocrOf(texts, unread = []) {
  const lines = texts.map((text, i) => ({ text, box: { x: 2, y: 2 + 8 * i, width: 20, height: 6 }, glyphs: [] }));
  return { read: vi.fn(async () => ({ lines, unread, limits: [] })), warm() {} };
}

describe('an area that a tree left unread', () => {
  const box = (y) => ({ x: 0, y, width: 40, height: 10 });
  const tree = treeOf({
    e: [elementOf('text', 'Sales chart', { box: box(0) }), elementOf('text', 'Footer', { box: box(50) })],
  });
  const withCanvas = {
    ...tree,
    read: async (window) => ({ ...(await tree.read(window)), unread: [{ ...box(20), height: 30 }] }),
  };

  test('is read by OCR, for text, marks, find and targets', async () => {
    const world = createWorld({ readers: [withCanvas], ocr: ocrOf(['Sales']) });
    const agent = await world.operator();
    expect(await world.finish(agent.look({ mode: 'text', marks: true, find: 'Sales' }))).toMatchObject({
      source: 'tree',
      text: 'Sales chart\n#1 Sales\nFooter',
      matches: [{ text: 'Sales', at: [12, 25] }, { text: 'Sales chart' }],
    });
    await world.finish(agent.do([{ action: 'move', at: { text: 'Sales', role: 'button' } }]));
    expect(world.input().at(-1)).toBe('move 12,25');
  });

  test('is the only reason for OCR, unless that is asked for', async () => {
    const ocr = ocrOf(['Pixels']);
    const world = createWorld({ readers: [tree], ocr });
    const agent = await world.viewer('agent', { mode: 'text' });
    expect(ocr.read).not.toHaveBeenCalled();
    expect(await world.finish(agent.look({ source: 'ocr' }))).toMatchObject({ source: 'ocr', text: 'Pixels' });
  });
});

test.each([
  ['Outdoor', ['Qutdoor', 'Outdoor shoes'], 'move 12,5'],
  ['Files', ['Fi1es'], ['Fi1es']],
  ['계약서.pdf', ['보고서.hwp', '계약서.0【'], ['계약서.0【']],
  ['report1', ['report2', 'reportl'], ['report2', 'reportl']],
  ['Loana', ['Ioana'], ['Ioana']],
  ['mailbox', ['mallbox'], ['mallbox']],
  ['Invoices', ['Settings'], undefined],
])('%s among the misread lines %j gives %j', async (text, lines, outcome) => {
  const world = createWorld({ ocr: ocrOf(lines) });
  const { block } = await world.finish((await world.operator()).do([{ action: 'move', at: { text } }]));
  expect(block ? block.candidates?.map((each) => each.text) : world.input().at(-1)).toEqual(outcome);
});

test('words that OCR could not read are in the text and the limits, and an icon is in neither', async () => {
  const unread = [
    { x: 2, y: 20, width: 30, height: 8 },
    { x: 2, y: 40, width: 8, height: 8 },
  ];
  const world = createWorld({ ocr: ocrOf(['Total'], unread) });
  expect(await world.finish((await world.viewer()).look({ mode: 'text' }))).toMatchObject({
    text: 'Total\n[unread]',
    limits: [expect.stringContaining('OCR could not read')],
  });
});

describe('a window with long lines', () => {
  const boxOf = (i) => ({ x: 2, y: 2 + 8 * i, width: 20, height: 6 });
  /** It gives `labels` at once. Its `prose` is left where a label is sought, and never ends if it is undefined. */
  function start(labels, prose) {
    const linesOf = (texts) => texts.map((text, i) => ({ text, box: boxOf(i), glyphs: [] }));
    const read = vi.fn(async (_bitmap, { longest, enough }) => {
      if (longest === undefined && prose) return { lines: linesOf([...labels, prose]), unread: [], limits: [] };
      if (longest === undefined) await new Promise((resolve) => enough.addEventListener('abort', resolve));
      return { lines: linesOf(labels), unread: [], left: [boxOf(labels.length)], limits: [] };
    });
    return { world: createWorld({ ocr: { read, warm() {} } }), read };
  }

  test.each([
    [['Send'], {}, 'move 12,5', 1],
    [['Send', 'Send'], {}, 'ambiguous', 1],
    [['Send', 'Send'], { nth: 2 }, 'move 12,13', 1],
    [['Send all'], {}, 'ambiguous', 2],
    [['Help'], {}, 'move 12,13', 2],
    [['Send all'], { nth: 2 }, 'move 12,13', 2],
  ])('among %j, Send with %j gives %s after %i reads', async (labels, more, outcome, reads) => {
    const { world, read } = start(labels, 'Send it today');
    const agent = await world.operator();
    const { block } = await world.finish(agent.do([{ action: 'move', at: { text: 'Send', ...more } }]));
    expect(block?.reason ?? world.input().at(-1)).toBe(outcome);
    expect(read).toHaveBeenCalledTimes(reads);
  });

  test('a look that runs out of time gives what was read, and says what was left', async () => {
    const { world } = start(['Send']);
    expect(await world.finish((await world.viewer()).look({ mode: 'text', find: 'today' }))).toMatchObject({
      text: 'Send\n[unread]',
      matches: [],
      limits: [
        expect.stringContaining('OCR stopped with lines left unread: 1, between'),
        'The window holds more than could be searched.',
      ],
    });
  });

  test.each(['Send', 'today'])('%s is neither taken nor called absent while lines are left', async (text) => {
    const { world, read } = start([]);
    const lines = [{ text: 'Send all', box: boxOf(0), glyphs: [] }];
    read.mockResolvedValue({ lines, unread: [], left: [boxOf(1)], limits: [] });
    const { block } = await world.finish((await world.operator()).do([{ action: 'move', at: { text } }]));
    expect(block.reason).toBe('unreadable');
  });
});

describe("under Chaperone's own window", () => {
  /** The live view lies over the edge between the editor and the browser. Each window has a shade of its own. */
  async function start(privateApps = []) {
    const imaging = { encode: (bitmap) => ({ data: [35, 45, 85].map((x) => bitmap.data[4 * x]).join() }) };
    const world = createWorld({ imaging, privateApps: () => privateApps, readers: [treeOf({ e: [] })] });
    const live = { ...windowOf('live', 'Chaperone', 30, 1), bounds: { x: 30, y: 0, width: 20, height: 60 } };
    world.screen.windows.unshift(live);
    world.surface.captureWindow = async ({ id, bounds }, _signal, part) =>
      blank(part ?? bounds, { e: 1, b: 2 }[id] ?? 3);
    return { world, live, agent: await world.operator() };
  }

  test.each([
    [[], '1,2,128'],
    [['Browser'], '1,128,128'],
  ])('a picture shows what the task may see, with %j private', async (privateApps, shades) => {
    const { agent } = await start(privateApps);
    expect((await agent.look()).picture.data).toBe(shades);
  });

  test('a point of the picture can be clicked, once the live view has made room', async () => {
    const { world, agent, live } = await start();
    world.surface.captureWindow = ({ bounds }, _signal, part) => world.surface.capture(part ?? bounds);
    await world.finish(agent.look());
    world.own.stepAside = async () => Boolean((live.bounds = { ...live.bounds, x: 200 }));
    expect((await world.finish(agent.do([{ action: 'move', at: [35, 30] }]))).block).toBeUndefined();
  });
});
