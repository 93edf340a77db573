#include "judge/step.h"

#include "judge/beyond.h"
#include "judge/download.h"
#include "judge/evidence.h"
#include "judge/model_checks.h"
#include "judge/route.h"
#include "judge/stay.h"
#include "lib/base/secrets.h"
#include "lib/check/evaluate.h"
#include "lib/check/health.h"
#include "lib/cure/cure.h"
#include "lib/language/phrases.h"
#include "lib/language/sentence.h"

/* Fills `checks` with those that are understood, and `open` with their answers. */
static void parse_checks(const ExpectStep *step, JudgedStep *judged, ModelChecks *model_checks,
                         GPtrArray *checks, GPtrArray *open) {
    for (guint i = 0; i < step->checks->len; i++) {
        const Sentence *sentence = step->checks->pdata[i];
        Answer *answer = judged_step_add_answer(judged, sentence->text);
        answer->by = g_strdup("rules");
        g_autoptr(GError) misread = NULL;
        g_autoptr(Check) exact = check_parse(sentence->text, &misread);
        Check *check = sentence_after_visually(sentence->text)
                           ? NULL
                           : check_parse_freely(sentence->text, NULL);
        if (check) {
            g_ptr_array_add(checks, check);
            g_ptr_array_add(open, answer);
        }
        answer->note = exact ? NULL : g_strdup(misread->message);
        if (!exact)
            model_checks_add(model_checks, answer, checks, open);
    }
}

static void take_findings(GPtrArray *answers, GPtrArray *findings) {
    for (guint i = 0; i < answers->len; i++) {
        Answer *answer = answers->pdata[i];
        Finding *finding = findings->pdata[i];
        answer->result = finding->outcome;
        answer->evidence = g_steal_pointer(&finding->evidence);
        g_free(answer->note);
        answer->note = g_steal_pointer(&finding->note);
        answer->expected = g_steal_pointer(&finding->expected);
        answer->found = g_steal_pointer(&finding->found);
        answer->read_as = g_steal_pointer(&finding->read_as);
    }
}

static void advise(Answer *answer, const Snapshot *snapshot, GHashTable *values) {
    g_autoptr(Check) check =
        answer->result == OUTCOME_BLOCK && !sentence_after_visually(answer->fact)
            ? check_parse_freely(answer->fact, NULL)
            : NULL;
    g_autoptr(GPtrArray) cures =
        check && snapshot ? check_find_cures(snapshot, check, values) : g_ptr_array_new();
    answer->cures = g_new0(char *, cures->len + 1);
    answer->cure_results = g_new0(char *, cures->len + 1);
    for (guint i = 0; i < cures->len; i++) {
        Cure *cure = cures->pdata[i];
        answer->cures[i] = g_steal_pointer(&cure->sentence);
        answer->cure_results[i] = g_steal_pointer(&cure->result);
    }
    if (check && snapshot && cures->len == 0 && check_is_free(check))
        answer->forms = sentence_list_forms(answer->fact);
}

static gboolean save_page(const Visit *visit, guint number, JudgedStep *judged, GError **error) {
    const Snapshot *snapshot = visit->reading ? visit->reading->snapshot : NULL;
    g_autofree char *page =
        snapshot ? checks_transcribe(snapshot, visit->reading->checks) : g_strdup("");
    g_autofree char *text = g_strconcat(page, visit->transcript->str, NULL);
    g_autofree char *masked = secrets_mask(text);
    judged->reached = TRUE;
    if (snapshot)
        judged->how = g_strdup_printf("%s, HTTP %d", snapshot->url, snapshot->status);
    judged->page = g_strdup_printf("page-%u.txt", number);
    return g_file_set_contents_full(judged->page, masked, -1, G_FILE_SET_CONTENTS_NONE, 0644,
                                    error);
}

