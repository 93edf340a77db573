#include "launcher/cases/case.h"

#include "launcher/cases/step.h"
#include "launcher/project/scenario_text.h"
#include "lib/base/text.h"
#include "protocol/expect.h"
#include "protocol/intent.h"
#include "protocol/playbook.h"

#define MOST_STEPS 200
#define MOST_SENTENCE_BYTES 2000
#define MOST_RESULTS 50
#define SLUG_CHARACTERS 60
/* With no expected result for the last step, the judge still loads the page that it ended on. */
#define PAGE_LOADS "the status is 200"

typedef struct {
    Case *made;
    gboolean foreign;
    GPtrArray *data;
    Playbook *playbook;
    GString *goal, *preconditions;
    GPtrArray *last_checks; /* text: what is expected of the page as the flow leaves it */
    gboolean expects;
} Translation;

static void note(Case *made, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void note(Case *made, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(made->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

/* The member under one of the NULL-terminated names, in any case and with any separators. */
static const cJSON *get_member(const cJSON *object, const char *const *names) {
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, object) {
        g_autoptr(GString) plain = g_string_new(NULL);
        for (const char *at = member->string; at && *at; at++)
            if (g_ascii_isalpha(*at))
                g_string_append_c(plain, g_ascii_tolower(*at));
        if (g_strv_contains(names, plain->str))
            return member;
    }
    return NULL;
}
#define MEMBER(object, ...) get_member(object, (const char *[]){__VA_ARGS__, NULL})

static gboolean add_lines(GStrvBuilder *lines, const cJSON *text, const char *key, GError **error) {
    if (!cJSON_IsString(text))
        return rb_fail(error, RB_ERROR_INPUT, "`%s` must be a text or a list of texts", key);
    g_autofree char *all = g_strconcat("\n", text->valuestring, NULL);
    g_auto(GStrv) parts = g_regex_split_simple("\\R\\s*(?:[-*•] |\\d+[.)] )?", all, 0, 0);
    for (char **part = parts; *part; part++) {
        g_autofree char *line = text_squeeze(*part);
        if (strlen(line) > MOST_SENTENCE_BYTES)
            return rb_fail(error, RB_ERROR_INPUT, "a line of `%s` is longer than %d bytes", key,
                           MOST_SENTENCE_BYTES);
        if (!g_regex_match_simple("^(|-|n/a|none|无)$", line, G_REGEX_CASELESS, 0))
            g_strv_builder_add(lines, line);
    }
    return TRUE;
}

/* The lines of a member that is absent, a text or a list of texts. */
static GStrv read_lines(const cJSON *member, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const cJSON *item = NULL;
    if (cJSON_IsArray(member)) {
        cJSON_ArrayForEach (item, member)
            if (!add_lines(builder, item, member->string, error))
                return NULL;
    } else if (member && !cJSON_IsNull(member) &&
               !add_lines(builder, member, member->string, error)) {
        return NULL;
    }
    g_auto(GStrv) lines = g_strv_builder_end(builder);
    if (g_strv_length(lines) <= MOST_RESULTS)
        return g_steal_pointer(&lines);
    rb_fail(error, RB_ERROR_INPUT, "`%s` has more than %d lines", member->string, MOST_RESULTS);
    return NULL;
}

static void add_step(Playbook *playbook, const char *purpose, GPtrArray *actions) {
    g_ptr_array_add(actions, NULL);
    g_autofree char *line = g_strjoinv(" → ", (char **)actions->pdata);
    guint index = playbook->steps->len;
    playbook_insert_step(playbook, index);
    playbook_set_field(playbook, index, FIELD_PURPOSE, purpose);
    playbook_set_field(playbook, index, FIELD_ACTION, line);
}

/* A precondition describes a state, which only an address or another scenario can bring about. */
static gboolean read_preconditions(Translation *translation, const cJSON *json, GError **error) {
    g_auto(GStrv) lines = read_lines(MEMBER(json, "preconditions", "precondition"), error);
    for (char **line = lines; line && *line; line++) {
        g_string_append_printf(translation->preconditions, "- %s\n", *line);
        g_autoptr(Action) action = action_parse(*line, NULL);
        g_autoptr(GPtrArray) actions = g_ptr_array_new();
        g_ptr_array_add(actions, *line);
        if (action && (action->kind == ACTION_OPEN || action->kind == ACTION_DO))
            add_step(translation->playbook, "Precondition", actions);
        else
            note(translation->made, "the precondition `%s` is assumed, not set up", *line);
    }
    return lines != NULL;
}

static gboolean leaves_page_as_it_is(const GPtrArray *actions) {
    for (guint i = 0; i < actions->len; i++) {
        g_autoptr(Action) action = action_parse(actions->pdata[i], NULL);
        if (!action || (action->kind != ACTION_WAIT && action->kind != ACTION_RELOAD &&
                        action->kind != ACTION_SCROLL))
            return FALSE;
    }
    return TRUE;
}

static gboolean take_checks(Translation *translation, CaseStep *step, gboolean is_last,
                            GError **error) {
    if (step->unread->len && !is_last)
        return rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "the expected result %s", step->complaint);
    if (step->unread->len)
        note(translation->made, "only a model can judge the last expected result %s",
             step->complaint);
    gboolean expects = step->checks->len || step->unread->len;
    translation->expects |= expects;
    if (expects || !leaves_page_as_it_is(step->actions))
        g_ptr_array_set_size(translation->last_checks, 0);
    for (guint i = 0; i < step->checks->len; i++) {
        const char *check = step->checks->pdata[i];
        g_autoptr(Check) parsed = check_parse(check, NULL);
        g_ptr_array_add(translation->last_checks, g_strdup(check));
        if (is_last && !check_is_on_page(parsed))
            continue;
        g_autofree char *exact = check_format(parsed, LANGUAGE_ENGLISH);
        /* As loose prose it would be the explorer's to settle, so it must parse as it is. */
        g_autofree char *wait = g_strconcat("wait until ", check, NULL);
        g_autoptr(Action) action = action_parse(wait, NULL);
        if (!action) {
            g_free(wait);
            wait = g_strconcat("wait until ", exact, NULL);
            action = action_parse(wait, error);
        }
        if (!action)
            return FALSE;
        g_ptr_array_add(step->actions, g_steal_pointer(&wait));
    }
    for (guint i = 0; i < step->unread->len; i++)
        g_ptr_array_add(translation->last_checks, g_strdup(step->unread->pdata[i]));
    return TRUE;
}

static gboolean read_step(Translation *translation, const cJSON *json, guint number,
                          GError **error) {
    const cJSON *said = MEMBER(json, "stepdescription", "description", "action", "step");
    const cJSON *results = MEMBER(json, "expectedresults", "expectedresult", "expected");
    if (!cJSON_IsObject(json) || !cJSON_IsString(said))
        return rb_fail(error, RB_ERROR_INPUT, "it must be an object with a `stepDescription` text");
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, json)
        if (member != results &&
            g_regex_match_simple("exp[a-z]{2,5}d|expect|result|assert|verif", member->string,
                                 G_REGEX_CASELESS, 0) &&
            !g_regex_match_simple("^actual", member->string, G_REGEX_CASELESS, 0))
            return rb_fail(error, RB_ERROR_INPUT,
                           "`%s` would be ignored; put it into `expectedResults`", member->string);
    g_auto(GStrv) sentences = read_lines(said, error);
    g_auto(GStrv) expected = sentences ? read_lines(results, error) : NULL;
    if (!expected ||
        !case_data_add(translation->data, number, MEMBER(json, "testdata", "data"), error))
        return FALSE;
    g_autofree char *description = g_strjoinv("; ", sentences);
    if (!*description && !*expected)
        return rb_fail(error, RB_ERROR_INPUT, "its `stepDescription` is empty");
    g_autoptr(CaseStep) step =
        case_step_new(description, expected, translation->data, number, error);
    if (!step || !take_checks(translation, step, json->next == NULL, error))
        return FALSE;
    if (!json->next)
        g_ptr_array_add(step->actions, g_strdup("remember the address as " LAST_ADDRESS));
    g_string_append_printf(translation->goal, "%u. %s\n", number, description);
    add_step(translation->playbook, *description ? description : NULL, step->actions);
    return TRUE;
}

