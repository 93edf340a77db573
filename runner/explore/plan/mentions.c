#include "runner/explore/plan/mentions.h"

#include "runner/explore/topics/topics.h"

/* What a thing is known by, rather than what kind of thing it is. */
#define NAMING "name title text username"

/* A datum where a clause speaks of it. */
typedef struct {
    Datum *datum;
    const char *preposition; /* the last one before it, or NULL */
    gboolean by_word;        /* "the given title", rather than {title} or a quotation */
} Mention;

static gboolean holds(GPtrArray *data, const Datum *datum) {
    return g_ptr_array_find(data, datum, NULL);
}

static Datum *datum_for_token(Reader *reader, const Clause *clause, int place) {
    const char *pattern = clause_token(clause, place)->text;
    GPtrArray *data = reader->goal->data;
    FOR_EACH (Datum, known, data)
        if (*pattern && (g_str_equal(known->value->pattern, pattern) ||
                         g_str_equal(known->text, pattern) || !g_strcmp0(known->name, pattern)))
            return known;
    Datum *datum = datum_new(NULL, pattern, reader->values);
    if (value_hole_length(pattern) == strlen(pattern))
        terms_add_text(datum->label, pattern);
    g_ptr_array_add(data, datum);
    return datum;
}

/* The words just before a value name it: `the title "Milk"`, `set the price to 3`. */
static void label_from_clause(Datum *datum, const Clause *clause, int place) {
    Terms *label = datum->name ? datum->alias : datum->label;
    int at = place - 1;
    if (term_is(clause_term(clause, at), ".named"))
        terms_add(label, "name");
    gboolean assigned = term_is(clause_term(clause, at), ".to .fluff");
    at -= assigned;
    at -= assigned && at == clause->verb; /* 把价格改为 3 */
    /* In `the price of "Tea" to 3`, the label comes before the owner. */
    for (int i = at; assigned && i > clause->verb && !term_is(clause_term(clause, i), ".with"); i--)
        if (term_is(clause_term(clause, i), ".of"))
            at = i - 1;
    g_autoptr(GString) words = g_string_new(NULL);
    for (const char *term; at != clause->verb && (term = clause_term(clause, at)) && *term != '.';
         at--) {
        terms_add(label, term);
        g_string_prepend(g_string_prepend_c(words, ' '), term);
    }
    if (!datum->topic && !datum->name)
        datum->topic = name_topic(words->str);
}

static const char *preposition_before(const Clause *clause, int place) {
    for (int i = place - 1; i >= 0 && i != clause->verb; i--)
        if (term_is(clause_term(clause, i), ".to .as .in .of .with"))
            return clause_term(clause, i);
    return NULL;
}

static void mention(GPtrArray *mentions, Mention added) {
    FOR_EACH (const Mention, one, mentions)
        if (one->datum == added.datum)
            return;
    g_ptr_array_add(mentions, g_memdup2(&added, sizeof added));
}

/* A capitalised word is a value only where one is expected: "the group Editors", "to Ada". */
static gboolean names_a_value(const Subgoal *subgoal, const Clause *clause, int place) {
    const char *before = clause_term(clause, place - 1);
    if (subgoal_signs(subgoal))
        return FALSE;
    if (term_is(before, ".named") || (term_is(before, ".to") && subgoal->kind == SUBGOAL_EDIT))
        return TRUE;
    if (term_is(before, ".of"))
        return subgoal->kind != SUBGOAL_CREATE;
    return !term_is(preposition_before(clause, place), ".in .to") &&
           (subgoal->kind != SUBGOAL_CREATE || !term_is(before, ".a create"));
}

/* Where the clause says a parameter's name, or -1. */
static int find_by_word(const Datum *datum, const Subgoal *subgoal, const Clause *clause) {
    /* "the group" speaks of group_name. */
    const char *excused = terms_shared(datum->label, subgoal->nouns) ? NAMING : "";
    if (terms_beyond(datum->label, subgoal->words, excused))
        return -1;
    for (int i = clause_end(clause) - 1; i >= 0; i--)
        if (clause_term(clause, i) && terms_have(datum->label, clause_term(clause, i)))
            return i;
    return -1;
}

static gboolean is_covered(const GPtrArray *mentions, const Mention *one) {
    const Terms *label = one->datum->label;
    FOR_EACH (const Mention, other, mentions)
        if (one->by_word && other != one && terms_within(label, other->datum->label) &&
            (other->datum->label->len > label->len || !other->by_word))
            return TRUE;
    return FALSE;
}

/* The parameter `repo` stands for the goal's "repository". */
static void spell_out(Terms *label, const Terms *nouns) {
    char **first = label->len ? (char **)label->pdata : NULL;
    FOR_EACH (char, noun, nouns)
        if (first && strlen(*first) > 2 && g_str_has_prefix(noun, *first) &&
            !term_is(*first, "user"))
            *first = noun;
}

