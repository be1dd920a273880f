// What every reader of real elements must get right. Each reader is given the same scene, as a page or as its stand-in.
import { describe, expect, test } from 'vitest';
import { bottom, centre, contains } from '../../src-shared/geometry.ts';
import type { Reader } from '../../src-main/surfaces/reader.ts';
import type { Window } from '../../src-main/surfaces/surface.ts';

export interface Stage {
  reader: Reader;
  window: Window;
  /** Renames Bold to Heavy, removes Buy, opens the dialog, adds a drawing, or adds the long table. */
  change(what: 'rename' | 'remove' | 'ask' | 'draw' | 'grow'): unknown;
  /** What the app has received, such as "press Buy". */
  arrived(): string[] | Promise<string[]>;
}

/** The long table has a row of headers, Name, Note and Sum. Its rows say "Row 0", nothing and "0 won", and so on. */
export const LONG_ROWS = 700;

const { signal } = new AbortController();
const eventually = (probe) => expect.poll(probe, { timeout: 15_000 });

/** From the inside out, up to the page. A browser's own window may add more. */
function ancestors(node) {
  const { parent } = node;
  return !parent ? [] : parent.role === 'document' ? [parent] : [parent, ...ancestors(parent)];
}

const rolesAround = (node) => ancestors(node).map(({ role }) => role);

/** One element's chain may hold more groups than a reading's, since what lies beside it is counted but not read. */
const outline = (node) => ancestors(node).flatMap(({ role, ref }) => (role === 'group' ? [] : [`${role} ${ref}`]));

/** `setsText` says whether this reader can set the text of a page's field. */
export function treeContract(open: () => Promise<Stage>, { setsText }) {
  async function begin() {
    const stage = await open();
    const { reader, window } = stage;
    const read = () => reader.read(window, signal);
    async function having(text) {
      let byText;
      const probe = async () =>
        (byText = Object.fromEntries((await read())?.elements.map((each) => [each.text, each]) ?? []));
      await eventually(probe).toHaveProperty([text]);
      return byText;
    }
    return {
      ...stage,
      read,
      having,
      the: await having('Far'),
      refresh: (ref) => reader.refresh(window, ref, signal),
      act: (ref, action, stop = signal) => reader.act(window, ref, action, stop),
    };
  }

  describe('elements are a tree:', () => {
    test('keeps containers, and makes one group of a box that only wraps another', async () => {
      const { the } = await begin();
      const around = ['Bold', 'Send', 'Pay rent', 'Recipe', 'Red', 'Buy'].map((text) =>
        rolesAround(the[text]).join(' '),
      );
      expect(around).toEqual([
        'toolbar document',
        'form document',
        'row table document',
        'item list document',
        'list document',
        'group document',
      ]);
      expect([the.Bold.parent.text, the.Send.parent.text, the.Rent.parent.parent.text]).toEqual([
        'Tools',
        'Sign up',
        'Bills',
      ]);
      expect(the.Rent.parent).toBe(the['Pay rent'].parent);
      expect(the.Gas.parent).not.toBe(the.Rent.parent);
      expect(the.Gas.parent.parent).toBe(the.Rent.parent.parent);
      expect(the.Lamp.parent).toBe(the.Buy.parent);
    });

    test('gives each node a ref of its own, and the same one in the next reading', async () => {
      const { the, having } = await begin();
      const refsIn = (elements) => {
        const inPage = Object.values(elements).filter((each) => rolesAround(each).includes('document'));
        return [...new Set(inPage.flatMap((each) => [each, ...ancestors(each)]))].map(({ ref }) => ref);
      };
      const refs = refsIn(the);
      expect(refs.length).toBeGreaterThan(25);
      expect(new Set(refs.filter(Boolean)).size).toBe(refs.length);
      expect(refsIn(await having('Far'))).toEqual(refs);
    });

    test('gives states, and what each element can do', async () => {
      const { the } = await begin();
      const texts = (key) =>
        Object.values(the).flatMap((each) => (each[key] && outline(each).length > 1 ? [each.text] : []));
      expect([texts('hasPopup'), texts('selected'), texts('href')]).toEqual([['More'], ['Red'], ['Recipe']]);
      expect(the.Recipe.href).toBe('https://a.test/milk');
      expect(the.Buy.can.toSorted()).toEqual(['press', 'scrollTo']);
      expect([the.Lamp.can, the.Locked.can]).toEqual([['scrollTo'], ['scrollTo']]);
      expect(the.Name.can.includes('setText')).toBe(setsText);
      expect(the.Volume.can).toContain('setValue');
      expect(the.Blue.can).toContain('select');
    });

    test('gives the part that a scroller leaves visible', async () => {
      const { the } = await begin();
      const scroller = the.Half.parent;
      expect(Math.abs(the.Half.box.height - 100)).toBeLessThanOrEqual(1);
      expect(scroller).toMatchObject({ role: 'group', scrolls: true });
      expect(the.Buy.parent.scrolls).toBeUndefined();
      expect(the.Buy.visible).toEqual(the.Buy.box);
      expect(Math.abs(bottom(the.Half.visible) - bottom(scroller.box))).toBeLessThanOrEqual(1);
      expect(the.Far.parent).toBe(scroller);
      expect(the.Far.box.y).toBeGreaterThanOrEqual(bottom(scroller.box));
      expect(Object.values(the).flatMap((each) => (each.visible ? [] : [each.text]))).toEqual(['Far']);
    });

    test('gives the focused element and the one at a point with their containers', async () => {
      const { the, reader, window } = await begin();
      await eventually(() => reader.focused(window, signal)).toMatchObject({ ref: the.Name.ref, value: 'Kim' });
      expect(outline(await reader.focused(window, signal))).toEqual(outline(the.Name));
      const at = () => reader.at(window, centre(the['Pay gas'].box), signal);
      await eventually(at).toMatchObject({ ref: the['Pay gas'].ref });
      expect(outline(await at())).toEqual(outline(the['Pay gas']));
    });

    test('follows a ref until its node has gone', async () => {
      const { the, refresh, change, act, arrived } = await begin();
      for (const text of ['Pay rent', 'Lamp', 'Far', 'See the terms now']) {
        const { ref, role, box, visible } = the[text];
        const again = await refresh(ref);
        expect([again.role, again.text, again.box, again.visible]).toEqual([role, text, box, visible]);
        expect(outline(again)).toEqual(outline(the[text]));
      }
      await change('rename');
      await eventually(() => refresh(the.Bold.ref)).toMatchObject({ ref: the.Bold.ref, text: 'Heavy' });
      await change('remove');
      await eventually(() => refresh(the.Buy.ref)).toBeUndefined();
      expect(await act(the.Buy.ref, { kind: 'press' })).toBe(false);
      expect(await arrived()).toEqual([]);
    });

    test('sends each action once, and none that is not offered, is not its own or comes after a stop', async () => {
      const { the, act, refresh, arrived, reader } = await begin();
      const foreign = reader.source === 'page' ? 'tree::1.1/org/a11y/atspi/accessible/1' : 'page:1';
      for (const ref of [foreign, '']) {
        expect([await refresh(ref), await act(ref, { kind: 'press' })]).toEqual([undefined, false]);
      }
      expect(await act(the.Locked.ref, { kind: 'press' })).toBe(false);
      expect(await act(the.Buy.ref, { kind: 'setText', text: 'no' })).toBe(false);
      await expect(act(the.Buy.ref, { kind: 'press' }, AbortSignal.abort(new Error('Stop')))).rejects.toThrow('Stop');

      expect(await act(the.Name.ref, { kind: 'setText', text: 'Lee' })).toBe(setsText);
      const expected = setsText ? ['setText Name Lee'] : [];
      for (const [text, action] of [
        ['Buy', { kind: 'press' }],
        ['Volume', { kind: 'setValue', value: 70 }],
        ['Blue', { kind: 'select' }],
        ['Far', { kind: 'scrollTo' }],
      ]) {
        expect(await act(the[text].ref, action)).toBe(true);
        expected.push([action.kind, text, action.value].join(' ').trim());
        await eventually(arrived).toEqual(expected);
      }
    });

    test('knows a modal dialog', async () => {
      const { change, having } = await begin();
      await change('ask');
      expect((await having('Yes')).Yes.parent).toMatchObject({ role: 'dialog', text: 'Sure?', modal: true });
    });

    test('leaves nothing unread but a drawing', async () => {
      const { the, read, change } = await begin();
      expect((await read()).unread ?? []).toEqual([]);
      await change('draw');
      await eventually(async () => (await read()).unread).toHaveLength(1);
      const [area] = (await read()).unread;
      expect([Math.round(area.width), Math.round(area.height)]).toEqual([200, 100]);
      expect(contains(area, centre(the.Buy.box))).toBe(false);
    });
  });
}

