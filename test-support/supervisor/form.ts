// A simulated form for playing recipes: its fields take keys, and its buttons do what a test says.
import { contains } from '../../src-shared/geometry.ts';
import { createWorld, elementOf, treeOf } from './world.ts';

/** The box of the nth line of the window. */
export const lineAt = (nth: number) => ({ box: { x: 2, y: nth * 6, width: 30, height: 5 } });

/** `buttons` maps each label to what a click on it does. Its Send posts the fields into `sent`. */
export function createForm(labels: string[], buttons: Record<string, () => void> = {}, extra = {}) {
  const fields = labels.map((label, nth) => elementOf('field', label, { value: '', ...lineAt(nth) }));
  const sent: string[][] = [];
  const actions = {
    Send() {
      sent.push(fields.map(({ value }) => value));
      for (const field of fields) field.value = '';
    },
    ...buttons,
  };
  const elements = [
    ...fields,
    ...Object.keys(actions).map((label, nth) => elementOf('button', label, lineAt(labels.length + nth))),
  ];
  const page = { url: 'https://shop.example/order' };
  const tree = treeOf({ e: elements });
  function withForm(element) {
    const form = { fields: fields.map(({ text, value }) => ({ label: text, value })), hidden: 0 };
    return element && { ...element, form };
  }
  const reader = {
    ...tree,
    source: 'page',
    read: async (window) => ({ ...(await tree.read(window)), url: page.url }),
    at: async (window, point) => withForm(await tree.at(window, point)),
  };
  const world = createWorld({ readers: [reader], ...extra });
  const form = { world, fields, elements, sent, page, onInput: (_what: string): unknown => undefined };
  world.screen.hook = (what: string) => {
    const focused = fields.find((field) => field.focused);
    if (what.startsWith('type ') && focused) focused.value += what.slice(5);
    const pressed = what === 'up left' && elements.find(({ box }) => contains(box, world.screen.pointer));
    if (pressed) for (const field of fields) field.focused = field === pressed || undefined;
    if (pressed) actions[pressed.text]?.();
    return form.onInput(what);
  };
  return form;
}
