/* One scenario, from its files to its verdict. report/result.h describes the result. */
#pragma once

#include "launcher/host/child.h"
#include "launcher/host/contexts.h"
#include "launcher/host/launch.h"
#include "launcher/land/landing.h"
#include "launcher/project/cast.h"
#include "lib/base/outcome.h"
#include "protocol/context.h"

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
    cJSON *sign_in;           /* see sign_ins.h; may be NULL */
    cJSON *flow_effects;      /* browser_describe_effects, for the flow alone; may be NULL */
    cJSON *sent;              /* the texts that it entered before a change; may be NULL */
    cJSON *trace;             /* see runner/replay/trace.h; NULL unless it was asked for */
    cJSON *left_page;         /* tab_leave_open's, while the flow's tabs are open; else NULL */
    cJSON *front_tabs;        /* the target id of each persona's, for contexts_close_tabs */
    GStrv mocked_personas;    /* those who may have had a mocked answer; may be NULL */
    gboolean withholds_state; /* the judge lacks something that they kept in the browser */
    GPtrArray *actions, *happenings; /* cJSON: see timeline.h */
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
/* Has the judge read pages with no expectations; judge/survey.h describes `order` (taken) and the
 * array that is returned. */
cJSON *trial_survey(Trial *trial, cJSON *order, GError **error);
/* Ends the trial and frees it: `error`, if any, makes it BLOCK; proposed changes land; Cleanup
 * runs. Returns the result. */
cJSON *trial_finish(Trial *trial, const GError *error);

/* All of the above. */
cJSON *trial_run(Launch *launch, const Scenario *scenario, const char *name, const char *folder,
                 GHashTable *row);

/* For the files of this folder: */

void trial_note(Trial *trial, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* New contexts in place of any earlier ones. */
gboolean trial_renew_contexts(Trial *trial, GError **error);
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
/* The same for a picture that the runner names, if the name has that prefix. `name` may be NULL. */
gboolean trial_keep_picture(Trial *trial, const char *folder, const char *name, const char *prefix);
gboolean trial_start_judge(Trial *trial, GError **error);
/* Judges again in new contexts, with the cookies of now and the storage that each login left. Keeps
 * no files. Returns {"verdict", "reason", "judged", "sign_in_pages" (how many steps met one)}. */
cJSON *trial_judge_aside(Trial *trial, GError **error);
