/* The playbook step that is being replayed, and the changes that healing has made to it. They
 * reach the playbook only when the runner has finished, so nothing else that writes it sees them.
 */
#pragma once

#include "runner/session/session.h"

struct Stage {
    Flow *flow;
    const PlaybookStep *step;
    guint number;
    const GPtrArray *actions;  /* Action: the step's, as it was read */
    guint at;                  /* the one being performed */
    guint inserted;            /* how many actions healing has put before it */
    char *fields[FIELD_COUNT]; /* the lines that are rewritten; NULL for the others */
    gboolean may_be_asked;     /* the action was a click, which may have opened a confirmation */
    Value *new_option; /* what the action chose in place of the option that it names; or NULL */
    char *new_sign;    /* what could stand for an Arrived sign that has not come yet */
    GStrv others;      /* while a lost action is explored for: the names of other controls; lent */
    cJSON *comparison; /* what the last change replaced, and with what; or NULL */
    cJSON *cures;      /* sentences to put in place of an action that found no element; or NULL */
    gboolean is_healing;
    gboolean has_acted; /* only its sign is still awaited */
    Stage *outer;       /* the step whose `do` led here */
};

/* The innermost call's step that is being replayed; NULL while that call explores. */
Stage *stage_get(const Session *session);
void stage_begin(Session *session, Stage *stage, const PlaybookStep *step,
                 const GPtrArray *actions);
/* The changes are kept if the step was `done`. */
void stage_end(Session *session, gboolean done);

/* Says more of the last change than its old and new sentence. Takes `comparison`. */
void stage_compare(Stage *stage, cJSON *comparison);
/* Tells the user of a heal, in words and with the last change. */
void stage_report(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The current action, whose target with its anchor was `stale`, now aims at `fresh`. */
void stage_retarget(Stage *stage, const Target *stale, const Target *fresh);
/* `line` may hold several actions. */
void stage_replace_action(Stage *stage, const char *line);
/* The current action, a `choose`, now names this option. */
void stage_rename_option(Stage *stage, const char *label);
void stage_insert(Stage *stage, const Action *action, gboolean before);
void stage_insert_click(Stage *stage, const Target *target, gboolean before);
void stage_rewrite(Stage *stage, StepField field, const char *text);
/* Action: what is still to come in this flow and in its callers, up to the first prose. Sets
 * `is_open` if it stopped there. */
GPtrArray *stage_look_ahead(const Stage *stage, gboolean *is_open);

/* Writes the rewritten playbooks and the changed atoms, for the launcher to land on a PASS. */
gboolean stage_propose(Session *session, GError **error);
