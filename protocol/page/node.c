#include "protocol/page/node.h"

#include "protocol/base/text.h"
#include "protocol/page/words.h"

static gboolean piece_is_among(const char *piece, gsize length, const char *words) {
    for (const char *at = words; *at && length > 0; at += strspn(at, " ")) {
        gsize own = strcspn(at, " ");
        if (own == length && g_ascii_strncasecmp(at, piece, length) == 0)
            return TRUE;
        at += own;
    }
    return FALSE;
}

gboolean word_is_among(const char *word, const char *words) {
    return word && piece_is_among(word, strlen(word), words);
}

gboolean node_has_tag(const Node *node, const char *words) {
    return node && word_is_among(node->tag, words);
}

gboolean node_has_role(const Node *node, const char *words) {
    return node && word_is_among(node->role, words);
}

static gboolean any_name_among(const char *names, const char *words, gboolean by_ending) {
    for (const char *at = names; at && *at; at += strspn(at, " \t\n")) {
        const char *end = at + strcspn(at, " \t\n"), *last = at;
        for (const char *letter = at; by_ending && letter + 1 < end; letter++)
            if (strchr("-_", *letter) || (g_ascii_islower(*letter) && g_ascii_isupper(letter[1])))
                last = letter + 1;
        /* "has-sidebar" and "no-header" describe something else. */
        gboolean describes = piece_is_among(at, strcspn(at, "-"), "has with no show hide is");
        if (!describes && piece_is_among(last, (gsize)(end - last), words))
            return TRUE;
        at = end;
    }
    return FALSE;
}

gboolean node_is_styled_as(const Node *node, const char *words) {
    return node && !node_has_tag(node, "html body") &&
           (any_name_among(node_attribute(node, "class"), words, TRUE) ||
            any_name_among(node_attribute(node, "id"), words, TRUE));
}

gboolean node_has_class(const Node *node, const char *words) {
    return any_name_among(node_attribute(node, "class"), words, FALSE);
}

gboolean node_is_marked_as(const Node *node, const char *words) {
    for (const char *at = node_attribute(node, "class"); at && *at; at += strspn(at, " \t\n")) {
        const char *end = at + strcspn(at, " \t\n"), *last = end;
        while (last > at && !strchr("-_", last[-1]))
            last--;
        /* "not-active" denies it; "text-disabled" and "hover:bg-active" only name a colour. */
        gboolean says_else = memchr(at, ':', (gsize)(end - at)) ||
                             piece_is_among(at, strcspn(at, "-"), "no not non has text bg border");
        if (!says_else && piece_is_among(last, (gsize)(end - last), words))
            return TRUE;
        at = end;
    }
    return FALSE;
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

const Node *node_find_below(const Node *node, gboolean (*test)(const Node *node)) {
    for (guint i = node->index + 1; i < node->end; i++) {
        const Node *below = snapshot_node(node->snapshot, i);
        if (below->flags & (NODE_VISIBLE | NODE_FRONTED) && test(below))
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

static gboolean is_table_part(const Node *node) {
    return node_has_role(node, "row");
}

gboolean node_is_heading(const Node *node) {
    return node_has_text(node) && (node_has_role(node, "heading") ||
                                   node_has_tag(node, "legend caption summary figcaption") ||
                                   (node_is_styled_as(node, "title heading header") &&
                                    !node_has_tag(node, "header td th tr li a input") &&
                                    !node_find_below(node, is_table_part)));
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
