#include "runner/explore/mentor_recording.h"

#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/check/evaluate.h"
#include "lib/page/model/section.h"
#include "lib/page/snapshot/words.h"
#include "runner/explore/mentor_question.h"
#include "runner/memory/holes.h"

#define SECRET_WORDS "pass(word|phrase|code)|secret|token|api.?key|密码"
/* Words that another word can be added to: no address, number or date. */
#define TAKES_SUFFIX "^(?=.*\\pL{2})(?!.*(@|://))[^\\n]{1,80}\\z"

typedef struct {
    IntentItem *item; /* the intent's; its text is the value as typed */
    char *field;      /* as a target */
    char *variable;   /* of a secret, else NULL */
    gboolean is_code; /* the variable is to hold the secret that makes it */
    guint step;
    guint first_move;
    gboolean is_new; /* the page did not show it before, and it is no search */
} Typed;

struct Recording {
    Session *session;
    gboolean makes_parameters;
    GPtrArray *typed;
    guint step;
    gboolean in_form;
};

static void typed_free(Typed *typed) {
    g_free(typed->field);
    g_free(typed->variable);
    g_free(typed);
}

Recording *recording_new(Session *session, gboolean makes_parameters) {
    Recording recording = {session, makes_parameters,
                           g_ptr_array_new_with_free_func((GDestroyNotify)typed_free)};
    return g_memdup2(&recording, sizeof recording);
}

void recording_free(Recording *recording) {
    g_ptr_array_unref(recording->typed);
    g_free(recording);
}

static gboolean is_secret(const Node *field, const char *words) {
    return words_match(SECRET_WORDS, words) ||
           (field && (words_match("password", node_attribute(field, "type")) ||
                      words_match("password", node_attribute(field, "autocomplete"))));
}

static gboolean is_one_time_code(const Node *field, const char *text) {
    return field && words_match("one-time-code", node_attribute(field, "autocomplete")) &&
           words_match("^[0-9]{6,8}$", text);
}

static char *make_name(const Target *target, GHashTable *values) {
    g_autofree char *folded = text_fold(target && target->name ? target->name->pattern : "");
    g_autoptr(GString) stem = g_string_new(NULL);
    g_auto(GStrv) words = g_regex_split_simple("[^\\pL0-9]+", folded, 0, 0);
    guint count = 0;
    for (char **word = words; *word && count < 3 && !g_str_equal(*word, "or"); word++)
        if (**word && (count || !g_ascii_isdigit(**word)))
            g_string_append_printf(stem, "%s%s", count++ ? "_" : "", *word);
    g_string_append(stem, count ? "" : "text");
    char *name = g_strdup(stem->str);
    for (guint twin = 2; g_hash_table_contains(values, name); twin++) {
        g_free(name);
        name = g_strdup_printf("%s_%u", stem->str, twin);
    }
    return name;
}

static void set_value(Typed *typed, GHashTable *values, const char *text) {
    if (typed->variable)
        secrets_add(typed->variable, text);
    g_free(typed->item->text);
    typed->item->text = g_strdup(text);
    g_hash_table_replace(values, g_strdup(typed->item->name), g_strdup(text));
}

static Typed *add_typed(Recording *recording, const Situation *situation, const Target *target,
                        const char *text, gboolean secret) {
    Typed *typed = g_new0(Typed, 1);
    *typed = (Typed){g_new0(IntentItem, 1),
                     target_format(target, LANGUAGE_ENGLISH),
                     NULL,
                     FALSE,
                     recording->step,
                     situation->history->len,
                     !strstr(situation->snapshot->text->str, text)};
    typed->is_new &= !words_match("search|filter|搜索", typed->field);
    typed->item->name = make_name(target, situation->values);
    g_autofree char *upper = g_ascii_strup(typed->item->name, -1);
    if (secret)
        typed->variable = g_str_is_ascii(upper)
                              ? g_strconcat("APP_", upper, NULL)
                              : g_strdup_printf("APP_SECRET_%u", recording->typed->len + 1);
    set_value(typed, situation->values, text);
    g_ptr_array_add(recording->session->call->flow->intent->parameters, typed->item);
    g_ptr_array_add(recording->typed, typed);
    return typed;
}

/* The name of a parameter or secret that already has this value, or NULL. */
static const char *find_name(const Situation *situation, const char *text, gboolean secret) {
    const GPtrArray *parameters = situation->intent->parameters;
    FOR_EACH (const IntentItem, item, parameters) {
        const char *name = item->name;
        if (g_strcmp0(g_hash_table_lookup(situation->values, name), text) == 0 &&
            (!secret || secrets_found_in(text)))
            return name;
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, situation->values);
    for (gpointer name, value; g_hash_table_iter_next(&each, &name, &value);)
        if (g_str_has_prefix(name, "env.") && g_str_equal(value, text))
            return name;
    return NULL;
}

static Typed *find_corrected(const Recording *recording, const char *field) {
    for (guint i = 0; recording->in_form && i < recording->typed->len; i++) {
        Typed *typed = recording->typed->pdata[i];
        if (typed->step == recording->step && g_strcmp0(typed->field, field) == 0)
            return typed;
    }
    return NULL;
}

