#include "runner/act/permit.h"

#include "lib/base/error.h"
#include "lib/page/snapshot/node.h"
#include "runner/act/controls.h"
#include "runner/memory/survey.h"

gboolean permit_is_asked_for(const char *goal, GHashTable *values, const char *name) {
    g_autoptr(Words) label = words_new(name);
    if (!(label->traits & TRAIT_HARMS))
        return TRUE;
    /* Clause by clause, so that "do not delete it" asks for nothing. */
    g_auto(GStrv) clauses =
        g_regex_split_simple("[.,;:](?=\\s)|[。，；：\\n]|\\bbut\\b|(?=\\bwithout\\b)", goal, 0, 0);
    for (char **clause = clauses; *clause; clause++) {
        g_autoptr(Words) asked = words_new(*clause);
        Traits unasked = words_traits_beyond(label, asked);
        if (!(words_traits_beyond(asked, label) & TRAIT_NEGATES) && !(unasked & TRAIT_HARMS))
            return TRUE;
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, values);
    for (gpointer value; g_hash_table_iter_next(&each, NULL, &value);) {
        g_autoptr(Words) data = words_new(value);
        if (strstr(name, value) && !(words_traits_beyond(label, data) & TRAIT_HARMS))
            return TRUE;
    }
    return FALSE;
}

gboolean permit_allows_form(const char *goal, GHashTable *values, const Node *field,
                            GError **error) {
    const Node *submit = control_find_destructive_submit(field);
    g_autofree char *deed = submit ? node_label(field->snapshot, submit) : NULL;
    return !deed || permit_is_asked_for(goal, values, deed) ||
           rb_fail(error, RB_ERROR_REFUSED,
                   "its form is for \"%s\", which the goal does not ask for", deed);
}

gboolean permit_allows(const char *goal, GHashTable *values, const Node *node, GError **error) {
    g_autofree char *label =
        node->flags & NODE_EDITABLE ? g_strdup("") : node_label(node->snapshot, node);
    if (!permit_is_asked_for(goal, values, label))
        return rb_fail(error, RB_ERROR_REFUSED,
                       "it destroys something, which the goal does not ask for");
    return !(node_is_field(node) || node_is_tickable(node)) ||
           permit_allows_form(goal, values, node, error);
}
