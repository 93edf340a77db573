#include "report/html_parts.h"

#include "lib/base/text.h"

const char *html_tone(Outcome outcome) {
    return (const char *[]){"good", "bad", "warn"}[outcome];
}

char *html_read_file(const char *files, const char *name, gsize *length) {
    if (!files || text_is_empty(name) || strchr(name, '/'))
        return NULL;
    g_autofree char *path = g_build_filename(files, name, NULL);
    char *bytes = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        g_file_get_contents(path, &bytes, length, NULL);
    return bytes;
}

gboolean html_add_image(GString *out, const char *files, const char *name, const char *alt) {
    gsize length = 0;
    g_autofree char *bytes = html_read_file(files, name, &length);
    if (!bytes)
        return FALSE;
    g_autofree char *encoded = g_base64_encode((const guchar *)bytes, length);
    const char *type = g_str_has_suffix(name, ".svg")   ? "svg+xml"
                       : g_str_has_suffix(name, ".jpg") ? "jpeg"
                                                        : "png";
    markup_add(out, "<img loading=\"lazy\" alt=\"%s\" ", alt);
    g_string_append_printf(out, "src=\"data:image/%s;base64,%s\">", type, encoded);
    return TRUE;
}

static void add_outline(GString *out, const cJSON *outline) {
    static const char *const sides[] = {"left", "top", "width", "height"};
    g_string_append(out, "<span class=\"outline\" style=\"");
    for (int i = 0; i < 4; i++) {
        double share = cJSON_GetArrayItem(outline, i)->valuedouble;
        char percent[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(percent, sizeof percent, "%.2f", 100 * CLAMP(share, 0, 1));
        g_string_append_printf(out, "%s:%s%%;", sides[i], percent);
    }
    g_string_append(out, "\"></span>");
}

void html_add_figure(GString *out, const char *files, const char *name, const char *alt,
                     const cJSON *outline, const char *caption) {
    gsize start = out->len;
    g_string_append(out, "<figure><button class=\"zoom\" title=\"Enlarge\">");
    if (!html_add_image(out, files, name, alt)) {
        g_string_truncate(out, start);
        return;
    }
    if (cJSON_GetArraySize(outline) == 4)
        add_outline(out, outline);
    g_string_append(out, "</button>");
    if (caption)
        markup_add(out, "<figcaption>%s</figcaption>", caption);
    g_string_append(out, "</figure>\n");
}

void html_add_list(GString *out, const char *title, const cJSON *texts) {
    if (cJSON_GetArraySize(texts) == 0)
        return;
    if (title)
        markup_add(out, "<h3>%s</h3>\n", title);
    g_string_append(out, "<ul class=\"notes\">\n");
    const cJSON *text = NULL;
    cJSON_ArrayForEach (text, texts)
        if (cJSON_IsString(text))
            markup_add(out, "<li>%s</li>\n", text->valuestring);
    g_string_append(out, "</ul>\n");
}

void html_add_cures(GString *out, const cJSON *item) {
    gboolean has_cure = cJSON_GetArraySize(json_get(item, "cures")) > 0;
    const cJSON *sentences = json_get(item, has_cure ? "cures" : "forms"), *sentence = NULL;
    if (cJSON_GetArraySize(sentences) == 0)
        return;
    markup_add(out, "<div class=\"cures\"><p>%s</p>\n",
               !has_cure ? "Forms that are understood; " RESULT_MANUAL " has all:"
               : sentences->child->next
                   ? "Write the one that you mean. Each was tried on this page:"
                   : "Write this, if it is what you mean. It was tried on this page:");
    int index = 0;
    cJSON_ArrayForEach (sentence, sentences) {
        const char *result =
            cJSON_GetStringValue(cJSON_GetArrayItem(json_get(item, "cure_results"), index++));
        if (cJSON_IsString(sentence))
            markup_add(out, "<code>%s</code>\n", sentence->valuestring);
        if (result)
            markup_add(out, "<small>Here it %s.</small>\n", result);
    }
    g_string_append(out, "</div>\n");
}
