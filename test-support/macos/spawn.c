// Starting a program in place of this one. As on a Mac, it has the permissions of whoever started it unless those are
// disclaimed. STAND_IN_PERMISSIONS in its environment says which. The process may have STAND_IN_OPENED_AS_APP or
// STAND_IN_NO_DISCLAIM set.
#include "stand-in.h"
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { SETEXEC = 0x40, CLOEXEC_DEFAULT = 0x4000, DESCRIPTORS = 256 };

typedef struct { short flags; bool disclaims; } *Attributes;
typedef bool *Actions;

int posix_spawnattr_init(Attributes *attributes) { return !(*attributes = calloc(1, sizeof **attributes)); }
int posix_spawnattr_setflags(Attributes *attributes, short flags) { return (*attributes)->flags = flags, 0; }
int posix_spawnattr_setsigmask(Attributes *attributes, const uint32_t *signals) { return *signals ? EINVAL : 0; }
int posix_spawnattr_setsigdefault(Attributes *attributes, const uint32_t *signals) { return ~*signals ? EINVAL : 0; }
int posix_spawn_file_actions_init(Actions *actions) { return !(*actions = calloc(DESCRIPTORS, 1)); }
int posix_spawn_file_actions_addinherit_np(Actions *actions, int descriptor) { return (*actions)[descriptor] = true, 0; }
int responsibility_get_pid_responsible_for_pid(int pid) { return getenv("STAND_IN_OPENED_AS_APP") ? pid : getppid(); }

int responsibility_spawnattrs_setdisclaim(Attributes *attributes, int disclaim) {
  return getenv("STAND_IN_NO_DISCLAIM") ? EINVAL : ((*attributes)->disclaims = disclaim, 0);
}

int posix_spawn(int *pid, const char *path, Actions *actions, Attributes *attributes, char **args, char **env) {
  if (!((*attributes)->flags & SETEXEC)) return ENOSYS;
  for (int each = 0; each < DESCRIPTORS; each++) {
    if ((*actions)[each]) fcntl(each, F_SETFD, 0);
    else if ((*attributes)->flags & CLOEXEC_DEFAULT) fcntl(each, F_SETFD, FD_CLOEXEC);
  }
  int count = 0;
  while (env[count]) count++;
  char **all = memcpy(calloc(count + 2, sizeof *all), env, count * sizeof *all);
  all[count] = (*attributes)->disclaims ? "STAND_IN_PERMISSIONS=own" : "STAND_IN_PERMISSIONS=inherited";
  execve(path, args, all);
  return errno;
}
