#include "audit/matrix.h"

#include "lib/base/error.h"

#define SMALLEST_SIDE 100
#define LARGEST_SIDE 4000
#define SMALLEST_SCALE 0.5
#define LARGEST_SCALE 4.0

static const char *const default_sizes[] = {"320x640", "360x800", "412x915", NULL};
static const char *const default_scales[] = {"1.0", "1.3", "1.5", NULL};

static gboolean read_size(const char *text, Setting *setting, GError **error) {
    g_auto(GStrv) sides = g_regex_split_simple("\\s*[xX×]\\s*", text, 0, 0);
    gint64 numbers[2];
    gboolean valid = g_strv_length(sides) == 2;
    for (int i = 0; valid && i < 2; i++)
        valid = g_ascii_string_to_signed(g_strstrip(sides[i]), 10, SMALLEST_SIDE, LARGEST_SIDE,
                                         &numbers[i], NULL);
    if (!valid)
        return rb_fail(
            error, RB_ERROR_INPUT,
            "\"%s\" is not a screen size: write it like 320x640, each side from %d to %d", text,
            SMALLEST_SIDE, LARGEST_SIDE);
    setting->width = (int)numbers[0];
    setting->height = (int)numbers[1];
    return TRUE;
}

static gboolean read_scale(const char *text, Setting *setting, GError **error) {
    char *end = NULL;
    setting->font_scale = g_ascii_strtod(text, &end);
    if (end[strspn(end, " ")] ||
        !(setting->font_scale >= SMALLEST_SCALE && setting->font_scale <= LARGEST_SCALE))
        return rb_fail(error, RB_ERROR_INPUT,
                       "\"%s\" is not a font scale: write it like 1.3, from %g to %g", text,
                       SMALLEST_SCALE, LARGEST_SCALE);
    return TRUE;
}

static int by_room(gconstpointer first, gconstpointer second) {
    const Setting *a = first, *b = second;
    if (a->width != b->width || a->height != b->height)
        return a->width != b->width ? a->width - b->width : a->height - b->height;
    return (a->font_scale > b->font_scale) - (a->font_scale < b->font_scale);
}

GArray *matrix_new(const char *const *sizes, const char *const *font_scales, GError **error) {
    g_autoptr(GArray) matrix = g_array_new(FALSE, FALSE, sizeof(Setting));
    font_scales = font_scales && *font_scales ? font_scales : default_scales;
    for (sizes = sizes && *sizes ? sizes : default_sizes; *sizes; sizes++) {
        for (const char *const *scale = font_scales; *scale; scale++) {
            Setting setting = {0};
            if (!read_size(*sizes, &setting, error) || !read_scale(*scale, &setting, error))
                return NULL;
            if (!g_array_binary_search(matrix, &setting, by_room, NULL))
                g_array_sort(g_array_append_val(matrix, setting), by_room);
        }
    }
    return g_steal_pointer(&matrix);
}

cJSON *matrix_to_json(const GArray *matrix) {
    cJSON *array = cJSON_CreateArray();
    for (guint i = 0; i < matrix->len; i++)
        cJSON_AddItemToArray(array, setting_to_json(g_array_index(matrix, Setting, i)));
    return array;
}

GArray *matrix_from_json(const cJSON *array) {
    GArray *matrix = g_array_new(FALSE, FALSE, sizeof(Setting));
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, array) {
        Setting setting = setting_from_json(item);
        g_array_append_val(matrix, setting);
    }
    return matrix;
}

cJSON *setting_to_json(Setting setting) {
    return json_object_new("iid", "width", setting.width, "height", setting.height, "font_scale",
                           setting.font_scale);
}

Setting setting_from_json(const cJSON *object) {
    return (Setting){(int)CLAMP(json_number(object, "width"), 0, LARGEST_SIDE),
                     (int)CLAMP(json_number(object, "height"), 0, LARGEST_SIDE),
                     json_number(object, "font_scale")};
}

gboolean setting_equal(Setting a, Setting b) {
    return by_room(&a, &b) == 0;
}

char *setting_describe(Setting setting) {
    char scale[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(scale, sizeof scale, "%g", setting.font_scale);
    return g_strdup_printf("%dx%d at %s%s", setting.width, setting.height, scale,
                           strchr(scale, '.') ? "" : ".0");
}
