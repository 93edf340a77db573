#include "judge/court.h"

#include "protocol/files/context.h"

Court *court_new(Job *job, GError **error) {
    g_autoptr(Context) context = context_load("context.yaml", error);
    if (!context)
        return NULL;
    g_autoptr(Court) court = g_new0(Court, 1);
    *court = (Court){
        .job = job,
        .base_url = json_text(job->order, "base_url"),
        .timeout_ms = (gint64)json_number(job->order, "timeout_ms"),
        .values = context_values_new(context),
        .tabs = g_hash_table_new(g_str_hash, g_str_equal),
        .models = models_new(json_get(job->order, "models"), job),
    };
    court->witnesses = witnesses_new(court->models);
    /* context.yaml holds these masked. */
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, json_get(job->order, "secret_values"))
        g_hash_table_replace(court->values, g_strdup(value->string), g_strdup(value->valuestring));
    court->browser = browser_connect(json_get(job->order, "browser"), BROWSER_LOOKS, error);
    return court->browser ? g_steal_pointer(&court) : NULL;
}

void court_free(Court *court) {
    g_clear_pointer(&court->browser, browser_free);
    g_hash_table_unref(court->values);
    g_hash_table_unref(court->tabs);
    g_ptr_array_unref(court->witnesses);
    models_free(court->models);
    g_free(court);
}

void court_report_outage(const Court *court, const char *cause) {
    job_tell(court->job, "outage", json_object_new("s", "text", cause));
}

Tab *court_get_tab(Court *court, const Route *route, GError **error) {
    const cJSON *order = court->job->order;
    const cJSON *context = route->as_visitor ? json_get(order, "visitor")
                           : route->persona  ? json_get(json_get(order, "personas"), route->persona)
                                             : json_get(order, "main");
    const char *id = json_string(context, "id");
    if (!id) {
        rb_fail(error, RB_ERROR_MISSING, "nobody is signed in as %s", route->persona);
        return NULL;
    }
    Tab *tab = g_hash_table_lookup(court->tabs, id);
    if (tab)
        return tab_front(tab);
    tab = browser_enter_context(court->browser, context, error);
    if (tab) {
        tab_seed_session_storage(tab, json_get(context, "session_storage"));
        g_hash_table_insert(court->tabs, (gpointer)id, tab);
    }
    return tab;
}

Snapshot *court_read(Tab *tab, Deadline deadline, GError **error) {
    for (;;) {
        if (!tab_settle(tab, deadline, error) || !tab_check_guard(tab, error))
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
