// Stand-ins for the Mac's xcrun, xcode-select, plutil, defaults and axe. They take the arguments that the real ones take, and refuse
// others. They prove what we send and how we read the answers, not what a real Simulator does.
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

export const PHONE = { udid: '5D1F0C52-7A3B-4E19-9C60-2B8E4A7D13F5', name: 'iPhone 17', state: 'Booted' };
const WATCH = { udid: '90B7E3A4-1C58-4D26-8F0A-6E3D5C9B7214', name: 'Apple Watch', state: 'Booted' };
const APPS = { 'com.example.shop': '달빛 상점', 'com.apple.mobilesafari': 'Safari' };
const BUTTONS = ['apple-pay', 'home', 'lock', 'side-button', 'siri'];

const AXE_OPTIONS = {
  'describe-ui': [],
  tap: ['x', 'y', 'tap-style'],
  touch: ['x', 'y', 'down', 'up', 'delay'],
  drag: ['start-x', 'start-y', 'end-x', 'end-y', 'duration'],
  button: [],
  key: [],
  'key-combo': ['modifiers', 'key'],
};

function refuse(message): never {
  throw new Error(message);
}

export class StandInMac {
  /** To be put on a PATH. */
  readonly bin = mkdtempSync(join(tmpdir(), 'chaperone-stand-in-mac-'));
  /** Every command so far, as its words. */
  readonly calls: string[][] = [];
  devices = [PHONE];
  developerFolder: string | undefined = join(this.bin, 'Xcode.app/Contents/Developer');
  /** The text on the device's pasteboard, and what else is there. */
  pasteboard = '';
  pasteboardPicture: string | undefined;
  /** Under 27, `simctl pbcopy` and AXe's default tap succeed and do nothing, and devicectl has a pasteboard. */
  xcode = 27;
  /** What `defaults` gives for Automatically Sync Pasteboard. */
  syncSetting: string | undefined;
  /** The Mac's own clipboard, where a test has one. `onCopy` hears of each change on the device. */
  clipboard: { text: string; picture?: string } = { text: '' };
  onCopy = () => {};
  /** What is behind the booted device: a StandInPhone, or as much of one as a test needs. */
  phone;
  readonly #server = createServer((socket) => {
    let received = Buffer.alloc(0);
    socket.on('error', () => {});
    socket.on('data', async (data: Buffer) => {
      received = Buffer.concat([received, data]);
      const [count, ...words] = received.toString().split('\0').slice(0, -1);
      if (words.length !== Number(count)) return;
      const [tool, locale, input, ...args] = words;
      this.calls.push([tool, ...args]);
      try {
        socket.end(`0\n${(await this.#run(tool, args, input, locale)) ?? ''}`);
      } catch (error) {
        socket.end(`1\n${error.message}\n`);
      }
    });
  });

  static async start(phone?) {
    const mac = new StandInMac();
    mac.phone = phone;
    await once(mac.#server.listen(0, '127.0.0.1'), 'listening');
    writeFileSync(join(mac.bin, 'port'), String(mac.#server.address().port));
    mkdirSync(mac.developerFolder, { recursive: true });
    for (const tool of ['xcrun', 'xcode-select', 'plutil', 'defaults', 'axe']) {
      symlinkSync(join(import.meta.dirname, 'stand-in-tool.bash'), join(mac.bin, tool));
    }
    return mac;
  }

  uninstall(tool: string) {
    rmSync(join(this.bin, tool));
  }

  /** The input that AXe was asked for, without the device. */
  axeInput() {
    return this.calls
      .filter(([tool, command]) => tool === 'axe' && command !== 'describe-ui')
      .map((words) => words.slice(1, -2).join(' '));
  }

  close() {
    this.#server.close();
    rmSync(this.bin, { recursive: true });
  }

  #run(tool, args, input, locale) {
    if (tool === 'axe') return this.#axe(args);
    if (tool === 'xcrun' && args[0] === 'simctl') return this.#simctl(args.slice(1), input, locale);
    if (tool === 'xcrun' && args.slice(0, -1).join(' ') === 'devicectl device pasteboard copy --device') {
      if (this.xcode < 27) refuse("Error: Unknown option '--device'");
      this.#requireBooted(args.at(-1));
      return this.#copy(input);
    }
    if (tool === 'defaults' && args.join(' ') === 'read com.apple.iphonesimulator PasteboardAutomaticSync') {
      return `${this.syncSetting ?? refuse('The domain/default pair does not exist')}\n`;
    }
    if (tool === 'xcode-select' && args.join() === '-p') {
      return `${this.developerFolder ?? refuse('xcode-select: error: Unable to get active developer directory.')}\n`;
    }
    if (tool !== 'plutil' || args.join(' ') !== '-convert json -o - -') refuse(`${tool}: unrecognized arguments`);
    return input
      .replaceAll(' = ', ': ')
      .replaceAll(/;(?=\s*})/g, '')
      .replaceAll(';', ',');
  }

  #copy(text, picture?) {
    [this.pasteboard, this.pasteboardPicture] = [text, picture];
    this.onCopy();
  }

  #requireBooted(udid) {
    const { state } = this.devices.find((device) => device.udid === udid) ?? refuse(`Invalid device: ${udid}`);
    if (state !== 'Booted') refuse(`Unable to lookup in current state: ${state}`);
  }

  async #simctl([command, udid, ...args], input, locale) {
    if (command === 'list') {
      const runtime = 'com.apple.CoreSimulator.SimRuntime';
      return JSON.stringify({
        devices: { [`${runtime}.iOS-26-0`]: this.devices, [`${runtime}.watchOS-26-0`]: [WATCH] },
      });
    }
    if (command === 'pbsync' && udid === 'host') {
      this.#requireBooted(args[0]);
      return this.#copy(this.clipboard.text, this.clipboard.picture);
    }
    this.#requireBooted(udid);
    switch (`${command} ${command === 'io' ? args.shift() : args.length}`) {
      case 'io enumerate':
        return enumeration(this.phone.orientation);
      case 'io screenshot': {
        const options = { type: { type: 'string' }, mask: { type: 'string' } };
        const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
        if (values.type !== 'bmp') refuse('This stand-in writes only BMP.');
        return writeFileSync(positionals[0], await this.phone.screenshot());
      }
      case 'pbcopy 0':
        if (this.xcode >= 27) return '';
        // Whether simctl needs a locale is not known. The Mac's own pbcopy does.
        return this.#copy(locale.endsWith('UTF-8') ? input : Buffer.from(input).toString('latin1'));
      case 'pbpaste 0':
        return this.pasteboard;
      case 'openurl 1':
        if (!/^(https?|shop):/.test(args[0])) refuse(`Simulator device failed to open ${args[0]}.`);
        return void (await this.phone.open(args[0]));
      case 'listapps 0': {
        const apps = Object.entries(APPS).map(([id, name]) => `"${id}" = { "CFBundleDisplayName" = "${name}"; };`);
        return `{\n${apps.join('\n')}\n}`;
      }
      case 'launch 1':
        return args[0] in APPS ? `${args[0]}: 4242\n` : refuse(`The request to open "${args[0]}" failed.`);
      default:
        return refuse(`Unrecognized subcommand: ${command}`);
    }
  }

  async #axe([command, ...args]) {
    const names = [...(AXE_OPTIONS[command] ?? refuse(`Error: Unexpected argument '${command}'`)), 'udid'];
    const option = (name) => ({
      type: name === 'down' || name === 'up' ? 'boolean' : 'string',
      ...(name.length === 1 && { short: name }),
    });
    const options = Object.fromEntries(names.map((name) => [name, option(name)]));
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    this.#requireBooted(values.udid ?? refuse("Error: Missing expected argument '--udid <udid>'"));
    const within = (value, most) =>
      Number(value) >= 0 && Number(value) <= most ? Number(value) : refuse(`Error: ${value} is out of range.`);
    const point = (prefix = '') => ({
      x: within(values[`${prefix}x`], Infinity),
      y: within(values[`${prefix}y`], Infinity),
    });
    const { phone } = this;

    if (command === 'describe-ui') return JSON.stringify([await phone.describe()]);
    if (command === 'tap' && this.xcode >= 27 && values['tap-style'] !== 'physical') return '';
    if (command === 'tap') await phone.stroke([point()]);
    else if (command === 'touch') await phone.stroke([point()], within(values.delay, 10) * 1000);
    else if (command === 'drag') {
      const [from, to] = [point('start-'), point('end-')];
      if (from.x === to.x && from.y === to.y) refuse('Error: Start and end points must be different.');
      const along = (part) => ({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
      await phone.stroke([0, 0.25, 0.5, 0.75, 1].map(along), 50);
    } else if (command === 'button') {
      phone.buttons.push(BUTTONS.includes(positionals[0]) ? positionals[0] : refuse('Error: The value is invalid.'));
    } else {
      const usages = command === 'key' ? positionals : [...values.modifiers.split(','), values.key];
      await phone.press(usages.map((usage) => keyOf(within(usage, 255))).join('+'), this.pasteboard);
    }
    return '';
  }
}

