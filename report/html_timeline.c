/* What the runner did: its steps, and within each the actions of timeline.json. */
#include "report/html_parts.h"

#include "lib/base/url.h"

/* Past this size the report leaves the actions' pictures in the run folder, to stay mailable. */
#define PICTURE_BUDGET (16L * 1000 * 1000)

static void add_request(GString *out, const cJSON *request, const char *origin) {
    double status = json_number(request, "status");
    const char *url = json_text(request, "url");
    const char *tone = json_get(request, "error") || status >= 400 ? "bad"
                       : status == 0                               ? "warn"
                                                                   : "plain";
    markup_add(out, "<li class=\"%s\"><span class=\"tag\">", tone);
    if (status > 0)
        markup_add(out, "%.0f", status);
    else
        markup_add(out, "%s",
                   json_get(request, "error") ? json_text(request, "error") : "no answer");
    markup_add(out, "</span> %s %s%s", json_text(request, "method"),
               url_is_on(url, (const char *[]){origin, NULL}) ? url_after_origin(url) : url,
               json_flag(request, "mocked") ? " (mocked)" : "");
    if (json_get(request, "ms"))
        markup_add(out, " <span class=\"muted\">%.0f ms</span>", json_number(request, "ms"));
    g_string_append(out, "</li>\n");
}

static void add_console_line(GString *out, const cJSON *line) {
    const char *level = json_text(line, "level");
    gboolean is_error =
        g_strv_contains((const char *[]){"error", "exception", "assert", NULL}, level);
    markup_add(out, "<li class=\"%s\"><span class=\"tag\">%s</span> %s</li>\n",
               is_error                        ? "bad"
               : g_str_equal(level, "warning") ? "warn"
                                               : "plain",
               level, json_text(line, "text"));
}

static void add_happenings(GString *out, const cJSON *action, const char *origin) {
    const cJSON *requests = json_get(action, "requests"), *console = json_get(action, "console");
    const cJSON *request = requests ? requests->child : NULL,
                *line = console ? console->child : NULL;
    g_string_append(out, "<ul class=\"log\">");
    while (request || line) {
        if (request && (!line || json_number(request, "at_ms") <= json_number(line, "at_ms"))) {
            add_request(out, request, origin);
            request = request->next;
        } else {
            add_console_line(out, line);
            line = line->next;
        }
    }
    if (json_get(action, "assets"))
        markup_add(out, "<li class=\"muted\">Scripts, styles, fonts and images loaded: %.0f</li>",
                   json_number(action, "assets"));
    if (json_get(action, "left_out"))
        markup_add(out, "<li class=\"muted\">and %.0f more</li>", json_number(action, "left_out"));
    g_string_append(out, "</ul>");
}

static void add_action(GString *out, const cJSON *action, const char *origin, const char *files) {
    markup_add(out,
               "<div class=\"action\"><span class=\"at\">%.2f s</span><div>"
               "<span class=\"time\">%.0f ms</span><code>%s</code> ",
               json_number(action, "at_ms") / 1000, json_number(action, "ms"),
               json_text(action, "action"));
    if (!json_flag(action, "done"))
        g_string_append(out, "<span class=\"tag warn\">did not go through</span>");
    add_happenings(out, action, origin);
    g_string_append(out, "</div>");
    const char *sketch = json_string(action, "sketch");
    const char *name = sketch ? sketch : json_string(action, "screenshot");
    g_autofree char *alt = g_strconcat("The page before ", json_text(action, "action"), NULL);
    g_autofree char *caption = g_strdup_printf("%s %s", sketch ? "Before (sketch):" : "Before:",
                                               url_after_origin(json_text(action, "url")));
    if (out->len < PICTURE_BUDGET)
        html_add_figure(out, files, name, alt, json_get(action, "outline"), caption);
    else if (name)
        markup_add(out, "<p class=\"muted\">%s is left out, to keep this file small</p>", name);
    g_string_append(out, "</div>\n");
}

static void add_step_heading(GString *out, const cJSON *step) {
    markup_add(out,
               "<li style=\"margin-left:%.0frem\"><span class=\"time\">%.0f ms</span>"
               "<span class=\"muted\">%s %.0f.</span> <b>%s</b> ",
               json_number(step, "depth"), json_number(step, "ms"), json_text(step, "flow"),
               json_number(step, "number"), json_text(step, "purpose"));
    if (!json_flag(step, "done"))
        g_string_append(out, "<span class=\"tag warn\">stopped here</span>");
    if (json_string(step, "file"))
        markup_add(out, " <span class=\"muted\">%s:%.0f</span>", json_text(step, "file"),
                   json_number(step, "line"));
    if (json_string(step, "healed_action"))
        markup_add(out,
                   "<p><code>%s</code></p>\n<p class=\"muted\">in place of <del>%s</del></p>\n",
                   json_text(step, "healed_action"), json_text(step, "action"));
    else if (json_string(step, "action"))
        markup_add(out, "<p><code>%s</code></p>\n", json_string(step, "action"));
    html_add_list(out, NULL, json_get(step, "notes"));
    if (json_string(step, "stopped_at") && cJSON_GetArraySize(json_get(step, "cures")) > 0)
        markup_add(out, "<p class=\"muted\">In place of %s:</p>\n", json_text(step, "stopped_at"));
    html_add_cures(out, step);
}

/* Those that no step asked for, such as the first load, from `action` on and up to that time. */
static const cJSON *add_stepless(GString *out, const cJSON *action, double until_ms,
                                 const char *origin, const char *files) {
    for (; action && json_number(action, "at_ms") <= until_ms; action = action->next) {
        if (json_get(action, "step"))
            continue;
        g_string_append(out, "<li>");
        add_action(out, action, origin, files);
        g_string_append(out, "</li>\n");
    }
    return action;
}

void html_add_timeline(GString *out, const cJSON *scenario, const char *files) {
    gsize length = 0;
    g_autofree char *text = html_read_file(files, json_string(scenario, "timeline"), &length);
    g_autoptr(cJSON) timeline = text ? json_parse(text, length, NULL) : NULL;
    const cJSON *actions = json_get(timeline, "actions"), *action = NULL, *step = NULL;
    const cJSON *stepless = actions ? actions->child : NULL;
    const char *origin = json_text(timeline, "origin");
    if (cJSON_GetArraySize(json_get(scenario, "steps")) == 0 && !stepless)
        return;
    g_string_append(out, "<h3>What the runner did</h3>\n<ol class=\"steps\">\n");
    int index = 0;
    cJSON_ArrayForEach (step, json_get(scenario, "steps")) {
        stepless = add_stepless(out, stepless, json_number(step, "at_ms"), origin, files);
        add_step_heading(out, step);
        cJSON_ArrayForEach (action, actions)
            if (json_get(action, "step") && (int)json_number(action, "step") == index)
                add_action(out, action, origin, files);
        const char *moment =
            json_flag(step, "done") ? "The page after this step" : "The page as it stopped";
        html_add_figure(out, files, json_string(step, "screenshot"), moment, NULL, moment);
        g_string_append(out, "</li>\n");
        index++;
    }
    add_stepless(out, stepless, G_MAXDOUBLE, origin, files);
    g_string_append(out, "</ol>\n");
}
