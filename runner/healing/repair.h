/* Decides what a stale target now means on a snapshot. */
#pragma once

#include "runner/healing/atoms.h"
#include "runner/healing/survey.h"

typedef struct {
    const Snapshot *snapshot;
    const Target *target; /* with what its anchor adds */
    Use use;
    GHashTable *values;
    const Entry *entry;     /* what is remembered of it; may be NULL */
    const GPtrArray *taken; /* the names by which the flow means other controls; may be NULL */
    /* Node: if set, only these can be it, in whatever row or region. They are what a menu that was
     * opened for it revealed. */
    const GPtrArray *revealed;
    const GPtrArray *lookalikes; /* Node: if set, only these can be it; its picture fits them */
    gboolean hidden;             /* look among the elements that are out of sight */
    const Node *impostor;        /* if set, this one is not it */
} Loss;

/* The element, or NULL: RB_ERROR_REFUSED says why the nearest was declined. */
const Node *repair_find(const Loss *loss, GError **error);
/* The Nodes that resemble it about equally, and that the rules of healing allow. */
GPtrArray *repair_list_rivals(const Loss *loss);
/* A target for `node` that is as close to the stale one as can be, with holes for run values; NULL
 * if the node cannot be named. */
Target *repair_name(const Loss *loss, const Node *node);
/* The part of the page that the lost element must be in: its row, or the region that is named.
 * NULL for the whole page. Fails if that row is gone. */
gboolean repair_find_scope(const Loss *loss, const Node **scope, GError **error);
TargetKind kind_of_role(const char *role);
