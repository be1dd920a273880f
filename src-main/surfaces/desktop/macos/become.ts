import { writeSync } from 'node:fs';
import { getSystemErrorName } from 'node:util';
import { bind, SYSTEM_LIBRARIES, type Libraries } from './native/library.ts';

// Attributes and file actions are each one pointer, and are passed by address.
const PROTOTYPES = [
  'int posix_spawnattr_init(void *attributes)',
  'int posix_spawnattr_setflags(void *attributes, short flags)',
  'int posix_spawnattr_setsigmask(void *attributes, const void *signals)',
  'int posix_spawnattr_setsigdefault(void *attributes, const void *signals)',
  'int posix_spawn_file_actions_init(void *actions)',
  'int posix_spawn_file_actions_addinherit_np(void *actions, int descriptor)',
  'int posix_spawn(void *pid, str path, void *actions, void *attributes, const char **args, const char **env)',
  // These two are in no header. Chromium calls them too, the first for Electron's own `disclaim`.
  'int responsibility_spawnattrs_setdisclaim(void *attributes, int disclaim)',
  'int responsibility_get_pid_responsible_for_pid(int pid)',
] as const;

/** From sys/spawn.h. */
const FLAGS = { SETSIGDEF: 0x4, SETSIGMASK: 0x8, SETEXEC: 0x40, CLOEXEC_DEFAULT: 0x4000 };

/** What a shell ends with when it cannot run a command. */
const CANNOT_RUN = 126;

/**
 * Replaces this process with a program that macOS holds responsible for itself, so that it has none of our permissions.
 * If that cannot be done, the program is not run. `words` are those that `disclaimed` puts after `--`.
 */
export function become([descriptors, path, ...args]: string[], libraries: Libraries = SYSTEM_LIBRARIES): never {
  try {
    replaceProcess(path!, args, Number(descriptors), libraries);
  } catch (error) {
    writeSync(2, `Chaperone could not start ${path} apart from its own permissions: ${(error as Error).message}\n`);
  }
  return process.exit(CANNOT_RUN);
}

function replaceProcess(path: string, args: string[], descriptors: number, libraries: Libraries): void {
  const system = bind(libraries.system, PROTOTYPES);
  // A process that was opened as the app holds the permissions itself, and nothing says that it can give them up.
  if (system.responsibility_get_pid_responsible_for_pid(process.pid) === process.pid)
    throw new Error('only the running app may ask for that');
  function call(name: keyof typeof system, ...parameters: unknown[]): void {
    const error: number = system[name](...parameters);
    if (error !== 0) throw new Error(`${name} failed with ${error > 0 ? getSystemErrorName(-error) : error}`);
  }

  const [attributes, actions] = [Buffer.alloc(8), Buffer.alloc(8)];
  call('posix_spawnattr_init', attributes);
  call('responsibility_spawnattrs_setdisclaim', attributes, 1);
  call(
    'posix_spawnattr_setflags',
    attributes,
    Object.values(FLAGS).reduce((all, flag) => all | flag),
  );
  // Node ignores some signals. A set of signals is 32 bits.
  call('posix_spawnattr_setsigdefault', attributes, Buffer.alloc(4, 0xff));
  call('posix_spawnattr_setsigmask', attributes, Buffer.alloc(4));
  call('posix_spawn_file_actions_init', actions);
  for (let each = 0; each < descriptors; each++) call('posix_spawn_file_actions_addinherit_np', actions, each);
  const env = Object.entries(process.env).map((entry) => entry.join('='));
  call('posix_spawn', null, path, actions, attributes, [path, ...args, null], [...env, null]);
}
