#include "audit/issue.h"

#include "lib/base/error.h"

/* A fault this small may come and go with the fonts that a phone has. */
#define FONT_DEPENDENT_PIXELS 8

static cJSON *list_components(const Fault *fault) {
    cJSON *components = cJSON_CreateArray();
    const Shape *shapes[] = {fault->subject, fault->other == fault->subject ? NULL : fault->other};
    for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autofree char *selector = shapes[i] ? shape_selector(shapes[i]) : NULL;
        if (selector)
            cJSON_AddItemToArray(components, cJSON_CreateString(selector));
    }
    return components;
}

static gboolean needs_device(const Fault *fault) {
    if (fault->category == CATEGORY_RENDER_ERROR)
        return FALSE;
    /* A phone's own bars change the height that fixed boxes have. */
    gboolean is_pinned =
        (fault->anchor && fault->anchor->pinned) || (fault->other && fault->other->pinned);
    return is_pinned || fault->confidence < ISSUE_DOUBT || fault->pixels < FONT_DEPENDENT_PIXELS;
}

cJSON *issue_new(const char *scope, const Fault *worst, Setting setting, cJSON *occurrences,
                 cJSON *healthy, cJSON *cause) {
    g_autofree char *key = fault_key(worst);
    g_autofree char *identity = g_strjoin("\n", scope, key, NULL);
    g_autofree char *id = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    id[ISSUE_ID_LENGTH] = '\0';
    cJSON *occurrence = NULL;
    cJSON_ArrayForEach (occurrence, occurrences)
        cJSON_AddBoolToObject(occurrence, "worst",
                              setting_equal(setting_from_json(occurrence), setting));
    return json_object_new(
        "ssssssooooobd", "id", id, "severity", severity_names[worst->severity], "category",
        category_names[worst->category], "rule", worst->rule, "summary", worst->summary,
        "description", worst->description, "components", list_components(worst), "occurrences",
        occurrences, "healthy", healthy ? healthy : cJSON_CreateNull(), "evidence",
        cJSON_Duplicate(worst->evidence, TRUE), "root_cause", cause ? cause : cJSON_CreateNull(),
        "needs_device", needs_device(worst), "confidence", worst->confidence);
}

gboolean issue_id_is_valid(const char *id) {
    return strlen(id) == ISSUE_ID_LENGTH && strspn(id, "0123456789abcdef") == ISSUE_ID_LENGTH;
}

static gboolean is_listed(const cJSON *images, const char *name) {
    const cJSON *image = NULL;
    cJSON_ArrayForEach (image, images)
        if (g_strcmp0(cJSON_GetStringValue(image), name) == 0)
            return TRUE;
    return FALSE;
}

gboolean issue_validate_shot(const cJSON *shot, const cJSON *images, GError **error) {
    Setting setting = setting_from_json(shot);
    if (setting.width <= 0 || setting.height <= 0 || !(setting.font_scale > 0))
        return rb_fail(error, RB_ERROR_FAILED, "a screenshot lacks its size or font scale");
    if (json_get(shot, "image") && !is_listed(images, json_text(shot, "image")))
        return rb_fail(error, RB_ERROR_FAILED, "an image is named that was not handed over");
    return TRUE;
}

gboolean issue_validate(const cJSON *issue, const cJSON *images, GError **error) {
    if (!issue_id_is_valid(json_text(issue, "id")))
        return rb_fail(error, RB_ERROR_FAILED, "an issue has no valid id");
    if (!g_strv_contains(severity_names, json_text(issue, "severity")) ||
        !g_strv_contains(category_names, json_text(issue, "category")))
        return rb_fail(error, RB_ERROR_FAILED, "an issue has no known severity and category");
    double confidence = json_number(issue, "confidence");
    if (!*json_text(issue, "summary") || !*json_text(issue, "description") ||
        !cJSON_IsArray(json_get(issue, "components")) ||
        !cJSON_IsObject(json_get(issue, "evidence")) || !(confidence > 0 && confidence <= 1))
        return rb_fail(error, RB_ERROR_FAILED, "an issue is not described in full");
    if (!cJSON_IsArray(json_get(issue, "occurrences")) || !issue_get_worst(issue))
        return rb_fail(error, RB_ERROR_FAILED, "an issue has no occurrence");
    const cJSON *shot = NULL;
    cJSON_ArrayForEach (shot, json_get(issue, "occurrences"))
        if (!issue_validate_shot(shot, images, error))
            return FALSE;
    shot = json_get(issue, "healthy");
    return cJSON_IsNull(shot) || issue_validate_shot(shot, images, error);
}

Severity issue_get_severity(const cJSON *issue) {
    return (Severity)audit_name_index(severity_names, json_text(issue, "severity"));
}

const cJSON *issue_get_worst(const cJSON *issue) {
    const cJSON *occurrence = NULL;
    cJSON_ArrayForEach (occurrence, json_get(issue, "occurrences"))
        if (json_flag(occurrence, "worst"))
            return occurrence;
    return NULL;
}

char *issue_describe_cause(const cJSON *cause) {
    const char *selector = json_string(cause, "selector");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s %s %s (%s", json_text(cause, "declaration"), selector ? "in" : "on",
                    selector ? selector : json_text(cause, "element"),
                    json_text(cause, "stylesheet"));
    if (json_get(cause, "line"))
        g_string_append_printf(text, ":%.0f", json_number(cause, "line"));
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}
