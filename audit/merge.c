#include "audit/merge.h"

#include "lib/base/error.h"

static const char *const severity_keys[] = {"minor", "major", "critical"};

gboolean merge_validate_screen(const cJSON *screen, GError **error) {
    const cJSON *images = json_get(screen, "images"), *item = NULL;
    if (!cJSON_IsArray(images) || !cJSON_IsArray(json_get(screen, "issues")) ||
        !cJSON_IsArray(json_get(screen, "screenshots")))
        return rb_fail(error, RB_ERROR_FAILED, "a screen lacks its issues or its screenshots");
    cJSON_ArrayForEach (item, images)
        if (!cJSON_IsString(item) ||
            !g_regex_match_simple("\\A[a-z0-9][a-z0-9.-]*\\.jpg\\z", item->valuestring, 0, 0))
            return rb_fail(error, RB_ERROR_FAILED, "a screenshot's name is not a plain file name");
    cJSON_ArrayForEach (item, json_get(screen, "screenshots"))
        if (!issue_validate_shot(item, images, error))
            return FALSE;
    cJSON_ArrayForEach (item, json_get(screen, "issues"))
        if (!issue_validate(item, images, error))
            return FALSE;
    return TRUE;
}

static void add_to(cJSON *counts, const char *key, int amount) {
    cJSON *count = json_get(counts, key);
    cJSON_SetNumberValue(count, count->valuedouble + amount);
}

static cJSON *counts_new(const char *module) {
    return json_object_new("siiiii", "module", module, "screens", 0, "screenshots", 0, "critical",
                           0, "major", 0, "minor", 0);
}

static cJSON *ensure_module(cJSON *modules, const char *name) {
    cJSON *module = NULL;
    cJSON_ArrayForEach (module, modules)
        if (g_str_equal(json_text(module, "module"), name))
            return module;
    module = counts_new(name);
    cJSON_AddItemToArray(modules, module);
    return module;
}

static void place_image(cJSON *shot) {
    const char *name = json_string(shot, "image");
    g_autofree char *path = name ? g_build_filename(SCREENSHOT_FOLDER, name, NULL) : NULL;
    if (path)
        cJSON_ReplaceItemInObjectCaseSensitive(shot, "image", cJSON_CreateString(path));
}

static cJSON *place_images(cJSON *shots) {
    cJSON *shot = NULL;
    cJSON_ArrayForEach (shot, shots)
        place_image(shot);
    return shots;
}

/* A fault that stays through several states of a scenario is told once, where it is worst. */
static void collect_issue(GPtrArray *issues, GHashTable *places, const cJSON *screen,
                          const cJSON *found) {
    g_autoptr(cJSON) issue = cJSON_Duplicate(found, TRUE);
    cJSON_AddStringToObject(issue, "screen", json_text(screen, "screen"));
    cJSON_AddStringToObject(issue, "module", json_text(screen, "module"));
    place_images(json_get(issue, "occurrences"));
    place_image(json_get(issue, "healthy"));
    gpointer place = NULL;
    if (!g_hash_table_lookup_extended(places, json_text(found, "id"), NULL, &place)) {
        g_hash_table_insert(places, (gpointer)json_text(found, "id"),
                            GUINT_TO_POINTER(issues->len));
        cJSON_AddArrayToObject(issue, "also_on");
        g_ptr_array_add(issues, g_steal_pointer(&issue));
        return;
    }
    cJSON **kept = (cJSON **)&issues->pdata[GPOINTER_TO_UINT(place)];
    if (issue_get_severity(issue) > issue_get_severity(*kept)) {
        cJSON *milder = *kept;
        cJSON_AddItemToObject(issue, "also_on",
                              cJSON_DetachItemFromObjectCaseSensitive(milder, "also_on"));
        *kept = issue;
        issue = milder;
    }
    cJSON_AddItemToArray(json_get(*kept, "also_on"),
                         cJSON_CreateString(json_text(issue, "screen")));
}

static int worst_first(gconstpointer a, gconstpointer b) {
    return (int)issue_get_severity(*(cJSON *const *)b) -
           (int)issue_get_severity(*(cJSON *const *)a);
}

/* Issues with the same key have one cause. NULL if the cause is unknown. */
static char *find_cause_key(const cJSON *issue) {
    const cJSON *cause = json_get(issue, "root_cause");
    if (!cJSON_IsObject(cause))
        return NULL;
    g_autofree char *place = issue_describe_cause(cause);
    /* A utility class for these is used by components that have nothing else in common. */
    const char *declaration = json_text(cause, "declaration");
    gboolean is_common =
        g_str_has_prefix(declaration, "display") || g_str_has_prefix(declaration, "position");
    return g_strjoin(" ", place, is_common ? json_text(cause, "element") : NULL, NULL);
}

