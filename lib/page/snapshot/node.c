#include "lib/page/snapshot/node.h"

#include "lib/base/text.h"
#include "lib/page/snapshot/words.h"

gboolean piece_is_among(const char *piece, gsize length, const char *words) {
    for (const char *at = words; *at && length > 0; at += strspn(at, " ")) {
        gsize own = strcspn(at, " ");
        if (own == length && g_ascii_strncasecmp(at, piece, length) == 0)
            return TRUE;
        at += own;
    }
    return FALSE;
}

gboolean word_is_among(const char *word, const char *words) {
    return word && *word && piece_is_among(word, strlen(word), words);
}

gboolean node_has_tag(const Node *node, const char *words) {
    return node && word_is_among(node->tag, words);
}

gboolean node_has_role(const Node *node, const char *words) {
    return node && word_is_among(node->role, words);
}

const char *node_attribute(const Node *node, const char *name) {
    for (const char **pair = node->attributes; *pair; pair += 2)
        if (g_str_equal(pair[0], name))
            return pair[1];
    return NULL;
}

const char *node_link_address(const Node *node) {
    const char *address = node_attribute(node, "href");
    gboolean is_mere_hook = text_is_empty(address) || g_str_equal(address, "#") ||
                            g_str_has_prefix(address, "javascript:");
    return is_mere_hook ? NULL : address;
}

gboolean node_leads_away(const Node *node) {
    const char *address = node_link_address(node);
    return address && *address != '#';
}

gboolean node_contains(const Node *outer, const Node *inner) {
    return inner->index >= outer->index && inner->index < outer->end;
}

const Node *node_closest(const Node *node, gboolean (*test)(const Node *node)) {
    while (node && !test(node))
        node = node->parent;
    return node;
}

const Node *node_closest_of(const Node *node, const char *words) {
    while (node && !node_has_tag(node, words) && !node_has_role(node, words))
        node = node->parent;
    return node;
}

const Node *node_find_below(const Node *node, gboolean (*test)(const Node *node)) {
    for (guint i = node->index + 1; i < node->end; i++) {
        const Node *below = snapshot_node(node->snapshot, i);
        if (node_is_present(below) && test(below))
            return below;
    }
    return NULL;
}

gboolean node_is_field(const Node *node) {
    return node->flags & NODE_EDITABLE ||
           node_has_role(node, "textbox searchbox combobox listbox spinbutton slider") ||
           (node_has_tag(node, "input") && word_is_among(node_attribute(node, "type"), "file"));
}

gboolean node_is_tickable(const Node *node) {
    return node_has_role(node, "checkbox radio switch menuitemcheckbox menuitemradio");
}

gboolean node_is_control(const Node *node) {
    return node->flags & (NODE_CLICKABLE | NODE_EDITABLE) &&
           (node_has_role(node, "button link tab option menuitem treeitem") ||
            node_is_field(node) || node_is_tickable(node) || node_has_tag(node, "a"));
}

gboolean node_is_table(const Node *node) {
    return node_has_role(node, "table grid treegrid");
}

gboolean node_is_cell(const Node *node) {
    return node_has_role(node, "cell gridcell columnheader rowheader") ||
           node_has_tag(node, "td th");
}

const Node *node_core(const Node *node) {
    while (node->part_count == 1)
        node = node->first_part;
    return node;
}

const Node *node_shell(const Node *node) {
    while (node->parent && node->parent->part_count == 1 && node->parent->first_part == node)
        node = node->parent;
    return node;
}

NodeFlags node_wrapped_flags(const Node *node) {
    return node->flags | (node->part_count == 1 ? node_wrapped_flags(node->first_part) : 0);
}

const Node *node_lead(const Node *node) {
    for (guint i = node->index; node_has_text(node) && i < node->end; i++) {
        const Node *below = snapshot_node(node->snapshot, i);
        if (node_is_text(below) && node_has_text(below))
            return below;
    }
    return NULL;
}

const Node *nodes_common_holder(const Node *a, const Node *b) {
    while (!node_contains(a, b))
        a = a->parent;
    return a;
}

guint node_count_runs(const Node *node) {
    const char *text = node->snapshot->text->str;
    guint runs = node_has_text(node);
    for (guint at = node->text_start; at < node->text_end; at++)
        runs += text[at] == '\t' || text[at] == '\n';
    return runs;
}

const Node *node_next_with_text(const Node *node) {
    do
        node = node ? node->next_sibling : NULL;
    while (node && !node_has_text(node));
    return node;
}

gboolean node_is_affix(const Node *node) {
    g_autofree char *text = node_text(node);
    return words_match("^([\\p{Sc}@#%+]|https?://)$", text);
}

gboolean nodes_share_line(const Node *a, const Node *b) {
    double drop = a->box.y + a->box.height / 2 - b->box.y - b->box.height / 2;
    return ABS(drop) < MAX(a->box.height, b->box.height) / 2;
}

gboolean node_stands_alone(const Node *node) {
    const char *text = node->snapshot->text->str;
    return node_has_text(node) && strchr("\t\n", text[node->text_end]) &&
           (node->text_start == 0 || strchr("\t\n", text[node->text_start - 1]));
}

char *node_lines(const Node *node) {
    return g_strndup(node->snapshot->text->str + node->text_start,
                     node->text_end - node->text_start);
}

char *node_text(const Node *node) {
    return g_strdelimit(node_lines(node), "\t\n", ' ');
}
