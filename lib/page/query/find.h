/* Finds what a sentence names. `values` fills the holes in names. */
#pragma once

#include "lib/page/model/collection.h"
#include "lib/page/model/naming.h"
#include "lib/page/model/widget.h"

/* What the element is wanted for: one that can do it beats one that cannot. */
typedef enum {
    USE_READ,   /* anything visible, plain text too */
    USE_CLICK,  /* also hover, drag and scroll; plain text will do if no control fits */
    USE_TYPE,   /* an editable element */
    USE_TICK,   /* a checkbox, radio or switch, even a hidden one behind a visible label */
    USE_CHOOSE, /* a select, even a hidden one behind a widget; a combobox; a custom dropdown */
    USE_UPLOAD, /* a file input, even a hidden one; else a control that may open a chooser */
} Use;

Use use_of_action(ActionKind kind);

/* The one element with the target's whole name. Fails with RB_ERROR_MISSING, listing the nearest
 * candidates, or with RB_ERROR_AMBIGUOUS, listing those that fit equally. Target.css is not
 * handled here. */
const Node *target_find(const Snapshot *snapshot, const Target *target, Use use, GHashTable *values,
                        GError **error);
/* The same among elements that are hidden now, such as a row's button that shows on hover. The
 * region and `next to` must be visible. */
const Node *target_find_hidden(const Snapshot *snapshot, const Target *target, Use use,
                               GHashTable *values, GError **error);
/* Whether the target describes this very node; with `partly`, also when the target's name is only
 * some whole words of the node's. Red lines and anchors use it. */
gboolean target_fits(const Snapshot *snapshot, const Target *target, const Node *node,
                     gboolean partly, GHashTable *values);
/* Every element that fits equally well; empty if there is none. Fails if its region is absent. */
GPtrArray *target_find_all(const Snapshot *snapshot, const Target *target, Use use,
                           GHashTable *values, GError **error);
/* The same in one meaning of its region. */
GPtrArray *target_find_all_in(const Place *place, const Target *target, Use use, GHashTable *values,
                              GError **error);
/* The shortest target that finds this node and no other, or NULL if there is none. */
Target *target_for_node(const Snapshot *snapshot, const Node *node, Use use);
/* `the table`, `the list "Notes"` or `the 2nd list`. */
Region *region_for_collection(const Collection *collection);
/* `the row with` a text that finds this record and no other, or NULL. */
Region *region_for_record(const Record *record);

gboolean node_can(const Node *node, Use use);
/* RB_ERROR_MISSING or RB_ERROR_AMBIGUOUS on failure. */
const Node *region_find(const Snapshot *snapshot, const Region *region, GHashTable *values,
                        GError **error);
/* For `remember the value of T`: a field's value, else the value that belongs to the label, else
 * the element's text. */
char *target_read(const Snapshot *snapshot, const Target *target, GHashTable *values,
                  GError **error);
