#include "protocol/page/labelled.h"

#include "protocol/base/text.h"
#include "protocol/page/collection.h"
#include "protocol/page/labelled/search.h"
#include "protocol/page/naming.h"
#include "protocol/page/words.h"

/* Where a value ends within a line: at a divider, or at the next label. */
#define VALUE_END                                                                                  \
    " [·•|] .*|[,;，；] ?\\pL[\\pL ]{0,24}[:：].*| +(\\pL+: |\\p{Han}{1,8}[:：]|\\pL+：).*"
#define REMARK " ?[(（][^()]*[\\pL%][^()]*[)）][:：]?$"
#define LONGEST_LABEL 120
#define MOST_LISTED 100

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

/* `Tax <small>8%</small>`, with the figure beside both. */
static gboolean is_called_with_small_print(const Search *search, const Node *node) {
    const Node *first = node->first_child, *print = node_next_with_text(first);
    const Node *figure = node_next_with_text(node);
    return node_has_tag(print, "small") && !node_next_with_text(print) && figure &&
           node_stands_alone(node) && nodes_share_line(node, figure) && is_called(search, first) &&
           span_is_figure(search->snapshot, span_of(figure));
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
        search_add_node(search, TIE_SURE, term, first);
    else if (first && !search_add_choice(search, TIE_SURE, term, first) &&
             last->text_end > first->text_start)
        search_add(search, TIE_SURE,
                   span_read_value(term->parent, (Span){first->text_start, last->text_end}),
                   span_cut(search->snapshot, (Span){term->text_start, last->text_end}));
}

static gboolean is_label_of(const Node *label, const Node *field) {
    const char *id = node_attribute(label, "id"), *target = node_attribute(label, "for");
    const char *referred = node_attribute(field, "aria-labelledby");
    return (target && g_strcmp0(target, node_attribute(field, "id")) == 0) ||
           (referred && word_is_among(id, referred));
}

/* Such a field gives the value itself, and what stands beside it is a hint or a unit. */
static gboolean names_a_field(const Search *search, const Node *box) {
    for (guint at = box->index; at < box->end; at++) {
        const Node *label = snapshot_node(search->snapshot, at);
        gboolean may_name = node_attribute(label, "for") || node_attribute(label, "id");
        for (guint i = 0; may_name && i < search->snapshot->nodes->len; i++) {
            const Node *field = snapshot_node(search->snapshot, i);
            if (field->flags & (NODE_VISIBLE | NODE_FRONTED) && is_label_of(label, field) &&
                node_is_field(field) &&
                node_naming(field, search->folded, search->name) >= NAMED_SO)
                return TRUE;
        }
    }
    return FALSE;
}

/* `label` is the outermost node whose text is the label, as whole runs. */
static void from_own_box(Search *search, const Node *label) {
    if (node_is_cell(label))
        search_from_cell(search, label);
    else if (node_has_tag(label, "dt"))
        from_term(search, label);
    else if (label->parent && !names_a_field(search, label))
        search_from_neighbours(search, label);
}

/* What follows a run may show that its end is no value: raised cents, or the radio button that it
 * names. */
static LabelledKind kind_by_sequel(const Node *holder, Span run) {
    const Node *last = holder;
    for (const Node *child = holder->first_child; child;)
        if (node_has_text(child) && child->text_start < run.end && child->text_end >= run.end)
            child = (last = child)->first_child;
        else
            child = child->next_sibling;
    const Node *next = node_is_text(last) ? last->next_sibling : NULL;
    g_autofree char *raised = node_has_tag(next, "sup") ? node_text(next) : NULL;
    return node_has_role(next, "radio") && nodes_share_line(last, next) ? LABELLED_OFFER
           : words_match("^[.,]?\\d\\d$", raised)                       ? LABELLED_SYMBOL
                                                                        : LABELLED_TEXT;
}

/* A label and its value in one run: "Status: Draft", "Total $50", "3 open". */
static void from_run(Search *search, const Node *holder, Span run) {
    g_autofree char *whole = span_cut(search->snapshot, run);
    if (run.end - run.start > 400 || !words_contain(whole, search->name))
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
        Labelled *added = search_add(search, TIE_SURE, value, g_strdup(whole));
        if (added && ends_run)
            added->kind = kind_by_sequel(holder, run);
    }
}

/* `<b>Status</b> Draft`, `Status <b>Draft</b>`: only a tag parts the label from the value. */
static void from_lead(Search *search, const Node *label) {
    const char *text = search->snapshot->text->str;
    guint end = label->text_end + (guint)strcspn(text + label->text_end, "\t\n");
    gboolean leads = label->text_start == 0 || strchr("\t\n", text[label->text_start - 1]);
    Span rest = {label->text_end, MIN(end, label->parent->text_end)};
    g_autofree char *value = span_read_value(label->parent, rest);
    const Node *next = node_next_with_text(label);
    if (leads && next && next->text_end == rest.end &&
        (node_is_affix(next) || node_offers_editing(next)))
        search_from_neighbours(search, label);
    else if (leads && *value && !node_ends_with_colon(label) && !words_match("^[:：=(（]", value) &&
             !node_closest(label, node_is_control))
        search_add(search, TIE_LOOSE, g_steal_pointer(&value),
                   span_cut(search->snapshot, (Span){label->text_start, rest.end}));
}

/* A widget may be a field that holds the named one. */
static void from_field(Search *search, const Node *outer) {
    for (guint i = outer->index; i < outer->end; i++) {
        const Node *node = snapshot_node(search->snapshot, i);
        if (node->flags & (NODE_VISIBLE | NODE_FRONTED) && node_is_field(node) &&
            node_naming(node, search->folded, search->name) >= NAMED_SO) {
            search_add_node(search, TIE_SURE, node, node);
            return;
        }
    }
}

static void visit(Search *search, const Node *node) {
    if (!(node->flags & (NODE_VISIBLE | NODE_FRONTED)))
        return;
    if (node_is_field(node)) {
        from_field(search, node);
        return;
    }
    /* A wrapper with nothing but the label's text may still hold its value: a field or a slot. */
    gboolean holds_value =
        node->text_end - node->text_start < LONGEST_LABEL && node_find_below(node, node_is_field);
    NODE_FOR_EACH_CHILD (child, node)
        holds_value |=
            child->text_start >= node->text_end && !node_has_text(child) &&
            (node_is_empty_slot(child) || node_is_cell(child) || node_has_tag(child, "dd") ||
             (node_has_text(node) && node_find_gauge(child)));
    if (node->parent && (!holds_value || node_is_cell(node)) && is_called(search, node)) {
        if (node_stands_alone(node))
            from_own_box(search, node);
        else if (!node_is_text(node) ||
                 (node->next_sibling && node->next_sibling->text_end == node->parent->text_end))
            from_lead(search, node);
        return;
    }
    if (is_called_with_small_print(search, node)) {
        from_own_box(search, node);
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
    if (is_named && node_has_role(node, "radiogroup group") &&
        search_add_choice(search, TIE_SURE, node, node))
        return;
    g_autofree char *lines = is_named ? node_lines(node) : NULL;
    if (is_named && *lines && !strpbrk(lines, "\t\n") && !words_contain(lines, search->name))
        search_add_node(search, TIE_SURE, node, node);
    NODE_FOR_EACH_CHILD (child, node)
        visit(search, child);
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
    search_from_row(&search, first);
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
        if (found->len == 1 && labelled_has_value(found->pdata[0]))
            cJSON_AddItemToArray(array, json_object_new("ss", "label", label, "value",
                                                        ((Labelled *)found->pdata[0])->value));
    }
}
