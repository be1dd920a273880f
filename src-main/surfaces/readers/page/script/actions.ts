import type { Rect } from '../../../../../src-shared/geometry.ts';
import type { ElementAction } from '../../../reader.ts';
import type { Tools } from './tools.ts';
import type { Entry } from './types.ts';

/** Operates a control as a person's input would. False if nothing was sent. */
export function operate(tools: Tools, { node, element }: Entry, action: ElementAction): boolean {
  const { isTag } = tools;
  const control = node as HTMLElement;
  const view = node.ownerDocument.defaultView!;
  const common = { bubbles: true, composed: true };

  /** Many widgets open when the button goes down, and never hear of a bare click. */
  function press(): boolean {
    const { x: clientX, y: clientY } = tools.middle(node.getBoundingClientRect() as Rect);
    const where = { ...common, cancelable: true, view, clientX, clientY, detail: 1 };
    const pointer = { ...where, pointerId: 1, pointerType: 'mouse', isPrimary: true };
    const isMouse = node.dispatchEvent(new view.PointerEvent('pointerdown', { ...pointer, buttons: 1 }));
    const mayFocus = !isMouse || node.dispatchEvent(new view.MouseEvent('mousedown', { ...where, buttons: 1 }));
    if (mayFocus) control.focus({ preventScroll: true });
    node.dispatchEvent(new view.PointerEvent('pointerup', pointer));
    if (isMouse) node.dispatchEvent(new view.MouseEvent('mouseup', where));
    node.dispatchEvent(new view.PointerEvent('click', pointer));
    return true;
  }

  function changed(field: Element): boolean {
    field.dispatchEvent(new view.Event('input', common));
    field.dispatchEvent(new view.Event('change', { bubbles: true }));
    return true;
  }

  function choose(option: HTMLOptionElement | undefined): boolean {
    const list = option?.closest('select');
    if (!option || !list || option.matches(':disabled')) return false;
    if (option.selected && list.selectedOptions.length === 1) return true;
    list.selectedIndex = option.index;
    return changed(list);
  }

  /** A field that is given a value it does not take would empty itself or take another, so a copy is tried first. */
  function fill(field: HTMLInputElement | HTMLTextAreaElement, value: string): boolean {
    const trial = Object.assign(field.cloneNode() as typeof field, { value });
    if (trial.value !== value || (field.maxLength >= 0 && value.length > field.maxLength)) return false;
    // React hides the setter behind one of its own, and ignores a change that was made through that one.
    Reflect.set(Object.getPrototypeOf(field) as object, 'value', value, field);
    return changed(field);
  }

  /** An editor keeps a model of its own, which only an editing command reaches. */
  function edit(text: string): boolean {
    control.focus({ preventScroll: true });
    if ((node.getRootNode() as Document | ShadowRoot).activeElement !== node) return false;
    view.getSelection()!.selectAllChildren(node);
    return node.ownerDocument.execCommand(text ? 'insertText' : 'delete', false, text);
  }

  if (!element.can?.includes(action.kind) || tools.isInert(node)) return false;
  switch (action.kind) {
    case 'setText':
      if (isTag(node, 'select')) return choose(Array.from(node.options).find(({ label }) => label === action.text));
      return isTag(node, 'input') || isTag(node, 'textarea') ? fill(node, action.text) : edit(action.text);
    case 'setValue':
      return fill(node as HTMLInputElement, String(action.value));
    case 'select':
      if (isTag(node, 'option')) return choose(node);
      return element.selected === true || element.checked === true || press();
    default:
      return press();
  }
}
