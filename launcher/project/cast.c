#include "launcher/project/cast.h"

#include "lib/base/error.h"
#include "lib/base/json.h"

typedef struct {
    Cast *cast;
    const GPtrArray *catalog;
    GPtrArray *calling; /* Scenario: those whose playbooks are being read */
} Loader;

static void part_free(Part *part) {
    g_clear_pointer(&part->intent, intent_free);
    g_clear_pointer(&part->playbook, playbook_free);
    g_hash_table_unref(part->parameters);
    g_free(part);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Part, part_free)

void cast_free(Cast *cast) {
    g_ptr_array_unref(cast->parts);
    g_clear_pointer(&cast->expect, expect_free);
    g_hash_table_unref(cast->names);
    g_ptr_array_unref(cast->personas);
    g_free(cast);
}

static Part *load_part(Loader *loader, const Scenario *scenario, GError **error);

/* `source` is where the name stands, or NULL for roadbook.yaml. */
static Part *load_named(Loader *loader, const char *name, const Source *source, Mark mark,
                        gboolean may_be_caller, GError **error) {
    g_autoptr(GError) failure = NULL;
    const Scenario *scenario = catalog_find(loader->catalog, name, &failure);
    if (!scenario && source)
        source_fail(source, mark, error, "name a folder under scenarios/", "%s", failure->message);
    else if (!scenario)
        rb_fail(error, RB_ERROR_INPUT, "`login` in roadbook.yaml: %s", failure->message);
    if (!scenario)
        return NULL;
    g_hash_table_replace(loader->cast->names, g_strdup(name), g_strdup(scenario->name));
    if (!may_be_caller && g_ptr_array_find(loader->calling, scenario, NULL)) {
        source_fail(source, mark, error, "move the shared steps into a scenario of their own",
                    "\"%s\" would go on calling itself", name);
        return NULL;
    }
    return load_part(loader, scenario, error);
}

static gboolean load_called(Loader *loader, const Playbook *playbook, GError **error) {
    for (guint i = 0; i < playbook->steps->len; i++) {
        const PlaybookStep *step = playbook->steps->pdata[i];
        g_auto(GStrv) texts = actions_split(step->fields[FIELD_ACTION]);
        for (char **text = texts; *text; text++) {
            g_autoptr(Action) action = action_parse(*text, NULL);
            if (action && (action->kind == ACTION_DO || action->kind == ACTION_AS) &&
                !load_named(loader, action->name, playbook->source, step->marks[FIELD_ACTION],
                            FALSE, error))
                return FALSE;
        }
    }
    return TRUE;
}

