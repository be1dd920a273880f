import { app, globalShortcut, nativeTheme } from 'electron';
import { unwatchFile, watchFile } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { SaveOutcome } from '../../src-shared/ipc.ts';
import { systemLanguage } from '../../src-shared/messages/index.ts';
import { MODIFIERS } from '../../src-shared/protocol/keys.ts';
import type { Settings } from '../../src-shared/settings.ts';
import { toAccelerator } from '../../src-shared/shortcut.ts';
import { SettingsFile, type SettingsReading } from './settings-file.ts';
import type { State } from './state.ts';

/** Tried when the person's own Stop shortcut and the default are both taken. */
const SPARE_SHORTCUT = 'ctrl+alt+shift+escape';

const WATCH_MS = 2_000;

/** It names nothing from the file, which may hold the names of private apps. */
const REFUSAL =
  'Chaperone’s settings file cannot be read whole, so it is not known which apps are private. The user must open Chaperone, which shows the cause.';

/** Keeps the settings and their file in step, and puts them into effect: language, theme and the Stop shortcut. */
export class Preferences {
  readonly #file: SettingsFile;
  readonly #state: State;
  readonly #stop: () => void;
  readonly #defaults: Settings;
  /** What the file said when it was last read. */
  #reading: SettingsReading;
  /** What it said before a fault came. That stands in for whatever can no longer be read. */
  #lastWhole: Partial<Settings> = {};
  /** What the person has changed in the app while the file has a fault. It is saved when the file is replaced. */
  #unsaved: Partial<Settings> = {};

  constructor(home: string, state: State, stop: () => void) {
    this.#file = new SettingsFile(home);
    this.#state = state;
    this.#stop = stop;
    this.#defaults = state.getState().settings;
    this.#reading = this.#file.read() ?? { changes: {} };
    this.#applyReading();
    watchFile(this.#file.path, { interval: WATCH_MS, persistent: false }, () => this.#reread());
  }

  /** Why no agent may look or act. The file is read for each answer, so no capture slips in after a faulty edit. */
  problem(): string | undefined {
    this.#reread();
    return this.#reading.fault && REFUSAL;
  }

  /** A change that fails leaves everything as it was. */
  change(changes: Partial<Settings>): SaveOutcome {
    this.#reread();
    const { settings, stopShortcut: old } = this.#state.getState();
    const shortcut = changes.stopShortcut === old ? undefined : changes.stopShortcut;
    // The two can share chords, so the old one goes first, and comes back if the new one fails.
    if (shortcut) unregister(old);
    const outcome = shortcut && !this.#register(shortcut) ? 'shortcut-taken' : this.#save(changes);
    if (outcome !== 'saved') {
      unregister(shortcut);
      if (shortcut && old) this.#register(old);
      return outcome;
    }
    this.#state.setState({ stopShortcut: shortcut ?? old });
    this.#apply({ ...settings, ...changes });
    return 'saved';
  }

  /** Ends a fault without a mended file. Only the person's click in the main window may reach this. */
  replaceFile(): SaveOutcome {
    this.#reread();
    if (!this.#reading.fault) return 'saved';
    const { privateApps } = this.#state.getState().settings;
    try {
      this.#file.replace({ ...this.#changes, privateApps });
    } catch {
      return 'not-saved';
    }
    this.#reread();
    return 'saved';
  }

  close(): void {
    unwatchFile(this.#file.path);
    unregister(this.#state.getState().stopShortcut);
  }

  get #changes(): Partial<Settings> {
    const { changes, fault } = this.#reading;
    return fault ? { ...this.#lastWhole, ...changes, ...this.#unsaved } : changes;
  }

  #save(changes: Partial<Settings>): SaveOutcome {
    try {
      if (this.#reading.fault) Object.assign(this.#unsaved, changes);
      else this.#file.write(changes);
      return 'saved';
    } catch {
      return 'not-saved';
    }
  }

  #reread(): void {
    // An editor may remove the file for a moment as it saves, so a missing file changes nothing.
    const reading = this.#file.read();
    if (!reading || isDeepStrictEqual(reading, this.#reading)) return;
    if (!reading.fault) this.#unsaved = {};
    else if (!this.#reading.fault) this.#lastWhole = this.#reading.changes;
    this.#reading = reading;
    this.#applyReading();
  }

  #applyReading(): void {
    const { changes, fault } = this.#reading;
    const before = this.#state.getState();
    // Any program can edit the file, so while the app runs only Settings can make a private app public.
    const privateApps = [...new Set([...before.settings.privateApps, ...(changes.privateApps ?? [])])];
    const settings = { ...this.#defaults, ...this.#changes, privateApps };
    if (!before.stopShortcut || settings.stopShortcut !== before.settings.stopShortcut) {
      unregister(before.stopShortcut);
      const shortcuts = [settings.stopShortcut, this.#defaults.stopShortcut, SPARE_SHORTCUT];
      this.#state.setState({ stopShortcut: shortcuts.find((each) => this.#register(each)) });
    }
    this.#apply(settings);
    this.#state.setState({ brokenSettings: fault && { path: this.#file.path, fault } });
  }

  #register(shortcut: string): boolean {
    const [exact, ...others] = withExtraModifiers(shortcut);
    if (!globalShortcut.register(exact!, this.#stop)) return false;
    for (const other of others) globalShortcut.register(other, this.#stop);
    return true;
  }

  #apply(settings: Settings): void {
    nativeTheme.themeSource = settings.theme;
    const language =
      settings.language === 'system' ? systemLanguage(app.getPreferredSystemLanguages()) : settings.language;
    this.#state.setState({ settings, language });
  }
}

function unregister(shortcut: string | undefined): void {
  for (const accelerator of shortcut ? withExtraModifiers(shortcut) : []) globalShortcut.unregister(accelerator);
}

/** A task may be holding Shift when the person presses the shortcut, which makes it another chord. */
function withExtraModifiers(shortcut: string): string[] {
  return MODIFIERS.filter((modifier) => !shortcut.split('+').includes(modifier))
    .reduce((chords, modifier) => [...chords, ...chords.map((chord) => `${modifier}+${chord}`)], [shortcut])
    .map(toAccelerator);
}