static gboolean take_typing(Recording *recording, const Situation *situation, Move *move,
                            GError **error) {
    Action *action = move->action;
    g_autofree char *text = value_resolve(action->value, NULL, NULL);
    if (!text)
        return TRUE;
    g_autofree char *field = target_format(action->target, LANGUAGE_ENGLISH);
    const Node *node = action->target->css ? NULL
                                           : target_find(situation->snapshot, action->target,
                                                         USE_TYPE, situation->values, NULL);
    gboolean is_code = recording->makes_parameters && is_one_time_code(node, text);
    gboolean secret = is_code || is_secret(node, field);
    const char *name = find_name(situation, text, secret);
    Typed *corrected = find_corrected(recording, field);
    if (corrected) {
        set_value(corrected, situation->values, text);
        if (move->is_made)
            return FALSE;
        name = corrected->item->name;
    }
    if (!name && recording->makes_parameters) {
        Typed *typed = add_typed(recording, situation, action->target, text, secret);
        typed->is_code = is_code;
        name = typed->item->name;
    }
    if (!name && secret) {
        secrets_add("TYPED_SECRET", text);
        return rb_fail(error, RB_ERROR_REFUSED,
                       "a password is not written into a playbook; give it to intent.md as a "
                       "parameter with the value {env.NAME}");
    }
    g_autofree char *hole = name ? g_strdup_printf("{%s}", name) : NULL;
    if (hole) {
        value_free(action->value);
        action->value = value_new(hole);
    }
    return TRUE;
}

static char *describe_purpose(const Action *action, GHashTable *values) {
    if (action->kind == ACTION_OPEN)
        return g_strdup("Open the page");
    if (!action->target || !action->target->name)
        return g_strdup("Go on");
    g_autofree char *name = holes_make(action->target->name->pattern, values);
    return g_strdup_printf("Use \"%s\"", name);
}

/* A step is a click, or the filling of a form and the click that sends it. */
static void place_in_step(Recording *recording, const Situation *situation, Move *move) {
    ActionKind kind = move->action->kind;
    gboolean fills = use_of_action(move->action->kind) != USE_CLICK;
    gboolean follows = kind >= ACTION_ACCEPT_DIALOG && kind <= ACTION_REMEMBER_VALUE;
    if (move->why || follows)
        return;
    move->after_step = !recording->in_form || kind == ACTION_OPEN;
    if (move->after_step)
        move->why = fills && kind != ACTION_TICK && kind != ACTION_UNTICK
                        ? g_strdup("Fill in the form")
                        : describe_purpose(move->action, situation->values);
    recording->in_form = fills;
}

gboolean recording_take(Recording *recording, const Situation *situation, Move *move,
                        GError **error) {
    recording->step += !recording->in_form;
    if (move->action->kind == ACTION_TYPE && !take_typing(recording, situation, move, error))
        return FALSE;
    place_in_step(recording, situation, move);
    return TRUE;
}

static gboolean suggest(cJSON *checks, const Situation *situation, Claim *claim) {
    g_autofree char *text = claim_format(claim, LANGUAGE_ENGLISH);
    g_autoptr(Check) check = check_parse(text, NULL);
    g_autoptr(Finding) finding =
        check ? check_evaluate(situation->snapshot, check, situation->values) : NULL;
    gboolean holds = finding && finding->outcome == OUTCOME_PASS;
    if (holds)
        cJSON_AddItemToArray(checks, cJSON_CreateString(text));
    return holds;
}

/* Something was made under this name, so the next run needs another, or its check would hold of
 * what this one left. A sign-in's name is not made. */
static gboolean wants_unique(const Recording *recording, const Typed *typed,
                             const GPtrArray *history) {
    FOR_EACH (const Typed, other, recording->typed)
        if (other->step == typed->step && other->variable)
            return FALSE;
    gboolean wrote = FALSE;
    for (guint i = typed->first_move; i < history->len; i++)
        wrote |= ((const PastMove *)history->pdata[i])->wrote;
    return wrote && words_match(TAKES_SUFFIX, typed->item->text);
}

static void suggest_title(cJSON *checks, const Situation *situation) {
    const Snapshot *snapshot = situation->snapshot;
    const Node *heading = node_find_below(snapshot_node(snapshot, 0), node_is_heading);
    g_autofree char *text = heading ? node_text(heading) : g_strdup(snapshot->title);
    g_autofree char *pattern = holes_make(text, situation->values);
    g_autoptr(Value) value = value_new(pattern);
    if (*text)
        suggest(checks, situation,
                &(Claim){.kind = heading ? CLAIM_SHOWS : CLAIM_TITLE, .value = value});
}

void recording_report(Recording *recording, const Situation *situation) {
    if (!recording->makes_parameters)
        return;
    cJSON *parameters = cJSON_CreateObject(), *checks = cJSON_CreateArray();
    FOR_EACH (const Typed, typed, recording->typed) {
        g_autofree char *hole = g_strdup_printf("{%s}", typed->item->name);
        g_autoptr(Value) value = value_new(hole);
        g_autoptr(Value) literal = value_new_literal(typed->item->text);
        g_autofree char *masked = secrets_mask(literal->pattern);
        gboolean is_unique =
            !typed->variable && typed->is_new &&
            suggest(checks, situation, &(Claim){.kind = CLAIM_SHOWS, .value = value}) &&
            wants_unique(recording, typed, situation->history);
        const char *suffix = strchr(literal->pattern, ' ') ? " {unique}" : "-{unique}";
        g_autofree char *pattern =
            typed->variable
                ? g_strdup_printf("{%s%s}", typed->is_code ? TOTP_PREFIX : "env.", typed->variable)
                : g_strconcat(masked, is_unique ? suffix : "", NULL);
        cJSON_AddStringToObject(parameters, typed->item->name, pattern);
    }
    if (!checks->child)
        suggest_title(checks, situation);
    job_tell(recording->session->job, "recorded",
             json_object_new("oo", "parameters", parameters, "checks", checks));
}
