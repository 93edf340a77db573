#include "lib/page/model/validity.h"

#include "lib/page/model/caption.h"
#include "lib/page/model/hints.h"
#include "lib/page/model/shape.h"
#include "lib/page/model/widget.h"
#include "lib/page/snapshot/words.h"

static gboolean is_entry(const Node *node) {
    return node_is_present(node) && (node_is_field(node) || node_is_tickable(node));
}

static gboolean holds_other(const Node *holder, const Node *field) {
    for (guint i = holder->index; i < holder->end; i++) {
        const Node *node = snapshot_node(holder->snapshot, i);
        if ((is_entry(node) || node_has_role(node, "heading")) && !node_contains(field, node) &&
            !node_contains(node, field))
            return TRUE;
    }
    return FALSE;
}

/* The widest box that holds no other field. Where it has none, what follows it in the form. */
static Place *find_group(const Node *field) {
    const Node *box = field;
    while (box->parent && !node_has_tag(box->parent, "form body main dialog") &&
           !holds_other(box->parent, field))
        box = box->parent;
    Place *group = place_new(box);
    for (const Node *next = node_has_text(box) && !node_has_tag(box, "label") ? NULL
                                                                              : box->next_part;
         next && !holds_other(next, field) && !node_has_tag(next, "label") &&
         !node_is_control(next);
         next = next->next_part)
        g_ptr_array_add(group, (gpointer)next);
    return group;
}

static gboolean is_worded(const Node *node, G_GNUC_UNUSED const char *words) {
    return node_is_text(node) && node_has_text(node) && words_match("\\pL", node->text);
}

static gboolean has_id_among(const Node *node, const char *ids) {
    return node_has_text(node) && word_is_among(node_attribute(node, "id"), ids);
}

static Place *find_tied(const Node *field, const char *attribute) {
    g_autoptr(GPtrArray) page = place_new(snapshot_node(field->snapshot, 0));
    const char *ids = node_attribute(field, attribute);
    return ids ? place_find_outermost(page, has_id_among, ids) : place_new(NULL);
}

static gboolean is_naming(const Node *text, const Node *field) {
    const Node *label = node_find_label(field), *caption = node_find_caption(field);
    const Node *face = node_find_face(field);
    /* A label around the field may hold the error as well. */
    gboolean is_label = label && node_contains(label, text) &&
                        (!node_contains(label, field) || node_lead(label) == text);
    return is_label || (!label && caption && node_contains(caption, text)) ||
           (face && node_contains(face, text)) || node_closest(text, node_is_control);
}

Place *field_find_remarks(const Node *field) {
    Place *remarks = find_tied(field, "aria-errormessage");
    g_ptr_array_extend_and_steal(remarks, find_tied(field, "aria-describedby"));
    g_autoptr(GPtrArray) group = find_group(field);
    g_autoptr(GPtrArray) texts = place_find_all(group, is_worded, NULL);
    for (guint i = 0; i < texts->len; i++) {
        const Node *text = texts->pdata[i], *line = text;
        while (!node_stands_alone(line) && !node_contains(line->parent, field))
            line = line->parent;
        if (!is_naming(text, field) && !place_contains(remarks, text))
            g_ptr_array_add(remarks, (gpointer)line);
    }
    return remarks;
}

const char *field_get_native_error(const Node *field) {
    return node_attribute(field, "user invalid");
}

static gboolean is_red_words(const Node *node) {
    return node->flags & NODE_RED && is_worded(node, NULL);
}

static gboolean is_styled_below(const Node *node, const Node *top) {
    for (; node && node != top->parent; node = node->parent)
        if (hint_in_state("invalid", node) || hint_in_class("invalid", node))
            return TRUE;
    return FALSE;
}

gboolean remark_is_error(const Node *remark, const Node *field) {
    g_autoptr(GPtrArray) errors = find_tied(field, "aria-errormessage");
    const Node *lead = node_lead(remark);
    return place_contains(errors, remark) || is_red_words(lead) ||
           is_styled_below(lead, node_shell(remark));
}

Support field_weigh_as_invalid(const Node *field) {
    const char *says = node_attribute(field, "aria-invalid");
    if (field_get_native_error(field) || word_is_among(says, "true grammar spelling"))
        return (Support){BASIS_MARKUP};
    g_autoptr(GPtrArray) group = find_group(field);
    g_autoptr(GPtrArray) remarks = field_find_remarks(field);
    const Node *box = place_node(group, 0);
    Basis pro = basis_if(is_styled_below(field, box), BASIS_CLASS);
    for (const Node *own = field; own != box->parent; own = own->parent)
        pro |= basis_if((own->flags & NODE_RED) != 0, BASIS_LAYOUT);
    pro |= basis_if(node_find_below(box, is_red_words) != NULL, BASIS_LAYOUT);
    for (guint i = 0; i < remarks->len; i++) {
        const Node *remark = remarks->pdata[i], *lead = node_lead(remark);
        gboolean is_styled = is_styled_below(lead, node_shell(remark));
        gboolean is_boxed = (node_wrapped_flags(node_shell(remark)) & NODE_FRAMED) != 0;
        pro |= basis_if(is_red_words(lead) || (is_styled && is_boxed), BASIS_LAYOUT) |
               basis_if(is_styled, BASIS_CLASS);
    }
    if (pro)
        return (Support){pro};
    return (Support){0,
                     basis_if(says != NULL, BASIS_MARKUP) |
                         basis_if(remarks->len == 0, BASIS_SHAPE) | BASIS_LAYOUT,
                     "the words that stand with it may be a hint or an error"};
}
