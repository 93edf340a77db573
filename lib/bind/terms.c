#include "lib/bind/terms.h"

#include "lib/base/text.h"
#include "lib/page/model/caption.h"
#include "lib/page/model/naming.h"
#include "lib/page/model/pairs.h"
#include "lib/page/model/search.h"
#include "lib/page/query/find.h"
#include "lib/page/query/region.h"
#include "lib/page/snapshot/words.h"

/* Words, and not a code, a figure or a date: "Ada", "user7 Ray", "4. Light". */
#define ROW_NAME                                                                                   \
    "^(?!(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\\w*\\.? \\d)(\\d+\\. "                  \
    ")?(\\D*\\p{Han}\\D*$|\\PN*\\pL{3}\\PN*$|\\pL.*(?-i)\\p{Ll}{2})"
#define NUMBER "\\d+(?:[.,]\\d+)*"
#define UNSAID                                                                                     \
    "\\b(the|an?|your|is|are|was|wer|has|hav|been) (?=.)| "                                        \
    "by$|[的已被了]|[.!。！]$|(?<=\\pL)-(?=\\pL)|"                                           \
    "(?<=\\bmin)ut\\b|(?<=\\bsec)ond\\b|(?<=\\b[hp][rt])s\\b|[ \"'“”‘’]"
#define DIVIDER "[\\t\\n]| [·•|—–] |[()（）]"
#define REMARK " ?[(（][^()（）]*[)）]$| \\d+$"
/* What is left of "Serves 4", "71 solved", "Done (3)" or "Email: 26" may be a label. */
#define BESIDE_LABEL "[:：].*|^\\PL*\\d\\PL*|\\PL*\\d\\PL*$"

char *name_key(const char *text) {
    g_autofree char *said = name_normalize(text), *name = words_drop_number(said);
    return g_regex_replace_literal(words_get_regex(UNSAID), name, -1, 0, "", 0, NULL);
}

char *name_stem(const char *text) {
    g_autofree char *bare = g_regex_replace_literal(words_get_regex("(?<=[a-z]{3})(ed|ing)\\b"),
                                                    text, -1, 0, "", 0, NULL);
    return name_key(bare);
}

char *name_shape(const char *key) {
    return strpbrk(key, G_CSET_DIGITS)
               ? g_regex_replace_literal(words_get_regex(NUMBER), key, -1, 0, "#", 0, NULL)
               : NULL;
}

static gboolean put_next_number(G_GNUC_UNUSED const GMatchInfo *own, GString *text, gpointer said) {
    g_autofree char *number = g_match_info_fetch(said, 0);
    g_string_append(text, number ? number : "");
    return !g_match_info_matches(said) || (g_match_info_next(said, NULL), FALSE);
}

char *name_renumber(const char *text, const char *said) {
    g_autoptr(GMatchInfo) numbers = NULL;
    g_regex_match(words_get_regex(NUMBER), said, 0, &numbers);
    return g_regex_replace_eval(words_get_regex(NUMBER), text, -1, 0, 0, put_next_number, numbers,
                                NULL);
}

static void term_free(Term *term) {
    g_free(term->text);
    g_free(term->folded);
    g_free(term->key);
    g_free(term->stem);
    g_free(term->shape);
    g_free(term->label);
    g_free(term);
}

/* `like` gives all but the texts. */
static void add(GPtrArray *terms, Term like, const char *text) {
    g_autofree char *line = strlen(text) <= LONGEST_TERM ? text_squeeze(text) : NULL;
    if (!words_match("[\\pL\\pN]", line))
        return;
    like.folded = text_fold(line);
    like.key = name_key(line);
    like.stem = like.sense == SENSE_LABEL ? name_stem(line) : NULL;
    like.shape = name_shape(like.key);
    like.text = g_steal_pointer(&line);
    like.label = text_is_empty(like.label) ? NULL : text_squeeze(like.label);
    g_ptr_array_add(terms, g_memdup2(&like, sizeof like));
}

static gboolean is_worked(const Node *node) {
    return (node_is_control(node) && !node_leads_away(node)) ||
           (node_has_tag(node, "label") && label_is_tied(node));
}

static gboolean is_not_for_reading(const Node *node) {
    return (is_worked(node) || node_is_control(node)) && !node_has_tag(node, "summary");
}

