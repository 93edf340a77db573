/* What a person does in a tab's window. Clicks and keys are held back for the runner to make. */
#pragma once

#include "lib/browser/tab.h"

typedef enum {
    WATCH_OFF,
    WATCH_POINT, /* every click only points at an element */
    WATCH_USE,   /* typing, and clicks into fields, go through */
} WatchMode;

/* Also in the documents that the tab loads from now on. */
void tab_watch(Tab *tab, WatchMode mode);
/* In WATCH_USE, lets input to the node through, up to the first DOM event of this type. */
void tab_watch_pass(Tab *tab, const Node *node, const char *until);
/* The oldest thing done, or NULL. Its "kind" is click, double-click, right-click, press, choose or
 * type, with "frame", "ref" and "text"; or accept or dismiss for a native dialog, with "text".
 * Typing is reported when it ends, or when `finishing`. */
cJSON *tab_take_deed(Tab *tab, gboolean finishing);
/* Whether the person brought the present document by the address bar or the history buttons. */
gboolean tab_was_steered(Tab *tab);
/* Outlines and numbers the nodes, in place of any before. `nodes` may be NULL. */
void tab_mark(Tab *tab, const GPtrArray *nodes);
gboolean tab_is_closed(const Tab *tab);
