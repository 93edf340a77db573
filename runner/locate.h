/* Finds an action's element, waiting for it, and has it used. */
#pragma once

#include "runner/session.h"

#include "protocol/page/find.h"

/* What one action is looking for. */
typedef struct {
    const Action *action;
    const Target *target;
    Use use;
    const GPtrArray *anchors; /* Target: the step's Anchor line; may be NULL */
    Entry *healed;            /* what was remembered of it, if `target` is the result of a heal */
    const Target *known_as;   /* what it is remembered by, if not by `target` */
} Quest;

/* One try at using the element. RB_ERROR_STALE means that nothing happened and it may be tried
 * again, on a new snapshot. */
typedef gboolean (*Attempt)(Session *session, const Quest *quest, const Snapshot *snapshot,
                            const Node *node, GError **error);

/* The quest's element on this snapshot. */
const Node *locate_now(Session *session, const Quest *quest, const Snapshot *snapshot,
                       GError **error);
/* Tries until the attempt works or the timeout passes, and then reports the last obstacle. The
 * element of an optional action may be absent. */
gboolean locate_and(Session *session, const Quest *quest, Attempt attempt, GError **error);
