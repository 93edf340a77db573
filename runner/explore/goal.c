#include "runner/explore/goal.h"

#include "runner/explore/clause.h"
#include "runner/topics/topics.h"

#include <string.h>

/* What a thing is known by, rather than what kind of thing it is. */
#define NAMING "name title text username"
#define ORDINALS "first second third last"

/* A datum where a clause speaks of it. */
typedef struct {
    Datum *datum;
    const char *preposition; /* the last one before it, or NULL */
    gboolean by_word;        /* "the given title", rather than {title} or a quotation */
} Mention;

typedef struct {
    Goal *goal;
    GHashTable *values;
    guint parameters;  /* how many of the goal's data are parameters */
    GPtrArray *spoken; /* Datum: those that an earlier errand has taken */
} Reader;

static Errand *errand_new(ErrandKind kind, const char *text) {
    Errand *errand = g_new0(Errand, 1);
    *errand = (Errand){kind,
                       g_strdup(text),
                       "",
                       terms_new(NULL),
                       terms_new(NULL),
                       .wanted = g_ptr_array_new(),
                       .spare = g_ptr_array_new(),
                       .typed = g_ptr_array_new()};
    return errand;
}

static void errand_free(Errand *errand) {
    g_free(errand->text);
    g_ptr_array_unref(errand->nouns);
    g_ptr_array_unref(errand->words);
    g_ptr_array_unref(errand->wanted);
    g_ptr_array_unref(errand->spare);
    g_ptr_array_unref(errand->typed);
    g_free(errand);
}

gboolean errand_fills_form(const Errand *errand) {
    return errand->kind >= ERRAND_SIGN_IN && errand->kind <= ERRAND_FILL;
}

static gboolean holds(GPtrArray *data, const Datum *datum) {
    return g_ptr_array_find(data, datum, NULL);
}

static const Token *token_at(const Clause *clause, int place) {
    return &g_array_index(clause->tokens, Token, place);
}

static gboolean says(const Clause *clause, const char *choices) {
    for (int i = 0; i < (int)clause->tokens->len; i++)
        if (term_is(clause_term(clause, i), choices))
            return TRUE;
    return FALSE;
}

/* "Mark it as read" is to read it. */
static int real_verb(const Clause *clause) {
    int last = (int)clause->tokens->len - 1;
    if (!term_is(clause_term(clause, clause->verb), "mark"))
        return clause->verb;
    for (int i = last; i > clause->verb; i--)
        if (term_is(clause_term(clause, i - 1), ".as .to") && clause_term(clause, i))
            return i;
    return clause_term(clause, last) ? last : clause->verb;
}

static ErrandKind kind_of(const Clause *clause, const char *verb) {
    static const struct {
        const char *verbs;
        ErrandKind kind;
    } kinds[] = {
        {"open visit filter", ERRAND_VISIT},
        {"search", ERRAND_SEARCH},
        {"signin", ERRAND_SIGN_IN},
        {"signup", ERRAND_SIGN_UP},
        {"edit rename make", ERRAND_EDIT},
        {"fill choose", ERRAND_FILL},
        {"save yes", ERRAND_SUBMIT},
        {"reload", ERRAND_RELOAD},
        {"create issueforth comment subscribe", ERRAND_CREATE},
    };
    if (term_is(verb, "open make save") &&
        term_is(clause_term(clause, clause->verb + 1), ".a create"))
        return ERRAND_CREATE;
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (term_is(verb, kinds[i].verbs))
            return kinds[i].kind;
    return ERRAND_USE;
}

static int clause_end(const Clause *clause) {
    int end = clause->verb + 1;
    while (end < (int)clause->tokens->len && !term_is(clause_term(clause, end), ".aside"))
        end++;
    return end;
}

static void read_nouns(Errand *errand, const Clause *clause, int from, int to) {
    for (int i = from; i < to; i++) {
        const char *term = clause_term(clause, i);
        gboolean ends = term_is(term, ".to .as .in .of .with .named") ||
                        token_at(clause, i)->kind == TOKEN_VALUE;
        gboolean leads = i == from && errand->kind == ERRAND_VISIT;
        if (ends && !leads)
            return;
        if (term_is(term, ORDINALS) && !term_is(clause_term(clause, i + 1), "name"))
            errand->ordinal = term_is(term, "last")
                                  ? -1
                                  : 1 + term_is(term, "second") + 2 * term_is(term, "third");
        else if (term && term != errand->verb &&
                 (!term_is(term, "create") || errand->kind == ERRAND_VISIT))
            terms_add(errand->nouns, term);
    }
}

