// Tries each binding once, in a process of its own. No probe prompts, captures or sends input, and none tells anything
// of the person's.
import { writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { centre } from '../../../../src-shared/geometry.ts';
import type { ProbeLine } from '../../../../src-shared/probes.ts';
import { disclaimed } from '../../../disclaim.ts';
import { runCommand } from './command.ts';
import { identityOf } from './identity.ts';
import { pointerPosition } from './input/events.ts';
import { findStroke } from './input/key-codes.ts';
import { systemLocations, type Locations } from './locations.ts';
import { utf16 } from './native/core-foundation.ts';
import type { Ref } from './native/library.ts';
import { EVENT, FIELD, STATE } from './native/quartz.ts';
import { Permissions } from './permissions.ts';
import { EVERYTHING, KeyState } from './presence/key-state.ts';
import { Tap } from './presence/tap.ts';
import { bindSystem, type System } from './system.ts';
import { Apps } from './windows/apps.ts';

/** A measurement, or a note on something that is no fault of ours. A probe that fails throws. */
type Outcome = string | { note: string } | void;
type Probe = (system: System, locations: Locations) => Outcome | Promise<Outcome>;

const SAMPLE = '한글 é😀';
const COMMAND_MS = 10_000;
/** Longer than the Return that started the self-check stays down. */
const KEY_PRESS_MS = 1_000;

const PERMISSIONS_SCRIPT = `ObjC.import('ApplicationServices');
ObjC.bindFunction('AXIsProcessTrusted', ['bool', []]);
ObjC.bindFunction('CGPreflightScreenCaptureAccess', ['bool', []]);
ObjC.bindFunction('getpid', ['int', []]);
ObjC.bindFunction('responsibility_get_pid_responsible_for_pid', ['int', ['int']]);
$.responsibility_get_pid_responsible_for_pid($.getpid()) != $.getpid() ? 'inherited'
  : $.AXIsProcessTrusted() || $.CGPreflightScreenCaptureAccess() ? 'some' : 'none'`;

function assert(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Error(otherwise);
}

const PROBES: Record<string, Probe> = {
  Bundle(system) {
    const { cf } = system;
    assert(cf.with(cf.createString(SAMPLE), (text) => cf.read(text)) === SAMPLE, 'a text did not come back as it went');
    return identityOf(system).name;
  },

  'Displays and session'({ screen }) {
    const sizes = screen.displays().map(({ bounds }) => `${bounds.width}x${bounds.height}`);
    assert(sizes.length > 0, 'no display is awake');
    return `${sizes.join(', ')}${screen.isLocked() ? ', locked' : ''}`;
  },

  async 'Window list'({ screen, appKit }) {
    const windows = await screen.windows();
    assert(windows.length > 0, 'not even the menu bar is listed');
    assert(
      windows.every(({ id, pid, alpha }) => id > 0 && pid >= 0 && alpha >= 0),
      'a window lacks its number, process or alpha',
    );
    assert(appKit.hitTest(centre(screen.displays()[0]!.bounds), 0) > 0, 'no window lies at the middle of the screen');
    assert(appKit.frontmostPid() > 0 && appKit.ownKeyWindow() === 0, 'no other app is in front');
  },

  async 'Names of apps'({ screen, appKit, cf }, { commands }) {
    const apps = new Apps(commands.activeWin);
    await apps.learn(await screen.windows());
    assert(!apps.failure, apps.failure!);
    assert(appKit.defaultApp(cf, '/System/Library'), 'no app opens a folder');
  },

  'Keyboard layout'({ carbon }) {
    assert(findStroke(carbon, 'v', true), 'it has no key for Command-V');
    const source = carbon.isInputMethodOn() ? 'an input method' : 'a plain layout';
    return `${source}${carbon.isSecureInputOn() ? ', under secure input' : ''}`;
  },

  'Making events'(system) {
    const { cf, quartz } = system;
    const at = pointerPosition(system);
    cf.with(quartz.CGEventCreateMouseEvent(null, EVENT.moved, at, 0), (event: Ref) => {
      quartz.CGEventSetIntegerValueField(event, FIELD.clickCount, 3);
      assert(quartz.CGEventGetLocation(event).y === at.y, 'a point did not come back as it went');
      assert(quartz.CGEventGetIntegerValueField(event, FIELD.clickCount) === 3, 'a field did not come back as it went');
    });
    cf.with(quartz.CGEventCreateKeyboardEvent(null, 0, true), (event: Ref) =>
      quartz.CGEventKeyboardSetUnicodeString(event, SAMPLE.length, utf16(SAMPLE)),
    );
    cf.with(quartz.CGEventCreateScrollWheelEvent2(null, 1, 2, 3, 0, 0), () => {});
  },

  async 'Key state'({ quartz }) {
    assert(quartz.CGEventSourceSecondsSinceLastEventType(STATE.session, EVENT.any) >= 0, 'the idle timer does not run');
    const state = new KeyState(quartz);
    const held = [];
    for (const what of EVERYTHING) {
      const isDown = await state.isDown(what);
      assert(isDown !== undefined, 'CGEventSourceKeyState or CGEventSourceButtonState does not answer');
      if (isDown && (await sleep(KEY_PRESS_MS).then(() => state.isDown(what)))) held.push(what);
    }
    assert(held.length === 0, `${held.length} keys or buttons stay down. If your hands were off, report it`);
  },

  async 'Asking about permissions'(system, locations) {
    const permissions = new Permissions(locations, system);
    await permissions.hasScreen();
    const state = await permissions.automation('com.apple.finder');
    return state === 'no-answer' ? { note: 'AEDeterminePermissionToAutomateTarget does not answer' } : undefined;
  },

  async 'Event tap and focus'(system) {
    if (!system.ax.isTrusted()) return { note: 'not tried without Accessibility' };
    const tap = new Tap(system, () => {});
    tap.start();
    tap.pump();
    tap.stop();
    const isTold = await system.ax.ask(async (query) => {
      const app = query.application(system.appKit.frontmostPid());
      return (await query.text(app, 'AXRole')) === 'AXApplication';
    });
    return isTold ? undefined : { note: 'the app in front does not answer' };
  },

  async 'Other programs get no permission'({ ax }, { commands }) {
    const program = disclaimed(commands.osascript, ['-l', 'JavaScript', '-e', PERMISSIONS_SCRIPT]);
    const has = (await runCommand(...program, COMMAND_MS)).trim();
    if (program[0] === commands.osascript) return { note: 'only the app withholds them' };
    if (has === 'some') return { note: 'osascript has one. Unless you have allowed osascript itself, report it' };
    assert(has === 'none', 'macOS holds Chaperone responsible for a program that it started');
    return ax.isTrusted() ? undefined : { note: 'there is none to withhold yet' };
  },

  'A command beside the app'({ appKit }) {
    if (!appKit.isOpenApp(process.pid)) return undefined;
    return { note: 'it counts as the open app. After Quit, use "open -n -a Chaperone" while an agent is connected' };
  },
};

/** Prints a `ProbeLine` before each call, so that whoever reads them knows which one hung or crashed. True if all pass. */
export async function probe(skipped = 0, locations = systemLocations()): Promise<boolean> {
  let last: string;
  function print(line: ProbeLine): void {
    const text = `${JSON.stringify(line)}\n`;
    if (text !== last) writeSync(1, (last = text));
  }
  let passed = true;
  for (const [index, [name, run]] of [...Object.entries(PROBES).entries()].slice(skipped)) {
    print({ probe: name, index });
    try {
      const system = bindSystem(locations.libraries, (call) => (print({ call }), () => {}));
      const start = performance.now();
      const outcome = await run(system, locations);
      const detail = [outcome, `${Math.round(performance.now() - start)} ms`].filter(Boolean).join(', ');
      print({
        finding:
          typeof outcome === 'object' ? { name, state: 'note', detail: outcome.note } : { name, state: 'ok', detail },
      });
    } catch (error) {
      passed = false;
      print({ finding: { name, state: 'failed', detail: (error as Error).message } });
    }
  }
  return passed;
}
