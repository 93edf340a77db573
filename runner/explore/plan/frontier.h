/* The best-first search for the page on which a subgoal can be done. It only navigates. */
#pragma once

#include "runner/explore/plan/goal.h"
#include "runner/explore/plan/scene.h"

#define PROMISING 1.0 /* the score of a lead that has something to do with the subgoal */
#define ARRIVES 100.0 /* that of the very place that a visit asks for */

typedef struct Frontier Frontier;

/* `left` is the Situation's. */
Frontier *frontier_new(const Subgoal *subgoal, const char *base_url, const char *left);
void frontier_free(Frontier *frontier);

/* Notes the links, tabs, menus and rows of this page. */
void frontier_add(Frontier *frontier, const Scene *scene);
double frontier_get_promise(const Frontier *frontier);
/* Adds the Actions that follow the best lead, going back to its page first if need be. */
gboolean frontier_take(Frontier *frontier, const Scene *scene, GPtrArray *actions);
/* The page is not as the last lead left it. With `again`, that is the next place to look. */
void frontier_lose_place(Frontier *frontier, const Scene *again);
/* Whether the last lead was something in the subject's row. */
gboolean frontier_opened_subject(const Frontier *frontier);
/* "; looked at …", or nothing. */
char *frontier_describe(const Frontier *frontier);
