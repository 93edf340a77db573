#include "protocol/page/naming.h"

#include "protocol/base/text.h"
#include "protocol/page/field.h"
#include "protocol/page/find.h"
#include "protocol/page/region.h"
#include "protocol/page/words.h"

#define CAPTION_LEVELS 4
#define LONGEST_CAPTION 120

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

static gboolean takes_caption(const Node *node) {
    return node_is_field(node) || node_is_tickable(node) || node_has_class(node, "dropdown select");
}

static gboolean holds_another_field(const Node *holder, const Node *field) {
    for (guint i = holder->index; i < holder->end; i++) {
        const Node *other = snapshot_node(holder->snapshot, i);
        if (node_is_visible(other) && (node_is_field(other) || node_is_tickable(other)) &&
            !node_contains(field, other) && !node_contains(other, field))
            return TRUE;
    }
    return FALSE;
}

static const Node *find_words_beside(const Node *branch, const Node *field, gboolean after) {
    const Node *nearest = NULL;
    NODE_FOR_EACH_CHILD (sibling, branch->parent) {
        if (sibling == branch || (sibling->index > branch->index) != after ||
            node_is_affix(sibling))
            continue;
        gboolean is_other = holds_another_field(sibling, field);
        if (after && (is_other || node_has_text(sibling)))
            return is_other ? NULL : sibling;
        if (is_other || node_has_text(sibling))
            nearest = is_other ? NULL : sibling;
    }
    return nearest;
}

/* In `Alerts [x] News [ ]`, the box that ends the series shows that each follows its words. */
static gboolean follows_its_words(const Node *branch, const Node *box, const Node *after) {
    const Node *before = find_words_beside(branch, box, FALSE), *last = NULL;
    NODE_FOR_EACH_CHILD (sibling, branch->parent)
        if (node_has_text(sibling) ||
            (node_is_visible(sibling) &&
             (node_is_tickable(sibling) || node_find_below(sibling, node_is_tickable))))
            last = sibling;
    return before && (!node_has_text(last) ||
                      (nodes_share_line(before, box) && !nodes_share_line(after, box)));
}

/* A series that begins with a field and goes on with a label has each label after its field. */
static gboolean leads_its_label(const Node *branch, const Node *after) {
    NODE_FOR_EACH_CHILD (sibling, branch->parent)
        if (node_has_text(sibling) || (node_is_visible(sibling) && node_is_field(sibling)))
            return node_is_field(sibling) && node_has_tag(after, "label") &&
                   !node_attribute(after, "for") && !node_is_styled_as(after, "error hint help");
    return FALSE;
}

/* A label's `for` often names an id that nothing has. */
static gboolean is_tied(const Node *label, const Node *field) {
    const char *id = node_attribute(label, "for");
    if (!id || g_strcmp0(id, node_attribute(field, "id")) == 0)
        return id != NULL;
    for (guint i = 0; i < label->snapshot->nodes->len; i++)
        if (g_strcmp0(id, node_attribute(snapshot_node(label->snapshot, i), "id")) == 0)
            return TRUE;
    return FALSE;
}

static const Node *find_caption(const Node *node) {
    if (!takes_caption(node))
        return NULL;
    const Node *branch = node;
    for (int level = 0; level < CAPTION_LEVELS && branch->parent;
         level++, branch = branch->parent) {
        const Node *words = find_words_beside(branch, node, TRUE);
        if (!words || (node_is_tickable(node) ? follows_its_words(branch, node, words)
                                              : !leads_its_label(branch, words)))
            words = find_words_beside(branch, node, FALSE);
        if (words) {
            gboolean fits = words->text_end - words->text_start <= LONGEST_CAPTION &&
                            !node_is_control(words) && !node_has_tag(words, "h1 h2") &&
                            (!*node->name || !is_tied(words, node));
            return fits ? words : NULL;
        }
        if (holds_another_field(branch->parent, node))
            break;
    }
    return NULL;
}

char *node_caption(const Node *node) {
    const Node *words = find_caption(node);
    return words ? node_text(words) : NULL;
}

/* A setting is called by its title, without the line that explains it. */
static void add_caption(const Node *node, GPtrArray *names) {
    const Node *words = find_caption(node);
    g_autofree char *lines = words ? node_lines(words) : NULL;
    if (words)
        g_ptr_array_add(names, node_text(words));
    if (words && strchr(lines, '\n') && nodes_share_line(words, node))
        g_ptr_array_add(names, g_strndup(lines, strcspn(lines, "\n")));
}

static gboolean is_titled_icon(const Node *node) {
    return !node_is_text(node) && *node->name && !node_has_text(node);
}

/* The first `sure` are its own names; the others only stand near it. */
static GPtrArray *list_names(const Node *node, guint *sure) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    if (*node->name)
        g_ptr_array_add(names, g_strdup(node->name));
    gboolean is_short = node_has_text(node) && node->text_end - node->text_start < 1000;
    if (is_short && !node_is_field(node))
        g_ptr_array_add(names, node_text(node));
    for (const char *const *name = naming_attributes; *name; name++)
        if (!text_is_empty(node_attribute(node, *name)))
            g_ptr_array_add(names, g_strdup(node_attribute(node, *name)));
    *sure = names->len;
    if (!(node->flags & (NODE_CLICKABLE | NODE_EDITABLE)) && !node_has_role(node, "heading"))
        return names;
    add_caption(node, names);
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
    return best;
}

gboolean node_is_partly_named(const Node *node, const char *name) {
    guint sure = 0;
    g_autoptr(GPtrArray) names = list_names(node, &sure);
    for (guint i = 0; i < names->len; i++)
        if (words_contain(names->pdata[i], name))
            return TRUE;
    return FALSE;
}

char *node_label(G_GNUC_UNUSED const Snapshot *snapshot, const Node *node) {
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
    g_autofree char *label = node_label(snapshot, node);
    g_autofree char *name = text_shorten(label, 60);
    if (!node_is_control(node) && words_match("cookie|consent", label))
        return g_strdup_printf("the cookie banner \"%s\"", name);
    const Node *dialog = snapshot_find_dialog(snapshot), *row = node_find_row(snapshot, node);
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
               row->text_end - row->text_start > node->text_end - node->text_start) {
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
    g_autofree char *label = node_label(node->snapshot, node);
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
    return g_string_free(line, FALSE);
}
