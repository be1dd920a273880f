import { writeFileSync as writeWhole } from 'atomically';
import Store from 'electron-store';
import { lstatSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { SETTINGS_VERSION, settingsSchema, type Settings, type SettingsFault } from '../../src-shared/settings.ts';
import { parseSettings } from './settings-parse.ts';
import { parsed, salvage } from './settings-salvage.ts';

/** A copy of the last list of private apps that could be read, so that a broken file unmasks none. */
const LAST_PRIVATE = 'private-apps.last-good.json';

export interface SettingsReading {
  /** With a fault, these are what could be saved from the file. */
  changes: Partial<Settings>;
  fault?: SettingsFault;
}

/**
 * The settings that the person has changed, in `settings.json`. A file with a fault stays where it is until the person
 * mends or replaces it, so that a restart finds the same fault.
 */
export class SettingsFile {
  readonly path: string;
  readonly #home: string;

  constructor(home: string) {
    this.#home = home;
    this.path = join(home, 'settings.json');
  }

  /** Undefined if there is no file. A link that leads nowhere is a file that cannot be opened. */
  read(): SettingsReading | undefined {
    let bytes: Buffer;
    try {
      if (!lstatSync(this.path, { throwIfNoEntry: false })) return undefined;
      bytes = readFileSync(this.path);
    } catch {
      return { changes: salvage('', this.#lastPrivate()), fault: { kind: 'unopenable' } };
    }
    const { changes, fault } = parseSettings(bytes);
    if (fault) return { changes: salvage(bytes.toString(), this.#lastPrivate()), fault };
    this.#rememberPrivate(changes);
    return { changes };
  }

  /** Adds to the file. Throws if it cannot be written, or has a fault; it is then left as it is. */
  write(more: Partial<Settings>): void {
    const { changes, fault } = this.read() ?? {};
    if (fault) throw new Error('The settings file has a fault');
    // The store is given what has just been read and checked, and writes the whole of it at once.
    const store = new Store<object>({
      cwd: this.#home,
      name: 'settings',
      configFileMode: 0o600,
      deserialize: () => ({}),
    });
    store.store = { version: SETTINGS_VERSION, ...changes, ...more };
    this.#rememberPrivate({ ...changes, ...more });
  }

  /** Keeps the file under another name, and puts these settings in its place. Throws if that cannot be done. */
  replace(changes: Partial<Settings>): void {
    // With no file at all, the next start would take the defaults. So the old one stays until the new one is whole.
    writeFileSync(`${this.path}.new`, textOf(changes), { mode: 0o600 });
    const isThere = lstatSync(this.path, { throwIfNoEntry: false });
    if (isThere) renameSync(this.path, join(this.#home, `settings.broken-${Date.now()}.json`));
    renameSync(`${this.path}.new`, this.path);
    this.#rememberPrivate(changes);
  }

  #lastPrivate(): string[] {
    try {
      return settingsSchema.shape.privateApps.parse(parsed(readFileSync(join(this.#home, LAST_PRIVATE), 'utf8')));
    } catch {
      return [];
    }
  }

  #rememberPrivate({ privateApps = [] }: Partial<Settings>): void {
    if (isDeepStrictEqual(privateApps, this.#lastPrivate())) return;
    try {
      writeWhole(join(this.#home, LAST_PRIVATE), JSON.stringify(privateApps), { mode: 0o600 });
    } catch {
      // The settings themselves hold, and the next reading tries again.
    }
  }
}

const textOf = (changes: Partial<Settings>): string =>
  JSON.stringify({ version: SETTINGS_VERSION, ...changes }, null, '\t');
