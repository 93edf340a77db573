/* roadbook-judge: loads each page of expect.yaml itself and quotes it. It never sees the flow. */
#include "judge/stay.h"
#include "judge/step.h"
#include "judge/survey.h"

static gboolean survey(Job *job, GError **error) {
    g_autoptr(Judge) judge = judge_new(job, error);
    if (judge)
        survey_pages(judge, json_get(job->order, "survey"));
    return judge != NULL;
}

static gboolean work(Job *job, GError **error) {
    if (json_get(job->order, "survey"))
        return survey(job, error);
    g_autoptr(Expect) expect = expect_load("expect.yaml", error);
    g_autoptr(Judge) judge = expect ? judge_new(job, error) : NULL;
    if (!judge)
        return FALSE;
    g_autoptr(Judgment) judgment = judgment_new();
    for (guint i = 0; i < expect->steps->len; i++) {
        job_tell(job, "alive", NULL);
        if (!step_judge(judge, expect->steps->pdata[i], judgment, error) || !stay_end(judge, error))
            return FALSE;
    }
    return judgment_save(judgment, "judgment.yaml", error);
}

int main(void) {
    return job_main(work);
}
