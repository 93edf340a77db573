#include "launcher/project/lint.h"

#include "launcher/project/rows.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/base/url.h"
#include "lib/language/phrases.h"
#include "protocol/proposal.h"
#include "protocol/route_limits.h"

#define BUILT_IN "^(unique|today([+-]\\d+[dw])?|(env|totp)\\..+)$"

typedef struct {
    const Settings *settings;
    const GPtrArray *catalog;
    GHashTable *sets;
    cJSON *findings;
    GHashTable *said;     /* a shared scenario's flaw is told once */
    GHashTable *supplied; /* the names that the scenario at hand has */
    gboolean open_ended;  /* its Setup or exploring may supply more */
    gboolean model_judges;
} Lint;

static void add(Lint *lint, gboolean blocks, const char *message) {
    if (g_hash_table_add(lint->said, g_strdup(message)))
        cJSON_AddItemToArray(
            lint->findings,
            json_object_new("ss", "severity", blocks ? "error" : "warning", "message", message));
}

static void add_at(Lint *lint, gboolean blocks, const Source *source, Mark mark,
                   const char *message, const char *hint) {
    g_autoptr(GError) located = NULL;
    source_fail(source, mark, &located, hint, "%s", message);
    add(lint, blocks, located->message);
}

static void supply(Lint *lint, const char *name) {
    g_hash_table_add(lint->supplied, g_strdup(name));
}

static void supply_items(Lint *lint, const GPtrArray *items) {
    for (guint i = 0; i < items->len; i++)
        supply(lint, ((const IntentItem *)items->pdata[i])->name);
}

