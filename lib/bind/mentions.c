#include "lib/bind/mentions.h"

#include "lib/base/text.h"
#include "lib/page/model/hints.h"
#include "lib/page/model/pairs.h"
#include "lib/page/model/section.h"
#include "lib/page/snapshot/words.h"

#define LONGEST_FIGURE 7 /* tokens */
#define MOST_RIVALS 6    /* of one span in one sense */

typedef struct {
    const Snapshot *snapshot;
    const char *text;
    const GArray *tokens;
    GHashTable *values;
    GPtrArray *phrases;
    guint closed; /* how many of `phrases` are of closed classes */
    const Place *page;
} Search;

/* Some tokens in a row. */
typedef struct {
    guint from, to;
    char *said, *folded, *key, *stem, *shape;
    Value *quoted;        /* if it is one quotation or parameter */
    gboolean is_own;      /* it does not begin or end with a word of grammar */
    gboolean has_content; /* some word of it is of no closed class */
} Span;

static void span_clear(Span *span) {
    g_free(span->said);
    g_free(span->folded);
    g_free(span->key);
    g_free(span->stem);
    g_free(span->shape);
    value_free(span->quoted);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Span, span_clear)

static const Token *token_at(const Search *search, guint index) {
    return &g_array_index(search->tokens, Token, index);
}

static gboolean is_quoted(const Token *token) {
    return token->kind == TOKEN_QUOTED || token->kind == TOKEN_NAMED;
}

static gboolean is_structural(const Search *search, guint index) {
    for (guint i = 0; i < search->closed; i++) {
        const Phrase *phrase = search->phrases->pdata[i];
        if (phrase->from == index && phrase->to == index + 1 &&
            (phrase->sense <= SENSE_VERB || phrase->sense == SENSE_AND ||
             phrase->sense == SENSE_NOT))
            return token_at(search, index)->kind != TOKEN_CHARACTER;
    }
    return token_at(search, index)->kind == TOKEN_MARK;
}

static gboolean is_closed(const Search *search, guint index) {
    for (guint i = 0; i < search->closed; i++) {
        const Phrase *phrase = search->phrases->pdata[i];
        if (phrase->from <= index && index < phrase->to && phrase->sense != SENSE_NOUN)
            return TRUE;
    }
    return FALSE;
}

static Span span_read(const Search *search, guint from, guint to) {
    const Token *first = token_at(search, from), *last = token_at(search, to - 1);
    Span span = {from, to,
                 .quoted = first == last && is_quoted(first) ? value_new(first->text) : NULL};
    span.said = span.quoted ? value_resolve(span.quoted, search->values, NULL)
                            : g_strndup(search->text + first->start, last->end - first->start);
    span.said = span.said ? span.said : g_strdup("");
    span.folded = text_fold(span.said);
    span.key = name_key(span.said);
    span.stem = name_stem(span.said);
    span.shape = name_shape(span.key);
    span.is_own = !is_structural(search, from) && !is_structural(search, to - 1) &&
                  g_utf8_strlen(span.folded, -1) > 1;
    for (guint i = from; i < to; i++)
        span.has_content |= !is_closed(search, i);
    return span;
}

static gboolean is_same(const Phrase *phrase, const Phrase *other) {
    const Term *one = phrase->term, *two = other->term;
    return g_str_equal(phrase->value->pattern, other->value->pattern) &&
           term_is_listed(one) == term_is_listed(two) &&
           (phrase->sense != SENSE_CELL || g_strcmp0(one->label, two->label) == 0) &&
           (phrase->sense != SENSE_CONTROL || g_str_equal(one->node->role, two->node->role));
}

