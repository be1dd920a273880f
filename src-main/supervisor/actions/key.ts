// A chord, as one step or as a press and a release with other steps between.
import { isModifier, MODIFIERS, parseChord } from '../../../src-shared/protocol/keys.ts';
import { chordOf as nameOfChord, disturbanceOfChord } from '../background/disturbing.ts';
import { invalid, needsForeground, quote } from '../blocked.ts';
import { isEditing } from '../risk/recent-input.ts';
import type { Operation } from '../risk/situation.ts';
import type { Action, Behind, Planned, StepOf } from './action.ts';

/** What Shift makes of the signs of a US layout. Another layout only makes a secret harder to know again. */
const [PLAIN, SHIFTED] = ["`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?'];

export const key: Action<StepOf<'key'>> = {
  resolve: (_step, locator) => locator.keyboard(),
  operation: chordOf,

  /** One press can bring up a question that the next would answer, and a yes covers one deletion. */
  split({ step, keys }, { kind, coversWholeStep }) {
    const { repeat = 1 } = step;
    const isOneByOne = keys.includes('return') || keys.includes('space') || (kind !== 'safe' && !coversWholeStep);
    return isOneByOne && repeat > 1
      ? { now: { ...step, repeat: 1 }, rest: { ...step, repeat: repeat - 1 } }
      : { now: step };
  },

  enters: (planned) => characterOf(planned)?.repeat(planned.step.repeat ?? 1),
  async dispatch({ step, keys, window, selectsUnseen }, { keyboard, clipboard }) {
    const press = async (): Promise<void> => keyboard.up(await keyboard.down(keys, window!));
    if (selectsUnseen) await clipboard.textSelectedBy(press);
    else for (let i = 0; i < (step.repeat ?? 1); i++) await press();
  },
  mayOpenSomething: ({ keys }) =>
    keys.some(
      (name) => (isModifier(name) && name !== 'shift') || /^(return|tab|space|escape|delete|menu|f\d+)$/.test(name),
    ),
  behind: keyBehind,
};

/** Keys are addressed to the window. Where it takes none, Return and Save may have an element action. */
function keyBehind({ driver, mod }: Behind): Partial<Action<StepOf<'key'>>> {
  return {
    async reach({ keys, window, field }) {
      const chord = nameOfChord(keys, mod);
      if (isModifier(keys.at(-1)!)) throw needsForeground('A modifier alone is for the real keyboard.');
      if (await driver.awaitLeave(disturbanceOfChord(chord, window!, field))) return 'again';
      // A shortcut goes to the window, and is not judged as if a field had it that only stands in for the focused one.
      const isShortcut = /^(f\d+$|mod|ctrl|cmd|alt)/.test(chord) && !isEditing(chord);
      const reached = isShortcut && !field?.focused ? undefined : field;
      const hasOtherWay =
        chord === 'mod+s' || (chord === 'return' && reached) || (chord === 'escape' && driver.menuOf(window!));
      if (!hasOtherWay) await driver.requireKeys(window!, reached);
      return { field: reached };
    },
    async dispatch(act, drivers, dispatching) {
      const [chord, window, { field }] = [nameOfChord(act.keys, mod), act.window!, act];
      if (chord === 'escape' && driver.menuOf(window)) return driver.closeMenu();
      const awaitEffect = await driver.watchForEffect(
        window,
        quote(act.step.key),
        disturbanceOfChord(chord, window, field),
      );
      const takesKeys = await driver.takesKeys(window, field);
      if (!takesKeys && chord === 'mod+s' && (await driver.act(window, { kind: 'save' }))) return awaitEffect();
      if (!takesKeys && chord === 'return' && field && (await driver.pressReturnIn(window, field)))
        return awaitEffect();
      await driver.requireKeys(window, field);
      await key.dispatch!(act, drivers, dispatching);
      return awaitEffect();
    },
  };
}

export const keydown: Action<StepOf<'keydown'>> = {
  heldAfter: ({ keys, held }) => ({ ...held, keys: [...new Set([...held.keys, ...keys])] }),
  resolve: (_step, locator) => locator.keyboard(),
  operation: chordOf,
  enters: characterOf,
  dispatch: async ({ keys, window }, { keyboard }) => void (await keyboard.down(keys, window!)),
};

export const keyup: Action<StepOf<'keyup'>> = {
  check({ keys, held }) {
    if (!keys.every((name) => held.keys.includes(name)))
      throw invalid('keyup needs a keydown earlier in the same call.');
  },
  heldAfter: ({ keys, held }) => ({ ...held, keys: held.keys.filter((name) => !keys.includes(name)) }),
  // It enters nothing, but names the character that its keydown did.
  enters: (planned) => characterOf(planned) && '',
  dispatch: ({ keys }, { keyboard }) => keyboard.up(keys),
};

function chordOf({ keys, held }: Planned): Operation | undefined {
  const down = [...held.keys, ...keys];
  const last = down.findLast((name) => !isModifier(name));
  return last === undefined
    ? undefined
    : { kind: 'chord', modifiers: MODIFIERS.filter((name) => down.includes(name)), key: last };
}

/** The character that a key enters, if it is no shortcut. */
function characterOf({
  step,
  held,
}: Pick<Planned<StepOf<'key' | 'keydown' | 'keyup'>>, 'step' | 'held'>): string | undefined {
  const down = [...held.keys.filter(isModifier), ...(parseChord(step.key, 'ctrl') ?? [])];
  const last = down.at(-1) === 'space' ? ' ' : down.at(-1);
  if (last?.length !== 1 || down.some((name) => isModifier(name) && name !== 'shift')) return undefined;
  if (down.includes('shift')) return SHIFTED[PLAIN.indexOf(last)] ?? last.toUpperCase();
  return /^[a-z]$/.test(last) ? step.key.trim().at(-1) : last;
}
