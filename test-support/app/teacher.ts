// The simulated person as they show a chore: with real keys, an input method for Korean, and at a quick person's pace.
import { setTimeout as sleep } from 'node:timers/promises';
import { contains, type Point } from '../../src-shared/geometry.ts';
import { until } from '../desktop/desktop.ts';
import type { Person } from '../desktop/person.ts';
import type { Agent } from './agent.ts';
import type { App } from './app.ts';

const PACE_MS = { rest: 250, hold: 80, key: 110, next: 400 };

/** The keys of the two-set Korean layout, in Unicode's order of first, middle and last letters. */
const FIRST = 'r R s e E f a q Q t T d w W c z x v g'.split(' ');
const MIDDLE = 'k o i O j p u P h hk ho hl y n nj np nl b m ml l'.split(' ');
const LAST = ' r R rt s sw sg e f fr fa fq ft fx fv fg a q qt t T d w c z x v g'.split(' ');
const SIGNS = {
  ' ': 'space',
  '\n': 'Return',
  '\t': 'Tab',
  '=': 'equal',
  '.': 'period',
  ',': 'comma',
  '-': 'minus',
  '/': 'slash',
  ';': 'semicolon',
  "'": 'apostrophe',
  '[': 'bracketleft',
  ']': 'bracketright',
};
/** Each sign, and the key that gives it with Shift. */
const SHIFTED = Object.fromEntries(
  '!1 @2 #3 $4 %5 ^6 &7 *8 (9 )0 _- += :; "\' ?/ >.'.split(' ').map((pair) => [...pair]),
);

function keysOfSyllable(syllable: string) {
  const index = syllable.charCodeAt(0) - 0xac00;
  return FIRST[Math.floor(index / 588)] + MIDDLE[Math.floor(index / 28) % 21] + LAST[index % 28];
}

export class Teacher {
  /** Each text that they have typed, up to a Tab or a Return. */
  readonly typed: string[] = [];
  readonly #person: Person;
  readonly #eyes: Agent;
  readonly #app: App | undefined;
  #isHangul = false;

  /**
   * `eyes` is a client that may view. It stands for the person's own, and only finds where a label is.
   * With an `app`, they drag its recording sign away from what they want to press.
   */
  constructor(person: Person, eyes: Agent, app?: App) {
    this.#app = app;
    this.#person = person;
    this.#eyes = eyes;
  }

  /** What the person sees, as text. */
  async read() {
    return (await this.#eyes.look({ mode: 'text' })).text;
  }

  find(label: string, role?: string, nth = 1) {
    return until(`the label ${label}`, async () => {
      const { matches = [] } = await this.#eyes.look({ find: label, mode: 'text' });
      const at = matches.filter((match) => match.at && (!role || match.role === role))[nth - 1]?.at;
      return at && { x: at[0], y: at[1] };
    }) as Promise<Point>;
  }

  async pointAt(where: string | Point, role?: string) {
    const point = typeof where === 'string' ? await this.find(where, role) : where;
    const sign = this.#person.held().buttons.length === 0 && (await this.#app?.bounds('recording'));
    if (sign && contains(sign, point)) {
      const grip = { x: sign.x + 150, y: sign.y + 20 };
      await new Teacher(this.#person, this.#eyes).drag(grip, { ...grip, y: grip.y > 400 ? 30 : 750 });
    }
    this.#person.glideTo(point);
    await sleep(PACE_MS.rest);
  }

  async click(where: string | Point, role?: string, { button = 1, count = 1 } = {}) {
    await this.pointAt(where, role);
    for (let done = 0; done < count; done++) {
      this.#person.buttonDown(button);
      await sleep(PACE_MS.hold);
      this.#person.buttonUp(button);
    }
    await sleep(PACE_MS.next);
  }

  async drag(from: string | Point, to: string | Point) {
    const end = typeof to === 'string' ? await this.find(to) : to;
    await this.pointAt(from);
    this.#person.buttonDown();
    await this.#person.fidget(PACE_MS.rest);
    await this.pointAt(end);
    await this.#person.fidget(PACE_MS.rest);
    this.#person.buttonUp();
    await sleep(PACE_MS.next);
  }

  /** Turns the wheel over a place, downwards unless `notches` is negative. */
  async scroll(where: string | Point, notches: number) {
    await this.pointAt(where);
    for (let done = 0; done < Math.abs(notches); done++) {
      this.#person.turnWheel(notches < 0 ? 'up' : 'down');
      await sleep(PACE_MS.hold);
    }
    await sleep(PACE_MS.next);
  }

  async holding(key: string, work: () => Promise<void>) {
    this.#person.keyDown(key);
    await work();
    this.#person.keyUp(key);
  }

  async press(...keys: string[]) {
    this.#person.press(...keys);
    await sleep(PACE_MS.next);
  }

  /** A password field takes no input method, so the mode is switched before it. */
  async switchToLatin() {
    if (this.#isHangul) await this.press('Hangul');
    this.#isHangul = false;
  }

  async type(text: string) {
    this.typed.push(...text.split(/[\n\t]/).filter(Boolean));
    for (const character of text) {
      const isHangul = /[가-힣]/.test(character);
      if (/\p{L}/u.test(character) && isHangul !== this.#isHangul) {
        await this.press('Hangul');
        this.#isHangul = isHangul;
      }
      for (const key of isHangul ? keysOfSyllable(character) : character) {
        const shifted = SHIFTED[key] ?? (/[A-Z]/.test(key) && key.toLowerCase());
        this.#person.press(...(shifted ? ['Shift_L', SIGNS[shifted] ?? shifted] : [SIGNS[key] ?? key]));
        await sleep(/[\n\t]/.test(key) ? PACE_MS.next : PACE_MS.key);
      }
    }
  }
}
