#include "lib/llm/wording.h"

#include "lib/base/json.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/language/value.h"

/* A letter or digit of a script that sets its words apart. */
#define LETTER "[^\\W\\p{Han}\\p{Hiragana}\\p{Katakana}]"
#define WORD_EDGE "(?:(?<!" LETTER ")|(?!" LETTER "))"

extern const char prose_cues[];

typedef struct {
    GStrv names;
    GRegex *words;
} Cue;

static const GArray *get_cues(void) {
    static GArray *cues;
    if (cues)
        return cues;
    cues = g_array_new(FALSE, FALSE, sizeof(Cue));
    g_auto(GStrv) lines = g_strsplit(prose_cues, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (**line == '#' || **line == '\0')
            continue;
        g_auto(GStrv) sides = g_strsplit(*line, "=", 2);
        g_autofree char *pattern = g_strconcat(WORD_EDGE "(?<!\\w-)(?:", g_strstrip(sides[1]),
                                               ")(?![-']\\w)" WORD_EDGE, NULL);
        Cue cue = {g_strsplit(g_strstrip(sides[0]), " ", -1), g_regex_new(pattern, 0, 0, NULL)};
        g_array_append_val(cues, cue);
    }
    return cues;
}

static GRegex *phrase_regex(const char *phrase) {
    g_autofree char *folded = text_fold(phrase);
    g_autofree char *escaped = g_regex_escape_string(folded, -1);
    g_autofree char *pattern = g_strconcat(WORD_EDGE "(?!(?<=\\d[.,]|(?<!\\w)-)\\d)", escaped,
                                           "(?!(?<=\\d)[.,]\\d)" WORD_EDGE, NULL);
    return *folded ? g_regex_new(pattern, 0, 0, NULL) : NULL;
}

gboolean phrase_is_in(const char *text, const char *phrase) {
    g_autoptr(GRegex) regex = phrase_regex(phrase);
    g_autofree char *folded = text_fold(text);
    return regex && g_regex_match(regex, folded, 0, NULL);
}

gboolean word_is_in(const char *text, const char *word) {
    if (phrase_is_in(text, word))
        return TRUE;
    g_autofree char *plural = g_strconcat(word, "s", NULL);
    g_autofree char *singular = g_strndup(word, strlen(word) - g_str_has_suffix(word, "s"));
    return phrase_is_in(text, plural) || phrase_is_in(text, singular);
}

gboolean token_is_value(const Token *token) {
    if (token->kind == TOKEN_WORD)
        return strpbrk(token->text, "0123456789/@") != NULL;
    return token->kind != TOKEN_MARK && token->kind != TOKEN_CHARACTER;
}

/* The sentence with "_" for each value. */
static char *take_values(const GArray *tokens, GPtrArray *values) {
    GString *plain = g_string_new(NULL);
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        if (i == 0 || token->kind != TOKEN_CHARACTER || token[-1].kind != TOKEN_CHARACTER)
            g_string_append_c(plain, ' ');
        g_string_append(plain, token_is_value(token) ? "_" : token->folded);
        if (!token_is_value(token))
            continue;
        g_autoptr(GString) value = g_string_new(token->text);
        if (token->kind == TOKEN_NUMBER)
            g_string_replace(value, ",", "", 0);
        g_ptr_array_add(values, text_fold(value->str));
    }
    return g_string_free(g_string_append_c(plain, ' '), FALSE);
}

typedef struct {
    Wording *wording;
    const Cue *cue;
} Taking;

static gboolean take_cue(G_GNUC_UNUSED const GMatchInfo *match, GString *out, gpointer data) {
    const Taking *taking = data;
    for (char **name = taking->cue->names; *name; name++)
        g_ptr_array_add(g_ascii_isdigit(**name) ? taking->wording->numerals : taking->wording->cues,
                        *name);
    g_string_append_c(out, ' ');
    return FALSE;
}

static void replace(char **text, char *with) {
    g_free(*text);
    *text = with;
}

Wording *wording_read(const char *sentence, const GPtrArray *taken, GError **error) {
    g_autoptr(GArray) tokens = tokens_read(sentence, error);
    if (!tokens)
        return NULL;
    Wording *wording = g_new0(Wording, 1);
    wording->values = g_ptr_array_new_with_free_func(g_free);
    wording->words = g_ptr_array_new_with_free_func(g_free);
    wording->numerals = g_ptr_array_new();
    wording->cues = g_ptr_array_new();
    wording->plain = take_values(tokens, wording->values);

    g_autofree char *rest = g_strdup(wording->plain);
    for (guint i = 0; taken && i < taken->len; i++) {
        g_autoptr(GRegex) phrase = phrase_regex(taken->pdata[i]);
        if (phrase)
            replace(&rest, g_regex_replace_literal(phrase, rest, -1, 0, " _ ", 0, NULL));
    }
    const GArray *cues = get_cues();
    for (guint i = 0; i < cues->len; i++) {
        Taking taking = {wording, &g_array_index(cues, Cue, i)};
        replace(&rest,
                g_regex_replace_eval(taking.cue->words, rest, -1, 0, 0, take_cue, &taking, NULL));
    }
    g_auto(GStrv) words = g_strsplit(rest, " ", -1);
    for (char **word = words; *word; word++)
        if (**word && !g_str_equal(*word, "_"))
            g_ptr_array_add(wording->words, g_strdup(*word));
    return wording;
}

void wording_free(Wording *wording) {
    g_ptr_array_unref(wording->values);
    g_ptr_array_unref(wording->numerals);
    g_ptr_array_unref(wording->cues);
    g_ptr_array_unref(wording->words);
    g_free(wording->plain);
    g_free(wording);
}

guint wording_count_cue(const Wording *wording, const char *cue) {
    guint count = 0;
    for (guint i = 0; i < wording->cues->len; i++)
        count += g_str_equal(wording->cues->pdata[i], cue);
    return count;
}

char *sentence_fill(const char *sentence, GHashTable *values, GError **error) {
    g_autoptr(GArray) tokens = tokens_read(sentence, error);
    if (!tokens)
        return NULL;
    g_autoptr(GString) filled = g_string_new(NULL);
    gsize copied = 0;
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        if (!token_is_value(token) || !strchr(token->text, '{'))
            continue;
        g_autoptr(Value) value = value_new(token->text);
        g_autofree char *text = value_resolve(value, values, error);
        if (!text)
            return NULL;
        g_autofree char *masked = secrets_mask(text);
        g_autoptr(cJSON) string = cJSON_CreateString(masked);
        g_autofree char *quoted = json_print(string);
        g_string_append_len(filled, sentence + copied, (gssize)(token->start - copied));
        g_string_append(filled, quoted);
        copied = token->end;
    }
    return g_strconcat(filled->str, sentence + copied, NULL);
}
