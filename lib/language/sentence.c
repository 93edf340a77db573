#include "lib/language/sentence.h"

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/language/clauses.h"
#include "lib/language/grammar.h"
#include "lib/language/match.h"
#include "lib/language/phrases.h"

#include <string.h>

/* The matcher's steps for a sentence, and again for all the tries at a nearer phrasing. */
#define MAX_STEPS 3000000
#define MAX_REPAIRED_TOKENS 6

typedef struct {
    const char *rule;
    gpointer (*build)(Builder *builder, cJSON *facts, const char *text);
    GDestroyNotify free;
} Form;

static gpointer make_check(Builder *builder, cJSON *facts, const char *text) {
    return build_check(builder, facts, text);
}

static gpointer make_free_check(Builder *builder, cJSON *facts, const char *text) {
    Check *check = build_check(builder, facts, text);
    check->has_bare_names = builder->saw_bare_name && check_is_on_page(check);
    return check;
}

static gpointer make_action(Builder *builder, cJSON *facts, const char *text) {
    return build_action(builder, facts, text);
}

static gpointer make_route(Builder *builder, cJSON *facts, const char *text G_GNUC_UNUSED) {
    return build_route(builder, facts);
}

static gpointer make_red_line(Builder *builder, cJSON *facts, const char *text) {
    return build_red_line(builder, facts, text);
}

static gpointer make_target(Builder *builder, cJSON *facts, const char *text G_GNUC_UNUSED) {
    builder->in_action = TRUE;
    return take_target(builder, facts, "target");
}

static gpointer make_anchor(Builder *builder, cJSON *facts, const char *text) {
    Target *target = make_target(builder, facts, text);
    if (builder->saw_loose_name)
        builder_refuse(builder, "it is prose");
    return target;
}

static const Form check_form = {"check", make_check, (GDestroyNotify)check_free};
static const Form free_check_form = {"check", make_free_check, (GDestroyNotify)check_free};
static const Form action_form = {"action", make_action, (GDestroyNotify)action_free};
static const Form route_form = {"route", make_route, (GDestroyNotify)route_free};
static const Form red_line_form = {"red-line", make_red_line, (GDestroyNotify)red_line_free};
static const Form target_form = {"lone-target", make_target, (GDestroyNotify)target_free};
static const Form anchor_form = {"lone-target", make_anchor, (GDestroyNotify)target_free};

/* NULL if no phrasing fits, or, with `refusal` set, if one does but has no one meaning. */
static gpointer read_tokens(const Form *form, const char *text, const GArray *tokens,
                            Effort *effort, const char **refusal) {
    cJSON *facts = match_rule(form->rule, text, tokens, effort);
    if (facts == NULL)
        return NULL;
    g_autoptr(GPtrArray) taken = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    g_ptr_array_add(taken, facts);
    Builder builder = {.taken = taken};
    gpointer built = form->build(&builder, facts, text);
    for (guint i = 0; i < taken->len; i++) {
        if (((cJSON *)taken->pdata[i])->child != NULL)
            builder_refuse(&builder, "it says more than one sentence can hold; split it up");
    }
    *refusal = builder.refusal;
    if (builder.refusal != NULL)
        g_clear_pointer(&built, form->free);
    return built;
}

static gpointer read_quietly(const Form *form, const char *text, Effort *effort) {
    g_autoptr(GArray) tokens = tokens_read(text, NULL);
    const char *refusal = NULL;
    if (tokens == NULL || tokens->len > SENTENCE_MAX_WORDS)
        return NULL;
    return read_tokens(form, text, tokens, effort, &refusal);
}

static gboolean is_understood(const Form *form, const char *text, Effort *effort) {
    gpointer built = read_quietly(form, text, effort);
    form->free(built);
    return built != NULL;
}

static const Token *token_at(const GArray *tokens, guint index) {
    return &g_array_index(tokens, Token, index);
}

static gboolean is_plain(const Token *token) {
    return token->kind == TOKEN_WORD || token->kind == TOKEN_CHARACTER ||
           token->kind == TOKEN_NUMBER;
}

