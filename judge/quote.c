#include "judge/quote.h"

#include "lib/base/error.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/language/tokens.h"
#include "lib/language/value.h"
#include "lib/llm/wording.h"

#define MAX_QUOTE_LINES 6
#define MAX_QUOTE_BYTES 1000

char *quote_locate(const char *page, const char *quote, GError **error) {
    g_autofree char *wanted = text_squeeze(quote);
    g_autofree char *flat = g_strdelimit(g_strdup(page), "\n\t", ' ');
    const char *found = *wanted ? strstr(flat, wanted) : NULL;
    if (!found) {
        g_autofree char *brief = text_shorten(wanted, 120);
        rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "its quote is not on the page: \"%s\"", brief);
        return NULL;
    }
    const char *start = page + (found - flat), *end = strchrnul(start + strlen(wanted), '\n');
    while (start > page && start[-1] != '\n')
        start--;
    guint lines = 1;
    for (const char *at = start; at < end; at++)
        lines += *at == '\n';
    if (lines <= MAX_QUOTE_LINES && end - start <= MAX_QUOTE_BYTES)
        return g_strndup(start, (gsize)(end - start));
    rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "its quote is too long to point at anything");
    return NULL;
}

static gboolean shares_a_word(const char *evidence, const Wording *wording) {
    for (guint i = 0; i < wording->words->len; i++)
        if (word_is_in(evidence, wording->words->pdata[i]))
            return TRUE;
    return FALSE;
}

/* Sets `lacking` to a value that the evidence lacks, and `carried` if it has one. */
static gboolean look_for_values(const char *evidence, const GArray *tokens, GHashTable *values,
                                char **lacking, gboolean *carried, GError **error) {
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        if (!token_is_value(token))
            continue;
        g_autoptr(Value) value = value_new(token->text);
        g_autofree char *text = value_resolve(value, values, error);
        if (!text)
            return FALSE;
        g_autofree char *masked = secrets_mask(text);
        if (phrase_is_in(evidence, masked))
            *carried = TRUE;
        else if (!*lacking)
            *lacking = g_steal_pointer(&masked);
    }
    return TRUE;
}

gboolean quote_bears_on(const char *evidence, const char *sentence, GHashTable *values,
                        gboolean proves, GError **error) {
    g_autoptr(GArray) tokens = tokens_read(sentence, error);
    g_autofree char *lacking = NULL;
    gboolean carried = FALSE;
    if (!tokens || !look_for_values(evidence, tokens, values, &lacking, &carried, error))
        return FALSE;
    if (proves && lacking)
        return rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "its quote lacks \"%s\"", lacking);
    g_autoptr(Wording) wording = wording_read(sentence, NULL, NULL);
    return carried || shares_a_word(evidence, wording) ||
           rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "its quote shares nothing with the sentence");
}
