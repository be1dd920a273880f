// A window's readers as a call in the background has them. They show what a task has clicked and could not really be
// given: a menu that stays closed, and a field that cannot have the focus without its window taking the keyboard.
import type { Rect } from '../../../src-shared/geometry.ts';
import type { Element, Item, Reader } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { sleep, type Clock } from '../clock.ts';
import type { Attention } from './attention.ts';

/** A browser tells its tree of a new focus this late. */
const FOCUS_LAG = { tries: 5, ms: 40 };

/** What a task has clicked in the background. It outlasts the call. */
export interface Clicked {
  /** `box` is that of the title that was clicked first. */
  menu?: { windowId: string; ref: string; box: Rect };
  /** It stands in for as long as the real focus stays `beside` it, where that was first seen. */
  field?: { windowId: string; ref: string; beside?: string };
}

/** All in a page can be scrolled to. Outside one only a table's cells can. */
export const isInPage = ({ can, role }: Element): boolean => role !== 'cell' && !!can?.includes('scrollTo');

/** It has no `visible` part, so that nothing takes it for what lies at its title's place. */
export const elementOfItem = (item: Item, box: Rect): Element => ({ ...item, box, can: ['press'] });

/** A tree comes first, since only it can give a field the focus. */
export function readersBehind(readers: Reader[], clicked: Clicked, attention: Attention, clock: Clock): Reader[] {
  const treeFirst = readers.toSorted((a, b) => Number(b.source === 'tree') - Number(a.source === 'tree'));
  function standInFor({ id }: Window, realRef: string | undefined): string | undefined {
    const { field } = clicked;
    if (field?.windowId !== id) return undefined;
    if (realRef !== undefined && (field.beside ??= realRef) !== realRef && realRef !== '') delete clicked.field;
    return clicked.field?.ref;
  }

  return treeFirst.map((reader): Reader => {
    async function reallyFocused(window: Window, signal: AbortSignal): Promise<Element | undefined> {
      let tries = (await attention.give(window)) ? FOCUS_LAG.tries : 1;
      for (; ; await sleep(clock, FOCUS_LAG.ms, signal)) {
        const element = await reader.focused(window, signal);
        if (element ?? --tries === 0) return element;
      }
    }

    /** Where a window that is not active tells no focus, that is taken to be in its one editor. */
    async function onlyEditor(window: Window, signal: AbortSignal): Promise<Element | undefined> {
      const { elements = [] } = (await reader.read(window, signal)) ?? {};
      const editors = elements.filter((each) => each.multiline && each.visible && !each.readOnly && !isInPage(each));
      return editors.length === 1 ? editors[0] : undefined;
    }

    return {
      source: reader.source,
      quietly: reader.quietly,
      async read(window, signal, selector) {
        const { menu } = clicked;
        const [reading, items = []] = await Promise.all([
          reader.read(window, signal, selector),
          menu?.windowId === window.id ? reader.quietly?.itemsOf(window, menu.ref, signal) : [],
        ]);
        return (
          reading && {
            ...reading,
            elements: [...items.map((item) => elementOfItem(item, menu!.box)), ...reading.elements],
          }
        );
      },
      /** A field that only stands in for the focused one comes without `focused`. */
      async focused(window, signal) {
        const real = await reallyFocused(window, signal);
        const ref = standInFor(window, reader.source === 'tree' ? (real?.ref ?? '') : undefined);
        const field = ref === undefined || ref === real?.ref ? undefined : await reader.refresh(window, ref, signal);
        return (field?.visible && field) ?? real ?? onlyEditor(window, signal);
      },
      readPart: async (window, part, signal) => reader.readPart?.(window, part, signal),
      at: (window, point, signal) => reader.at(window, point, signal),
      refresh: (window, ref, signal) => reader.refresh(window, ref, signal),
      act: (window, ref, action, signal) => reader.act(window, ref, action, signal),
      close() {},
    };
  });
}
