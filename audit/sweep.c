#include "audit/sweep.h"

#include "audit/issue.h"
#include "audit/reach.h"
#include "audit/rules.h"
#include "audit/studio.h"
#include "lib/browser/examine.h"

/* Stands in for the healthy setting when the matrix has none. */
static const Setting desk = {1280, 720, 1.0};

/* The page in one setting. */
typedef struct {
    Setting setting;
    Layout *layout;
    GPtrArray *faults;
    GHashTable *worst; /* a fault's key to the worst Fault that has it */
} Take;

/* One fault in all the settings that have it. */
typedef struct {
    char *key;
    const Fault *worst;
    const Take *worst_take, *healthy_take;
    cJSON *occurrences, *healthy, *cause;
} Case;

typedef struct {
    const SweepOrder *order;
    Studio *studio;
    GPtrArray *takes; /* those of the matrix, then perhaps the desk's */
    GPtrArray *cases;
    cJSON *screenshots;
} Sweep;

static void take_free(Take *take) {
    g_hash_table_unref(take->worst);
    g_ptr_array_unref(take->faults);
    layout_free(take->layout);
    g_free(take);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Take, take_free)

static void case_free(Case *each) {
    g_free(each->key);
    cJSON_Delete(each->occurrences);
    cJSON_Delete(each->healthy);
    cJSON_Delete(each->cause);
    g_free(each);
}