static GPtrArray *read_mentions(Reader *reader, Subgoal *subgoal, const Clause *clause) {
    GPtrArray *mentions = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < clause_end(clause); i++) {
        TokenKind kind = clause_token(clause, i)->kind;
        if (kind != TOKEN_VALUE && (kind != TOKEN_NAME || !names_a_value(subgoal, clause, i)))
            continue;
        Datum *datum = datum_for_token(reader, clause, i);
        datum->is_object |=
            !preposition_before(clause, i) || term_is(clause_term(clause, i - 1), ".named");
        /* "Add the tasks {a} and {b}" */
        subgoal->several |= subgoal->kind == SUBGOAL_CREATE && i > 1 &&
                            clause_token(clause, i - 2)->kind == TOKEN_VALUE &&
                            term_is(clause_term(clause, i - 1), ".with") &&
                            !preposition_before(clause, i - 2) &&
                            !g_regex_match_simple("\\b(with|using)\\b", clause->text, 0, 0);
        label_from_clause(datum, clause, i);
        datum->is_object |= subgoal->several;
        mention(mentions, (Mention){datum, preposition_before(clause, i), FALSE});
    }
    for (guint i = 0; i < reader->parameters; i++) {
        Datum *datum = reader->goal->data->pdata[i];
        spell_out(datum->label, subgoal->nouns);
        int place = find_by_word(datum, subgoal, clause);
        if (place >= 0)
            mention(mentions, (Mention){datum, preposition_before(clause, place), TRUE});
    }
    return mentions;
}

static gboolean is_new_value(const Reader *reader, const Subgoal *subgoal, const Mention *one) {
    gboolean spoken = holds(reader->spoken, one->datum);
    const Terms *label = one->datum->label;
    if (subgoal->kind == SUBGOAL_CREATE)
        return !term_is(one->preposition, spoken ? ".in .to .of" : ".in .to") &&
               !(spoken && one->by_word);
    if (subgoal->kind >= SUBGOAL_SEARCH && subgoal->kind <= SUBGOAL_SORT)
        return !term_is(one->preposition, ".in");
    if (subgoal->kind != SUBGOAL_EDIT || term_is(one->preposition, ".to") ||
        terms_have(label, "create"))
        return subgoal_fills_form(subgoal);
    if (spoken || term_is(one->preposition, ".of .in") || terms_have(label, "before"))
        return FALSE;
    return one->preposition || subgoal->subject ||
           (one->by_word && !term_is(subgoal->verb, "rename make") &&
            !terms_have(label, "user username"));
}

Datum *subgoal_main_datum(const Subgoal *subgoal) {
    gboolean renames = term_is(subgoal->verb, "rename") || terms_have(subgoal->nouns, "title text");
    if (subgoal->kind == SUBGOAL_EDIT && renames && subgoal->wanted->len)
        return subgoal->wanted->pdata[0];
    if (subgoal->kind != SUBGOAL_CREATE && subgoal->kind != SUBGOAL_SEARCH)
        return subgoal->subject;
    FOR_EACH (Datum, datum, subgoal->wanted)
        if (terms_have(datum->label, "name title username"))
            return datum;
    return subgoal->wanted->len ? subgoal->wanted->pdata[0] : NULL;
}

/* "it", "the issue" and "the first" point back to what an earlier subgoal made or used. */
static void resolve_reference(const Reader *reader, Subgoal *subgoal, const Clause *clause) {
    GPtrArray *subgoals = reader->goal->subgoals;
    g_autoptr(GPtrArray) made = g_ptr_array_new();
    FOR_EACH (const Subgoal, earlier, subgoals)
        if (subgoal->ordinal && earlier->kind == SUBGOAL_CREATE)
            g_ptr_array_extend(made, earlier->wanted, NULL, NULL);
    if (made->len && subgoal->ordinal <= (int)made->len) {
        subgoal->subject =
            made->pdata[subgoal->ordinal < 0 ? (int)made->len - 1 : subgoal->ordinal - 1];
        subgoal->ordinal = 0;
        return;
    }
    if (terms_have(subgoal->words, "all") || term_is(subgoal->verb, "clear signout") ||
        subgoal->ordinal)
        return;
    gboolean bare = clause_says(clause, ".it") || subgoal->nouns->len == 0 ||
                    (subgoal->kind == SUBGOAL_EDIT && clause_says(clause, ".the"));
    for (guint i = subgoals->len; i-- > 0 && !subgoal->subject;) {
        const Subgoal *earlier = subgoals->pdata[i];
        gboolean same_kind =
            terms_shared(earlier->nouns, subgoal->words) > 0 &&
            !(subgoal->kind == SUBGOAL_CREATE && terms_shared(earlier->nouns, subgoal->nouns));
        if (!same_kind && (!bare || terms_have(earlier->nouns, "comment")))
            continue;
        if (subgoal->kind == SUBGOAL_VISIT &&
            (terms_have(subgoal->words, "list") ||
             terms_beyond(subgoal->nouns, earlier->nouns, "create")))
            continue;
        subgoal->subject = subgoal_main_datum(earlier);
        if (subgoal->subject && subgoal->kind == SUBGOAL_USE)
            terms_add_all(subgoal->words, earlier->nouns);
    }
}

gboolean datum_is_credential(const Datum *datum) {
    return term_is(datum->topic, "username password email");
}