/* A quotation stays as it was written, so that a parameter stays one. */
static void add(Search *search, const Span *span, Sense sense, const Term *term, const char *text,
                guint rank) {
    gboolean stays = span->quoted && (!term || words_equal(term->folded, span->folded));
    Phrase added = {span->from,
                    span->to,
                    sense,
                    .term = term,
                    .rank = rank,
                    .is_marked =
                        term && words_find(term->folded,
                                           span->quoted ? span->folded
                                                        : token_at(search, span->to - 1)->folded) !=
                                    MATCH_NONE,
                    .value = stays ? value_copy(span->quoted) : value_new_literal(text)};
    guint rivals = 0;
    for (guint i = search->phrases->len; i-- > search->closed;) {
        Phrase *other = search->phrases->pdata[i];
        if (other->from != added.from || other->to != added.to)
            break;
        if (other->sense != sense)
            continue;
        gboolean is_known = is_same(&added, other);
        /* Among so many, the right one may be left out. */
        gboolean is_crowded = !is_known && ++rivals >= MOST_RIVALS;
        if (is_known && term && node_is_field(term->node))
            other->term = term;
        other->rank = is_known ? MIN(other->rank, rank) : is_crowded ? RANK_GUESS : other->rank;
        if (is_known || is_crowded) {
            value_free(added.value);
            return;
        }
    }
    g_ptr_array_add(search->phrases, g_memdup2(&added, sizeof added));
}

static gboolean is_term_of_list(const Node *node) {
    return node_has_tag(node, "dt th label");
}

/* In a row, the page model takes any text for the label of the next, if a sentence says so. Here
 * none does, so it must end in a colon, stand by a number in other rows too, or lead a tile with
 * one figure. */
static gboolean labels_in_record(const Search *search, const Term *label) {
    const GPtrArray *terms = snapshot_get_terms(search->snapshot);
    g_autofree char *text = node_text(label->node);
    const Node *figure = NULL;
    guint figures = 0, repeats = 0;
    for (guint i = 0; i < terms->len; i++) {
        const Term *term = terms->pdata[i];
        /* A tile may also have a trend. */
        if (term->record == label->record && term->sense != SENSE_LABEL && term->node != figure &&
            (term->sense == SENSE_CONTROL
                 ? node_is_field(term->node)
                 : term->shape && !(figures && strchr(term->shape, '%')))) {
            figure = term->node;
            figures++;
        }
        repeats += term->sense == SENSE_LABEL && term->record &&
                   term->record->collection == label->record->collection &&
                   g_str_equal(term->key, label->key);
    }
    if (words_match("[:：]", text) || node_is_field(label->node) ||
        node_closest(label->node, is_term_of_list))
        return TRUE;
    return label->is_main ? figures == 1 && repeats == 1 : repeats > 1 && label->is_of_figure;
}

/* Any short text is a Term in each of these senses; the page model says whether it is one. */
static gboolean is_borne_out(const Search *search, const Term *term) {
    if (term->sense != SENSE_LABEL && term->sense != SENSE_SECTION)
        return TRUE;
    g_autofree char *name = name_normalize(term->text);
    g_autoptr(GPtrArray) found = term->sense == SENSE_LABEL ? pairs_find(search->page, term->text)
                                                            : sections_find(search->page, name);
    if (term->sense == SENSE_SECTION || header_get_collection(term->node))
        return term->sense == SENSE_LABEL || found->len > 0;
    return pairs_get_sure(found) && (!term->record || labels_in_record(search, term));
}

static gboolean was_tried(GHashTable *tried, const Term *term) {
    return !g_hash_table_add(tried, g_strdup_printf("%d %d %d %s %s %s", term->sense, term->is_main,
                                                    term_is_listed(term),
                                                    term->node ? term->node->role : "",
                                                    term->label ? term->label : "", term->text));
}

static gboolean is_in_one_row(const Term *cell, const GPtrArray *terms) {
    for (guint i = 0; i < terms->len; i++) {
        const Term *term = terms->pdata[i];
        if (term->sense == SENSE_CELL && term->record && term->record != cell->record &&
            g_str_equal(term->key, cell->key))
            return FALSE;
    }
    return TRUE;
}

