import { z } from 'zod';
import { parseServerAddress } from './model-server.ts';
import { BRAINS } from './runs.ts';
import { parseShortcut } from './shortcut.ts';
import { siteSchema } from './sites.ts';

/** A chord in its one spelling, such as "ctrl+alt+escape". */
const shortcut = z
  .string()
  .max(100)
  .transform(parseShortcut)
  .pipe(z.string({ error: 'expected two or more modifiers and a key' }));

export const KEEP_EVERYTHING = { keepDays: 0, keepMegabytes: 10_000_000 };

/** Settings are matters of taste. None may answer a prompt or switch a guard off, since any program can edit the file. */
export const settingsSchema = z.strictObject({
  language: z.enum(['system', 'en', 'ko']),
  theme: z.enum(['system', 'light', 'dark']),
  stopShortcut: shortcut,
  showLiveView: z.boolean(),
  brain: z.enum(BRAINS),
  /** Of the brain `openai-compatible`. A grant that was given while it had another address does not hold for this one. */
  serverAddress: z
    .string()
    .max(500)
    .refine((text) => text === '' || parseServerAddress(text) !== undefined),
  serverModel: z.string().max(200),
  serverTextOnly: z.boolean(),
  /** Read a browser's tab through DevTools, where the browser offers that. */
  readBrowserTabs: z.boolean(),
  /** The background browser has a window. */
  showBrowser: z.boolean(),
  /** Its cookies outlast a task, so that the person stays signed in. */
  keepBrowserProfile: z.boolean(),
  /** Where it need not pace itself or keep to robots.txt. */
  unpacedSites: z.array(siteSchema).max(200),
  /** Masked and off limits, beside the password managers, which always are. */
  privateApps: z.array(z.string().trim().min(1).max(100)).max(200),
  /** How long runs are kept. Zero is no limit. */
  keepDays: z.int().min(0).max(36_500),
  keepMegabytes: z.int().min(1).max(KEEP_EVERYTHING.keepMegabytes),
});

export type Settings = z.infer<typeof settingsSchema>;

export const SETTINGS_VERSION = 1;

/** The file holds only what the person has changed. */
export const settingsFileSchema = settingsSchema.partial().extend({ version: z.literal(SETTINGS_VERSION) });

/** Why the file cannot be read whole. Each kind has a sentence in the messages. */
export type SettingsFault =
  | { kind: 'unopenable' | 'encoding' | 'syntax' | 'version' | 'newer' }
  | { kind: 'syntaxAt' | 'repeatedKey'; line: number }
  | { kind: 'unknownKey' | 'value'; key: string };

export interface BrokenSettings {
  path: string;
  fault: SettingsFault;
}

export function defaultSettings(mac: boolean): Settings {
  // On a Mac, Command-Escape is Game Overlay, with Option it is Force Quit, and Control-Option belongs to VoiceOver.
  const stopShortcut = mac ? 'ctrl+cmd+escape' : 'ctrl+alt+escape';
  return {
    language: 'system',
    theme: 'system',
    stopShortcut,
    showLiveView: true,
    brain: 'claude-code',
    serverAddress: '',
    serverModel: '',
    serverTextOnly: false,
    readBrowserTabs: false,
    showBrowser: false,
    keepBrowserProfile: false,
    unpacedSites: [],
    privateApps: [],
    keepDays: 90,
    keepMegabytes: 2_000,
  };
}
