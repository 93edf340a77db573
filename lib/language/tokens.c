#include "lib/language/tokens.h"

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/language/value.h"

#include <string.h>

#define CONTEXT_PREFIX "context."
#define PATTERN_CUE "(\\b(match(es|ing)?|pattern)\\s+|匹配\\s*)$"
#define LONGEST_CUE 24
#define PATTERN_LITERAL "^/(?:\\\\.|\\[(?:\\\\.|[^]\\\\])*+]|[^/\\\\])++/i?(?![A-Za-z0-9/])"

/* Editors curl one end of a pair and not the other, so `stand_in` closes where `close` is absent.
 */
typedef struct {
    gunichar open, close, stand_in;
} Quotes;

static const Quotes quotes[] = {
    {'"', '"', U'”'},   {U'“', U'”', '"'},  {U'”', U'”', U'“'}, {U'„', U'“', U'”'},
    {'\'', '\'', U'’'}, {U'‘', U'’', '\''}, {U'’', U'’', 0},    {U'「', U'」', 0},
    {U'『', U'』', 0},  {U'【', U'】', 0},  {U'《', U'》', 0},  {U'«', U'»', 0},
    {U'＂', U'＂', 0},  {U'＇', U'＇', 0},  {U'｢', U'｣', 0},    {'`', '`', 0},
};

static const Quotes *quotes_opened_by(gunichar c) {
    for (gsize i = 0; i < G_N_ELEMENTS(quotes); i++) {
        if (quotes[i].open == c)
            return &quotes[i];
    }
    return NULL;
}

/* The ASCII twin of a full-width character. */
static gunichar narrow(gunichar c) {
    if (c >= 0xFF01 && c <= 0xFF5E)
        return c - 0xFF01 + '!';
    return c == U'。' ? '.' : c == U'、' ? ',' : c == U'−' ? '-' : c;
}

static gboolean is_one_of(gunichar c, const char *ascii) {
    return c != 0 && c < 0x80 && strchr(ascii, (int)c) != NULL;
}

static gboolean is_blank(gunichar c) {
    return g_unichar_isspace(c) || g_unichar_type(c) == G_UNICODE_FORMAT;
}

static gboolean is_spaced_letter(gunichar c) {
    return g_unichar_isalnum(c) && !text_is_unspaced(c);
}

static gboolean is_apostrophe(gunichar c) {
    return c == '\'' || c == U'’';
}

static gunichar before(const char *text, const char *at) {
    return at == text ? 0 : g_utf8_get_char(g_utf8_prev_char(at));
}

static gunichar after(const char *at) {
    return g_utf8_get_char(g_utf8_next_char(at));
}

/* The apostrophe of `Ada's`, `users'` and `"Ada"'s`. */
static gboolean belongs_to_word(const char *text, const char *at) {
    if (!is_apostrophe(g_utf8_get_char(at)))
        return FALSE;
    gunichar previous = before(text, at);
    gboolean follows_value = previous == '"' || previous == U'”' || previous == '}';
    return is_spaced_letter(previous) || (follows_value && after(at) == 's');
}

static const char *find_closing(const char *opening, gunichar close) {
    gunichar open = g_utf8_get_char(opening);
    guint depth = 0;
    for (const char *at = g_utf8_next_char(opening); *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        gboolean inside_word = is_apostrophe(c) && is_spaced_letter(after(at));
        if (c == '\\' && at[1] != '\0')
            at++;
        else if (c == close && !inside_word && depth-- == 0)
            return g_utf8_next_char(at);
        else if (c == open && open != close && !inside_word)
            depth++;
    }
    return NULL;
}

