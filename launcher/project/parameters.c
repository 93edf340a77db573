#include "launcher/project/parameters.h"

#include "launcher/project/totp.h"
#include "lib/base/error.h"
#include "lib/base/secrets.h"

#define UNIQUE_LENGTH 8
#define TODAY "^today([+-]\\d{1,5}[dw])?$"

typedef struct {
    GHashTable *values;
    GDateTime *now;
} Builtins;

static char *make_unique(void) {
    static const char letters[] = G_CSET_a_2_z G_CSET_DIGITS;
    /* Seeded anew, since forked workers would share one sequence. */
    g_autoptr(GRand) random = g_rand_new();
    char *unique = g_malloc0(UNIQUE_LENGTH + 1);
    /* A digit marks it as data, so that a later run learns no element by its nearness to this. */
    for (int i = 0; i < UNIQUE_LENGTH; i++)
        unique[i] = letters[g_rand_int_range(random, i == 1 ? 26 : 0, i == 0 ? 26 : 36)];
    return unique;
}

static char *make_date(GDateTime *now, const char *name) {
    int count = (int)g_ascii_strtoll(name + strlen("today"), NULL, 10);
    g_autoptr(GDateTime) day =
        g_date_time_add_days(now, g_str_has_suffix(name, "w") ? 7 * count : count);
    return g_date_time_format(day, "%F");
}

/* The code is made when the runner enters it. Until then the hole stands for itself. */
static gboolean add_totp(Builtins *builtins, const char *name, const Source *source, Mark mark,
                         GError **error) {
    g_autoptr(GError) failure = NULL;
    g_autoptr(Totp) totp = totp_load(name + strlen(TOTP_PREFIX), &failure);
    if (!totp)
        return source ? source_fail(source, mark, error,
                                    "export the secret that the app showed with its QR code", "%s",
                                    failure->message)
                      : rb_fail(error, RB_ERROR_INPUT, "in this row, %s", failure->message);
    g_hash_table_replace(builtins->values, g_strdup(name), g_strdup_printf("{%s}", name));
    return TRUE;
}

static gboolean scan(Builtins *builtins, const char *text, const Source *source, Mark mark,
                     GError **error) {
    g_autoptr(Value) value = value_new(text ? text : "");
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    value_add_names(value, names);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (g_str_has_prefix(name, "today") && g_regex_match_simple(TODAY, name, 0, 0))
            g_hash_table_replace(builtins->values, g_strdup(name), make_date(builtins->now, name));
        if (g_str_has_prefix(name, TOTP_PREFIX) && !add_totp(builtins, name, source, mark, error))
            return FALSE;
        if (!g_str_has_prefix(name, "env."))
            continue;
        const char *variable = name + strlen("env."), *secret = g_getenv(variable);
        gboolean usable = secret && g_utf8_validate(secret, -1, NULL);
        if (!usable && !source)
            return rb_fail(error, RB_ERROR_INPUT, "this row needs the environment variable %s",
                           variable);
        if (!usable)
            return source_fail(source, mark, error, "export it before running roadbook",
                               "the environment variable %s is not %s", variable,
                               secret ? "UTF-8 text" : "set");
        secrets_add(variable, secret);
        g_hash_table_replace(builtins->values, g_strdup(name), g_strdup(secret));
    }
    return TRUE;
}

static gboolean scan_items(Builtins *builtins, const Intent *intent, const GPtrArray *items,
                           GError **error) {
    for (guint i = 0; i < items->len; i++) {
        const IntentItem *item = items->pdata[i];
        if (!scan(builtins, item->text, intent->source, item->mark, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean scan_part(Builtins *builtins, const Part *part, GError **error) {
    const Intent *intent = part->intent;
    for (guint i = 0; part->playbook && i < part->playbook->steps->len; i++) {
        const PlaybookStep *step = part->playbook->steps->pdata[i];
        for (StepField field = FIELD_ANCHOR; field < FIELD_COUNT; field++)
            if (!scan(builtins, step->fields[field], part->playbook->source, step->marks[field],
                      error))
                return FALSE;
    }
    return scan(builtins, intent->goal, intent->source, (Mark){1, 1}, error) &&
           scan_items(builtins, intent, intent->parameters, error) &&
           scan_items(builtins, intent, intent->red_lines, error);
}

static gboolean scan_expect(Builtins *builtins, const Expect *expect, GError **error) {
    for (guint i = 0; i < expect->steps->len; i++) {
        const ExpectStep *step = expect->steps->pdata[i];
        for (guint j = 0; j <= step->checks->len; j++) {
            const Sentence *sentence = j ? step->checks->pdata[j - 1] : &step->go;
            if (!scan(builtins, sentence->text, expect->source, sentence->mark, error))
                return FALSE;
        }
    }
    return TRUE;
}

GHashTable *builtins_new(const Cast *cast, GHashTable *row, const char *zone_name, GError **error) {
    g_autoptr(GHashTable) values = string_table_new();
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(zone_name);
    g_autoptr(GDateTime) now = zone ? g_date_time_new_now(zone) : g_date_time_new_now_utc();
    Builtins builtins = {values, now};
    g_hash_table_insert(values, g_strdup("unique"), make_unique());
    g_hash_table_insert(values, g_strdup("today"), make_date(now, "today"));
    for (guint i = 0; i < cast->parts->len; i++)
        if (!scan_part(&builtins, cast->parts->pdata[i], error))
            return NULL;
    g_autoptr(GList) cells = row ? g_hash_table_get_values(row) : NULL;
    for (const GList *cell = cells; cell; cell = cell->next)
        if (!scan(&builtins, cell->data, NULL, (Mark){0}, error))
            return NULL;
    return !cast->expect || scan_expect(&builtins, cast->expect, error) ? g_steal_pointer(&values)
                                                                        : NULL;
}

static void add_one(gpointer name, gpointer value, gpointer table) {
    g_hash_table_replace(table, g_strdup(name), g_strdup(value));
}

void table_add_all(GHashTable *table, GHashTable *more) {
    if (more)
        g_hash_table_foreach(more, add_one, table);
}

gboolean parameters_fill(Part *part, GHashTable *builtins, GHashTable *given, gboolean last_time,
                         GError **error) {
    const GPtrArray *items = part->intent->parameters;
    table_add_all(part->parameters, builtins);
    table_add_all(part->parameters, given);
    /* One parameter may use another, in any order. */
    for (gboolean grew = TRUE, reports = FALSE; grew || (last_time && !reports);) {
        reports = !grew;
        grew = FALSE;
        for (guint i = 0; i < items->len; i++) {
            const IntentItem *item = items->pdata[i];
            if (g_hash_table_contains(part->parameters, item->name))
                continue;
            g_autoptr(Value) value = value_new(item->text);
            g_autoptr(GError) failure = NULL;
            char *text = value_resolve_or_empty(value, part->parameters, &failure);
            if (!text && reports)
                return source_fail(part->intent->source, item->mark, error,
                                   "define it as a parameter, or write {{ for a brace", "%s",
                                   failure->message);
            if (text)
                grew = g_hash_table_insert(part->parameters, g_strdup(item->name), text);
        }
    }
    return TRUE;
}