/* The runner would explore, and write a second playbook beside it. */
static gboolean check_no_misnamed_playbook(const Scenario *scenario, GError **error) {
    g_autoptr(GDir) entries =
        scenario_has(scenario, "playbook.md") ? NULL : g_dir_open(scenario->folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_regex_match_simple("^playbook\\.(md|md\\.txt|markdown)$", name,
                                 G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return rb_fail(error, RB_ERROR_INPUT, "%s/%s is not read; name it playbook.md",
                           scenario->folder, name);
    return TRUE;
}

static Part *load_part(Loader *loader, const Scenario *scenario, GError **error) {
    GPtrArray *parts = loader->cast->parts;
    for (guint i = 0; i < parts->len; i++)
        if (((Part *)parts->pdata[i])->scenario == scenario)
            return parts->pdata[i];
    g_autofree char *intent = scenario_path(scenario, "intent.md");
    g_autofree char *playbook = scenario_path(scenario, "playbook.md");
    if (!scenario_has(scenario, "intent.md")) {
        rb_fail(error, RB_ERROR_INPUT,
                "%s is missing; write it, with \"## Goal\" and what the flow is to do", intent);
        return NULL;
    }
    if (!check_no_misnamed_playbook(scenario, error))
        return NULL;
    g_autoptr(Part) part = g_new0(Part, 1);
    *part = (Part){scenario, intent_load(intent, error), NULL, string_table_new()};
    if (!part->intent || (scenario_has(scenario, "playbook.md") &&
                          !(part->playbook = playbook_load(playbook, error))))
        return NULL;
    g_ptr_array_add(loader->calling, (gpointer)scenario);
    if (part->playbook && !load_called(loader, part->playbook, error))
        return NULL;
    g_ptr_array_remove(loader->calling, (gpointer)scenario);
    g_ptr_array_add(parts, part);
    return g_steal_pointer(&part);
}

static gboolean checks_download(const ExpectStep *step) {
    for (guint i = 0; i < step->checks->len; i++) {
        g_autoptr(Check) check =
            check_parse(((const Sentence *)step->checks->pdata[i])->text, NULL);
        if (check && check_has_source(check, SOURCE_FILE))
            return TRUE;
    }
    return FALSE;
}

static gboolean check_no_one_time_code(const Expect *expect, GError **error) {
    for (guint i = 0; i < expect->steps->len; i++) {
        const ExpectStep *step = expect->steps->pdata[i];
        for (guint j = 0; j <= step->checks->len; j++) {
            const Sentence *sentence = j ? step->checks->pdata[j - 1] : &step->go;
            if (strstr(sentence->text, "{" TOTP_PREFIX))
                return source_fail(expect->source, sentence->mark, error,
                                   "enter it in the playbook", "the judge has no one-time code");
        }
    }
    return TRUE;
}

static gboolean load_expect(Loader *loader, const Scenario *scenario, GError **error) {
    Cast *cast = loader->cast;
    g_autofree char *path = scenario_path(scenario, "expect.yaml");
    if (!scenario_has(scenario, "expect.yaml"))
        return rb_fail(error, RB_ERROR_INPUT,
                       "%s is missing, so there is nothing to judge; write it, with "
                       "`steps:` that each have a `go:` and a `check:`",
                       path);
    cast->expect = expect_load(path, error);
    for (guint i = 0; cast->expect && i < cast->expect->steps->len; i++) {
        const Sentence *go = &((ExpectStep *)cast->expect->steps->pdata[i])->go;
        g_autoptr(Route) route = route_parse(go->text, NULL);
        cast->needs_visitor |= route && route->as_visitor;
        cast->stays |= route && route->stays;
        cast->checks_download |= checks_download(cast->expect->steps->pdata[i]);
        if (route && route->stays && i > 0)
            return source_fail(cast->expect->source, go->mark, error, "move this step to the top",
                               "only the first step can stay on the page, as the others leave it");
        if (!route || !route->persona)
            continue;
        if (!load_named(loader, route->persona, cast->expect->source, go->mark, TRUE, error))
            return FALSE;
        g_ptr_array_add(cast->personas, g_steal_pointer(&route->persona));
    }
    return cast->expect != NULL && check_no_one_time_code(cast->expect, error);
}

static gboolean load_login(Loader *loader, const Settings *settings, GError **error) {
    Cast *cast = loader->cast;
    const Intent *own = cast->lead && cast->lead->intent->login ? cast->lead->intent : NULL;
    const char *name = own ? own->login : settings->login;
    if (!name || g_ascii_strcasecmp(name, "none") == 0)
        return TRUE;
    Mark mark = {1, 1};
    for (guint i = own ? own->source->line_count : 0; i > 0; i--)
        mark.line = g_ascii_strncasecmp(own->source->lines[i - 1], "login", 5) == 0 ? i : mark.line;
    Part *login = load_named(loader, name, own ? own->source : NULL, mark, TRUE, error);
    cast->login = login == cast->lead ? NULL : login;
    return login != NULL;
}

Cast *cast_load(const GPtrArray *catalog, const Settings *settings, const Scenario *scenario,
                gboolean judged, GError **error) {
    g_autoptr(Cast) cast = g_new0(Cast, 1);
    cast->parts = g_ptr_array_new_with_free_func((GDestroyNotify)part_free);
    cast->names = string_table_new();
    cast->personas = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) calling = g_ptr_array_new();
    Loader loader = {cast, catalog, calling};
    if (scenario && !(cast->lead = load_part(&loader, scenario, error)))
        return NULL;
    if (!load_login(&loader, settings, error) || (judged && !load_expect(&loader, scenario, error)))
        return NULL;
    /* The login's Setup may make the user whom the others need. */
    guint at = 0;
    if (cast->login && g_ptr_array_find(cast->parts, cast->login, &at))
        g_ptr_array_insert(cast->parts, 0, g_ptr_array_steal_index(cast->parts, at));
    return g_steal_pointer(&cast);
}

GHashTable *cast_list_helpers(const GPtrArray *catalog, const Settings *settings) {
    GHashTable *helpers = g_hash_table_new(NULL, NULL);
    for (char **name = settings->logins; *name; name++)
        g_hash_table_add(helpers, (gpointer)catalog_find(catalog, *name, NULL));
    for (guint i = 0; i < catalog->len; i++) {
        const Scenario *scenario = catalog->pdata[i];
        g_autoptr(Cast) cast =
            cast_load(catalog, settings, scenario, scenario_has(scenario, "expect.yaml"), NULL);
        for (guint j = 0; cast && j < cast->parts->len; j++)
            if (cast->parts->pdata[j] != cast->lead)
                g_hash_table_add(helpers, (gpointer)((Part *)cast->parts->pdata[j])->scenario);
    }
    return helpers;
}
