#include "runner/guides.h"

#include "runner/advice/model_guide.h"
#include "runner/explore/rules.h"
#include "runner/learn.h"

static void guide_free(Guide *guide) {
    guide->free(guide);
}

GPtrArray *guides_new(Session *session, gboolean is_lost) {
    GPtrArray *guides = g_ptr_array_new_with_free_func((GDestroyNotify)guide_free);
    /* What rules can do for a lost step, healing has tried under its stricter guards. */
    if (!is_lost)
        g_ptr_array_add(guides, rules_guide_new(session->base_url));
    if (session->models->runner)
        g_ptr_array_add(guides, model_guide_new(session->models, learn_get_atoms(session)));
    return guides;
}
