#include "launcher/project/scenario_text.h"

#include "lib/base/error.h"
#include "lib/language/sentence.h"
#include "protocol/expect.h"
#include "protocol/intent.h"

static void append_quoted(GString *text, const char *value) {
    g_string_append_c(text, '"');
    for (const char *at = value; *at; at++) {
        if (strchr("\"\\\n", *at))
            g_string_append_c(text, '\\');
        g_string_append_c(text, *at == '\n' ? 'n' : *at);
    }
    g_string_append(text, "\"\n");
}

static gboolean check_intent(const char *text, const cJSON *parameters, GError **error) {
    Source *source = source_new("intent.md", text, strlen(text), error);
    g_autoptr(Intent) intent = source ? intent_parse(source, error) : NULL;
    if (!intent)
        return FALSE;
    guint index = 0;
    const cJSON *given = NULL;
    cJSON_ArrayForEach (given, parameters) {
        const IntentItem *read =
            index < intent->parameters->len ? intent->parameters->pdata[index++] : NULL;
        if (!read || !g_str_equal(read->text, given->valuestring))
            return rb_fail(error, RB_ERROR_INPUT,
                           "the value of %s has characters that intent.md cannot hold",
                           given->string);
    }
    return (index == intent->parameters->len && !intent->setup->len && !intent->cleanup->len) ||
           rb_fail(error, RB_ERROR_INPUT, "its text would add sections to intent.md");
}

char *intent_text_new(const char *title, const char *steps, const char *preconditions,
                      const cJSON *parameters, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    gboolean is_markup = !g_unichar_isalnum(g_utf8_get_char(title));
    g_string_append_printf(text, "---\ndescription: %s%s\n---\n## Goal\n%s%s\n%s%s",
                           is_markup ? "Case " : "", title, is_markup ? "Case " : "", title,
                           *steps ? "\n" : "", steps);
    if (*preconditions)
        g_string_append_printf(text, "\n## Preconditions\n%s", preconditions);
    if (parameters->child)
        g_string_append(text, "\n## Parameters\n");
    const cJSON *parameter = NULL;
    cJSON_ArrayForEach (parameter, parameters) {
        g_string_append_printf(text, "- %s: ", parameter->string);
        if (g_regex_match_simple("^[\\w{/]([^\\v]*[\\w}./!?])?\\z", parameter->valuestring, 0, 0))
            g_string_append_printf(text, "%s\n", parameter->valuestring);
        else
            append_quoted(text, parameter->valuestring);
    }
    g_string_append(text, "\n## Facts for the judge\n- " LAST_ADDRESS
                          ": the address of the page on which the flow ends\n");
    return check_intent(text->str, parameters, error) ? g_strdup(text->str) : NULL;
}

static void append_sentence(GString *text, const char *sentence, gboolean quoted) {
    if (quoted)
        append_quoted(text, sentence);
    else
        g_string_append_printf(text, "%s\n", sentence);
}

/* A download and a page's errors are not there to be found after a fresh load. */
static gboolean needs_left_page(const char *sentence) {
    g_autoptr(Check) check = check_parse(sentence, NULL);
    return check && (check_has_source(check, SOURCE_FILE) || check_has_source(check, SOURCE_LOG));
}

/* Adds the checks to `written`, in the order of the text. */
static char *write_expect(const char *goal, const GPtrArray *checks, gboolean quoted,
                          GPtrArray *written) {
    GString *text = g_string_new("goal: ");
    append_sentence(text, goal, quoted);
    g_string_append(text, "steps:\n");
    for (int stays = TRUE; stays >= FALSE; stays--) {
        guint before = written->len;
        for (guint i = 0; i < checks->len; i++) {
            if (needs_left_page(checks->pdata[i]) != stays)
                continue;
            if (written->len == before)
                g_string_append_printf(text, "  - go: %s\n    check:\n",
                                       stays ? "stay on the page" : "open context." LAST_ADDRESS);
            append_sentence(g_string_append(text, "      - "), checks->pdata[i], quoted);
            g_ptr_array_add(written, checks->pdata[i]);
        }
    }
    return g_string_free(text, FALSE);
}

static gboolean reads_back(const char *text, const GPtrArray *checks) {
    Source *source = source_new("expect.yaml", text, strlen(text), NULL);
    g_autoptr(Expect) expect = source ? expect_parse(source, NULL) : NULL;
    guint count = 0;
    for (guint i = 0; expect && i < expect->steps->len; i++) {
        const GPtrArray *own = ((const ExpectStep *)expect->steps->pdata[i])->checks;
        for (guint j = 0; j < own->len; j++, count++)
            if (count == checks->len ||
                !g_str_equal(((Sentence *)own->pdata[j])->text, checks->pdata[count]))
                return FALSE;
    }
    return expect && count == checks->len;
}

char *expect_text_new(const char *goal, const GPtrArray *checks, GError **error) {
    for (int quoted = FALSE; quoted <= TRUE; quoted++) {
        g_autoptr(GPtrArray) written = g_ptr_array_new();
        g_autofree char *text = write_expect(goal, checks, quoted, written);
        if (reads_back(text, written))
            return g_steal_pointer(&text);
    }
    rb_fail(error, RB_ERROR_INPUT, "a check has characters that expect.yaml cannot hold");
    return NULL;
}