/* Returns a bit for each sense in which the span is a whole name. */
static guint64 add_whole_names(Search *search, const Span *span, const GPtrArray *terms) {
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint64 senses = 0;
    for (guint i = 0; *span->key && i < terms->len; i++) {
        const Term *term = terms->pdata[i];
        gboolean is_same_word = g_str_equal(term->key, span->key);
        if (term->sense == SENSE_NOUN ||
            !(is_same_word || (!span->quoted && g_strcmp0(term->stem, span->stem) == 0)) ||
            was_tried(tried, term) || !is_borne_out(search, term))
            continue;
        senses |= 1ULL << term->sense;
        /* A figure alone says nothing of which column it is in. */
        if (term->sense != SENSE_CELL || !term->shape)
            add(search, span, term->sense, term, term->text,
                is_same_word ? RANK_SURE : RANK_SECOND);
        /* `the owner` names a row by its role. Under "Manager", a name is somebody else's. */
        if (term->sense == SENSE_CELL && term->record &&
            (term->is_main || (!term->shape && is_in_one_row(term, terms))))
            add(search, span, SENSE_ROW, term, term->text,
                term->is_main                                  ? RANK_SURE
                : term->label && title_classifies(term->label) ? RANK_SECOND
                                                               : RANK_GUESS);
    }
    return senses;
}

/* "5 of 10 seats are used" speaks of the line "4 of 10 seats used". */
static void add_renumbered(Search *search, const Span *span, const GPtrArray *terms) {
    for (guint i = 0; span->shape && !span->quoted && strlen(span->shape) > 1 && i < terms->len;
         i++) {
        const Term *term = terms->pdata[i];
        if ((term->sense != SENSE_TEXT && term->sense != SENSE_CELL) ||
            g_strcmp0(term->shape, span->shape) != 0)
            continue;
        g_autofree char *text = name_renumber(term->text, span->folded);
        add(search, span, term->sense, term, text, RANK_SURE);
    }
}

static gboolean is_much_of(const Span *span, const Term *term) {
    gboolean is_a_name = term->sense != SENSE_CELL ||
                         (term->label && (!term->record || title_classifies(term->label)));
    return span->has_content && is_a_name &&
           (4 * strlen(span->key) >= strlen(term->key) ||
            (term->sense != SENSE_CELL && node_is_control(term->node)));
}

/* A row goes by any words of its name that no other row has. For all else, a part of a name is a
 * guess: "notifications" is also a part of "Mute notifications". */
static void add_parts(Search *search, const Span *span, const GPtrArray *holders, guint64 whole) {
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Term *row = NULL;
    gboolean is_shared = FALSE;
    for (guint i = 0; i < holders->len; i++) {
        const Term *term = holders->pdata[i];
        if (whole & 1ULL << term->sense || term->sense == SENSE_NOUN)
            continue;
        if (term->sense == SENSE_CELL && term->is_main) {
            is_shared |= !span->has_content || (row && row->record != term->record);
            row = term;
        } else if (term->sense == SENSE_TEXT && span->has_content) {
            add(search, span, SENSE_TEXT, term, span->said, RANK_GUESS);
        } else if (!span->quoted && !term->shape && is_much_of(span, term) &&
                   g_hash_table_size(tried) < 3 * MOST_RIVALS && !was_tried(tried, term) &&
                   is_borne_out(search, term)) {
            add(search, span, term->sense, term, term->text, RANK_GUESS);
        }
    }
    gboolean is_elsewhere = FALSE;
    for (guint i = 0; row && i < holders->len; i++) {
        const Record *record = ((const Term *)holders->pdata[i])->record;
        is_elsewhere |= record && record != row->record;
    }
    if (row && !is_shared && !(whole & 1ULL << SENSE_LABEL))
        add(search, span, SENSE_ROW, row, is_elsewhere ? row->text : span->said, RANK_SURE);
}

