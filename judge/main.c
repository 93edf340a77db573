/* roadbook-judge: loads each page of expect.yaml itself and quotes it. It never sees the flow. */
#include "judge/step.h"

static gboolean work(Job *job, GError **error) {
    g_autoptr(Expect) expect = expect_load("expect.yaml", error);
    g_autoptr(Court) court = expect ? court_new(job, error) : NULL;
    if (!court)
        return FALSE;
    g_autoptr(Judgment) judgment = judgment_new();
    for (guint i = 0; i < expect->steps->len; i++) {
        job_tell(job, "alive", NULL);
        if (!step_judge(court, expect->steps->pdata[i], judgment, error))
            return FALSE;
    }
    return judgment_save(judgment, "judgment.yaml", error);
}

int main(void) {
    return job_main(work);
}
