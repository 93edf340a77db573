/* A loop over a GPtrArray that does not change meanwhile: `FOR_EACH (const Node, node, nodes)`. */
#pragma once

#include <glib.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a name cannot stand in parentheses. */
#define FOR_EACH(Type, item, array)                                                                \
    for (Type *item = NULL, **item##_at = (Type **)(array)->pdata;                                 \
         (array)->len && item##_at < (Type **)(array)->pdata + (array)->len &&                     \
         (item = *item##_at, TRUE);                                                                \
         item##_at++)
/* NOLINTEND(bugprone-macro-parentheses) */
