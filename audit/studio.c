#include "audit/studio.h"

#include "audit/cause.h"
#include "lib/base/error.h"
#include "lib/browser/examine.h"

#include <math.h>

/* For the page's scripts to answer a change of size. One that never rests is measured anyway. */
#define REFLOW_MS 1500
/* Measuring a very large page may outlast the timeout of a step. */
#define MEASURING_MS 20000
#define JPEG_QUALITY 70

extern const char audit_script[];

struct Studio {
    Tab *tab;
    char *prefix;
    gint64 timeout_ms;
    Setting setting;
    gboolean restless;
    GHashTable *images; /* a setting and scroll position, to the name of its screenshot */
    GHashTable *styles; /* a ref to its matched styles at the current size */
};

static Deadline patience(const Studio *studio) {
    return deadline_in_ms(MAX(studio->timeout_ms, MEASURING_MS));
}

Studio *studio_new(Tab *tab, const char *prefix, gint64 timeout_ms, GError **error) {
    if (!tab_extend_script(tab, "auditLayout", audit_script, deadline_in_ms(timeout_ms), error))
        return NULL;
    Studio *studio = g_new0(Studio, 1);
    *studio = (Studio){
        .tab = tab,
        .prefix = g_strdup(prefix),
        .timeout_ms = timeout_ms,
        .images = string_table_new(),
        .styles = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cJSON_Delete),
    };
    return studio;
}

void studio_free(Studio *studio) {
    tab_forget_styles(studio->tab);
    cJSON_Delete(
        tab_call(studio->tab, "auditUnstage", NULL, deadline_in_ms(studio->timeout_ms), NULL));
    g_hash_table_unref(studio->images);
    g_hash_table_unref(studio->styles);
    g_free(studio->prefix);
    g_free(studio);
}

static gboolean stage(Studio *studio, double font_scale, GError **error) {
    g_autoptr(cJSON) done = tab_call(studio->tab, "auditStage", cJSON_CreateNumber(font_scale),
                                     patience(studio), error);
    return done != NULL;
}

static gboolean await_reflow(Studio *studio, GError **error) {
    if (!tab_wait_frames(studio->tab, 2, patience(studio), error))
        return FALSE;
    if (!studio->restless)
        studio->restless = !tab_settle(studio->tab, deadline_in_ms(REFLOW_MS), NULL);
    return TRUE;
}

gboolean studio_enter(Studio *studio, Setting setting, GError **error) {
    if (setting.width != studio->setting.width || setting.height != studio->setting.height) {
        g_hash_table_remove_all(studio->styles);
        /* Staged first, so that the new size starts no transition. */
        if (!stage(studio, 1, error) ||
            !tab_emulate_screen(studio->tab, setting.width, setting.height, patience(studio),
                                error) ||
            !await_reflow(studio, error))
            return FALSE;
        studio->setting.font_scale = 1;
    }
    gboolean rescales = setting.font_scale != studio->setting.font_scale;
    studio->setting = setting;
    return stage(studio, setting.font_scale, error) && (!rescales || await_reflow(studio, error));
}

gboolean studio_shake(Studio *studio, GError **error) {
    Setting setting = studio->setting;
    return tab_emulate_screen(studio->tab, setting.width - 1, setting.height, patience(studio),
                              error) &&
           tab_wait_frames(studio->tab, 2, patience(studio), error) &&
           tab_emulate_screen(studio->tab, setting.width, setting.height, patience(studio),
                              error) &&
           await_reflow(studio, error);
}

Layout *studio_measure(Studio *studio, GError **error) {
    g_autoptr(cJSON) text = tab_call(studio->tab, "auditLayout", NULL, patience(studio), error);
    return text ? layout_parse(cJSON_IsString(text) ? text->valuestring : "", error) : NULL;
}

static cJSON *describe_spot(const Shape *anchor, Area spot) {
    cJSON *scrollers = cJSON_CreateArray();
    for (const Shape *box = anchor->holder; box; box = box->holder)
        if (box->traits & (SCROLLS(AXIS_X) | SCROLLS(AXIS_Y)))
            cJSON_AddItemToArray(scrollers, cJSON_CreateNumber(box->ref));
    return json_object_new(
        "iddo", "ref", anchor->ref, "x", area_middle(spot, AXIS_X) - anchor->box.from[AXIS_X], "y",
        area_middle(spot, AXIS_Y) - anchor->box.from[AXIS_Y], "scrollers", scrollers);
}

static cJSON *describe_probe(const Fault *fault) {
    cJSON *probe = describe_spot(fault->anchor, fault->spot);
    cJSON *touchable = cJSON_AddArrayToObject(probe, "touchable");
    const Shape *pair[] = {fault->anchor, fault->other};
    for (int i = 0; i < 2; i++)
        if (pair[i]->traits & IS_UNTOUCHABLE)
            cJSON_AddItemToArray(touchable, cJSON_CreateNumber(pair[i]->ref));
    return probe;
}

