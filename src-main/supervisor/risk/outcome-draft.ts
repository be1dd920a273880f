// The values that a form, a mail or a composer holds, by the structure around the control that sends them.
import type { Outcome } from '../../../src-shared/events.ts';
import type { Container, Element, Reading } from '../../surfaces/reader.ts';
import { namesSecret } from '../redaction/secret-names.ts';
import { ancestorsOf, cardOf, closest, isInside, isProse, isSameNode, withoutButtonWords } from '../screen/tree.ts';
import { isInRow } from './dialog.ts';
import { says } from './wording.ts';

type Field = NonNullable<Outcome['fields']>[number];

const RECIPIENTS = /^(to|b?cc|reply-to|recipients?|받는 ?(사람|이)|(숨은 ?)?참조|수신자?)(?![\p{L}\d])/iu;
const ADDRESS = /^([^<>@]*<\S+@\S+>|\S+@\S+)$/;
const REMOVES = /^(remove|delete|clear|close)\b|(삭제|제거|지우기)$|^[^\p{L}\p{N}]*$|^x$/iu;
const ATTACHMENTS = /attachments?|첨부( ?파일)?/i;
const FILE_NAME = /^[^@]*[^\s@] ?\.[a-z][a-z\d]{0,4}(?![\w.@/])/i;
const FILE_COUNT = /^\d+ files\b|파일 \d+개|\d+개 파일/;
const FILE_SIZE = /\d ?([kmg]i?b?|b|bytes?|바이트)(?![\p{L}\d])/iu;
/** In a field's value, this stands for something that is no text, such as a recipient's pill. */
const OBJECT = '\ufffc';

/** `typedInto` is left out, since its text is about to change and is shown apart. */
export function draftIn(reading: Reading, control: Element | undefined, typedInto?: Element): Outcome | undefined {
  const scope = control && scopeOf(control, reading.elements);
  const holder = scope ?? (control && ancestorsOf(control).findLast(({ role }) => role === 'document'));
  const elements = withoutButtonWords(reading.elements.filter((element) => !holder || isInside(element, holder)));
  const form = scope?.role === 'form' || control?.submits || control?.returnSubmits ? control?.form : undefined;

  // A form's own list has what is not drawn, and lacks the pills, editors and attachments that a script sends.
  const listed = (form?.fields ?? []).filter(({ value }) => value !== '').map(({ label, value }) => ({ label, value }));
  const own = listed.findIndex(({ value }) => typedInto && value !== undefined && value === typedInto.value);
  const drawn = elements.flatMap((element, index) => {
    if (element.role !== 'field') return form ? [] : choiceOf(element, elements, scope !== undefined);
    const isTypedInto = typedInto !== undefined && isSameNode(element, typedInto);
    return entryOf(isTypedInto ? { ...element, value: '' } : element, elements.slice(0, index), scope?.role === 'form');
  });
  const others = [...drawn, ...bodyIn(elements, control), ...attachmentsIn(elements, scope !== undefined)];
  const fields = [
    ...listed.filter((_, index) => index !== own),
    ...others.filter(({ value }) => !listed.some((field) => field.value === value)),
  ];
  const isPartial = form ? form.hidden > 0 : reading.cut || lacksSome(fields, elements);
  // A password may be revealed, and a card's code is in a plain field.
  const shown = fields.map((field) => (namesSecret(field.label) ? { label: field.label } : field));
  return shown.length > 0 ? { fields: shown, ...(isPartial && { isPartial: true }) } : undefined;
}

const isSubject = ({ role, text }: Element): boolean => role === 'field' && says('subjects', text);

/** A mail may have recipients that the tree leaves out, and a field or a caption may count more than it lists. */
function lacksSome(fields: Field[], elements: Element[]): boolean {
  const values = fields.map(({ value = '' }) => value);
  const counted = (pattern: RegExp): number =>
    elements.reduce((sum, { text }) => sum + Number(pattern.exec(text)?.[1] ?? 0), 0);
  const files = values.filter((value) => FILE_NAME.test(value)).length;
  return (
    (elements.some(isSubject) &&
      elements.some(({ role, value }) => role === 'select' && value?.includes('@')) &&
      !fields.some(({ label }) => RECIPIENTS.test(label))) ||
    values.some((value) => value.includes(OBJECT)) ||
    counted(/^\S+ with (\d+) addresses/) > values.join().split('@').length - 1 ||
    counted(/(\d+) attachments/i) > files
  );
}

/** A form that has no button may be only the head of a mail. Of many composers, each has its own button. */
function scopeOf(control: Element, elements: Element[]): Container | undefined {
  const form = closest(control, 'form');
  const isWhole =
    control.role === 'button' ||
    !!control.returnSubmits ||
    elements.some((element) => form && element.isDefault && isInside(element, form));
  if (form && isWhole) return form;
  const card = control.role === 'button' ? cardOf(control, elements) : undefined;
  const holdsField = (box: Container): boolean => elements.some((each) => each.role === 'field' && isInside(each, box));
  return [closest(control, 'dialog'), card].find((box) => box && holdsField(box));
}

