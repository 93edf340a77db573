/* Describes the nodes of one snapshot as Elements, each in constant time. */
#pragma once

#include "lib/page/query/find.h"
#include "runner/memory/element.h"

typedef struct Survey Survey;

/* The snapshot must outlive it and its elements. */
Survey *survey_new(const Snapshot *snapshot);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

Element *survey_describe(const Survey *survey, const Node *node);
/* The Elements that can be used so: those in sight, or with `hidden` the others. While a modal
 * dialog is open, only its own. */
GPtrArray *survey_list(const Survey *survey, Use use, gboolean hidden);

gboolean node_is_in_dialog(const Snapshot *snapshot, const Node *node);
/* The text that tells the node's row of data from the other rows; NULL if it is in none. */
char *node_row_key(const Snapshot *snapshot, const Node *node);
gboolean node_is_in_record(const Node *node);