static char *written_between(const char *text, const Token *first, const Token *last) {
    return g_strndup(text + first->start, last->end - first->start);
}

static gboolean is_filler(const char *words, Effort *effort) {
    g_autoptr(GArray) tokens = tokens_read(words, NULL);
    g_autoptr(cJSON) facts = tokens ? match_rule("fillers", words, tokens, effort) : NULL;
    return facts != NULL;
}

/* Says so if the sentence would work with these tokens in quotes, or without them. Advice gets
 * pasted, so only filler is left out: any other word may be what the sentence is there for. */
static char *try_repair(const Form *form, const char *text, const Token *first, const Token *last,
                        gboolean quoting, Effort *effort) {
    g_autofree char *words = written_between(text, first, last);
    /* A check's own words in quotes would fail on a healthy page, or pass as an absence on any. */
    if (quoting ? g_str_equal(form->rule, "check") || form == &red_line_form
                : !is_filler(words, effort))
        return NULL;
    g_autoptr(Value) literal = value_new_literal(words);
    g_autofree char *quoted = value_format(literal, sentence_language(text));
    g_autofree char *joined = g_strdup_printf("%.*s%s%s", (int)first->start, text,
                                              quoting ? quoted : "", text + last->end);
    g_autofree char *repaired = text_squeeze(joined);
    if (!is_understood(form, repaired, effort))
        return NULL;
    return g_strdup_printf("the words \"%s\" are not understood; %s: %s", words,
                           quoting ? "if the page shows just that text, write"
                                   : "they add nothing, so write",
                           repaired);
}

/* The smallest change that makes the sentence work, at the place where reading it stopped. */
static char *find_repair(const Form *form, const char *text, const GArray *tokens, guint stop) {
    Effort effort = {.steps_left = MAX_STEPS};
    for (guint length = 1; length <= MAX_REPAIRED_TOKENS; length++) {
        for (guint tried = 0; tried < 2 * (length + 2) && effort.steps_left > 0; tried++) {
            guint back = tried / 2;
            if (back > stop || stop - back + length > tokens->len)
                continue;
            const Token *first = token_at(tokens, stop - back), *last = first;
            while (last < first + length - 1 && is_plain(last))
                last++;
            char *advice =
                is_plain(last) ? try_repair(form, text, first, last, tried % 2, &effort) : NULL;
            if (advice != NULL)
                return advice;
        }
    }
    return NULL;
}

/* The words outside quotes, which are what tells one phrasing from another. */
static char *skeleton(const char *text) {
    g_autoptr(GArray) tokens = tokens_read(text, NULL);
    GString *words = g_string_new(NULL);
    for (guint i = 0; i < tokens->len && words->len < 200; i++) {
        const Token *token = token_at(tokens, i);
        g_string_append(words, is_plain(token) ? token->folded : "\"");
    }
    return g_string_free(words, FALSE);
}

static char *nearest_example(const Form *form, const char *text) {
    g_autofree char *key = g_strconcat("examples ", form->rule, NULL);
    g_auto(GStrv) examples = g_strsplit(grammar_get_entry(sentence_language(text), key), " | ", -1);
    g_autofree char *wanted = skeleton(text);
    const char *nearest = NULL;
    guint least = G_MAXUINT;
    for (char **example = examples; *example; example++) {
        g_autofree char *offered = skeleton(*example);
        guint distance = text_edit_distance(wanted, offered);
        if (distance < least) {
            least = distance;
            nearest = *example;
        }
    }
    return g_strdup(nearest);
}

static char *explain(const Form *form, const char *text, const GArray *tokens, guint reached) {
    char *repair = find_repair(form, text, tokens, MIN(reached, tokens->len - 1));
    if (repair != NULL)
        return repair;
    /* A check gets its cures or forms from those who show the message. */
    g_autofree char *example =
        g_str_equal(form->rule, "check") ? NULL : nearest_example(form, text);
    g_autofree char *rest =
        reached < tokens->len ? text_shorten(text + token_at(tokens, reached)->start, 60) : NULL;
    return g_strconcat(rest ? "not understood from here on: " : "the sentence stops short",
                       rest ? rest : "", example ? "; the nearest phrasing is like: " : NULL,
                       example, NULL);
}

