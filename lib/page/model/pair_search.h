/* The search for one label's value, which each kind of layout adds to. */
#pragma once

#include "lib/page/model/collection.h"
#include "lib/page/model/pairs.h"

/* A trend beside a stat card's figure. */
#define TREND "([+▲▼↑↓] ?\\d[\\d.,]*%?|[-−]\\d[\\d.,]*%)$"

typedef struct Search Search;
struct Search {
    const Snapshot *snapshot;
    char *folded, *name;
    GPtrArray *found;
    /* For what the words title, which is their value only if they label nothing: a section, or a
     * column of several rows. */
    Search *titled;
};

/* A stretch of Snapshot.text. */
typedef struct {
    guint start, end;
} Span;

/* pair_value.c */
void pair_free(Pair *pair);
/* Takes `runs` and `quote`, and lends the Pair. */
Pair *search_take_pair(Search *search, Support support, char *runs, char *quote);
/* The value is `first` and its siblings up to `last`. */
void search_add_nodes(Search *search, Support support, const Node *label, const Node *first,
                      const Node *last);
void search_add_node(Search *search, Support support, const Node *label, const Node *value);
char *span_cut(const Snapshot *snapshot, Span span);
void span_blank_out(const Node *node, Span span, gboolean buttons, char *text);
/* The span without struck-out text, and without buttons unless they are all that it holds. */
char *span_read_value(const Node *holder, Span span);
gboolean node_offers_editing(const Node *node);
gboolean node_is_avatar(const Node *node);
/* A checkbox, switch or bar that is the node or lies in it. */
const Node *node_find_gauge(const Node *node);

/* pair_choices.c. Returns FALSE, adding nothing, unless `value` shows choices. */
gboolean search_add_choice(Search *search, Support support, const Node *label, const Node *value);

/* pair_boxes.c */
/* An empty box or a bar that follows the node before the next part does, or NULL. */
const Node *node_find_slot(const Node *node);
/* The label is a box of its own, so the value is a box near it. */
void search_from_neighbours(Search *search, const Node *label);
