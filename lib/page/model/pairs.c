#include "lib/page/model/pairs.h"

#include "lib/base/text.h"
#include "lib/page/model/caption.h"
#include "lib/page/model/naming.h"
#include "lib/page/model/pair_search.h"
#include "lib/page/snapshot/hits.h"

/* Where a value ends within a line: at a divider, or at the next label. */
#define VALUE_END                                                                                  \
    " [·•|] .*|[,;，；] ?\\pL[\\pL ]{0,24}[:：].*| +(\\pL+: |\\p{Han}{1,8}[:：]|\\pL+：).*"
#define REMARK " ?[(（][^()]*[\\pL%][^()]*[)）][:：]?$"
#define LONGEST_LABEL 120

static const Support marked = {BASIS_MARKUP};

/* Also with a remark or small print: "Total (2 items)", `Tax <small>8%</small>`. */
static gboolean is_called(const Search *search, const Node *node) {
    g_autofree char *text =
        node_text_length(node) <= LONGEST_LABEL + strlen(search->name) ? node_text(node) : NULL;
    if (!text || name_is(text, search->name))
        return text != NULL;
    g_autofree char *bare =
        g_regex_replace_literal(words_get_regex(REMARK), text, -1, 0, "", 0, NULL);
    const Node *words = node->first_part, *figure = node_shell(node)->next_part;
    g_autofree char *lead = node->part_count == 2 && node_has_tag(words->next_part, "small") &&
                                    node_is_figure(figure) && nodes_share_line(node, figure)
                                ? node_text(words)
                                : NULL;
    return node_stands_alone(node) && (name_is(bare, search->name) || name_is(lead, search->name));
}

static gboolean is_term_or_cell(const Node *node) {
    return node_is_cell(node) || node_has_tag(node, "dt");
}

/* The outermost node around the hit that is the label and holds no value, or NULL. */
static const Node *find_label(const Search *search, const Hit *hit) {
    const Node *label = NULL;
    for (const Node *node = nodes_common_holder(hit->first, hit->last);
         node->parent && node_contains(hit->root, node) &&
         node_text_length(node) <= LONGEST_LABEL + strlen(search->name);
         node = node->parent) {
        const Node *box = node_find_below(node, node_is_tickable);
        if (node_is_field(node) || node_find_below(node, node_is_field) ||
            (box && box->index > hit->last->index))
            break;
        label = is_called(search, node) ? node : label;
        if (label == node && (is_term_or_cell(node) || (node_find_slot(node) && !node->next_part)))
            break;
    }
    return label;
}

static void from_term(Search *search, const Node *term) {
    const Node *first = NULL, *last = NULL;
    for (const Node *next = term->next_sibling; next && !node_has_tag(next, "dt");
         next = next->next_sibling)
        if (node_has_tag(next, "dd") && next->flags & NODE_RENDERED) {
            first = first ? first : next;
            last = node_has_text(next) || !last ? next : last;
        }
    if (first && (first == last || !node_has_text(first)))
        search_add_node(search, marked, term, last);
    else if (first && !search_add_choice(search, marked, term, first))
        search_add_nodes(search, marked, term, first, last);
}

static void add_column(Search *search, const Node *header, const Record *row) {
    g_autoptr(GPtrArray) cells = record_cells_under(row, header);
    for (guint i = 0; i < cells->len; i++)
        search_add_node(search, row->collection->support, header, cells->pdata[i]);
}

static gboolean is_row_of_labels(const Node *row) {
    NODE_FOR_EACH_PART (cell, row)
        if (!node_has_tag(cell, "th"))
            return FALSE;
    return row->part_count > 0;
}

/* In a table of details, rows of labels may take turns with rows of their values. */
static gboolean from_row_below(Search *search, const Node *cell) {
    const Node *row = cell->parent, *values = row->next_part;
    if (!values || !node_has_role(row, "row") || node_has_tag(row->parent, "thead tfoot") ||
        !is_row_of_labels(row) || is_row_of_labels(values) || !node_get_record(values) ||
        !(row->previous_part || (values->next_part && is_row_of_labels(values->next_part))))
        return FALSE;
    add_column(search, cell, node_get_record(values));
    return TRUE;
}

static gboolean from_header(Search *search, const Node *label) {
    const Record *row = node_get_record(label);
    const Node *header = label;
    const Collection *table = NULL;
    for (; header && header->text_start == label->text_start && !table;
         header = table ? header : header->parent)
        table = !row || row->truth == TRUTH_NO || row->collection->origin != FOUND_MARKED
                    ? header_get_collection(header)
                    : NULL;
    for (guint i = 0; table && i < table->records->len; i++)
        add_column(table->records->len == 1 ? search : search->titled, header,
                   collection_record(table, i));
    return table != NULL;
}

