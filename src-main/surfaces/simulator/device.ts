import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Bitmap } from '../../vision/bitmap.ts';
import { readBmp } from '../desktop/macos/bmp.ts';
import { Refused } from '../surface.ts';
import type { Tools } from './tools.ts';

/** A watch that is paired with a phone boots along with it, and is no second choice. */
const IOS_RUNTIME = '.SimRuntime.iOS-';

interface Listed {
  udid: string;
  name: string;
  state: string;
}

export interface Panel {
  /** Pixels per point. */
  scale: number;
  /** Such as "Portrait" or "Landscape Left". An older Xcode does not say. */
  orientation?: string;
}

/** The one booted iPhone or iPad. With none or several it throws, and says what to do. */
export async function bootedDevice(tools: Tools): Promise<Device> {
  const listing = await tools.xcrun(['simctl', 'list', 'devices', '-j']);
  const booted = Object.entries((JSON.parse(listing) as { devices: Record<string, Listed[]> }).devices)
    .flatMap(([runtime, devices]) => (runtime.includes(IOS_RUNTIME) ? devices : []))
    .filter(({ state }) => state === 'Booted');
  if (booted.length === 1) return new Device(tools, booted[0]!);
  if (booted.length === 0) {
    const remedy = 'Run an app from Xcode, or boot a device with "xcrun simctl boot NAME".';
    throw new Refused('no-permission', `No iOS Simulator is booted. ${remedy}`, 'no-device');
  }
  const names = booted.map(({ name, udid }) => `${name} (${udid})`).join(', ');
  const remedy = 'Stop all but one with "xcrun simctl shutdown UDID".';
  throw new Refused('no-permission', `Several Simulators are booted: ${names}. ${remedy}`, 'several-devices');
}

/** What simctl can do with one device. It is always named by its UDID, so that no other can take its place. */
export class Device {
  readonly udid: string;
  readonly name: string;
  readonly #tools: Tools;

  constructor(tools: Tools, { udid, name }: Listed) {
    this.#tools = tools;
    this.udid = udid;
    this.name = name;
  }

  async panel(): Promise<Panel> {
    const screens = (await this.#simctl('io', ['enumerate'])).split(/^\s*\(\d+\) .*:$/m);
    const builtIn = screens.filter((screen) => /Screen Type: Integrated/.test(screen));
    if (builtIn.length > 1) throw new Error(`${this.name} has several screens. Boot a device that has one`);
    const field = (name: string): string | undefined => new RegExp(`${name}: (.*\\S)`).exec(builtIn[0] ?? '')?.[1];
    const scale = Number(field('Preferred UI Scale') ?? (await this.#simctl('getenv', ['SIMULATOR_MAINSCREEN_SCALE'])));
    if (!(scale > 0)) throw new Error(`${this.name} does not tell the scale of its screen. Wait until it has booted`);
    return { scale, orientation: field('UI Orientation') };
  }

  /** In device pixels, possibly sideways, and with any alpha. */
  async screenshot(signal?: AbortSignal): Promise<Bitmap> {
    const folder = await mkdtemp(join(tmpdir(), 'chaperone-simulator-'));
    try {
      const file = join(folder, 'screen.bmp');
      await this.#simctl('io', ['screenshot', '--type=bmp', '--mask=ignored', file], { signal });
      return await readBmp(await readFile(file));
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  pasteboard(): Promise<string> {
    return this.#simctl('pbpaste', []);
  }

  async holds(text: string): Promise<boolean> {
    return (await this.pasteboard()).normalize() === text.normalize();
  }

  /**
   * False if the pasteboard did not take the text, which goes by standard input, where no list of processes shows it.
   * Under Xcode 27 simctl reports success and writes nothing, and before that devicectl has no such command.
   */
  async setPasteboard(input: string): Promise<boolean> {
    await this.#simctl('pbcopy', [], { input });
    if (await this.holds(input)) return true;
    await this.#tools
      .xcrun(['devicectl', 'device', 'pasteboard', 'copy', '--device', this.udid], { input })
      .catch(() => {});
    return this.holds(input);
  }

  /** Whether Edit > Automatically Sync Pasteboard may be on. It is, until it has been turned off. */
  async sharesPasteboard(): Promise<boolean> {
    const setting = this.#tools.defaults?.(['read', 'com.apple.iphonesimulator', 'PasteboardAutomaticSync']);
    return (await setting?.catch(() => ''))?.trim() !== '0';
  }

  /** Gives the device all that is on the Mac's clipboard, in every format. */
  async copyPasteboardFromMac(): Promise<void> {
    await this.#tools.xcrun(['simctl', 'pbsync', 'host', this.udid]);
  }

  async openUrl(url: string, signal: AbortSignal): Promise<void> {
    await this.#simctl('openurl', [url], { signal });
  }

  /** By the name under its icon, or by bundle id. False if the device has no such app. */
  async launch(name: string, signal: AbortSignal): Promise<boolean> {
    const { plutil } = this.#tools;
    if (!plutil) throw new Error("there is no plutil to read the device's list of apps");
    const input = await this.#simctl('listapps', [], { signal });
    const json = await plutil(['-convert', 'json', '-o', '-', '-'], { input, signal });
    const isNamed = (other?: string): boolean => other?.normalize().toLowerCase() === name.normalize().toLowerCase();
    const ids = Object.entries(JSON.parse(json) as Record<string, Record<string, string | undefined>>)
      .filter(([id, app]) => isNamed(id) || isNamed(app.CFBundleDisplayName ?? app.CFBundleName))
      .map(([id]) => id);
    if (ids.length > 1)
      throw new Refused('ambiguous', `Several apps have that name. Open one by its bundle id: ${ids.join(', ')}.`);
    if (ids.length === 1) await this.#simctl('launch', ids, { signal });
    return ids.length === 1;
  }

  #simctl(command: string, args: string[], options?: Parameters<Tools['xcrun']>[1]): Promise<string> {
    return this.#tools.xcrun(['simctl', command, this.udid, ...args], options);
  }
}
