#include "audit/cause.h"

#include "lib/base/url.h"

/* Values that leave a box free to fit its content and its place. */
static const char *const harmless_values[] = {
    "auto",   "none",        "normal",   "0",        "0px",   "0%",    "100%",   "visible",
    "static", "relative",    "initial",  "inherit",  "unset", "block", "inline", "inline-block",
    "wrap",   "fit-content", "pre-wrap", "pre-line", "1",     NULL,
};

static gboolean is_harmless(const char *value) {
    return g_strv_contains(harmless_values, value) || g_str_has_prefix(value, "calc(100%");
}

typedef struct {
    const cJSON *rule; /* NULL for a style attribute */
    const cJSON *style, *property;
} Winner;

static void consider(Winner *winner, const cJSON *rule, const cJSON *style, const char *name) {
    const cJSON *property = NULL;
    cJSON_ArrayForEach (property, json_get(style, "cssProperties")) {
        if (!g_str_equal(json_text(property, "name"), name) || json_flag(property, "disabled") ||
            cJSON_IsFalse(json_get(property, "parsedOk")))
            continue;
        /* The browser lists each declaration again, without its place in the source. */
        if (winner->style == style && !json_get(property, "range"))
            continue;
        if (json_flag(property, "important") || !json_flag(winner->property, "important"))
            *winner = (Winner){rule, style, property};
    }
}

/* Rules are listed from the weakest to the strongest. */
static Winner find_winner(const cJSON *styles, const char *name) {
    Winner winner = {0};
    consider(&winner, NULL, json_get(styles, "attributesStyle"), name);
    const cJSON *match = NULL;
    cJSON_ArrayForEach (match, json_get(styles, "matchedCSSRules")) {
        const cJSON *rule = json_get(match, "rule");
        if (g_str_equal(json_text(rule, "origin"), "regular"))
            consider(&winner, rule, json_get(rule, "style"), name);
    }
    consider(&winner, NULL, json_get(styles, "inlineStyle"), name);
    return winner;
}

static Winner find_inherited_winner(const cJSON *styles, const char *name) {
    Winner winner = find_winner(styles, name);
    gboolean inherits = g_str_equal(name, "white-space") || g_str_equal(name, "line-height");
    const cJSON *ancestor = NULL;
    cJSON_ArrayForEach (ancestor, json_get(styles, "inherited"))
        if (inherits && !winner.property)
            winner = find_winner(ancestor, name);
    return winner;
}

/* The declaration as its author wrote it, which may be a shorthand. */
static const cJSON *find_written(Winner winner) {
    const cJSON *written = winner.property, *property = NULL;
    cJSON_ArrayForEach (property, json_get(winner.style, "cssProperties"))
        if (!json_get(winner.property, "range") && json_get(property, "range") &&
            g_str_has_prefix(json_text(winner.property, "name"), json_text(property, "name")))
            written = property;
    return written;
}

static cJSON *describe(const cJSON *styles, Winner winner) {
    const cJSON *written = find_written(winner);
    g_autofree char *declaration =
        g_strdup_printf("%s: %s", json_text(written, "name"), json_text(written, "value"));
    const cJSON *sheet =
        json_get(json_get(styles, "sheets"), json_text(winner.rule, "styleSheetId"));
    const char *url = json_text(sheet, "sourceURL");
    g_autofree char *origin = url_origin(url);
    /* Without the port and the query, which differ from run to run. */
    const char *path = origin ? url_after_origin(url) : "";
    g_autofree char *file = g_strndup(path, strcspn(path, "?#"));
    cJSON *cause =
        json_object_new("sssb", "declaration", declaration, "selector",
                        json_string(json_get(winner.rule, "selectorList"), "text"), "stylesheet",
                        !winner.rule ? "an attribute of the element"
                        : *file      ? file
                                     : "a stylesheet made by a script",
                        "in_page", !winner.rule || json_flag(sheet, "isInline"));
    const cJSON *range = json_get(written, "range");
    if (*file && range)
        cJSON_AddNumberToObject(
            cause, "line", json_number(sheet, "startLine") + json_number(range, "startLine") + 1);
    return cause;
}

cJSON *cause_find(const cJSON *styles, const char *properties) {
    g_auto(GStrv) names = g_strsplit(properties, " ", -1);
    for (char **name = names; *name; name++) {
        gboolean must_be_negative = **name == '-', is_any = **name == '+';
        Winner winner = find_inherited_winner(styles, *name + (must_be_negative || is_any));
        const char *written = json_text(winner.property, "value");
        g_autofree char *value = g_strchomp(g_strndup(written, strcspn(written, "!")));
        gboolean is_suspect = must_be_negative ? *value == '-' : is_any || !is_harmless(value);
        if (*value && is_suspect)
            return describe(styles, winner);
    }
    return NULL;
}