/* A tag among tags is a text of its own. A word in bold within a sentence is not. */
static gboolean is_own_text(const Node *node) {
    if (!node_has_text(node) || node_count_runs(node) != 1 || node->flags & NODE_STRUCK ||
        node != node_core(node))
        return FALSE;
    const Node *shell = node_shell(node);
    gboolean is_within_words = FALSE;
    NODE_FOR_EACH_PART (part, shell->parent ? shell->parent : shell)
        is_within_words |= part != shell && node_is_text(part) && words_match("\\pL", part->text);
    return node_stands_alone(node) || (node_is_text(node) && !is_within_words);
}

static gboolean is_marked_as_value(const Node *node) {
    return node_has_tag(node, "dd");
}

/* The page model finds a section under any words, if a sentence says that there is one. */
static gboolean is_title(const Node *node) {
    return node_is_heading(node) || node_has_tag(node, "summary");
}

static gboolean is_column_title(const Node *node) {
    return header_get_collection(node) != NULL;
}

static char *find_column(const Record *record, const Node *node) {
    const GPtrArray *headers = record->collection->headers;
    for (guint i = 0; i < headers->len; i++) {
        g_autoptr(GPtrArray) cells = record_cells_under(record, headers->pdata[i]);
        if (place_contains(cells, node))
            return node_text(headers->pdata[i]);
    }
    return NULL;
}

/* Where a row's name is: initials, a code or a figure may stand before it. */
typedef struct {
    const Record *record;
    const Node *name;
} Lead;

static gboolean leads_row(Lead *lead, const Record *record, const Node *node, const char *text) {
    if (lead->record != record)
        *lead = (Lead){record};
    if (lead->name)
        return lead->name != node && node_contains(lead->name, node) &&
               lead->name->text_start == node->text_start;
    lead->name = words_match(ROW_NAME, text) ? node : NULL;
    return TRUE;
}

static void add_text(GPtrArray *terms, const Node *node, const Record *record, Lead *lead) {
    g_autofree char *lines = node_lines(node);
    g_auto(GStrv) pieces = g_regex_split(words_get_regex(DIVIDER), lines, 0);
    g_autofree char *column = record ? find_column(record, node) : NULL;
    guint columns = record ? record->collection->headers->len : 0;
    for (char **piece = pieces; *piece; piece++) {
        Term like = {
            .node = node, record, .is_main = record && leads_row(lead, record, node, *piece)};
        like.is_main &= !(column && lead->name == node && title_classifies(column));
        like.sense = record ? SENSE_CELL : SENSE_TEXT;
        like.label = column;
        if (columns == 0 || column)
            add(terms, like, *piece);
        g_autofree char *label =
            g_regex_replace_literal(words_get_regex(BESIDE_LABEL), *piece, -1, 0, "", 0, NULL);
        like.sense = SENSE_LABEL;
        like.label = NULL;
        like.is_of_figure =
            like.is_main || (strlen(label) < strlen(*piece) && !words_match("[:：]", *piece));
        if (columns <= 2 && !node_closest(node, is_marked_as_value))
            add(terms, like, label);
        if (!record && piece == pieces && node_closest(node, is_title))
            add(terms, (Term){SENSE_SECTION, .node = node}, label);
    }
}

/* The thing is looked up as `said`, and a sentence calls it `text`. */
static void add_alias(GPtrArray *terms, Term like, const char *said, const char *text) {
    guint index = terms->len;
    add(terms, like, said);
    if (terms->len == index)
        return;
    Term *alias = terms->pdata[index];
    g_free(alias->text);
    alias->text = text_squeeze(text);
}

static void add_control(GPtrArray *terms, const Node *node, const Record *record) {
    g_autofree char *label = node_label(node);
    g_autofree char *bare =
        g_regex_replace_literal(words_get_regex(REMARK), label, -1, 0, "", 0, NULL);
    /* Whatever its placeholder says, people call it the search box. */
    const char *const names[] = {label, bare, node_is_search_field(node) ? "search" : NULL, "搜索",
                                 NULL};
    for (const char *const *name = names; *label && *name; name++) {
        add_alias(terms, (Term){SENSE_CONTROL, .node = node, record}, *name, label);
        if (node_is_field(node))
            add_alias(terms, (Term){SENSE_LABEL, .node = node, record}, *name, label);
    }
    for (guint i = node->index; node_has_tag(node, "select") && i < node->end; i++)
        if (node_has_tag(snapshot_node(node->snapshot, i), "option"))
            add(terms, (Term){SENSE_CELL, .node = snapshot_node(node->snapshot, i), .label = label},
                snapshot_node(node->snapshot, i)->name);
}

