/* Tries each way to cut a sentence into phrases. */
#include "lib/bind/bind.h"

#include "lib/bind/clause.h"
#include "lib/language/sentence.h"

#define MOST_CUTS 20000
#define MOST_CLAUSES 4

typedef struct {
    const Snapshot *snapshot;
    GHashTable *values;
    const GArray *tokens;
    Language language;
    GPtrArray *phrases;
    gboolean *leads_to_end; /* for each token */
    GHashTable *tried;      /* cuts that differ only in idle words are one */
    int cuts_left;
    guint rank;
    GPtrArray *readings;
} Search;

/* The clauses so far, and what has been passed over since the last part. */
typedef struct {
    Clause clauses[MOST_CLAUSES];
    guint count;
    Part next;
    const Phrase *neither; /* which negates each clause that a `nor` joins */
} Cut;

static gboolean has_sense(Clause *clause, Sense sense) {
    return clause_find(clause, sense) != NULL;
}

static gboolean is_scope(const Part *part) {
    Sense sense = part->phrase->sense;
    return sense == SENSE_ROW || sense == SENSE_SECTION || sense == SENSE_PLACE ||
           sense == SENSE_NTH;
}

static gboolean has_scope(const Clause *clause) {
    for (guint i = 0; i < clause->count; i++)
        if (is_scope(&clause->parts[i]))
            return TRUE;
    return FALSE;
}

/* `Mentions` in `Mentions and Replies are on`. */
static gboolean is_bare_name(const Clause *clause) {
    return !clause->has_verb && clause->parts[0].phrase->sense >= SENSE_ROW &&
           (clause->count == 1 ||
            (clause->count == 2 && clause->parts[1].phrase->sense == SENSE_ROLE));
}

/* Puts the name in place of the one that it is paired with: the first of `whole`, or its last. */
static gboolean borrow(Clause *name, Clause whole, gboolean is_first) {
    Part *twin = NULL;
    for (Part *part = whole.parts; part < whole.parts + whole.count; part++)
        twin = part->phrase->sense >= SENSE_ROW && !(is_first && twin) ? part : twin;
    if (!twin || twin->phrase->sense != name->parts[0].phrase->sense ||
        has_sense(&whole, SENSE_NOT) || has_sense(&whole, SENSE_NONE) ||
        has_sense(&whole, SENSE_ONLY) || has_sense(&whole, SENSE_COUNT) ||
        has_sense(&whole, SENSE_VALUE) || (name->count > 1 && !has_sense(&whole, SENSE_ROLE)))
        return FALSE;
    twin->phrase = name->parts[0].phrase;
    *name = whole;
    return TRUE;
}

/* `Save is visible but cannot be clicked` */
static gboolean inherit_subject(Clause *clause, const Clause *before) {
    const Part *subject = &before->parts[0];
    if (subject->phrase->sense < SENSE_ROW || clause->count == CLAUSE_MOST_PARTS ||
        has_sense((Clause *)before, SENSE_NOT))
        return FALSE;
    memmove(clause->parts + 1, clause->parts, clause->count++ * sizeof(Part));
    clause->parts[0] = *subject;
    clause->parts[1].follows_verb = TRUE;
    return TRUE;
}

static gboolean complete_clauses(Cut *cut) {
    Clause *clauses = cut->clauses;
    gboolean is_sound = TRUE;
    for (guint i = cut->count - 1; is_sound && i-- > 0;)
        if (is_bare_name(&clauses[i]) && (i == 0 || is_bare_name(&clauses[i - 1])))
            is_sound = !is_bare_name(&clauses[i + 1]) && borrow(&clauses[i], clauses[i + 1], TRUE);
    for (guint i = 1; is_sound && i < cut->count; i++) {
        const Part *first = &clauses[i].parts[0];
        if (is_bare_name(&clauses[i]))
            is_sound = borrow(&clauses[i], clauses[i - 1], FALSE);
        else if (first->follows_verb || first->phrase->sense == SENSE_STATE)
            is_sound = inherit_subject(&clauses[i], &clauses[i - 1]);
        /* Whether the earlier row or place still holds cannot be told. */
        is_sound &= has_scope(&clauses[i]) || !has_scope(&clauses[i - 1]);
    }
    return is_sound;
}

static char *identify(const Cut *cut) {
    GString *identity = g_string_new(NULL);
    for (const Clause *clause = cut->clauses; clause < cut->clauses + cut->count; clause++) {
        g_string_append_c(identity, clause->has_verb ? '|' : '/');
        for (const Part *part = clause->parts; part < clause->parts + clause->count; part++)
            g_string_append_printf(identity, "%p%d%d%d%d", (gconstpointer)part->phrase,
                                   part->follows_verb, part->touches, part->is_owner,
                                   part->is_place);
    }
    return g_string_free(identity, FALSE);
}

static int put_quantifiers_last(gconstpointer a, gconstpointer b) {
    return ((*(const Claim *const *)a)->kind == CLAIM_SOME) -
           ((*(const Claim *const *)b)->kind == CLAIM_SOME);
}

