#include "runner/explore/plan/goal.h"

#include "runner/explore/plan/mentions.h"

static Subgoal *subgoal_new(SubgoalKind kind, const char *text) {
    Subgoal *subgoal = g_new0(Subgoal, 1);
    g_autofree char *first = g_utf8_strup(text, *text ? g_utf8_next_char(text) - text : 0);
    char *purpose =
        kind == SUBGOAL_REMEMBER ? NULL : g_strconcat(first, g_utf8_next_char(text), NULL);
    *subgoal = (Subgoal){kind, g_strdup(text), purpose, "", terms_new(NULL), terms_new(NULL)};
    subgoal->wanted = g_ptr_array_new();
    subgoal->spare = g_ptr_array_new();
    subgoal->typed = g_ptr_array_new();
    subgoal->bounds = g_ptr_array_new();
    return subgoal;
}

static void subgoal_free(Subgoal *subgoal) {
    g_free(subgoal->text);
    g_free(subgoal->purpose);
    GPtrArray *lists[] = {subgoal->nouns, subgoal->words, subgoal->wanted,
                          subgoal->spare, subgoal->typed, subgoal->bounds};
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_free(subgoal);
}

gboolean subgoal_fills_form(const Subgoal *subgoal) {
    return subgoal->kind >= SUBGOAL_SIGN_IN && subgoal->kind <= SUBGOAL_FILL;
}

gboolean subgoal_signs(const Subgoal *subgoal) {
    return subgoal->kind == SUBGOAL_SIGN_IN || subgoal->kind == SUBGOAL_SIGN_UP;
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
    /* In the order of SubgoalKind. */
    static const char *const kinds[] = {"open visit",
                                        "search",
                                        "filter",
                                        "sort",
                                        "signin",
                                        "signup",
                                        "create issueforth comment subscribe upload",
                                        "edit rename make",
                                        "fill choose",
                                        "save yes",
                                        "",
                                        "reload"};
    if (term_is(verb, "open make save") &&
        term_is(clause_term(clause, clause->verb + 1), ".a create"))
        return SUBGOAL_CREATE;
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (term_is(verb, kinds[i]))
            return (SubgoalKind)i;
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
    else if (term_is(subgoal->verb, "upload"))
        terms_add_all(subgoal->nouns, subgoal->words);
    else
        read_nouns(subgoal, clause, clause->verb + 1, end);
    if (subgoal->nouns->len == 0 && subgoal->kind != SUBGOAL_CREATE)
        read_nouns(subgoal, clause, 0, clause->verb);
    terms_add_all(subgoal->words, subgoal->nouns);
    subgoal->several = clause_says(clause, ".several");
    subgoal->into = clause_says(clause, ".to");
    subgoal->is_attempt = clause_says(clause, ".try");
}

/* In "Add a note: type the title, tick Pinned and save", the later clauses spell out the first. */
static gboolean merge(Subgoal *last, const Subgoal *subgoal) {
    if (!last || !subgoal_fills_form(last))
        return FALSE;
    gboolean sends = subgoal->kind == SUBGOAL_SUBMIT && last->kind != SUBGOAL_FILL;
    gboolean attaches = term_is(subgoal->verb, "upload") && !subgoal->into &&
                        last->kind >= SUBGOAL_CREATE && last->verb != subgoal->verb;
    gboolean same_edit = subgoal->kind == SUBGOAL_EDIT && last->kind == SUBGOAL_EDIT &&
                         subgoal->subject == last->subject;
    if (subgoal->kind != SUBGOAL_FILL && !same_edit && !sends && !attaches)
        return FALSE;
    last->merged = TRUE;
    last->is_attempt |= subgoal->is_attempt;
    terms_add_all(last->words, subgoal->words);
    FOR_EACH (Datum, datum, subgoal->wanted)
        if (!g_ptr_array_find(last->wanted, datum, NULL))
            g_ptr_array_add(last->wanted, datum);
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
    GPtrArray *subgoals = reader->goal->subgoals;
    Subgoal *last = subgoals->len ? subgoals->pdata[subgoals->len - 1] : NULL;
    /* "It must be refused." */
    if (last && (!verb || term_is(verb, "verify")))
        last->is_attempt |= clause_says(clause, ".try");
    if (term_is(verb, "verify") || clause->forbids)
        return;
    /* What is not understood must not be left out: the rest would then mean something else. */
    gboolean is_hard = (clause_says(clause, "unless") && verb) ||
                       (last && !term_is(verb, "signin signup") && changes_user(clause));
    if (is_hard && !reader->goal->too_hard)
        reader->goal->too_hard =
            g_strdup_printf("`%s` has a condition, a repetition or a change of user, which needs a "
                            "playbook, a model or a person",
                            clause->text);
    if (!verb) {
        reader->goal->unread = g_intern_string(clause->text);
        return;
    }
    Subgoal *subgoal = subgoal_new(kind_of(clause, verb), clause->text);
    subgoal->verb = term_is(verb, "check") ? g_intern_string("tick") : verb;
    read_words(subgoal, clause);
    if (subgoal->kind == SUBGOAL_CREATE && terms_have(subgoal->nouns, "user") &&
        words_match("\\ban? (new )?account", clause->text))
        subgoal->kind = SUBGOAL_SIGN_UP;

    subgoal_take_data(reader, subgoal, clause, clauses);
    if (merge(last, subgoal))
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
            terms_shared(other->nouns, subgoal->words)) {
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
    FOR_EACH (Subgoal, subgoal, goal->subgoals)
        subgoal_take_spares(&reader, subgoal);
    if (goal->subgoals->len)
        ((Subgoal *)goal->subgoals->pdata[goal->subgoals->len - 1])->is_last = !is_step;
    else if (!goal->too_hard)
        goal->too_hard = g_strdup("it names nothing to do; start each part with a verb");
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
    FOR_EACH (Datum, datum, goal->data)
        if (datum_is_credential(datum))
            g_ptr_array_add(subgoal->spare, datum);
    g_ptr_array_insert(goal->subgoals, (int)index, subgoal);
}
