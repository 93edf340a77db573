#include "report/html.h"

#include "report/html_parts.h"

extern const char run_report_style[], run_report_script[];

static void add_head(GString *out, const cJSON *run) {
    /* The policy lets only this one script run, whatever a page's text may hold. */
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize length = sizeof digest;
    g_checksum_update(sum, (const guchar *)run_report_script, -1);
    g_checksum_get_digest(sum, digest, &length);
    g_autofree char *hash = g_base64_encode(digest, length);
    markup_add(out,
               "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
               "img-src data:; style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n"
               "<link rel=\"icon\" href=\"data:,\">\n<title>%s: %s</title>\n",
               hash, json_text(run, "verdict"), json_text(run, "reason"));
    g_string_append_printf(out, "<style>\n%s</style>\n", run_report_style);
}

static void add_filter(GString *out, const char *value, const char *label, const char *tone,
                       int count) {
    markup_add(out,
               "<li class=\"%s\"><label><input type=\"radio\" name=\"show\" autocomplete=\"off\" "
               "value=\"%s\"%s>"
               "<b>%d</b> %s</label></li>\n",
               count ? tone : "plain", value, *value ? "" : " checked", count, label);
}

static void add_app(GString *out, const cJSON *run) {
    if (!json_string(run, "base_url"))
        return;
    markup_add(out, "<p class=\"muted\">Against <code>%s</code>", json_text(run, "base_url"));
    if (json_string(run, "environment"))
        markup_add(out, ", in the environment <b>%s</b></p>\n", json_text(run, "environment"));
    else
        g_string_append(out, ", with no <code>--env</code></p>\n");
}

static void add_header(GString *out, const cJSON *run) {
    const cJSON *counts = json_get(run, "counts"), *item = NULL;
    int changed = 0, applied = 0;
    double tokens = 0;
    cJSON_ArrayForEach (item, json_get(run, "scenarios")) {
        changed += json_string(item, "diff") != NULL;
        applied += json_string(item, "diff") && !cJSON_IsFalse(json_get(item, "diff_applied"));
        tokens += json_number(item, "tokens");
    }
    g_autofree char *started = g_strdelimit(g_strndup(json_text(run, "started"), 16), "T", ' ');
    markup_add(out,
               "<header>\n<h1><span class=\"tag %s\">%s</span> roadbook run</h1>\n"
               "<p class=\"muted\">%s UTC · %.1f s · %.0f tokens · roadbook %s",
               html_tone(result_get_verdict(run)), json_text(run, "verdict"), started,
               json_number(run, "ms") / 1000, tokens, json_text(run, "roadbook"));
    const cJSON *shard = json_get(run, "shard");
    if (shard)
        markup_add(out, " · shard %.0f of %.0f", json_number(shard, "index"),
                   json_number(shard, "count"));
    g_string_append(out, "</p>\n");
    add_app(out, run);
    cJSON_ArrayForEach (item, json_get(run, "problems"))
        markup_add(out, "<p class=\"card warn\">%s</p>\n", item->valuestring);
    g_string_append(out, "<ul class=\"tiles\">\n");
    add_filter(out, "", "in all", "", cJSON_GetArraySize(json_get(run, "scenarios")));
    add_filter(out, "FAIL", "failed", "bad", (int)json_number(counts, "fail"));
    add_filter(out, "BLOCK", "blocked", "warn", (int)json_number(counts, "block"));
    add_filter(out, "PASS", "passed", "good", (int)json_number(counts, "pass"));
    add_filter(out, "changed", changed && !applied ? "to apply" : "changed", "new", changed);
    g_string_append(out, "</ul>\n<input type=\"search\" aria-label=\"Filter\" autocomplete=\"off\" "
                         "placeholder=\"Filter by name, reason or check\">\n</header>\n");
}

static void add_scenario(GString *out, const cJSON *scenario, const char *folder, gboolean open) {
    const char *name = json_text(scenario, "name"), *reason = json_text(scenario, "reason");
    Outcome verdict = result_get_verdict(scenario);
    g_autofree char *first_line = g_strndup(reason, strcspn(reason, "\n"));
    const char *change = result_name_change(scenario);
    g_autofree char *files = result_find_files(scenario, folder);
    markup_add(out,
               "<details class=\"scenario card %s\" id=\"%s\" data-is=\"%s%s\"%s>\n"
               "<summary><span class=\"tag\">%s</span> <h2>%s</h2>",
               change && verdict == OUTCOME_PASS ? "new" : html_tone(verdict), name,
               outcome_name(verdict), json_string(scenario, "diff") ? " changed" : "",
               open ? " open" : "", outcome_name(verdict), name);
    if (change)
        markup_add(out, " <span class=\"tag new solid\">%s</span>", change);
    if (json_get(scenario, "retried"))
        g_string_append(out, " <span class=\"tag warn\">retried</span>");
    markup_add(out, " <span class=\"time\">%.1f s</span> <span class=\"why\">%s</span>",
               json_number(scenario, "ms") / 1000, first_line);
    html_add_heal_glance(out, scenario, files);
    g_string_append(out, "</summary>\n");
    if (reason[strlen(first_line)])
        markup_add(out, "<pre>%s</pre>\n", reason);
    html_add_scenario(out, scenario, files);
    g_string_append(out, "</details>\n");
}

/* What needs a person comes first. */
static int rank(const cJSON *scenario) {
    Outcome verdict = result_get_verdict(scenario);
    return verdict != OUTCOME_PASS ? (int)verdict - 1 : result_has_changes(scenario) ? 2 : 3;
}

gboolean html_write(const cJSON *run, const char *folder, GError **error) {
    g_autoptr(GString) out = g_string_new(NULL);
    add_head(out, run);
    add_header(out, run);
    g_string_append(out, "<main>\n");
    const cJSON *scenarios = json_get(run, "scenarios"), *scenario = NULL;
    gboolean alone = cJSON_GetArraySize(scenarios) == 1;
    guint troubles = 0;
    cJSON_ArrayForEach (scenario, scenarios)
        troubles += result_get_verdict(scenario) != OUTCOME_PASS;
    for (int turn = 0; turn <= 3; turn++)
        cJSON_ArrayForEach (scenario, scenarios)
            if (rank(scenario) == turn)
                add_scenario(out, scenario, folder,
                             alone ||
                                 (troubles == 1 && result_get_verdict(scenario) != OUTCOME_PASS));
    g_string_append_printf(out,
                           "<p class=\"no-fit muted\" hidden>No scenario fits.</p>\n"
                           "</main>\n<script>%s</script>\n</html>\n",
                           run_report_script);
    g_autofree char *path = g_build_filename(folder, "report.html", NULL);
    return markup_save(out, path, error);
}
