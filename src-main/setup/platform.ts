import type { LoginState, Need, SetupAction } from '../../src-shared/setup.ts';

/** What differs between macOS and Linux in setting up. */
export interface Platform {
  /** With `required`, what is optional may be left out. */
  needs(which?: 'required'): Promise<Need[]>;
  /** The name that the system lists the permissions under. */
  listedAs?: string;
  /** Has the system ask now what it would ask in the first task, once for each grant. `mark` is a file to note that in. */
  prepare?(mark: string): Promise<void>;
  /** Absent where the system has no permissions. */
  grant?(action: Extract<SetupAction, { type: 'allow' | 'reset' }>): Promise<void>;
  login: Login;
}

export interface Login {
  read(): LoginState;
  set(on: boolean): void;
  /** Whether the system started this process at login, where it cannot pass `--background`. */
  startedUs(): boolean;
}

export const need = (name: Need['name'], isMet: boolean): Need => ({ name, state: isMet ? 'met' : 'unmet' });
