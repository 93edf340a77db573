#include "launcher/project/variables.h"

#include "lib/base/secrets.h"
#include "lib/base/url.h"

#define VARIABLE "\\{env\\.(\\w+)\\}"
#define VARIABLE_IN_SENTENCE "(?:\\{|context\\.)(?:env|totp)\\.(\\w+)"
#define SCENARIO_FILE "^(intent\\.md|playbook\\.md|expect\\.yaml|.*\\.[ct]sv)$"
/* Shorter, it is a count or a switch, as in `WORKERS={env.N} npm start`. */
#define SHORTEST_SECRET 4

gboolean variables_used_in(const Tree *node) {
    for (guint i = 0; i < node->items->len; i++)
        if (variables_used_in(tree_item(node, i)))
            return TRUE;
    return strstr(node->text, "{env.") != NULL;
}

static void add_part(const char *variable, const char *part, const char *value) {
    g_autofree char *name = g_strconcat(variable, ".", part, NULL);
    if (value && strlen(value) >= SHORTEST_SECRET)
        secrets_add(name, value);
}

/* A browser shows an address in pieces, so each credential in it is a secret of its own. */
static void add_credentials(const char *variable, GUri *address) {
    add_part(variable, "password",
             g_uri_get_password(address) ? g_uri_get_password(address) : g_uri_get_user(address));
    g_auto(GStrv) pairs =
        g_strsplit(g_uri_get_query(address) ? g_uri_get_query(address) : "", "&", -1);
    for (char **pair = pairs; *pair; pair++) {
        g_autofree char *key = g_strndup(*pair, strcspn(*pair, "="));
        g_autofree char *value =
            g_uri_unescape_string(*pair + strlen(key) + (strchr(*pair, '=') != NULL), NULL);
        add_part(variable, g_strcanon(key, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_'), value);
    }
}

static gboolean is_in_origin(const char *value, const char *address) {
    g_autofree char *origin = address ? url_origin(address) : NULL;
    return origin && strcasestr(origin, value);
}

/* `text` is the setting that the variable was filled into. */
static void add_if_secret(const char *variable, Secrecy secrecy, const char *text,
                          const char *base_url) {
    const char *value = g_getenv(variable);
    g_autoptr(GUri) address = g_uri_parse(
        value, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_HAS_PASSWORD | G_URI_FLAGS_ENCODED_QUERY,
        NULL);
    if (secrecy != SECRECY_CERTAIN && address && g_uri_get_host(address))
        add_credentials(variable, address);
    else if (secrecy == SECRECY_CERTAIN ||
             (secrecy == SECRECY_POSSIBLE && strlen(value) >= SHORTEST_SECRET &&
              !is_in_origin(value, text) && !is_in_origin(value, base_url)))
        secrets_add(variable, value);
}

gboolean variables_fill(Tree *node, Secrecy secrecy, const char *base_url, GError **error) {
    for (guint i = 0; i < node->items->len; i++)
        if (!variables_fill(tree_item(node, i), secrecy, base_url, error))
            return FALSE;
    /* Text and names alternate. */
    g_auto(GStrv) parts = g_regex_split_simple(VARIABLE, node->text, 0, 0);
    g_autoptr(GString) filled = g_string_new(NULL);
    for (guint i = 0; parts[i] != NULL; i++) {
        const char *piece = i % 2 ? g_getenv(parts[i]) : parts[i];
        if (piece == NULL || !g_utf8_validate(piece, -1, NULL))
            return source_fail(node->source, node->mark, error, "export it before running roadbook",
                               "the environment variable %s is not %s", parts[i],
                               piece ? "UTF-8 text" : "set");
        /* Quotes around {env.X} are there for its braces, and say nothing of its type. */
        node->is_quoted &= i == 0;
        g_string_append(filled, piece);
    }
    if (secrecy == SECRECY_NONE && strstr(filled->str, "://"))
        secrecy = SECRECY_POSSIBLE;
    for (guint i = 1; i < g_strv_length(parts); i += 2)
        add_if_secret(parts[i], secrecy, filled->str, base_url);
    g_free(node->text);
    node->text = g_strdup(filled->str);
    return TRUE;
}

/* The file is searched, not parsed, so a broken scenario's secrets count too. */
static void add_secrets_of_file(const char *path, const GRegex *variable) {
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    gsize length = file ? MIN(g_mapped_file_get_length(file), SOURCE_MAX_BYTES) : 0;
    const char *bytes = file ? g_mapped_file_get_contents(file) : NULL;
    /* Without its zero bytes, a table in UTF-16 spells a name as the others do. */
    g_autoptr(GString) text = g_string_sized_new(length);
    for (gsize i = 0; i < length; i++)
        if (bytes[i])
            g_string_append_c(text, bytes[i]);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(variable, text->str, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        const char *value = g_getenv(name);
        if (value)
            secrets_add(name, value);
    }
}

void variables_add_secrets(const GPtrArray *catalog) {
    g_autoptr(GRegex) variable = g_regex_new(VARIABLE_IN_SENTENCE, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) is_ours = g_regex_new(SCENARIO_FILE, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    for (guint i = 0; i < catalog->len; i++) {
        const Scenario *scenario = catalog->pdata[i];
        g_autoptr(GDir) entries = g_dir_open(scenario->folder, 0, NULL);
        for (const char *name; entries && (name = g_dir_read_name(entries));) {
            g_autofree char *path = scenario_path(scenario, name);
            if (g_regex_match(is_ours, name, 0, NULL))
                add_secrets_of_file(path, variable);
        }
    }
}
