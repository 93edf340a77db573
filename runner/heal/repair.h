/* Decides what a stale target now means on a snapshot. */
#pragma once

#include "runner/memory/atoms.h"
#include "runner/memory/survey.h"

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
    const Effect *effect;        /* what it sent in this flow; may be NULL */
    gboolean has_typed;          /* text was typed that has yet to be sent */
    gboolean by_request; /* its request is to show which it is, so that the name may be any */
} Loss;

/* The element, or NULL: RB_ERROR_REFUSED says why the nearest was declined. */
const Node *repair_find(const Loss *loss, GError **error);
/* Whether the name or the address of a control that is clicked says that it does the same. */
gboolean repair_keeps_deed(const Loss *loss, const Node *node);
/* Whether the candidate is in another form than `was`, and no request can show that it is the same.
 */
gboolean repair_enters_form_unproved(const Loss *loss, const Element *was,
                                     const Element *candidate);
/* The Nodes that resemble it about equally, and that the rules of healing allow. */
GPtrArray *repair_list_rivals(const Loss *loss);
/* A target for `node` that is as close to the stale one as can be, with holes for run values; NULL
 * if the node cannot be named. */
Target *repair_name(const Loss *loss, const Node *node);
/* The part of the page that the lost element must be in: its row, or the region that is named.
 * NULL for the whole page. Fails if that row is gone. */
gboolean repair_find_scope(const Loss *loss, const Node **scope, GError **error);
TargetKind kind_of_role(const char *role);
