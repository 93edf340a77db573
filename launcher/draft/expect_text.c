#include "launcher/draft/expect_text.h"

#include "lib/base/text.h"

Expect *expect_text_read(const char *text, GError **error) {
    Source *source = source_new("expect.yaml", text, strlen(text), error);
    return source ? expect_parse(source, error) : NULL;
}

static gboolean stands_as_typed(const char *sentence) {
    g_autofree char *text = g_strdup_printf(
        "goal: %s\nsteps:\n  - go: %s\n    check:\n      - %s\n", sentence, sentence, sentence);
    g_autoptr(Expect) expect = strpbrk(sentence, "\r\n") ? NULL : expect_text_read(text, NULL);
    const ExpectStep *step = expect ? expect->steps->pdata[0] : NULL;
    return step && g_strcmp0(expect->goal, sentence) == 0 && g_str_equal(step->go.text, sentence) &&
           g_str_equal(((const Sentence *)step->checks->pdata[0])->text, sentence);
}

static void append_line(GString *text, const char *start, const char *sentence) {
    g_autoptr(cJSON) string = cJSON_CreateString(sentence);
    g_autofree char *written = stands_as_typed(sentence) ? g_strdup(sentence) : json_print(string);
    g_string_append_printf(text, "%s%s\n", start, written);
}

char *expect_text_write(const GPtrArray *remarks, const char *goal, const cJSON *steps) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; remarks && i < remarks->len; i++) {
        g_autofree char *line = text_squeeze(remarks->pdata[i]);
        g_string_append_printf(text, "# %s\n", line);
    }
    if (goal)
        append_line(text, "goal: ", goal);
    g_string_append(text, "steps:\n");
    const cJSON *step = NULL, *check = NULL;
    cJSON_ArrayForEach (step, steps) {
        append_line(text, "  - go: ", json_text(step, "go"));
        g_string_append(text, "    check:\n");
        cJSON_ArrayForEach (check, json_get(step, "checks"))
            append_line(text, "      - ", check->valuestring);
    }
    return g_string_free(text, FALSE);
}
