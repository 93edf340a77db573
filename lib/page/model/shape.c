#include "lib/page/model/shape.h"

#include "lib/base/text.h"
#include "lib/page/snapshot/words.h"

#define FIGURE "^[^\\pL\\d]{0,4}([a-z]{3} ?)?\\d[\\d.,' \\t]*[^\\pL\\d]{0,3}\\pL{0,3}$"
#define LONGEST_FIGURE 40
#define LARGEST_ICON 40
#define SAME_CONTRAST 8
#define SAME_EDGE 2

Type node_type(const Node *node) {
    const Node *lead = node_lead(node);
    return lead ? lead->type : (Type){0};
}

gboolean types_match(Type a, Type b) {
    return a.size == b.size && a.weight == b.weight &&
           ABS(a.contrast - b.contrast) <= SAME_CONTRAST;
}

gboolean type_is_fainter(Type type, Type other) {
    return type.size <= other.size && type.weight <= other.weight &&
           (type.size < other.size || type.contrast + SAME_CONTRAST < other.contrast);
}

gboolean text_is_figure(const char *text) {
    return text && strpbrk(text, G_CSET_DIGITS) && words_match(FIGURE, text);
}

gboolean node_is_figure(const Node *node) {
    g_autofree char *text =
        node && node_text_length(node) <= LONGEST_FIGURE ? node_lines(node) : NULL;
    return text_is_figure(text);
}

gboolean node_is_sentence(const Node *node) {
    g_autofree char *text = node_lines(node);
    return words_match("\\S+ \\S+ \\S*\\pL[.!?](\\n|\\t|$)|[。！？](\\n|\\t|$)", text);
}

gboolean node_ends_with_colon(const Node *node) {
    const char *end = node->snapshot->text->str + node->text_end;
    return node_has_text(node) &&
           (end[-1] == ':' || (node_text_length(node) > 2 && strncmp(end - 3, "：", 3) == 0));
}

gboolean node_is_mere_control(const Node *node) {
    const Node *lead = node_lead(node);
    const Node *control = lead && node_count_runs(node) <= 2 ? lead->parent : NULL;
    while (control && node_contains(node, control) && !node_is_control(control))
        control = control->parent;
    if (!control || !node_contains(node, control) || node_is_tickable(control))
        return FALSE;
    const char *text = node->snapshot->text->str;
    guint end = lead->text_start + (guint)strcspn(text + lead->text_start, "\t\n");
    end = MIN(end, control->text_end);
    return end + strspn(text + end, "\t\n ()+0123456789") >= node->text_end &&
           !node_find_below(node, node_is_tickable);
}

gboolean node_is_centred(const Node *node, const Node *holder) {
    const Node *lead = node_lead(node);
    Box room = node_box(holder);
    double left = lead ? lead->box.x - room.x : 0;
    return left > LARGEST_ICON && ABS(2 * left + lead->box.width - room.width) <= 2 * SAME_EDGE;
}

gboolean node_is_picture(const Node *node) {
    return node_has_tag(node, "img video iframe") ||
           (node_has_tag(node, "svg canvas") && node->box.height > LARGEST_ICON);
}

gboolean node_is_tile(const Node *node) {
    guint largest = 0, others = 0;
    for (guint i = node->index; node_count_runs(node) <= 4 && i < node->end; i++) {
        const Node *text = snapshot_node(node->snapshot, i);
        guint *size = node_is_text(text) && node_is_figure(text) ? &largest : &others;
        *size = MAX(*size, text->type.size);
    }
    return others > 0 && largest > others * 1.25;
}

Box node_box(const Node *node) {
    if (node->box.width > 0 || node->box.height > 0 || !node->first_part)
        return node->box;
    Box box = node_box(node->first_part);
    NODE_FOR_EACH_PART (part, node) {
        Box more = node_box(part);
        double right = MAX(box.x + box.width, more.x + more.width);
        double bottom = MAX(box.y + box.height, more.y + more.height);
        box = (Box){MIN(box.x, more.x), MIN(box.y, more.y), 0, 0};
        box.width = right - box.x;
        box.height = bottom - box.y;
    }
    return box;
}

static double overlap(double start, double length, double other_start, double other_length) {
    double shared = MIN(start + length, other_start + other_length) - MAX(start, other_start);
    return shared / MAX(1, MIN(length, other_length));
}

gboolean nodes_share_column(const Node *a, const Node *b) {
    Box one = node_box(a), other = node_box(b);
    return overlap(one.x, one.width, other.x, other.width) > 0.5;
}

