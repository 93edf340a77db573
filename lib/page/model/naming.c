#include "lib/page/model/naming.h"

#include "lib/base/text.h"
#include "lib/page/model/area.h"
#include "lib/page/model/caption.h"
#include "lib/page/model/collection.h"
#include "lib/page/model/validity.h"
#include "lib/page/model/widget.h"
#include "lib/page/snapshot/words.h"

static const char *const naming_attributes[] = {
    "placeholder",
    "title",
    "aria-label",
    "alt",
    "data-placeholder",
    "aria-placeholder",
    "data-tooltip",
    "data-tooltip-content",
    "data-original-title",
    "data-bs-original-title",
    NULL,
};

static gboolean is_link(const Node *node) {
    return node_has_role(node, "link button") && node_has_text(node);
}

/* A label may hold a link of its own: `<label>Password <a>Lost it?</a></label>`. */
static void add_label_without_link(const Node *label, GPtrArray *names) {
    const Node *link = label ? node_find_below(label, is_link) : NULL;
    if (link && link->text_end == label->text_end && link->text_start > label->text_start)
        g_ptr_array_add(names, g_strndup(label->snapshot->text->str + label->text_start,
                                         link->text_start - label->text_start));
}

/* A setting is called by its title, without the line that explains it. */
static void add_captions(const Node *node, GPtrArray *names) {
    const Node *words = node_find_caption(node), *group = node_find_group_label(node);
    g_autofree char *lines = words ? node_lines(words) : NULL;
    if (group && group != words)
        g_ptr_array_add(names, node_text(group));
    if (words)
        g_ptr_array_add(names, node_text(words));
    if (words && strchr(lines, '\n') && (nodes_share_line(words, node) || node_is_tickable(node)))
        g_ptr_array_add(names, g_strndup(lines, strcspn(lines, "\n")));
    if (node_is_field(node))
        add_label_without_link(node_find_label(node) ? node_find_label(node) : words, names);
}

static gboolean is_titled_icon(const Node *node) {
    return !node_is_text(node) && *node->name && !node_has_text(node);
}

/* `data-tooltip` may hold only the random key under which a script keeps the words. */
static gboolean is_key(const char *attribute, const char *value) {
    return g_str_equal(attribute, "data-tooltip") &&
           words_match("(?-i)^(?=[A-Za-z0-9_-]{16,}$).*[a-z0-9_-][A-Z].*[A-Z]", value);
}

/* The first `sure` are its own names; the others only stand near it. */
static GPtrArray *list_names(const Node *node, guint *sure) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    if (*node->name)
        g_ptr_array_add(names, g_strdup(node->name));
    gboolean is_short = node_has_text(node) && node_text_length(node) < 1000;
    if (is_short && !node_is_field(node))
        g_ptr_array_add(names, node_text(node));
    for (const char *const *name = naming_attributes; *name; name++)
        if (!text_is_empty(node_attribute(node, *name)) &&
            !is_key(*name, node_attribute(node, *name)))
            g_ptr_array_add(names, g_strdup(node_attribute(node, *name)));
    *sure = names->len;
    if (!(node->flags & (NODE_CLICKABLE | NODE_EDITABLE)) && !node_has_role(node, "heading"))
        return names;
    add_captions(node, names);
    const Node *icon = names->len ? NULL : node_find_below(node, is_titled_icon);
    if (icon)
        g_ptr_array_add(names, g_strdup(icon->name));
    g_autofree char *lines = is_short ? node_lines(node) : NULL;
    if (lines && node_is_field(node))
        g_ptr_array_add(names, node_text(node));
    else if (lines && strpbrk(lines, "\t("))
        g_ptr_array_add(names,
                        g_regex_replace_literal(words_get_regex("\\t\\d+\\+?$| ?\\(\\d+\\)$"),
                                                lines, -1, 0, "", 0, NULL));
    return names;
}

Naming node_naming(const Node *node, const char *folded, const char *name) {
    guint sure = 0;
    g_autoptr(GPtrArray) names = list_names(node, &sure);
    Naming best = NAMED_OTHERWISE;
    for (guint i = 0; i < names->len; i++) {
        if (!name_is(names->pdata[i], name))
            continue;
        g_autofree char *whole = text_fold(names->pdata[i]);
        gboolean signs_agree = !g_str_equal(folded, name) && g_str_equal(whole, folded);
        best = MAX(best, i >= sure ? NAMED_NEARLY : signs_agree ? NAMED_EXACTLY : NAMED_SO);
    }
    return !best && node_is_of_kind(node, KIND_COLUMN) && header_is_called(node, name)
               ? NAMED_NEARLY
               : best;
}

