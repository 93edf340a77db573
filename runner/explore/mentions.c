#include "runner/explore/mentions.h"

#include "runner/topics/topics.h"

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
static gboolean names_a_value(const Errand *errand, const Clause *clause, int place) {
    const char *before = clause_term(clause, place - 1);
    if (errand->kind == ERRAND_SIGN_IN || errand->kind == ERRAND_SIGN_UP)
        return FALSE;
    if (term_is(before, ".named") || (term_is(before, ".to") && errand->kind == ERRAND_EDIT))
        return TRUE;
    if (term_is(before, ".of"))
        return errand->kind != ERRAND_CREATE;
    return !term_is(preposition_before(clause, place), ".in .to") &&
           (errand->kind != ERRAND_CREATE || !term_is(before, ".a create"));
}

/* Where the clause says a parameter's name, or -1. */
static int find_by_word(const Datum *datum, const Errand *errand, const Clause *clause) {
    if (!datum->label->len || terms_count_foreign(datum->label, errand->words, "") > 0) {
        /* "the group" speaks of group_name. */
        gboolean kind_said = terms_count_foreign(datum->label, errand->words, NAMING) == 0;
        if (!kind_said || terms_count_shared(datum->label, errand->nouns) == 0)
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

static GArray *read_mentions(Reader *reader, Errand *errand, const Clause *clause) {
    GArray *mentions = g_array_new(FALSE, FALSE, sizeof(Mention));
    for (int i = 0; i < clause_end(clause); i++) {
        TokenKind kind = clause_token(clause, i)->kind;
        if (kind != TOKEN_VALUE && (kind != TOKEN_NAME || !names_a_value(errand, clause, i)))
            continue;
        Datum *datum = datum_for_token(reader, clause, i);
        datum->is_object |=
            !preposition_before(clause, i) || term_is(clause_term(clause, i - 1), ".named");
        /* "Add the tasks {a} and {b}" */
        errand->several |= errand->kind == ERRAND_CREATE && i > 1 &&
                           clause_token(clause, i - 2)->kind == TOKEN_VALUE &&
                           term_is(clause_term(clause, i - 1), ".with") &&
                           !preposition_before(clause, i - 2) &&
                           !g_regex_match_simple("\\b(with|using)\\b", clause->text, 0, 0);
        label_from_clause(datum, clause, i, errand->kind == ERRAND_EDIT);
        datum->is_object |= errand->several;
        mention(mentions, (Mention){datum, preposition_before(clause, i), FALSE});
    }
    for (guint i = 0; i < reader->parameters; i++) {
        Datum *datum = reader->goal->data->pdata[i];
        int place = find_by_word(datum, errand, clause);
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

static gboolean is_new_value(const Reader *reader, const Errand *errand, const Mention *one) {
    gboolean spoken = holds(reader->spoken, one->datum);
    switch (errand->kind) {
    case ERRAND_CREATE:
        return !term_is(one->preposition, ".in .to") &&
               !(term_is(one->preposition, ".of") && spoken) && !(spoken && one->by_word);
    case ERRAND_EDIT:
        if (term_is(one->preposition, ".to") || terms_have(one->datum->label, "create"))
            return TRUE;
        if (spoken || term_is(one->preposition, ".of .in") ||
            terms_have(one->datum->label, "before"))
            return FALSE;
        return one->preposition || errand->subject ||
               (one->by_word && !term_is(errand->verb, "rename make") &&
                !terms_have(one->datum->label, "user username"));
    case ERRAND_SEARCH:
        return !term_is(one->preposition, ".in");
    default:
        return errand_fills_form(errand);
    }
}

Datum *errand_main_datum(const Errand *errand) {
    gboolean renames = term_is(errand->verb, "rename") || terms_have(errand->nouns, "title text");
    if (errand->kind == ERRAND_EDIT && renames && errand->wanted->len)
        return errand->wanted->pdata[0];
    if (errand->kind != ERRAND_CREATE && errand->kind != ERRAND_SEARCH)
        return errand->subject;
    for (guint i = 0; i < errand->wanted->len; i++)
        if (terms_have(((Datum *)errand->wanted->pdata[i])->label, "name title username"))
            return errand->wanted->pdata[i];
    return errand->wanted->len ? errand->wanted->pdata[0] : NULL;
}

/* "it", "the issue" and "the first" point back to what an earlier errand made or used. */
static void resolve_reference(const Reader *reader, Errand *errand, const Clause *clause) {
    GPtrArray *errands = reader->goal->errands;
    g_autoptr(GPtrArray) made = g_ptr_array_new();
    for (guint i = 0; errand->ordinal && i < errands->len; i++)
        if (((Errand *)errands->pdata[i])->kind == ERRAND_CREATE)
            g_ptr_array_extend(made, ((Errand *)errands->pdata[i])->wanted, NULL, NULL);
    if (made->len && errand->ordinal <= (int)made->len) {
        errand->subject =
            made->pdata[errand->ordinal < 0 ? (int)made->len - 1 : errand->ordinal - 1];
        errand->ordinal = 0;
        return;
    }
    if (terms_have(errand->words, "all") || term_is(errand->verb, "clear signout") ||
        errand->ordinal)
        return;
    gboolean bare = clause_says(clause, ".it") || errand->nouns->len == 0 ||
                    (errand->kind == ERRAND_EDIT && clause_says(clause, ".the"));
    for (guint i = errands->len; i-- > 0 && !errand->subject;) {
        const Errand *earlier = errands->pdata[i];
        gboolean same_kind =
            terms_count_shared(earlier->nouns, errand->words) > 0 &&
            !(errand->kind == ERRAND_CREATE && terms_count_shared(earlier->nouns, errand->nouns));
        if (!same_kind && (!bare || terms_have(earlier->nouns, "comment")))
            continue;
        if (errand->kind == ERRAND_VISIT &&
            (terms_have(errand->words, "list") ||
             terms_count_foreign(errand->nouns, earlier->nouns, "create")))
            continue;
        errand->subject = errand_main_datum(earlier);
        if (errand->subject && errand->kind == ERRAND_USE)
            terms_add_all(errand->words, earlier->nouns);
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

/* An errand that needs a value and names none takes the next parameter that is free. */
static void take_unnamed(Reader *reader, Errand *errand, const GPtrArray *clauses) {
    gboolean needs_value = errand->kind == ERRAND_CREATE || errand->kind == ERRAND_SEARCH ||
                           (errand->kind == ERRAND_EDIT && !term_is(errand->verb, "make"));
    for (guint i = 0; i < reader->parameters; i++) {
        Datum *datum = reader->goal->data->pdata[i];
        if (!is_free(reader, datum, clauses) || holds(errand->wanted, datum) ||
            datum == errand->subject)
            continue;
        gboolean names_thing =
            terms_count_foreign(datum->label, errand->words, NAMING " before") == 0 &&
            !terms_have(datum->label, "password");
        gboolean acts_on_one = errand->kind == ERRAND_USE || term_is(errand->verb, "rename make") ||
                               (errand->kind == ERRAND_EDIT && errand->wanted->len);
        if (acts_on_one && !errand->subject && names_thing && !errand->ordinal &&
            !terms_have(errand->words, "all") && !term_is(errand->verb, "signout clear click"))
            errand->subject = datum;
        else if (needs_value && (!errand->wanted->len || errand->several) &&
                 (!datum_is_credential(datum) || terms_have(errand->nouns, "user subscribe")))
            g_ptr_array_add(errand->wanted, datum);
    }
}

void errand_take_data(Reader *reader, Errand *errand, const Clause *clause,
                      const GPtrArray *clauses) {
    g_autoptr(GArray) mentions = read_mentions(reader, errand, clause);
    for (guint i = 0; i < mentions->len; i++) {
        const Mention *one = &g_array_index(mentions, Mention, i);
        if (is_new_value(reader, errand, one))
            g_ptr_array_add(errand->wanted, one->datum);
        else if (!errand->subject &&
                 !(errand->kind == ERRAND_CREATE && one->by_word && !one->preposition))
            errand->subject = one->datum;
        else if (!one->by_word)
            g_ptr_array_add(errand->bounds, one->datum);
    }
    if (errand->subject)
        errand->ordinal = 0;
    else if (errand->kind != ERRAND_SIGN_IN && errand->kind != ERRAND_SIGN_UP &&
             errand->kind != ERRAND_FILL)
        resolve_reference(reader, errand, clause);
    take_unnamed(reader, errand, clauses);
    g_ptr_array_extend(reader->spoken, errand->wanted, NULL, NULL);
    if (errand->subject)
        g_ptr_array_add(reader->spoken, errand->subject);
}

void errand_take_spares(const Reader *reader, Errand *errand) {
    gboolean signs = errand->kind == ERRAND_SIGN_IN || errand->kind == ERRAND_SIGN_UP;
    for (guint i = 0; errand_fills_form(errand) && i < reader->parameters; i++) {
        Datum *datum = reader->goal->data->pdata[i];
        gboolean available = !holds(reader->spoken, datum) || (signs && datum_is_credential(datum));
        if (available && !holds(errand->wanted, datum))
            g_ptr_array_add(errand->spare, datum);
    }
}