static const char *pattern_end(const char *text, const char *at) {
    if (*at != '/')
        return NULL;
    gsize look_back = MIN((gsize)(at - text), LONGEST_CUE);
    g_autofree char *lead = g_utf8_make_valid(at - look_back, (gssize)look_back);
    if (!g_regex_match_simple(PATTERN_CUE, lead, G_REGEX_CASELESS, 0))
        return NULL;
    g_autoptr(GRegex) literal = g_regex_new(PATTERN_LITERAL, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int length = 0;
    return g_regex_match(literal, at, 0, &match) && g_match_info_fetch_pos(match, 0, NULL, &length)
               ? at + length
               : NULL;
}

gboolean quotation_opens(const char *text, const char *at) {
    return (quotes_opened_by(g_utf8_get_char(at)) != NULL && !belongs_to_word(text, at)) ||
           pattern_end(text, at) != NULL;
}

const char *quotation_end(const char *text, const char *at) {
    if (*at == '/' || !quotation_opens(text, at))
        return pattern_end(text, at);
    const Quotes *pair = quotes_opened_by(g_utf8_get_char(at));
    const char *end = find_closing(at, pair->close);
    return end != NULL || pair->stand_in == 0 ? end : find_closing(at, pair->stand_in);
}

static char *unquote(const char *start, const char *end) {
    const char *closing = g_utf8_prev_char(end);
    GString *text = g_string_new(NULL);
    for (const char *at = g_utf8_next_char(start); at < closing; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at), next = after(at);
        gboolean escapes = is_one_of(next, "n\\\"") || next == g_utf8_get_char(start) ||
                           next == g_utf8_get_char(closing);
        if (c == '\\' && escapes) {
            c = next == 'n' ? '\n' : next;
            at++;
        }
        g_string_append_unichar(text, c);
    }
    return g_string_free(text, FALSE);
}

static gboolean starts_with_context(const char *at) {
    return g_ascii_strncasecmp(at, CONTEXT_PREFIX, strlen(CONTEXT_PREFIX)) == 0 &&
           (g_unichar_isalpha(g_utf8_get_char(at + strlen(CONTEXT_PREFIX))) ||
            at[strlen(CONTEXT_PREFIX)] == '_');
}

/* Appends context.name as {name}. A name that starts in a spaced script ends with it. */
static const char *read_context_name(const char *at, GString *word) {
    const char *name = at + strlen(CONTEXT_PREFIX);
    gboolean unspaced = text_is_unspaced(g_utf8_get_char(name));
    for (at = name; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        gboolean joins = is_one_of(c, "-.") && is_spaced_letter(after(at));
        if (!(unspaced ? g_unichar_isalnum(c) : is_spaced_letter(c)) && c != '_' && !joins)
            break;
    }
    g_string_append_printf(word, "{%.*s}", (int)(at - name), name);
    return at;
}

/* Cut at its colon, localhost:3000/orders would leave the path 3000/orders. */
static gboolean is_port(const char *at) {
    return at[strspn(at, G_CSET_DIGITS)] == '/';
}

/* Whether the word so far goes on with the character at `at`. */
static gboolean word_goes_on(const GString *word, const char *text, const char *at) {
    gunichar written = g_utf8_get_char(at), c = narrow(written);
    gunichar previous = narrow(before(text, at)), next = narrow(after(at));
    gboolean in_address = strpbrk(word->str, "/?") != NULL;
    if (is_blank(c) || c == U'→' || quotation_opens(text, at))
        return FALSE;
    /* `user001's` is a code and its ending. */
    if (is_apostrophe(c) && !in_address && g_unichar_isdigit(previous) && next == 's')
        return FALSE;
    /* /wiki/首页 is one address, but /orders并查看 is an address and more words. */
    if (text_is_unspaced(c))
        return in_address && (is_one_of(previous, "/=-_#") || !g_str_is_ascii(word->str));
    if (!is_one_of(c, ".,:;!?()="))
        return TRUE;
    if (written != c)
        return written == U'．' && g_unichar_isdigit(next);
    if (in_address && (c == '=' || c == '(' || (c == ')' && strchr(word->str, '('))))
        return TRUE;
    if (next == 0 || is_blank(next) || text_is_unspaced(next) || quotes_opened_by(next))
        return FALSE;
    if (in_address || c == '.' || c == '?')
        return c != ')';
    if (c == ':')
        return next == '/' ||
               (g_unichar_isdigit(next) && (g_unichar_isdigit(previous) || is_port(at + 1)));
    return c == ',' && g_unichar_isdigit(previous) && g_unichar_isdigit(next);
}

static gboolean is_number(const char *word) {
    return strspn(word, "-0123456789.,") == strlen(word) &&
           g_regex_match_simple("^-?([0-9]+|[1-9][0-9]{0,2}(,[0-9]{3})+)(\\.[0-9]+)?$", word, 0, 0);
}

