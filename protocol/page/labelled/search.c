#include "protocol/page/labelled/search.h"

#include "protocol/base/text.h"
#include "protocol/page/field.h"
#include "protocol/page/find.h"
#include "protocol/page/naming.h"
#include "protocol/page/words.h"

#define LONGEST_INITIALS 3

void labelled_free(Labelled *labelled) {
    g_free(labelled->value);
    g_free(labelled->runs);
    g_free(labelled->quote);
    g_free(labelled);
}

Labelled *search_add(Search *search, Tie tie, char *runs, char *quote) {
    Labelled *labelled = g_new0(Labelled, 1);
    g_autofree char *figure = g_regex_replace_literal(
        words_get_regex("(?<=[\\d%€])\\s+(?=.*%)" TREND), runs, -1, 0, "", 0, NULL);
    *labelled = (Labelled){text_squeeze(figure), runs, quote};
    tie = MIN(tie, search->surest);
    if (tie > search->tie)
        g_ptr_array_set_size(search->found, 0);
    search->tie = MAX(search->tie, tie);
    if (tie == search->tie)
        g_ptr_array_add(search->found, labelled);
    else
        g_clear_pointer(&labelled, labelled_free);
    return labelled;
}

char *span_cut(const Snapshot *snapshot, Span span) {
    return g_strndup(snapshot->text->str + span.start, span.end - span.start);
}

Span span_of(const Node *node) {
    return (Span){node->text_start, node->text_end};
}

gboolean node_offers_editing(const Node *node) {
    return node_has_role(node, "link button") &&
           words_match("^(edit|change|copy|manage|upgrade|resend|verify( "
                       "now)?|编辑|修改|复制|更换|(去|立即)\\w\\w)$",
                       node->name);
}

static gboolean is_button(const Node *node) {
    return node_has_role(node, "button") || node_offers_editing(node);
}

gboolean node_is_avatar(const Node *node) {
    return node->text_end - node->text_start <= LONGEST_INITIALS &&
           (node_is_styled_as(node, "avatar initials") || node_has_class(node, "avatar"));
}

void span_blank_out(const Node *node, Span span, gboolean buttons, char *text) {
    if (node->text_end <= span.start || node->text_start >= span.end)
        return;
    gboolean within = node->text_start >= span.start && node->text_end <= span.end;
    if ((node_is_text(node) && node->flags & NODE_STRUCK) ||
        (buttons && within && (is_button(node) || node_is_avatar(node)))) {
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

char *span_quote_both(const Snapshot *snapshot, Span label, Span value) {
    Span first = label.start <= value.start ? label : value,
         second = label.start <= value.start ? value : label;
    if (value.start == value.end)
        return span_cut(snapshot, label);
    if (second.start <= first.end + 2)
        return span_cut(snapshot, (Span){first.start, MAX(first.end, second.end)});
    g_autofree char *one = span_cut(snapshot, first);
    g_autofree char *other = span_cut(snapshot, second);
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
    return is_gauge(node) && node->flags & (NODE_VISIBLE | NODE_FRONTED)
               ? node
               : node_find_below(node, is_gauge);
}

/* The icon of a button or link offers an action, and says nothing of the value. */
static gboolean is_icon(const Node *node) {
    return (node_has_tag(node, "svg img i canvas") ||
            words_match("icon", node_attribute(node, "class"))) &&
           !node_closest(node, node_is_control) && !node_find_below(node, node_is_control);
}

static void add_field(Search *search, Tie tie, const Node *field) {
    Labelled *added = search_add(search, tie, node_field_value(field), node_transcript_line(field));
    if (added)
        added->field = field;
}

void search_add_node(Search *search, Tie tie, const Node *label, const Node *value) {
    if (search_add_choice(search, tie, label, value))
        return;
    const Node *field = node_is_field(value) ? value : node_find_below(value, node_is_field);
    const Node *image = node_has_text(value) ? NULL : node_find_below(value, is_named_image);
    g_autofree char *held = field ? node_field_value(field) : NULL;
    g_autofree char *text = span_read_value(value, span_of(value));
    /* Text beside a field may be a hint or a unit, or the value with a form to change it. */
    gboolean is_all = field && (!node_has_text(value) || words_match("^[-−–＋－+\\s]+$", text) ||
                                field == value || node_is_affix(value));
    if (is_all || (field && *held && !strstr(text, held)))
        add_field(search, tie, field);
    if (is_all)
        return;
    if (image) {
        search_add(search, tie, g_strdup(image->name), node_transcript_line(image));
        return;
    }
    Labelled *added = search_add(search, tie, g_steal_pointer(&text),
                                 span_quote_both(search->snapshot, span_of(label), span_of(value)));
    if (added && !node_has_text(value) &&
        (node_find_gauge(value) || node_find_below(value, is_icon)))
        added->kind = LABELLED_SYMBOL;
}

gboolean span_is_figure(const Snapshot *snapshot, Span span) {
    g_autofree char *text = span_cut(snapshot, span);
    return span.end > span.start && words_match(FIGURE, text);
}

gboolean node_ends_with_colon(const Node *node) {
    g_autofree char *text = node_text(node);
    return words_match("[:：]$", text);
}

gboolean node_is_empty_slot(const Node *node) {
    return !node_is_text(node) && node->flags & NODE_RENDERED && !node_has_text(node) &&
           node_has_tag(node, "div span p b strong output") && !node->first_child &&
           !words_match("icon|\\b(fa|bi)\\b|spacer|clear", node_attribute(node, "class"));
}