gboolean node_is_partly_named(const Node *node, const char *name) {
    guint sure = 0;
    g_autoptr(GPtrArray) names = list_names(node, &sure);
    for (guint i = 0; i < names->len; i++)
        if (words_contain(names->pdata[i], name))
            return TRUE;
    return FALSE;
}

char *node_label(const Node *node) {
    guint sure = 0;
    g_autoptr(GPtrArray) names = list_names(node, &sure);
    g_autofree char *label = text_squeeze(names->len ? names->pdata[0] : "");
    return g_regex_replace_literal(words_get_regex("^[\\p{Co} ]+|(?<=.)[\\p{Co} :：*]+$"), label,
                                   -1, 0, "", 0, NULL);
}

static const char *plain_role(const Node *node) {
    if (node_is_field(node))
        return "field";
    if (node_has_role(node, "img") || node_has_tag(node, "svg"))
        return "image";
    if (node_has_role(node, "button link checkbox radio switch tab option heading dialog menu"))
        return node->role;
    return node_has_tag(node, "a") ? "link" : "element";
}

char *node_describe(const Snapshot *snapshot, const Node *node) {
    g_autofree char *label = node_label(node);
    g_autofree char *name = text_shorten(label, 60);
    if (!node_is_control(node) && words_match("cookie|consent", label))
        return g_strdup_printf("the cookie banner \"%s\"", name);
    const Node *dialog = snapshot_find_dialog(snapshot), *row = node_find_row(node);
    g_autoptr(GString) text = g_string_new(NULL);
    const char *mark =
        node_attribute(node, "id") ? node_attribute(node, "id") : node_attribute(node, "class");
    if (*name)
        g_string_printf(text, "the %s \"%s\"", plain_role(node), name);
    else
        g_string_printf(text, "an unnamed %s (%s%s%.40s)", plain_role(node), node->tag,
                        mark ? " " : "", mark ? mark : "");
    if (dialog && dialog != node && node_contains(dialog, node)) {
        g_string_append(text, " in the dialog");
    } else if (row && (*row->role || !node_is_field(node)) &&
               node_text_length(row) > node_text_length(node)) {
        g_autofree char *whole = node_text(row);
        g_autofree char *start = text_shorten(whole, 40);
        g_string_append_printf(text, " in the row \"%s\"", start);
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

char *node_placeholder(const Node *node) {
    const char *hint = node_attribute(node, "placeholder");
    return text_squeeze(hint ? hint : "");
}

char *node_transcript_line(const Node *node) {
    static const struct {
        NodeFlags flag;
        const char *word;
    } states[] = {{NODE_CHECKED, "checked"},
                  {NODE_DISABLED, "disabled"},
                  {NODE_SELECTED, "selected"},
                  {NODE_PRESSED, "pressed"},
                  {NODE_EXPANDED, "expanded"}};
    g_autofree char *label = node_label(node);
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%s \"%s\"", plain_role(node), label);
    if (node_is_field(node)) {
        g_autofree char *value = node_field_value(node);
        gboolean conceals = *value && word_is_among(node_attribute(node, "type"), "password");
        g_string_append_printf(line, " = \"%s\"", conceals ? "••••" : value);
        g_autofree char *hint = node_placeholder(node);
        if (*hint && !g_str_equal(hint, label))
            g_string_append_printf(line, ", placeholder \"%s\"", hint);
    }
    if (node_is_tickable(node) && !(node->flags & NODE_CHECKED))
        g_string_append(line, ", not checked");
    for (gsize i = 0; i < G_N_ELEMENTS(states); i++)
        if (node->flags & states[i].flag)
            g_string_append_printf(line, ", %s", states[i].word);
    if (field_get_native_error(node)) {
        g_autofree char *message = text_squeeze(field_get_native_error(node));
        g_string_append_printf(line, ", invalid: %s", message);
    } else if (word_is_among(node_attribute(node, "aria-invalid"), "true")) {
        g_string_append(line, ", invalid");
    }
    return g_string_free(line, FALSE);
}
