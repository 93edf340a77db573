#include "runner/explore/plan/terms.h"

#include "runner/explore/topics/lexicon.h"
#include "runner/memory/words.h"

extern const char explore_terms[];

static gboolean add_stem(const GMatchInfo *match, GString *text, G_GNUC_UNUSED gpointer data) {
    g_autofree char *word = g_match_info_fetch(match, 0), *stem = word_stem(word);
    g_string_append(text, stem);
    return FALSE;
}

/* "Archived" is a state and "Archive" a deed, so such words stay whole, as do the terms' names. */
static char *stem_words(const char *text) {
    const GRegex *words = words_get_regex("(?m)^[.\\w]+:(*SKIP)(*FAIL)|\\b[a-z]++(?<!ed|ing)\\b");
    return g_regex_replace_eval(words, text, -1, 0, 0, add_stem, NULL, NULL);
}

Terms *terms_read(const char *text) {
    static const Lexicon *plain, *stemmed;
    if (!plain) {
        g_autofree char *stems = stem_words(explore_terms);
        plain = lexicon_new(explore_terms);
        stemmed = lexicon_new(stems);
    }
    g_auto(GStrv) words = lexicon_split(text ? text : "");
    g_autofree char *line = g_strjoinv(" ", words), *stem_line = stem_words(line);
    g_auto(GStrv) stems = g_strsplit(stem_line, " ", -1);
    Terms *terms = g_ptr_array_new();
    for (guint i = 0, count = 1; words[i]; i += count) {
        guint stem_count = 1;
        count = 1;
        const char *term = lexicon_match(plain, words + i, &count);
        const char *other = lexicon_match(stemmed, stems + i, &stem_count);
        /* Of all that shares a listed word's stem, only its plural is that word. */
        if (other && (!term || stem_count > count) &&
            g_str_has_suffix(words[i + stem_count - 1], "s")) {
            term = other;
            count = stem_count;
        }
        g_ptr_array_add(terms, (char *)g_intern_string(term ? term : other ? words[i] : stems[i]));
    }
    return terms;
}

Terms *terms_new(const char *text) {
    Terms *terms = g_ptr_array_new();
    terms_add_text(terms, text);
    return terms;
}

Terms *terms_copy(const Terms *terms, const Terms *more) {
    Terms *copy = g_ptr_array_copy((Terms *)terms, NULL, NULL);
    terms_add_all(copy, more);
    return copy;
}

void terms_add_text(Terms *terms, const char *text) {
    g_autoptr(Terms) read = terms_read(text);
    terms_add_all(terms, read);
}

void terms_add(Terms *terms, const char *term) {
    const char *interned = g_intern_string(term);
    if (*term != '.' && !g_ptr_array_find((Terms *)terms, interned, NULL))
        g_ptr_array_add(terms, (char *)interned);
}

void terms_add_all(Terms *terms, const Terms *more) {
    for (guint i = 0; more && i < more->len; i++)
        terms_add(terms, more->pdata[i]);
}

gboolean terms_have(const Terms *terms, const char *choices) {
    FOR_EACH (const char, term, terms)
        if (term_is(term, choices))
            return TRUE;
    return FALSE;
}

guint terms_shared(const Terms *a, const Terms *b) {
    return a->len - terms_beyond(a, b, "");
}

guint terms_beyond(const Terms *terms, const Terms *known, const char *excused) {
    guint count = 0;
    FOR_EACH (const char, term, terms)
        count += !g_ptr_array_find((Terms *)known, term, NULL) && !term_is(term, excused);
    return count;
}
