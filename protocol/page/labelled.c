#include "protocol/page/labelled.h"

#include "protocol/base/text.h"
#include "protocol/page/collection.h"
#include "protocol/page/find.h"
#include "protocol/page/naming.h"
#include "protocol/page/words.h"

#define FIGURE "^[^\\pL\\d]{0,4}([a-z]{3} ?)?\\d[\\d.,' \\t]*[^\\pL\\d]{0,3}\\pL{0,3}$"
/* Where a value ends within a line: at a divider, or at the next label. */
#define VALUE_END " [·•|] .*|[,;，；] ?\\pL[\\pL ]{0,24}[:：].*| {1,}\\pL+: .*"
#define REMARK " ?[(（][^()]*\\pL[^()]*[)）][:：]?$"
/* A trend beside a stat card's figure. */
#define TREND "([+▲▼↑↓] ?\\d[\\d.,]*%?|[-−]\\d[\\d.,]*%)$"
#define LONGEST_LABEL 120
#define MOST_LISTED 100

typedef enum { TIE_NONE, TIE_LOOSE, TIE_SURE } Tie;

typedef struct {
    const Snapshot *snapshot;
    char *folded, *name;
    Tie tie;
    GPtrArray *found;
    Tie surest; /* that the label now being read can give */
} Search;

/* A stretch of Snapshot.text. */
typedef struct {
    guint start, end;
} Span;

static void labelled_free(Labelled *labelled) {
    g_free(labelled->value);
    g_free(labelled->runs);
    g_free(labelled->quote);
    g_free(labelled);
}

/* Takes `runs` and `quote`. */
static void add(Search *search, Tie tie, char *runs, char *quote) {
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
        labelled_free(labelled);
}

static char *cut(const Snapshot *snapshot, Span span) {
    return g_strndup(snapshot->text->str + span.start, span.end - span.start);
}

static Span span_of(const Node *node) {
    return (Span){node->text_start, node->text_end};
}

static gboolean is_button(const Node *node) {
    return node_has_role(node, "button") ||
           (node_has_role(node, "link") &&
            words_match("^(edit|change|copy|编辑|修改|复制)$", node->name));
}

static void blank_out(const Node *node, Span span, gboolean buttons, char *text) {
    if (node->text_end <= span.start || node->text_start >= span.end)
        return;
    gboolean within = node->text_start >= span.start && node->text_end <= span.end;
    if ((node_is_text(node) && node->flags & NODE_STRUCK) ||
        (buttons && within && is_button(node))) {
        guint from = MAX(node->text_start, span.start);
        memset(text + from - span.start, ' ', MIN(node->text_end, span.end) - from);
        return;
    }
    NODE_FOR_EACH_CHILD (child, node)
        blank_out(child, span, buttons, text);
}

/* The span without struck-out text, and without buttons unless they are all that it holds. */
static char *read_value(const Node *holder, Span span) {
    for (int buttons = 1;; buttons--) {
        char *text = cut(holder->snapshot, span);
        blank_out(holder, span, buttons, text);
        if (*g_strstrip(text) || !buttons)
            return text;
        g_free(text);
    }
}

static char *quote_both(const Snapshot *snapshot, Span label, Span value) {
    Span first = label.start <= value.start ? label : value,
         second = label.start <= value.start ? value : label;
    if (value.start == value.end)
        return cut(snapshot, label);
    if (second.start <= first.end + 2)
        return cut(snapshot, (Span){first.start, MAX(first.end, second.end)});
    g_autofree char *one = cut(snapshot, first);
    g_autofree char *other = cut(snapshot, second);
    return g_strconcat(one, "\n", other, NULL);
}

static gboolean is_named_image(const Node *node) {
    return node_is_of_kind(node, KIND_IMAGE) && *node->name;
}

static void add_node(Search *search, Tie tie, const Node *label, const Node *value) {
    const Node *field = node_is_field(value) ? value : node_find_below(value, node_is_field);
    const Node *image = node_has_text(value) ? NULL : node_find_below(value, is_named_image);
    if (field && (!node_has_text(value) || field == value))
        add(search, tie, node_field_value(field), node_transcript_line(field));
    else if (image)
        add(search, tie, g_strdup(image->name), node_transcript_line(image));
    else
        add(search, tie, read_value(value, span_of(value)),
            quote_both(search->snapshot, span_of(label), span_of(value)));
}

static gboolean is_figure(const Snapshot *snapshot, Span span) {
    g_autofree char *text = cut(snapshot, span);
    return span.end > span.start && words_match(FIGURE, text);
}