static void supply_from_setup(Lint *lint, const char *script) {
    g_autoptr(GRegex) assignment = g_regex_new("([\\w-]+)=", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    lint->open_ended = TRUE;
    for (g_regex_match(assignment, script, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_add(lint->supplied, g_match_info_fetch(match, 1));
}

/* Returns whether all of the step is exact. */
static gboolean supply_from_step(Lint *lint, const PlaybookStep *step) {
    gboolean exact = !step->unconfirmed;
    g_auto(GStrv) texts = actions_split(step->fields[FIELD_ACTION]);
    for (char **text = texts; *text; text++) {
        g_autoptr(Action) action = action_parse(*text, NULL);
        exact &= action != NULL;
        if (action && action_remembers(action))
            supply(lint, action->name);
        for (guint i = 0; action && action->arguments && i < action->arguments->len; i++)
            supply(lint, ((const Argument *)action->arguments->pdata[i])->name);
    }
    return exact;
}

/* The judge gets the parameters of the scenario itself, but what any part remembers. */
static void supply_from_part(Lint *lint, const Part *part, gboolean with_parameters) {
    if (with_parameters)
        supply_items(lint, part->intent->parameters);
    for (guint i = 0; with_parameters && i < part->intent->setup->len; i++)
        supply_from_setup(lint, part->intent->setup->pdata[i]);
    gboolean exact = part->playbook && part->playbook->steps->len > 0;
    for (guint i = 0; part->playbook && i < part->playbook->steps->len; i++)
        exact &= supply_from_step(lint, part->playbook->steps->pdata[i]);
    if (!exact)
        supply_items(lint, part->intent->facts);
}

static void check_names(Lint *lint, const Source *source, Mark mark, const char *pattern) {
    g_autoptr(Value) value = value_new(pattern);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    value_add_names(value, names);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (g_hash_table_contains(lint->supplied, name) ||
            g_hash_table_contains(lint->sets, name) || g_regex_match_simple(BUILT_IN, name, 0, 0))
            continue;
        g_autofree const char **known =
            (const char **)g_hash_table_get_keys_as_array(lint->supplied, NULL);
        const char *meant = text_suggest(name, known);
        g_autofree char *message = g_strdup_printf("nothing supplies \"%s\"%s", name,
                                                   lint->open_ended ? ", unless Setup does" : "");
        g_autofree char *hint =
            meant ? g_strdup_printf("did you mean \"%s\"?", meant)
                  : g_strdup("add it under Parameters, or `remember` it in the playbook");
        add_at(lint, !lint->open_ended, source, mark, message, hint);
    }
}

static gboolean is_absence(const Claim *claim) {
    if (claim->kind == CLAIM_COUNT && !claim->negated)
        return claim->comparison == COMPARE_LESS || claim->comparison == COMPARE_AT_MOST ||
               (claim->comparison == COMPARE_EQUAL && g_str_equal(claim->value->pattern, "0"));
    return claim->negated && (claim->kind == CLAIM_SHOWS || claim->kind == CLAIM_EXISTS);
}

static void add_misread(Lint *lint, const Source *source, const Sentence *sentence,
                        const GError *misread) {
    gboolean may_bind = check_may_bind(sentence->text);
    g_auto(GStrv) forms = sentence_list_forms(sentence->text);
    g_autofree char *listed = g_strjoinv("; ", forms);
    g_autofree char *hint = g_strdup_printf(
        "%s. Exact forms: %s (docs/language.md has them all)",
        lint->model_judges ? "a model will read it, in every run"
        : may_bind
            ? "this depends on the page: it is blocked unless each word names something there"
            : "this would be blocked",
        listed);
    add_at(lint, !lint->model_judges && !may_bind, source, sentence->mark, misread->message, hint);
    if (may_bind)
        check_names(lint, source, sentence->mark, sentence->text);
}

/* Returns whether it asks only for what is not there. */
static gboolean lint_check(Lint *lint, const Source *source, const Sentence *sentence,
                           gboolean stays) {
    g_autoptr(GError) misread = NULL;
    g_autoptr(Check) check = check_parse(sentence->text, &misread);
    if (!check) {
        add_misread(lint, source, sentence, misread);
        return FALSE;
    }
    g_autofree char *exact = check_format(check, LANGUAGE_ENGLISH);
    check_names(lint, source, sentence->mark, exact);
    if (stays && check_has_source(check, SOURCE_WALK))
        add_at(lint, TRUE, source, sentence->mark,
               "the whole list is read only in a step that opens a page", "this would be blocked");
    gboolean absent = TRUE;
    for (guint i = 0; i < check->claims->len; i++)
        absent &= is_absence(check->claims->pdata[i]);
    return absent;
}

/* An address that holds a value is known only in a run, and so is the app's where none is set. */
static gboolean check_address(const Settings *settings, const Value *address, GError **error) {
    g_autofree char *written = value_resolve_address(address, NULL, NULL);
    if (!written)
        return route_check_address(address->pattern, error);
    g_autofree char *origin = settings->base_url ? url_origin(settings->base_url) : NULL;
    const char *base = origin ? settings->base_url : "http://app.invalid/";
    g_autofree char *url = url_resolve(base, written, error);
    if (!url || !route_check_address(url, error))
        return FALSE;
    g_autofree char *wanted = url_origin(url);
    if (!wanted)
        return rb_fail(error, RB_ERROR_REFUSED, "%s is not a path, or an http or https address",
                       written);
    return (!origin && !settings->serve) || url_is_on(url, (const char *[]){base, NULL}) ||
           url_is_on(url, (const char *const *)settings->origins) ||
           rb_fail(error, RB_ERROR_REFUSED,
                   "%s is not the app's origin; write only the path, or add it to `origins`",
                   wanted);
}

static gboolean check_route(const Lint *lint, const Route *route, GError **error) {
    if (!route_check_start(route, lint->model_judges, error) ||
        (route->address && !check_address(lint->settings, route->address, error)))
        return FALSE;
    for (guint i = 0; i < route->moves->len; i++) {
        const Action *move = route->moves->pdata[i];
        const Value *name = move->kind == ACTION_CLICK    ? move->target->name
                            : move->kind == ACTION_CHOOSE ? move->value
                                                          : NULL;
        g_autofree char *label = name ? value_resolve(name, NULL, NULL) : NULL;
        if (route_link_may_act(label, NULL))
            return rb_fail(error, RB_ERROR_REFUSED,
                           "the judge only looks, and does not click \"%s\"", label);
    }
    return TRUE;
}

static void lint_expect_step(Lint *lint, const Source *source, const ExpectStep *step) {
    g_autoptr(GError) misread = NULL;
    g_autoptr(Route) route = route_parse(step->go.text, &misread);
    /* No model reads a `go` that is not understood. */
    if (!route || !check_route(lint, route, &misread))
        add_at(lint, TRUE, source, step->go.mark, misread->message, "this would be blocked");
    if (route && route->address)
        check_names(lint, source, step->go.mark, route->address->pattern);
    for (guint i = 0; route && i < route->moves->len; i++) {
        g_autofree char *exact = action_format(route->moves->pdata[i], LANGUAGE_ENGLISH);
        check_names(lint, source, step->go.mark, exact);
    }
    gboolean only_absences = TRUE;
    for (guint i = 0; i < step->checks->len; i++)
        only_absences &= lint_check(lint, source, step->checks->pdata[i], route && route->stays);
    if (only_absences)
        add_at(lint, FALSE, source, step->go.mark,
               "this step checks only absences, which hold on the wrong page too",
               "add a check for something that is there");
}

static void lint_playbook_step(Lint *lint, const Source *source, const PlaybookStep *step) {
    g_auto(GStrv) texts = actions_split(step->fields[FIELD_ACTION]);
    for (char **text = texts; *text; text++) {
        g_autoptr(GError) misread = NULL;
        g_autoptr(Action) action = action_parse(*text, &misread);
        g_autofree char *exact = action ? action_format(action, LANGUAGE_ENGLISH) : NULL;
        if (action)
            check_names(lint, source, step->marks[FIELD_ACTION], exact);
        else
            add_at(lint, FALSE, source, step->marks[FIELD_ACTION], misread->message,
                   "this will be explored, not replayed");
    }
    g_autoptr(GError) misread = NULL;
    const char *sign = step->fields[FIELD_ARRIVED];
    g_autoptr(Check) check = sign ? check_parse(sign, &misread) : NULL;
    if (check && !check_is_on_page(check))
        add_at(lint, FALSE, source, step->marks[FIELD_ARRIVED], "only the judge can check this",
               "put it in expect.yaml");
    if (sign && !check)
        add_at(lint, FALSE, source, step->marks[FIELD_ARRIVED], misread->message,
               "this sign will not be checked");
}

static void lint_part(Lint *lint, const Part *part) {
    const Intent *intent = part->intent;
    for (guint i = 0; i < intent->doubts->len; i++)
        add(lint, FALSE, intent->doubts->pdata[i]);
    for (guint i = 0; i < intent->parameters->len; i++) {
        const IntentItem *item = intent->parameters->pdata[i];
        check_names(lint, intent->source, item->mark, item->text);
    }
    for (guint i = 0; i < intent->red_lines->len; i++) {
        const IntentItem *item = intent->red_lines->pdata[i];
        g_autoptr(GError) misread = NULL;
        g_autoptr(RedLine) line = red_line_parse(item->text, &misread);
        if (!line)
            add_at(lint, FALSE, intent->source, item->mark, misread->message,
                   "this red line will not be enforced");
    }
    for (guint i = 0; part->playbook && i < part->playbook->steps->len; i++)
        lint_playbook_step(lint, part->playbook->source, part->playbook->steps->pdata[i]);
}

static void lint_spreadsheets(Lint *lint, const Scenario *scenario) {
    g_autoptr(GDir) entries = g_dir_open(scenario->folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *message = g_strdup_printf(
            "%s/%s is not read; for rows of values, save it as CSV", scenario->folder, name);
        if (g_utf8_validate(name, -1, NULL) &&
            g_regex_match_simple("^[^.~].*\\.(xlsx?|ods)$", name, G_REGEX_CASELESS, 0))
            add(lint, FALSE, message);
    }
}

static void lint_cast(Lint *lint, const Cast *cast) {
    g_hash_table_remove_all(lint->supplied);
    lint->open_ended = FALSE;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) rows = rows_load(cast, lint->settings->locale, &error);
    if (!rows)
        add(lint, TRUE, error->message);
    if (rows && rows->len == 0)
        lint_spreadsheets(lint, cast->lead->scenario);
    g_autoptr(GList) columns = rows && rows->len ? g_hash_table_get_keys(rows->pdata[0]) : NULL;
    for (const GList *column = columns; column; column = column->next)
        supply(lint, column->data);
    for (guint i = 0; i < cast->parts->len; i++)
        supply_from_part(lint, cast->parts->pdata[i], cast->parts->pdata[i] == cast->lead);
    for (guint i = 0; i < cast->expect->steps->len; i++)
        lint_expect_step(lint, cast->expect->source, cast->expect->steps->pdata[i]);
    if (cast->stays && cast->expect->steps->len == 1)
        add_at(lint, FALSE, cast->expect->source,
               ((const ExpectStep *)cast->expect->steps->pdata[0])->go.mark,
               "no step reloads, so this shows what was drawn, not what was stored",
               "add a step that opens a page and checks what the app has kept");
    for (guint i = 0; i < cast->parts->len; i++)
        supply_from_part(lint, cast->parts->pdata[i], TRUE);
    for (guint i = 0; i < cast->parts->len; i++)
        lint_part(lint, cast->parts->pdata[i]);
}

/* A helper's names come from its callers, so it is checked with them. */
static void lint_scenario(Lint *lint, const Scenario *scenario, GHashTable *helpers) {
    gboolean judged =
        scenario_has(scenario, "expect.yaml") || !g_hash_table_contains(helpers, scenario);
    g_autoptr(GError) error = NULL;
    g_autoptr(Cast) cast = cast_load(lint->catalog, lint->settings, scenario, judged, &error);
    if (!cast)
        add(lint, TRUE, error->message);
    else if (judged)
        lint_cast(lint, cast);
}

static void collect_names(const Playbook *playbook, GPtrArray *references, GPtrArray *names) {
    for (guint i = 0; i < playbook->steps->len; i++) {
        const PlaybookStep *step = playbook->steps->pdata[i];
        if (step->fields[FIELD_REFERENCE])
            g_ptr_array_add(references, g_strconcat(step->fields[FIELD_REFERENCE], ".yaml", NULL));
        g_auto(GStrv) texts = actions_split(step->fields[FIELD_ACTION]);
        for (char **text = texts; *text; text++) {
            g_autoptr(Action) action = action_parse(*text, NULL);
            const Target *target = action ? action->target : NULL;
            if (target)
                g_ptr_array_add(names, target->name ? g_strdup(target->name->pattern)
                                                    : target_format(target, LANGUAGE_ENGLISH));
        }
    }
}

static void lint_atom(Lint *lint, const char *path, const GPtrArray *names) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Source) source = source_load(path, &error);
    g_autoptr(Tree) tree = source ? tree_parse(source, source->text, &error) : NULL;
    if (!tree) {
        add(lint, error->code == RB_ERROR_CONFLICT, error->message);
        return;
    }
    for (guint i = 0; names && i < names->len; i++)
        if (strstr(source->text, names->pdata[i]))
            return;
    g_autofree char *message = g_strdup_printf(
        "%s: no playbook names this atom or any of its elements; it may be deleted", path);
    if (names)
        add(lint, FALSE, message);
}

