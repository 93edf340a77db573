/* What a person would call an element. */
#pragma once

#include "lib/page/snapshot/node.h"

typedef enum {
    NAMED_OTHERWISE,
    NAMED_NEARLY, /* but for a count in it, or by words that merely stand beside it */
    NAMED_SO,
    NAMED_EXACTLY, /* with its signs too: "+ 1" and not "- 1" */
} Naming;

/* `folded` and `name` are the wanted text after text_fold and name_normalize. */
Naming node_naming(const Node *node, const char *folded, const char *name);
/* Whether the name is some whole words of one of the node's. */
gboolean node_is_partly_named(const Node *node, const char *name);
/* The name that a scenario would use for it; "" if it has none. */
char *node_label(const Node *node);
/* The line of snapshot_to_text that stands for a control, heading or image. */
char *node_transcript_line(const Node *node);
/* Empty if it has none. */
char *node_placeholder(const Node *node);