static GArray *read_within_limits(const char *text, GError **error) {
    if (strnlen(text, SENTENCE_MAX_BYTES + 1) > SENTENCE_MAX_BYTES) {
        rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "a sentence has at most %d bytes; split it up",
                SENTENCE_MAX_BYTES);
        return NULL;
    }
    if (!g_utf8_validate(text, -1, NULL)) {
        rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "the sentence is not UTF-8");
        return NULL;
    }
    g_autoptr(GArray) tokens = tokens_read(text, error);
    if (tokens != NULL && tokens->len == 0)
        rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "the sentence is empty");
    else if (tokens != NULL && tokens->len > SENTENCE_MAX_WORDS)
        rb_fail(error, RB_ERROR_NOT_UNDERSTOOD,
                "a sentence has at most %d words outside quotes; split it up", SENTENCE_MAX_WORDS);
    else
        return g_steal_pointer(&tokens);
    return NULL;
}

static gpointer parse(const Form *form, const char *text, GError **error) {
    g_autoptr(GArray) tokens = read_within_limits(text, error);
    if (tokens == NULL)
        return NULL;
    Effort effort = {.steps_left = MAX_STEPS};
    const char *refusal = NULL;
    gpointer built = read_tokens(form, text, tokens, &effort, &refusal);
    if (built != NULL || error == NULL)
        return built;
    if (effort.steps_left <= 0)
        refusal = "it is too involved; split it up";
    g_autofree char *message = refusal ? g_strconcat("not understood: ", refusal, NULL)
                                       : explain(form, text, tokens, effort.reached);
    rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "%s", message);
    return NULL;
}

Check *check_parse(const char *text, GError **error) {
    return parse(&check_form, text, error);
}

Check *check_parse_freely(const char *text, GError **error) {
    g_autoptr(GError) misread = NULL;
    Check *check = parse(&free_check_form, text, &misread);
    g_autoptr(GArray) tokens = check ? NULL : phrases_read_tokens(text);
    if (tokens == NULL) {
        if (check == NULL)
            g_propagate_error(error, g_steal_pointer(&misread));
        return check;
    }
    Claim claim = {CLAIM_FREE, .value = value_new_literal(misread->message)};
    check = g_new(Check, 1);
    *check = (Check){g_strdup(text), g_ptr_array_new_with_free_func((GDestroyNotify)claim_free)};
    g_ptr_array_add(check->claims, g_memdup2(&claim, sizeof claim));
    return check;
}

gboolean check_may_bind(const char *text) {
    g_autoptr(GArray) tokens = sentence_has_predicate(text) ? tokens_read(text, NULL) : NULL;
    cJSON *facts = tokens ? match_rule("check", text, tokens, &(Effort){MAX_STEPS}) : NULL;
    if (facts == NULL)
        return tokens != NULL;
    g_autoptr(GPtrArray) taken = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    g_ptr_array_add(taken, facts);
    Builder builder = {.taken = taken};
    check_free(build_check(&builder, facts, text));
    /* A phrasing fits and every name is quoted, so the fault is the sentence's own. */
    return builder.saw_bare_name || g_strcmp0(builder.refusal, MISMATCH) == 0;
}

Action *action_parse(const char *text, GError **error) {
    return parse(&action_form, text, error);
}

Target *target_parse(const char *text, GError **error) {
    return parse(&target_form, text, error);
}

Route *route_parse(const char *text, GError **error) {
    return parse(&route_form, text, error);
}

RedLine *red_line_parse(const char *text, GError **error) {
    return parse(&red_line_form, text, error);
}

static gsize separator_length(const char *at, const char *const *separators) {
    for (; *separators; separators++) {
        if (g_str_has_prefix(at, *separators))
            return strlen(*separators);
    }
    return 0;
}

