/* The search for one label's value, which each kind of layout adds to. */
#pragma once

#include "protocol/page/labelled.h"

#define FIGURE "^[^\\pL\\d]{0,4}([a-z]{3} ?)?\\d[\\d.,' \\t]*[^\\pL\\d]{0,3}\\pL{0,3}$"
/* A trend beside a stat card's figure. */
#define TREND "([+▲▼↑↓] ?\\d[\\d.,]*%?|[-−]\\d[\\d.,]*%)$"

typedef enum { TIE_NONE, TIE_LOOSE, TIE_SURE } Tie;

typedef struct {
    const Snapshot *snapshot;
    char *folded, *name;
    Tie tie;
    GPtrArray *found;
    Tie surest; /* that the label now being read can give */
} Search;

/* A stretch of Snapshot.text. */
typedef struct {
    guint start, end;
} Span;

void labelled_free(Labelled *labelled);
/* Takes `runs` and `quote`. Returns NULL if a surer value is known. */
Labelled *search_add(Search *search, Tie tie, char *runs, char *quote);
void search_add_node(Search *search, Tie tie, const Node *label, const Node *value);
char *span_cut(const Snapshot *snapshot, Span span);
Span span_of(const Node *node);
void span_blank_out(const Node *node, Span span, gboolean buttons, char *text);
/* The span without struck-out text, and without buttons unless they are all that it holds. */
char *span_read_value(const Node *holder, Span span);
char *span_quote_both(const Snapshot *snapshot, Span label, Span value);
gboolean span_is_figure(const Snapshot *snapshot, Span span);

gboolean node_ends_with_colon(const Node *node);
gboolean node_offers_editing(const Node *node);
gboolean node_is_avatar(const Node *node);
gboolean node_is_empty_slot(const Node *node);
/* A checkbox, switch or bar that is the node or lies in it. */
const Node *node_find_gauge(const Node *node);

/* choices.c */
/* Returns FALSE, adding nothing, unless `value` shows choices. */
gboolean search_add_choice(Search *search, Tie tie, const Node *label, const Node *value);

/* table.c */
void search_from_cell(Search *search, const Node *cell);
void search_from_row(Search *search, const Node *row);

/* boxes.c */
/* The label is a box of its own, so the value is the box after it, or the figure before it. */
void search_from_neighbours(Search *search, const Node *label);
