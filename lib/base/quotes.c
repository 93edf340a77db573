#include "lib/base/quotes.h"

#include "lib/base/text.h"

static const gunichar pairs[][2] = {
    {'"', '"'}, {'\'', '\''}, {U'“', U'”'}, {U'‘', U'’'}, {U'「', U'」'}, {U'『', U'』'},
};

static gboolean is_apostrophe(gunichar c, gunichar neighbour) {
    return (c == '\'' || c == U'’') && g_unichar_isalnum(neighbour) && !text_is_unspaced(neighbour);
}

void quotes_step(Quotes *quotes, const char *at) {
    gunichar c = g_utf8_get_char(at);
    if (quotes->closer == 0) {
        for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
            if (c == pairs[i][0] && !is_apostrophe(c, quotes->previous))
                quotes->closer = pairs[i][1];
    } else if (c == quotes->closer && !quotes->escaped &&
               !is_apostrophe(c, g_utf8_get_char(g_utf8_next_char(at)))) {
        quotes->closer = 0;
    }
    quotes->escaped = c == '\\' && quotes->closer == '"' && !quotes->escaped;
    quotes->previous = c;
}

char *quotes_inside(const char *text) {
    Quotes quotes = {0};
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        quotes_step(&quotes, at);
        if (quotes.closer != 0)
            continue;
        const char *start = g_utf8_next_char(text);
        return at > text && !*g_utf8_next_char(at) ? g_strndup(start, (gsize)(at - start)) : NULL;
    }
    return NULL;
}