static cJSON *describe_pattern(const GPtrArray *members) {
    g_autoptr(GHashTable) screens = g_hash_table_new(g_str_hash, g_str_equal);
    cJSON *ids = cJSON_CreateArray();
    for (guint i = 0; i < members->len; i++) {
        g_hash_table_add(screens, (gpointer)json_text(members->pdata[i], "screen"));
        cJSON_AddItemToArray(ids, cJSON_CreateString(json_text(members->pdata[i], "id")));
    }
    return json_object_new("oio", "root_cause",
                           cJSON_Duplicate(json_get(members->pdata[0], "root_cause"), TRUE),
                           "screens", g_hash_table_size(screens), "issues", ids);
}

static int largest_first(gconstpointer a, gconstpointer b) {
    return (int)(*(GPtrArray *const *)b)->len - (int)(*(GPtrArray *const *)a)->len;
}

/* Also says of each issue where it is best fixed. */
static cJSON *find_patterns(const cJSON *issues) {
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_cause = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    cJSON *issue = NULL;
    cJSON_ArrayForEach (issue, issues) {
        char *key = find_cause_key(issue);
        GPtrArray *group = key ? g_hash_table_lookup(by_cause, key) : NULL;
        if (!group)
            g_ptr_array_add(groups, group = g_ptr_array_new());
        if (key)
            g_hash_table_insert(by_cause, key, group);
        g_ptr_array_add(group, issue);
    }
    g_ptr_array_sort(groups, largest_first);
    cJSON *patterns = cJSON_CreateArray();
    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *group = groups->pdata[i];
        cJSON *pattern = group->len > 1 ? describe_pattern(group) : NULL;
        if (pattern)
            cJSON_AddItemToArray(patterns, pattern);
        for (guint j = 0; j < group->len; j++)
            cJSON_AddStringToObject(group->pdata[j], "fix_layer",
                                    json_number(pattern, "screens") > 1 ? "shared component"
                                                                        : "screen");
    }
    return patterns;
}

static cJSON *describe_screen(const cJSON *screen) {
    return json_object_new("ssssoo", "screen", json_text(screen, "screen"), "module",
                           json_text(screen, "module"), "url", json_string(screen, "url"), "error",
                           json_string(screen, "error"), "notes",
                           cJSON_Duplicate(json_get(screen, "notes"), TRUE), "screenshots",
                           place_images(cJSON_Duplicate(json_get(screen, "screenshots"), TRUE)));
}

cJSON *merge_screens(const GPtrArray *screens, GHashTable *accepted) {
    cJSON *summary = counts_new(NULL), *modules = cJSON_CreateArray(),
          *listed = cJSON_CreateArray();
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < screens->len; i++) {
        const cJSON *screen = screens->pdata[i], *issue = NULL;
        cJSON *counts[] = {summary, ensure_module(modules, json_text(screen, "module"))};
        for (gsize j = 0; j < G_N_ELEMENTS(counts); j++) {
            add_to(counts[j], "screens", 1);
            add_to(counts[j], "screenshots", cJSON_GetArraySize(json_get(screen, "screenshots")));
        }
        cJSON_AddItemToArray(listed, describe_screen(screen));
        cJSON_ArrayForEach (issue, json_get(screen, "issues"))
            collect_issue(found, places, screen, issue);
    }
    g_ptr_array_sort(found, worst_first);
    cJSON *issues = cJSON_CreateArray(), *reviewed = cJSON_CreateArray();
    for (guint i = 0; i < found->len; i++) {
        cJSON *issue = found->pdata[i];
        const char *reason = g_hash_table_lookup(accepted, json_text(issue, "id"));
        cJSON_AddItemToArray(reason ? reviewed : issues, issue);
        if (reason) {
            cJSON_AddStringToObject(issue, "reason", reason);
            continue;
        }
        const char *key = severity_keys[issue_get_severity(issue)];
        add_to(summary, key, 1);
        add_to(ensure_module(modules, json_text(issue, "module")), key, 1);
    }
    cJSON_AddNumberToObject(summary, "modules", cJSON_GetArraySize(modules));
    cJSON *patterns = find_patterns(issues);
    return json_object_new("ioooooo", "version", 1, "summary", summary, "modules", modules,
                           "issues", issues, "patterns", patterns, "accepted", reviewed, "screens",
                           listed);
}

guint merge_count_from(const cJSON *result, Severity severity) {
    guint count = 0;
    for (; severity <= SEVERITY_CRITICAL; severity++)
        count += (guint)json_number(json_get(result, "summary"), severity_keys[severity]);
    return count;
}
