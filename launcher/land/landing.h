/* Lands what the runner proposes. The runner only writes files in its private folder (see
 * protocol/proposal.h); nothing of the project changes except here. */
#pragma once

#include <glib.h>

typedef struct Landing Landing;

typedef struct {
    GPtrArray *notes;    /* one sentence for each file that changed, or that was left as it is */
    char *diff;          /* of every proposed playbook; NULL if there is none */
    gboolean is_applied; /* a playbook was written */
} Landed;

/* `root` holds the project's atoms/, which are copied into the runner's `private_folder`. */
Landing *landing_new(const char *root, const char *private_folder, GError **error);
void landing_free(Landing *landing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Landing, landing_free)

/* Call before the runner starts, once the scenario's playbook.md, if any, is in `staged_folder`. */
void landing_watch(Landing *landing, const char *scenario_folder, const char *staged_folder);

/* Call once the verdict is known. Leaves playbook.diff in `run_folder` if a playbook changes. */
Landed *landing_finish(Landing *landing, gboolean passed, gboolean frozen, const char *run_folder);
void landed_free(Landed *landed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Landed, landed_free)
