#include "judge/hearing.h"

#include "judge/opinion.h"
#include "judge/quorum.h"
#include "protocol/base/secrets.h"
#include "protocol/files/expect.h"
#include "protocol/page/evaluate.h"
#include "protocol/prose/wording.h"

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
} Matter;

struct Hearing {
    Court *court;
    GPtrArray *matters;
    GBytes *picture;
};

static void vote_free(Vote *vote) {
    g_free(vote->answer.evidence);
    g_free(vote->answer.note);
    g_free(vote->answer.expected);
    g_free(vote->answer.found);
    g_free(vote->restated);
    g_free(vote->set_aside);
    g_free(vote);
}

static void matter_free(Matter *matter) {
    g_ptr_array_unref(matter->votes);
    g_free(matter);
}

Hearing *hearing_new(Court *court) {
    Hearing *hearing = g_new0(Hearing, 1);
    hearing->court = court;
    hearing->matters = g_ptr_array_new_with_free_func((GDestroyNotify)matter_free);
    return hearing;
}

void hearing_free(Hearing *hearing) {
    g_ptr_array_unref(hearing->matters);
    g_clear_pointer(&hearing->picture, g_bytes_unref);
    g_free(hearing);
}

static Vote *add_vote(Matter *matter, const Model *model) {
    Vote *vote = g_new0(Vote, 1);
    vote->answer = (Answer){
        .fact = matter->answer->fact, .result = OUTCOME_BLOCK, .by = (char *)model_get_name(model)};
    g_ptr_array_add(matter->votes, vote);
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

static void restate(Matter *matter, Witness *witness, GPtrArray *checks, GPtrArray *open) {
    Vote *vote = add_vote(matter, witness->model);
    g_autoptr(GError) failure = NULL;
    Check *check = witness_restate(witness, matter->answer->fact, &failure);
    if (check) {
        vote->restated = g_strdup(check->text);
        g_ptr_array_add(checks, check);
        g_ptr_array_add(open, vote);
    } else if (failure->code == RB_ERROR_NOT_UNDERSTOOD) {
        vote->set_aside = g_strdup(failure->message);
    } else {
        block(vote, failure);
    }
}

void hearing_add(Hearing *hearing, Answer *answer, GPtrArray *checks, GPtrArray *open) {
    const Court *court = hearing->court;
    gboolean visual = sentence_after_visually(answer->fact) != NULL;
    if (visual && !court->models->vision) {
        set_note(answer, g_strdup("a visual check needs a vision model; set `model` or "
                                  "`models: {vision: …}` in roadbook.yaml"));
        return;
    }
    g_autoptr(Wording) readable = wording_read(answer->fact, NULL, NULL);
    if (!readable || (!visual && court->witnesses->len == 0))
        return;
    Matter *matter = g_new(Matter, 1);
    *matter = (Matter){answer, g_ptr_array_new_with_free_func((GDestroyNotify)vote_free), visual};
    g_ptr_array_add(hearing->matters, matter);
    if (visual)
        add_vote(matter, court->models->vision);
    for (guint i = 0; !visual && i < court->witnesses->len; i++)
        restate(matter, court->witnesses->pdata[i], checks, open);
}

static gboolean check_health(const Snapshot *snapshot, GError **error) {
    if (!snapshot)
        return rb_fail(error, RB_ERROR_MISSING, "the page was not reached");
    g_autofree char *ailment = snapshot_diagnose(snapshot);
    return !ailment || rb_fail(error, RB_ERROR_MISSING, "%s", ailment);
}

/* Taken before any model is asked, so that it shows the moment of the saved text. */
static gboolean keep_picture(Hearing *hearing, Tab *tab, guint number, JudgedStep *judged,
                             GError **error) {
    if (hearing->picture)
        return TRUE;
    g_autoptr(GBytes) picture = tab_screenshot(tab_front(tab), NULL, error);
    g_autofree char *name = g_strdup_printf("page-%u.png", number);
    if (!picture || !g_file_set_contents(name, g_bytes_get_data(picture, NULL),
                                         (gssize)g_bytes_get_size(picture), error))
        return FALSE;
    hearing->picture = g_steal_pointer(&picture);
    judged->screenshot = g_steal_pointer(&name);
    return TRUE;
}

/* Like any contradiction, a model's must outlast the timeout. */
static gboolean check_still_shown(const Court *court, Tab *tab, const char *evidence,
                                  Deadline deadline, GError **error) {
    for (;;) {
        gboolean last =
            deadline_passed(deadline) || json_flag(court->job->order, "first_look_only");
        g_autoptr(Snapshot) now = court_read(tab, deadline_in_ms(court->timeout_ms), error);
        if (!now)
            return FALSE;
        g_autofree char *text = snapshot_to_text(now);
        g_autofree char *page = secrets_mask(text);
        if (!strstr(page, evidence))
            return rb_fail(error, RB_ERROR_STALE,
                           "the model said fail, but the page then changed under its quote");
        if (last || !tab_wait_for_change(tab_front(tab), deadline, error))
            return last;
    }
}

static void hear_opinion(Hearing *hearing, Witness *witness, Vote *vote, Tab *tab,
                         const Snapshot *snapshot, Deadline deadline) {
    Answer *answer = &vote->answer;
    g_autoptr(GError) failure = NULL;
    if (!check_health(snapshot, &failure) ||
        !opinion_on_text(witness, snapshot, hearing->court->values, answer, &failure) ||
        (answer->result == OUTCOME_FAIL &&
         !check_still_shown(hearing->court, tab, answer->evidence, deadline, &failure)))
        block(vote, failure);
}

static void hear_visually(Hearing *hearing, Vote *vote, const JudgedStep *judged) {
    const Court *court = hearing->court;
    g_autoptr(GError) failure = NULL;
    if (opinion_on_picture(court->models->vision, hearing->picture, court->values, &vote->answer,
                           &failure))
        vote->answer.evidence = g_strconcat(PICTURE_EVIDENCE, judged->screenshot, NULL);
    else
        block(vote, failure);
}

static void decide(Court *court, Matter *matter) {
    gboolean outage = FALSE;
    for (guint i = 0; i < matter->votes->len; i++) {
        Vote *vote = matter->votes->pdata[i];
        const char *note = vote->answer.note;
        outage |= vote->outage;
        if (vote->restated)
            set_note(&vote->answer, g_strdup_printf("read as `%s`%s%s", vote->restated,
                                                    note ? ": " : "", note ? note : ""));
    }
    g_autofree char *misread = g_strdup(matter->answer->note);
    quorum_decide(matter->votes, matter->answer);
    if (matter->answer->result != OUTCOME_BLOCK)
        return;
    if (outage)
        court_report_outage(court, matter->answer->note);
    /* The parser's advice is the way out that needs no model. */
    if (!outage && !matter->visual && ((Vote *)matter->votes->pdata[0])->set_aside)
        set_note(matter->answer, g_strdup_printf("%s; %s", matter->answer->note, misread));
}

void hearing_close(Hearing *hearing, Tab *tab, const Snapshot *snapshot, guint step_number,
                   JudgedStep *judged) {
    Court *court = hearing->court;
    Deadline deadline = deadline_in_ms(court->timeout_ms);
    for (guint i = 0; i < hearing->matters->len; i++) {
        Matter *matter = hearing->matters->pdata[i];
        g_autoptr(GError) failure = NULL;
        if (!matter->visual)
            continue;
        if (check_health(snapshot, &failure) &&
            keep_picture(hearing, tab, step_number, judged, &failure))
            hear_visually(hearing, matter->votes->pdata[0], judged);
        else
            block(matter->votes->pdata[0], failure);
    }
    for (guint i = 0; i < hearing->matters->len; i++) {
        Matter *matter = hearing->matters->pdata[i];
        for (guint k = 0; k < matter->votes->len; k++)
            if (((Vote *)matter->votes->pdata[k])->set_aside)
                hear_opinion(hearing, court->witnesses->pdata[k], matter->votes->pdata[k], tab,
                             snapshot, deadline);
        decide(court, matter);
    }
}
