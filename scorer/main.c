/* roadbook-score FOLDER: gives the verdict as its exit code. It checks that the judge left nothing
 * out and quoted truly. It never asks what a sentence means, and compares no values. */
#include "lib/base/error.h"
#include "lib/base/json.h"
#include "lib/base/text.h"
#include "protocol/context.h"
#include "protocol/expect.h"
#include "protocol/judgment.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    guint total, failed, blocked;
    const char *first_obstacle;
} Tally;

/* A page is a file of the run itself, never one that the judgment points to elsewhere. */
static char *load_page(const JudgedStep *step, GError **error) {
    char *page = NULL;
    if (!step->reached || text_is_empty(step->page) || !g_str_has_prefix(step->page, "page") ||
        strchr(step->page, '/') || g_file_test(step->page, G_FILE_TEST_IS_SYMLINK) ||
        !g_file_get_contents(step->page, &page, NULL, NULL))
        rb_fail(error, RB_ERROR_FAILED, "the judge saved no page for `%s`", step->go);
    return page;
}

static gboolean check_quote(const Answer *answer, const char *page, GError **error) {
    g_autofree char *words = text_squeeze(answer->evidence ? answer->evidence : "");
    if (text_is_empty(words))
        return rb_fail(error, RB_ERROR_FAILED, "the answer to `%s` has no quote", answer->fact);
    g_auto(GStrv) lines = g_strsplit(answer->evidence, "\n", -1);
    for (char **line = lines; *line; line++)
        if (!strstr(page, *line))
            return rb_fail(error, RB_ERROR_FAILED,
                           "the quote for `%s` is not in the saved page: %s", answer->fact, *line);
    return TRUE;
}

/* Only a check that asks for it may rest on a picture. */
static gboolean shows_picture(const Answer *answer, const JudgedStep *step) {
    g_autofree char *evidence = g_strconcat(PICTURE_EVIDENCE, step->screenshot, NULL);
    return sentence_after_visually(answer->fact) && step->screenshot &&
           !strchr(step->screenshot, '/') && g_strcmp0(answer->evidence, evidence) == 0 &&
           g_file_test(step->screenshot, G_FILE_TEST_IS_REGULAR);
}

static gboolean score_step(const ExpectStep *expected, const JudgedStep *judged, Tally *tally,
                           GError **error) {
    if (g_strcmp0(expected->go.text, judged->go) != 0)
        return rb_fail(error, RB_ERROR_FAILED, "the judgment has another step in place of `%s`",
                       expected->go.text);
    if (expected->checks->len != judged->checks->len)
        return rb_fail(error, RB_ERROR_FAILED, "the judgment answers %u of the %u checks of `%s`",
                       judged->checks->len, expected->checks->len, judged->go);
    g_autofree char *page = NULL;
    for (guint i = 0; i < expected->checks->len; i++) {
        const Sentence *check = expected->checks->pdata[i];
        const Answer *answer = judged->checks->pdata[i];
        if (g_strcmp0(check->text, answer->fact) != 0)
            return rb_fail(error, RB_ERROR_FAILED,
                           "the judgment has another check in place of `%s`", check->text);
        tally->total++;
        if (answer->result == OUTCOME_BLOCK) {
            if (tally->blocked++ == 0)
                tally->first_obstacle = answer->note;
            continue;
        }
        page = page ? page : load_page(judged, error);
        if (!page || !(shows_picture(answer, judged) || check_quote(answer, page, error)))
            return FALSE;
        tally->failed += answer->result == OUTCOME_FAIL;
    }
    return TRUE;
}

static gboolean score_all(const Expect *expect, const Judgment *judgment, Tally *tally,
                          GError **error) {
    if (expect->steps->len != judgment->steps->len)
        return rb_fail(error, RB_ERROR_FAILED, "the judgment has %u steps, and expect.yaml has %u",
                       judgment->steps->len, expect->steps->len);
    for (guint i = 0; i < expect->steps->len; i++)
        if (!score_step(expect->steps->pdata[i], judgment->steps->pdata[i], tally, error))
            return FALSE;
    return TRUE;
}

static Outcome announce(Outcome verdict, const char *reason) {
    g_autoptr(cJSON) message =
        json_object_new("ss", "verdict", outcome_name(verdict), "reason", reason);
    g_autofree char *line = json_print(message);
    puts(line);
    return verdict;
}

static Outcome announce_tally(const Tally *tally) {
    const char *checks = tally->total == 1 ? "check" : "checks";
    g_autofree char *reason =
        tally->failed
            ? g_strdup_printf("%u of %u %s contradicted", tally->failed, tally->total, checks)
        : tally->blocked
            ? g_strdup_printf("%u of %u %s blocked: %s", tally->blocked, tally->total, checks,
                              tally->first_obstacle ? tally->first_obstacle : "no reason given")
            : g_strdup_printf("%u %s passed", tally->total, checks);
    return announce(tally->failed    ? OUTCOME_FAIL
                    : tally->blocked ? OUTCOME_BLOCK
                                     : OUTCOME_PASS,
                    reason);
}

int main(int count, char **arguments) {
    if (count != 2 || chdir(arguments[1]) != 0)
        return announce(OUTCOME_BLOCK, "usage: roadbook-score RUN_FOLDER");
    g_autoptr(GError) error = NULL;
    g_autoptr(Expect) expect = expect_load("expect.yaml", &error);
    g_autoptr(Context) context = expect ? context_load("context.yaml", &error) : NULL;
    if (context && !context->finished)
        return announce(OUTCOME_BLOCK,
                        context->reason ? context->reason : "the runner did not finish");
    g_autoptr(Judgment) judgment = context ? judgment_load("judgment.yaml", &error) : NULL;
    Tally tally = {0};
    if (!judgment || !score_all(expect, judgment, &tally, &error))
        return announce(OUTCOME_BLOCK, error->message);
    return announce_tally(&tally);
}
