#include "runner/explore/goal.h"

#include "runner/explore/mentions.h"

#include <string.h>

#define ORDINALS "first second third last"

static Errand *errand_new(ErrandKind kind, const char *text) {
    Errand *errand = g_new0(Errand, 1);
    *errand = (Errand){kind,
                       g_strdup(text),
                       "",
                       terms_new(NULL),
                       terms_new(NULL),
                       .wanted = g_ptr_array_new(),
                       .spare = g_ptr_array_new(),
                       .typed = g_ptr_array_new(),
                       .bounds = g_ptr_array_new()};
    return errand;
}

static void errand_free(Errand *errand) {
    g_free(errand->text);
    g_ptr_array_unref(errand->nouns);
    g_ptr_array_unref(errand->words);
    g_ptr_array_unref(errand->wanted);
    g_ptr_array_unref(errand->spare);
    g_ptr_array_unref(errand->typed);
    g_ptr_array_unref(errand->bounds);
    g_free(errand);
}

gboolean errand_fills_form(const Errand *errand) {
    return errand->kind >= ERRAND_SIGN_IN && errand->kind <= ERRAND_FILL;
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

static void read_nouns(Errand *errand, const Clause *clause, int from, int to) {
    for (int i = from; i < to; i++) {
        const char *term = clause_term(clause, i);
        gboolean ends = term_is(term, ".to .as .in .of .with .named") ||
                        clause_token(clause, i)->kind == TOKEN_VALUE;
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
        const Token *token = clause_token(clause, i);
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
    errand->several = clause_says(clause, ".several");
    errand->into = clause_says(clause, ".to");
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
        if (!g_ptr_array_find(last->wanted, errand->wanted->pdata[i], NULL))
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
    if (clause_says(clause, "unless") && verb && !reader->goal->too_hard)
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

    errand_take_data(reader, errand, clause, clauses);
    if (errands->len)
        errand->last_made = errand_main_datum(errands->pdata[errands->len - 1]);
    if (merge(errands->len ? errands->pdata[errands->len - 1] : NULL, errand))
        errand_free(errand);
    else
        g_ptr_array_add(errands, errand);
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
            errand->subject = errand_main_datum(other);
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
        errand_take_spares(&reader, goal->errands->pdata[i]);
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
        if (datum_is_credential(goal->data->pdata[i]))
            g_ptr_array_add(errand->spare, goal->data->pdata[i]);
    g_ptr_array_insert(goal->errands, (int)index, errand);
}
