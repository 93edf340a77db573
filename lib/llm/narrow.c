#include "lib/llm/narrow.h"

#include "lib/base/text.h"

#define MAX_LINE_CHARACTERS 240

typedef struct {
    guint index;
    double own, score;
} Line;

static int by_score(const void *a, const void *b) {
    const Line *one = a, *other = b;
    if (one->score != other->score)
        return one->score > other->score ? -1 : 1;
    return one->index < other->index ? -1 : 1;
}

/* A word of the subject is worth less the more lines have it. */
static void add_word(Line *lines, char **folded, guint count, const char *word) {
    guint having = 0;
    for (guint i = 0; i < count; i++)
        having += strstr(folded[i], word) != NULL;
    for (guint i = 0; having && i < count; i++)
        lines[i].own += strstr(folded[i], word) ? 1.0 / having : 0;
}

static Line *rank(char **texts, guint count, const char *subject) {
    Line *lines = g_new0(Line, count);
    g_auto(GStrv) folded = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++)
        folded[i] = text_fold(texts[i]);
    g_autofree char *about = text_fold(subject);
    g_auto(GStrv) words = g_regex_split_simple("\\W+|(\\p{Han})", about, 0, 0);
    for (char **word = words; *word; word++)
        if (strlen(*word) > 2 || g_ascii_isdigit(**word))
            add_word(lines, folded, count, *word);
    for (guint i = 0; i < count; i++) {
        double beside = (i ? lines[i - 1].own : 0) + (i + 1 < count ? lines[i + 1].own : 0);
        lines[i].index = i;
        lines[i].score = lines[i].own + beside / 3;
    }
    qsort(lines, count, sizeof *lines, by_score);
    return lines;
}

char *text_narrow(const char *text, const char *subject, gsize max_bytes, gboolean *narrowed) {
    *narrowed = strlen(text) > max_bytes;
    if (!*narrowed)
        return g_strdup(text);
    g_auto(GStrv) texts = g_strsplit(text, "\n", -1);
    guint count = g_strv_length(texts);
    g_autofree Line *ranked = rank(texts, count, subject);
    g_autofree char **kept = g_new0(char *, count);
    for (gsize i = 0, used = 0; i < count && used < max_bytes; i++) {
        kept[ranked[i].index] = text_shorten(texts[ranked[i].index], MAX_LINE_CHARACTERS);
        used += strlen(kept[ranked[i].index]) + sizeof "\n…";
    }
    GString *result = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        if (kept[i] || !g_str_has_suffix(result->str, "…\n"))
            g_string_append_printf(result, "%s\n", kept[i] ? kept[i] : "…");
        g_free(kept[i]);
    }
    return g_string_free(result, FALSE);
}
