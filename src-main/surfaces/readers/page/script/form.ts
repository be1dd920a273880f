import type { FormValues } from '../../../reader.ts';
import type { Tools } from './tools.ts';

/**
 * What the form of a control holds. FormData would tell the page that it is being sent, so the fields are read one by
 * one. A field with no name counts too, since a script may send it.
 */
export function formValues(tools: Tools, control: Element, longest: number): FormValues | undefined {
  const { isTag } = tools;
  const isPart =
    isTag(control, 'input') || isTag(control, 'button') || isTag(control, 'select') || isTag(control, 'textarea');
  const form = isPart ? control.form : control.closest('form');
  if (!form) return undefined;
  // A field can shadow any property of its form.
  const parts = Reflect.get(HTMLFormElement.prototype, 'elements', form) as HTMLFormControlsCollection;
  const values: FormValues = { fields: [], hidden: 0 };

  function add(part: Element, value: string | undefined, label = tools.nameOf(part, '')): void {
    values.fields.push({
      label: label || (part.getAttribute('name') ?? ''),
      ...(value === undefined ? { password: true } : { value: value.slice(0, longest) }),
    });
  }

  function addInput(part: HTMLInputElement): void {
    if (part.type === 'hidden') values.hidden++;
    else if (part.type === 'file') for (const { name } of Array.from(part.files ?? [])) add(part, name);
    else if (part.type === 'checkbox' || part.type === 'radio') {
      const legend = part.closest('fieldset')?.querySelector('legend');
      const group = legend ? tools.tidy(tools.wordsIn(legend)) : '';
      if (part.checked) add(part, tools.nameOf(part, '') || part.value, group);
    } else if (!['submit', 'image', 'button', 'reset'].includes(part.type)) {
      add(part, tools.isSecret(part) ? undefined : part.value);
    }
  }

  for (const part of Array.from(parts)) {
    if (part.matches(':disabled, button, fieldset, output, object')) continue;
    if (isTag(part, 'input')) addInput(part);
    else if (isTag(part, 'textarea')) add(part, tools.isSecret(part) ? undefined : part.value);
    else if (isTag(part, 'select')) for (const { label } of Array.from(part.selectedOptions)) add(part, label);
    // A custom element keeps its value to itself.
    else values.hidden++;
  }
  return values;
}
