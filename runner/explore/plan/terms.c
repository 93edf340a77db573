#include "runner/explore/plan/terms.h"

#include "runner/explore/topics/lexicon.h"

#include <string.h>

extern const char explore_terms[];

static const Lexicon *lexicon(void) {
    static const Lexicon *parsed;
    if (!parsed)
        parsed = lexicon_new(explore_terms);
    return parsed;
}

static char *singular(const char *word) {
    gsize length = strlen(word);
    if (length > 4 && g_str_has_suffix(word, "ies"))
        return g_strdup_printf("%.*sy", (int)length - 3, word);
    if (g_regex_match_simple("(ss|x|ch|sh)es$", word, 0, 0))
        return g_strndup(word, length - 2);
    gboolean plural = length > 3 && word[length - 1] == 's' && !strchr("su", word[length - 2]);
    return g_strndup(word, length - (plural ? 1 : 0));
}

Terms *terms_read(const char *text) {
    g_auto(GStrv) words = lexicon_split(text ? text : "");
    g_auto(GStrv) singulars = g_strdupv(words);
    for (char **word = singulars; *word; word++) {
        if (!g_str_has_suffix(*word, "s"))
            continue;
        g_autofree char *plural = *word;
        *word = singular(plural);
    }
    Terms *terms = g_ptr_array_new();
    for (guint i = 0, count = 1; words[i]; i += count) {
        guint singular_count = 0;
        count = 1;
        const char *term = lexicon_match(lexicon(), words + i, &count);
        const char *other = lexicon_match(lexicon(), singulars + i, &singular_count);
        if (other && (!term || singular_count > count)) {
            term = other;
            count = singular_count;
        }
        g_ptr_array_add(terms, (char *)g_intern_string(term ? term : singulars[i]));
    }
    return terms;
}

Terms *terms_new(const char *text) {
    Terms *terms = g_ptr_array_new();
    terms_add_text(terms, text);
    return terms;
}

void terms_add_text(Terms *terms, const char *text) {
    g_autoptr(Terms) read = terms_read(text);
    terms_add_all(terms, read);
}

static gboolean holds(const Terms *terms, const char *interned) {
    return g_ptr_array_find((GPtrArray *)terms, interned, NULL);
}

void terms_add(Terms *terms, const char *term) {
    const char *interned = g_intern_string(term);
    if (!term_is_grammar(term) && !holds(terms, interned))
        g_ptr_array_add(terms, (char *)interned);
}

void terms_add_all(Terms *terms, const Terms *more) {
    for (guint i = 0; i < more->len; i++)
        terms_add(terms, more->pdata[i]);
}

gboolean term_is_grammar(const char *term) {
    return *term == '.';
}

gboolean term_is(const char *term, const char *choices) {
    if (!term || !*term)
        return FALSE;
    gsize length = strlen(term);
    for (const char *at = choices; (at = strstr(at, term)); at++)
        if ((at == choices || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return TRUE;
    return FALSE;
}

gboolean terms_have(const Terms *terms, const char *choices) {
    for (guint i = 0; i < terms->len; i++)
        if (term_is(terms->pdata[i], choices))
            return TRUE;
    return FALSE;
}

guint terms_count_shared(const Terms *a, const Terms *b) {
    return a->len - terms_count_foreign(a, b, "");
}

guint terms_count_foreign(const Terms *terms, const Terms *known, const char *excused) {
    guint count = 0;
    for (guint i = 0; i < terms->len; i++)
        count += !holds(known, terms->pdata[i]) && !term_is(terms->pdata[i], excused);
    return count;
}
