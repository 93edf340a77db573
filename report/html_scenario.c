#include "report/html_parts.h"

#include "lib/base/text.h"
#include "report/quote.h"

#define LONGEST_PAGE_CHARACTERS 100000
#define LONGEST_EXCERPT_CHARACTERS 600
#define CONTEXT_CHARACTERS 80

/* The bytes from `start` to `end` of the page, with those that are `marked` highlighted. */
static void add_marked(GString *out, const char *page, const guint8 *marked, gsize start,
                       gsize end) {
    for (gsize next = start; start < end; start = next) {
        while (next < end && marked[next] == marked[start])
            next++;
        g_autofree char *piece = g_strndup(page + start, next - start);
        markup_add(out, marked[start] ? "<mark>%s</mark>" : "%s", piece);
    }
}

/* Moves by whole characters, past one line end at most. */
static const char *widen(const char *page, const char *at, int direction) {
    for (int count = 0, lines = 0; count < CONTEXT_CHARACTERS; count++) {
        if (direction < 0 ? at == page : !*at)
            break;
        if (at[direction < 0 ? -1 : 0] == '\n' && ++lines == 2)
            break;
        at = g_utf8_offset_to_pointer(at, direction);
    }
    return at;
}

static void add_quote(GString *out, const char *quote, const char *page) {
    g_autofree guint8 *marked = g_malloc0(strlen(page) + 1);
    QuoteSpan span = quote_mark(page, quote, marked);
    g_string_append(out, "<pre class=\"quote\">");
    if (span.end > span.start &&
        g_utf8_strlen(page + span.start, (gssize)(span.end - span.start)) <=
            LONGEST_EXCERPT_CHARACTERS) {
        const char *from = widen(page, page + span.start, -1),
                   *to = widen(page, page + span.end, 1);
        g_string_append(out, from > page && from[-1] != '\n' ? "…" : "");
        add_marked(out, page, marked, (gsize)(from - page), (gsize)(to - page));
        g_string_append(out, *to && *to != '\n' ? "…" : "");
    } else {
        g_autofree char *brief = text_shorten(quote, LONGEST_EXCERPT_CHARACTERS);
        markup_add(out, "<mark>%s</mark>", brief);
    }
    g_string_append(out, "</pre>\n");
}

static void add_check(GString *out, const cJSON *scenario, const cJSON *check, const char *page) {
    Outcome outcome = result_of_check(check);
    markup_add(out, "<li class=\"%s\"><span class=\"tag\">%s</span> <b>%s</b>\n",
               html_tone(outcome), json_text(check, "result"), json_text(check, "fact"));
    if (outcome != OUTCOME_PASS)
        markup_add(out, "<p class=\"muted\">%s:%.0f</p>\n", json_text(scenario, "expect"),
                   json_number(check, "line"));
    if (json_string(check, "expected") && !json_string(check, "found"))
        markup_add(out, "<p class=\"sought\">As expected: %s</p>\n", json_text(check, "expected"));
    else if (json_string(check, "expected"))
        markup_add(out,
                   "<dl class=\"versus\"><div><dt>Expected</dt><dd>%s</dd></div>"
                   "<div><dt>Found</dt><dd>%s</dd></div></dl>\n",
                   json_text(check, "expected"), json_text(check, "found"));
    else if (*json_text(check, "note"))
        markup_add(out, "<p>%s</p>\n", json_text(check, "note"));
    html_add_cures(out, check);
    if (*json_text(check, "evidence"))
        add_quote(out, json_text(check, "evidence"), page);
    if (*json_text(check, "read_as"))
        markup_add(out, "<p class=\"muted\">Read as %s</p>\n", json_text(check, "read_as"));
    if (*json_text(check, "by") && !g_str_equal(json_text(check, "by"), "rules"))
        markup_add(out, "<p class=\"muted\">Judged by %s</p>\n", json_text(check, "by"));
    g_string_append(out, "</li>\n");
}