static const char *read_word(const char *text, const char *at, Token *token) {
    GString *word = g_string_new(NULL);
    gboolean named = starts_with_context(at);
    if (named)
        at = read_context_name(at, word);
    while (*at && (word->len == 0 || word_goes_on(word, text, at))) {
        gsize hole = value_hole_length(at);
        gsize whole = g_str_has_prefix(at, "{{") ? 2 : hole;
        named |= hole > 0;
        if (whole > 0)
            g_string_append_len(word, at, (gssize)whole);
        else
            g_string_append_unichar(word, narrow(g_utf8_get_char(at)));
        at = whole > 0 ? at + whole : g_utf8_next_char(at);
    }
    token->kind = named ? TOKEN_NAMED : is_number(word->str) ? TOKEN_NUMBER : TOKEN_WORD;
    token->text = g_string_free(word, FALSE);
    return at;
}

static gboolean is_mark(const char *at) {
    gunichar c = g_utf8_get_char(at);
    gboolean starts_address = g_str_has_prefix(at, "./") || g_str_has_prefix(at, "../") ||
                              (c == '?' && g_ascii_isalpha(at[1]));
    return !starts_address && (is_one_of(narrow(c), ".,:;!?()=<>") || c == U'→');
}

/* Returns the token's end, or NULL at a quote that is never closed. */
static const char *read_token(const char *text, const char *at, Token *token) {
    gunichar c = g_utf8_get_char(at);
    if (quotation_opens(text, at)) {
        const char *end = quotation_end(text, at);
        token->kind = c == '/' ? TOKEN_PATTERN : TOKEN_QUOTED;
        token->text = !end ? NULL : c == '/' ? g_strndup(at, (gsize)(end - at)) : unquote(at, end);
        return end;
    }
    if (!is_mark(at) && !text_is_unspaced(c))
        return read_word(text, at, token);
    token->kind = is_mark(at) ? TOKEN_MARK : TOKEN_CHARACTER;
    token->text = g_malloc0(8);
    g_unichar_to_utf8(narrow(c), token->text);
    return g_utf8_next_char(at);
}

static void token_clear(gpointer data) {
    Token *token = data;
    g_free(token->text);
    g_free(token->folded);
}

GArray *tokens_read(const char *text, GError **error) {
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    g_array_set_clear_func(tokens, token_clear);
    for (const char *at = text; *at;) {
        if (is_blank(g_utf8_get_char(at))) {
            at = g_utf8_next_char(at);
            continue;
        }
        Token token = {.start = (gsize)(at - text)};
        const char *end = read_token(text, at, &token);
        if (end == NULL) {
            g_autofree char *rest = text_shorten(at, 40);
            rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "this quote is never closed: %s", rest);
            return NULL;
        }
        token.end = (gsize)(end - text);
        token.folded = token.kind == TOKEN_QUOTED ? g_strdup("") : text_fold(token.text);
        g_array_append_val(tokens, token);
        at = end;
    }
    return g_steal_pointer(&tokens);
}

void tokens_split_possessives(const char *text, GArray *tokens) {
    for (guint i = 0; i < tokens->len; i++) {
        Token *word = &g_array_index(tokens, Token, i);
        if (word->kind != TOKEN_WORD || strlen(word->folded) <= 2 ||
            !g_str_has_suffix(word->folded, "'s"))
            continue;
        gsize cut = (gsize)(g_utf8_offset_to_pointer(text + word->end, -2) - text);
        Token ending = {TOKEN_WORD, cut, word->end, g_strdup("'s"), g_strdup("'s")};
        *g_utf8_offset_to_pointer(word->text + strlen(word->text), -2) = '\0';
        word->folded[strlen(word->folded) - 2] = '\0';
        word->end = cut;
        g_array_insert_val(tokens, ++i, ending);
    }
}

gboolean token_is_address(const Token *token) {
    const char *text = token->text;
    if (token->kind == TOKEN_MARK)
        return FALSE;
    if (*text == '/' || *text == '?' || strstr(text, "://") != NULL)
        return TRUE;
    return strchr(text, ' ') == NULL && (value_hole_length(text) > 0 || strchr(text, '/') != NULL ||
                                         strstr(text, ".htm") != NULL);
}
