/* How nodes are built and drawn, and in what two of them agree. */
#pragma once

#include "lib/page/model/support.h"
#include "lib/page/snapshot/node.h"

#define NODE_FRAMED (NODE_BORDERED | NODE_RULED | NODE_PAINTED | NODE_BULLETED)
#define BOLD_WEIGHT 550

/* Of its first text; all zero if it has none. */
Type node_type(const Node *node);
gboolean types_match(Type a, Type b);
/* Smaller or paler. */
gboolean type_is_fainter(Type type, Type other);

/* One number with its sign, currency or unit. */
gboolean text_is_figure(const char *text);
gboolean node_is_figure(const Node *node);
gboolean node_is_sentence(const Node *node);
gboolean node_ends_with_colon(const Node *node);
/* All that it shows is one link's or button's name, perhaps with a count. */
gboolean node_is_mere_control(const Node *node);
/* Its text stands in the middle of `holder`, which is much wider. */
gboolean node_is_centred(const Node *node, const Node *holder);
/* An image, or a drawing that is larger than an icon. */
gboolean node_is_picture(const Node *node);
/* A figure in large type with its label. */
gboolean node_is_tile(const Node *node);

/* The node's own box, or that of its content where it has none: `display: contents`. */
Box node_box(const Node *node);
/* Side by side: at the same height, and not overlapping. */
gboolean nodes_share_band(const Node *a, const Node *b);
/* Its first two parts stand side by side. */
gboolean node_is_band(const Node *node);
gboolean nodes_share_column(const Node *a, const Node *b);

/* The same tag, and a class in common or none. */
gboolean nodes_are_alike(const Node *a, const Node *b);
/* The kinds of evidence that two nodes are drawn from one template. */
Basis nodes_compare(const Node *a, const Node *b);
/* The kinds of evidence that two texts are of different sorts, like a label and a value. */
Basis nodes_contrast(const Node *a, const Node *b);
