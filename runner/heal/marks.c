#include "runner/heal/marks.h"

#include "lib/base/error.h"
#include "lib/llm/schema.h"

#include <png.h>

#define BORDER 2
#define DOT 4 /* the side of one dot of a digit */

extern const char prompt_mark[];

typedef struct {
    png_image header;
    png_color *pixels;
} Canvas;

static void fill(Canvas *canvas, int left, int top, int width, int height, png_color colour) {
    for (int y = MAX(top, 0); y < MIN(top + height, (int)canvas->header.height); y++)
        for (int x = MAX(left, 0); x < MIN(left + width, (int)canvas->header.width); x++)
            canvas->pixels[(gsize)y * canvas->header.width + (gsize)x] = colour;
}

static void draw_mark(Canvas *canvas, Box box, guint number) {
    /* 1 to 9 in three dots by five: an octal digit is a row. */
    static const guint digits[MOST_MARKS] = {026227, 071747, 071717, 055711, 074717,
                                             074757, 071111, 075757, 075717};
    const png_color red = {220, 0, 0}, white = {255, 255, 255};
    int left = (int)box.x - BORDER, top = (int)box.y - BORDER;
    int width = (int)box.width + 2 * BORDER, height = (int)box.height + 2 * BORDER;
    fill(canvas, left, top, width, BORDER, red);
    fill(canvas, left, top + height - BORDER, width, BORDER, red);
    fill(canvas, left, top, BORDER, height, red);
    fill(canvas, left + width - BORDER, top, BORDER, height, red);
    int tag_top = top >= 7 * DOT ? top - 7 * DOT : top + height;
    fill(canvas, left, tag_top, 5 * DOT, 7 * DOT, red);
    for (int dot = 0; dot < 15; dot++)
        if (digits[number - 1] >> (14 - dot) & 1)
            fill(canvas, left + (1 + dot % 3) * DOT, tag_top + (1 + dot / 3) * DOT, DOT, DOT,
                 white);
}

static guint number_of(guint index, guint count, guint round) {
    return (index + round) % count + 1;
}

static GBytes *draw(GBytes *screenshot, const Snapshot *snapshot, const GPtrArray *nodes,
                    guint round, GError **error) {
    Canvas canvas = {{.version = PNG_IMAGE_VERSION}};
    png_image *header = &canvas.header;
    gboolean drawn = png_image_begin_read_from_memory(header, g_bytes_get_data(screenshot, NULL),
                                                      g_bytes_get_size(screenshot));
    header->format = PNG_FORMAT_RGB;
    g_autofree png_color *pixels = g_new0(png_color, (gsize)header->width * header->height);
    canvas.pixels = pixels;
    drawn = drawn && png_image_finish_read(header, NULL, pixels, 0, NULL);
    double scale = header->width / snapshot->viewport.width;
    for (guint i = 0; drawn && i < nodes->len; i++) {
        Box box = ((const Node *)nodes->pdata[i])->box;
        draw_mark(&canvas,
                  (Box){box.x * scale, box.y * scale, box.width * scale, box.height * scale},
                  number_of(i, nodes->len, round));
    }
    png_alloc_size_t size = drawn ? PNG_IMAGE_PNG_SIZE_MAX(*header) : 0;
    g_autofree void *png = g_malloc(size);
    if (drawn && png_image_write_to_memory(header, png, &size, 0, pixels, 0, NULL))
        return g_bytes_new(png, size);
    rb_fail(error, RB_ERROR_FAILED, "the screenshot could not be marked: %s", header->message);
    return NULL;
}

static gboolean is_in_view(const Snapshot *snapshot, Box box) {
    return box.x >= 0 && box.y >= 0 && box.x + box.width <= snapshot->viewport.width &&
           box.y + box.height <= snapshot->viewport.height;
}

const Node *marks_choose(Model *vision, GBytes *screenshot, const Snapshot *snapshot,
                         const GPtrArray *nodes, const char *wanted, GError **error) {
    for (guint i = 0; i < nodes->len; i++) {
        if (!is_in_view(snapshot, ((const Node *)nodes->pdata[i])->box)) {
            rb_fail(error, RB_ERROR_AMBIGUOUS, "they are not all in view");
            return NULL;
        }
    }
    g_autoptr(cJSON) schema = schema_object("mark", schema_integer(), NULL);
    g_autoptr(cJSON) slots = json_object_new("s", "wanted", wanted);
    const Node *chosen[2] = {0};
    for (guint round = 0; round < 2 && (round == 0 || chosen[0]); round++) {
        g_autoptr(GBytes) picture = draw(screenshot, snapshot, nodes, round, error);
        g_autoptr(cJSON) answer =
            picture ? model_ask(vision, &(Question){prompt_mark, slots, schema, picture}, error)
                    : NULL;
        if (!answer)
            return NULL;
        for (guint i = 0; i < nodes->len; i++)
            if (number_of(i, nodes->len, round) == json_number(answer, "mark"))
                chosen[round] = nodes->pdata[i];
    }
    if (chosen[0] && chosen[0] == chosen[1])
        return chosen[0];
    rb_fail(error, RB_ERROR_AMBIGUOUS, "the model %s did not point at one of them twice",
            model_get_name(vision));
    return NULL;
}