static gboolean is_capitalised(const Search *search, guint index) {
    const Token *token = index < search->tokens->len ? token_at(search, index) : NULL;
    return token && token->kind == TOKEN_WORD && g_unichar_isupper(g_utf8_get_char(token->text)) &&
           !is_structural(search, index) && (index > 0 || !is_closed(search, index));
}

static gboolean is_proper_name(const Search *search, const Span *span) {
    gboolean is_proper = !is_capitalised(search, span->to) && span->to > 1 &&
                         (span->from == 0 || !is_capitalised(search, span->from - 1));
    for (guint i = span->from; i < span->to; i++)
        is_proper &= is_capitalised(search, i);
    return is_proper;
}

static gboolean is_on_page_in_part(const Search *search, const Span *span) {
    for (guint i = span->from; i < span->to; i++)
        if (words_contain(search->snapshot->text->str, token_at(search, i)->folded))
            return TRUE;
    return FALSE;
}

/* What stands out as a value is one, whether or not the page has it. */
static void add_values(Search *search, const Span *span, guint64 whole, gboolean is_on_page) {
    gboolean is_proper = is_proper_name(search, span);
    gboolean is_figure = span->shape && span->to - span->from <= LONGEST_FIGURE && span->is_own;
    gboolean is_code = span->to == span->from + 1 && (span->shape || strchr(span->said, '@'));
    guint64 named = 1ULL << SENSE_CELL | 1ULL << SENSE_TEXT | 1ULL << SENSE_CONTROL;
    if (span->quoted || is_proper || is_figure || is_code || whole & named || is_on_page) {
        add(search, span, SENSE_VALUE, NULL, span->said, RANK_SURE);
        Phrase *value = search->phrases->pdata[search->phrases->len - 1];
        value->is_marked =
            span->quoted || is_proper || (is_code && words_match("\\pL", span->said));
        value->detail = span->quoted != NULL;
    }
    if (span->quoted && !(whole & 1ULL << SENSE_TEXT))
        add(search, span, SENSE_TEXT, NULL, span->said, RANK_SURE);
    if (!is_on_page && !whole && (span->quoted || (is_proper && span->to > span->from + 1)))
        add(search, span, SENSE_ROW, NULL, span->said,
            !span->quoted && is_on_page_in_part(search, span) ? RANK_GUESS : RANK_SURE);
}

static void narrow_holders(GPtrArray *holders, const Span *span) {
    guint kept = 0;
    for (guint i = 0; i < holders->len; i++)
        if (strstr(((const Term *)holders->pdata[i])->folded, span->folded))
            holders->pdata[kept++] = holders->pdata[i];
    g_ptr_array_set_size(holders, (int)kept);
}

static void add_names_from(Search *search, guint from, const GPtrArray *terms) {
    g_autoptr(GPtrArray) holders = g_ptr_array_copy((GPtrArray *)terms, NULL, NULL);
    g_ptr_array_set_free_func(holders, NULL);
    for (guint to = from + 1; to <= search->tokens->len; to++) {
        if (to > from + 1 &&
            (is_quoted(token_at(search, from)) || is_quoted(token_at(search, to - 1))))
            return;
        g_auto(Span) span = span_read(search, from, to);
        narrow_holders(holders, &span);
        g_autoptr(GPtrArray) parts = g_ptr_array_new();
        for (guint i = 0; span.is_own && i < holders->len; i++)
            if (words_find(((const Term *)holders->pdata[i])->folded, span.folded) == MATCH_WHOLE)
                g_ptr_array_add(parts, holders->pdata[i]);
        guint64 whole = add_whole_names(search, &span, terms);
        add_renumbered(search, &span, terms);
        add_parts(search, &span, parts, whole);
        add_values(search, &span, whole, parts->len > 0);
    }
}

