/* The settings in which each screen is looked at. */
#pragma once

#include "lib/base/json.h"

typedef struct {
    int width, height;
    double font_scale;
} Setting;

/* Every size, such as "320x640", at every scale, such as "1.3", from the narrowest and smallest
 * up. An empty or NULL list stands for the default. Returns an array of Setting. */
GArray *matrix_new(const char *const *sizes, const char *const *font_scales, GError **error);
cJSON *matrix_to_json(const GArray *matrix);
GArray *matrix_from_json(const cJSON *array);

/* {width, height, font_scale} */
cJSON *setting_to_json(Setting setting);
Setting setting_from_json(const cJSON *object);
gboolean setting_equal(Setting a, Setting b);
/* "320x640 at 1.3" */
char *setting_describe(Setting setting);
