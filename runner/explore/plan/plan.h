/* How a subgoal can be carried out on the page as it is, if it can. Pure decisions. */
#pragma once

#include "runner/explore/plan/goal.h"
#include "runner/explore/plan/scene.h"

/* A form that has been filled in. The strings are interned. */
typedef struct {
    const char *frame; /* with `ref`, its last field that was given a value */
    int ref;
    const char *key;   /* tells it from the other forms */
    const char *thing; /* what its request must make, as the page leaves that open; or NULL */
} Filled;

typedef struct {
    const Scene *scene;
    const Subgoal *subgoal;
    GPtrArray *actions; /* Action; none if all is as wanted already */
    GPtrArray *placed;  /* Datum: those that it types; lent */
    Filled form;        /* all zero unless that is then to be sent */
    gboolean goes_on;   /* its button leads to a further page of the same form */
    char *obstacle; /* if it is declined: what came nearest and why it will not do; may be NULL */
} Plan;

Plan *plan_new(const Scene *scene, const Subgoal *subgoal);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* Each returns FALSE if the subgoal cannot be done here, or not beyond doubt. */

typedef enum {
    FORM_FIRST,
    FORM_LAST,      /* no later subgoal could use the parameters that are left over */
    FORM_CONTINUED, /* the page after a submit, for values that found no field before */
} FormTurn;
/* Only fills it in. `tried` has the keys of the forms whose requests were not the goal's. */
gboolean plan_form(Plan *plan, FormTurn turn, GPtrArray *tried);
/* The button that sends the field's form, which typing may have enabled or brought about. */
gboolean plan_send(Plan *plan, const Node *field);

const Node *find_search_box(const Scene *scene);
/* Searching, filtering, and the beginning of sorting. */
gboolean plan_view(Plan *plan);
/* One click at a time, and none once the rows are in order. */
gboolean plan_sort(Plan *plan, gboolean has_begun);

gboolean plan_use(Plan *plan);
/* The affirmative button of a dialog or page that asks whether the subgoal is really meant. */
gboolean plan_confirm(Plan *plan, const char *appeared);
/* The one button on a page of a long form that has nothing left to fill in. */
gboolean plan_finish(Plan *plan);
gboolean plan_remember(Plan *plan);

/* Adds the action on the node, or one with no target; a key is Enter. `value` may be NULL. */
gboolean plan_add(Plan *plan, ActionKind kind, const Node *node, const Value *value);
/* Keeps the reason and returns FALSE. */
gboolean plan_decline(Plan *plan, const char *format, ...) G_GNUC_PRINTF(2, 3);
