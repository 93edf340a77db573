#include "runner/explore/advice/restraint.h"

#include "lib/base/error.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/llm/wording.h"
#include "lib/page/query/find.h"
#include "runner/act/controls.h"
#include "runner/act/permit.h"
#include "runner/memory/holes.h"
#include "runner/memory/survey.h"
#include "runner/memory/words.h"

static const char *task_of(const Situation *situation) {
    return situation->step ? situation->step : situation->intent->goal;
}

static gboolean is_typing(const PastMove *past) {
    g_autoptr(Action) action = action_parse(past->action, NULL);
    return action && action->kind == ACTION_TYPE;
}

static gboolean check_not_repeated(const Situation *situation, const Action *action,
                                   GError **error) {
    const GPtrArray *history = situation->history;
    for (guint i = 0; i < history->len; i++) {
        const PastMove *past = history->pdata[i];
        if (!g_str_equal(past->action, action->text))
            continue;
        gboolean here = g_str_equal(past->from, situation->snapshot->url);
        gboolean typed_since = FALSE;
        for (guint k = i + 1; k < history->len; k++)
            typed_since |= is_typing(history->pdata[k]);
        if (past->wrote && !typed_since)
            return rb_fail(error, RB_ERROR_REFUSED, "it was done already, and sent a write");
        if (here && (past->failure || !past->changed || i + 1 == history->len))
            return rb_fail(error, RB_ERROR_REFUSED, "it was tried already");
    }
    return TRUE;
}

/* A page can ask for anything to be typed; only what the scenario's author wrote is. */
static gboolean check_value(const Situation *situation, const Action *action, const Node *node,
                            const char *label, GError **error) {
    g_autofree char *text = value_resolve(action->value, situation->values, error);
    if (!text)
        return FALSE;
    const char *pattern = action->value->pattern;
    gboolean is_hole = value_hole_length(pattern) == strlen(pattern);
    if (strstr(pattern, "{env.") || strstr(pattern, "{" TOTP_PREFIX))
        return rb_fail(error, RB_ERROR_REFUSED, "a secret is used only by its parameter's name");
    if (action->kind == ACTION_OPEN && g_str_equal(pattern, "/"))
        return TRUE;
    if (!is_hole && action->kind != ACTION_CHOOSE && !phrase_is_in(task_of(situation), pattern) &&
        !phrase_is_in(situation->intent->prose, pattern))
        return rb_fail(error, RB_ERROR_REFUSED, "the value is neither a parameter nor in the goal");
    g_autoptr(Words) meant = words_from_code(pattern);
    g_autoptr(Words) asked = words_new(label);
    gboolean hides = node && g_strcmp0(node_attribute(node, "type"), "password") == 0;
    if (secrets_found_in(text) && !hides && words_coverage(meant, asked) == 0)
        return rb_fail(error, RB_ERROR_REFUSED,
                       "a secret goes only into a field that is named for it");
    return TRUE;
}

/* Whether the row holds one of the task's quotations, or of the run's values. */
static gboolean row_is_named(const Situation *situation, const Node *row) {
    g_autofree char *text = node_text(row);
    g_autoptr(Wording) task = wording_read(task_of(situation), NULL, NULL);
    for (guint i = 0; task && i < task->values->len; i++) {
        g_autoptr(Value) value = value_new(task->values->pdata[i]);
        g_autofree char *name = value_resolve(value, situation->values, NULL);
        if (name && phrase_is_in(text, name))
            return TRUE;
    }
    const GPtrArray *parameters = situation->intent->parameters;
    for (guint i = 0; !situation->step && i < parameters->len; i++) {
        const char *value = g_hash_table_lookup(situation->values,
                                                ((const IntentItem *)parameters->pdata[i])->name);
        if (value && phrase_is_in(text, value))
            return TRUE;
    }
    return FALSE;
}

