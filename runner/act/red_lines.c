#include "runner/act/red_lines.h"

#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/base/url.h"
#include "lib/browser/input.h"
#include "lib/check/evaluate.h"
#include "lib/page/query/find.h"
#include "lib/page/snapshot/node.h"
#include "lib/page/snapshot/words.h"
#include "runner/act/controls.h"
#include "runner/act/state.h"

/* What is about to be done; the members that do not apply are NULL. */
typedef struct {
    const Snapshot *snapshot;
    const Node *node;
    const char *url;
} Input;

/* A click on a word or an icon is a click on every control around it. */
static gboolean clicks(const Target *forbidden, const Input *input, GHashTable *values) {
    for (const Node *node = input->node; node; node = node->parent)
        if ((node == input->node || node->flags & NODE_CLICKABLE) &&
            target_fits(input->snapshot, forbidden, node, TRUE, values))
            return TRUE;
    return FALSE;
}

static gboolean opens(const Value *forbidden, const char *url, GHashTable *values) {
    g_autofree char *address = value_resolve_address(forbidden, values, NULL);
    g_autofree char *absolute = address ? url_resolve(url, address, NULL) : NULL;
    return !absolute || g_str_has_prefix(url_after_origin(url), url_after_origin(absolute));
}

static gboolean names_resolve(const Target *target, GHashTable *values, GError **error) {
    g_autofree char *name = target->name ? value_resolve(target->name, values, error) : NULL;
    return name || !target->name;
}

/* Its last word will do, since "Order total" may have become "Total". */
static gboolean is_mentioned(const Value *name, const Snapshot *snapshot, GHashTable *values) {
    g_autofree char *text = value_resolve(name, values, NULL);
    if (!text)
        return TRUE;
    g_autofree char *page = snapshot_to_text(snapshot);
    g_autofree char *folded_page = text_fold(page);
    g_autofree char *folded = name_normalize(text);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(words_get_regex("(\\p{Han}{1,2}|[^\\PL\\p{Han}]+)\\PL*(\\(.*\\))?$"), folded, 0,
                  &match);
    g_autofree char *word =
        g_match_info_matches(match) ? g_match_info_fetch(match, 1) : g_strdup(folded);
    /* Figures may touch it, as in "Total480", so only letters make it another word. */
    g_autofree char *escaped = g_regex_escape_string(word, -1);
    g_autofree char *pattern = g_strdup_printf("(?<![a-z])%s(?![a-z])", escaped);
    return g_regex_match_simple(pattern, folded_page, 0, 0);
}

static gboolean has_subject(const Claim *claim, const Snapshot *snapshot, GHashTable *values) {
    if (claim->each && has_subject(claim->each, snapshot, values))
        return TRUE;
    const Value *name = claim->kind == CLAIM_LABELLED ? claim->label
                        : claim->target               ? claim->target->name
                                                      : NULL;
    const Region *region = claim->target ? claim->target->region : claim->region;
    if (name || (region && region->name))
        return is_mentioned(name ? name : region->name, snapshot, values);
    g_autoptr(GError) failure = NULL;
    return !region || region_find(snapshot, region, values, &failure) ||
           failure->code != RB_ERROR_MISSING;
}

/* Whether each claim that does not hold is about something that the page does not even mention. */
static gboolean speaks_of_other_page(const Check *check, const Snapshot *snapshot,
                                     GHashTable *values) {
    for (guint i = 0; i < check->claims->len; i++) {
        g_autoptr(GPtrArray) alone = g_ptr_array_new();
        g_ptr_array_add(alone, check->claims->pdata[i]);
        g_autoptr(Finding) finding = check_evaluate(snapshot, &(Check){check->text, alone}, values);
        if (finding->outcome != OUTCOME_PASS && has_subject(alone->pdata[0], snapshot, values))
            return FALSE;
    }
    return TRUE;
}