static gboolean is_called(const Search *search, const Node *node) {
    if (!node_has_text(node) || node->text_end - node->text_start > 4 * strlen(search->name) + 40)
        return FALSE;
    g_autofree char *text = node_text(node);
    return name_is(text, search->name);
}

/* "Total (2 items)". */
static gboolean is_called_with_remark(const Search *search, const Node *node) {
    if (!node_stands_alone(node) || node->text_end - node->text_start > LONGEST_LABEL)
        return FALSE;
    g_autofree char *text = node_text(node);
    g_autofree char *bare =
        g_regex_replace_literal(words_get_regex(REMARK), text, -1, 0, "", 0, NULL);
    return strlen(bare) < strlen(text) && name_is(bare, search->name);
}

static void add_column(Search *search, const Node *header, const Node *row) {
    g_autoptr(GPtrArray) cells = row_cells_under(row, header);
    for (guint i = 0; i < cells->len; i++)
        add_node(search, TIE_SURE, header, cells->pdata[i]);
}

static gboolean is_row_of_labels(const Node *row) {
    g_autoptr(GPtrArray) cells = row ? row_cells(row) : g_ptr_array_new();
    for (guint i = 0; i < cells->len; i++)
        if (!node_has_tag(cells->pdata[i], "th"))
            return FALSE;
    return cells->len > 0;
}

static const Node *next_with_text(const Node *node) {
    do
        node = node ? node->next_sibling : NULL;
    while (node && !node_has_text(node));
    return node;
}

/* In a table of details, rows of labels may take turns with rows of their values. */
static gboolean from_row_below(Search *search, const Node *cell) {
    const Node *row = cell->parent, *values = row->next_sibling;
    while (values && node_is_text(values))
        values = values->next_sibling;
    if (!values || !is_row_of_labels(row) || is_row_of_labels(values))
        return FALSE;
    gboolean is_later = row->text_start > row->parent->text_start;
    if (!is_later && !is_row_of_labels(next_with_text(values)))
        return FALSE;
    add_column(search, cell, values);
    return TRUE;
}

static void from_cell(Search *search, const Node *cell) {
    if (node_has_role(cell->parent, "row") && !node_has_tag(cell->parent->parent, "thead tfoot") &&
        from_row_below(search, cell))
        return;
    const Node *table = node_closest(cell, node_is_table);
    g_autoptr(GPtrArray) headers = table ? table_headers(table) : g_ptr_array_new();
    if (g_ptr_array_find(headers, cell, NULL)) {
        g_autoptr(GPtrArray) rows = collection_items(table);
        /* A column of several rows yields to a label with a value of its own. */
        for (guint i = 0; i < rows->len; i++) {
            g_autoptr(GPtrArray) cells = row_cells_under(rows->pdata[i], cell);
            for (guint j = 0; j < cells->len; j++)
                add_node(search, rows->len == 1 ? TIE_SURE : TIE_LOOSE, cell, cells->pdata[j]);
        }
        return;
    }
    gboolean is_last = TRUE;
    for (const Node *next = cell->next_sibling; next; next = next->next_sibling) {
        if (!node_is_cell(next) || !node_is_visible(next))
            continue;
        if (headers->len > 2 && !node_has_text(next))
            continue;
        add_node(search, TIE_SURE, cell, next);
        is_last = FALSE;
        if (headers->len <= 2)
            break;
    }
    if (is_last && cell->parent->text_start < cell->text_start && headers->len == 0) {
        Span before = {cell->parent->text_start, cell->text_start - 1};
        if (is_figure(search->snapshot, before))
            add(search, TIE_LOOSE, cut(search->snapshot, before), node_lines(cell->parent));
    }
}

static void from_term(Search *search, const Node *term) {
    const Node *first = NULL, *last = NULL;
    for (const Node *next = term->next_sibling; next && !node_has_tag(next, "dt");
         next = next->next_sibling)
        if (node_has_tag(next, "dd") && next->flags & NODE_RENDERED) {
            first = first ? first : next;
            last = next;
        }
    if (first && first == last)
        add_node(search, TIE_SURE, term, first);
    else if (first && last->text_end > first->text_start)
        add(search, TIE_SURE, read_value(term->parent, (Span){first->text_start, last->text_end}),
            cut(search->snapshot, (Span){term->text_start, last->text_end}));
}

static gboolean ends_with_colon(const Node *node) {
    g_autofree char *text = node_text(node);
    return words_match("[:：]$", text);
}