static gboolean is_free(const Reader *reader, const Datum *datum, const GPtrArray *clauses) {
    g_autofree char *hole = g_strdup_printf("{%s}", datum->name);
    FOR_EACH (Clause, clause, clauses)
        if (strstr(clause->text, hole))
            return FALSE;
    return !holds(reader->spoken, datum);
}

/* A subgoal that needs a value and names none takes the next parameter that is free. */
static void take_unnamed(Reader *reader, Subgoal *subgoal, const GPtrArray *clauses) {
    gboolean needs_value = subgoal->kind == SUBGOAL_CREATE || subgoal->kind == SUBGOAL_SEARCH ||
                           (subgoal->kind == SUBGOAL_EDIT && !term_is(subgoal->verb, "make"));
    for (guint i = 0; i < reader->parameters; i++) {
        Datum *datum = reader->goal->data->pdata[i];
        if (!is_free(reader, datum, clauses) || holds(subgoal->wanted, datum) ||
            datum == subgoal->subject)
            continue;
        gboolean names_thing = terms_beyond(datum->label, subgoal->words, NAMING " before") == 0 &&
                               !terms_have(datum->label, "password");
        gboolean acts_on_one = subgoal->kind == SUBGOAL_USE ||
                               term_is(subgoal->verb, "rename make") ||
                               (subgoal->kind == SUBGOAL_EDIT && subgoal->wanted->len);
        if (acts_on_one && !subgoal->subject && names_thing && !subgoal->ordinal &&
            !terms_have(subgoal->words, "all") && !term_is(subgoal->verb, "signout clear click"))
            subgoal->subject = datum;
        else if (needs_value && (!subgoal->wanted->len || subgoal->several) &&
                 (!datum_is_credential(datum) || terms_have(subgoal->nouns, "user subscribe")))
            g_ptr_array_add(subgoal->wanted, datum);
    }
}

/* "Add it again", "add another group with the same name" */
static gboolean repeat_earlier(const Reader *reader, Subgoal *subgoal, const Clause *clause) {
    const GPtrArray *subgoals = reader->goal->subgoals;
    const Subgoal *last = subgoals->len ? subgoals->pdata[subgoals->len - 1] : NULL;
    gboolean again = last && (clause_says(clause, ".again") ||
                              (last->wanted->len && subgoal->wanted->len == last->wanted->len));
    FOR_EACH (const Datum, datum, subgoal->wanted)
        again = again && holds(last->wanted, datum);
    if (!again || last->kind != SUBGOAL_CREATE || last->verb != subgoal->verb ||
        terms_beyond(subgoal->nouns, last->nouns, NAMING))
        return FALSE;
    g_ptr_array_set_size(subgoal->wanted, 0);
    g_ptr_array_extend(subgoal->wanted, last->wanted, NULL, NULL);
    g_ptr_array_set_size(subgoal->nouns, 0);
    terms_add_all(subgoal->nouns, last->nouns);
    terms_add_all(subgoal->words, last->words);
    subgoal->subject = subgoal->subject && !holds(last->wanted, subgoal->subject) ? subgoal->subject
                                                                                  : last->subject;
    return subgoal->repeats = subgoal->is_attempt = TRUE;
}

void subgoal_take_data(Reader *reader, Subgoal *subgoal, const Clause *clause,
                       const GPtrArray *clauses) {
    g_autoptr(GPtrArray) mentions = read_mentions(reader, subgoal, clause);
    FOR_EACH (const Mention, one, mentions) {
        if (is_covered(mentions, one))
            continue;
        if (is_new_value(reader, subgoal, one))
            g_ptr_array_add(subgoal->wanted, one->datum);
        else if (!subgoal->subject &&
                 !(subgoal->kind == SUBGOAL_CREATE && one->by_word && !one->preposition))
            subgoal->subject = one->datum;
        else if (!one->by_word)
            g_ptr_array_add(subgoal->bounds, one->datum);
    }
    if (repeat_earlier(reader, subgoal, clause))
        return;
    if (subgoal->subject)
        subgoal->ordinal = 0;
    else if (subgoal->kind < SUBGOAL_FILTER ||
             (subgoal->kind >= SUBGOAL_CREATE && subgoal->kind != SUBGOAL_FILL))
        resolve_reference(reader, subgoal, clause);
    take_unnamed(reader, subgoal, clauses);
    g_ptr_array_extend(reader->spoken, subgoal->wanted, NULL, NULL);
    if (subgoal->subject)
        g_ptr_array_add(reader->spoken, subgoal->subject);
}

void subgoal_take_spares(const Reader *reader, Subgoal *subgoal) {
    gboolean signs = subgoal_signs(subgoal);
    for (guint i = 0; subgoal_fills_form(subgoal) && i < reader->parameters; i++) {
        Datum *datum = reader->goal->data->pdata[i];
        gboolean available = !holds(reader->spoken, datum) || (signs && datum_is_credential(datum));
        if (available && !holds(subgoal->wanted, datum))
            g_ptr_array_add(subgoal->spare, datum);
    }
}
