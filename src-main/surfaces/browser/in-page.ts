import type { Point } from '../../../src-shared/geometry.ts';
import type { Dom } from '../readers/page/script/dom.ts';

export interface Choice {
  label: string;
  selected: boolean;
  disabled: boolean;
}

/** What is kept in our isolated world from one question to the next. */
export interface Memory {
  list?: HTMLSelectElement;
}

// Each function here travels to the page as its own source text, so none may use anything outside itself.

/** The choices of the drop-down list at a point, if there is one. */
export function findList(dom: Dom, memory: Memory, point: Point): Choice[] | undefined {
  const hit = dom.hitAt(point);
  if (!hit || !dom.isTag(hit, 'select') || hit.multiple || hit.size > 1 || hit.matches(':disabled')) return undefined;
  memory.list = hit;
  hit.focus();
  return Array.from(hit.options, (option) => ({
    label: option.label,
    selected: option.selected,
    disabled: option.hidden !== false || option.matches(':disabled'),
  }));
}

/** False if the list no longer has that choice there. */
export function choose(_dom: Dom, { list }: Memory, { index, label }: { index: number; label: string }): boolean {
  if (!list?.isConnected || list.options[index]?.label !== label) return false;
  if (list.selectedIndex === index) return true;
  list.selectedIndex = index;
  list.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  list.dispatchEvent(new Event('change', { bubbles: true }));
  return true;
}

/**
 * Gives the focused field this value, if it is one with a picker. Keys would go to whichever of its parts was clicked, in
 * the order of the system's language. Returns true if it was set, and an example if the field takes no such value.
 */
export function pick({ focus, isTag }: Dom, _memory: Memory, value: string): true | string | undefined {
  const EXAMPLES: Record<string, string> = {
    date: '2030-01-31',
    time: '14:30',
    'datetime-local': '2030-01-31T14:30',
    month: '2030-01',
    week: '2030-W05',
    color: '#1a56db',
  };
  if (!focus || !isTag(focus, 'input') || !(focus.type in EXAMPLES) || focus.readOnly) return undefined;
  const trial = Object.assign(document.createElement('input'), { type: focus.type, value });
  if (trial.value.toLowerCase() !== value.toLowerCase()) return EXAMPLES[focus.type];
  focus.value = value;
  focus.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  focus.dispatchEvent(new Event('change', { bubbles: true }));
  return true;
}

/** Does what a paste would: the page's own handler comes first, and the browser inserts the text if that lets it. */
export function paste({ focus }: Dom, _memory: Memory, text: string): 'handled' | 'insert' {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const event = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
  return (focus ?? document.activeElement)?.dispatchEvent(event) === false ? 'handled' : 'insert';
}

/** Resolves once the page has drawn what the input so far has brought about. */
export function drawn(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });
}