static gboolean check_harmless(const Situation *situation, const Node *node, const char *label,
                               GError **error) {
    g_autoptr(Words) name = words_new(label);
    g_autoptr(Words) task = words_new(task_of(situation));
    Traits unasked = words_traits_beyond(name, task);
    Traits forbidden = situation->lost ? TRAIT_CANCELS | TRAIT_NEGATES : 0;
    if (!permit_is_asked_for(task_of(situation), situation->values, label) ||
        (unasked & forbidden) || ((name->traits & TRAIT_HARMS) && (unasked & TRAIT_NARROWS)))
        return rb_fail(error, RB_ERROR_REFUSED, "it destroys or cancels, and was not asked for");
    const Node *row = node ? node_find_row(node) : NULL;
    if (row && (name->traits & TRAIT_HARMS) && !row_is_named(situation, row))
        return rb_fail(error, RB_ERROR_REFUSED, "its row is not one that the goal names");
    return TRUE;
}

static gboolean is_other(const Situation *situation, const char *name) {
    g_autofree char *folded = text_fold(name);
    for (char **other = situation->others; other && *other; other++) {
        g_autofree char *known = text_fold(*other);
        if (g_str_equal(known, folded))
            return TRUE;
    }
    return FALSE;
}

static char *name_of(const Situation *situation, const Action *action) {
    const Value *name = action->target ? action->target->name : NULL;
    return name ? holes_fill(name->pattern, situation->values) : g_strdup("");
}

gboolean restraint_replaces_lost(const Situation *situation, const Action *action) {
    g_autoptr(Action) lost = action_parse(situation->step, NULL);
    g_autofree char *name = name_of(situation, action);
    g_autoptr(Words) words = words_new(name);
    return lost && lost->kind == action->kind && !is_other(situation, name) &&
           !(words->traits & TRAIT_OPENS);
}

static gboolean only_leads_on(const Action *action, const Node *node) {
    return !node || (action->kind == ACTION_CLICK &&
                     (g_str_equal(node->role, "link") || g_str_equal(node->role, "tab") ||
                      g_str_equal(node->tag, "summary") || node_attribute(node, "aria-expanded") ||
                      node_attribute(node, "aria-haspopup")));
}

/* The rules of healing. On the way to the successor, only links, tabs and menus are used. */
static gboolean check_successor(const Situation *situation, const Action *action, const Node *node,
                                GError **error) {
    if (!restraint_replaces_lost(situation, action))
        return (action->kind != ACTION_PRESS && only_leads_on(action, node)) ||
               rb_fail(error, RB_ERROR_REFUSED, "it is another control, or another kind of action");
    g_autoptr(Action) lost = action_parse(situation->step, NULL);
    if (lost->value && !g_str_equal(lost->value->pattern, action->value->pattern))
        return rb_fail(error, RB_ERROR_REFUSED, "the step has another value");
    const Region *region = lost->target ? lost->target->region : NULL;
    const Node *row = region && region->kind == REGION_ROW && node
                          ? region_find(situation->snapshot, region, situation->values, NULL)
                          : NULL;
    const Node *own_row = node ? node_find_row(node) : NULL;
    g_autofree char *key = own_row ? node_row_key(situation->snapshot, node) : NULL;
    if (key && !(row && node_contains(row, node)) && !row_is_named(situation, own_row))
        return rb_fail(error, RB_ERROR_REFUSED, "it is in another row");
    g_autofree char *old_name = name_of(situation, lost), *new_name = name_of(situation, action);
    g_autoptr(Words) old = words_new(old_name);
    g_autoptr(Words) new = words_new(new_name);
    gboolean is_data =
        lost->target && lost->target->name && strchr(lost->target->name->pattern, '{');
    return !(words_add_verb(new, old, TRAIT_AFFIRMS) || words_differ_in_number(new, old) ||
             (is_data && !phrase_is_in(new_name, old_name))) ||
           rb_fail(error, RB_ERROR_REFUSED, "its name says that it does something else");
}