static void lint_atoms(Lint *lint) {
    g_autoptr(GPtrArray) references = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < lint->catalog->len; i++) {
        g_autofree char *path = scenario_path(lint->catalog->pdata[i], "playbook.md");
        g_autoptr(Playbook) playbook = playbook_load(path, NULL);
        if (playbook)
            collect_names(playbook, references, names);
    }
    g_autofree char *folder = g_build_filename(lint->settings->root, ATOMS_FOLDER, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *shown = path_for_display(path);
        gboolean referred = g_ptr_array_find_with_equal_func(references, name, g_str_equal, NULL);
        if (g_str_has_suffix(name, ".yaml"))
            lint_atom(lint, shown, referred ? NULL : names);
    }
}

cJSON *lint_project(const Settings *settings, const GPtrArray *catalog, GHashTable *sets,
                    const GPtrArray *scenarios) {
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) supplied = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) helpers = cast_list_helpers(catalog, settings);
    g_autoptr(cJSON) models = model_settings_export(&settings->models, 0);
    Lint lint = {settings,
                 catalog,
                 sets,
                 cJSON_CreateArray(),
                 said,
                 supplied,
                 .model_judges = cJSON_GetArraySize(json_get(models, "judge")) > 0};
    const GPtrArray *chosen = scenarios ? scenarios : catalog;
    for (guint i = 0; i < chosen->len; i++)
        lint_scenario(&lint, chosen->pdata[i], helpers);
    if (!scenarios)
        lint_atoms(&lint);
    return lint.findings;
}