/* `Status: Paid` says what the thing is that the page is about. */
static void add_page_states(GPtrArray *terms, const Place *page) {
    for (guint i = 0, end = terms->len; i < end; i++) {
        const Term *term = terms->pdata[i];
        if (term->sense != SENSE_LABEL || term->record || strlen(term->text) > 30 ||
            header_get_collection(term->node) || !title_classifies(term->text))
            continue;
        g_autoptr(GPtrArray) pairs = pairs_find(page, term->text);
        const Pair *pair = pairs->len == 1 ? pairs_get_sure(pairs) : NULL;
        if (pair && !pair->field && pair->kind == PAIR_TEXT)
            add(terms, (Term){SENSE_CELL, .node = term->node, .label = term->text}, pair->value);
    }
}

/* "Showing 4 recipes" by a list of four says what its rows are. */
static void add_counted_nouns(GPtrArray *terms, const Collection *list) {
    g_autofree char *pattern = g_strdup_printf("(?<![\\d.,])%u \\K\\pL+$", list->sure);
    g_autoptr(GRegex) counted = g_regex_new(pattern, 0, 0, NULL);
    for (guint i = 0, end = terms->len; i < end; i++) {
        const Term *term = terms->pdata[i];
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *noun =
            term->sense == SENSE_TEXT && g_regex_match(counted, term->text, 0, &match)
                ? g_match_info_fetch(match, 0)
                : NULL;
        if (noun)
            add(terms, (Term){SENSE_NOUN, .node = term->node, .is_main = TRUE, .label = noun},
                noun);
    }
}

static const Record *find_listed_record(const Node *node, const GPtrArray *lists) {
    const Record *record = node_get_record(node);
    while (record && !g_ptr_array_find((GPtrArray *)lists, record->collection, NULL))
        record = record->collection->parent;
    /* The groups and lines of a form repeat too, but each has its own name. */
    return record && record->truth != TRUTH_NO &&
                   !node_has_tag(place_node(record->parts, 0), "fieldset label details")
               ? record
               : NULL;
}

static gpointer collect(const Snapshot *snapshot) {
    GPtrArray *terms = g_ptr_array_new_with_free_func((GDestroyNotify)term_free);
    if (snapshot->nodes->len > TERMS_MOST_NODES)
        return terms;
    g_autoptr(GPtrArray) page = place_new(snapshot_node(snapshot, 0));
    g_autoptr(GPtrArray) lists = place_find_collections(page, REGION_ROW);
    add(terms, (Term){SENSE_NOUN, .is_main = TRUE}, snapshot->title);
    for (guint i = 0; i < lists->len; i++) {
        const GPtrArray *headers = ((const Collection *)lists->pdata[i])->headers;
        for (guint k = 0; k < headers->len; k++) {
            g_autofree char *title = node_text(headers->pdata[k]);
            add(terms, (Term){SENSE_LABEL, .node = headers->pdata[k]}, title);
        }
    }
    Lead lead = {0};
    for (guint i = 1; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(snapshot, i);
        if (!node_is_present(node))
            continue;
        if (node_is_control(node) && !node_has_tag(node, "option"))
            add_control(terms, node, find_listed_record(node, lists));
        g_autofree char *title = node_is_true_heading(node) ? node_text(node) : NULL;
        const Record *record = title || is_own_text(node) ? find_listed_record(node, lists) : NULL;
        if (title && !record)
            add(terms, (Term){SENSE_NOUN, .node = node, .is_main = node_has_tag(node, "h1")},
                title);
        if (is_own_text(node) && !node_closest(node, is_column_title) &&
            !node_closest(node, record ? is_worked : is_not_for_reading))
            add_text(terms, node, record, &lead);
    }
    add_page_states(terms, page);
    if (lists->len == 1)
        add_counted_nouns(terms, lists->pdata[0]);
    return terms;
}

const GPtrArray *snapshot_get_terms(const Snapshot *snapshot) {
    return snapshot_derive(snapshot, "terms", collect, (GDestroyNotify)g_ptr_array_unref);
}

gboolean term_is_listed(const Term *term) {
    return term && (term->record || (term->node && header_get_collection(term->node)));
}