gboolean studio_prove(Studio *studio, const Layout *layout, GPtrArray *faults, GError **error) {
    g_autoptr(cJSON) probes = cJSON_CreateArray();
    for (guint i = 0; i < faults->len; i++)
        if (((const Fault *)faults->pdata[i])->proof != PROOF_NONE)
            cJSON_AddItemToArray(probes, describe_probe(faults->pdata[i]));
    if (!probes->child)
        return TRUE;
    g_autoptr(cJSON) stacks =
        tab_call(studio->tab, "auditProbe", g_steal_pointer(&probes), patience(studio), error);
    const cJSON *stack = stacks ? stacks->child : NULL;
    for (guint i = 0; stack && i < faults->len; i++) {
        const Fault *fault = faults->pdata[i];
        if (fault->proof == PROOF_NONE)
            continue;
        if (!fault_is_proven(fault, layout, stack))
            g_ptr_array_remove_index(faults, i--);
        stack = stack->next;
    }
    return stacks != NULL;
}

static cJSON *shoot_view(Studio *studio, const char *view, GError **error) {
    Setting setting = studio->setting;
    g_autofree char *described = g_strdelimit(setting_describe(setting), " ", '-');
    g_autofree char *key = g_strjoin(" ", described, view, NULL);
    if (!g_hash_table_contains(studio->images, key)) {
        g_autofree char *name = g_strdup_printf("%s-%s-%u.jpg", studio->prefix, described,
                                                g_hash_table_size(studio->images));
        g_autoptr(GBytes) jpeg = tab_screenshot_jpeg(studio->tab, JPEG_QUALITY, error);
        if (!jpeg || !g_file_set_contents_full(name, g_bytes_get_data(jpeg, NULL),
                                               (gssize)g_bytes_get_size(jpeg),
                                               G_FILE_SET_CONTENTS_NONE, 0644, error))
            return NULL;
        g_hash_table_insert(studio->images, g_strdup(key), g_steal_pointer(&name));
    }
    cJSON *shot = setting_to_json(setting);
    cJSON_AddStringToObject(shot, "image", g_hash_table_lookup(studio->images, key));
    return shot;
}

cJSON *studio_shoot_screen(Studio *studio, GError **error) {
    g_autoptr(cJSON) done = tab_call(studio->tab, "auditScrollBack", NULL, patience(studio), error);
    return done ? shoot_view(studio, "", error) : NULL;
}

cJSON *studio_shoot(Studio *studio, const Shape *anchor, Area spot, Area area, GError **error) {
    if (!anchor)
        return studio_shoot_screen(studio, error);
    g_autoptr(cJSON) shown =
        tab_call(studio->tab, "auditShow", describe_spot(anchor, spot), patience(studio), error);
    if (!shown)
        return NULL;
    if (!cJSON_IsObject(shown))
        return studio_shoot_screen(studio, error);
    cJSON *shot = shoot_view(studio, json_text(shown, "view"), error);
    const double outline[] = {
        round(area.from[AXIS_X] - area_middle(spot, AXIS_X) + json_number(shown, "x")),
        round(area.from[AXIS_Y] - area_middle(spot, AXIS_Y) + json_number(shown, "y")),
        round(area_size(area, AXIS_X)),
        round(area_size(area, AXIS_Y)),
    };
    if (shot)
        cJSON_AddItemToObject(shot, "outline", cJSON_CreateDoubleArray(outline, 4));
    return shot;
}

cJSON *studio_list_images(const Studio *studio) {
    cJSON *names = cJSON_CreateArray();
    g_autoptr(GList) values = g_hash_table_get_values(studio->images);
    for (const GList *item = values; item; item = item->next)
        cJSON_AddItemToArray(names, cJSON_CreateString(item->data));
    return names;
}

cJSON *studio_explain(Studio *studio, const Fault *fault) {
    for (guint i = 0; i < fault->suspects->len; i++) {
        Suspect suspect = g_array_index(fault->suspects, Suspect, i);
        gpointer ref = GINT_TO_POINTER(suspect.shape->ref);
        if (!g_hash_table_contains(studio->styles, ref))
            g_hash_table_insert(
                studio->styles, ref,
                tab_match_styles(studio->tab, suspect.shape->ref, patience(studio), NULL));
        cJSON *cause = cause_find(g_hash_table_lookup(studio->styles, ref), suspect.properties);
        if (cause) {
            cJSON_AddStringToObject(cause, "element", suspect.shape->label);
            return cause;
        }
    }
    return NULL;
}