static void keep_picture(Tab *tab, guint number, gboolean always, JudgedStep *judged) {
    gboolean passed = TRUE;
    for (guint i = 0; i < judged->checks->len; i++)
        passed &= ((const Answer *)judged->checks->pdata[i])->result == OUTCOME_PASS;
    g_autofree char *name = g_strdup_printf("page-%u.png", number);
    if ((always || !passed) && tab_save_screenshot(tab_front(tab), name, NULL))
        judged->screenshot = g_steal_pointer(&name);
}

/* Sets the visit's tab and reading, as far as it gets. */
static void read_page(Visit *visit, const GPtrArray *checks, gboolean looks_ahead, char **restated,
                      GError **error) {
    Judge *judge = visit->judge;
    const Route *route = visit->route;
    visit->tab =
        route->stays ? stay_get_tab(judge, error) : route_follow(judge, route, restated, error);
    if (visit->tab && route->stays)
        visit->reading = stay_gather(judge, visit->tab, checks, visit->transcript, error);
    else if (visit->tab)
        visit->reading = evidence_gather(judge, route, &visit->tab, looks_ahead, checks, error);
    else if (g_error_matches(*error, RB_ERROR, RB_ERROR_DOWNLOAD) && route->moves->len == 0)
        visit->tab = judge_get_tab(judge, route, NULL);
}

static Tab *show_again(Judge *judge, const Route *route) {
    g_autofree char *restated = NULL;
    Tab *tab = route_follow(judge, route, &restated, NULL);
    return tab && judge_settle(tab, tab_settle, deadline_in_ms(judge->timeout_ms), NULL) ? tab
                                                                                         : NULL;
}

gboolean step_judge(Judge *judge, const ExpectStep *step, Judgment *judgment, GError **error) {
    JudgedStep *judged = judgment_add_step(judgment, step->go.text);
    guint number = judgment->steps->len;
    g_autoptr(GPtrArray) checks = g_ptr_array_new_with_free_func((GDestroyNotify)check_free);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(ModelChecks) model_checks = model_checks_new(judge);
    parse_checks(step, judged, model_checks, checks, open);
    g_autoptr(GPtrArray) page_checks = checks_keep_page_claims(checks);

    g_autoptr(GError) obstacle = NULL;
    g_autoptr(Route) route = route_parse(step->go.text, &obstacle);
    g_autoptr(GString) transcript = g_string_new(NULL);
    Visit visit = {judge, route, .transcript = transcript};
    judged->reloaded = !(route && route->stays);
    if (judged->reloaded && checks_have_source(checks, SOURCE_FILE))
        visit.earlier_downloads = download_count(judge);
    /* No look-ahead can tell what a model would make of the page, and its own doings are logged. */
    gboolean looks_ahead =
        !model_checks_read_page(model_checks) && !checks_have_source(checks, SOURCE_LOG);
    if (route)
        read_page(&visit, page_checks, looks_ahead, &judged->restated, &obstacle);
    g_autoptr(Reading) reading = visit.reading;
    if (reading && judged->reloaded && !reading_passes(reading) &&
        snapshot_asks_to_sign_in(reading->snapshot))
        job_tell(judge->job, "sign_in_page", NULL);
    judged->how = reading ? NULL : g_strdup(obstacle->message);
    g_autofree char *why =
        reading ? NULL : g_strconcat("the page was not reached: ", judged->how, NULL);
    visit.obstacle = why;
    g_autoptr(GPtrArray) findings = visit_decide(&visit, checks);
    take_findings(open, findings);

    Tab *shown = g_error_matches(obstacle, RB_ERROR, RB_ERROR_DOWNLOAD) ? NULL : visit.tab;
    if (visit.has_walked && model_checks_read_page(model_checks))
        shown = show_again(judge, route);
    model_checks_decide(model_checks, shown, reading && shown ? reading->snapshot : NULL, number,
                        judged);
    for (guint i = 0; i < judged->checks->len; i++)
        advise(judged->checks->pdata[i], reading ? reading->snapshot : NULL, judge->values);
    if (shown && !judged->screenshot)
        keep_picture(shown, number, json_flag(judge->job->order, "screenshots_always"), judged);
    return (!reading && transcript->len == 0) || save_page(&visit, number, judged, error);
}
