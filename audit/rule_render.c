#include "audit/reach.h"
#include "audit/rules.h"

#include <math.h>

#define WORST_STRETCH 1.3

static gboolean is_blank(const Layout *layout) {
    LAYOUT_FOR_EACH (shape, layout) {
        if (shape_shows_text(shape) &&
            area_surface(reach_visible(layout, shape, shape_text_area(shape))) > 0)
            return FALSE;
        /* A spinner is not content. */
        if ((shape->traits & (IS_MEDIA | IS_FIELD | IS_BUTTON | IS_PICTURED)) && shape->parent &&
            shape->parent->parent && !(shape->lineage & IS_MOVING) && reach_shows(layout, shape))
            return FALSE;
    }
    return TRUE;
}

/* An empty, opaque sheet over the whole screen, such as a splash screen that never left. */
static const Shape *find_curtain(const Layout *layout) {
    const cJSON *stack = cJSON_GetArrayItem(json_get(layout->facts, "stacks"), 0);
    const Shape *top = stack && stack->child ? layout_find(layout, stack->child->valueint) : NULL;
    const Shape *curtain = top ? top->pinned : NULL;
    if (!curtain || !(curtain->traits & IS_OPAQUE) || !shape_is_shown(curtain) ||
        area_share_in(layout->screen, curtain->box) < 0.98)
        return NULL;
    SHAPE_FOR_EACH_WITHIN (shape, curtain)
        if (shape_shows_text(shape) || (shape->traits & (IS_MEDIA | IS_FIELD | IS_BUTTON)))
            return NULL;
    return curtain;
}

static void report_blank(const Layout *layout, const Shape *curtain, GPtrArray *faults) {
    Fault *fault = faults_add(
        faults, (Fault){
                    .rule = "blank",
                    .category = CATEGORY_RENDER_ERROR,
                    .severity = SEVERITY_CRITICAL,
                    .confidence = 0.95,
                    .summary = g_strdup("The screen is blank"),
                    .description =
                        curtain ? g_strdup_printf("The empty %s covers all of it.", curtain->label)
                                : g_strdup("It shows no text, picture or control."),
                    .evidence = json_object_new("i", "elements_rendered", layout->count),
                });
    fault_suspect(fault, curtain, "position");
}

static void report_broken_image(const Shape *image, GPtrArray *faults) {
    g_autofree char *name = shape_describe(image);
    faults_add(
        faults,
        (Fault){
            .rule = "broken-image",
            .category = CATEGORY_RENDER_ERROR,
            .severity = SEVERITY_MINOR,
            .confidence = 0.95,
            .subject = image,
            .area = image->box,
            .summary = g_strdup_printf("The image %s did not load", name),
            .description = g_strdup("The app did not answer its address with a picture."),
            .evidence = json_object_new("dd", "box_width_px", round(area_size(image->box, AXIS_X)),
                                        "box_height_px", round(area_size(image->box, AXIS_Y))),
        });
}

void rule_render(const Layout *layout, GPtrArray *faults) {
    const Shape *curtain = find_curtain(layout);
    if (curtain || is_blank(layout))
        report_blank(layout, curtain, faults);
    const cJSON *failed = json_get(layout->facts, "failed_stylesheets");
    if (cJSON_IsString(cJSON_GetArrayItem(failed, 0)))
        faults_add(
            faults,
            (Fault){
                .rule = "stylesheet",
                .category = CATEGORY_RENDER_ERROR,
                .severity = SEVERITY_MAJOR,
                .confidence = 0.9,
                .summary =
                    g_strdup_printf("The stylesheet %s did not load", failed->child->valuestring),
                .description = g_strdup("The app answered its address with an error."),
                .evidence = json_object_new("i", "stylesheets_failed", cJSON_GetArraySize(failed)),
            });
    LAYOUT_FOR_EACH (shape, layout)
        if ((shape->traits & IS_BROKEN) && reach_shows(layout, shape))
            report_broken_image(shape, faults);
}

/* Words are broken into pieces of a few letters, on line after line. */
static void check_squeezed(const Layout *layout, const Shape *shape, GPtrArray *faults) {
    Area text = shape_text_area(shape), shown = reach_visible(layout, shape, text);
    g_auto(GStrv) words = g_strsplit_set(shape->text, " \n\t-/", -1);
    guint word_count = 0;
    for (char **word = words; *word; word++)
        word_count += **word != '\0';
    if (area_surface(shown) == 0 || shape->line_count < word_count * 2 + 2 ||
        area_size(text, AXIS_X) > shape->font_size * 2.2)
        return;
    g_autofree char *name = shape_describe(shape);
    Fault *fault = faults_add(
        faults,
        (Fault){
            .rule = "squeezed",
            .category = CATEGORY_OTHER,
            .severity = SEVERITY_MAJOR,
            .confidence = 0.8,
            .subject = shape,
            .area = shown,
            .pixels = area_size(text, AXIS_Y),
            .summary = g_strdup_printf("%s is squeezed to a few letters a line", name),
            .description = g_strdup_printf("It has %.0f px of width, and takes %u lines.",
                                           area_size(text, AXIS_X), shape->line_count),
            .evidence = json_object_new("di", "text_width_px", round(area_size(text, AXIS_X)),
                                        "lines", shape->line_count),
        });
    fault_suspect(fault, shape, "width max-width word-break overflow-wrap");
    fault_suspect(fault, shape->parent, "width grid-template-columns display");
}

static void check_stretched(const Shape *image, GPtrArray *faults) {
    double stretch = MAX(image->stretch, 1 / image->stretch);
    if (stretch < WORST_STRETCH ||
        MAX(area_size(image->box, AXIS_X), area_size(image->box, AXIS_Y)) < 24)
        return;
    g_autofree char *name = shape_describe(image);
    Fault *fault = faults_add(
        faults, (Fault){
                    .rule = "stretched",
                    .category = CATEGORY_OTHER,
                    .severity = SEVERITY_MINOR,
                    .confidence = 0.65,
                    .subject = image,
                    .area = image->box,
                    .pixels = stretch,
                    .summary = g_strdup_printf("The image %s is distorted", name),
                    .description = g_strdup_printf("It is drawn %.1f times too %s for its shape.",
                                                   stretch, image->stretch > 1 ? "wide" : "tall"),
                    .evidence = json_object_new("d", "stretch_percent", round(stretch * 100)),
                });
    fault_suspect(fault, image, "height width max-width");
}

void rule_deformed(const Layout *layout, GPtrArray *faults) {
    LAYOUT_FOR_EACH (shape, layout) {
        if ((shape->lineage & IS_TURNED) || (shape->line_count < 4 && shape->stretch <= 0) ||
            !reach_shows(layout, shape))
            continue;
        if (shape->stretch > 0)
            check_stretched(shape, faults);
        else
            check_squeezed(layout, shape, faults);
    }
}
