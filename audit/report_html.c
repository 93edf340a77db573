#include "audit/report_html.h"

#include "audit/accepted.h"
#include "audit/issue.h"

/* Leaves room for the text in a file that can still be sent by mail. */
#define IMAGE_BUDGET (16L * 1000 * 1000)

extern const char audit_report_style[], audit_report_script[];

static const char *const tones[] = {
    [SEVERITY_MINOR] = "plain", [SEVERITY_MAJOR] = "warn", [SEVERITY_CRITICAL] = "bad"};

typedef struct {
    GString *html;
    const char *folder;
    GHashTable *embedded; /* an image's path to its number */
    gsize image_bytes;
} Page;

/* Every argument is escaped. */
G_GNUC_PRINTF(2, 3) static void put(Page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *html = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page->html, html);
}

static char *describe_setting(const cJSON *shot) {
    g_autofree char *brief = setting_describe(setting_from_json(shot));
    GString *text = g_string_new(brief);
    g_string_replace(text, " at ", " at font scale ", 1);
    return g_string_free(text, FALSE);
}

/* A word that ends in s loses it after 1. */
static char *name_unit(const char *plural, double count) {
    return g_strndup(plural, strlen(plural) - (count == 1 && g_str_has_suffix(plural, "s")));
}

/* An image is embedded where it is first shown, and referred to after that. */
static gboolean put_image(Page *page, const char *path, Setting setting) {
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(page->embedded, path));
    if (number) {
        put(page, "<use href=\"#shot-%u\"/>", number);
        return TRUE;
    }
    g_autofree char *file = g_build_filename(page->folder, path, NULL);
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (page->image_bytes > IMAGE_BUDGET || !g_file_get_contents(file, &bytes, &length, NULL))
        return FALSE;
    g_autofree char *encoded = g_base64_encode((const guchar *)bytes, length);
    page->image_bytes += strlen(encoded);
    number = g_hash_table_size(page->embedded) + 1;
    g_hash_table_insert(page->embedded, (gpointer)path, GUINT_TO_POINTER(number));
    put(page,
        "<image id=\"shot-%u\" width=\"%d\" height=\"%d\" href=\"data:image/jpeg;base64,%s\"/>",
        number, setting.width, setting.height, encoded);
    return TRUE;
}

static void read_outline(const cJSON *shot, int outline[4]) {
    for (int i = 0; i < 4; i++) {
        const cJSON *number = cJSON_GetArrayItem(json_get(shot, "outline"), i);
        outline[i] = number ? CLAMP(number->valueint, -100000, 100000) : 0;
    }
}

/* Kept inside the picture, so that what lies past an edge is marked at that edge. */
static void put_outline(Page *page, const int outline[4], Setting setting, const char *colour) {
    int left = CLAMP(outline[0] - 4, 2, setting.width - 14);
    int top = CLAMP(outline[1] - 4, 2, setting.height - 14);
    int right = CLAMP(outline[0] + outline[2] + 4, left + 12, setting.width - 2);
    int bottom = CLAMP(outline[1] + outline[3] + 4, top + 12, setting.height - 2);
    put(page,
        "<rect class=\"outline\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"4\" "
        "fill=\"none\" "
        "stroke=\"%s\" stroke-width=\"3\"/>",
        left, top, right - left, bottom - top, colour);
}

/* A wide screen is cropped to a phone's shape around what is outlined, to stay legible. */
static void put_figure(Page *page, const cJSON *shot, const char *title, const char *colour) {
    const char *path = json_string(shot, "image");
    if (!path)
        return;
    Setting setting = setting_from_json(shot);
    g_autofree char *described = describe_setting(shot);
    int outline[4];
    read_outline(shot, outline);
    int width = setting.width, left = 0;
    if (width > setting.height && json_get(shot, "outline")) {
        width = MIN(width, MAX(setting.height * 6 / 10, outline[2] + 40));
        left = CLAMP(outline[0] + outline[2] / 2 - width / 2, 0, setting.width - width);
    }
    gsize start = page->html->len;
    put(page,
        "<figure><button class=\"zoom\" title=\"Enlarge\">"
        "<svg viewBox=\"%d 0 %d %d\" role=\"img\" aria-label=\"%s\">",
        left, width, setting.height, title);
    if (!put_image(page, path, setting)) {
        g_string_truncate(page->html, start);
        put(page,
            "<figure><figcaption>%s: <a href=\"%s\">%s</a>, left out to keep this file small"
            "</figcaption></figure>\n",
            title, path, described);
        return;
    }
    if (json_get(shot, "outline"))
        put_outline(page, outline, setting, colour);
    put(page, "</svg></button><figcaption>%s:<br>%s</figcaption></figure>\n", title, described);
}

