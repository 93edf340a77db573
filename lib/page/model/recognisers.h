/* What the files that find collections share. */
#pragma once

#include "lib/page/model/collection.h"
#include "lib/page/model/hints.h"

typedef struct {
    GPtrArray *collections;
    guint8 *is_structure;   /* by node: its children are already read as rows or cells */
    const Record **records; /* by node: as node_get_record */
    GList *names;           /* Named */
} PageModel;

/* collection.c. The model owns what these two add. */
Collection *model_add(PageModel *model, Origin origin, Support support, const Node *holder);
Record *collection_add(Collection *collection, Place *taken_parts, Support support);
/* Weighs it and its candidates, once all are added. */
void collection_settle(Collection *collection);

/* cells.c: the boxes that stand side by side in the node, or the node itself. */
void node_add_cells(const Node *node, GPtrArray *cells);

/* named.c */
void named_recognise(PageModel *model, const Node *node);
/* marked.c */
void marked_recognise(PageModel *model, const Node *node);
/* columns.c */
void columns_recognise(PageModel *model, const Node *node);
/* repeats.c. The collections from index `nested` on lie in the node. */
void repeats_recognise(PageModel *model, const Node *node, guint nested);
/* Adds a sibling of the records that is not built like `peer`. */
void collection_add_neighbour(Collection *collection, const Node *node, const Node *peer,
                              gboolean is_between);
/* lone.c */
gboolean lone_recognise(PageModel *model, const Node *node);
/* The evidence that the node, within `holder`, says that there is nothing. */
Basis node_weigh_as_empty_state(const Node *node, const Node *holder);

/* objections.c: the evidence that a candidate is a header, a total, a divider or the like. */
void candidates_object(Collection *collection);
/* `rows` are the cells of a row and of some that follow it, as arrays of Nodes. */
void row_object_as_header(Support *support, const GPtrArray *rows);