gboolean nodes_share_band(const Node *a, const Node *b) {
    Box one = node_box(a), other = node_box(b);
    return overlap(one.y, one.height, other.y, other.height) > 0.5 && !nodes_share_column(a, b);
}

gboolean node_is_band(const Node *node) {
    const Node *first = node_core(node)->first_part;
    return first && nodes_share_band(first, first->next_part);
}

gboolean nodes_are_alike(const Node *a, const Node *b) {
    const char *one = node_attribute(a, "class"), *other = node_attribute(b, "class");
    if (!g_str_equal(a->tag, b->tag) || !one || !other)
        return g_str_equal(a->tag, b->tag) && one == other;
    for (const char *at = one; *at; at += strcspn(at, " "), at += strspn(at, " "))
        if (piece_is_among(at, strcspn(at, " "), other))
            return TRUE;
    return FALSE;
}

/* Records may lack parts that others have, but no two parts may be at odds. */
static gboolean has_parts_of(const Node *longer, const Node *shorter) {
    const Node *wanted = shorter->first_part;
    NODE_FOR_EACH_PART (part, longer)
        if (wanted && g_str_equal(part->tag, wanted->tag))
            wanted = wanted->next_part;
    return !wanted && longer->part_count <= 2 * shorter->part_count;
}

static gboolean share_shape(const Node *a, const Node *b) {
    const Node *one = node_core(a), *other = node_core(b);
    if (!one->first_part || !other->first_part || node_count_runs(a) + node_count_runs(b) == 2)
        return MAX(node_count_runs(a), node_count_runs(b)) <= 1 &&
               node_has_text(a) == node_has_text(b) &&
               node_is_mere_control(a) == node_is_mere_control(b);
    return g_str_equal(one->tag, other->tag) && node_is_band(one) == node_is_band(other) &&
           (one->part_count > other->part_count ? has_parts_of(one, other)
                                                : has_parts_of(other, one));
}

static gboolean share_look(const Node *a, const Node *b) {
    Box one = node_box(a), other = node_box(b);
    Type type = node_type(a), other_type = node_type(b);
    NodeFlags frame = node_wrapped_flags(a), other_frame = node_wrapped_flags(b);
    gboolean are_lines = node_count_runs(a) + node_count_runs(b) == 2;
    gboolean line_up = ABS(one.width - other.width) <= SAME_EDGE ||
                       (ABS(one.height - other.height) <= SAME_EDGE && frame & NODE_FRAMED);
    return line_up && type.size == other_type.size && !((frame ^ other_frame) & NODE_BORDERED) &&
           (are_lines ? type.weight == other_type.weight || frame & other_frame & NODE_FRAMED
                      : node_is_band(a) == node_is_band(b));
}

static gboolean share_class(const Node *a, const Node *b) {
    const char *classes = node_attribute(a, "class");
    if (text_is_empty(classes) && !node_attribute(b, "class"))
        return a->part_count == 1 && b->part_count == 1 &&
               share_class(a->first_part, b->first_part);
    return g_strcmp0(classes, node_attribute(b, "class")) == 0;
}

/* One record may be wrapped while it is dragged, animated or linked. */
static const Node *unwrap_to(const Node *node, const char *tag) {
    const Node *own = node;
    while (!g_str_equal(own->tag, tag) && own->part_count == 1 && own->first_part->part_count > 0)
        own = own->first_part;
    return g_str_equal(own->tag, tag) && own->part_count > 1 ? own : node;
}

Basis nodes_compare(const Node *a, const Node *b) {
    a = unwrap_to(a, b->tag);
    b = unwrap_to(b, a->tag);
    if (!g_str_equal(a->tag, b->tag) || node_is_text(a))
        return 0;
    return basis_if(share_shape(a, b), BASIS_SHAPE) | basis_if(share_look(a, b), BASIS_LAYOUT) |
           basis_if(share_class(a, b), BASIS_CLASS);
}

Basis nodes_contrast(const Node *a, const Node *b) {
    const Node *one = node_lead(a), *other = node_lead(b);
    if (!one || !other)
        return BASIS_SHAPE;
    return basis_if(!g_str_equal(one->parent->tag, other->parent->tag), BASIS_SHAPE) |
           basis_if(!types_match(one->type, other->type), BASIS_LAYOUT) |
           basis_if(g_strcmp0(node_attribute(one->parent, "class"),
                              node_attribute(other->parent, "class")) != 0,
                    BASIS_CLASS);
}
