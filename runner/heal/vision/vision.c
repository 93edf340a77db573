#include "runner/heal/vision/vision.h"

#include "lib/base/error.h"

#include <dlfcn.h>
#include <png.h>

#define MOST_SIGHTINGS 40
#define LONGEST_SIDE 8192

static FindSightings *load_module(GError **error) {
    static void *module;
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");
    g_autofree char *path = g_build_filename(folder, "roadbook-vision.so", NULL);
    if (!module)
        module = dlopen(path, RTLD_NOW);
    void *function = module ? dlsym(module, FIND_SIGHTINGS_SYMBOL) : NULL;
    if (!function)
        rb_fail(error, RB_ERROR_UNAVAILABLE, "pictures cannot be matched: %s", dlerror());
    return (FindSightings *)function;
}

/* Returns the pixels, which `image` borrows. */
static guchar *decode(GBytes *png, GreyImage *image, GError **error) {
    png_image reader = {.version = PNG_IMAGE_VERSION};
    g_autofree guchar *pixels = NULL;
    if (png_image_begin_read_from_memory(&reader, g_bytes_get_data(png, NULL),
                                         g_bytes_get_size(png)) &&
        MAX(reader.width, reader.height) <= LONGEST_SIDE) {
        reader.format = PNG_FORMAT_GRAY;
        pixels = g_malloc((gsize)reader.width * reader.height);
        if (png_image_finish_read(&reader, &(png_color){255, 255, 255}, pixels, 0, NULL)) {
            *image = (GreyImage){pixels, (int)reader.width, (int)reader.height};
            return g_steal_pointer(&pixels);
        }
    }
    rb_fail(error, RB_ERROR_INPUT, "the picture is not a usable PNG: %s",
            *reader.message ? reader.message : "it is too large");
    png_image_free(&reader);
    return NULL;
}

GArray *vision_find(GBytes *screenshot, GBytes *picture, GError **error) {
    GreyImage page, pattern;
    g_autofree guchar *pattern_pixels = decode(picture, &pattern, error);
    g_autofree guchar *page_pixels = pattern_pixels ? decode(screenshot, &page, error) : NULL;
    FindSightings *find = page_pixels ? load_module(error) : NULL;
    if (!find)
        return NULL;
    Sighting sightings[MOST_SIGHTINGS];
    int count = find(page, pattern, sightings, MOST_SIGHTINGS);
    if (count < 0) {
        rb_fail(error, RB_ERROR_FAILED, "OpenCV could not match the picture");
        return NULL;
    }
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Sighting)), sightings,
                               (guint)count);
}
