/* A runner, judge or scorer process. */
#pragma once

#include "launcher/host/sandbox.h"
#include "protocol/channel.h"

typedef struct Child Child;

/* Fails unless all three are there. A flow must not make its writes and then find no judge. */
gboolean child_check_programs(GError **error);
/* Starts `program`, found beside the launcher or where it is installed, with the NULL-terminated
 * `arguments`. It works in `folder`, the only place where it may write and, system files aside,
 * read. Its standard input and output are the channel. It dies with the launcher. Fails if
 * isolation is enabled and the kernel cannot enforce it. */
Child *child_start(const char *program, const char *const *arguments, const char *folder,
                   const Isolation *isolation, GError **error);
/* Gives this very process, for good, the environment and the sandbox of a child. */
gboolean child_take_confinement(const char *folder, const Isolation *isolation, GError **error);
Channel *child_get_channel(Child *child);
/* Its exit code; -1 with an error if a signal ended it or the deadline passed. */
int child_wait(Child *child, Deadline deadline, GError **error);
/* Kills it if it still runs. */
void child_free(Child *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Child, child_free)
