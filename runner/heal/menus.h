/* The controls that only show more of the page: menu buttons, disclosures and tabs. */
#pragma once

#include "runner/memory/survey.h"

gboolean menus_declares_popup(const Node *node);
/* The visible control that would show the hidden node, or NULL. */
const Node *menus_find_opener(const Snapshot *snapshot, const Node *hidden);
/* Node: the closed menus in `scope` (NULL for the page), whose items may not exist until they are
 * opened. Those in a row of data are listed only for a scope in that row. Nearest `near` first. */
GPtrArray *menus_list(const Snapshot *snapshot, const Node *scope, const Box *near);
/* Those of the Nodes that say that they open a menu. */
GPtrArray *menus_list_among(const GPtrArray *nodes);
