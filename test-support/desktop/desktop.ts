import { execFile, spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

/** Chromium and Electron refuse their sandbox as root, and Xvfb has no GPU. */
export const CHROMIUM_FLAGS = ['--disable-gpu', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
/** Each window of Chromium would start two hidden pages for its address bar, which cost a second of CPU. */
export const NO_SUGGESTIONS = '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup';

/** Polls until `probe` gives something truthy, and returns that. A probe that throws is tried again. */
export async function until<T>(what: string, probe: () => T | Promise<T>, ms = 30_000) {
  const deadline = Date.now() + ms;
  for (let cause; ; await sleep(25)) {
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`, { cause });
  }
}

/** A private X11 desktop: Xvfb, openbox or xfwm4, a session bus and a home folder. It shares nothing with the real one. */
export class TestDesktop {
  /** A scratch folder, removed on close. */
  readonly folder = mkdtempSync(join(tmpdir(), 'chaperone-'));
  /** The whole environment of a program on this desktop. It has no LANG, on purpose. */
  readonly env: Record<string, string> = {
    // The app looks for these, and a test must never run the ones that belong to this computer's user.
    PATH: process.env
      .PATH!.split(':')
      .filter((folder) => !['claude', 'codex'].some((name) => existsSync(join(folder, name))))
      .join(':'),
    HOME: join(this.folder, 'home'),
    XDG_RUNTIME_DIR: join(this.folder, 'run'),
    GSETTINGS_BACKEND: 'memory',
  };
  readonly #children: ChildProcess[] = [];

  static async start({ width = 1280, height = 800, serverArgs = [] as string[], manager = 'openbox' } = {}) {
    const desktop = new TestDesktop();
    const { env } = desktop;
    for (const folder of [env.HOME, env.XDG_RUNTIME_DIR]) mkdirSync(folder, { mode: 0o700 });
    const screen = ['-screen', '0', `${width}x${height}x24`, ...serverArgs];
    env.DISPLAY = `:${await desktop.#firstLine('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-noreset', ...screen])}`;
    env.DBUS_SESSION_BUS_ADDRESS = await desktop.#firstLine('dbus-daemon', ['--session', '--print-address']);
    // openbox runs its start-up command once it is ready to manage windows.
    if (manager === 'openbox') await desktop.#firstLine('openbox', ['--startup', 'echo ready']);
    else await desktop.#startXfwm4();
    return desktop;
  }

  /** Starts a program in a process group of its own, which is ended on close. */
  spawn(command: string, args: string[] = [], env: Record<string, string> = {}) {
    const child = spawn(command, args, { env: { ...this.env, ...env }, detached: true, stdio: 'pipe' });
    child.stdout.resume();
    child.stderr.resume();
    this.#children.push(child);
    return child;
  }

  /** Runs a program to its end and returns what it printed. */
  async run(command: string, ...args: string[]) {
    const { stdout } = await promisify(execFile)(command, args, { env: { ...this.env, LANG: 'C.UTF-8' } });
    return stdout.trim();
  }

  /** Makes a program hang. GTK now and then grabs the server, and one that stopped just then would hang all others too. */
  freeze(child: ChildProcess) {
    for (let tries = 0; tries < 10; tries++) {
      child.kill('SIGSTOP');
      if (spawnSync('xdotool', ['getmouselocation'], { env: this.env, timeout: 2_000 }).status === 0) return;
      child.kill('SIGCONT');
      spawnSync('xdotool', ['getmouselocation'], { env: this.env, timeout: 10_000 });
    }
    throw new Error('The display does not answer while that program is stopped.');
  }

  screenshot(path: string) {
    return this.run('import', '-window', 'root', path);
  }

  async close() {
    // Programs go before the servers that they are connected to.
    for (const child of this.#children.toReversed()) await end(child);
    // What those started in turn, such as an app that the bridge launched, ends with the display and writes until then.
    await until('the scratch folder to go', () => {
      rmSync(this.folder, { recursive: true, force: true });
      return !existsSync(this.folder);
    });
  }

  async #startXfwm4() {
    // Its settings service is started by the bus, and needs this desktop's home.
    await this.run('dbus-update-activation-environment', '--all');
    this.spawn('xfwm4', ['--sm-client-disable']);
    await until('xfwm4', async () => /# 0x/.test(await this.run('xprop', '-root', '_NET_ACTIVE_WINDOW')));
  }

  async #firstLine(command: string, args: string[]) {
    const child = this.spawn(command, args);
    const died = once(child, 'exit').then(() => Promise.reject(new Error(`${command} did not start`)));
    const [data] = await Promise.race([once(child.stdout as Readable, 'data'), died]);
    return String(data).trim();
  }
}

/** Ends a program that `spawn` started, and all in its process group. */
export async function end(child: ChildProcess) {
  if (!child.pid || child.exitCode !== null || child.signalCode !== null) return;
  const exited = once(child, 'exit');
  // Xvfb removes its socket only when it is asked to end.
  process.kill(-child.pid, child.spawnfile === 'Xvfb' ? 'SIGTERM' : 'SIGKILL');
  await exited;
}
