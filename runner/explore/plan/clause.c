#include "runner/explore/plan/clause.h"

#include "lib/base/text.h"
#include "runner/memory/words.h"

/* Not \w, which would run on into Chinese text, where no space stops it. */
#define W "A-Za-z0-9_"
#define QUOTED "\"[^\"]*\"|“[^”]*”|「[^」]*」|`[^`]*`|(?<![" W "])'[^']+'(?![" W "])"
#define BREAK                                                                                                        \
    "(?<stop>[.!?](?=\\s|$)|[。！？]|\\n\\s*\\n|(?:^|\\n)\\s*(?:[-*]|\\d+[.)])\\s)|"                              \
    "[;:,](?=\\s)|[；：，、]|→|->|\\b(?:and|then|but)\\b|然后|并且|并|再|接着|之后|(?<![最然之])" \
    "后(?!台)"
#define PATH "(?<![" W "/])(?:https?:/)?/[" W "{}/#?=&%.~:-]*(?<![.:])"
#define HOLE "[" W "@.-]*(?:\\{[^{}\\s]+\\}(?:[" W "@.-]*[" W "])?)+"
#define IDENTIFIER "(?<![" W "])(?!\\d(?:st|nd|rd)\\b)[" W ".-]*[0-9@](?:[" W "@.-]*[" W "])?"
#define NAME "(?<=[" W ",] )[A-Z][" W "-]*(?: [A-Z][a-z]+)*"
/* "Without a title" is read as `with the title ""`. */
#define BLANK                                                                                      \
    "(?|\\b(?:without an?|with no|with an (?:empty|blank)) (\\w+(?: "                              \
    "(?!and|or)\\w+)?)|不填写?(\\w\\w))"
#define UNSPACED "(?:" QUOTED ")(*SKIP)(*FAIL)|[\\p{Han}\\p{Hiragana}\\p{Katakana}]"
#define TOKEN "(?<quoted>" QUOTED ")|(?<path>" PATH ")|" HOLE "|" IDENTIFIER "|(?<name>" NAME ")"

/* Verbs that are hardly ever nouns, so that "and" before them starts a new clause. */
#define VERBS                                                                                      \
    "create issueforth edit rename make delete clear mark complete tick untick open visit click "  \
    "search filter fill choose save yes cancel verify check reload signin signup signout close "   \
    "sort duplicate restore reopen archive approve reject star subscribe upload pay checkout"

static void add_token(GArray *tokens, TokenKind kind, const char *text) {
    Token token = {kind, g_intern_string(text)};
    g_array_append_val(tokens, token);
}

static void add_words(GArray *tokens, const char *start, gsize length) {
    g_autofree char *text = g_strndup(start, length);
    g_autoptr(Terms) terms = terms_read(text);
    FOR_EACH (const char, term, terms)
        add_token(tokens, TOKEN_TERM, term);
}

static gboolean matched(const GMatchInfo *match, const char *group) {
    g_autofree char *text = g_match_info_fetch_named(match, group);
    return !text_is_empty(text);
}

static GArray *tokens_new(const char *text) {
    g_autoptr(GRegex) pattern = g_regex_new(TOKEN, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    int done = 0;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0, end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        add_words(tokens, text + done, start - done);
        done = end;
        g_autofree char *found = g_match_info_fetch(match, 0);
        g_autofree char *inner = matched(match, "quoted")
                                     ? g_utf8_substring(found, 1, g_utf8_strlen(found, -1) - 1)
                                     : g_strdup(found);
        gboolean is_path = matched(match, "path") || (*found == '`' && *inner == '/');
        add_token(tokens,
                  is_path                  ? TOKEN_PATH
                  : matched(match, "name") ? TOKEN_NAME
                                           : TOKEN_VALUE,
                  inner);
    }
    add_words(tokens, text + done, strlen(text + done));
    return tokens;
}

const char *clause_term(const Clause *clause, int place) {
    if (place < 0 || place >= (int)clause->tokens->len)
        return NULL;
    const Token *token = &g_array_index(clause->tokens, Token, place);
    return token->kind == TOKEN_TERM ? token->text : NULL;
}

/* Chinese puts places, means and objects before the verb. */
static int find_verb_anywhere(const Clause *clause) {
    for (int i = 0; i < (int)clause->tokens->len; i++) {
        const char *next = clause_term(clause, i + 1);
        gboolean describes = term_is(next, ".the") || term_is(clause_term(clause, i - 1), ".the");
        if (term_is(clause_term(clause, i), VERBS) && !describes)
            return i;
    }
    for (int i = 0; i < (int)clause->tokens->len; i++)
        if (term_is(clause_term(clause, i), VERBS " comment"))
            return i;
    return -1;
}