const KEYS = { 40: 'Enter', 42: 'Backspace', 43: 'Tab', 79: 'ArrowRight', 80: 'ArrowLeft', 225: 'Shift', 227: 'Meta' };
const keyOf = (usage) => KEYS[usage] ?? String.fromCharCode(93 + usage);

const enumeration = (orientation) => `Port:
    Class: DisplayAdapter
    Creatable Screen Properties:
    (101) CarPlay:
        Screen Type: CarPlay
        Preferred UI Scale: 1
    Connected Screens:
    (2) TVOut:
        Screen Type: TVOut
        Preferred UI Scale: 1
        UI Orientation: Ambiguous
    (1) LCD:
        Device Name: primary
        Screen Type: Integrated
        Pixel Size: {1206, 2622}
        Preferred UI Scale: 3
        UI Orientation: ${orientation}
`;

/** A top-down, 32-bit BMP of pixels in the order blue, green, red, alpha. */
export function bmpOf({ width, height, data }) {
  const header = Buffer.alloc(54);
  header.write('BM');
  for (const [at, value] of [
    [2, 54 + data.length],
    [10, 54],
    [14, 40],
    [18, width],
    [22, -height],
    [26, 0x20_00_01],
  ]) {
    header.writeInt32LE(value, at);
  }
  return Buffer.concat([header, data]);
}
