#include "runner/act/icons.h"

#include "lib/base/text.h"
#include "lib/browser/input.h"
#include "lib/page/snapshot/node.h"
#include "lib/page/snapshot/words.h"
#include "runner/act/gate.h"

#define LONGEST_TOOLTIP 60
#define MOST_MARKS 8
/* With no digit, which a build or a record may have given it, and nothing to escape. */
#define STEADY_WORD "^[a-z#][a-z_-]{2,}$"

struct Icons {
    Session *session;
    GHashTable *tooltips; /* by make_key; "" if it has none */
};

Icons *icons_new(Session *session) {
    Icons *icons = g_new0(Icons, 1);
    *icons = (Icons){session, string_table_new()};
    return icons;
}

void icons_free(Icons *icons) {
    g_hash_table_unref(icons->tooltips);
    g_free(icons);
}

/* Links and navigation are alike on every page. A tooltip may say why its control is disabled. */
static char *make_key(const Node *node) {
    if (node_link_address(node))
        return g_strdup(node_link_address(node));
    g_autofree char *marks = icon_describe(node);
    return g_strdup_printf("%s %s %.0f %.0f %d",
                           node_closest_of(node, "navigation") ? "" : node->snapshot->url, marks,
                           node->box.x, node->box.y, node->flags & NODE_DISABLED);
}

static gboolean is_new_words(const Node *node, const Snapshot *before) {
    if (!node_is_text(node) || !node_is_visible(node) || !words_match("\\pL", node->text))
        return FALSE;
    const Node *earlier = snapshot_find_ref(before, node->frame, node->parent->ref);
    return !earlier || !node_is_visible(earlier) || !node_has_text(earlier) ||
           node_text_length(earlier) != node_text_length(node->parent) ||
           earlier->box.x != node->parent->box.x || earlier->box.y != node->parent->box.y;
}

/* A tooltip is drawn beside its control, wherever the document has it. */
static gboolean is_beside(Box text, Box control) {
    double reach = 4 * text.height;
    return text.x < control.x + control.width + reach && control.x < text.x + text.width + reach &&
           text.y < control.y + control.height + reach && control.y < text.y + text.height + reach;
}

static char *read_tooltip(Session *session, const Node *node) {
    job_tell(session->job, "alive", json_object_new("d", "patience_ms", 0.0));
    g_autoptr(Snapshot) before =
        session_snapshot(session, deadline_in_ms(session->timeout_ms), NULL);
    /* A tooltip comes after a delay, and only the timers that follow an input are waited for. */
    gboolean has_waited = before && input_press(session_get_tab(session), "Shift", NULL) &&
                          gate_hover(session, node) && session_drain(session, NULL);
    session->settled = FALSE; /* it may only now fade in */
    g_autoptr(Snapshot) now =
        has_waited && session_prepare(session, NULL)
            ? session_snapshot(session, deadline_in_ms(session->timeout_ms), NULL)
            : NULL;
    const Node *same = now ? snapshot_find_ref(now, node->frame, node->ref) : NULL;
    const Node *found = NULL;
    for (guint i = 0; same && i < now->nodes->len; i++) {
        const Node *text = snapshot_node(now, i);
        if (!is_new_words(text, before) || !is_beside(text->box, same->box))
            continue;
        /* A menu that opens on hover, or the last tooltip still fading. */
        if (found && !nodes_share_line(found, text))
            return g_strdup("");
        found = found ? found : text;
    }
    return text_squeeze(found && strlen(found->text) <= LONGEST_TOOLTIP ? found->text : "");
}

const char *icons_get_tooltip(Icons *icons, const Node *node, gboolean hovers) {
    g_autofree char *key = make_key(node);
    char *text = g_hash_table_lookup(icons->tooltips, key);
    if (!text && hovers) {
        text = read_tooltip(icons->session, node);
        g_hash_table_insert(icons->tooltips, g_steal_pointer(&key), text);
    }
    return text_is_empty(text) ? NULL : text;
}

/* Adds `[data-icon=save]` and `.fa-trash`. Most icon sets put the telling class last. */
static void add_marks(GPtrArray *marks, const Node *node, const char *before, const char *after) {
    static const char *const names[] = {"data-testid", "data-icon", "id",   "name",
                                        "icon",        "href",      "role", "type"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *value = node_attribute(node, names[i]);
        if (words_match(STEADY_WORD, value))
            g_ptr_array_add(marks,
                            g_strdup_printf("%s[%s='%s']%s", before, names[i], value, after));
    }
    const char *list = node_attribute(node, "class");
    g_auto(GStrv) classes = g_strsplit(list ? list : "", " ", -1);
    for (guint i = g_strv_length(classes); i-- > 0;)
        if (*classes[i] != '#' && words_match(STEADY_WORD, classes[i]))
            g_ptr_array_add(marks, g_strconcat(before, ".", classes[i], after, NULL));
}

char *icon_describe(const Node *node) {
    g_autoptr(GPtrArray) marks = g_ptr_array_new_with_free_func(g_free);
    for (guint i = node->index; i < MIN(node->end, node->index + MOST_MARKS); i++)
        add_marks(marks, snapshot_node(node->snapshot, i), "", "");
    g_autofree char *sign = node_text(node);
    g_ptr_array_add(marks, g_strdup(g_str_equal(sign, "+")                  ? "add"
                                    : words_match("^(⋯|⋮|…|\\.{3})$", sign) ? "more"
                                                                            : ""));
    g_ptr_array_add(marks, NULL);
    return g_strjoinv(" ", (char **)marks->pdata);
}

static gboolean selects_only(const Icons *icons, const char *css, const Node *node) {
    g_autoptr(GPtrArray) nodes =
        tab_select(session_get_tab(icons->session), node->snapshot, css, NULL);
    for (guint i = 0; nodes && i < nodes->len; i++)
        if (nodes->pdata[i] != node && (node_is_visible(nodes->pdata[i]) || !node_is_visible(node)))
            return FALSE;
    return nodes && g_ptr_array_find(nodes, node, NULL);
}

char *icons_make_selector(Icons *icons, const Node *node) {
    g_autoptr(GPtrArray) marks = g_ptr_array_new_with_free_func(g_free);
    for (guint i = node->end - 1; i > node->index && marks->len < MOST_MARKS; i--)
        if (node_is_visible(snapshot_node(node->snapshot, i)))
            add_marks(marks, snapshot_node(node->snapshot, i), ":has(", ")");
    add_marks(marks, node, "", "");
    g_ptr_array_add(marks, g_strdup(""));
    g_autoptr(GPtrArray) scopes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(scopes, g_strdup(""));
    for (const Node *outer = node->parent; outer && scopes->len < 4 * MOST_MARKS;
         outer = outer->parent)
        add_marks(scopes, outer, "", " ");
    /* Its likeliest mark in a narrower scope says more than a class that only styles it. */
    for (guint m = 0; m < marks->len; m++)
        for (guint s = 0; s < (m == 0 ? scopes->len : 1); s++) {
            g_autofree char *css = g_strconcat(scopes->pdata[s], node->tag, marks->pdata[m], NULL);
            if (selects_only(icons, css, node))
                return g_steal_pointer(&css);
        }
    return NULL;
}
