#include "runner/explore/guides.h"

#include "runner/explore/advice/model_guide.h"
#include "runner/explore/mentor.h"
#include "runner/explore/plan/rules.h"
#include "runner/session/learn.h"
#include "runner/session/stage.h"

static void guide_free(Guide *guide) {
    guide->free(guide);
}

GPtrArray *guides_new(Session *session, gboolean is_lost) {
    GPtrArray *guides = g_ptr_array_new_with_free_func((GDestroyNotify)guide_free);
    gboolean records = mentor_records(session);
    /* Healing decides whether a model may have a lost step. The mentor is asked after it. */
    gboolean is_healing = is_lost && session->stage && session->stage->others;
    /* What rules can do for a lost step, healing has tried under its stricter guards. */
    if (!is_lost && !records)
        g_ptr_array_add(guides, rules_guide_new(session));
    if (session->models->runner && !records && is_lost == is_healing)
        g_ptr_array_add(guides, model_guide_new(session->models, learn_get_atoms(session)));
    if (json_string(session->job->order, "mentor") && !is_healing) {
        Guide *mentor = mentor_guide_new(session);
        mentor->is_person = TRUE;
        g_ptr_array_add(guides, mentor);
    }
    return guides;
}
