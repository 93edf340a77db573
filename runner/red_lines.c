#include "runner/red_lines.h"

#include "protocol/base/url.h"
#include "protocol/browser/input.h"
#include "protocol/page/evaluate.h"
#include "protocol/page/find.h"

/* What is about to be done; the members that do not apply are NULL. */
typedef struct {
    const Snapshot *snapshot;
    const Node *node;
    const char *url;
} Deed;

/* A click on a word or an icon is a click on every control around it. */
static gboolean clicks(const Target *forbidden, const Deed *deed, GHashTable *values) {
    for (const Node *node = deed->node; node; node = node->parent)
        if ((node == deed->node || node->flags & NODE_CLICKABLE) &&
            target_fits(deed->snapshot, forbidden, node, TRUE, values))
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

static gboolean check_line(const GuardedLine *line, const Deed *deed, GHashTable *values,
                           GError **error) {
    const RedLine *rule = line->rule;
    if (rule->never_click && !names_resolve(rule->never_click, values, error)) {
        g_prefix_error(error, "the red line `%s` cannot be checked: ", line->text);
        return FALSE;
    }
    if ((rule->never_click && clicks(rule->never_click, deed, values)) ||
        (rule->never_open && deed->url && opens(rule->never_open, deed->url, values)))
        return rb_fail(error, RB_ERROR_REFUSED, "that would cross the red line `%s`", line->text);
    if (!rule->must_hold || !deed->snapshot)
        return TRUE;
    g_autoptr(Finding) finding = check_evaluate(deed->snapshot, rule->must_hold, values);
    /* A limit on "Total" says nothing about the pages that show no total. */
    if (finding->outcome == OUTCOME_PASS || finding->subject_absent)
        return TRUE;
    return rb_fail(error, RB_ERROR_REFUSED, "the red line `%s` %s: %s", line->text,
                   finding->outcome == OUTCOME_FAIL ? "does not hold" : "cannot be checked",
                   finding->note ? finding->note : finding->evidence);
}

static gboolean allow(const Session *session, const Deed *deed, GError **error) {
    for (const Call *call = session->call; call; call = call->caller)
        for (guint i = 0; i < call->flow->red_lines->len; i++)
            if (!check_line(call->flow->red_lines->pdata[i], deed, call->values, error))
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
    return allow(session, &(Deed){snapshot, node, url}, error);
}

gboolean red_lines_allow_address(const Session *session, const char *address, GError **error) {
    g_autofree char *url = url_resolve(session->base_url, address, error);
    return url && allow(session, &(Deed){.url = url}, error);
}

static gboolean submits(const Node *node) {
    const char *type = node_attribute(node, "type");
    if (g_str_equal(node->tag, "button"))
        return !type || g_ascii_strcasecmp(type, "submit") == 0;
    return g_str_equal(node->tag, "input") && type &&
           (g_ascii_strcasecmp(type, "submit") == 0 || g_ascii_strcasecmp(type, "image") == 0);
}

static const Node *find_holder(const Node *field) {
    const Node *holder = field;
    while (holder && !g_str_equal(holder->tag, "form") && !strstr(holder->role, "dialog"))
        holder = holder->parent;
    return holder;
}

/* In a form, Enter presses the first submit button. A dialog without a form may have wired it to
 * any of its buttons. */
static gboolean allow_default_button(const Session *session, const Snapshot *snapshot,
                                     const Node *field, GError **error) {
    const Node *holder = find_holder(field);
    const char *id = holder ? node_attribute(holder, "id") : NULL;
    gboolean is_form = holder && g_str_equal(holder->tag, "form");
    for (guint i = 0; holder && i < snapshot->nodes->len; i++) {
        const Node *node = snapshot->nodes->pdata[i];
        if (!node_contains(holder, node) &&
            !(id && g_strcmp0(node_attribute(node, "form"), id) == 0))
            continue;
        if (is_form && submits(node))
            return red_lines_allow_click(session, snapshot, node, error);
        if (!is_form && g_str_equal(node->role, "button") &&
            !red_lines_allow_click(session, snapshot, node, error))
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
