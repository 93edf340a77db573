#include "runner/explore/plan/mentions.h"

#include "runner/explore/topics/topics.h"

#include <string.h>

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
    for (guint i = 0; i < data->len; i++) {
        Datum *datum = data->pdata[i];
        if (g_str_equal(datum->value->pattern, pattern) || g_str_equal(datum->text, pattern) ||
            g_strcmp0(datum->name, pattern) == 0)
            return datum;
    }
    Datum *datum = datum_new(NULL, pattern, reader->values);
    if (value_hole_length(pattern) == strlen(pattern))
        terms_add_text(datum->label, pattern);
    g_ptr_array_add(data, datum);
    return datum;
}

/* The words just before a written value name it: `the title "Milk"`, `set the price to 3`. */
static void label_from_clause(Datum *datum, const Clause *clause, int place, gboolean is_edit) {
    if (datum->name && !is_edit)
        return;
    int at = place - 1;
    if (term_is(clause_term(clause, at), ".named") || datum->name)
        terms_add_text(datum->label, datum->name ? NULL : "name");
    gboolean assigned = term_is(clause_term(clause, at), ".to .fluff");
    if (datum->name && !assigned)
        return;
    at -= assigned;
    /* In `the price of "Tea" to 3`, the label comes before the owner. */
    for (int i = at; assigned && i > clause->verb && !term_is(clause_term(clause, i), ".with"); i--)
        if (term_is(clause_term(clause, i), ".of"))
            at = i - 1;
    g_autoptr(GString) label = g_string_new(NULL);
    for (const char *term;
         at != clause->verb && (term = clause_term(clause, at)) && !term_is_grammar(term); at--) {
        terms_add(datum->label, term);
        g_string_prepend(g_string_prepend_c(label, ' '), term);
    }
    if (!datum->topic)
        datum->topic = name_topic(label->str);
}

static const char *preposition_before(const Clause *clause, int place) {
    for (int i = place - 1; i >= 0 && i != clause->verb; i--)
        if (term_is(clause_term(clause, i), ".to .as .in .of .with"))
            return clause_term(clause, i);
    return NULL;
}

static void mention(GArray *mentions, Mention added) {
    for (guint i = 0; i < mentions->len; i++)
        if (g_array_index(mentions, Mention, i).datum == added.datum)
            return;
    g_array_append_val(mentions, added);
}

/* A capitalised word is a value only where one is expected: "the group Editors", "to Ada". */
static gboolean names_a_value(const Subgoal *subgoal, const Clause *clause, int place) {
    const char *before = clause_term(clause, place - 1);
    if (subgoal->kind == SUBGOAL_SIGN_IN || subgoal->kind == SUBGOAL_SIGN_UP)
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
    if (!datum->label->len || terms_count_foreign(datum->label, subgoal->words, "") > 0) {
        /* "the group" speaks of group_name. */
        gboolean kind_said = terms_count_foreign(datum->label, subgoal->words, NAMING) == 0;
        if (!kind_said || terms_count_shared(datum->label, subgoal->nouns) == 0)
            return -1;
    }
    for (int i = clause_end(clause) - 1; i >= 0; i--)
        if (clause_term(clause, i) && terms_have(datum->label, clause_term(clause, i)))
            return i;
    return -1;
}

static gboolean covered_by_longer(const GArray *mentions, const Datum *datum) {
    for (guint i = 0; i < mentions->len; i++) {
        const Datum *other = g_array_index(mentions, Mention, i).datum;
        if (other != datum && terms_count_foreign(datum->label, other->label, "") == 0 &&
            (other->label->len > datum->label->len || !g_array_index(mentions, Mention, i).by_word))
            return TRUE;
    }
    return FALSE;
}

static GArray *read_mentions(Reader *reader, Subgoal *subgoal, const Clause *clause) {
    GArray *mentions = g_array_new(FALSE, FALSE, sizeof(Mention));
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
        label_from_clause(datum, clause, i, subgoal->kind == SUBGOAL_EDIT);
        datum->is_object |= subgoal->several;
        mention(mentions, (Mention){datum, preposition_before(clause, i), FALSE});
    }
    for (guint i = 0; i < reader->parameters; i++) {
        Datum *datum = reader->goal->data->pdata[i];
        int place = find_by_word(datum, subgoal, clause);
        if (place >= 0)
            mention(mentions, (Mention){datum, preposition_before(clause, place), TRUE});
    }
    for (guint i = mentions->len; i-- > 0;) {
        const Mention *one = &g_array_index(mentions, Mention, i);
        if (one->by_word && covered_by_longer(mentions, one->datum))
            g_array_remove_index(mentions, i);
    }
    return mentions;
}

