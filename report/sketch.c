#include "report/sketch.h"

#include "lib/base/secrets.h"
#include "report/markup.h"

enum { SHAPE, X, Y, WIDTH, HEIGHT, SIZE, WEIGHT, TEXT, COLUMNS };

#define FARTHEST 100000

static const char style[] =
    "svg{background:#fff;font:14px sans-serif}"
    "text{fill:#1b1f24;dominant-baseline:central;white-space:pre}div{color:#1b1f24;line-height:1.3}"
    ".red{fill:#b3202c;color:#b3202c}div.blank{color:#7a8591}"
    "div.field,div.blank{padding:0 8px}"
    "rect{fill:none;rx:3px}"
    "rect.frame,rect.field,rect.blank,rect.panel{stroke:#b4bdc7}"
    "rect.field,rect.blank,rect.panel{fill:#fff}"
    "rect.fill{fill:#59636e;fill-opacity:.09}rect.picture{fill:#c9d1d9;fill-opacity:.7}"
    "rect.shade{fill:#1b1f24;fill-opacity:.35}rect.rule{fill:#d8dee4}"
    "rect.ticked{fill:#59636e}rect.secret{fill:#000}";

static int read_number(const char *text) {
    gint64 number = g_ascii_strtoll(text, NULL, 10);
    return (int)CLAMP(number, -FARTHEST, FARTHEST);
}

static void add_words(GString *out, const char *shape, const int *at, const char *text) {
    g_autofree char *masked = secrets_mask(text);
    int size = at[SIZE] ? at[SIZE] : 14, weight = at[WEIGHT] ? at[WEIGHT] : 400;
    gboolean is_one_line = at[HEIGHT] < (at[SIZE] ? 2 * size : 4 * size);
    /* The page's font is not at hand, so a line is stretched to the room that it took. */
    if (at[SIZE] && is_one_line) {
        markup_add(out,
                   "<text class=\"%s\" x=\"%d\" y=\"%d\" font-size=\"%d\" font-weight=\"%d\" "
                   "textLength=\"%d\" lengthAdjust=\"spacingAndGlyphs\">%s</text>\n",
                   shape, at[X], at[Y] + at[HEIGHT] / 2, size, weight, at[WIDTH], masked);
        return;
    }
    markup_add(out,
               "<foreignObject x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">"
               "<div xmlns=\"http://www.w3.org/1999/xhtml\" class=\"%s\" "
               "style=\"font-size:%dpx;font-weight:%d",
               at[X], at[Y], at[WIDTH], at[HEIGHT], shape, at[SIZE] ? size * 9 / 10 : size, weight);
    if (is_one_line)
        markup_add(out, ";line-height:%dpx;white-space:nowrap%s", at[HEIGHT],
                   g_str_equal(shape, "text") ? ";text-align:center" : "");
    markup_add(out, "\">%s</div></foreignObject>\n", masked);
}

static void add_shape(GString *out, const char *line) {
    g_auto(GStrv) columns = g_strsplit(line, "\t", COLUMNS);
    if (g_strv_length(columns) < COLUMNS)
        return;
    int at[COLUMNS] = {0};
    for (int i = X; i < TEXT; i++)
        at[i] = read_number(columns[i]);
    const char *shape = columns[SHAPE];
    gboolean is_rule = g_str_equal(shape, "rule");
    if (!g_str_equal(shape, "text") && !g_str_equal(shape, "red"))
        markup_add(out, "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n",
                   shape, at[X], at[Y] + (is_rule ? at[HEIGHT] - 1 : 0), at[WIDTH],
                   is_rule ? 1 : at[HEIGHT]);
    if (*columns[TEXT])
        add_words(out, shape, at, columns[TEXT]);
}

char *sketch_to_svg(const char *sketch) {
    g_auto(GStrv) lines = g_strsplit(sketch, "\n", -1);
    const char *height = *lines ? strchr(*lines, '\t') : NULL;
    if (!height)
        return NULL;
    GString *out = g_string_new(NULL);
    markup_add(out,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
               "viewBox=\"0 0 %d %d\"><style>%s</style>\n",
               read_number(*lines), read_number(height), read_number(*lines), read_number(height),
               style);
    for (char **line = lines + 1; *line; line++)
        add_shape(out, *line);
    return g_string_free(g_string_append(out, "</svg>\n"), FALSE);
}
