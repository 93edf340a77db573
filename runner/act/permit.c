#include "runner/act/permit.h"

#include "lib/base/error.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/page/snapshot/node.h"
#include "lib/page/snapshot/words.h"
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
    g_autofree char *deed = submit ? node_label(submit) : NULL;
    return !deed || permit_is_asked_for(goal, values, deed) ||
           rb_fail(error, RB_ERROR_REFUSED,
                   "its form is for \"%s\", which the goal does not ask for", deed);
}

gboolean permit_allows(const char *goal, GHashTable *values, const Node *node, GError **error) {
    g_autofree char *label = node->flags & NODE_EDITABLE ? g_strdup("") : node_label(node);
    if (!permit_is_asked_for(goal, values, label))
        return rb_fail(error, RB_ERROR_REFUSED,
                       "it destroys something, which the goal does not ask for");
    return !(node_is_field(node) || node_is_tickable(node)) ||
           permit_allows_form(goal, values, node, error);
}

static gboolean carries(const Request *request, const char *text) {
    g_autoptr(GHashTable) typed = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(typed, (char *)"", (char *)text);
    return request_carries_typed(request, &(Inputs){.typed = typed});
}

/* An editor escapes signs and marks up lines, so the longest run of plain words will do. */
static gboolean carries_words(const Request *request, const char *text) {
    g_auto(GStrv) runs = g_regex_split(words_get_regex("[^\\pL\\pN ]"), text, 0);
    const char *longest = "";
    for (char **run = runs; *run; run++)
        longest = strlen(g_strstrip(*run)) > strlen(longest) ? *run : longest;
    return carries(request, text) || carries(request, longest);
}

/* `POST /posts`, `/posts/new` and `op=addPost` make a post. `/posts/{id}` and `/posts/import` may
 * do anything. */
static gboolean makes_thing(const Write *write, const char *thing) {
    g_autofree char *path = g_regex_replace_literal(words_get_regex("(/(new|add|create))?/?$"),
                                                    write->line, -1, 0, "", 0, NULL);
    g_autofree char *deed = g_strconcat("add ", thing, NULL);
    g_autoptr(Words) noun = words_new(thing), making = words_new(deed);
    g_autoptr(Words) last = words_from_code(strrchr(path, '/'));
    gboolean makes = words_coverage(noun, last) == 1 && words_coverage(last, making) == 1;
    for (guint i = 0; i < write->says->len; i++) {
        g_autoptr(Words) said = words_from_code(strchr(write->says->pdata[i], '='));
        makes |= words_coverage(making, said) == 1 && words_coverage(said, making) == 1;
    }
    return makes;
}

char *permit_object(const Warrant *warrant, const Request *request, const Inputs *inputs) {
    g_autoptr(Write) write = write_from_request(request, inputs);
    g_autofree char *now = write_describe(write);
    if (warrant->only_looks)
        return g_strdup_printf("%s was stopped, since it could change something", now);
    if (warrant->never && word_is_among(request->method, warrant->never))
        return g_strdup_printf("%s was not sent, since it is another deed than the goal's", now);
    for (guint i = 0; warrant->texts && i < warrant->texts->len; i++) {
        const char *text = warrant->texts->pdata[i];
        /* Numbers and dates are sent in other formats, and a secret perhaps as a hash. */
        if (!words_match("\\pL", text) || secrets_found_in(text) || carries_words(request, text))
            continue;
        g_autofree char *brief = text_shorten(text, 40);
        return write->carries->len
                   ? g_strdup_printf("%s was not sent, since it lacks \"%s\"", now, brief)
                   : g_strdup_printf("%s was not sent, since it carries nothing that was typed",
                                     now);
    }
    return warrant->thing && !makes_thing(write, warrant->thing)
               ? g_strdup_printf("%s was not sent, since neither it nor its page names the thing",
                                 now)
               : NULL;
}