static gboolean write_texts(Translation *translation, GError **error) {
    Case *made = translation->made;
    if (!translation->expects)
        return rb_fail(error, RB_ERROR_INPUT,
                       "no step has `expectedResults`, so the case could never fail");
    if (translation->last_checks->len == 0) {
        note(made, "the last step expects nothing, so the judge only sees that its page loads");
        g_ptr_array_add(translation->last_checks, g_strdup(PAGE_LOADS));
    }
    g_autoptr(cJSON) parameters = cJSON_CreateObject();
    for (guint i = 0; i < translation->data->len; i++) {
        const Datum *datum = translation->data->pdata[i];
        if (datum->unused && !*datum->pattern)
            continue;
        cJSON_AddStringToObject(parameters, datum->name, datum->pattern);
        if (datum->unused)
            note(made, "nothing in step %u takes its test datum {%s}", datum->step, datum->name);
    }
    made->playbook = playbook_to_bytes(translation->playbook);
    made->intent = intent_text_new(made->title, translation->goal->str,
                                   translation->preconditions->str, parameters, error);
    made->expect =
        made->intent ? expect_text_new(made->title, translation->last_checks, error) : NULL;
    return made->expect != NULL;
}

/* The launcher also keeps secrets and files from a foreign flow; this says why before it runs. */
static gboolean check_foreign(const Translation *translation, GError **error) {
    const Case *made = translation->made;
    g_autofree char *all = g_strconcat(made->intent, made->playbook, made->expect, NULL);
    g_autofree char *folded = text_fold(all);
    if (g_regex_match_simple("(\\{|context\\.)(env|totp)\\.", folded, 0, 0))
        return rb_fail(error, RB_ERROR_REFUSED, "a case sent here may not read the environment");
    for (guint i = 0; i < translation->playbook->steps->len; i++) {
        const PlaybookStep *step = translation->playbook->steps->pdata[i];
        g_auto(GStrv) parts =
            actions_split(step->fields[FIELD_ACTION] ? step->fields[FIELD_ACTION] : "");
        for (char **part = parts; *part; part++) {
            g_autoptr(Action) action = action_parse(*part, NULL);
            if (action && (action->kind == ACTION_UPLOAD || action->file ||
                           action->kind == ACTION_DO || action->kind == ACTION_AS))
                return rb_fail(error, RB_ERROR_REFUSED,
                               "a case sent here may not upload a file or call a scenario, as `%s` "
                               "would",
                               *part);
        }
    }
    return TRUE;
}