/* A row's first cell labels the others. In a table of details, each second cell is a label. */
static void from_cell(Search *search, const Node *cell) {
    const Record *row = node_get_record(cell);
    gboolean is_wide = row && row->collection->headers->len > 2, is_last = TRUE;
    gboolean is_data = is_wide && row->truth == TRUTH_YES && cell->previous_part;
    for (const Node *next = cell->next_sibling; next && (is_last || is_wide);
         next = next->next_sibling) {
        if (!node_is_cell(next) || !node_is_visible(next) || (is_wide && !node_has_text(next)))
            continue;
        search_add_node(is_data ? search->titled : search, marked, cell, next);
        is_last = FALSE;
    }
    if (is_last && !is_wide && node_is_figure(cell->previous_part))
        search_add_node(search->titled, marked, cell, cell->previous_part);
}

/* Such a field gives the value itself, and what stands beside it is a hint or a unit. */
static gboolean names_a_field(const Search *search, const Node *box) {
    for (guint i = 0; i < search->found->len; i++) {
        const Node *field = ((const Pair *)search->found->pdata[i])->field;
        const char *referred = field ? node_attribute(field, "aria-labelledby") : NULL;
        for (guint at = box->index; field && at < box->end; at++) {
            const Node *label = snapshot_node(search->snapshot, at);
            if (label == node_find_label(field) || label == node_find_caption(field) ||
                label == node_find_group_label(field) ||
                (referred && word_is_among(node_attribute(label, "id"), referred)))
                return TRUE;
        }
    }
    return FALSE;
}

/* What follows a run may show that its end is no value: raised cents, or the radio button that it
 * names. */
static PairKind kind_by_sequel(const Node *holder, Span run) {
    const Node *last = holder;
    for (const Node *child = holder->first_child; child;)
        if (node_has_text(child) && child->text_start < run.end && child->text_end >= run.end)
            child = (last = child)->first_child;
        else
            child = child->next_sibling;
    const Node *next = node_is_text(last) ? last->next_sibling : NULL;
    g_autofree char *raised = node_has_tag(next, "sup") ? node_text(next) : NULL;
    return node_has_role(next, "radio") && nodes_share_line(last, next) ? PAIR_OFFER
           : words_match("^\\d\\d$", raised)                            ? PAIR_SYMBOL
                                                                        : PAIR_TEXT;
}

/* A label and its value in one run: "Status: Draft", "Total $50", "3 open". */
static void from_run(Search *search, const Node *holder, Span run, Support support) {
    g_autofree char *whole = span_cut(search->snapshot, run);
    if (run.end - run.start > 400)
        return;
    g_autofree char *text = g_strdup(whole);
    span_blank_out(holder, run, TRUE, text);
    g_auto(GStrv) words = g_strsplit(search->name, " ", -1);
    g_autoptr(GString) label = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        g_autofree char *escaped = g_regex_escape_string(*word, -1);
        g_string_append_printf(label, "%s%s", word == words ? "" : "\\s*", escaped);
    }
    g_autofree char *pattern = g_strdup_printf(
        "(?:^\\W*|[·•|,;，；.。]\\s*|[:：]\\s*\\S+\\s+)%s\\s*[:：=]\\s*(?<sure>\\S.*)|"
        "(?:^\\W*|[·•|]\\s*)%s\\s*(?:\\((?<count>\\d+)\\)$|(?<![a-z])(?![(（].*[\\pL%%])(?<after>[^"
        "\\pL\\d\\s]{0,3}"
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
        if (text_is_empty(rest))
            continue;
        char *value = g_regex_replace_literal(words_get_regex(VALUE_END), rest, -1, 0, "", 0, NULL);
        gboolean ends_run = g_str_has_suffix(text, value);
        Pair *added = search_take_pair(search, support, value, g_strdup(whole));
        if (ends_run)
            added->kind = kind_by_sequel(holder, run);
    }
}

/* `<b>Status</b> Draft`, `Status <b>Draft</b>`: only a tag parts the label from the value. */
static void from_lead(Search *search, const Node *label, Span run) {
    Span rest = {label->text_end, MIN(run.end, label->parent->text_end)};
    g_autofree char *value = span_read_value(label->parent, rest);
    const Node *next = label->next_part;
    if (label->text_start != run.start || !next ||
        (node_is_text(label) && next->text_end != label->parent->text_end))
        return;
    if (next->text_end == rest.end && (node_is_affix(next) || node_offers_editing(next)))
        search_from_neighbours(search, label);
    else if (*value && !node_ends_with_colon(label) && !words_match("^[:：=(（]", value) &&
             !node_closest(label, node_is_control))
        /* A name in bold at the start of a sentence is no label. */
        search_take_pair(words_match("\\S+ \\S+ \\S", value) ? search->titled : search,
                         (Support){BASIS_SHAPE | BASIS_LAYOUT}, g_steal_pointer(&value),
                         span_cut(search->snapshot, (Span){label->text_start, rest.end}))
            ->kind = kind_by_sequel(label->parent, rest);
}

