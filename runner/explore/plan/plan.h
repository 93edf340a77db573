/* How a subgoal can be carried out on the page as it is, if it can. Pure decisions. */
#pragma once

#include "runner/explore/plan/goal.h"
#include "runner/explore/plan/scene.h"

typedef struct {
    GPtrArray *actions; /* Action; none if all is as wanted already */
    GPtrArray *placed;  /* Datum: those that it types; lent */
    gboolean submits;
    gboolean goes_on; /* its button leads to a further page of the same form */
    char *obstacle;   /* if it is declined: what came nearest and why it will not do; may be NULL */
} Plan;

Plan *plan_new(void);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* Each returns FALSE if the subgoal cannot be done here, or not beyond doubt. */

typedef enum {
    FORM_FIRST,
    FORM_LAST,      /* no later subgoal could use the parameters that are left over */
    FORM_CONTINUED, /* the page after a submit, for values that found no field before */
} FormTurn;
gboolean plan_form(Plan *plan, const Scene *scene, const Subgoal *subgoal, FormTurn turn);
gboolean plan_search(Plan *plan, const Scene *scene, Datum *sought);
gboolean plan_submit(Plan *plan, const Scene *scene, const Subgoal *subgoal);

gboolean plan_use(Plan *plan, const Scene *scene, const Subgoal *subgoal);
/* The affirmative button of a dialog or page that asks whether the subgoal is really meant. */
gboolean plan_confirm(Plan *plan, const Scene *scene, const Subgoal *subgoal, const char *appeared);
/* The one button on a page of a long form that has nothing left to fill in. */
gboolean plan_finish(Plan *plan, const Scene *scene, const Subgoal *subgoal);
gboolean plan_remember(Plan *plan, const Scene *scene, const Subgoal *subgoal);

/* Takes `action`. FALSE if it is NULL. */
gboolean plan_add(Plan *plan, Action *action);
/* Keeps the reason and returns FALSE. */
gboolean plan_decline(Plan *plan, const char *format, ...) G_GNUC_PRINTF(2, 3);