static void read_words(Errand *errand, const Clause *clause) {
    int end = clause_end(clause);
    for (int i = 0; i < end; i++) {
        const Token *token = token_at(clause, i);
        if (token->kind == TOKEN_TERM && i != clause->verb)
            terms_add(errand->words, token->text);
        else if (token->kind == TOKEN_NAME)
            terms_add_text(errand->words, token->text);
        else if (token->kind == TOKEN_PATH)
            errand->path = token->text;
    }
    if (term_is(errand->verb, "comment subscribe"))
        terms_add(errand->nouns, errand->verb);
    else
        read_nouns(errand, clause, clause->verb + 1, end);
    if (errand->nouns->len == 0 && errand->kind != ERRAND_CREATE)
        read_nouns(errand, clause, 0, clause->verb);
    terms_add_all(errand->words, errand->nouns);
    errand->several = says(clause, ".several");
    errand->into = says(clause, ".to");
}

static Datum *datum_for_token(Reader *reader, const Clause *clause, int place) {
    const char *pattern = token_at(clause, place)->text;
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
        TokenKind kind = token_at(clause, i)->kind;
        if (kind != TOKEN_VALUE && (kind != TOKEN_NAME || !names_a_value(errand, clause, i)))
            continue;
        Datum *datum = datum_for_token(reader, clause, i);
        datum->is_object |=
            !preposition_before(clause, i) || term_is(clause_term(clause, i - 1), ".named");
        /* "Add the tasks {a} and {b}" */
        errand->several |= errand->kind == ERRAND_CREATE && i > 1 &&
                           token_at(clause, i - 2)->kind == TOKEN_VALUE &&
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

static Datum *main_datum(const Errand *errand) {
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
    gboolean bare = says(clause, ".it") || errand->nouns->len == 0 ||
                    (errand->kind == ERRAND_EDIT && says(clause, ".the"));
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
        errand->subject = main_datum(earlier);
        if (errand->subject && errand->kind == ERRAND_USE)
            terms_add_all(errand->words, earlier->nouns);
    }
}

static gboolean is_credential(const Datum *datum) {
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
                 (!is_credential(datum) || terms_have(errand->nouns, "user subscribe")))
            g_ptr_array_add(errand->wanted, datum);
    }
}

