#include "judge/model_checks.h"

#include "judge/opinion.h"
#include "judge/quorum.h"
#include "lib/base/secrets.h"
#include "lib/browser/outlook.h"
#include "lib/check/evaluate.h"
#include "lib/llm/wording.h"
#include "protocol/expect.h"

typedef struct {
    Answer answer;   /* first, so that a Vote serves as an Answer */
    char *restated;  /* what the code evaluated in the sentence's place */
    char *set_aside; /* else, why there is no such thing */
    gboolean outage;
} Vote;

typedef struct {
    Answer *answer;
    GPtrArray *votes; /* Vote: one for each witness, or the vision model's */
    gboolean visual;
} OpenCheck;

struct ModelChecks {
    Judge *judge;
    GPtrArray *list;
    GBytes *picture;
};

static void vote_free(Vote *vote) {
    answer_clear(&vote->answer);
    g_free(vote->restated);
    g_free(vote->set_aside);
    g_free(vote);
}

static void open_check_free(OpenCheck *item) {
    g_ptr_array_unref(item->votes);
    g_free(item);
}

ModelChecks *model_checks_new(Judge *judge) {
    ModelChecks *model_checks = g_new0(ModelChecks, 1);
    model_checks->judge = judge;
    model_checks->list = g_ptr_array_new_with_free_func((GDestroyNotify)open_check_free);
    return model_checks;
}

void model_checks_free(ModelChecks *model_checks) {
    g_ptr_array_unref(model_checks->list);
    g_clear_pointer(&model_checks->picture, g_bytes_unref);
    g_free(model_checks);
}

static Vote *add_vote(OpenCheck *item, const Model *model) {
    Vote *vote = g_new0(Vote, 1);
    vote->answer = (Answer){.fact = g_strdup(item->answer->fact),
                            .result = OUTCOME_BLOCK,
                            .by = g_strdup(model_get_name(model))};
    g_ptr_array_add(item->votes, vote);
    return vote;
}

static void set_note(Answer *answer, char *note) {
    g_free(answer->note);
    answer->note = note;
}

static void block(Vote *vote, const GError *reason) {
    vote->outage = reason->code == RB_ERROR_UNAVAILABLE;
    vote->answer.result = OUTCOME_BLOCK;
    g_clear_pointer(&vote->answer.evidence, g_free);
    const char *earlier = vote->outage ? NULL : vote->set_aside;
    if (earlier && !strstr(earlier, reason->message))
        set_note(&vote->answer, g_strdup_printf("%s; %s", earlier, reason->message));
    else
        set_note(&vote->answer, g_strdup(earlier ? earlier : reason->message));
}

static void restate(OpenCheck *item, Witness *witness, GPtrArray *checks, GPtrArray *open) {
    Vote *vote = add_vote(item, witness->model);
    g_autoptr(GError) failure = NULL;
    Check *check = witness_restate(witness, item->answer->fact, &failure);
    if (check) {
        vote->restated = g_strdup(check->text);
        g_ptr_array_add(checks, check);
        g_ptr_array_add(open, &vote->answer);
    } else if (failure->code == RB_ERROR_NOT_UNDERSTOOD) {
        vote->set_aside = g_strdup(failure->message);
    } else {
        block(vote, failure);
    }
}

void model_checks_add(ModelChecks *model_checks, Answer *answer, GPtrArray *checks,
                      GPtrArray *open) {
    const Judge *judge = model_checks->judge;
    gboolean visual = sentence_after_visually(answer->fact) != NULL;
    if (visual && !judge->models->vision) {
        set_note(answer, g_strdup("a visual check needs a vision model; set `model` or "
                                  "`models: {vision: …}` in roadbook.yaml"));
        return;
    }
    g_autoptr(Wording) readable = wording_read(answer->fact, NULL, NULL);
    if (!readable || (!visual && judge->witnesses->len == 0))
        return;
    OpenCheck *item = g_new(OpenCheck, 1);
    *item = (OpenCheck){answer, g_ptr_array_new_with_free_func((GDestroyNotify)vote_free), visual};
    g_ptr_array_add(model_checks->list, item);
    if (visual)
        add_vote(item, judge->models->vision);
    for (guint i = 0; !visual && i < judge->witnesses->len; i++)
        restate(item, judge->witnesses->pdata[i], checks, open);
}

gboolean model_checks_read_page(const ModelChecks *model_checks) {
    for (guint i = 0; i < model_checks->list->len; i++) {
        const OpenCheck *item = model_checks->list->pdata[i];
        for (guint k = 0; k < item->votes->len; k++)
            if (item->visual || ((const Vote *)item->votes->pdata[k])->set_aside)
                return TRUE;
    }
    return FALSE;
}

static gboolean check_health(const Snapshot *snapshot, GError **error) {
    if (!snapshot)
        return rb_fail(error, RB_ERROR_MISSING, "the page was not reached");
    g_autofree char *ailment = snapshot_diagnose(snapshot);
    return !ailment || rb_fail(error, RB_ERROR_MISSING, "%s", ailment);
}