static gboolean is_decoration(const Node *node) {
    g_autofree char *text = node_text(node);
    return node_has_text(node) ? words_match("^[:：*·•|=]$", text) : TRUE;
}

static gboolean is_empty_slot(const Node *node) {
    return !node_is_text(node) && node->flags & NODE_RENDERED && !node_has_text(node) &&
           node_has_tag(node, "div span p b strong output") && !node->first_child &&
           !words_match("icon|\\b(fa|bi)\\b|spacer|clear", node_attribute(node, "class"));
}

/* In a bare grid of three columns or more, a label in the top row may head a column. Returns
 * whether it must, as the row cannot be pairs of labels and values. */
static gboolean from_grid(Search *search, const Node *label) {
    guint columns = 0;
    NODE_FOR_EACH_CHILD (cell, label->parent) {
        if (!node_has_text(cell) || cell->box.y > label->box.y + 2)
            continue;
        if (cell->box.y < label->box.y - 2 || is_figure(search->snapshot, span_of(cell)) ||
            ends_with_colon(cell))
            return FALSE;
        columns++;
    }
    gboolean heads = FALSE;
    NODE_FOR_EACH_CHILD (cell, label->parent) {
        if (columns > 2 && node_has_text(cell) && cell->box.y > label->box.y + 2 &&
            cell->box.x == label->box.x && cell->box.width == label->box.width) {
            add_node(search, TIE_LOOSE, label, cell);
            heads = TRUE;
        }
    }
    return heads && columns % 2 == 1;
}

static gboolean is_styled_as_label(const Node *node) {
    return node_is_styled_as(node, "label key term caption");
}

/* With another label beside it, the value is the box under it. */
static gboolean from_box_below(Search *search, const Node *label, const Node *beside) {
    if (!is_styled_as_label(label) || ABS(beside->box.y - label->box.y) > 2 ||
        g_strcmp0(node_attribute(label, "class"), node_attribute(beside, "class")) != 0)
        return FALSE;
    const Node *next_row = next_with_text(label->parent);
    for (guint i = label->end; i < (next_row ? next_row : label->parent)->end; i++) {
        const Node *node = snapshot_node(search->snapshot, i);
        if (!node_is_text(node) && node->box.y > label->box.y + 2 && node->box.x == label->box.x &&
            node->box.width == label->box.width) {
            add_node(search, TIE_LOOSE, label, node);
            break;
        }
    }
    return TRUE;
}

/* With only a trend beside the label, the figure is under both. */
static gboolean from_card(Search *search, const Node *label, const Node *next) {
    g_autofree char *text = node_text(next);
    const Node *figure = next_with_text(label->parent);
    if (!words_match("^" TREND, text) || !figure || !is_figure(search->snapshot, span_of(figure)))
        return FALSE;
    add_node(search, TIE_SURE, label, figure);
    return TRUE;
}

/* The label is a box of its own, so the value is the box after it, or the figure before it. */
static void from_neighbours(Search *search, const Node *label) {
    const Node *first = NULL, *previous = NULL, *next = NULL, *last = NULL, *slot = NULL;
    guint before = 0, after = 0;
    NODE_FOR_EACH_CHILD (sibling, label->parent) {
        gboolean follows = sibling->index > label->index;
        if (follows && !next && is_empty_slot(sibling))
            slot = sibling;
        gboolean counts = !is_decoration(sibling) ||
                          (follows && node_is_field(sibling) && node_is_visible(sibling));
        if (sibling == label || !counts)
            continue;
        first = first ? first : sibling;
        previous = follows ? previous : sibling;
        next = follows && !next ? sibling : next;
        last = sibling;
        *(follows ? &after : &before) += 1;
    }
    const Node *beside = next && ABS(next->box.y - label->box.y) <= 2 ? next : previous;
    if ((beside && from_box_below(search, label, beside)) || from_grid(search, label) ||
        (next && !previous && from_card(search, label, next)))
        return;
    const Snapshot *snapshot = search->snapshot;
    gboolean has_colon = ends_with_colon(label);
    gboolean figure_before = previous && !has_colon && is_figure(snapshot, span_of(previous));
    gboolean figure_after = next && is_figure(snapshot, span_of(next));
    if (figure_before && (!next || (before % 2 == 1 && is_figure(snapshot, span_of(first))))) {
        add_node(search, TIE_SURE, label, previous);
        return;
    }
    if (node_closest(label, node_is_control) && !figure_after)
        return;
    if (slot && (!next || ends_with_colon(next)))
        add(search, TIE_LOOSE, g_strdup(""), node_lines(label));
    if (!next || ends_with_colon(next) || (node_is_heading(next) && !figure_after && after > 1))
        return;
    if (node_is_control(next) && node_closest(label, node_is_furniture) && !has_colon &&
        !figure_after)
        return;
    Tie tie = has_colon || figure_after || before + after == 1 ? TIE_SURE : TIE_LOOSE;
    gboolean pairs_follow = before % 2 == 0 ? !is_figure(snapshot, span_of(first))
                                            : is_figure(snapshot, span_of(last)) && after % 2;
    if (figure_before && !pairs_follow)
        add_node(search, tie, label, previous);
    /* A price and its struck-out forerunner, or a sign and its digits, may each have a box. */
    Span span = span_of(next);
    g_autofree char *value = read_value(label->parent, span);
    if (node_has_text(next) &&
        (words_match("^\\p{Sc}?$", value) || (before == 0 && has_colon && after == 2)))
        for (const Node *more = next->next_sibling; more && span.end == next->text_end;
             more = more->next_sibling)
            span.end = node_has_text(more) && !ends_with_colon(more) ? more->text_end : span.end;
    if (span.end == next->text_end)
        add_node(search, tie, label, next);
    else
        add(search, tie, read_value(label->parent, span),
            quote_both(snapshot, span_of(label), span));
}

