#include "launcher/suite/plan.h"

#include "launcher/project/cast.h"
#include "launcher/project/rows.h"

static void entry_free(Entry *entry) {
    g_free(entry->name);
    g_free(entry->folder);
    g_clear_pointer(&entry->row, g_hash_table_unref);
    g_strfreev(entry->locks);
    g_free(entry->problem);
    g_free(entry);
}

static Intent *load_intent(const Scenario *scenario) {
    g_autofree char *path = scenario_path(scenario, "intent.md");
    return intent_load(path, NULL);
}

/* One whose tags cannot be read is kept, so that a broken file is BLOCK and not passed over. */
static gboolean is_tagged(const Scenario *scenario, char **tags) {
    g_autoptr(Intent) intent = load_intent(scenario);
    for (char **tag = tags; intent && *tag; tag++) {
        g_auto(GStrv) words = g_strsplit(*tag, ",", -1);
        for (char **word = words; *word; word++)
            if (g_strv_contains((const char *const *)intent->tags, g_strstrip(*word)))
                return TRUE;
    }
    return !intent;
}

/* A scenario also holds the locks of those that it plays. */
static Entry *add_entry(GPtrArray *entries, const Scenario *scenario, const Cast *cast, guint row) {
    g_autoptr(GStrvBuilder) locks = g_strv_builder_new();
    for (guint i = 0; cast && i < cast->parts->len; i++)
        g_strv_builder_addv(locks, (const char **)((Part *)cast->parts->pdata[i])->intent->locks);
    Entry *entry = g_new0(Entry, 1);
    *entry = (Entry){
        .scenario = scenario,
        .name = row ? g_strdup_printf("%s[%u]", scenario->name, row) : g_strdup(scenario->name),
        .folder =
            row ? g_strdup_printf("%s/row-%u", scenario->name, row) : g_strdup(scenario->name),
        .locks = g_strv_builder_end(locks),
        .retry_writes = cast && cast->lead->intent->retry_writes,
    };
    g_ptr_array_add(entries, entry);
    return entry;
}

static void add_entries(GPtrArray *entries, const Launch *launch, const Scenario *scenario) {
    g_autoptr(Cast) cast = cast_load(launch->catalog, launch->settings, scenario, TRUE, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) rows = cast ? rows_load(cast, launch->settings->locale, &error) : NULL;
    for (guint i = 0; rows && i < rows->len; i++)
        add_entry(entries, scenario, cast, i + 1)->row = g_hash_table_ref(rows->pdata[i]);
    if (!rows || rows->len == 0)
        add_entry(entries, scenario, cast, 0)->problem = error ? g_strdup(error->message) : NULL;
}

typedef struct {
    GHashTable *swept; /* Scenario: in a group, a glob, or all */
    GHashTable *named; /* Scenario */
    GHashTable *rows;  /* an Entry's name, to its Scenario */
} Choice;

static gboolean choose(Choice *choice, const Launch *launch, const char *pattern, GError **error) {
    const char *bracket = strrchr(pattern, '[');
    if (bracket && g_regex_match_simple("^\\[\\d+]$", bracket, 0, 0) &&
        !catalog_find(launch->catalog, pattern, NULL)) {
        g_autofree char *name = g_strndup(pattern, (gsize)(bracket - pattern));
        const Scenario *scenario = catalog_find(launch->catalog, name, error);
        if (scenario)
            g_hash_table_insert(choice->rows, g_strconcat(scenario->name, bracket, NULL),
                                (gpointer)scenario);
        return scenario != NULL;
    }
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    gboolean exactly = FALSE;
    if (!catalog_select(launch->catalog, pattern, chosen, &exactly, error))
        return FALSE;
    for (guint i = 0; i < chosen->len; i++)
        g_hash_table_add(exactly ? choice->named : choice->swept, chosen->pdata[i]);
    return TRUE;
}

static gboolean is_same(G_GNUC_UNUSED gpointer key, gpointer value, gpointer wanted) {
    return value == wanted;
}

