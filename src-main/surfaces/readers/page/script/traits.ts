import type { ElementAction, Role } from '../../../reader.ts';
import type { Dom } from './dom.ts';
import type { PageElement } from './types.ts';

export interface Traits {
  traitsOf: (node: Element, role: Role) => Partial<PageElement>;
  /** Its text is drawn as dots. */
  isMasked: (node: Element) => boolean;
  isSecret: (node: Element) => boolean;
}

/** A control's state and value. */
export function traits({ isTag, isText, isElement, styleOf, displayOf, ancestry, focus }: Dom): Traits {
  type Found = Partial<PageElement>;
  type Part = HTMLButtonElement | HTMLInputElement | HTMLSelectElement;

  const isSubmitter = ({ type }: Part) => ['submit', 'image'].includes(type);

  const submitters = new Map<HTMLFormElement, Part | undefined>();
  /** The button that Return presses. It may lie outside the form, and need not show. */
  function submitterOf({ form }: Part): Part | undefined {
    if (form && !submitters.has(form)) {
      const parts = Array.from((form.getRootNode() as ParentNode).querySelectorAll<Part>('button, input'));
      submitters.set(
        form,
        parts.find((part) => part.form === form && isSubmitter(part)),
      );
    }
    return form ? submitters.get(form) : undefined;
  }

  const submitter = focus && isTag(focus, 'input') ? submitterOf(focus) : undefined;

  const isMasked = (node: Element) => !['', 'none'].includes(styleOf(node).getPropertyValue('-webkit-text-security'));

  const isSecret = (node: Element) =>
    (isTag(node, 'input') && node.type === 'password') ||
    /password|one-time-code/i.test(node.getAttribute('autocomplete') ?? '') ||
    isMasked(node);

  /** Return in a search field is taken to be harmless, so a field counts only on clear signs. */
  function isSearch(node: Element): boolean {
    if (node.matches('input[type=search i], [role=searchbox], [enterkeyhint=search i]')) return true;
    if (ancestry(node).some((outer) => outer.matches('search, [role=search]'))) return true;
    const isQuery = isTag(node, 'input') && /^(q|query|search|keywords?)$/i.test(node.name);
    return isQuery && node.form?.matches(':not([method]), [method=get i]') === true;
  }

  /** `innerText` puts a blank line between paragraphs, where the person pressed Return once. */
  function editorText(editor: Element): string {
    const lines: string[] = [];
    let line: string | undefined;
    const endLine = () => {
      if (line !== undefined) lines.push(line);
      line = undefined;
    };
    const visit = (node: Node) => {
      if (isText(node)) {
        const isIndent = node.data.includes('\n') && !node.data.trim();
        if (!isIndent || styleOf(node.parentElement!).whiteSpace.startsWith('pre')) line = (line ?? '') + node.data;
      } else if (isElement(node) && displayOf(node) !== 'none') {
        if (isTag(node, 'br')) line ??= '';
        const breaks = isTag(node, 'br') || !displayOf(node).startsWith('inline');
        if (breaks) endLine();
        node.childNodes.forEach(visit);
        if (breaks) endLine();
      }
    };
    visit(editor);
    endLine();
    return lines.join('\n').replaceAll('\u00a0', ' ');
  }

  function ofField(node: Element): Found {
    const native = isTag(node, 'input') || isTag(node, 'textarea') ? node : undefined;
    return {
      ...(isSecret(node) ? { password: true } : { value: native ? native.value : editorText(node) }),
      ...((native?.readOnly || node.ariaReadOnly === 'true') && { readOnly: true }),
      ...(!isTag(node, 'input') && node.ariaMultiLine !== 'false' && { multiline: true }),
      ...(isSearch(node) && { search: true }),
    };
  }

  function checkedOf(node: Element, role: Role): boolean | undefined {
    if (isTag(node, 'input') && (role === 'checkbox' || role === 'radio')) return node.checked;
    if (isTag(node, 'option')) return node.selected;
    const said = node.ariaChecked ?? node.ariaPressed ?? node.ariaSelected;
    return said ? said === 'true' : undefined;
  }

  function expandedOf(node: Element): boolean | undefined {
    if (node.localName === 'summary') return node.parentElement?.hasAttribute('open');
    return node.ariaExpanded ? node.ariaExpanded === 'true' : undefined;
  }

  function choiceOf(node: Element, role: Role): string | undefined {
    if (isTag(node, 'select')) return Array.from(node.selectedOptions, (option) => option.label).join(', ');
    if (role !== 'slider') return undefined;
    return node.ariaValueText ?? node.ariaValueNow ?? (isTag(node, 'input') ? node.value : undefined);
  }

  /** A form that is sent with GET only asks for a page. Attributes are read, since a field can shadow a form's property. */
  function submitsOf(form: HTMLFormElement, button: Part | undefined): PageElement['submits'] {
    const method = button?.getAttribute('formmethod') ?? form.getAttribute('method');
    const purpose = purposeOf(form);
    if (purpose === 'pay') return 'pay';
    return method?.toLowerCase() === 'post' && purpose !== 'search' ? 'send' : undefined;
  }

  function ofFormPart(node: Element): Found {
    if (!(isTag(node, 'input') || isTag(node, 'button') || isTag(node, 'select')) || !node.form) return {};
    if (isSubmitter(node)) return { submits: submitsOf(node.form, node) };
    if (['button', 'reset', 'file'].includes(node.type)) return {};
    return { returnSubmits: submitsOf(node.form, submitterOf(node)) };
  }

  const purposes = new Map<Element, 'pay' | 'search' | undefined>();
  function purposeOf(form: HTMLFormElement): 'pay' | 'search' | undefined {
    if (!purposes.has(form)) {
      const fields = Array.from(form.querySelectorAll('input, textarea')).filter(
        (field) => !field.matches('[type=hidden i], [type=submit i]'),
      );
      const hasCard = fields.some((field) => field.matches('[autocomplete*=cc- i]'));
      purposes.set(form, hasCard ? 'pay' : fields.length > 0 && fields.every(isSearch) ? 'search' : undefined);
    }
    return purposes.get(form);
  }

  function hasPopup(node: Element, role: Role): boolean {
    if (isTag(node, 'select')) return !node.multiple && node.size <= 1;
    const said = node.getAttribute('aria-haspopup');
    if (said) return said !== 'false';
    // The browser ignores these attributes on a button that submits a form.
    const opens = isTag(node, 'button') && !(node.form && isSubmitter(node));
    return role === 'select' || (opens && node.matches('[popovertarget], [commandfor][command^=show-]'));
  }

  function hrefOf(node: Element): string | undefined {
    const LONGEST = 2_000;
    const given = node.localName === 'a' ? node.getAttribute('href') : null;
    return given === null
      ? undefined
      : (isTag(node, 'a') && typeof node.href === 'string' ? node.href : given).slice(0, LONGEST);
  }

  function actionsOf(node: Element, role: Role, { disabled, readOnly }: Found): ElementAction['kind'][] {
    const type = isTag(node, 'input') ? node.type : undefined;
    // The browser opens its pickers only for real input.
    if (disabled || readOnly || type === 'file' || type === 'color') return [];
    if (isTag(node, 'select')) return ['setText'];
    if (isTag(node, 'option')) return ['select'];
    if (role === 'slider') return type ? ['setValue'] : [];
    if (type === 'number') return ['setText', 'setValue'];
    if (role === 'field')
      return type || isTag(node, 'textarea') || (node as HTMLElement).isContentEditable ? ['setText'] : [];
    return ['option', 'tab', 'radio'].includes(role) ? ['press', 'select'] : ['press'];
  }

  function traitsOf(node: Element, role: Role): Found {
    const found: Found = {
      checked: checkedOf(node, role),
      expanded: expandedOf(node),
      ...ofFormPart(node),
      value: choiceOf(node, role),
      focused: node === focus || undefined,
      isDefault: node === submitter || undefined,
      disabled: node.matches(':disabled, [aria-disabled=true]') || undefined,
      selected: (isTag(node, 'option') ? node.selected : node.ariaSelected === 'true') || undefined,
      hasPopup: hasPopup(node, role) || undefined,
      href: hrefOf(node),
      ...(role === 'field' && ofField(node)),
    };
    found.can = [...actionsOf(node, role, found), 'scrollTo'];
    return found;
  }

  return { traitsOf, isMasked, isSecret };
}
