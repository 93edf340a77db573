/* One scenario's files and values, as the runner was given them. */
#pragma once

#include "lib/base/json.h"
#include "protocol/intent.h"
#include "protocol/playbook.h"

typedef struct {
    char *name;
    char *folder; /* of its staged files, where changes are proposed */
    Intent *intent;
    Playbook *playbook; /* NULL if there is none yet */
    GHashTable *parameters;
    GPtrArray *red_lines;    /* GuardedLine: those that are understood */
    GPtrArray *not_enforced; /* the text of the others, lent */
} Flow;

typedef struct {
    const char *text;
    RedLine *rule;
} GuardedLine;

/* `entry` is one of the job's "flows": name, folder, parameters. */
Flow *flow_load(const cJSON *entry, GError **error);
void flow_free(Flow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flow, flow_free)