static gboolean is_new_value(const Reader *reader, const Subgoal *subgoal, const Mention *one) {
    gboolean spoken = holds(reader->spoken, one->datum);
    switch (subgoal->kind) {
    case SUBGOAL_CREATE:
        return !term_is(one->preposition, ".in .to") &&
               !(term_is(one->preposition, ".of") && spoken) && !(spoken && one->by_word);
    case SUBGOAL_EDIT:
        if (term_is(one->preposition, ".to") || terms_have(one->datum->label, "create"))
            return TRUE;
        if (spoken || term_is(one->preposition, ".of .in") ||
            terms_have(one->datum->label, "before"))
            return FALSE;
        return one->preposition || subgoal->subject ||
               (one->by_word && !term_is(subgoal->verb, "rename make") &&
                !terms_have(one->datum->label, "user username"));
    case SUBGOAL_SEARCH:
        return !term_is(one->preposition, ".in");
    default:
        return subgoal_fills_form(subgoal);
    }
}

Datum *subgoal_main_datum(const Subgoal *subgoal) {
    gboolean renames = term_is(subgoal->verb, "rename") || terms_have(subgoal->nouns, "title text");
    if (subgoal->kind == SUBGOAL_EDIT && renames && subgoal->wanted->len)
        return subgoal->wanted->pdata[0];
    if (subgoal->kind != SUBGOAL_CREATE && subgoal->kind != SUBGOAL_SEARCH)
        return subgoal->subject;
    for (guint i = 0; i < subgoal->wanted->len; i++)
        if (terms_have(((Datum *)subgoal->wanted->pdata[i])->label, "name title username"))
            return subgoal->wanted->pdata[i];
    return subgoal->wanted->len ? subgoal->wanted->pdata[0] : NULL;
}

/* "it", "the issue" and "the first" point back to what an earlier subgoal made or used. */
static void resolve_reference(const Reader *reader, Subgoal *subgoal, const Clause *clause) {
    GPtrArray *subgoals = reader->goal->subgoals;
    g_autoptr(GPtrArray) made = g_ptr_array_new();
    for (guint i = 0; subgoal->ordinal && i < subgoals->len; i++)
        if (((Subgoal *)subgoals->pdata[i])->kind == SUBGOAL_CREATE)
            g_ptr_array_extend(made, ((Subgoal *)subgoals->pdata[i])->wanted, NULL, NULL);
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
        gboolean same_kind = terms_count_shared(earlier->nouns, subgoal->words) > 0 &&
                             !(subgoal->kind == SUBGOAL_CREATE &&
                               terms_count_shared(earlier->nouns, subgoal->nouns));
        if (!same_kind && (!bare || terms_have(earlier->nouns, "comment")))
            continue;
        if (subgoal->kind == SUBGOAL_VISIT &&
            (terms_have(subgoal->words, "list") ||
             terms_count_foreign(subgoal->nouns, earlier->nouns, "create")))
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
    for (guint i = 0; i < clauses->len; i++)
        if (strstr(((Clause *)clauses->pdata[i])->text, hole))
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
        gboolean names_thing =
            terms_count_foreign(datum->label, subgoal->words, NAMING " before") == 0 &&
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

void subgoal_take_data(Reader *reader, Subgoal *subgoal, const Clause *clause,
                       const GPtrArray *clauses) {
    g_autoptr(GArray) mentions = read_mentions(reader, subgoal, clause);
    for (guint i = 0; i < mentions->len; i++) {
        const Mention *one = &g_array_index(mentions, Mention, i);
        if (is_new_value(reader, subgoal, one))
            g_ptr_array_add(subgoal->wanted, one->datum);
        else if (!subgoal->subject &&
                 !(subgoal->kind == SUBGOAL_CREATE && one->by_word && !one->preposition))
            subgoal->subject = one->datum;
        else if (!one->by_word)
            g_ptr_array_add(subgoal->bounds, one->datum);
    }
    if (subgoal->subject)
        subgoal->ordinal = 0;
    else if (subgoal->kind != SUBGOAL_SIGN_IN && subgoal->kind != SUBGOAL_SIGN_UP &&
             subgoal->kind != SUBGOAL_FILL)
        resolve_reference(reader, subgoal, clause);
    take_unnamed(reader, subgoal, clauses);
    g_ptr_array_extend(reader->spoken, subgoal->wanted, NULL, NULL);
    if (subgoal->subject)
        g_ptr_array_add(reader->spoken, subgoal->subject);
}

void subgoal_take_spares(const Reader *reader, Subgoal *subgoal) {
    gboolean signs = subgoal->kind == SUBGOAL_SIGN_IN || subgoal->kind == SUBGOAL_SIGN_UP;
    for (guint i = 0; subgoal_fills_form(subgoal) && i < reader->parameters; i++) {
        Datum *datum = reader->goal->data->pdata[i];
        gboolean available = !holds(reader->spoken, datum) || (signs && datum_is_credential(datum));
        if (available && !holds(subgoal->wanted, datum))
            g_ptr_array_add(subgoal->spare, datum);
    }
}
