import { z } from 'zod';

const permission = z.enum(['screen', 'accessibility', 'automation']);

/** Something that Chaperone needs of the system: on a Mac a permission, on Linux a part of the desktop. */
export interface Need {
  name: z.infer<typeof permission> | 'x11' | 'input' | 'tree';
  /** Automation is granted for each browser, and is `unknown` while none is running or macOS does not answer. */
  state: 'met' | 'unmet' | 'unknown';
  browser?: string;
}

/** Without these, text is read more slowly, and all else works. */
export const isOptional = ({ name }: Need): boolean => name === 'automation' || name === 'tree';

/** No task can work until this is mended. */
export const isBlocking = (need: Need): boolean => need.state === 'unmet' && !isOptional(need);

export const CLIENTS = ['Claude Code', 'Claude Desktop', 'Codex', 'Cursor', 'Gemini CLI', 'VS Code'] as const;
export type ClientName = (typeof CLIENTS)[number];

/** What connects a client: text for a file, or else a command. */
export interface ClientSetup {
  text: string;
  file?: string;
  /** The client's own command that opens the file, where its path depends on a profile. */
  openedBy?: string;
}

/** `taken`: someone else's file is at the path. */
export type FileState = 'absent' | 'installed' | 'taken';

export interface SkillState {
  state: FileState;
  /** The folders that are in that state. */
  paths: string[];
}

export interface CommandLineState {
  state: FileState;
  path: string;
  /** The line that puts its folder on PATH, unless it is known to be there. */
  pathLine?: string;
}

export type LoginState = 'on' | 'off' | 'needs-approval' | 'unavailable';

export interface SetupState {
  needs: Need[];
  /** The name that System Settings lists the permissions under. */
  listedAs?: string;
  /** The app's path will go away, so nothing that holds the path is offered. */
  mustMove: boolean;
  clients: Record<ClientName, ClientSetup>;
  commandLine: CommandLineState;
  skill: SkillState;
  login: LoginState;
  selfCheck?: 'running' | { passed: boolean; report: string };
}

const onPermission = { permission, browser: z.string().max(100).optional() };

export const setupAction = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('allow'), ...onPermission }),
  z.strictObject({ type: z.literal('reset'), ...onPermission }),
  z.strictObject({ type: z.literal('login'), on: z.boolean() }),
  z.strictObject({ type: z.literal('copy'), text: z.string().max(100_000) }),
  z.strictObject({ type: z.literal(['reopen', 'install', 'install-skill']) }),
]);

export type SetupAction = z.infer<typeof setupAction>;

/** A line of the doctor's or the self-check's report. Reports are in English, and hold nothing private. */
export interface Finding {
  name: string;
  state: 'ok' | 'note' | 'failed' | 'not-run';
  detail?: string;
}

export const isPassing = ({ state }: Finding): boolean => state === 'ok' || state === 'note';

export function reportLine({ name, state, detail }: Finding): string {
  return `${(state === 'failed' ? 'FAILED' : state).padEnd(8)}${name}${detail ? `: ${detail}` : ''}`;
}