/* Taken before any model is asked, so that it shows the moment of the saved text. */
static gboolean keep_picture(ModelChecks *model_checks, Tab *tab, guint number, JudgedStep *judged,
                             GError **error) {
    if (model_checks->picture)
        return TRUE;
    g_autoptr(GBytes) picture = tab_screenshot(tab_front(tab), NULL, error);
    g_autofree char *name = g_strdup_printf("page-%u.png", number);
    if (!picture || !g_file_set_contents(name, g_bytes_get_data(picture, NULL),
                                         (gssize)g_bytes_get_size(picture), error))
        return FALSE;
    model_checks->picture = g_steal_pointer(&picture);
    judged->screenshot = g_steal_pointer(&name);
    return TRUE;
}

/* Like any contradiction, a model's must last until the page has finished. */
static gboolean check_still_shown(const Judge *judge, Tab *tab, const char *evidence,
                                  Deadline deadline, GError **error) {
    for (;;) {
        gboolean last =
            deadline_passed(deadline) || json_flag(judge->job->order, "first_look_only");
        g_autoptr(Snapshot) now = judge_read(tab, deadline_in_ms(judge->timeout_ms), error);
        if (!now)
            return FALSE;
        g_autofree char *text = snapshot_to_text(now);
        g_autofree char *page = secrets_mask(text);
        if (!strstr(page, evidence))
            return rb_fail(error, RB_ERROR_STALE,
                           "the model said fail, but the page then changed under its quote");
        if (last || !tab_wait_unless_finished(tab_front(tab), &deadline, error))
            return last;
    }
}

static void ask_about_text(ModelChecks *model_checks, Witness *witness, Vote *vote, Tab *tab,
                           const Snapshot *snapshot, Deadline deadline) {
    Answer *answer = &vote->answer;
    g_autoptr(GError) failure = NULL;
    if (!check_health(snapshot, &failure) ||
        !opinion_on_text(witness, snapshot, model_checks->judge->values, answer, &failure) ||
        (answer->result == OUTCOME_FAIL &&
         !check_still_shown(model_checks->judge, tab, answer->evidence, deadline, &failure)))
        block(vote, failure);
}

static void ask_about_picture(ModelChecks *model_checks, Vote *vote, const JudgedStep *judged) {
    const Judge *judge = model_checks->judge;
    g_autoptr(GError) failure = NULL;
    if (opinion_on_picture(judge->models->vision, model_checks->picture, judge->values,
                           &vote->answer, &failure))
        vote->answer.evidence = g_strconcat(PICTURE_EVIDENCE, judged->screenshot, NULL);
    else
        block(vote, failure);
}

static void decide(Judge *judge, OpenCheck *item) {
    gboolean outage = FALSE;
    for (guint i = 0; i < item->votes->len; i++) {
        Vote *vote = item->votes->pdata[i];
        const char *note = vote->answer.note;
        outage |= vote->outage;
        if (vote->restated)
            set_note(&vote->answer, g_strdup_printf("read as `%s`%s%s", vote->restated,
                                                    note ? ": " : "", note ? note : ""));
    }
    g_autofree char *misread = g_strdup(item->answer->note);
    quorum_decide(item->votes, item->answer);
    if (item->answer->result != OUTCOME_BLOCK)
        return;
    if (outage)
        judge_report_outage(judge, item->answer->note);
    /* The parser's advice is the way out that needs no model. */
    if (!outage && !item->visual && ((Vote *)item->votes->pdata[0])->set_aside)
        set_note(item->answer, g_strdup_printf("%s; %s", item->answer->note, misread));
}

void model_checks_decide(ModelChecks *model_checks, Tab *tab, const Snapshot *snapshot,
                         guint step_number, JudgedStep *judged) {
    Judge *judge = model_checks->judge;
    Deadline deadline = deadline_in_ms(judge->timeout_ms);
    /* Where the page told what the sentence means, no model's word is needed. */
    for (guint i = model_checks->list->len; i-- > 0;)
        if (((const OpenCheck *)model_checks->list->pdata[i])->answer->result != OUTCOME_BLOCK)
            g_ptr_array_remove_index(model_checks->list, i);
    for (guint i = 0; i < model_checks->list->len; i++) {
        OpenCheck *item = model_checks->list->pdata[i];
        g_autoptr(GError) failure = NULL;
        if (!item->visual)
            continue;
        if (check_health(snapshot, &failure) &&
            keep_picture(model_checks, tab, step_number, judged, &failure))
            ask_about_picture(model_checks, item->votes->pdata[0], judged);
        else
            block(item->votes->pdata[0], failure);
    }
    for (guint i = 0; i < model_checks->list->len; i++) {
        OpenCheck *item = model_checks->list->pdata[i];
        for (guint k = 0; k < item->votes->len; k++)
            if (((Vote *)item->votes->pdata[k])->set_aside)
                ask_about_text(model_checks, judge->witnesses->pdata[k], item->votes->pdata[k], tab,
                               snapshot, deadline);
        decide(judge, item);
    }
}