/* `label` is the outermost node whose text is the label, as whole runs. */
static void from_own_box(Search *search, const Node *label) {
    if (node_is_cell(label))
        from_cell(search, label);
    else if (node_has_tag(label, "dt"))
        from_term(search, label);
    else if (label->parent)
        from_neighbours(search, label);
}

/* A label and its value in one run: "Status: Draft", "Total $50", "3 open". */
static void from_run(Search *search, const Node *holder, Span run) {
    g_autofree char *whole = cut(search->snapshot, run);
    if (run.end - run.start > 400 || !words_contain(whole, search->name))
        return;
    g_autofree char *text = g_strdup(whole);
    blank_out(holder, run, TRUE, text);
    g_auto(GStrv) words = g_strsplit(search->name, " ", -1);
    g_autoptr(GString) label = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        g_autofree char *escaped = g_regex_escape_string(*word, -1);
        g_string_append_printf(label, "%s%s", word == words ? "" : "\\s*", escaped);
    }
    g_autofree char *pattern = g_strdup_printf(
        "(?:^\\W*|[·•|,;，；.。]\\s*|[:：]\\s*\\S+\\s+)%s\\s*[:：=]\\s*(?<sure>\\S.*)|"
        "(?:^\\W*|[·•|]\\s*)%s\\s*(?:\\((?<count>\\d+)\\)$|(?<![a-z])(?<after>[^\\pL\\d\\s]{0,3}"
        "\\s*\\d\\S*(?: \\S{1,3})?)(?:$| [·•|]))|"
        "(?:^|[·•|,]\\s+)(?<before>[^\\pL\\d\\s]{0,2}\\d[\\d.,]*%%?)\\s*%s(?:$|,| [·•|])",
        label->str, label->str, label->str);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!regex || !g_regex_match(regex, text, 0, &match))
        return;
    for (const char *const *part = (const char *[]){"sure", "count", "after", "before", NULL};
         *part; part++) {
        g_autofree char *rest = g_match_info_fetch_named(match, *part);
        if (!text_is_empty(rest))
            add(search, TIE_SURE,
                g_regex_replace_literal(words_get_regex(VALUE_END), rest, -1, 0, "", 0, NULL),
                g_strdup(whole));
    }
}

/* `<b>Status</b> Draft`, `Status <b>Draft</b>`: only a tag parts the label from the value. */
static void from_lead(Search *search, const Node *label) {
    const char *text = search->snapshot->text->str;
    guint end = label->text_end + (guint)strcspn(text + label->text_end, "\t\n");
    gboolean leads = label->text_start == 0 || strchr("\t\n", text[label->text_start - 1]);
    Span rest = {label->text_end, MIN(end, label->parent->text_end)};
    g_autofree char *value = read_value(label->parent, rest);
    if (leads && *value && !ends_with_colon(label) && !words_match("^[:：=(（]", value) &&
        !node_closest(label, node_is_control))
        add(search, TIE_LOOSE, g_steal_pointer(&value),
            cut(search->snapshot, (Span){label->text_start, rest.end}));
}