static void add_page(GString *out, const cJSON *step, const char *page) {
    g_autofree guint8 *marked = g_malloc0(strlen(page) + 1);
    const cJSON *check = NULL;
    cJSON_ArrayForEach (check, json_get(step, "checks"))
        quote_mark(page, json_text(check, "evidence"), marked);
    const char *end =
        g_utf8_offset_to_pointer(page, MIN(g_utf8_strlen(page, -1), LONGEST_PAGE_CHARACTERS));
    g_string_append(out, "<details><summary>The saved page</summary>"
                         "<pre class=\"page\" tabindex=\"0\">");
    add_marked(out, page, marked, 0, (gsize)(end - page));
    if (*end)
        markup_add(out, "\n… the rest is in %s", json_text(step, "page"));
    g_string_append(out, "</pre></details>\n");
}

static void add_judged(GString *out, const cJSON *scenario, const cJSON *step, const char *files) {
    g_autofree char *bytes = html_read_file(files, json_string(step, "page"), NULL);
    g_autofree char *page = g_utf8_make_valid(bytes ? bytes : "", -1);
    markup_add(out, "<h3>The judge: %s</h3>\n<p class=\"muted\">%s</p>\n", json_text(step, "go"),
               json_text(step, "how"));
    if (cJSON_IsFalse(json_get(step, "reloaded")))
        g_string_append(out, "<p><strong>Not reloaded:</strong> this shows what was drawn, not "
                             "what was stored.</p>\n");
    if (json_string(step, "restated"))
        markup_add(out, "<p class=\"muted\">Read as: %s</p>\n", json_text(step, "restated"));
    g_string_append(out, "<div class=\"columns\"><ul class=\"checks\">\n");
    const cJSON *check = NULL;
    cJSON_ArrayForEach (check, json_get(step, "checks"))
        add_check(out, scenario, check, page);
    g_string_append(out, "</ul>\n");
    html_add_figure(out, files, json_string(step, "screenshot"), "The page as the judge saw it",
                    NULL, NULL);
    g_string_append(out, "</div>\n");
    if (bytes)
        add_page(out, step, page);
}

static void add_facts(GString *out, const cJSON *scenario) {
    g_string_append(out, "<dl class=\"facts\">\n");
    const cJSON *cell = NULL;
    cJSON_ArrayForEach (cell, json_get(scenario, "row"))
        if (cJSON_IsString(cell) && cell->string)
            markup_add(out, "<div><dt>%s</dt><dd>%s</dd></div>\n", cell->string, cell->valuestring);
    if (json_string(scenario, "isolation"))
        markup_add(out, "<div><dt>Isolation</dt><dd>%s</dd></div>\n",
                   json_text(scenario, "isolation"));
    markup_add(out,
               "<div><dt>Writes sent</dt><dd>%.0f</dd></div>\n"
               "<div><dt>Tokens</dt><dd>%.0f</dd></div>\n</dl>\n",
               json_number(scenario, "writes"), json_number(scenario, "tokens"));
}

void html_add_scenario(GString *out, const cJSON *scenario, const char *files) {
    if (json_string(scenario, "description"))
        markup_add(out, "<p>%s</p>\n", json_string(scenario, "description"));
    /* Of a run that did not pass, the reason matters more than the heals. */
    gboolean has_passed = result_get_verdict(scenario) == OUTCOME_PASS;
    if (has_passed)
        html_add_changes(out, scenario, files);
    html_add_list(out, "Missed signs", json_get(scenario, "missed_signs"));
    html_add_list(out, "Mocked during the flow", json_get(scenario, "mocks"));
    const cJSON *step = NULL;
    cJSON_ArrayForEach (step, json_get(scenario, "judged"))
        add_judged(out, scenario, step, files);
    if (!has_passed)
        html_add_changes(out, scenario, files);
    html_add_timeline(out, scenario, files);
    html_add_list(out, "Retried after", json_get(scenario, "retried"));
    html_add_list(out, "Console errors", json_get(scenario, "console_errors"));
    html_add_list(out, "Failed requests", json_get(scenario, "failed_requests"));
    html_add_list(out, "Notes", json_get(scenario, "notes"));
    add_facts(out, scenario);
}