/** What a reader that has `readPart` must get right, on the same scene. */
export function partContract(open: () => Promise<Stage>) {
  const placed = (elements) => elements.map(({ text, cell }) => `${cell?.row},${cell?.column} ${text}`);

  describe('reads tables and parts:', () => {
    test('gives all in a table its place, and one container by itself', async () => {
      const { reader, window } = await open();
      const part = (wanted) => reader.readPart(window, wanted, signal);
      const find = async (text) => (await reader.read(window, signal))?.elements.find((each) => each.text === text);
      await eventually(() => find('Far')).toBeDefined();
      const [rent, buy] = [await find('Rent'), await find('Buy')];
      const bills = await part({ ref: rent.parent.parent.ref });
      expect(placed(bills.elements)).toEqual(['0,0 Rent', '0,1 Pay rent', '1,0 Gas', '1,1 Pay gas']);
      expect([bills.cut, bills.elements[0].ref, rent.cell, buy.cell]).toEqual([
        undefined,
        rent.ref,
        { row: 0, column: 0 },
        undefined,
      ]);
      expect((await reader.refresh(window, bills.elements[3].ref, signal)).cell).toEqual({ row: 1, column: 1 });
      expect(placed((await part({ text: 'pay GAS' })).elements)).toEqual(['1,0 Gas', '1,1 Pay gas']);
      expect((await part({ text: 'the terms now' })).elements).toMatchObject([{ text: 'See the terms now' }]);
      expect(await part({ text: 'Nowhere' })).toEqual({ elements: [] });
      expect(await part({ ref: 'none' })).toBeUndefined();
      expect(await part({ cells: { top: 0, left: 0, bottom: 1, right: 1 } })).toBeUndefined();
    });

    test('finds a row beyond the cut, with a ref that can be scrolled to', async () => {
      const { reader, window, change } = await open();
      await change('grow');
      await eventually(async () => (await reader.read(window, signal))?.cut).toBe(true);
      const row = LONG_ROWS - 3;
      const { elements } = await reader.readPart(window, { text: `Row ${row}` }, signal);
      expect(placed(elements)).toEqual([`${row + 1},0 Row ${row}`, `${row + 1},2 ${row} won`]);
      expect(elements[0].parent).toBe(elements[1].parent);
      expect(elements[0].visible).toBeUndefined();
      expect(await reader.act(window, elements[0].ref, { kind: 'scrollTo' }, signal)).toBe(true);
    });
  });
}