static gboolean title_has_noun(const char *title, const char *noun) {
    g_autofree char *key = name_key(noun);
    g_auto(GStrv) words = g_regex_split(words_get_regex("[^\\pL]+"), title, 0);
    for (char **word = words; *word; word++) {
        g_autofree char *own = name_key(*word);
        if (g_str_equal(own, key) || (!g_str_is_ascii(noun) && strstr(*word, noun)))
            return TRUE;
    }
    return !words_mention(title, noun) && hint_names_noun(title, noun);
}

/* A noun counts only if a title bears it out. */
static gboolean bear_out_noun(Phrase *noun, const GPtrArray *terms) {
    g_autofree char *folded = text_fold(noun->value->pattern);
    for (guint i = 0; i < terms->len; i++) {
        const Term *term = terms->pdata[i];
        if (term->sense == SENSE_NOUN && title_has_noun(term->folded, folded)) {
            noun->term = term;
            noun->is_marked |= term->is_main;
        }
    }
    return noun->term != NULL;
}

/* Where the page has "Not paid", those words do not speak of "Paid". */
static gboolean is_within_longer_name(const Search *search, const Phrase *phrase) {
    for (guint i = 0; phrase->sense >= SENSE_ROW && i < search->phrases->len; i++) {
        const Phrase *other = search->phrases->pdata[i];
        const Term *term = other->term;
        if (other->sense >= SENSE_ROW && other->sense != SENSE_TEXT && term && !term->shape &&
            other->rank <= phrase->rank && other->from <= phrase->from && other->to >= phrase->to &&
            other->to - other->from > phrase->to - phrase->from &&
            words_find(term->folded, token_at(search, other->from)->folded) != MATCH_NONE &&
            other->is_marked)
            return TRUE;
    }
    return FALSE;
}

/* Where rows have the status "Active", `is active` first of all means that. Where a switch is
 * called "Mentions", that word is no verb. */
static guint rank_against_names(const Search *search, const Phrase *word) {
    gboolean is_state = word->sense == SENSE_STATE || word->sense == SENSE_SWITCHED;
    for (guint i = 0; (is_state || word->sense == SENSE_SAYS) && i < search->phrases->len; i++) {
        const Phrase *name = search->phrases->pdata[i];
        if (name->from == word->from && name->to == word->to && name->rank == RANK_SURE &&
            (is_state ? name->sense == SENSE_CELL
                      : name->sense == SENSE_CONTROL || name->sense == SENSE_LABEL))
            return is_state ? RANK_SECOND : 2 * RANK_GUESS;
    }
    return RANK_SURE;
}

GPtrArray *mentions_find(const Snapshot *snapshot, const char *text, const GArray *tokens,
                         GHashTable *values) {
    const GPtrArray *terms = snapshot_get_terms(snapshot);
    g_autoptr(GPtrArray) page = place_new(snapshot_node(snapshot, 0));
    g_autoptr(GPtrArray) phrases = phrases_find(text, tokens);
    Search search = {snapshot, text, tokens, values, phrases, phrases->len, page};
    for (guint from = 0; from < tokens->len; from++)
        add_names_from(&search, from, terms);
    GPtrArray *kept = g_ptr_array_new_with_free_func((GDestroyNotify)phrase_free);
    for (guint i = 0; i < phrases->len; i++) {
        Phrase *phrase = phrases->pdata[i];
        g_autofree char *count =
            phrase->sense == SENSE_COUNT ? value_resolve(phrase->value, values, NULL) : NULL;
        if (phrase->sense == SENSE_COUNT && !words_match("^\\d+$", count))
            continue;
        if (phrase->sense == SENSE_NOUN ? !bear_out_noun(phrase, terms)
                                        : is_within_longer_name(&search, phrase))
            continue;
        Phrase *copy = g_memdup2(phrase, sizeof *phrase);
        copy->value = value_copy(phrase->value);
        copy->rank += rank_against_names(&search, phrase);
        g_ptr_array_add(kept, copy);
    }
    return kept;
}
