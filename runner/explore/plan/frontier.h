/* The best-first search for the page on which a subgoal can be done. It only navigates. */
#pragma once

#include "runner/explore/plan/goal.h"
#include "runner/explore/plan/scene.h"

typedef struct Frontier Frontier;

/* `left` is the Situation's. */
Frontier *frontier_new(const Subgoal *subgoal, const char *base_url, const char *left);
void frontier_free(Frontier *frontier);

/* Notes the links, tabs and menus of this page. */
void frontier_add(Frontier *frontier, const Scene *scene);
/* The Actions that follow the most promising one, going back to its page first if need be. NULL
 * when none is left. `arrives` is set if it is the very place that a visit asks for. */
GPtrArray *frontier_take(Frontier *frontier, const Scene *scene, gboolean *arrives);
/* The names of those that were followed, for a message. */
char *frontier_describe(const Frontier *frontier);
