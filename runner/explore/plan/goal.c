#include "runner/explore/plan/goal.h"

#include "runner/explore/plan/mentions.h"

#include <string.h>

#define ORDINALS "first second third last"

static Subgoal *subgoal_new(SubgoalKind kind, const char *text) {
    Subgoal *subgoal = g_new0(Subgoal, 1);
    *subgoal = (Subgoal){kind,
                         g_strdup(text),
                         "",
                         terms_new(NULL),
                         terms_new(NULL),
                         .wanted = g_ptr_array_new(),
                         .spare = g_ptr_array_new(),
                         .typed = g_ptr_array_new(),
                         .bounds = g_ptr_array_new()};
    return subgoal;
}

static void subgoal_free(Subgoal *subgoal) {
    g_free(subgoal->text);
    g_ptr_array_unref(subgoal->nouns);
    g_ptr_array_unref(subgoal->words);
    g_ptr_array_unref(subgoal->wanted);
    g_ptr_array_unref(subgoal->spare);
    g_ptr_array_unref(subgoal->typed);
    g_ptr_array_unref(subgoal->bounds);
    g_free(subgoal);
}

gboolean subgoal_fills_form(const Subgoal *subgoal) {
    return subgoal->kind >= SUBGOAL_SIGN_IN && subgoal->kind <= SUBGOAL_FILL;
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

static SubgoalKind kind_of(const Clause *clause, const char *verb) {
    static const struct {
        const char *verbs;
        SubgoalKind kind;
    } kinds[] = {
        {"open visit filter", SUBGOAL_VISIT},
        {"search", SUBGOAL_SEARCH},
        {"signin", SUBGOAL_SIGN_IN},
        {"signup", SUBGOAL_SIGN_UP},
        {"edit rename make", SUBGOAL_EDIT},
        {"fill choose", SUBGOAL_FILL},
        {"save yes", SUBGOAL_SUBMIT},
        {"reload", SUBGOAL_RELOAD},
        {"create issueforth comment subscribe", SUBGOAL_CREATE},
    };
    if (term_is(verb, "open make save") &&
        term_is(clause_term(clause, clause->verb + 1), ".a create"))
        return SUBGOAL_CREATE;
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (term_is(verb, kinds[i].verbs))
            return kinds[i].kind;
    return SUBGOAL_USE;
}

static void read_nouns(Subgoal *subgoal, const Clause *clause, int from, int to) {
    for (int i = from; i < to; i++) {
        const char *term = clause_term(clause, i);
        gboolean ends = term_is(term, ".to .as .in .of .with .named") ||
                        clause_token(clause, i)->kind == TOKEN_VALUE;
        gboolean leads = i == from && subgoal->kind == SUBGOAL_VISIT;
        if (ends && !leads)
            return;
        if (term_is(term, ORDINALS) && !term_is(clause_term(clause, i + 1), "name"))
            subgoal->ordinal = term_is(term, "last")
                                   ? -1
                                   : 1 + term_is(term, "second") + 2 * term_is(term, "third");
        else if (term && term != subgoal->verb &&
                 (!term_is(term, "create") || subgoal->kind == SUBGOAL_VISIT))
            terms_add(subgoal->nouns, term);
    }
}

static void read_words(Subgoal *subgoal, const Clause *clause) {
    int end = clause_end(clause);
    for (int i = 0; i < end; i++) {
        const Token *token = clause_token(clause, i);
        if (token->kind == TOKEN_TERM && i != clause->verb)
            terms_add(subgoal->words, token->text);
        else if (token->kind == TOKEN_NAME)
            terms_add_text(subgoal->words, token->text);
        else if (token->kind == TOKEN_PATH)
            subgoal->path = token->text;
    }
    if (term_is(subgoal->verb, "comment subscribe"))
        terms_add(subgoal->nouns, subgoal->verb);
    else
        read_nouns(subgoal, clause, clause->verb + 1, end);
    if (subgoal->nouns->len == 0 && subgoal->kind != SUBGOAL_CREATE)
        read_nouns(subgoal, clause, 0, clause->verb);
    terms_add_all(subgoal->words, subgoal->nouns);
    subgoal->several = clause_says(clause, ".several");
    subgoal->into = clause_says(clause, ".to");
}

/* In "Add a note: type the title, tick Pinned and save", the later clauses spell out the first. */
static gboolean merge(Subgoal *last, const Subgoal *subgoal) {
    if (!last || !subgoal_fills_form(last))
        return FALSE;
    if (subgoal->kind == SUBGOAL_SUBMIT && last->kind != SUBGOAL_FILL) {
        terms_add_all(last->words, subgoal->words);
        return TRUE;
    }
    gboolean same_edit = subgoal->kind == SUBGOAL_EDIT && last->kind == SUBGOAL_EDIT &&
                         subgoal->subject == last->subject;
    if (subgoal->kind != SUBGOAL_FILL && !same_edit)
        return FALSE;
    last->merged = TRUE;
    terms_add_all(last->words, subgoal->words);
    for (guint i = 0; i < subgoal->wanted->len; i++)
        if (!g_ptr_array_find(last->wanted, subgoal->wanted->pdata[i], NULL))
            g_ptr_array_add(last->wanted, subgoal->wanted->pdata[i]);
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
    if (reader->goal->subgoals->len && !term_is(verb, "signin signup") && changes_user(clause) &&
        !reader->goal->too_hard)
        reader->goal->too_hard = g_strdup(clause->text);
    if (!verb)
        return;
    GPtrArray *subgoals = reader->goal->subgoals;
    Subgoal *subgoal = subgoal_new(kind_of(clause, verb), clause->text);
    subgoal->verb = term_is(verb, "check") ? g_intern_string("tick") : verb;
    read_words(subgoal, clause);
    if (subgoal->kind == SUBGOAL_CREATE && terms_have(subgoal->nouns, "user") &&
        g_regex_match_simple("\\ban? (new )?account", clause->text, G_REGEX_CASELESS, 0))
        subgoal->kind = SUBGOAL_SIGN_UP;

    subgoal_take_data(reader, subgoal, clause, clauses);
    if (subgoals->len)
        subgoal->last_made = subgoal_main_datum(subgoals->pdata[subgoals->len - 1]);
    if (merge(subgoals->len ? subgoals->pdata[subgoals->len - 1] : NULL, subgoal))
        subgoal_free(subgoal);
    else
        g_ptr_array_add(subgoals, subgoal);
}

/* A fact is noted right after the subgoal that made its subject, or first if it says "before". */
static void add_fact(Goal *goal, const IntentItem *fact) {
    Subgoal *subgoal = subgoal_new(SUBGOAL_REMEMBER, fact->text);
    subgoal->fact = fact;
    terms_add_text(subgoal->words, fact->text);
    terms_add_text(subgoal->words, fact->name);
    guint place = goal->subgoals->len;
    for (guint i = 0; i < goal->subgoals->len; i++) {
        const Subgoal *other = goal->subgoals->pdata[i];
        gboolean writes = other->kind >= SUBGOAL_CREATE && other->kind <= SUBGOAL_USE;
        if (writes && terms_have(subgoal->words, "before")) {
            place = i;
            break;
        }
        if (other->kind == SUBGOAL_CREATE && terms_have(subgoal->words, "address") &&
            terms_count_shared(other->nouns, subgoal->words)) {
            subgoal->subject = subgoal_main_datum(other);
            place = i + 1;
        }
    }
    g_ptr_array_insert(goal->subgoals, (int)place, subgoal);
}

Goal *goal_new(const char *prose, gboolean is_step, const Intent *intent, GHashTable *values) {
    Goal *goal = g_new0(Goal, 1);
    goal->subgoals = g_ptr_array_new_with_free_func((GDestroyNotify)subgoal_free);
    goal->data = data_from_parameters(intent, values);
    g_autoptr(GPtrArray) spoken = g_ptr_array_new();
    Reader reader = {goal, values, goal->data->len, spoken};
    g_autoptr(GPtrArray) clauses = clauses_split(prose);
    for (guint i = 0; i < clauses->len; i++)
        read_clause(&reader, clauses, i);
    for (guint i = 0; i < goal->subgoals->len; i++)
        subgoal_take_spares(&reader, goal->subgoals->pdata[i]);
    if (goal->subgoals->len)
        ((Subgoal *)goal->subgoals->pdata[goal->subgoals->len - 1])->is_last = !is_step;
    for (guint i = 0; !is_step && goal->subgoals->len && i < intent->facts->len; i++)
        add_fact(goal, intent->facts->pdata[i]);
    return goal;
}

void goal_free(Goal *goal) {
    g_ptr_array_unref(goal->subgoals);
    g_ptr_array_unref(goal->data);
    g_free(goal->too_hard);
    g_free(goal);
}

void goal_insert_sign_in(Goal *goal, guint index) {
    Subgoal *subgoal = subgoal_new(SUBGOAL_SIGN_IN, "Sign in");
    subgoal->verb = g_intern_string("signin");
    for (guint i = 0; i < goal->data->len; i++)
        if (datum_is_credential(goal->data->pdata[i]))
            g_ptr_array_add(subgoal->spare, goal->data->pdata[i]);
    g_ptr_array_insert(goal->subgoals, (int)index, subgoal);
}