static gboolean translate(Translation *translation, const cJSON *json, GError **error) {
    const cJSON *steps = MEMBER(json, "teststeps", "steps"), *step = NULL;
    int count = cJSON_IsArray(steps) ? cJSON_GetArraySize(steps) : 0;
    if (count == 0 || count > MOST_STEPS)
        return rb_fail(error, RB_ERROR_INPUT, "`testSteps` must be a list of 1 to %d steps",
                       MOST_STEPS);
    if (MEMBER(json, "expectedresults", "expectedresult", "expected"))
        return rb_fail(error, RB_ERROR_INPUT, "`expectedResults` belongs in a step");
    if (!read_preconditions(translation, json, error))
        return FALSE;
    guint number = 0;
    cJSON_ArrayForEach (step, steps) {
        if (!read_step(translation, step, ++number, error)) {
            g_prefix_error(error, "step %u: ", number);
            return FALSE;
        }
    }
    return write_texts(translation, error) &&
           (!translation->foreign || check_foreign(translation, error));
}

static char *make_slug(const char *title) {
    g_autofree char *folded = text_fold(title);
    GString *slug = g_string_new(NULL);
    gboolean parted = FALSE;
    for (const char *at = folded; *at && g_utf8_strlen(slug->str, -1) < SLUG_CHARACTERS;
         at = g_utf8_next_char(at)) {
        gboolean is_letter = g_unichar_isalnum(g_utf8_get_char(at));
        if (is_letter)
            g_string_append_unichar(g_string_append(slug, parted && slug->len ? "-" : ""),
                                    g_utf8_get_char(at));
        parted = !is_letter;
    }
    return g_string_free(g_string_append(slug, slug->len ? "" : "case"), FALSE);
}

Case *case_from_json(const cJSON *json, gboolean foreign, GError **error) {
    const cJSON *name = cJSON_IsObject(json) ? MEMBER(json, "name", "title") : NULL;
    if (!cJSON_IsObject(json) || (name && !cJSON_IsString(name))) {
        rb_fail(error, RB_ERROR_INPUT,
                "a test case is an object with a `name` text and `testSteps`");
        return NULL;
    }
    g_autoptr(Case) made = g_new0(Case, 1);
    g_autofree char *title = text_squeeze(name ? name->valuestring : "");
    made->title = text_shorten(*title ? title : "Test case", 200);
    made->slug = make_slug(made->title);
    made->notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) data = case_data_new();
    g_autoptr(GPtrArray) last_checks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Playbook) playbook = playbook_new(made->slug, LANGUAGE_ENGLISH);
    g_autoptr(GString) goal = g_string_new(NULL);
    g_autoptr(GString) preconditions = g_string_new(NULL);
    Translation translation = {made, foreign, data, playbook, goal, preconditions, last_checks};
    return translate(&translation, json, error) ? g_steal_pointer(&made) : NULL;
}

void case_free(Case *test_case) {
    g_free(test_case->title);
    g_free(test_case->slug);
    g_free(test_case->intent);
    g_free(test_case->playbook);
    g_free(test_case->expect);
    g_ptr_array_unref(test_case->notes);
    g_free(test_case);
}
