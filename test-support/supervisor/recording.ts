// Recording on the simulated screen, where a reader's answers and their timing can be arranged.
import { createWorld, elementOf, treeOf } from './world.ts';

export const SHELL = { kind: 'shell', name: 'shell' };
export const row = (index: number) => ({ box: { x: 5, y: 2 + index * 9, width: 30, height: 8 } });
export const field = (label: string, index = 0, more = {}) =>
  elementOf('field', label, { value: '', ...row(index), ...more });

export function setUp(elements = [], others = {}, options = {}) {
  const reader = treeOf({ e: elements, ...others });
  const asked = [];
  for (const name of ['read', 'focused', 'at', 'refresh']) {
    const ask = reader[name];
    reader[name] = (window, ...rest) => (asked.push(window.id), ask(window, ...rest));
  }
  const world = createWorld({ readers: [reader], ...options });
  const { clock, screen } = world;
  let hear;
  /** Input that has been made and not heard yet. */
  const waiting = [];
  const catchUp = () => waiting.splice(0).forEach((given) => hear(given, 0));
  world.surface.listen = (listener) => ((hear = listener), { catchUp, stop: () => (hear = undefined) });
  /** From now on each answer takes this long, and tells of the moment at which it is given. */
  function slowDown(ms: number) {
    for (const name of ['read', 'focused', 'at', 'refresh']) {
      const ask = reader[name];
      reader[name] = (...given) => new Promise((resolve) => clock.after(ms, () => resolve(ask(...given))));
    }
  }
  const input = async (given, ms = 100) => (hear?.(given, 0), clock.advance(ms));
  const focus = (element) => elements.forEach((each) => (each.focused = each === element || undefined));

  const person = {
    async start(client = SHELL) {
      const outcome = world.record({ client, goal: 'Record' }).then(
        (result) => ({ result }),
        (error) => ({ result: error }),
      );
      await world.answer(true);
      await clock.advance(300);
      return { outcome };
    },
    async click(element, effect = () => focus(element)) {
      const at = (screen.pointer = { x: element.box.x + 3, y: element.box.y + 3 });
      await clock.advance(200);
      screen.front = screen.windows.find(({ bounds }) => at.x >= bounds.x && at.x < bounds.x + bounds.width).id;
      await input({ kind: 'button', button: 'left', down: true, at, modifiers: [] }, 50);
      effect();
      await input({ kind: 'button', button: 'left', down: false, at, modifiers: [] }, 500);
    },
    async type(element, text: string) {
      for (const character of text) {
        if (element && !element.password) element.value += character;
        await input({ kind: 'character' });
      }
    },
    press: (key: string, modifiers = [], effect = () => {}) => (effect(), input({ kind: 'key', key, modifiers }, 300)),
    /** Records a chore from Start to Stop. */
    async show(chore: () => Promise<void>) {
      const { outcome } = await person.start();
      await chore();
      world.controls.stopRecording();
      const shown = await world.finish(outcome);
      return { ...shown, json: JSON.stringify(shown), said: shown.steps.map(({ step }) => step) };
    },
  };
  return { world, person, focus, reader, asked, waiting, slowDown, input, isListening: () => hear !== undefined };
}

export const fill = (label: string, text: string) => ({ action: 'fill', at: { text: label, role: 'field' }, text });