static void read_data(Reader *reader, Errand *errand, const Clause *clause,
                      const GPtrArray *clauses) {
    g_autoptr(GArray) mentions = read_mentions(reader, errand, clause);
    for (guint i = 0; i < mentions->len; i++) {
        const Mention *one = &g_array_index(mentions, Mention, i);
        if (is_new_value(reader, errand, one))
            g_ptr_array_add(errand->wanted, one->datum);
        else if (!errand->subject &&
                 !(errand->kind == ERRAND_CREATE && one->by_word && !one->preposition))
            errand->subject = one->datum;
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

/* In "Add a note: type the title, tick Pinned and save", the later clauses spell out the first. */
static gboolean merge(Errand *last, const Errand *errand) {
    if (!last || !errand_fills_form(last))
        return FALSE;
    if (errand->kind == ERRAND_SUBMIT && last->kind != ERRAND_FILL) {
        terms_add_all(last->words, errand->words);
        return TRUE;
    }
    gboolean same_edit = errand->kind == ERRAND_EDIT && last->kind == ERRAND_EDIT &&
                         errand->subject == last->subject;
    if (errand->kind != ERRAND_FILL && !same_edit)
        return FALSE;
    last->merged = TRUE;
    terms_add_all(last->words, errand->words);
    for (guint i = 0; i < errand->wanted->len; i++)
        if (!holds(last->wanted, errand->wanted->pdata[i]))
            g_ptr_array_add(last->wanted, errand->wanted->pdata[i]);
    return TRUE;
}

/* "Then, as another user, …" */
static gboolean changes_user(const Clause *clause) {
    int first = 0;
    while (term_is(clause_term(clause, first), ".then"))
        first++;
    return term_is(clause_term(clause, first), ".as") || strstr(clause->text, "身份") ||
           g_regex_match_simple("\\bas (a new|another|a second|a different|the other) \\w+",
                                clause->text, 0, 0);
}

static void read_clause(Reader *reader, const GPtrArray *clauses, guint index) {
    const Clause *clause = clauses->pdata[index];
    const char *verb = clause->verb < 0 ? NULL : clause_term(clause, real_verb(clause));
    if (term_is(verb, "verify") || clause->forbids)
        return;
    /* What is not understood must not be left out: the rest would then mean something else. */
    if (says(clause, "unless") && verb && !reader->goal->too_hard)
        reader->goal->too_hard = g_strdup(clause->text);
    if (reader->goal->errands->len && !term_is(verb, "signin signup") && changes_user(clause) &&
        !reader->goal->too_hard)
        reader->goal->too_hard = g_strdup(clause->text);
    if (!verb)
        return;
    GPtrArray *errands = reader->goal->errands;
    Errand *errand = errand_new(kind_of(clause, verb), clause->text);
    errand->verb = term_is(verb, "check") ? g_intern_string("tick") : verb;
    read_words(errand, clause);
    if (errand->kind == ERRAND_CREATE && terms_have(errand->nouns, "user") &&
        g_regex_match_simple("\\ban? (new )?account", clause->text, G_REGEX_CASELESS, 0))
        errand->kind = ERRAND_SIGN_UP;

    read_data(reader, errand, clause, clauses);
    if (errands->len)
        errand->last_made = main_datum(errands->pdata[errands->len - 1]);
    if (merge(errands->len ? errands->pdata[errands->len - 1] : NULL, errand))
        errand_free(errand);
    else
        g_ptr_array_add(errands, errand);
}

static void share_spares(const Reader *reader, Errand *errand) {
    gboolean signs = errand->kind == ERRAND_SIGN_IN || errand->kind == ERRAND_SIGN_UP;
    for (guint i = 0; errand_fills_form(errand) && i < reader->parameters; i++) {
        Datum *datum = reader->goal->data->pdata[i];
        gboolean available = !holds(reader->spoken, datum) || (signs && is_credential(datum));
        if (available && !holds(errand->wanted, datum))
            g_ptr_array_add(errand->spare, datum);
    }
}

/* A fact is noted right after the errand that made its subject, or first if it says "before". */
static void add_fact(Goal *goal, const IntentItem *fact) {
    Errand *errand = errand_new(ERRAND_REMEMBER, fact->text);
    errand->fact = fact;
    terms_add_text(errand->words, fact->text);
    terms_add_text(errand->words, fact->name);
    guint place = goal->errands->len;
    for (guint i = 0; i < goal->errands->len; i++) {
        const Errand *other = goal->errands->pdata[i];
        gboolean writes = other->kind >= ERRAND_CREATE && other->kind <= ERRAND_USE;
        if (writes && terms_have(errand->words, "before")) {
            place = i;
            break;
        }
        if (other->kind == ERRAND_CREATE && terms_have(errand->words, "address") &&
            terms_count_shared(other->nouns, errand->words)) {
            errand->subject = main_datum(other);
            place = i + 1;
        }
    }
    g_ptr_array_insert(goal->errands, (int)place, errand);
}

Goal *goal_new(const char *prose, gboolean is_step, const Intent *intent, GHashTable *values) {
    Goal *goal = g_new0(Goal, 1);
    goal->errands = g_ptr_array_new_with_free_func((GDestroyNotify)errand_free);
    goal->data = data_from_parameters(intent, values);
    g_autoptr(GPtrArray) spoken = g_ptr_array_new();
    Reader reader = {goal, values, goal->data->len, spoken};
    g_autoptr(GPtrArray) clauses = clauses_split(prose);
    for (guint i = 0; i < clauses->len; i++)
        read_clause(&reader, clauses, i);
    for (guint i = 0; i < goal->errands->len; i++)
        share_spares(&reader, goal->errands->pdata[i]);
    if (goal->errands->len)
        ((Errand *)goal->errands->pdata[goal->errands->len - 1])->is_last = !is_step;
    for (guint i = 0; !is_step && goal->errands->len && i < intent->facts->len; i++)
        add_fact(goal, intent->facts->pdata[i]);
    return goal;
}

void goal_free(Goal *goal) {
    g_ptr_array_unref(goal->errands);
    g_ptr_array_unref(goal->data);
    g_free(goal->too_hard);
    g_free(goal);
}

void goal_insert_sign_in(Goal *goal, guint index) {
    Errand *errand = errand_new(ERRAND_SIGN_IN, "Sign in");
    errand->verb = g_intern_string("signin");
    for (guint i = 0; i < goal->data->len; i++)
        if (is_credential(goal->data->pdata[i]))
            g_ptr_array_add(errand->spare, goal->data->pdata[i]);
    g_ptr_array_insert(goal->errands, (int)index, errand);
}