function entryOf(field: Element, before: Element[], isInForm: boolean): Field[] {
  const { text, value = '', password, disabled, readOnly, search } = field;
  if (disabled || (!isInForm && (readOnly || search || says('searches', text)))) return [];
  if (password) return [{ label: text }];
  const { label = text, pills = [] } = field.multiline ? {} : pillsOf(field, before);
  const whole = [...pills, value].filter((part) => part.trim()).join(', ');
  return whole ? [{ label, value: whole }] : [];
}

/** Recipients stand between their label and a field that stays empty. */
function pillsOf(field: Element, before: Element[]): { label?: string; pills?: string[] } {
  const run = before.slice(before.findLastIndex(({ role }) => role === 'field' || role === 'select') + 1);
  const words = run.filter(({ text }) => (text.includes('@') ? !/^(remove|delete) /i.test(text) : !REMOVES.test(text)));
  const named = RECIPIENTS.exec(field.text)?.[0];
  const start = words.findLastIndex(({ text }) => {
    const label = text.replace(/:$/, '');
    return field.text ? field.text.startsWith(label) : RECIPIENTS.exec(label)?.[0] === label;
  });
  // Without a label in sight, the pills are those in the field's own row or box.
  const { parent } = field;
  const isOwnBox = parent?.role === 'group' && !before.some((each) => each.role === 'field' && isInside(each, parent));
  const pills = words
    .slice(start + 1)
    .filter((each) => start >= 0 || isInRow(each.box, field.box) || (isOwnBox && isInside(each, parent)))
    .map(({ text }) => (named && text.startsWith(`${named} `) ? text.slice(named.length + 1) : text))
    .filter((text) => RECIPIENTS.exec(text)?.[0] !== text.replace(/:$/, ''));
  const label = words[start]?.text ?? named;
  const isForRecipients =
    RECIPIENTS.test(label ?? '') || (pills.length > 0 && pills.every((pill) => ADDRESS.test(pill)));
  return isForRecipients ? { label, pills: [...new Set(pills)] } : {};
}

/** Outside a form or a dialog, only the sender's address is known to belong to what is sent. */
function choiceOf(element: Element, elements: Element[], isEnclosed: boolean): Field[] {
  const { role, text, value, checked, selected, disabled, parent } = element;
  if (disabled) return [];
  if (role === 'select' && value?.includes('@')) return [{ label: text, value }];
  if (!isEnclosed || closest(element, 'toolbar')) return [];
  if ((role === 'select' || role === 'slider') && value) return [{ label: text, value }];
  const isTicked = (role === 'checkbox' || role === 'radio') && checked;
  const isPicked =
    role === 'option' && selected && !elements.some((each) => each.role === 'select' && each.value === text);
  const group = parent && parent.role !== 'form' && parent.role !== 'dialog' ? parent.text : '';
  if (isTicked || isPicked) return [{ label: group || '✓', value: text }];
  // A browser names a file field's button after its label and the chosen file.
  const [, label, file] = (role === 'button' && /^(.*?)(?::| ?\S+…) (.+)$/.exec(text)) || [];
  return file && (FILE_NAME.test(file) || FILE_COUNT.test(file)) ? [{ label: label || '📎', value: file }] : [];
}

/** A mail's body may be a page of its own, which no tree calls a field. */
function bodyIn(elements: Element[], control: Element | undefined): Field[] {
  const subject = elements.findIndex(isSubject);
  const below = subject < 0 ? [] : elements.slice(subject);
  if (
    below.some(({ multiline }) => multiline) ||
    (control && closest(control, 'document') && closest(below[0] ?? control, 'document'))
  )
    return [];
  const lines = below.filter((element) => isProse(element) && closest(element, 'document'));
  const label = lines[0] && closest(lines[0], 'document')!.text;
  return label === undefined ? [] : [{ label, value: lines.map(({ text }) => text).join('\n') }];
}

/** A file's name counts where it has a size, a button that removes it, or a caption that says what it is. */
function attachmentsIn(elements: Element[], isEnclosed: boolean): Field[] {
  const first = elements.findIndex(({ role, search }) => role === 'field' && !search);
  const isDraft = isEnclosed || elements.some(({ multiline, text }) => multiline || says('subjects', text));
  const near =
    first < 0 || !isDraft ? [] : elements.slice(isEnclosed ? 0 : first).filter(({ role }) => role !== 'field');
  const caption = near.find(({ text }) => ATTACHMENTS.test(text) && /\d/.test(text) && !FILE_NAME.test(text));
  const names = near.filter((element, index) => {
    const next = near[index + 1];
    const isCaptioned = [element, ...ancestorsOf(element).slice(0, 2)].some(({ text }) => ATTACHMENTS.test(text));
    const isRemovable = next?.role === 'button' && REMOVES.test(next.text) && isInRow(next.box, element.box);
    const hasSize =
      FILE_SIZE.test(element.text) || (!!next && isInRow(next.box, element.box) && FILE_SIZE.test(next.text));
    const isName = FILE_NAME.test(element.text) && !(element.role === 'button' && REMOVES.test(element.text));
    return isName && (isCaptioned || isRemovable || hasSize);
  });
  // A folded list still says how many it holds.
  const values = (names.length > 0 ? names : caption ? [caption] : []).map(({ text }) =>
    text.replace(/ (?=\.\w+\b)/, ''),
  );
  return [...new Set(values)].map((value) => ({ label: ATTACHMENTS.exec(caption?.text ?? '')?.[0] ?? '📎', value }));
}
