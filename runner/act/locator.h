/* The element that an action means. */
#pragma once

#include "lib/page/query/find.h"
#include "runner/act/hold.h"

/* What one action is looking for. */
typedef struct {
    const Action *action;
    const Target *target;
    Use use;
    const GPtrArray *anchors; /* Target: the step's Anchor line; may be NULL */
    Entry *healed;            /* what was remembered of it, if `target` is the result of a heal */
    const Target *known_as;   /* what it is remembered by, if not by `target` */
    Doubt doubt;              /* of a healed target */
    gboolean confirms;        /* it answers a question that the last click has newly raised */
} Locator;

/* The locator's element on this snapshot. */
const Node *locate_now(Session *session, const Locator *locator, const Snapshot *snapshot,
                       GError **error);
/* The action's target, with what it leaves open taken from its anchor. It borrows from both. */
Target locator_refine(const Locator *locator);
