/* What the box that belongs to a label says. */
#include "lib/base/text.h"
#include "lib/page/model/hints.h"
#include "lib/page/model/naming.h"
#include "lib/page/model/pair_search.h"
#include "lib/page/model/widget.h"
#include "lib/page/snapshot/words.h"

#define LONGEST_INITIALS 3

void pair_free(Pair *pair) {
    g_free(pair->value);
    g_free(pair->runs);
    g_free(pair->quote);
    g_free(pair);
}

Pair *search_take_pair(Search *search, Support support, char *runs, char *quote) {
    Pair *pair = g_new(Pair, 1);
    g_autofree char *figure = g_regex_replace_literal(
        words_get_regex("(?<=[\\d%€])\\s+(?=.*%)" TREND), runs, -1, 0, "", 0, NULL);
    *pair = (Pair){text_squeeze(figure), runs, quote, .support = support};
    g_ptr_array_add(search->found, pair);
    return pair;
}

char *span_cut(const Snapshot *snapshot, Span span) {
    return g_strndup(snapshot->text->str + span.start, span.end - span.start);
}

gboolean node_offers_editing(const Node *node) {
    return node_has_role(node, "link button") && hint_in_text("value-action", node->name);
}

/* Initials before a name: they spell it, or are named so, or sit in a disc. */
gboolean node_is_avatar(const Node *node) {
    const Node *name = node->next_part;
    if (!node_has_text(node) || node_text_length(node) > LONGEST_INITIALS || !name ||
        !node_has_text(name))
        return FALSE;
    g_autofree char *own = node_text(node), *full = node_text(name);
    const char *last = strrchr(full, ' ');
    gboolean spells = strlen(own) == 2 && last && own[0] == full[0] && own[1] == last[1];
    gboolean is_disc =
        node_wrapped_flags(node) & NODE_PAINTED && node->box.width == node->box.height;
    return words_match("^(?-i)[\\p{Lu}\\p{Han}]+$", own) &&
           (spells || is_disc || hint_in_wrappers("avatar", node));
}

void span_blank_out(const Node *node, Span span, gboolean buttons, char *text) {
    if (node->text_end <= span.start || node->text_start >= span.end)
        return;
    gboolean within = node->text_start >= span.start && node->text_end <= span.end;
    if ((node_is_text(node) && node->flags & NODE_STRUCK) ||
        (buttons && within &&
         (node_has_role(node, "button") || node_offers_editing(node) || node_is_avatar(node)))) {
        guint from = MAX(node->text_start, span.start);
        memset(text + from - span.start, ' ', MIN(node->text_end, span.end) - from);
        return;
    }
    NODE_FOR_EACH_CHILD (child, node)
        span_blank_out(child, span, buttons, text);
}

char *span_read_value(const Node *holder, Span span) {
    for (int buttons = 1;; buttons--) {
        char *text = span_cut(holder->snapshot, span);
        span_blank_out(holder, span, buttons, text);
        if (*g_strstrip(text) || !buttons)
            return text;
        g_free(text);
    }
}

char *node_read_value(const Node *node) {
    g_autofree char *runs = span_read_value(node, (Span){node->text_start, node->text_end});
    return text_squeeze(runs);
}

static char *quote_both(const Node *label, Span value) {
    Span own = {label->text_start, label->text_end};
    Span first = own.start <= value.start ? own : value,
         second = own.start <= value.start ? value : own;
    if (value.start == value.end || own.start == own.end)
        return span_cut(label->snapshot, value.start == value.end ? own : value);
    if (second.start <= first.end + 2)
        return span_cut(label->snapshot, (Span){first.start, MAX(first.end, second.end)});
    g_autofree char *one = span_cut(label->snapshot, first);
    g_autofree char *other = span_cut(label->snapshot, second);
    return g_strconcat(one, "\n", other, NULL);
}

static gboolean is_named_image(const Node *node) {
    return node_is_of_kind(node, KIND_IMAGE) && *node->name;
}

static gboolean is_gauge(const Node *node) {
    return node_has_role(node, "checkbox radio switch progressbar meter") ||
           node_has_tag(node, "meter");
}

const Node *node_find_gauge(const Node *node) {
    return is_gauge(node) && node_is_present(node) ? node : node_find_below(node, is_gauge);
}

/* The icon of a button or link offers an action, and says nothing of the value. */
static gboolean is_icon(const Node *node) {
    return !node_is_text(node) && (!node->first_child || node_has_tag(node, "svg")) &&
           !node_has_tag(node, "br") && !node_closest(node, node_is_control);
}

static gboolean is_covered(const Node *node) {
    return (node->flags & NODE_COVERED) != 0;
}

void search_add_nodes(Search *search, Support support, const Node *label, const Node *first,
                      const Node *last) {
    Span span = {first->text_start, last->text_end};
    support_object(&support,
                   basis_if(is_covered(first) || node_find_below(first, is_covered), BASIS_LAYOUT),
                   "another box covers it");
    Pair *added = search_take_pair(search, support,
                                   span_read_value(first == last ? first : first->parent, span),
                                   quote_both(label, span));
    added->box = first == last ? first : NULL;
    if (span.start == span.end && (node_find_gauge(first) || node_find_below(first, is_icon)))
        added->kind = PAIR_SYMBOL;
}

void search_add_node(Search *search, Support support, const Node *label, const Node *value) {
    if (search_add_choice(search, support, label, value))
        return;
    const Node *field = node_is_field(value) ? value : node_find_below(value, node_is_field);
    const Node *image = node_has_text(value) ? NULL : node_find_below(value, is_named_image);
    const Node *face = field ? node_find_face(field) : NULL;
    g_autofree char *held = field ? node_field_value(field) : NULL;
    g_autofree char *text = node_read_value(value);
    /* Text beside a field may be a hint or a unit, or the value with a form to change it. */
    gboolean is_all = field && (words_match("^[-−–＋－+\\s]*$", text) || node_is_affix(value) ||
                                node_adds_no_text(value, face ? face : field));
    if (is_all || (field && *held && !strstr(text, held)))
        search_take_pair(search, support, g_steal_pointer(&held), node_transcript_line(field))
            ->field = field;
    if (image && !is_all)
        search_take_pair(search, support, g_strdup(image->name), node_transcript_line(image));
    else if (!is_all)
        search_add_nodes(search, support, label, value, value);
}