static int find_verb(const Clause *clause, gboolean after_and, gboolean is_first) {
    if (words_match(UNSPACED, clause->text))
        return find_verb_anywhere(clause);
    int place = 0;
    while (term_is(clause_term(clause, place), ".then .try .again"))
        place++;
    const char *word = clause_term(clause, place);
    if (!word)
        return -1;
    if (*word == '.' || term_is(word, "first")) {
        /* "In the settings change…", "A user can add…"; later such sentences only comment. */
        if (!is_first && !term_is(word, ".in .as .with first"))
            return -1;
        for (int i = place + 1; i < (int)clause->tokens->len && !after_and; i++)
            if (term_is(clause_term(clause, i), VERBS) &&
                (term_is(clause_term(clause, i + 1), ".a .the .it") ||
                 term_is(clause_term(clause, i), "signin signup")))
                return i;
        return -1;
    }
    const char *next = clause_term(clause, place + 1);
    gboolean has_object = term_is(next, ".a .the .it all");
    if (clause->continues && term_is(word, "create visit issueforth search complete open fill") &&
        term_is(next, "name title password email text date code address number time path"))
        return -1; /* "…and new password", "…and start date" */
    if (term_is(word, "comment"))
        return !after_and || has_object || place + 1 < (int)clause->tokens->len ? place : -1;
    /* A deed that no rule can do is a part of the goal all the same. */
    g_autoptr(Words) known = words_new(word);
    gboolean is_deed = known->traits & TRAIT_VERB &&
                       !(known->traits & (TRAIT_AFFIRMS | TRAIT_CANCELS)) &&
                       place + 1 < (int)clause->tokens->len;
    return term_is(word, VERBS) || is_deed || has_object || !clause->continues ? place : -1;
}

static void clause_free(Clause *clause) {
    g_free(clause->text);
    g_array_unref(clause->tokens);
    g_free(clause);
}

static Clause *clause_new(const char *text, gboolean continues, gboolean after_and,
                          gboolean is_first) {
    Clause *clause = g_new0(Clause, 1);
    clause->text = text_squeeze(text);
    g_autofree char *spelled =
        g_regex_replace(words_get_regex(BLANK), clause->text, -1, 0, " with the \\1 \"\"", 0, NULL);
    clause->tokens = tokens_new(spelled);
    clause->continues = continues;
    clause->verb = find_verb(clause, after_and, is_first);
    for (int i = 0; i <= MAX(clause->verb, 0); i++)
        clause->forbids |= term_is(clause_term(clause, i), "not");
    return clause;
}

static void clause_join(Clause *clause, const char *joint, const Clause *next) {
    g_autofree char *before = clause->text;
    gboolean is_word = g_ascii_isalpha(*joint);
    clause->text = g_strconcat(before, is_word ? " " : "", joint, (guchar)*joint < 0x80 ? " " : "",
                               next->text, NULL);
    if (next->verb >= 0)
        clause->verb = (int)clause->tokens->len + next->verb;
    else
        add_token(clause->tokens, TOKEN_TERM, ".with");
    g_array_append_vals(clause->tokens, next->tokens->data, next->tokens->len);
}

/* A piece with no verb belongs to its neighbour: "In the settings, change the name and email". */
static void add_piece(GPtrArray *clauses, const char *joint, const char *piece,
                      gboolean continues) {
    Clause *last = continues && clauses->len ? clauses->pdata[clauses->len - 1] : NULL;
    Clause *clause =
        clause_new(piece, last != NULL, strstr(joint, "and") != NULL, clauses->len == 0);
    gboolean stands_alone = !last || clause->forbids || (clause->verb >= 0 && last->verb >= 0);
    if (clause->tokens->len && stands_alone) {
        clause->forbids |= last && last->forbids;
        g_ptr_array_add(clauses, clause);
        return;
    }
    if (clause->tokens->len)
        clause_join(last, joint, clause);
    clause_free(clause);
}

GPtrArray *clauses_split(const char *prose) {
    GPtrArray *clauses = g_ptr_array_new_with_free_func((GDestroyNotify)clause_free);
    g_autoptr(GRegex) pattern = g_regex_new("(?:" QUOTED ")(*SKIP)(*FAIL)|" BREAK, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *joint = g_strdup("");
    gboolean continues = FALSE;
    int done = 0;
    for (g_regex_match(pattern, prose, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0, end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_autofree char *piece = g_strndup(prose + done, start - done);
        add_piece(clauses, joint, piece, continues);
        g_free(joint);
        joint = g_match_info_fetch(match, 0);
        continues = !matched(match, "stop");
        done = end;
    }
    add_piece(clauses, joint, prose + done, continues);
    return clauses;
}

const Token *clause_token(const Clause *clause, int place) {
    return &g_array_index(clause->tokens, Token, place);
}

gboolean clause_says(const Clause *clause, const char *choices) {
    for (int i = 0; i < (int)clause->tokens->len; i++)
        if (term_is(clause_term(clause, i), choices))
            return TRUE;
    return FALSE;
}

int clause_end(const Clause *clause) {
    int end = clause->verb + 1;
    gboolean filters = term_is(clause_term(clause, clause->verb), "filter"); /* "…where it is 3" */
    while (end < (int)clause->tokens->len &&
           (filters || !term_is(clause_term(clause, end), ".aside")))
        end++;
    return end;
}
