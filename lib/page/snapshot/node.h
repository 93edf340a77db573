/* Small questions about one node. A `words` argument is a list like "nav navbar menu". */
#pragma once

#include "lib/page/snapshot/snapshot.h"

static inline const Node *snapshot_node(const Snapshot *snapshot, guint index) {
    return snapshot->nodes->pdata[index];
}

static inline gboolean node_is_text(const Node *node) {
    return *node->tag == '#';
}

static inline gboolean node_is_visible(const Node *node) {
    return (node->flags & NODE_VISIBLE) != 0;
}

static inline gboolean node_is_clickable(const Node *node) {
    return (node->flags & NODE_CLICKABLE) != 0;
}

/* Visible, or worked through something that is. */
static inline gboolean node_is_present(const Node *node) {
    return (node->flags & (NODE_VISIBLE | NODE_FRONTED)) != 0;
}

static inline guint node_text_length(const Node *node) {
    return node->text_end - node->text_start;
}

static inline gboolean node_has_text(const Node *node) {
    return node->text_end > node->text_start;
}

/* Whether `outer` holds the text of `inner` and no other. */
static inline gboolean node_adds_no_text(const Node *outer, const Node *inner) {
    return outer->text_start == inner->text_start && outer->text_end == inner->text_end;
}

gboolean piece_is_among(const char *piece, gsize length, const char *words);
gboolean word_is_among(const char *word, const char *words);
/* These two take NULL, since a script can put any element right under the root. */
gboolean node_has_tag(const Node *node, const char *words);
gboolean node_has_role(const Node *node, const char *words);
/* The node or its nearest ancestor that passes the test, or NULL. */
const Node *node_closest(const Node *node, gboolean (*test)(const Node *node));
/* The same for one whose tag or role is among the words. */
const Node *node_closest_of(const Node *node, const char *words);
/* The first visible node below it that passes the test, or NULL. */
const Node *node_find_below(const Node *node, gboolean (*test)(const Node *node));

/* Wrappers change nothing that a person sees, so recognisers look through them. The core is the
 * innermost node that has all of this one's parts, and the shell is the outermost. */
const Node *node_core(const Node *node);
const Node *node_shell(const Node *node);
/* The flags of all from the node down to its core. */
NodeFlags node_wrapped_flags(const Node *node);
/* The first text node that shows in it, or NULL. */
const Node *node_lead(const Node *node);
/* The smallest node that holds both. */
const Node *nodes_common_holder(const Node *a, const Node *b);
guint node_count_runs(const Node *node);

/* The next sibling that shows text, or NULL. */
const Node *node_next_with_text(const Node *node);
/* A sign that stands by a field: $, @, %. */
gboolean node_is_affix(const Node *node);
gboolean nodes_share_line(const Node *a, const Node *b);
/* Its `href`, unless that is only there to make it look like a link. */
const char *node_link_address(const Node *node);
/* It links to another document. */
gboolean node_leads_away(const Node *node);
/* Takes a value from a person: a text box, a select, a slider. */
gboolean node_is_field(const Node *node);
gboolean node_is_tickable(const Node *node);
/* A link, button, field or the like by its role, not merely by its styling. */
gboolean node_is_control(const Node *node);
gboolean node_is_table(const Node *node);
gboolean node_is_cell(const Node *node);
/* Whether its text is whole runs, and not some words within a sentence. */
gboolean node_stands_alone(const Node *node);
/* Its visible text with the tabs and newlines between runs. */
char *node_lines(const Node *node);