static char *trimmed(const char *start, const char *end) {
    while (start < end && g_unichar_isspace(g_utf8_get_char(start)))
        start = g_utf8_next_char(start);
    while (start < end && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    return g_strndup(start, (gsize)(end - start));
}

static GStrv split_outside_quotes(const char *line, const char *const *separators) {
    GPtrArray *parts = g_ptr_array_new();
    const char *start = line, *at = line;
    while (*at) {
        gsize separator = separator_length(at, separators);
        const char *end = quotation_end(line, at);
        if (separator > 0) {
            g_ptr_array_add(parts, trimmed(start, at));
            start = at += separator;
        } else if (end == NULL && quotation_opens(line, at)) {
            at += strlen(at); /* the part's own parse reports the open quote */
        } else {
            at = end ? end : g_utf8_next_char(at);
        }
    }
    if (*line != '\0')
        g_ptr_array_add(parts, trimmed(start, at));
    g_ptr_array_add(parts, NULL);
    return (GStrv)g_ptr_array_free(parts, FALSE);
}

GStrv actions_split(const char *line) {
    static const char *const arrows[] = {"→", "->", "-->", "=>", "⇒", "⟶", NULL};
    return split_outside_quotes(line, arrows);
}

/* A bare 它 also reads as an element's name. */
static gboolean reads_without_anchor(const char *text, const char *pronoun) {
    g_autoptr(Action) action = action_parse(text, NULL);
    const Value *name = action && action->target ? action->target->name : NULL;
    return action && !(name && g_str_equal(name->pattern, pronoun));
}

/* The action with the anchor in place of its pronoun, or NULL if it has none that stands for it. */
static char *replace_pronoun(const char *text, const char *anchor) {
    Language language = sentence_language(text);
    const char *pronoun = grammar_get_entry(language, "pronoun");
    g_autoptr(GArray) tokens = tokens_read(text, NULL);
    for (guint i = 0; tokens && i < tokens->len; i++) {
        const Token *token = token_at(tokens, i);
        if (!g_str_equal(token->folded, pronoun) || reads_without_anchor(text, pronoun))
            continue;
        g_autoptr(Target) element = target_parse(anchor, NULL);
        g_autofree char *exact = target_format(element, language);
        g_autofree char *bound =
            exact ? g_strdup_printf("%.*s%s%s", (int)token->start, text, exact, text + token->end)
                  : NULL;
        g_autoptr(Action) action = bound ? action_parse(bound, NULL) : NULL;
        if (action)
            return g_steal_pointer(&bound);
    }
    return NULL;
}

char *actions_bind_pronouns(const char *line, const char *anchor) {
    g_auto(GStrv) parts = actions_split(line);
    gboolean changed = FALSE;
    for (char **part = parts; *part; part++) {
        char *bound = replace_pronoun(*part, anchor);
        if (bound) {
            g_free(*part);
            *part = bound;
            changed = TRUE;
        }
    }
    return changed ? g_strjoinv(" → ", parts) : g_strdup(line);
}

GPtrArray *anchors_parse(const char *line) {
    static const char *const commas[] = {",", ";", "，", "；", "、", "→", "->", NULL};
    GPtrArray *targets = g_ptr_array_new_with_free_func((GDestroyNotify)target_free);
    g_auto(GStrv) parts = split_outside_quotes(line, commas);
    for (char **part = parts; *part; part++) {
        Target *target = parse(&anchor_form, *part, NULL);
        if (target != NULL)
            g_ptr_array_add(targets, target);
    }
    return targets;
}

Language sentence_language(const char *text) {
    g_autoptr(GArray) tokens = tokens_read(text, NULL);
    for (guint i = 0; tokens != NULL && i < tokens->len; i++) {
        if (token_at(tokens, i)->kind == TOKEN_CHARACTER)
            return LANGUAGE_CHINESE;
    }
    return LANGUAGE_ENGLISH;
}
