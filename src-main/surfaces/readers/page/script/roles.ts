import type { Role } from '../../../reader.ts';
import type { Dom } from './dom.ts';

export interface Roles {
  roleOf: (node: Element) => Role | undefined;
  isControl: (role: Role | undefined) => boolean;
  looksClickable: (node: Element) => boolean;
  wordsIn: (node: Node) => string;
  labelsOf: (node: Element) => Element[];
  givenName: (node: Element) => string;
  nameOf: (node: Element, content: string) => string;
  tidy: (text: string) => string;
}

/** What an element is, and what it is called. */
export function roles({ isTag, isText, isElement, displayOf, cursorOf, childrenOf, parentOf }: Dom): Roles {
  const table = (rows: Partial<Record<Role, string>>) =>
    new Map(Object.entries(rows).flatMap(([role, names]) => names.split(' ').map((name) => [name, role as Role])));
  const BY_ARIA = table({
    button: 'button',
    checkbox: 'checkbox switch',
    field: 'textbox searchbox spinbutton',
    heading: 'heading',
    image: 'img image',
    link: 'link',
    menuitem: 'menuitem menuitemcheckbox menuitemradio',
    option: 'option treeitem',
    radio: 'radio',
    select: 'combobox',
    slider: 'slider',
    tab: 'tab',
  });
  const BY_TAG = table({
    button: 'button summary',
    heading: 'h1 h2 h3 h4 h5 h6',
    image: 'img',
    option: 'option',
    select: 'select',
  });
  const BY_INPUT_TYPE = table({
    button: 'button submit reset image file color',
    checkbox: 'checkbox',
    radio: 'radio',
    slider: 'range',
  });

  const HANDLERS = '[onclick], [onmousedown], [onmouseup], [ondblclick], [ng-click], [data-action*="click->"]';
  const HINTS = ['placeholder', 'aria-placeholder', 'data-placeholder', 'title'];

  const tidy = (text: string | null | undefined) => (text ? text.replace(/\s+/g, ' ').trim() : '');
  const isEditable = (node: Element | null) => (node as HTMLElement | null)?.isContentEditable === true;

  function roleOf(node: Element): Role | undefined {
    if (isTag(node, 'input')) return BY_INPUT_TYPE.get(node.type) ?? 'field';
    if (isTag(node, 'textarea') || (isEditable(node) && !isEditable(node.parentElement))) return 'field';
    const role = BY_ARIA.get(node.getAttribute('role')?.split(' ')[0] ?? '') ?? BY_TAG.get(node.localName);
    if (role) return role;
    if (node.localName === 'a' && node.hasAttribute('href')) return 'link';
    return undefined;
  }

  const isControl = (role: Role | undefined) => role !== undefined && !['text', 'heading', 'image'].includes(role);

  /** Listeners cannot be seen from here, so this goes by what tells a person that something can be clicked. */
  function looksClickable(node: Element): boolean {
    if (isTag(node, 'label') || isTag(node, 'body')) return false;
    if (node.hasAttributes() && node.matches(HANDLERS)) return true;
    if (cursorOf(node) !== 'pointer') return false;
    const parent = parentOf(node);
    return !parent || cursorOf(parent) !== 'pointer';
  }

  /** The words of a label, without what the fields inside it hold. */
  function wordsIn(node: Node): string {
    if (isText(node)) return node.data;
    if (!isElement(node) || node.matches('script, style, select') || roleOf(node) === 'field') return '';
    const shown = childrenOf(node).filter((child) => !isElement(child) || displayOf(child) !== 'none');
    const words = node.getAttribute('alt') ?? shown.map(wordsIn).join('');
    return displayOf(node) === 'inline' ? words : ` ${words} `;
  }

  /** A control's own `labels` would search the whole document, for each control. */
  const labels = new Map<Node, Map<Element | null, Element[]>>();
  function labelsOf(node: Element): Element[] {
    const root = node.getRootNode() as Document | ShadowRoot;
    if (!labels.has(root)) {
      const byControl = new Map<Element | null, Element[]>();
      for (const label of Array.from(root.querySelectorAll('label'))) {
        byControl.set(label.control, [...(byControl.get(label.control) ?? []), label]);
      }
      labels.set(root, byControl);
    }
    return labels.get(root)!.get(node) ?? [];
  }

  const named = (nodes: Node[]) => tidy(nodes.map(wordsIn).join(' '));

  /** The name that the page's author gave it, apart from its content. */
  function givenName(node: Element): string {
    const ids = node.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
    return (
      named(ids.flatMap((id) => (node.getRootNode() as Document | ShadowRoot).getElementById(id) ?? [])) ||
      tidy(node.getAttribute('aria-label')) ||
      named(labelsOf(node)) ||
      tidy(node.getAttribute('alt')) ||
      (node.localName === 'svg' ? tidy(node.querySelector('title')?.textContent) : '')
    );
  }

  /** Where the given name and the words on a control differ, both are kept, so that neither can hide what it does. */
  function nameOf(node: Element, content: string): string {
    const isInputButton = isTag(node, 'input') && ['button', 'submit', 'reset'].includes(node.type);
    const drawn = isInputButton ? tidy(node.value) || (node.type === 'button' ? '' : node.type) : content;
    const given = isTag(node, 'option') ? tidy(node.label) : givenName(node);
    if (!given) {
      return drawn || tidy(HINTS.map((hint) => node.getAttribute(hint)).find(Boolean));
    }
    const differs = /[\p{L}\p{N}]/u.test(drawn) && !given.toLowerCase().includes(drawn.toLowerCase());
    if (!differs) return given;
    return drawn.toLowerCase().includes(given.toLowerCase()) ? drawn : `${drawn} (${given})`;
  }

  return { roleOf, isControl, looksClickable, wordsIn, labelsOf, givenName, nameOf, tidy };
}