static void sweep_clear(Sweep *sweep) {
    g_ptr_array_unref(sweep->cases);
    g_ptr_array_unref(sweep->takes);
    cJSON_Delete(sweep->screenshots);
    g_clear_pointer(&sweep->studio, studio_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sweep, sweep_clear)

static void index_faults(Take *take, guint from) {
    for (guint i = from; i < take->faults->len; i++) {
        Fault *fault = take->faults->pdata[i];
        g_autofree char *key = fault_key(fault);
        const Fault *known = g_hash_table_lookup(take->worst, key);
        if (!known || fault_is_worse(fault, known))
            g_hash_table_replace(take->worst, g_steal_pointer(&key), fault);
    }
}

static Take *measure(Studio *studio, Setting setting, GError **error) {
    Layout *layout = studio_measure(studio, error);
    if (!layout)
        return NULL;
    g_autoptr(Take) take = g_new0(Take, 1);
    *take = (Take){setting, layout, rules_apply(layout),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (!studio_prove(studio, layout, take->faults, error))
        return NULL;
    rules_drop_echoes(take->faults);
    index_faults(take, 0);
    return g_steal_pointer(&take);
}

static Case *find_case(const Sweep *sweep, const char *key) {
    for (guint i = 0; i < sweep->cases->len; i++)
        if (g_str_equal(((Case *)sweep->cases->pdata[i])->key, key))
            return sweep->cases->pdata[i];
    return NULL;
}

static gboolean is_new(gpointer key, G_GNUC_UNUSED gpointer fault, gpointer sweep) {
    return find_case(sweep, key) == NULL;
}

static Take *add_take(Sweep *sweep, Setting setting, GError **error) {
    Studio *studio = sweep->studio;
    Take *take = studio_enter(studio, setting, error) ? measure(studio, setting, error) : NULL;
    /* A fault counts only if it is still there once the page's scripts have had another turn. */
    if (take && g_hash_table_find(take->worst, is_new, sweep)) {
        take_free(take);
        take = studio_shake(studio, error) ? measure(studio, setting, error) : NULL;
    }
    if (take)
        g_ptr_array_add(sweep->takes, take);
    return take;
}

static Take *ensure_desk_take(Sweep *sweep, GError **error) {
    guint count = sweep->order->matrix->len;
    return sweep->takes->len > count ? sweep->takes->pdata[count] : add_take(sweep, desk, error);
}

static Case *ensure_case(Sweep *sweep, const char *key) {
    Case *known = find_case(sweep, key);
    if (known)
        return known;
    Case *added = g_new0(Case, 1);
    *added = (Case){.key = g_strdup(key), .occurrences = cJSON_CreateArray()};
    g_ptr_array_add(sweep->cases, added);
    return added;
}

static int from_the_top(gconstpointer a, gconstpointer b) {
    double difference = (*(const Fault *const *)a)->spot.from[AXIS_Y] -
                        (*(const Fault *const *)b)->spot.from[AXIS_Y];
    return (difference > 0) - (difference < 0);
}

/* Photographs the take's faults from index `from` on, down the page so that neighbours share a
 * screenshot. */
static gboolean record_faults(Sweep *sweep, const Take *take, guint from, GError **error) {
    g_autoptr(GPtrArray) faults = g_ptr_array_new();
    for (guint i = from; i < take->faults->len; i++)
        g_ptr_array_add(faults, take->faults->pdata[i]);
    g_ptr_array_sort(faults, from_the_top);
    for (guint i = 0; i < faults->len; i++) {
        const Fault *fault = faults->pdata[i];
        g_autofree char *key = fault_key(fault);
        if (g_hash_table_lookup(take->worst, key) != fault)
            continue;
        cJSON *shot = studio_shoot(sweep->studio, fault->anchor, fault->spot, fault->area, error);
        if (!shot)
            return FALSE;
        Case *each = ensure_case(sweep, key);
        cJSON_AddItemToObject(shot, "evidence", cJSON_Duplicate(fault->evidence, TRUE));
        if (!each->worst || fault_is_worse(fault, each->worst)) {
            each->worst = fault;
            each->worst_take = take;
        }
        cJSON_AddItemToArray(each->occurrences, shot);
    }
    return TRUE;
}

static gboolean take_matrix(Sweep *sweep, GError **error) {
    const GArray *matrix = sweep->order->matrix;
    for (guint i = 0; i < matrix->len; i++) {
        const Take *take = add_take(sweep, g_array_index(matrix, Setting, i), error);
        cJSON *shot = take ? studio_shoot_screen(sweep->studio, error) : NULL;
        if (!shot)
            return FALSE;
        cJSON_AddItemToArray(sweep->screenshots, shot);
        if (!record_faults(sweep, take, 0, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean find_missing_actions(Sweep *sweep, GError **error) {
    guint count = sweep->order->matrix->len;
    const Take *roomiest = sweep->takes->pdata[count - 1];
    for (guint i = count - 1; i-- > 0;)
        if (((const Take *)sweep->takes->pdata[i])->setting.width == roomiest->setting.width)
            roomiest = sweep->takes->pdata[i];
    /* Much is left out of a phone's layout on purpose, but not the button that sends a form. */
    const Take *at_desk = NULL;
    if (json_flag(roomiest->layout->facts, "hides_submit") &&
        !(at_desk = ensure_desk_take(sweep, error)))
        return FALSE;
    for (guint i = 0; i < count; i++) {
        Take *take = sweep->takes->pdata[i];
        guint from = take->faults->len;
        rule_missing_action(take->layout, roomiest->layout, IS_BUTTON | IS_LINK, take->faults);
        if (at_desk)
            rule_missing_action(take->layout, at_desk->layout, SUBMITS, take->faults);
        index_faults(take, from);
        if (take->faults->len > from && !(studio_enter(sweep->studio, take->setting, error) &&
                                          record_faults(sweep, take, from, error)))
            return FALSE;
    }
    return TRUE;
}

/* The element to show for the case in this take, if it is there and nothing is wrong with it. */
static const Shape *find_healthy_shape(const Take *take, const Case *each) {
    const Fault *worst = each->worst;
    if (!worst->subject || g_hash_table_contains(take->worst, each->key))
        return NULL;
    const Shape *wanted =
        worst->category == CATEGORY_CTA_VISIBILITY ? worst->subject : worst->anchor;
    const Shape *shape = layout_find(take->layout, wanted->ref);
    for (guint i = 0; i < take->faults->len; i++)
        if (((const Fault *)take->faults->pdata[i])->anchor == shape)
            return NULL;
    return shape && reach_shows(take->layout, shape) ? shape : NULL;
}

/* The narrowest screen with the smallest text will do, and the fewer there are, the faster. */
static gboolean choose_healthy_take(Sweep *sweep, Case *each, GError **error) {
    for (guint i = 0; !each->healthy_take && i < sweep->order->matrix->len; i++)
        if (find_healthy_shape(sweep->takes->pdata[i], each))
            each->healthy_take = sweep->takes->pdata[i];
    if (each->healthy_take || each->worst->category == CATEGORY_RENDER_ERROR)
        return TRUE;
    const Take *at_desk = ensure_desk_take(sweep, error);
    if (at_desk && find_healthy_shape(at_desk, each))
        each->healthy_take = at_desk;
    return at_desk != NULL;
}

static gboolean shoot_healthy(Sweep *sweep, const Take *take, GError **error) {
    for (guint i = 0; i < sweep->cases->len; i++) {
        Case *each = sweep->cases->pdata[i];
        if (each->healthy_take != take)
            continue;
        const Shape *shape = find_healthy_shape(take, each);
        Area area = shape_text_area(shape);
        if (studio_enter(sweep->studio, take->setting, error))
            each->healthy = studio_shoot(sweep->studio, shape, area, area, error);
        if (!each->healthy)
            return FALSE;
    }
    return TRUE;
}

/* At the take's size, for its media queries, but without the styles that enlarge the text. */
static gboolean explain(Sweep *sweep, const Take *take, GError **error) {
    for (guint i = 0; i < sweep->cases->len; i++) {
        Case *each = sweep->cases->pdata[i];
        if (each->worst_take != take || each->worst->suspects->len == 0)
            continue;
        if (!studio_enter(sweep->studio, (Setting){take->setting.width, take->setting.height, 1},
                          error))
            return FALSE;
        each->cause = studio_explain(sweep->studio, each->worst);
    }
    return TRUE;
}

static gboolean complete_cases(Sweep *sweep, GError **error) {
    for (guint i = 0; i < sweep->cases->len; i++)
        if (!choose_healthy_take(sweep, sweep->cases->pdata[i], error))
            return FALSE;
    for (guint i = sweep->takes->len; i-- > 0;)
        if (!shoot_healthy(sweep, sweep->takes->pdata[i], error) ||
            !explain(sweep, sweep->takes->pdata[i], error))
            return FALSE;
    return TRUE;
}

static cJSON *describe(Sweep *sweep) {
    cJSON *issues = cJSON_CreateArray(), *notes = cJSON_CreateArray();
    for (guint i = 0; i < sweep->cases->len; i++) {
        Case *each = sweep->cases->pdata[i];
        cJSON_AddItemToArray(
            issues, issue_new(sweep->order->scope, each->worst, each->worst_take->setting,
                              g_steal_pointer(&each->occurrences), g_steal_pointer(&each->healthy),
                              g_steal_pointer(&each->cause)));
    }
    const Layout *first = ((const Take *)sweep->takes->pdata[0])->layout;
    if (json_flag(first->facts, "truncated")) {
        g_autofree char *note =
            g_strdup_printf("only its first %u elements were measured", first->count);
        cJSON_AddItemToArray(notes, cJSON_CreateString(note));
    }
    return json_object_new("oooo", "screenshots", g_steal_pointer(&sweep->screenshots), "issues",
                           issues, "images", studio_list_images(sweep->studio), "notes", notes);
}

cJSON *sweep_screen(Tab *tab, const SweepOrder *order, GError **error) {
    g_auto(Sweep) sweep = {
        .order = order,
        .studio = studio_new(tab, order->prefix, order->timeout_ms, error),
        .takes = g_ptr_array_new_with_free_func((GDestroyNotify)take_free),
        .cases = g_ptr_array_new_with_free_func((GDestroyNotify)case_free),
        .screenshots = cJSON_CreateArray(),
    };
    if (!sweep.studio || !take_matrix(&sweep, error) || !find_missing_actions(&sweep, error) ||
        !complete_cases(&sweep, error))
        return NULL;
    return describe(&sweep);
}

cJSON *sweep_failed_screen(Tab *tab, const SweepOrder *order, const char *reason) {
    Setting setting = g_array_index(order->matrix, Setting, 0);
    g_autoptr(Studio) studio = tab ? studio_new(tab, order->prefix, order->timeout_ms, NULL) : NULL;
    cJSON *shot =
        studio && studio_enter(studio, setting, NULL) ? studio_shoot_screen(studio, NULL) : NULL;
    cJSON *screenshots = cJSON_CreateArray(), *occurrences = cJSON_CreateArray();
    if (shot)
        cJSON_AddItemToArray(screenshots, cJSON_Duplicate(shot, TRUE));
    cJSON_AddItemToArray(occurrences, shot ? shot : setting_to_json(setting));
    g_autoptr(GPtrArray) faults = faults_new();
    const Fault *fault = faults_add(
        faults, (Fault){
                    .rule = "failed",
                    .category = CATEGORY_RENDER_ERROR,
                    .severity = SEVERITY_CRITICAL,
                    .confidence = 1,
                    .summary = g_strdup_printf("The screen could not be shown: %s", reason),
                    .description = g_strdup("Its layout was not audited."),
                    .evidence = tab ? json_object_new("i", "http_status", tab_get_status(tab))
                                    : cJSON_CreateObject(),
                });
    cJSON *issues = cJSON_CreateArray();
    cJSON_AddItemToArray(issues, issue_new(order->scope, fault, setting, occurrences, NULL, NULL));
    return json_object_new("ooos", "screenshots", screenshots, "issues", issues, "images",
                           studio ? studio_list_images(studio) : cJSON_CreateArray(), "error",
                           reason);
}

gboolean sweep_restore(Tab *tab, Deadline deadline, GError **error) {
    if (!tab_restore_screen(tab, deadline, error) || !tab_wait_frames(tab, 2, deadline, error))
        return FALSE;
    cJSON_Delete(tab_call(tab, "auditRefocus", NULL, deadline, NULL));
    return TRUE;
}

char *sweep_fingerprint(Tab *tab, const SweepOrder *order, GError **error) {
    g_autoptr(Studio) studio = studio_new(tab, order->prefix, order->timeout_ms, error);
    g_autoptr(Layout) layout = studio ? studio_measure(studio, error) : NULL;
    if (!layout)
        return NULL;
    g_autoptr(GString) content = g_string_new(NULL);
    LAYOUT_FOR_EACH (shape, layout)
        if (reach_shows(layout, shape))
            g_string_append_printf(content, "<%s>%s", shape->tag, shape->text);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, content->str, (gssize)content->len);
}
