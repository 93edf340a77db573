#include "cli/command.h"

#include "lib/base/secrets.h"
#include "lib/language/sentence.h"
#include "lib/llm/witness.h"
#include "protocol/expect_edit.h"
#include "protocol/judgment.h"

#include <stdlib.h>
#include <sys/stat.h>

static gboolean writes;
static char *environment;

typedef struct {
    const Settings *settings;
    const Scenario *scenario;
    GPtrArray *witnesses;
    guint restated, left;
} Rewording;

/* What every one of the judge's models makes of the sentence, if that is the same. */
static char *restate_check(const Rewording *rewording, const char *sentence, GError **error) {
    g_autofree char *agreed = NULL;
    for (guint i = 0; i < rewording->witnesses->len; i++) {
        g_autoptr(Check) check = witness_restate(rewording->witnesses->pdata[i], sentence, error);
        if (!check)
            return NULL;
        g_autofree char *exact = check_format(check, sentence_language(sentence));
        if (agreed && g_ascii_strcasecmp(agreed, exact) != 0) {
            rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "the models differ: `%s` and `%s`", agreed,
                    exact);
            return NULL;
        }
        if (!agreed)
            agreed = g_steal_pointer(&exact);
    }
    g_autoptr(Check) readable = check_parse(agreed, error);
    return readable ? g_steal_pointer(&agreed) : NULL;
}

static gboolean all_passed(const JudgedStep *step) {
    for (guint i = 0; i < step->checks->len; i++)
        if (((const Answer *)step->checks->pdata[i])->result != OUTCOME_PASS)
            return FALSE;
    return TRUE;
}

/* A run of several scenarios has a folder for each. */
static char *find_links_taken(const char *run, const char *name, const char *go) {
    g_autofree char *own = g_build_filename(run, name, "judgment.yaml", NULL);
    g_autofree char *only = g_build_filename(run, "judgment.yaml", NULL);
    g_autoptr(Judgment) judgment =
        judgment_load(g_file_test(own, G_FILE_TEST_EXISTS) ? own : only, NULL);
    for (guint i = 0; judgment && i < judgment->steps->len; i++) {
        const JudgedStep *step = judgment->steps->pdata[i];
        if (g_strcmp0(step->go, go) == 0 && all_passed(step))
            return g_strdup(step->restated);
    }
    return NULL;
}

static int newest_first(const void *a, const void *b) {
    return strcmp(*(char *const *)b, *(char *const *)a);
}

/* Finding the links takes a browser, so they come from the newest run that passed. */
static char *restate_go(const Rewording *rewording, const char *go, GError **error) {
    g_autofree char *runs = g_build_filename(rewording->settings->root, "runs", NULL);
    g_autoptr(GDir) entries = g_dir_open(runs, 0, NULL);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_ptr_array_add(folders, g_build_filename(runs, name, NULL));
    g_ptr_array_sort(folders, newest_first);
    for (guint i = 0; i < folders->len; i++) {
        char *taken = find_links_taken(folders->pdata[i], rewording->scenario->name, go);
        if (taken)
            return taken;
    }
    rb_fail(
        error, RB_ERROR_NOT_UNDERSTOOD,
        "it has no address; run the scenario until it passes, and its links can be written here");
    return NULL;
}

static gboolean is_go(const Expect *expect, const Sentence *sentence) {
    for (guint i = 0; i < expect->steps->len; i++)
        if (sentence == &((const ExpectStep *)expect->steps->pdata[i])->go)
            return TRUE;
    return FALSE;
}

/* NULL with no error for a sentence that is fine as it is. */
static char *restate(const Rewording *rewording, const Expect *expect, const Sentence *sentence,
                     GError **error) {
    if (is_go(expect, sentence)) {
        g_autoptr(Route) route = route_parse(sentence->text, error);
        return route && !route->address && !route->stays
                   ? restate_go(rewording, sentence->text, error)
                   : NULL;
    }
    g_autoptr(Check) check = check_parse(sentence->text, NULL);
    return check || sentence_after_visually(sentence->text)
               ? NULL
               : restate_check(rewording, sentence->text, error);
}

static void show(const Expect *expect, const Sentence *sentence, const char *text,
                 const GError *reason) {
    g_autofree char *masked = secrets_mask_message(reason ? reason->message : text);
    terminal_print(stdout, INK_FAINT, "%s:%u\n", expect->source->path, sentence->mark.line);
    terminal_print(stdout, INK_PLAIN, "  %s %s\n", reason ? "?" : "-", sentence->text);
    terminal_print(stdout, reason ? INK_BLOCK : INK_PASS, "  %s %s\n",
                   reason ? "  left as it is:" : "+", masked);
}