static void put_cause(Page *page, const cJSON *cause) {
    const char *selector = json_string(cause, "selector");
    put(page, "<code>%s { %s }</code> in %s", selector ? selector : json_text(cause, "element"),
        json_text(cause, "declaration"), json_text(cause, "stylesheet"));
    if (json_get(cause, "line"))
        put(page, ", line %.0f", json_number(cause, "line"));
}

static void put_facts(Page *page, const cJSON *issue) {
    const cJSON *item = NULL;
    put(page, "<dl class=\"facts\"><dt>Occurs in</dt><dd>");
    Setting last = {0};
    cJSON_ArrayForEach (item, json_get(issue, "occurrences")) {
        g_autofree char *described = describe_setting(item);
        Setting setting = setting_from_json(item);
        if (setting.width == last.width && setting.height == last.height)
            put(page, ",%s", strrchr(described, ' '));
        else
            put(page, last.width ? "</dd><dd>%s" : "%s", described);
        last = setting;
    }
    cJSON_ArrayForEach (item, json_get(issue, "also_on"))
        put(page, "</dd><dd>and on %s", item->valuestring);
    put(page, "</dd><dt>Evidence</dt><dd>");
    cJSON_ArrayForEach (item, json_get(issue, "evidence")) {
        g_autofree char *name = g_strdelimit(g_strdup(item->string), "_", ' ');
        put(page, "%s: %g%s", name, item->valuedouble, item->next ? " · " : "");
    }
    put(page, "</dd>");
    if (cJSON_GetArraySize(json_get(issue, "components")) > 0)
        put(page, "<dt>Components</dt>");
    cJSON_ArrayForEach (item, json_get(issue, "components"))
        put(page, "<dd><code>%s</code></dd>", cJSON_IsString(item) ? item->valuestring : "");
    if (cJSON_IsObject(json_get(issue, "root_cause"))) {
        put(page, "<dt>Probable cause</dt><dd>");
        put_cause(page, json_get(issue, "root_cause"));
        put(page, "</dd>");
    }
    put(page, "<dt>Fix in</dt><dd>the %s</dd><dt>Confidence</dt><dd>%.0f%%%s</dd>",
        json_text(issue, "fix_layer"), json_number(issue, "confidence") * 100,
        json_flag(issue, "needs_device") ? "; confirm it on a real device" : "");
    const cJSON *opinion = json_get(issue, "second_opinion");
    if (opinion)
        put(page, "<dt>Second opinion, by %s</dt><dd>%s: %s</dd>", json_text(opinion, "by"),
            json_text(opinion, "verdict"), json_text(opinion, "reason"));
    put(page, "</dl>");
}

static void put_issue(Page *page, const cJSON *issue) {
    put(page,
        "<article class=\"card %s\" id=\"%s\"><div class=\"columns\"><div>\n"
        "<span class=\"tag\">%s</span> <span class=\"tag plain\">%s</span> <code>%s</code>\n"
        "<h3>%s</h3><p class=\"muted\">%s · %s</p><p>%s</p>\n",
        tones[issue_get_severity(issue)], json_text(issue, "id"), json_text(issue, "severity"),
        json_text(issue, "category"), json_text(issue, "id"), json_text(issue, "summary"),
        json_text(issue, "module"), json_text(issue, "screen"), json_text(issue, "description"));
    put_facts(page, issue);
    put(page, "</div><div class=\"shots\">\n");
    put_figure(page, issue_get_worst(issue), "Worst", "#e5182d");
    if (cJSON_IsObject(json_get(issue, "healthy")))
        put_figure(page, json_get(issue, "healthy"), "Healthy", "#1a9c46");
    else
        put(page, "<figure><figcaption>No setting shows it healthy.</figcaption></figure>");
    put(page, "</div></div></article>\n");
}

