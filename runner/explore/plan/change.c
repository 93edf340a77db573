#include "runner/explore/plan/change.h"

#include "lib/base/secrets.h"
#include "lib/check/evaluate.h"
#include "runner/explore/plan/terms.h"
#include "runner/memory/holes.h"

#define LONGEST_SIGN 50
#define MOST_TRIED 6

char *change_new_lines(const Snapshot *before, const Snapshot *after) {
    g_auto(GStrv) old = g_strsplit_set(before->text->str, "\n\t", -1);
    g_auto(GStrv) new = g_strsplit_set(after->text->str, "\n\t", -1);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **line = old; *line; line++)
        g_hash_table_add(known, *line);
    GString *lines = g_string_new(NULL);
    for (char **line = new; *line; line++)
        if (**line && g_hash_table_add(known, *line))
            g_string_append_printf(lines, "%s%s", lines->len ? "\n" : "", *line);
    return g_string_free(lines, FALSE);
}

typedef struct {
    const Snapshot *before, *after;
    GHashTable *values;
    Language language;
} Change;

static gboolean holds(const Snapshot *snapshot, const Check *check, GHashTable *values) {
    g_autoptr(Finding) finding = check_evaluate(snapshot, check, values);
    return finding->outcome == OUTCOME_PASS;
}

/* It is tried in the very words that will be replayed. */
static char *try_claim(const Change *change, const Claim *claim) {
    g_autofree char *text = claim_format(claim, change->language);
    g_autoptr(Check) check = check_parse(text, NULL);
    gboolean tells = check && holds(change->after, check, change->values) &&
                     !holds(change->before, check, change->values);
    return tells ? g_steal_pointer(&text) : NULL;
}

static char *sign_of_values(const Change *change, const GPtrArray *patterns, gboolean gone) {
    char *sign = NULL;
    for (guint i = 0; i < patterns->len && !sign; i++) {
        Value value = {patterns->pdata[i]};
        g_autofree char *text = value_resolve(&value, change->values, NULL);
        if (text && strlen(text) > 2 && !secrets_found_in(text))
            sign = try_claim(change, &(Claim){CLAIM_SHOWS, gone, .value = &value});
    }
    return sign;
}

/* Counts, dates and this run's values would differ next time. */
static gboolean is_steady(const char *text, GHashTable *values) {
    g_autofree char *pattern = holes_make(text, values);
    g_autoptr(Terms) terms = terms_new(text);
    return terms->len && g_str_equal(pattern, text) && !strpbrk(text, "0123456789") &&
           g_utf8_strlen(text, -1) <= LONGEST_SIGN && !terms_have(terms, "error");
}

static char *sign_of_text(const Change *change, const char *roles) {
    char *sign = NULL;
    for (guint i = 0, tried = 0; i < change->after->nodes->len && !sign && tried < MOST_TRIED;
         i++) {
        const Node *node = snapshot_node(change->after, i);
        g_autofree char *text =
            node_is_visible(node) && node_has_role(node, roles) ? node_text(node) : NULL;
        if (!text || !is_steady(text, change->values))
            continue;
        tried++;
        sign = try_claim(change, &(Claim){CLAIM_SHOWS, .value = &(Value){text}});
    }
    return sign;
}

char *change_sign(const Snapshot *before, const Snapshot *after, const Action *action,
                  const GPtrArray *patterns, GHashTable *values, Language language) {
    Change change = {before, after, values, language};
    if (action->kind == ACTION_TICK || action->kind == ACTION_UNTICK)
        return try_claim(&change, &(Claim){CLAIM_STATE, action->kind == ACTION_UNTICK,
                                           .target = action->target, .state = CONTROL_CHECKED});
    if (action->kind == ACTION_TYPE || action->kind >= ACTION_WAIT_UNTIL)
        return NULL;
    char *sign = sign_of_values(&change, patterns, FALSE);
    if (!sign)
        sign = sign_of_text(&change, "heading");
    if (!sign && g_str_equal(before->url, after->url))
        sign = sign_of_values(&change, patterns, TRUE);
    return sign ? sign : sign_of_text(&change, "button");
}