static void visit(Search *search, const Node *node) {
    if (!(node->flags & (NODE_VISIBLE | NODE_FRONTED)))
        return;
    if (node_is_field(node)) {
        if (node_naming(node, search->folded, search->name) >= NAMED_SO)
            add_node(search, TIE_SURE, node, node);
        return;
    }
    /* A wrapper with nothing but the label's text may still hold its value: a field or a slot. */
    gboolean holds_value =
        node->text_end - node->text_start < LONGEST_LABEL && node_find_below(node, node_is_field);
    NODE_FOR_EACH_CHILD (child, node)
        holds_value |= child->text_start >= node->text_end && !node_has_text(child) &&
                       (is_empty_slot(child) || node_is_cell(child) || node_has_tag(child, "dd"));
    if (node->parent && (!holds_value || node_is_cell(node)) && is_called(search, node)) {
        if (node_stands_alone(node))
            from_own_box(search, node);
        else if (!node_is_text(node) ||
                 (node->next_sibling && node->next_sibling->text_end == node->parent->text_end))
            from_lead(search, node);
        return;
    }
    if (node->parent && !holds_value && is_called_with_remark(search, node)) {
        search->surest = TIE_LOOSE;
        from_own_box(search, node);
        search->surest = TIE_SURE;
        return;
    }
    gboolean is_named = name_is(node_attribute(node, "data-label"), search->name) ||
                        (!node_is_control(node) && name_is(node->name, search->name));
    g_autofree char *lines = is_named ? node_lines(node) : NULL;
    if (is_named && *lines && !strpbrk(lines, "\t\n") && !words_contain(lines, search->name))
        add_node(search, TIE_SURE, node, node);
    NODE_FOR_EACH_CHILD (child, node)
        visit(search, child);
}

static void from_row(Search *search, const Node *row) {
    const Node *table = node_has_role(row, "row") ? node_closest(row, node_is_table) : NULL;
    g_autoptr(GPtrArray) headers = table ? table_headers(table) : g_ptr_array_new();
    for (guint i = 0; i < headers->len; i++)
        if (header_is_called(headers->pdata[i], search->name))
            add_column(search, headers->pdata[i], row);
}

GPtrArray *labelled_find(const Place *place, const char *label) {
    g_autofree char *folded = text_fold(label);
    g_autofree char *name = name_normalize(label);
    const Node *first = place->pdata[0];
    Search search = {first->snapshot,
                     folded,
                     name,
                     TIE_NONE,
                     g_ptr_array_new_with_free_func((GDestroyNotify)labelled_free),
                     TIE_SURE};
    from_row(&search, first);
    for (guint i = 0, in_column = search.found->len; !in_column && i < place->len; i++) {
        const Node *root = place->pdata[i];
        visit(&search, root);
        for (guint at = root->text_start; at < root->text_end;) {
            guint end =
                MIN(at + (guint)strcspn(first->snapshot->text->str + at, "\t\n"), root->text_end);
            from_run(&search, root, (Span){at, end});
            at = end + 1;
        }
    }
    return search.found;
}

static char *guess_label(const Node *node) {
    if (!node_stands_alone(node) || node->text_end - node->text_start > LONGEST_LABEL ||
        node_is_text(node) || node_closest(node, node_is_furniture))
        return NULL;
    g_autofree char *lines = node_lines(node);
    if (node_has_tag(node, "dt") || (node_has_tag(node, "th") && node->next_sibling &&
                                     !node_has_tag(node->parent->parent, "thead")))
        return g_steal_pointer(&lines);
    g_auto(GStrv) parts = g_regex_split(words_get_regex("[:：]\\s+|：|[\\t\\n]"), lines, 0);
    if (g_strv_length(parts) != 2 || node_find_below(node, node_is_field))
        return NULL;
    gboolean figure_first = words_match(FIGURE, parts[0]);
    if (!figure_first && !words_match(FIGURE, parts[1]) && !words_match("[:：]", lines))
        return NULL;
    return words_match(FIGURE, parts[figure_first]) ? NULL : g_strdup(parts[figure_first]);
}

void labelled_list(const Snapshot *snapshot, cJSON *array) {
    g_autoptr(GPtrArray) page = place_new(snapshot_node(snapshot, 0));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < snapshot->nodes->len && g_hash_table_size(seen) < MOST_LISTED; i++) {
        g_autofree char *label = guess_label(snapshot_node(snapshot, i));
        if (!label || !g_hash_table_add(seen, g_strdup(label)))
            continue;
        g_autoptr(GPtrArray) found = labelled_find(page, label);
        if (found->len == 1)
            cJSON_AddItemToArray(array, json_object_new("ss", "label", label, "value",
                                                        ((Labelled *)found->pdata[0])->value));
    }
}