static void put_header(Page *page, const cJSON *result) {
    put(page, "<h1>Layout audit</h1><p class=\"muted\">%s", json_text(result, "time"));
    if (json_string(result, "branch"))
        put(page, " · branch %s", json_text(result, "branch"));
    if (json_string(result, "commit"))
        put(page, " · commit %s", json_text(result, "commit"));
    put(page, "</p>\n<ul class=\"tiles\">");
    static const char *const tiles[][2] = {{"modules", ""},     {"screens", ""},
                                           {"screenshots", ""}, {"critical", "bad"},
                                           {"major", "warn"},   {"minor", ""}};
    for (gsize i = 0; i < G_N_ELEMENTS(tiles); i++) {
        double count = json_number(json_get(result, "summary"), tiles[i][0]);
        g_autofree char *unit = name_unit(tiles[i][0], count);
        put(page, "<li class=\"%s\"><b>%.0f</b> %s</li>", count > 0 ? tiles[i][1] : "", count,
            unit);
    }
    put(page, "</ul>\n");
    const cJSON *item = NULL, *note = NULL;
    cJSON_ArrayForEach (item, json_get(result, "errors"))
        put(page, "<p class=\"card bad\">The audit is incomplete: %s</p>\n", item->valuestring);
    cJSON_ArrayForEach (item, json_get(result, "screens"))
        cJSON_ArrayForEach (note, json_get(item, "notes"))
            if (cJSON_IsString(note))
                put(page, "<p class=\"muted\">%s: %s</p>\n", json_text(item, "screen"),
                    note->valuestring);
}

static void put_modules(Page *page, const cJSON *modules) {
    static const char *const columns[] = {"screens", "screenshots", "critical", "major", "minor"};
    put(page,
        "<h2>Modules</h2><div class=\"scrolls\"><table class=\"modules\"><tr><th>module</th>");
    for (gsize i = 0; i < G_N_ELEMENTS(columns); i++)
        put(page, "<th class=\"number\">%s</th>", columns[i]);
    const cJSON *module = NULL;
    cJSON_ArrayForEach (module, modules) {
        put(page, "</tr>\n<tr><td>%s</td>", json_text(module, "module"));
        for (gsize i = 0; i < G_N_ELEMENTS(columns); i++) {
            double count = json_number(module, columns[i]);
            g_autofree char *unit = name_unit(columns[i], count);
            put(page, "<td class=\"number\" data-unit=\"%s\">%.0f</td>", unit, count);
        }
    }
    put(page, "</tr></table></div>\n");
}

static void put_pattern(Page *page, const cJSON *pattern) {
    const cJSON *ids = json_get(pattern, "issues"), *id = NULL;
    double screens = json_number(pattern, "screens");
    put(page, "<div class=\"card\"><p>");
    put_cause(page, json_get(pattern, "root_cause"));
    put(page, "</p><p class=\"muted\">Behind %d issues on %.0f screen%s:", cJSON_GetArraySize(ids),
        screens, screens == 1 ? "" : "s");
    cJSON_ArrayForEach (id, ids)
        put(page, " <a href=\"#%s\">%s</a>", id->valuestring, id->valuestring);
    put(page, "</p></div>\n");
}

static void put_accepted(Page *page, const cJSON *issue) {
    put(page,
        "<p><code>%s</code> %s <span class=\"muted\">on %s</span></p><blockquote>%s</blockquote>\n",
        json_text(issue, "id"), json_text(issue, "summary"), json_text(issue, "screen"),
        json_text(issue, "reason"));
}

static void put_section(Page *page, const char *title, const cJSON *items,
                        void (*put_item)(Page *, const cJSON *)) {
    if (cJSON_GetArraySize(items) > 0)
        put(page, "<h2>%s</h2>\n", title);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, items)
        put_item(page, item);
}

char *audit_report_html(const cJSON *result, const char *folder) {
    g_autoptr(GHashTable) embedded = g_hash_table_new(g_str_hash, g_str_equal);
    Page page = {g_string_new(NULL), folder, embedded};
    g_string_append_printf(
        page.html,
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>Layout audit</title>\n<style>\n%s</style>\n",
        audit_report_style);
    put_header(&page, result);
    put_modules(&page, json_get(result, "modules"));
    put_section(&page, "Patterns", json_get(result, "patterns"), put_pattern);
    put_section(&page, "Issues", json_get(result, "issues"), put_issue);
    if (cJSON_GetArraySize(json_get(result, "issues")) > 0)
        put(&page,
            "<p class=\"muted\">To accept an issue, add a line with its id and the reason "
            "to <code>%s</code>.</p>\n",
            ACCEPTED_FILE);
    else if (cJSON_GetArraySize(json_get(result, "errors")) == 0)
        put(&page, "<p class=\"card good\">No issues.</p>\n");
    put_section(&page, "Accepted", json_get(result, "accepted"), put_accepted);
    g_string_append_printf(page.html, "<script>%s</script>\n</html>\n", audit_report_script);
    return g_string_free(page.html, FALSE);
}
