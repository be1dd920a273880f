// A simulated screen, clock and person, for testing the supervisor's rules under interleavings and faults that a real
// display cannot be made to give. What real input does is tested in e2e/.
import { identityOf } from '../../src-shared/allowances.ts';
import { ARM_MS } from '../../src-shared/events.ts';
import { contains } from '../../src-shared/geometry.ts';
import { blank } from '../../src-main/vision/bitmap.ts';
import { createSupervisor } from '../../src-main/supervisor/supervisor.ts';

const OWN_PID = 1;

export class ManualClock {
  time = 1_000_000;
  #timers = new Set<{ at: number; callback: () => void }>();

  now = () => this.time;
  date = () => this.time;
  breathe = () => Promise.resolve();
  after = (ms: number, callback: () => void) => {
    const timer = { at: this.time + ms, callback };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  };

  async advance(ms: number) {
    const end = this.time + ms;
    for (;;) {
      await new Promise(setImmediate);
      const [next] = [...this.#timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
      if (!next) break;
      this.#timers.delete(next);
      this.time = Math.max(this.time, next.at);
      next.callback();
    }
    this.time = end;
  }
}

export const windowOf = (id: string, app: string, x: number, pid: number, kind = 'normal') => ({
  id,
  app,
  title: `${app} window`,
  pid,
  kind,
  bounds: { x, y: 0, width: 40, height: 60 },
});

/**
 * An accessibility tree that gives the elements listed under a window's id, as they are at the time. Each shows whole,
 * unless it is `offscreen`.
 */
export function treeOf(elements) {
  const refs = new Map();
  function described(element) {
    if (!refs.has(element)) refs.set(element, `node ${refs.size}`);
    const { offscreen, ...rest } = element;
    return { ref: refs.get(element), visible: offscreen ? undefined : element.box, ...rest };
  }
  const all = ({ id }) => structuredClone((elements[id] ?? []).map(described));
  return {
    source: 'tree',
    read: async (window) => ({ elements: all(window) }),
    focused: async (window) => all(window).find(({ focused }) => focused),
    at: async (window, point) => all(window).find(({ box }) => contains(box, point)),
    refresh: async (window, ref) => all(window).find((element) => element.ref === ref),
    act: async () => false,
  };
}

export const elementOf = (role: string, text: string, more = {}) => ({
  role,
  text,
  box: { x: 5, y: 5, width: 30, height: 10 },
  ...more,
});

function isLastStretch(first: string, second = '') {
  const [from, to] = [first, second].map((what) => /^move (-?\d+),(.*)/.exec(what));
  return from && to && from[2] === to[2] && Math.abs(from[1] - to[1]) === 2;
}

export function createWorld(extra = {}) {
  const clock = new ManualClock();
  const screen = {
    displays: [{ id: 'main', bounds: { x: 0, y: 0, width: 120, height: 60 } }],
    /** Pixels per point. */
    scale: 1,
    windows: [
      windowOf('e', 'Editor', 0, 10),
      windowOf('b', 'Browser', 40, 20),
      windowOf('c', 'Chaperone', 80, OWN_PID),
    ],
    front: 'e',
    pointer: { x: 5, y: 5 },
    health: { locked: false, limits: [] },
    person: { count: 0, at: -Infinity, known: true },
    presses: {
      key: { count: 0, at: -Infinity },
      click: { count: 0, at: -Infinity },
      switch: { count: 0, at: -Infinity },
    },
    menuOpen: false,
    isAnswering: true,
    held: new Set(),
    /** Every capture and input, in order. */
    log: [],
    /** Runs with each capture and input. It may throw or hang, as a system can. */
    hook: (_what: string): unknown => undefined,
  };
  const act = async (what: string, effect = () => {}) => {
    screen.log.push(what);
    const hooked = screen.hook(what);
    effect();
    await hooked;
  };
  const toggle = (name: string, down: boolean) =>
    act(`${down ? 'down' : 'up'} ${name}`, () => void screen.held[down ? 'add' : 'delete'](name));
  const capture = async ({ width, height }) => {
    await act('capture');
    return blank({ width: width * screen.scale, height: height * screen.scale }, 0xff_ff_ff);
  };
  const windowAt = (point) => screen.windows.find(({ bounds }) => contains(bounds, point));

  const surface = {
    kind: 'desktop',
    mod: 'ctrl',
    presence: {
      read: async () =>
        screen.person.known
          ? { count: screen.person.count, quietMs: clock.time - screen.person.at, holding: false }
          : undefined,
    },
    health: async () => screen.health,
    displays: async () => screen.displays,
    windows: async () => [...screen.windows],
    front: async () => screen.windows.find(({ id }) => id === screen.front),
    windowAt: async (point) => windowAt(point),
    capture,
    captureWindow: ({ bounds }, _signal, part) => capture(part ?? bounds),
    pointer: async () => screen.pointer,
    move: (to) => act(`move ${to.x},${to.y}`, () => (screen.pointer = to)),
    button: async (button, down) => {
      await toggle(button, down);
      if (down) screen.front = windowAt(screen.pointer)?.id;
    },
    scroll: (direction) => act(`scroll ${direction}`),
    hasKey: (key) => key !== 'f24',
    key: toggle,
    async type(text, typing) {
      for (const char of text) {
        await typing.check();
        await act(`type ${char}`);
        typing.sent(1);
      }
    },
    drain: async () => screen.isAnswering,
    focus: ({ id }) => act(`focus ${id}`, () => (screen.front = id)),
    openApp: (name) => act(`open ${name}`).then(() => false),
    openUrl: (url) => act(`open ${url}`),
  };
  const own = {
    pid: OWN_PID,
    shortcuts: () => ['ctrl+alt+escape'],
    trayIcon: () => undefined,
    menuOpen: () => screen.menuOpen,
    showsRecording: () => true,
    stepAside: async () => false,
    inStep: async () => {},
  };
  const ocr = { read: async () => ({ lines: [], unread: [], limits: [] }), warm: () => {} };
  const imaging = { encode: (_bitmap, size) => ({ mimeType: 'image/jpeg', data: btoa(JSON.stringify(size)) }) };
  const remembered = new Set();
  const { door, controls, ...supervisor } = createSupervisor({
    surface,
    readers: [],
    ocr,
    own: () => own,
    remembered: { has: (each) => remembered.has(identityOf(each)), add: (each) => remembered.add(identityOf(each)) },
    privateApps: () => [],
    recordProblem: () => undefined,
    settingsProblem: () => undefined,
    imaging,
    clock,
    ...extra,
  });
  const events = [];
  controls.subscribe((event) => events.push(event));

  const world = {
    clock,
    screen,
    surface,
    own,
    remembered,
    ...supervisor,
    door,
    controls,
    events,
    prompt: () => controls.status().prompt,
    /** The last stretch of a move, from two points beside its target, is left out. */
    input: () =>
      screen.log.filter((what) => what !== 'capture').filter((what, at, all) => !isLastStretch(what, all[at + 1])),
    touch: () => Object.assign(screen.person, { count: screen.person.count + 1, at: clock.time }),

    /** From now on the surface tells the person's keys and clicks, at the cost of a timer that never rests. */
    tellPresses() {
      const told = ([kind, { count, at }]) => [kind, { count, agoMs: clock.time - at }];
      surface.presence.presses = async () => Object.fromEntries(Object.entries(screen.presses).map(told));
      return world;
    },

    press(kind: 'key' | 'click' | 'switch') {
      screen.presses[kind] = { count: screen.presses[kind].count + 1, at: clock.time };
      world.touch();
    },

    /** Answers the open prompt as a person would: once it has armed, and with the mouse. */
    async answer(yes: boolean, chosen = {}) {
      await clock.advance(ARM_MS);
      world.touch();
      controls.answer(world.prompt().id, yes, chosen);
    },

    /** Lets time pass until the call has its result. */
    async finish(call) {
      let reply;
      void call.then((value) => (reply = value));
      for (let waited = 0; reply === undefined; waited += 500) {
        if (waited > 60_000) throw new Error(`The call is still waiting. Prompt: ${world.prompt()?.kind}`);
        await clock.advance(waited === 0 ? 0 : 500);
      }
      return reply.result;
    },

    /** A client that keeps its latest frame id, as a model would. */
    client(name = 'agent', token = undefined) {
      const session = door.connect({ kind: 'mcp', name }, token);
      const keep = (reply) => {
        client.frameId = reply.result.frameId ?? client.frameId;
        return reply;
      };
      const never = new AbortController().signal;
      const client = {
        session,
        frameId: 'none',
        look: (input = {}, signal = never) => session.look(input, signal).then(keep),
        do: (steps, signal = never) => session.do({ frameId: client.frameId, steps }, signal).then(keep),
      };
      return client;
    },

    async viewer(name = 'agent', look = {}) {
      const client = world.client(name);
      const call = client.look({ task: `${name}'s goal`, ...look });
      await world.answer(true);
      await world.finish(call);
      return client;
    },

    async operator(name = 'agent', look = {}) {
      const client = await world.viewer(name, look);
      const call = client.do([{ action: 'wait', ms: 0 }]);
      await world.answer(true);
      await world.finish(call);
      await clock.advance(11_000);
      return client;
    },
  };
  return world;
}