static void compose(Search *search, Cut cut) {
    if (cut.clauses[cut.count - 1].count == 0 || !g_hash_table_add(search->tried, identify(&cut)) ||
        !complete_clauses(&cut))
        return;
    g_autoptr(GPtrArray) claims = g_ptr_array_new_with_free_func((GDestroyNotify)claim_free);
    guint rank = RANK_SURE;
    for (guint i = 0; i < cut.count; i++) {
        Clause *clause = &cut.clauses[i];
        if (cut.neither && clause->count < CLAUSE_MOST_PARTS)
            clause->parts[clause->count++] = (Part){cut.neither};
        if (clause->count == CLAUSE_MOST_PARTS || !clause_compose(clause, claims))
            return;
        if (clause->rank >= 2 * RANK_GUESS)
            return;
        rank += clause->rank;
    }
    if (rank > search->rank)
        return;
    if (rank < search->rank)
        g_ptr_array_set_size(search->readings, 0);
    search->rank = rank;
    g_ptr_array_sort(claims, put_quantifiers_last);
    g_autofree char *exact = check_format(&(Check){.claims = claims}, search->language);
    if (!g_ptr_array_find_with_equal_func(search->readings, exact, g_str_equal, NULL))
        g_ptr_array_add(search->readings, g_steal_pointer(&exact));
}

/* Returns FALSE if the phrase cannot follow. */
static gboolean extend(const Search *search, Cut *cut, const Phrase *phrase) {
    Clause *clause = &cut->clauses[cut->count - 1];
    const char *word = g_array_index(search->tokens, Token, phrase->from).folded;
    const char *last = g_array_index(search->tokens, Token, phrase->to - 1).folded;
    if (phrase->sense == SENSE_NOT && phrase->is_marked) {
        cut->neither = phrase;
        return phrase->from == 0;
    }
    if (phrase->sense == SENSE_AND) {
        if (phrase->is_marked != (cut->neither != NULL))
            return FALSE;
        /* `In the dialog, …` is one clause. */
        if (clause->count == 1 && !clause->has_verb && g_str_equal(word, ",") &&
            (clause->parts[0].phrase->sense == SENSE_PLACE ||
             clause->parts[0].phrase->sense == SENSE_LIST))
            return TRUE;
        if (clause->count == 0 || cut->count == MOST_CLAUSES)
            return FALSE;
        cut->clauses[cut->count++] = (Clause){search->snapshot, search->values};
        cut->next = (Part){0};
    } else if (phrase->sense <= SENSE_VERB) {
        if (clause->count > 0 && cut->next.touches && word_is_among(word, "'s 的"))
            clause->parts[clause->count - 1].is_owner = TRUE;
        clause->has_verb |= phrase->sense == SENSE_VERB;
        cut->next.follows_verb |= phrase->sense == SENSE_VERB;
        cut->next.is_owner |= word_is_among(word, "of for");
        cut->next.is_place |= word_is_among(last, "in on under inside within to 在 于");
        cut->next.touches = FALSE;
    } else if (clause->count < CLAUSE_MOST_PARTS) {
        cut->next.phrase = phrase;
        clause->parts[clause->count++] = cut->next;
        cut->next = (Part){.touches = TRUE};
    } else {
        return FALSE;
    }
    return TRUE;
}

static void cut_from(Search *search, const Cut *so_far, guint position) {
    if (position == search->tokens->len) {
        search->cuts_left--;
        compose(search, *so_far);
        return;
    }
    for (guint i = 0; i < search->phrases->len && search->cuts_left > 0; i++) {
        const Phrase *phrase = search->phrases->pdata[i];
        if (phrase->from != position || !search->leads_to_end[phrase->to])
            continue;
        Cut cut = *so_far;
        if (extend(search, &cut, phrase))
            cut_from(search, &cut, phrase->to);
        else
            search->cuts_left--;
    }
}

static gboolean is_covered(const Search *search, guint position) {
    for (guint i = 0; i < search->phrases->len; i++) {
        const Phrase *phrase = search->phrases->pdata[i];
        gboolean is_mere_figure =
            phrase->sense == SENSE_VALUE && phrase->to > phrase->from + 1 && !phrase->is_marked;
        if (phrase->from <= position && position < phrase->to && !is_mere_figure)
            return TRUE;
    }
    return FALSE;
}

static char *find_unbound(const Search *search, const char *text) {
    guint from = 0;
    while (from < search->tokens->len && is_covered(search, from))
        from++;
    guint to = from;
    while (to < search->tokens->len && !is_covered(search, to))
        to++;
    const Token *tokens = &g_array_index(search->tokens, Token, 0);
    return from < to ? g_strndup(text + tokens[from].start, tokens[to - 1].end - tokens[from].start)
                     : NULL;
}

Binding *sentence_bind(const Snapshot *snapshot, const char *text, GHashTable *values) {
    Binding *binding = g_new0(Binding, 1);
    binding->readings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) tokens = phrases_read_tokens(text);
    binding->is_too_large = snapshot->nodes->len > TERMS_MOST_NODES;
    if (!tokens || binding->is_too_large)
        return binding;
    g_autoptr(GPtrArray) phrases = mentions_find(snapshot, text, tokens, values);
    g_autofree gboolean *leads_to_end = g_new0(gboolean, tokens->len + 1);
    leads_to_end[tokens->len] = TRUE;
    for (guint position = tokens->len; position-- > 0;)
        for (guint i = 0; i < phrases->len; i++) {
            const Phrase *phrase = phrases->pdata[i];
            leads_to_end[position] |= phrase->from == position && leads_to_end[phrase->to];
        }
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {snapshot,     values, tokens,    sentence_language(text), phrases,
                     leads_to_end, tried,  MOST_CUTS, 3 * RANK_GUESS - 1,      binding->readings};
    cut_from(&search, &(Cut){{{snapshot, values}}, 1}, 0);
    /* A search that was cut short may have missed a rival. */
    binding->is_guess = search.rank >= RANK_GUESS || search.cuts_left <= 0;
    binding->unbound = binding->readings->len ? NULL : find_unbound(&search, text);
    return binding;
}

void binding_free(Binding *binding) {
    g_ptr_array_unref(binding->readings);
    g_free(binding->unbound);
    g_free(binding);
}
