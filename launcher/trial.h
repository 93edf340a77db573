/* One scenario, from its files to its verdict. report/result.h describes the result. */
#pragma once

#include "launcher/cast.h"
#include "launcher/child.h"
#include "launcher/contexts.h"
#include "launcher/landing.h"
#include "launcher/launch.h"
#include "protocol/base/outcome.h"
#include "protocol/files/context.h"

typedef struct {
    Launch *launch;
    const Scenario *scenario; /* NULL when only the login is played */
    char *folder;             /* for its files in the run folder; NULL keeps none */
    Cast *cast;
    GHashTable *builtins;
    Context *context;
    Contexts *contexts;
    Landing *landing;
    GPtrArray *lingering; /* Process: what Setup left running */
    GPtrArray *scratch;   /* the children's private folders */
    Child *judge;         /* started ahead, and idle until it gets its job */
    char *judge_folder;
    cJSON *sign_in; /* see sign_ins.h; may be NULL */
    cJSON *result;
    gint64 started_us;
} Trial;

/* `name` is what the result calls it. Never fails. */
Trial *trial_new(Launch *launch, const Scenario *scenario, const char *name, const char *folder);
/* For the one scenario of a command, whose files go straight into the run folder. */
Trial *trial_new_alone(Launch *launch, const char *name, GError **error);
/* Reads the files and fixes the values; `row` (may be NULL) overrides parameters. */
gboolean trial_load(Trial *trial, gboolean judged, GHashTable *row, GError **error);
/* Starts the browser and the app if need be, and runs each Setup. */
gboolean trial_set_up(Trial *trial, gboolean runs_setup, GError **error);
/* Runs the runner in new contexts: the login, then what `order` (taken) asks for, such as
 * {"plays": true} or {"inspect": URL}. */
gboolean trial_drive(Trial *trial, cJSON *order, GError **error);
/* Runs the judge and the scorer, and sets the verdict. */
gboolean trial_judge(Trial *trial, gboolean first_look_only, GError **error);
/* Ends the trial and frees it: `error`, if any, makes it BLOCK; proposed changes land; Cleanup
 * runs. Returns the result. */
cJSON *trial_finish(Trial *trial, const GError *error);

/* All of the above. */
cJSON *trial_run(Launch *launch, const Scenario *scenario, const char *name, const char *folder,
                 GHashTable *row);

/* For drive.c and verdict.c: */

void trial_note(Trial *trial, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A private folder that is removed with the trial. Lent. */
const char *trial_make_folder(Trial *trial, const char *prefix, GError **error);
/* The members that every child's job has. `forbidden` names the scenario's files to prove closed.
 */
cJSON *trial_make_order(Trial *trial, const char *const *forbidden);
/* Handles one message of a child, unmasked; may return the answer to it. */
typedef cJSON *(*Listener)(Trial *trial, const cJSON *message, gpointer data);
/* Gives the child its job (taken), and hears it out. Fails with the child's own error too. */
gboolean trial_converse(Trial *trial, Child *child, cJSON *order, Listener listener, gpointer data,
                        GError **error);
/* Copies a child's file to the run folder. */
gboolean trial_keep(Trial *trial, const char *folder, const char *name, GError **error);
gboolean trial_start_judge(Trial *trial, GError **error);
