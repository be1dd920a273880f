// A whole stand-in Mac: the library, shell scripts for the commands, and plain objects for Electron and nut-js.
// Nothing here can reach a real screen, keyboard or clipboard.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { openMacos } from '../../src-main/surfaces/desktop/macos/index.ts';
import { US } from './layouts.ts';
import { compileStandIn, element } from './stand-in.ts';

export const rect = (x, y, width, height) => ({ x, y, width, height });

export const listed = (id, pid, owner, level, bounds, more) => ({ id, pid, owner, level, bounds, alpha: 1, ...more });

export const NOTE = listed(70, 7, '메모', 0, rect(100, 100, 600, 400), { title: 'Plans' });

export const SCENE = {
  bundle: { CFBundleName: 'Chaperone', CFBundleIdentifier: 'app.chaperone.desktop' },
  trusted: true,
  mayRecord: true,
  session: { kCGSSessionOnConsoleKey: true },
  displays: [rect(0, 0, 1512, 982)],
  layout: US,
  windows: [NOTE],
  frontmost: 7,
  systemWide: element({}),
};

export const LOCKED = { kCGSSessionOnConsoleKey: true, CGSSessionScreenIsLocked: true };

/** Shell code that defines `bmp WIDTH HEIGHT COLOUR`, which writes a transparent picture to `$last`. */
export const WRITE_BMP = `bmp() { perl -e '($w, $h, $colour) = @ARGV;
  print pack("a2 x8 V V V l< v v x24", "BM", 54, 40, $w, -$h, 1, 32), pack("V", $colour) x ($w * $h)' "$@" > "$last"; }`;

/** An AXValue, as reading.c takes it: its type, then its numbers. */
const axValue = (...numbers) => Buffer.from(Float64Array.from(numbers).buffer);

/** An app whose menu bar has titles at these places. The first is the Apple menu's. */
export function withMenuBar(...boxes) {
  const title = ({ x, y, width, height }) =>
    element({ AXPosition: axValue(1, x, y), AXSize: axValue(2, width, height) });
  return element({ AXMenuBar: element({ AXChildren: boxes.map(title) }) });
}

export const signal = new AbortController().signal;

const TIMES = { timeoutMs: 10_000, retryAfterMs: 1, graceMs: 30_000, patienceMs: 30_000 };

/** The returned function opens the surface on a fresh stand-in, with `scene` laid over `SCENE`. */
export function compileMac() {
  const standIn = compileStandIn();
  return async (scene = {}, { times, ...options } = {}) => {
    const mac = standIn({ ...SCENE, ...scene });
    const path = (name) => join(mac.folder, name);
    const locations = {
      libraries: mac.libraries,
      commands: {
        activeWin: path('main'),
        open: path('open'),
        osascript: path('osascript'),
        screencapture: path('screencapture'),
        tccutil: path('tccutil'),
      },
      apps: [path('Applications')],
      lockFile: path('support/desktop.lock'),
      temp: path('temp'),
    };
    mkdirSync(locations.temp);

    /** Makes a command run this shell code, after it has recorded its arguments. `$last` is the last of them. */
    const script = (name, code) => {
      const record = `(printf '%s\\0' "$@"; echo) >> "$0.calls"; for last; do :; done`;
      writeFileSync(path(name), `#!/bin/sh\n${record}\n${code}\n`, { mode: 0o755 });
    };
    const calls = (name) => {
      const lines = existsSync(path(`${name}.calls`)) ? readFileSync(path(`${name}.calls`), 'utf8').split('\n') : [''];
      return lines.slice(0, -1).map((line) => line.split('\0').slice(0, -1));
    };
    script('main', 'echo null');

    const input = (type, { x = 0, y = 0, code = 0, pid = 0 } = {}) =>
      mac.call('void StandInInput(uint32_t type, double x, double y, int code, int pid)', type, x, y, code, pid);
    const mouse = { setPosition: vi.fn(async (to) => input(5, { ...to, pid: process.pid })) };
    const clipboard = {
      text: 'old secret',
      borrowed: [],
      async borrow(text) {
        const old = this.text;
        this.borrowed.push((this.text = text));
        return async () => void (this.text = old);
      },
    };
    const events = () => mac.notes().flatMap((line) => (line.startsWith('{') ? [JSON.parse(line)] : []));
    const open = async () => {
      const parts = { clipboard, mouse, locations, trayBounds: () => undefined, times: { ...TIMES, ...times } };
      const desktop = await openMacos({ ...parts, ...options });
      onTestFinished(() => desktop.close());
      return desktop;
    };
    return { desktop: await open(), open, mac, locations, script, calls, input, mouse, clipboard, events };
  };
}
