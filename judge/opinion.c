#include "judge/opinion.h"

#include "judge/quote.h"
#include "lib/base/error.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/llm/narrow.h"
#include "lib/llm/schema.h"
#include "lib/llm/wording.h"
#include "protocol/expect.h"

/* About 600 tokens. The verdict rests on a few adjacent lines, so more of the page buys little. */
#define PAGE_BYTES 2000

extern const char prompt_verdict[], prompt_visual[];

static gboolean speaks_of_the_whole(const char *sentence) {
    g_autoptr(Wording) wording = wording_read(sentence, NULL, NULL);
    return wording_count_cue(wording, "not") || wording_count_cue(wording, "every");
}

static gboolean check_page_is_whole(const Snapshot *snapshot, gboolean narrowed, GError **error) {
    if (!narrowed && snapshot->failed_requests->len == 0)
        return TRUE;
    return rb_fail(error, RB_ERROR_NOT_UNDERSTOOD,
                   "a model does not judge what is absent, or holds throughout, when %s",
                   narrowed ? "it can be shown only part of the page"
                            : "one of the page's requests failed");
}

gboolean opinion_on_text(Witness *witness, const Snapshot *snapshot, GHashTable *values,
                         Answer *vote, GError **error) {
    static const char *const verdicts[] = {"true", "false", "unknown", NULL};
    g_autofree char *claim = sentence_fill(vote->fact, values, error);
    if (!claim || !witness_check_credit(witness, error))
        return FALSE;
    g_autofree char *text = snapshot_to_text(snapshot);
    g_autofree char *page = secrets_mask(text);
    gboolean narrowed = FALSE;
    g_autofree char *shown = text_narrow(page, claim, PAGE_BYTES, &narrowed);
    if (speaks_of_the_whole(vote->fact) && !check_page_is_whole(snapshot, narrowed, error))
        return FALSE;

    g_autoptr(cJSON) schema =
        schema_object("quote", schema_text(), "verdict", schema_choice(verdicts), NULL);
    g_autoptr(cJSON) slots = json_object_new("ss", "page", shown, "claim", claim);
    g_autoptr(cJSON) answer =
        model_ask(witness->model, &(Question){prompt_verdict, slots, schema}, error);
    if (!answer)
        return FALSE;
    if (g_str_equal(json_text(answer, "verdict"), "unknown"))
        return rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "the model could not tell");
    gboolean holds = g_str_equal(json_text(answer, "verdict"), "true");
    g_autofree char *evidence = quote_locate(page, json_text(answer, "quote"), error);
    /* The second question shows the quote alone: whatever the rest of the page says or asks, and
     * whatever was left out of it, has no part in the answer. */
    if (!evidence || !quote_bears_on(evidence, vote->fact, values, holds, error) ||
        !witness_confirm(witness, evidence, claim, holds, error)) {
        g_prefix_error(error, "the model said %s, but ", holds ? "pass" : "fail");
        return FALSE;
    }
    vote->result = holds ? OUTCOME_PASS : OUTCOME_FAIL;
    vote->evidence = g_steal_pointer(&evidence);
    vote->note = g_strdup("the model's own verdict");
    return TRUE;
}

static cJSON *ask_about_picture(Model *model, GBytes *picture, const char *claim, const char *side,
                                GError **error) {
    static const char *const answers[] = {"yes", "no", "unknown", NULL};
    g_autoptr(cJSON) schema =
        schema_object("seen", schema_text(), "answer", schema_choice(answers), NULL);
    g_autoptr(cJSON) slots = json_object_new("ss", "claim", claim, "side", side);
    g_autoptr(cJSON) answer =
        model_ask(model, &(Question){prompt_visual, slots, schema, picture}, error);
    if (!g_str_equal(json_text(answer, "answer"), "unknown"))
        return g_steal_pointer(&answer);
    rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "the model could not tell from the picture");
    return NULL;
}

/* A model that says yes to nearly everything still says no to the opposite now and then, by chance.
 * So it must also give the other answer to a claim that calls for it on any page. */
static gboolean check_it_looks(Model *model, GBytes *picture, gboolean holds, GError **error) {
    const char *control = holds ? "the whole picture is a photograph of a giraffe in the snow"
                                : "the picture is a screenshot";
    g_autoptr(cJSON) answer = ask_about_picture(model, picture, control, "true", error);
    return answer && (g_str_equal(json_text(answer, "answer"), holds ? "no" : "yes") ||
                      rb_fail(error, RB_ERROR_NOT_UNDERSTOOD,
                              "the model %s got a control question wrong, so its word is not taken",
                              model_get_name(model)));
}

/* No quote can back a picture, so the question is put both ways round. */
gboolean opinion_on_picture(Model *model, GBytes *picture, GHashTable *values, Answer *vote,
                            GError **error) {
    g_autofree char *claim = sentence_fill(sentence_after_visually(vote->fact), values, error);
    g_autoptr(cJSON) is_true =
        claim ? ask_about_picture(model, picture, claim, "true", error) : NULL;
    g_autoptr(cJSON) is_false =
        is_true ? ask_about_picture(model, picture, claim, "false", error) : NULL;
    if (!is_false)
        return FALSE;
    if (g_str_equal(json_text(is_true, "answer"), json_text(is_false, "answer")))
        return rb_fail(error, RB_ERROR_NOT_UNDERSTOOD,
                       "the model gave the same answer to the claim and to its opposite");
    gboolean holds = g_str_equal(json_text(is_true, "answer"), "yes");
    if (!check_it_looks(model, picture, holds, error))
        return FALSE;
    g_autofree char *line = text_squeeze(json_text(is_true, "seen"));
    g_autofree char *seen = text_shorten(line, 300);
    vote->result = holds ? OUTCOME_PASS : OUTCOME_FAIL;
    vote->note = g_strdup_printf("visual check, the model's own verdict: %s", seen);
    return TRUE;
}
