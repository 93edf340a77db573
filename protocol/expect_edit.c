#include "protocol/expect_edit.h"

#include "lib/base/error.h"
#include "lib/base/json.h"

GPtrArray *expect_list_sentences(const Expect *expect) {
    GPtrArray *sentences = g_ptr_array_new();
    for (guint i = 0; i < expect->steps->len; i++) {
        ExpectStep *step = expect->steps->pdata[i];
        g_ptr_array_add(sentences, &step->go);
        g_ptr_array_extend(sentences, step->checks, NULL, NULL);
    }
    return sentences;
}

/* The ways in which the file may spell a sentence: in single quotes, in double quotes, as typed. */
enum { SINGLE, DOUBLE, BARE, SPELLINGS };

static GStrv spell(const char *text) {
    GStrv spellings = g_new0(char *, SPELLINGS + 1);
    g_autoptr(GString) doubled = g_string_new(text);
    g_string_replace(doubled, "'", "''", 0);
    g_autoptr(cJSON) string = cJSON_CreateString(text);
    spellings[SINGLE] = g_strconcat("'", doubled->str, "'", NULL);
    spellings[DOUBLE] = json_print(string);
    spellings[BARE] = g_strdup(text);
    return spellings;
}

static const char *find_line(const char *bytes, guint number) {
    for (; number > 1 && *bytes; number--) {
        bytes += strcspn(bytes, "\r\n");
        bytes += g_str_has_prefix(bytes, "\r\n") ? 2 : *bytes != '\0';
    }
    return bytes;
}

static gboolean differs_only_at(const Expect *before, const Expect *after, guint index,
                                const char *text) {
    g_autoptr(GPtrArray) old = expect_list_sentences(before);
    g_autoptr(GPtrArray) new = expect_list_sentences(after);
    for (guint i = 0; old->len == new->len &&i < old->len; i++) {
        const char *wanted = i == index ? text : ((const Sentence *)old->pdata[i])->text;
        if (!g_str_equal(((const Sentence *)new->pdata[i])->text, wanted))
            return FALSE;
    }
    return old->len == new->len;
}

static Expect *splice(const Source *source, const char *at, gsize length, const char *text) {
    g_autoptr(GString) bytes = g_string_new_len(source->bytes, at - source->bytes);
    g_string_append(g_string_append(bytes, text), at + length);
    Source *changed = source_new(source->path, bytes->str, bytes->len, NULL);
    return changed ? expect_parse(changed, NULL) : NULL;
}

Expect *expect_replace(const Expect *expect, guint index, const char *text, GError **error) {
    g_autoptr(GPtrArray) sentences = expect_list_sentences(expect);
    const Sentence *sentence = sentences->pdata[index];
    const char *line = find_line(expect->source->bytes, sentence->mark.line);
    g_auto(GStrv) old = spell(sentence->text);
    g_auto(GStrv) new = spell(text);
    for (guint was = 0; was < SPELLINGS; was++) {
        const char *at = g_strstr_len(line, (gssize)strcspn(line, "\r\n"), old[was]);
        for (guint tried = 0; at && tried < SPELLINGS; tried++) {
            g_autoptr(Expect) changed =
                splice(expect->source, at, strlen(old[was]), new[(was + tried) % SPELLINGS]);
            if (changed && differs_only_at(expect, changed, index, text))
                return g_steal_pointer(&changed);
        }
    }
    rb_fail(error, RB_ERROR_INPUT, "it cannot be replaced where it stands; put it on one line");
    return NULL;
}