static gboolean check_line(Gate *gate, const GuardedLine *line, const Input *input,
                           GHashTable *values, GError **error) {
    const RedLine *rule = line->rule;
    if (rule->never_click && !names_resolve(rule->never_click, values, error)) {
        g_prefix_error(error, "the red line `%s` cannot be checked: ", line->text);
        return FALSE;
    }
    if ((rule->never_click && clicks(rule->never_click, input, values)) ||
        (rule->never_open && input->url && opens(rule->never_open, input->url, values)))
        return rb_fail(error, RB_ERROR_REFUSED, "that would cross the red line `%s`", line->text);
    if (!rule->must_hold || !input->snapshot)
        return TRUE;
    g_autoptr(Finding) finding = check_evaluate(input->snapshot, rule->must_hold, values);
    g_autofree char *text = secrets_mask(line->text);
    if (finding->outcome == OUTCOME_PASS) {
        g_ptr_array_add(gate->seen->red_lines, g_steal_pointer(&text));
        return TRUE;
    }
    /* A limit on "Total" says nothing about the pages that show no total, and never did. */
    gboolean applied_before =
        gate->recalled &&
        g_ptr_array_find_with_equal_func(gate->recalled->red_lines, text, g_str_equal, NULL);
    if (finding->outcome == OUTCOME_BLOCK && !applied_before &&
        speaks_of_other_page(rule->must_hold, input->snapshot, values))
        return TRUE;
    return rb_fail(error, RB_ERROR_REFUSED, "the red line `%s` %s: %s", line->text,
                   finding->outcome == OUTCOME_FAIL ? "does not hold" : "cannot be checked",
                   finding->note ? finding->note : finding->evidence);
}

static gboolean allow(const Session *session, const Input *input, GError **error) {
    for (const Call *call = session->call; call; call = call->caller)
        for (guint i = 0; i < call->flow->red_lines->len; i++)
            if (!check_line(session->gate, call->flow->red_lines->pdata[i], input, call->values,
                            error))
                return FALSE;
    return TRUE;
}

gboolean red_lines_apply(const Session *session) {
    for (const Call *call = session->call; call; call = call->caller)
        if (call->flow->red_lines->len > 0)
            return TRUE;
    return FALSE;
}

gboolean red_lines_allow_click(const Session *session, const Snapshot *snapshot, const Node *node,
                               GError **error) {
    const Node *link = node;
    while (link && !node_attribute(link, "href"))
        link = link->parent;
    g_autofree char *url =
        link ? url_resolve(snapshot->url, node_attribute(link, "href"), NULL) : NULL;
    return allow(session, &(Input){snapshot, node, url}, error);
}

gboolean red_lines_allow_address(const Session *session, const char *address, GError **error) {
    g_autofree char *url = url_resolve(session->base_url, address, error);
    return url && allow(session, &(Input){.url = url}, error);
}

static gboolean is_dialog(const Node *node) {
    return strstr(node->role, "dialog") != NULL;
}

/* In a form, Enter presses the first submit button. A dialog without a form may have wired it to
 * any of its buttons. */
static gboolean allow_default_button(const Session *session, const Snapshot *snapshot,
                                     const Node *field, GError **error) {
    const Node *button = control_find_default_button(field);
    if (button)
        return red_lines_allow_click(session, snapshot, button, error);
    const Node *dialog = node_closest(field, is_dialog);
    for (guint i = dialog ? dialog->index : 0; dialog && i < dialog->end; i++) {
        const Node *node = snapshot_node(snapshot, i);
        if (node_has_role(node, "button") && !red_lines_allow_click(session, snapshot, node, error))
            return FALSE;
    }
    return TRUE;
}

gboolean red_lines_allow_key(const Session *session, const Snapshot *snapshot, const Node *focused,
                             const char *chord, GError **error) {
    gboolean enter = g_strcmp0(input_key_name(chord), "Enter") == 0;
    gboolean space = g_strcmp0(input_key_name(chord), " ") == 0;
    if (!red_lines_allow_click(session, snapshot, enter || space ? focused : NULL, error))
        return FALSE;
    gboolean is_pressed_itself =
        focused && (g_str_equal(focused->role, "button") || g_str_equal(focused->role, "link"));
    return !enter || is_pressed_itself || allow_default_button(session, snapshot, focused, error);
}
