#include "lib/page/model/caption.h"

#include "lib/page/model/hints.h"
#include "lib/page/model/widget.h"

#define CAPTION_LEVELS 4
#define LONGEST_CAPTION 120

typedef struct {
    GHashTable *controls; /* by id */
    GHashTable *labels;   /* by the id in their `for` */
} Ties;

static gboolean is_form_control(const Node *node) {
    return node_is_field(node) || node_is_tickable(node);
}

static gpointer ties_new(const Snapshot *snapshot) {
    Ties *ties = g_new(Ties, 1);
    *ties = (Ties){g_hash_table_new(g_str_hash, g_str_equal),
                   g_hash_table_new(g_str_hash, g_str_equal)};
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(snapshot, i);
        const char *id = node_attribute(node, "id"), *target = node_attribute(node, "for");
        if (id && node_is_present(node) && node_has_tag(node, "input select textarea button"))
            g_hash_table_insert(ties->controls, (gpointer)id, (gpointer)node);
        if (target && node_has_text(node))
            g_hash_table_insert(ties->labels, (gpointer)target, (gpointer)node);
    }
    return ties;
}

static void ties_free(Ties *ties) {
    g_hash_table_unref(ties->controls);
    g_hash_table_unref(ties->labels);
    g_free(ties);
}

static const Ties *get_ties(const Node *node) {
    return snapshot_derive(node->snapshot, "ties", ties_new, (GDestroyNotify)ties_free);
}

static gboolean is_label(const Node *node) {
    return node_has_tag(node, "label");
}

const Node *node_find_label(const Node *field) {
    const char *id = node_attribute(field, "id");
    const Node *label = id ? g_hash_table_lookup(get_ties(field)->labels, id) : NULL;
    return label ? label : node_closest(field, is_label);
}

/* A label's `for` often names an id that nothing has, or a wrapper. */
gboolean label_is_tied(const Node *label) {
    const char *id = node_attribute(label, "for");
    return id ? g_hash_table_contains(get_ties(label)->controls, id)
              : is_label(label) && node_find_below(label, is_form_control);
}

static gboolean has_own_name(const Node *field) {
    return *field->name && g_strcmp0(field->name, node_attribute(field, "placeholder")) != 0;
}

static gboolean holds_another_field(const Node *holder, const Node *field, gboolean only_unnamed) {
    for (guint i = holder->index; i < holder->end; i++) {
        const Node *other = snapshot_node(holder->snapshot, i);
        if (node_has_role(other, "toolbar"))
            i = other->end - 1;
        else if (node_is_visible(other) && is_form_control(other) && !node_contains(field, other) &&
                 !node_contains(other, field) && !(only_unnamed && has_own_name(other)))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_own_text(const Node *node) {
    return node_is_text(node) && node_has_text(node) && !node_closest(node, node_is_control);
}

/* An editor has its toolbar or tabs between itself and its label. */
static gboolean is_passed_over(const Node *sibling, const Node *field) {
    gboolean is_editor = node_is_field(field) && !node_has_tag(field, "input select");
    const Node *face = node_find_face(field);
    return node_is_affix(sibling) || (face && node_contains(face, sibling)) ||
           (is_editor && !node_is_text(sibling) && !node_find_below(sibling, is_own_text) &&
            !is_label(sibling) && !holds_another_field(sibling, field, FALSE));
}

static const Node *find_words_beside(const Node *branch, const Node *field, gboolean after) {
    const Node *sibling = after ? branch->next_part : branch->previous_part;
    while (sibling && (is_passed_over(sibling, field) ||
                       !(node_has_text(sibling) || holds_another_field(sibling, field, FALSE))))
        sibling = after ? sibling->next_part : sibling->previous_part;
    return sibling && !holds_another_field(sibling, field, FALSE) ? sibling : NULL;
}

/* In `Alerts [x] News [ ]`, the box that ends the series shows that each follows its words. */
static gboolean follows_its_words(const Node *branch, const Node *box, const Node *after) {
    const Node *before = find_words_beside(branch, box, FALSE), *last = branch;
    while (before && last->next_part)
        last = last->next_part;
    return before && (!node_has_text(last) ||
                      (nodes_share_line(before, box) && !nodes_share_line(after, box)));
}

/* A series that begins with a field and goes on with a label has each label after its field. */
static gboolean leads_its_label(const Node *branch, const Node *after) {
    return node_is_field(branch->parent->first_part) && is_label(after) &&
           !node_attribute(after, "for") && !hint_in_class("remark", after);
}

const Node *node_find_caption(const Node *field) {
    if (!is_form_control(field) && !node_has_class(field, hint_words("dropdown")))
        return NULL;
    const Node *branch = node_shell(field);
    for (int level = 0; level < CAPTION_LEVELS && branch->parent; level++) {
        const Node *words = find_words_beside(branch, field, TRUE);
        if (!words || (node_is_tickable(field) ? follows_its_words(branch, field, words)
                                               : !leads_its_label(branch, words)))
            words = find_words_beside(branch, field, FALSE);
        if (words) {
            gboolean fits = node_text_length(words) <= LONGEST_CAPTION && !node_is_control(words) &&
                            !node_has_tag(words, "h1 h2") &&
                            !(*field->name && label_is_tied(words));
            return fits ? words : NULL;
        }
        if (holds_another_field(branch->parent, field, FALSE))
            break;
        branch = node_shell(branch->parent);
    }
    return NULL;
}

const Node *node_find_group_label(const Node *field) {
    const Node *branch = node_is_field(field) && !node_find_label(field) ? node_shell(field) : NULL;
    for (int level = 0; branch && level < CAPTION_LEVELS && branch->parent; level++) {
        const Node *group = branch->parent;
        if (holds_another_field(group, field, !has_own_name(field)))
            break;
        for (const Node *part = branch->previous_part; part; part = part->previous_part)
            for (const Node *own = part; own; own = own->first_part)
                if (node_has_tag(own, "label legend") && node_has_text(own) && !label_is_tied(own))
                    return own;
        branch = node_shell(group);
    }
    return NULL;
}
