/* What a run changed: each old element beside its successor, and the playbook's diff. */
#include "report/html_parts.h"

#define MOST_AT_A_GLANCE 3

static void add_side(GString *out, const cJSON *comparison, const char *side, const char *files) {
    g_autofree char *picture = g_strconcat(side, "_picture", NULL);
    g_autofree char *tag = g_strconcat(side, "_tag", NULL);
    gboolean is_old = g_str_equal(side, "was");
    markup_add(out, "<span class=\"%s\"><small>%s</small>", side, is_old ? "Was" : "Now");
    html_add_image(out, files, json_string(comparison, picture),
                   is_old ? "The old element" : "The new element");
    markup_add(out, "<span>%s</span>", json_text(comparison, side));
    if (json_string(comparison, tag))
        markup_add(out, "<code>%s</code>", json_text(comparison, tag));
    g_string_append(out, "</span>");
}

/* In spans, as a <summary> takes no blocks. An older result has only the heal's sentence. */
static gboolean add_comparison(GString *out, const cJSON *scenario, int index, const char *files) {
    const cJSON *comparison = cJSON_GetArrayItem(json_get(scenario, "comparisons"), index);
    if (!json_string(comparison, "now"))
        return FALSE;
    g_string_append(out, "<span class=\"pair\">");
    add_side(out, comparison, "was", files);
    add_side(out, comparison, "now", files);
    g_string_append(out, "</span>\n");
    return TRUE;
}

void html_add_heal_glance(GString *out, const cJSON *scenario, const char *files) {
    if (!result_is_healed(scenario))
        return;
    const cJSON *heals = json_get(scenario, "heals"), *heal = heals->child;
    g_string_append(out, "<span class=\"glance\">");
    for (int i = 0; heal && i < MOST_AT_A_GLANCE; i++, heal = heal->next)
        if (!add_comparison(out, scenario, i, files) && cJSON_IsString(heal))
            markup_add(out, "<span class=\"why\">%s</span>", heal->valuestring);
    if (heal)
        markup_add(out, "<span class=\"why\">and %d more</span>",
                   cJSON_GetArraySize(heals) - MOST_AT_A_GLANCE);
    g_string_append(out, "</span>");
}

static void add_heals(GString *out, const cJSON *scenario, const char *files) {
    markup_add(out, "<div><h3>%s</h3>\n",
               result_is_healed(scenario) ? "Healed"
                                          : "Heals that were not kept, as the run did not pass");
    int index = 0;
    const cJSON *heal = NULL;
    cJSON_ArrayForEach (heal, json_get(scenario, "heals")) {
        markup_add(out, "<p>%s</p>\n", cJSON_IsString(heal) ? heal->valuestring : "");
        add_comparison(out, scenario, index++, files);
    }
    g_string_append(out, "</div>\n");
}

static void add_diff(GString *out, const cJSON *scenario) {
    g_auto(GStrv) lines = g_strsplit(json_text(scenario, "diff"), "\n", -1);
    markup_add(out, "<div><h3>Playbook diff%s</h3>\n<pre class=\"diff\">",
               cJSON_IsFalse(json_get(scenario, "diff_applied")) ? ", not applied" : "");
    for (char **line = lines; *line && (**line || line[1]); line++) {
        gboolean heads =
            **line == '@' || g_str_has_prefix(*line, "--- ") || g_str_has_prefix(*line, "+++ ");
        const char *element = heads ? "i" : **line == '+' ? "ins" : **line == '-' ? "del" : "span";
        markup_add(out, "<%s>%s\n</%s>", element, g_strchomp(*line), element);
    }
    g_string_append(out, "</pre></div>\n");
}

void html_add_changes(GString *out, const cJSON *scenario, const char *files) {
    g_string_append(out, "<div class=\"columns changes\">");
    if (cJSON_GetArraySize(json_get(scenario, "heals")) > 0)
        add_heals(out, scenario, files);
    if (json_string(scenario, "diff"))
        add_diff(out, scenario);
    g_string_append(out, "</div>\n");
}
