#include "launcher/suite/merge.h"

#include "launcher/host/workspace.h"
#include "report/result.h"

#include <stdlib.h>

#define DEEPEST_SEARCH 3

typedef struct {
    cJSON *run;
    const char *folder;
    GHashTable *read;    /* the real path of each folder taken */
    GHashTable *indexes; /* of the shards taken */
    cJSON *first;        /* the first part's result, which the others must fit */
    cJSON *by_name;      /* the scenarios */
} Merge;

static G_GNUC_PRINTF(2, 3) void complain(Merge *merge, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    run_result_add_problem(merge->run, valid);
}

static void copy_files(Merge *merge, cJSON *scenario, const char *from_run) {
    g_autofree char *from = result_find_files(scenario, from_run);
    if (from && !*json_text(scenario, "files"))
        json_set(scenario, "files", cJSON_CreateString(json_text(scenario, "name")));
    g_autofree char *to = result_find_files(scenario, merge->folder);
    g_autoptr(GDir) entries = from && to ? g_dir_open(from, 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *source = g_build_filename(from, name, NULL);
        g_autofree char *copy = g_build_filename(to, name, NULL);
        if (!g_strv_contains((const char *[]){"result.json", "report.html", NULL}, name))
            file_copy(source, copy, NULL);
    }
}

static gboolean fits(Merge *merge, const cJSON *part, const char *folder) {
    const cJSON *shard = json_get(part, "shard"), *first = json_get(merge->first, "shard");
    if (!shard != !first || json_number(shard, "count") != json_number(first, "count") ||
        (shard && !cJSON_Compare(json_get(shard, "suite"), json_get(first, "suite"), TRUE))) {
        complain(merge, "%s is not a shard of the same suite as the others", folder);
        return FALSE;
    }
    int index = (int)json_number(shard, "index");
    if (shard && !g_hash_table_add(merge->indexes, GINT_TO_POINTER(index))) {
        complain(merge, "shard %d is given twice, once as %s", index, folder);
        return FALSE;
    }
    return TRUE;
}

/* Each shard may have had an app of its own. */
static void join_member(cJSON *run, const cJSON *part, const char *key) {
    const char *own = json_string(part, key), *earlier = json_string(run, key);
    g_auto(GStrv) known = g_strsplit(earlier ? earlier : "", ", ", -1);
    if (!own || g_strv_contains((const char *const *)known, own))
        return;
    g_autofree char *all = g_strconcat(earlier ? earlier : "", earlier ? ", " : "", own, NULL);
    json_set(run, key, cJSON_CreateString(all));
}

static void take_part(Merge *merge, const cJSON *part, const char *folder) {
    if (!merge->first)
        merge->first = cJSON_Duplicate(part, TRUE);
    if (!fits(merge, part, folder))
        return;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json_get(part, "problems"))
        complain(merge, "%s", cJSON_IsString(item) ? item->valuestring : folder);
    cJSON_ArrayForEach (item, json_get(part, "scenarios")) {
        const char *name = json_text(item, "name");
        if (json_get(merge->by_name, name)) {
            complain(merge, "%s was run twice, once in %s", name, folder);
            continue;
        }
        cJSON *scenario = cJSON_Duplicate(item, TRUE);
        copy_files(merge, scenario, folder);
        cJSON_AddItemToObject(merge->by_name, name, scenario);
    }
    join_member(merge->run, part, "base_url");
    join_member(merge->run, part, "environment");
    /* Shards run side by side. */
    json_set(merge->run, "ms",
             cJSON_CreateNumber(MAX(json_number(merge->run, "ms"), json_number(part, "ms"))));
    if (strcmp(json_text(part, "started"), json_text(merge->run, "started")) < 0)
        json_set(merge->run, "started", cJSON_CreateString(json_text(part, "started")));
}

static void take_file(Merge *merge, const char *file, gboolean named) {
    g_autofree char *folder = g_path_get_dirname(file);
    g_autoptr(GError) error = NULL;
    g_autoptr(cJSON) part = run_result_load(file, &error);
    if (!part)
        complain(merge, "%s", error->message);
    else if ((named || !json_flag(part, "merged")) &&
             g_hash_table_add(merge->read, realpath(folder, NULL)))
        take_part(merge, part, folder);
}

static int compare_texts(gconstpointer a, gconstpointer b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Returns whether any result was found. */
static gboolean search(Merge *merge, const char *path, int depth) {
    g_autofree char *file = g_build_filename(path, "result.json", NULL);
    if (g_file_test(file, G_FILE_TEST_EXISTS)) {
        take_file(merge, file, depth == 0);
        return TRUE;
    }
    g_autoptr(GPtrArray) inner = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = depth < DEEPEST_SEARCH ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_ptr_array_add(inner, g_build_filename(path, name, NULL));
    g_ptr_array_sort(inner, compare_texts);
    gboolean found = FALSE;
    for (guint i = 0; i < inner->len; i++)
        found |= search(merge, inner->pdata[i], depth + 1);
    return found;
}

static void put_in_order(Merge *merge) {
    const cJSON *shard = json_get(merge->first, "shard"), *name = NULL;
    cJSON *scenarios = json_get(merge->run, "scenarios");
    int count = (int)CLAMP(json_number(shard, "count"), 0, G_MAXINT16);
    for (int index = 1; index <= count; index++)
        if (!g_hash_table_contains(merge->indexes, GINT_TO_POINTER(index)))
            complain(merge, "shard %d/%d is missing", index, count);
    cJSON_ArrayForEach (name, json_get(shard, "suite")) {
        const char *text = cJSON_IsString(name) ? name->valuestring : "";
        cJSON *scenario = cJSON_DetachItemFromObjectCaseSensitive(merge->by_name, text);
        if (!scenario) {
            scenario = result_new(text);
            result_set_verdict(scenario, OUTCOME_BLOCK, "no shard that was given ran it");
        }
        cJSON_AddItemToArray(scenarios, scenario);
    }
    while (merge->by_name->child)
        cJSON_AddItemToArray(scenarios, cJSON_DetachItemFromArray(merge->by_name, 0));
    if (!scenarios->child && !json_get(merge->run, "problems"))
        complain(merge, "there is no scenario in what was given");
}

cJSON *suite_merge(char **paths, const char *folder) {
    g_autoptr(GHashTable) read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
    g_autoptr(cJSON) by_name = cJSON_CreateObject();
    Merge merge = {run_result_new(folder), folder, read, indexes, NULL, by_name};
    for (char **path = paths; *path; path++)
        if (g_file_test(*path, G_FILE_TEST_IS_REGULAR))
            take_file(&merge, *path, TRUE);
        else if (!search(&merge, *path, 0))
            complain(&merge, "there is no result.json in %s", *path);
    put_in_order(&merge);
    cJSON_Delete(merge.first);
    cJSON_AddTrueToObject(merge.run, "merged");
    run_result_conclude(merge.run, (gint64)json_number(merge.run, "ms"));
    return merge.run;
}