static void add_chosen(GPtrArray *entries, Choice *choice, const Launch *launch,
                       const Scenario *scenario, gboolean whole) {
    if (!whole && !g_hash_table_find(choice->rows, is_same, (gpointer)scenario))
        return;
    guint first = entries->len;
    add_entries(entries, launch, scenario);
    for (guint i = entries->len; i-- > first;) {
        const Entry *entry = entries->pdata[i];
        if (entry->problem)
            g_hash_table_foreach_remove(choice->rows, is_same, (gpointer)scenario);
        else if (!g_hash_table_remove(choice->rows, entry->name) && !whole)
            g_ptr_array_remove_index(entries, i);
    }
}

static gboolean fail_for_none(const Launch *launch, char **tags, GError **error) {
    g_autofree char *words = tags ? g_strjoinv(", ", tags) : NULL;
    if (launch->catalog->len == 0)
        return rb_fail(error, RB_ERROR_INPUT,
                       "there is no scenario under %s/scenarios; `roadbook init URL` writes one",
                       launch->settings->root);
    return rb_fail(error, RB_ERROR_INPUT, "there is no scenario to run%s%s; see `roadbook list`",
                   words ? " with the tag " : "", words ? words : "");
}

GPtrArray *suite_plan(const Launch *launch, char **patterns, char **tags, GError **error) {
    g_autoptr(GHashTable) swept = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Choice choice = {swept, named, rows};
    gboolean all = !patterns || !*patterns;
    for (char **pattern = patterns; !all && *pattern; pattern++)
        if (!choose(&choice, launch, *pattern, error))
            return NULL;

    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    g_autoptr(GHashTable) helpers = NULL;
    for (guint i = 0; i < launch->catalog->len; i++) {
        const Scenario *scenario = launch->catalog->pdata[i];
        gboolean whole = all || g_hash_table_contains(swept, scenario);
        if (whole && !scenario_has(scenario, "expect.yaml")) {
            helpers = helpers ? helpers : cast_list_helpers(launch->catalog, launch->settings);
            whole = !g_hash_table_contains(helpers, scenario);
        }
        if (!tags || is_tagged(scenario, tags))
            add_chosen(entries, &choice, launch, scenario,
                       whole || g_hash_table_contains(named, scenario));
    }
    g_autoptr(GList) unmet = g_hash_table_get_keys(rows);
    if (unmet)
        rb_fail(error, RB_ERROR_INPUT, "there is no row %s", (const char *)unmet->data);
    else if (entries->len == 0)
        fail_for_none(launch, tags, error);
    else
        return g_steal_pointer(&entries);
    return NULL;
}

gboolean entries_share_lock(const Entry *a, const Entry *b) {
    for (char **lock = a->locks; *lock; lock++)
        if (g_strv_contains((const char *const *)b->locks, *lock))
            return TRUE;
    return FALSE;
}

/* Gives `shard` to an entry and all that are chained to it by locks. Returns how many those are. */
static guint assign(const GPtrArray *entries, guint *shards, guint index, guint shard) {
    const Entry *entry = entries->pdata[index];
    guint assigned = 1;
    shards[index] = shard;
    for (guint i = 0; *entry->locks && i < entries->len; i++)
        if (!shards[i] && entries_share_lock(entry, entries->pdata[i]))
            assigned += assign(entries, shards, i, shard);
    return assigned;
}

void suite_keep_shard(GPtrArray *entries, guint index, guint count) {
    g_autofree guint *shards = g_new0(guint, entries->len);
    g_autofree guint *sizes = g_new0(guint, count + 1);
    for (guint i = 0; i < entries->len; i++) {
        guint smallest = 1;
        for (guint shard = 2; shard <= count; shard++)
            smallest = sizes[shard] < sizes[smallest] ? shard : smallest;
        if (!shards[i])
            sizes[smallest] += assign(entries, shards, i, smallest);
    }
    for (guint i = entries->len; i-- > 0;)
        if (shards[i] != index)
            g_ptr_array_remove_index(entries, i);
}