static Span find_run(const Hit *hit) {
    const char *text = hit->root->snapshot->text->str;
    Span run = {hit->first->text_start, hit->last->text_end};
    while (run.start > hit->root->text_start && !strchr("\t\n", text[run.start - 1]))
        run.start--;
    run.end =
        MIN(run.end + (guint)strcspn(text + run.end, "\t\n"), MAX(run.end, hit->root->text_end));
    return run;
}

static void from_words(Search *search, const Hit *hit) {
    const Node *label = find_label(search, hit), *holder = hit->first;
    Span run = find_run(hit);
    if (label && node_stands_alone(label)) {
        if ((node_is_cell(label) && from_row_below(search, label)) || from_header(search, label))
            return;
        if (node_is_cell(label))
            from_cell(search, label);
        else if (node_has_tag(label, "dt"))
            from_term(search, label);
        else if (!names_a_field(search, label) && label != hit->root)
            search_from_neighbours(search, label);
        else if (!names_a_field(search, label))
            search_from_neighbours(search->titled, label);
        return;
    }
    while (holder->parent && (holder->text_start > run.start || holder->text_end < run.end))
        holder = holder->parent;
    Support support = {BASIS_WORDS | BASIS_LAYOUT,
                       basis_if((hit->last->flags & NODE_COVERED) != 0, BASIS_LAYOUT),
                       "another box covers it"};
    guint before = search->found->len;
    from_run(search, holder, run, support);
    if (label && search->found->len == before)
        from_lead(search, label, run);
}

/* Fields and boxes that have the label as their name. */
static void from_names(Search *search, const Node *root) {
    for (guint i = root->index; i < root->end; i++) {
        const Node *node = snapshot_node(search->snapshot, i);
        if (!node_is_present(node) || node_is_text(node))
            continue;
        Naming naming = node_is_field(node) ? node_naming(node, search->folded, search->name) : 0;
        if (naming >= NAMED_SO || (naming && !node_has_text(node) && !node_find_label(node) &&
                                   !node_closest(node, node_is_cell))) {
            search_add_node(search,
                            naming >= NAMED_SO ? marked : (Support){BASIS_SHAPE | BASIS_LAYOUT},
                            node, node);
            i = node->end - 1;
            continue;
        }
        gboolean is_named =
            name_is(node_attribute(node, "data-label"), search->name) ||
            (*node->name && !node_is_control(node) && name_is(node->name, search->name));
        if (is_named && node_has_role(node, "radiogroup group") &&
            search_add_choice(search, marked, node, node))
            continue;
        g_autofree char *lines = is_named && node_count_runs(node) == 1 ? node_lines(node) : NULL;
        if (lines && !words_contain(lines, search->name))
            search_add_node(search, marked, node, node);
    }
}

static void from_own_column(Search *search, const Place *place) {
    const Record *row = node_get_record(place_node(place, 0));
    const GPtrArray *headers =
        row && row->parts->pdata[0] == place->pdata[0] ? row->collection->headers : NULL;
    for (guint i = 0; headers && i < headers->len; i++)
        if (header_is_called(headers->pdata[i], search->name))
            add_column(search, headers->pdata[i], row);
}

GPtrArray *pairs_find(const Place *place, const char *label) {
    g_autofree char *folded = text_fold(label);
    g_autofree char *name = name_normalize(label);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)pair_free);
    g_autoptr(GPtrArray) titled = g_ptr_array_new_with_free_func((GDestroyNotify)pair_free);
    Search titles = {place_node(place, 0)->snapshot, folded, name, titled, &titles};
    Search search = {titles.snapshot, folded, name, found, &titles};
    from_own_column(&search, place);
    if (found->len > 0)
        return g_steal_pointer(&found);
    for (guint i = 0; i < place->len; i++)
        from_names(&search, place->pdata[i]);
    g_autoptr(GArray) hits = place_find_hits(place, name);
    for (guint i = 0; i < hits->len; i++)
        from_words(&search, &g_array_index(hits, Hit, i));
    return found->len > 0 ? g_steal_pointer(&found) : g_steal_pointer(&titled);
}

const Pair *pairs_get_sure(const GPtrArray *pairs) {
    for (guint i = 0; i < pairs->len; i++)
        if (support_truth(((const Pair *)pairs->pdata[i])->support) == TRUTH_YES)
            return pairs->pdata[i];
    return NULL;
}
