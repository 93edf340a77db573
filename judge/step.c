#include "judge/step.h"

#include "judge/evidence.h"
#include "judge/hearing.h"
#include "judge/route.h"
#include "protocol/base/secrets.h"
#include "protocol/page/evaluate.h"
#include "protocol/sentence/sentence.h"

/* Fills `checks` with those that are understood, and `open` with their answers. */
static void parse_checks(const ExpectStep *step, JudgedStep *judged, Hearing *hearing,
                         GPtrArray *checks, GPtrArray *open) {
    for (guint i = 0; i < step->checks->len; i++) {
        const Sentence *sentence = step->checks->pdata[i];
        Answer *answer = judged_step_add_answer(judged, sentence->text);
        answer->by = g_strdup("rules");
        g_autoptr(GError) misread = NULL;
        Check *check = check_parse(sentence->text, &misread);
        if (check) {
            g_ptr_array_add(checks, check);
            g_ptr_array_add(open, answer);
        } else {
            answer->note = g_strdup(misread->message);
            hearing_add(hearing, answer, checks, open);
        }
    }
}

static void take_findings(GPtrArray *answers, GPtrArray *findings) {
    for (guint i = 0; i < answers->len; i++) {
        Answer *answer = answers->pdata[i];
        Finding *finding = findings->pdata[i];
        answer->result = finding->outcome;
        answer->evidence = g_steal_pointer(&finding->evidence);
        answer->note = g_steal_pointer(&finding->note);
        answer->expected = g_steal_pointer(&finding->expected);
        answer->found = g_steal_pointer(&finding->found);
    }
}

static gboolean save_page(const Snapshot *snapshot, guint number, JudgedStep *judged,
                          GError **error) {
    g_autofree char *text = snapshot_to_text(snapshot);
    g_autofree char *masked = secrets_mask(text);
    judged->reached = TRUE;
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

gboolean step_judge(Court *court, const ExpectStep *step, Judgment *judgment, GError **error) {
    JudgedStep *judged = judgment_add_step(judgment, step->go.text);
    guint number = judgment->steps->len;
    g_autoptr(GPtrArray) checks = g_ptr_array_new_with_free_func((GDestroyNotify)check_free);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(Hearing) hearing = hearing_new(court);
    parse_checks(step, judged, hearing, checks, open);

    g_autoptr(GError) obstacle = NULL;
    g_autoptr(Route) route = route_parse(step->go.text, &obstacle);
    Tab *tab = route ? route_follow(court, route, &judged->restated, &obstacle) : NULL;
    g_autoptr(Reading) reading = tab ? evidence_gather(court, tab, checks, &obstacle) : NULL;
    if (reading) {
        take_findings(open, reading->findings);
    } else {
        judged->how = g_strdup(obstacle->message);
        for (guint i = 0; i < open->len; i++)
            ((Answer *)open->pdata[i])->note =
                g_strdup_printf("the page was not reached: %s", obstacle->message);
    }
    hearing_close(hearing, tab, reading ? reading->snapshot : NULL, number, judged);
    if (tab && !judged->screenshot)
        keep_picture(tab, number, json_flag(court->job->order, "screenshots_always"), judged);
    return !reading || save_page(reading->snapshot, number, judged, error);
}