/* A model takes its time, and the file may have been edited meanwhile. */
static gboolean save(const Source *before, const Source *after, GError **error) {
    g_autofree char *real = realpath(before->path, NULL), *now = NULL;
    struct stat status;
    if (!real || stat(real, &status) != 0 || !g_file_get_contents(real, &now, NULL, NULL) ||
        !g_str_equal(now, before->bytes))
        return rb_fail(error, RB_ERROR_FAILED, "%s changed meanwhile, and was not written",
                       before->path);
    return g_file_set_contents_full(real, after->bytes, -1, G_FILE_SET_CONTENTS_CONSISTENT,
                                    (int)(status.st_mode & 0777), error);
}

static gboolean reword_file(Rewording *rewording, GError **error) {
    g_autofree char *path = scenario_path(rewording->scenario, "expect.yaml");
    g_autoptr(Expect) expect = expect_load(path, error);
    if (!expect)
        return FALSE;
    g_autoptr(Expect) changed = NULL;
    g_autoptr(GPtrArray) sentences = expect_list_sentences(expect);
    for (guint i = 0; i < sentences->len; i++) {
        g_autoptr(GError) reason = NULL;
        g_autofree char *text = restate(rewording, expect, sentences->pdata[i], &reason);
        if (reason && reason->code != RB_ERROR_NOT_UNDERSTOOD) {
            g_propagate_error(error, g_steal_pointer(&reason));
            return FALSE;
        }
        Expect *next = text ? expect_replace(changed ? changed : expect, i, text, &reason) : NULL;
        if (next) {
            g_clear_pointer(&changed, expect_free);
            changed = next;
        }
        if (next || reason)
            show(expect, sentences->pdata[i], text, reason);
        rewording->restated += next != NULL;
        rewording->left += reason != NULL;
    }
    return !writes || !changed || save(expect->source, changed->source, error);
}

static int run(char **arguments, Options *options, GError **error) {
    options->environment = environment;
    g_autoptr(Launch) launch = launch_new(options, error);
    if (!launch)
        return OUTCOME_BLOCK;
    g_autoptr(cJSON) settings = model_settings_export(&launch->settings->models, 0);
    g_autoptr(Models) models = models_new(settings, NULL, NULL);
    g_autoptr(GPtrArray) witnesses = witnesses_new(models);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    gboolean exactly = FALSE;
    gboolean ready =
        witnesses->len > 0 ||
        rb_fail(error, RB_ERROR_INPUT, "it needs a model; set `model` in roadbook.yaml");
    for (char **name = arguments; ready && *name; name++)
        ready = catalog_select(launch->catalog, *name, chosen, &exactly, error);
    const GPtrArray *scenarios = *arguments ? chosen : launch->catalog;
    Rewording rewording = {launch->settings, NULL, witnesses};
    for (guint i = 0; ready && i < scenarios->len; i++) {
        rewording.scenario = scenarios->pdata[i];
        /* The budget is each scenario's, as in a run. */
        models->budget = models->spent + launch->settings->models.budget;
        ready = !scenario_has(rewording.scenario, "expect.yaml") || reword_file(&rewording, error);
    }
    if (!ready)
        return OUTCOME_BLOCK;
    terminal_print(stdout, INK_PLAIN, "%u %s, %u left (%" G_GINT64_FORMAT " tokens)%s\n",
                   rewording.restated, writes ? "rewritten" : "restated", rewording.left,
                   models->spent, !writes && rewording.restated ? "; --write applies them" : "");
    return rewording.left ? OUTCOME_FAIL : OUTCOME_PASS;
}

static const GOptionEntry flags[] = {
    {"write", 0, 0, G_OPTION_ARG_NONE, &writes, "Change the files"},
    {"env", 0, 0, G_OPTION_ARG_FILENAME, &environment, "An environment of roadbook.yaml", "NAME"},
    {0},
};

const Command reword_command = {
    "reword",
    "[SCENARIO…]",
    "Restate free sentences in the built-in phrasings, which need no model",
    "  roadbook reword\n  roadbook reword add-note --write",
    0,
    -1,
    FALSE,
    flags,
    run,
};
