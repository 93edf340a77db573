#include "judge/judge.h"

#include "lib/browser/outlook.h"
#include "protocol/context.h"

/* For the rest of the page, once a request has been left open. */
#define AFTERMATH_MS 1500

Judge *judge_new(Job *job, GError **error) {
    g_autoptr(Context) context = context_load("context.yaml", error);
    if (!context)
        return NULL;
    g_autoptr(Judge) judge = g_new0(Judge, 1);
    *judge = (Judge){
        .job = job,
        .base_url = json_text(job->order, "base_url"),
        .timeout_ms = (gint64)json_number(job->order, "timeout_ms"),
        .values = context_values_new(context),
        .tabs = g_hash_table_new(g_str_hash, g_str_equal),
        .models = models_new(json_get(job->order, "models"), job_relay, job),
    };
    judge->witnesses = witnesses_new(judge->models);
    /* context.yaml holds these masked. */
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, json_get(job->order, "secret_values"))
        g_hash_table_replace(judge->values, g_strdup(value->string), g_strdup(value->valuestring));
    judge->browser = browser_connect(json_get(job->order, "browser"), BROWSER_LOOKS, error);
    return judge->browser ? g_steal_pointer(&judge) : NULL;
}

void judge_free(Judge *judge) {
    g_clear_pointer(&judge->browser, browser_free);
    g_hash_table_unref(judge->values);
    g_hash_table_unref(judge->tabs);
    g_ptr_array_unref(judge->witnesses);
    models_free(judge->models);
    g_free(judge);
}

void judge_report_outage(const Judge *judge, const char *cause) {
    job_tell(judge->job, "outage", json_object_new("s", "text", cause));
}

Tab *judge_get_tab(Judge *judge, const Route *route, GError **error) {
    const cJSON *order = judge->job->order;
    const cJSON *context = route->as_visitor ? json_get(order, "visitor")
                           : route->persona  ? json_get(json_get(order, "personas"), route->persona)
                                             : json_get(order, "main");
    const char *id = json_string(context, "id");
    if (!id) {
        rb_fail(error, RB_ERROR_MISSING, "nobody is signed in as %s", route->persona);
        return NULL;
    }
    Tab *tab = g_hash_table_lookup(judge->tabs, id);
    if (tab)
        return tab_front(tab);
    tab = browser_enter_context(judge->browser, context, error);
    if (tab) {
        tab_seed_storage(tab, json_get(context, "storage"));
        g_hash_table_insert(judge->tabs, (gpointer)id, tab);
    }
    return tab;
}

static gboolean has_unanswered_request(Tab *tab) {
    g_autoptr(Outlook) outlook = tab_get_outlook(tab_front(tab), deadline_in_ms(0), NULL);
    return outlook && outlook->unanswered;
}

gboolean judge_settle(Tab *tab, gboolean (*settle)(Tab *, Deadline, GError **), Deadline deadline,
                      GError **error) {
    Deadline silence = deadline_in_ms(SILENCE_MS);
    g_autoptr(GError) failure = NULL;
    if (!settle(tab, deadline, &failure) && failure->code == RB_ERROR_TIMEOUT &&
        has_unanswered_request(tab)) {
        g_clear_error(&failure);
        if (!settle(tab, silence, NULL)) {
            tab_leave_requests_open(tab);
            settle(tab, deadline_in_ms(AFTERMATH_MS), &failure);
        }
    }
    if (!failure)
        return tab_check_guard(tab, error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

Snapshot *judge_read(Tab *tab, Deadline deadline, GError **error) {
    for (;;) {
        if (!judge_settle(tab, tab_settle, deadline, error))
            return NULL;
        g_autoptr(GError) failure = NULL;
        Snapshot *snapshot = tab_snapshot(tab_front(tab), deadline, &failure);
        if (snapshot)
            return snapshot;
        if (!g_error_matches(failure, RB_ERROR, RB_ERROR_STALE) || deadline_passed(deadline)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
    }
}