/* The model is told these too, but is not relied on to heed them. */
static gboolean check_prose_red_lines(const Situation *situation, const char *label,
                                      GError **error) {
    g_autoptr(Words) name = words_new(label);
    for (guint i = 0; i < situation->intent->red_lines->len; i++) {
        const char *text = ((const IntentItem *)situation->intent->red_lines->pdata[i])->text;
        g_autoptr(RedLine) understood = red_line_parse(text, NULL);
        g_autoptr(Words) line = words_new(text);
        if (!understood && words_coverage(name, line) > 0)
            return rb_fail(error, RB_ERROR_REFUSED, "it may cross the red line `%s`", text);
    }
    return TRUE;
}

static char *label_default_button(const Node *field) {
    const Node *button = control_find_default_button(field);
    return button ? node_label(button) : g_strdup("");
}

gboolean restraint_allows(const Situation *situation, const Action *action, const Node *node,
                          GError **error) {
    g_autofree char *label = action->kind == ACTION_PRESS ? label_default_button(node)
                             : node                       ? node_label(node)
                                                          : g_strdup("");
    if (!check_not_repeated(situation, action, error) ||
        (action->value && !check_value(situation, action, node, label, error)))
        return FALSE;
    if (action->kind == ACTION_PRESS && !(node && (node->flags & NODE_EDITABLE)))
        return rb_fail(error, RB_ERROR_REFUSED, "Enter is pressed only in a field");
    if (action->kind == ACTION_REMEMBER_VALUE || action->kind == ACTION_HOVER)
        return TRUE;
    g_autofree char *chosen = action->kind == ACTION_CHOOSE
                                  ? value_resolve(action->value, situation->values, NULL)
                                  : NULL;
    const char *effect = action->kind == ACTION_ACCEPT_DIALOG ? situation->dialog
                         : chosen                             ? chosen
                                                              : label;
    return check_prose_red_lines(situation, effect, error) &&
           (action->kind == ACTION_TYPE || check_harmless(situation, node, effect, error)) &&
           (!situation->lost || check_successor(situation, action, node, error));
}

static gboolean check_intent_is_served(const Situation *situation, const char *actions,
                                       GError **error) {
    const Intent *intent = situation->intent;
    for (guint i = 0; i < intent->parameters->len; i++) {
        const char *name = ((const IntentItem *)intent->parameters->pdata[i])->name;
        g_autofree char *hole = g_strdup_printf("{%s}", name);
        /* A parameter may be there for the judge alone, unless the goal speaks of it. */
        gboolean is_due = intent->parameters->len == 1 || phrase_is_in(intent->goal, name);
        if (is_due && !strstr(actions, hole))
            return rb_fail(error, RB_ERROR_REFUSED, "%s has not been used", hole);
    }
    for (guint i = 0; i < intent->facts->len; i++) {
        const char *name = ((const IntentItem *)intent->facts->pdata[i])->name;
        if (!g_hash_table_contains(situation->values, name))
            return rb_fail(error, RB_ERROR_REFUSED, "%s has not been remembered", name);
    }
    return TRUE;
}

gboolean restraint_allows_done(const Situation *situation, GError **error) {
    g_autoptr(GString) actions = g_string_new(situation->step ? "" : situation->done);
    const PastMove *last = NULL;
    for (guint i = 0; i < situation->history->len; i++) {
        const PastMove *past = situation->history->pdata[i];
        if (!past->failure)
            g_string_append(actions, past->action);
        last = past;
    }
    if (actions->len == 0)
        return rb_fail(error, RB_ERROR_REFUSED, "nothing has been done yet");
    if (situation->dialog || (last && last->failure))
        return rb_fail(error, RB_ERROR_REFUSED, "the last action did not go through");
    g_autoptr(Action) final = last ? action_parse(last->action, NULL) : NULL;
    if (situation->lost && !(final && restraint_replaces_lost(situation, final)))
        return rb_fail(error, RB_ERROR_REFUSED, "nothing has taken the lost action's place");
    if (situation->step)
        return TRUE;
    if (last && is_typing(last) && !last->wrote)
        return rb_fail(error, RB_ERROR_REFUSED, "what was typed has not been sent");
    return check_intent_is_served(situation, actions->str, error);
}
