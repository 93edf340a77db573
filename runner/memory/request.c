#include "runner/memory/request.h"

#include "lib/page/snapshot/words.h"

#define MOST_FIELDS 5000
#define MOST_BODY_BYTES (16L * 1024 * 1024)
#define MOST_DEPTH 12
#define LONGEST_WORDS 48
/* Stands for a space or a separator within a text that has to stay whole. */
#define GLUE "\x01\x02\x03\x04\x05\x06"
#define SEPARATORS " \n\t;&="

/* Next.js names a server action by a header or by a field, and others by a hash in the path. */
#define ACTION_HEADER "Next-Action"
#define BUILD_HASH "(?<![0-9a-f-])[0-9a-f]{32,}(?![0-9a-f-])"
/* `mutation Name($a: A) { alias: field(a: $a) {` */
#define GRAPHQL_FIELD                                                                              \
    "^\\s*(?:fragment\\b.*?)?\\bmutation\\b[^{(]*(?:\\([^)]*\\))?[^{]*\\{\\s*(?:\\w+\\s*:\\s*)?("  \
    "\\w+)"

static void field_free(RequestField *field) {
    g_free(field->name);
    g_free(field->value);
    g_free(field);
}

gboolean text_is_wordlike(const char *text) {
    /* In camelCase a capital is followed by a small letter; in a token it often is not. */
    return strlen(text) <= LONGEST_WORDS &&
           g_regex_match_simple("^[\\pL\\pM_./: {}$-]*$", text, 0, 0) &&
           !(g_regex_match_simple("[a-z][A-Z]{2}[a-z]|[A-Z][a-z][A-Z][a-z]?[A-Z]", text, 0, 0));
}

static gboolean replace_unsteady(const GMatchInfo *match, GString *name,
                                 G_GNUC_UNUSED gpointer data) {
    g_autofree char *part = g_match_info_fetch(match, 0);
    /* `address2` and `line_1` are names. */
    gboolean is_name = words_match("^\\pL+\\d?$|^\\d$", part) && strlen(part) <= LONGEST_WORDS;
    g_string_append(name, is_name ? part : "*");
    return FALSE;
}

static void read_json(Request *request, const char *name, const cJSON *json, int depth);

static void add_field(Request *request, const char *name, const char *value, int depth) {
    g_autoptr(cJSON) inner = depth < MOST_DEPTH && (*value == '{' || *value == '[')
                                 ? json_parse(value, strlen(value), NULL)
                                 : NULL;
    if (inner) {
        read_json(request, name, inner, depth + 1);
        return;
    }
    request->is_unread |= request->fields->len == MOST_FIELDS;
    if (request->is_unread)
        return;
    request->has_build_id |= words_match(BUILD_HASH, name);
    g_autoptr(GMatchInfo) mutation = NULL;
    g_autoptr(GRegex) graphql = g_str_has_suffix(name, "query")
                                    ? g_regex_new(GRAPHQL_FIELD, G_REGEX_DOTALL, 0, NULL)
                                    : NULL;
    gboolean is_mutation = graphql && g_regex_match(graphql, value, 0, &mutation);
    RequestField *field = g_new0(RequestField, 1);
    field->name = g_regex_replace_eval(
        words_get_regex("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[\\pL\\pN]+|[=\\p{C}]"), name,
        -1, 0, 0, replace_unsteady, NULL, NULL);
    field->value = is_mutation ? g_match_info_fetch(mutation, 1) : g_strdup(value);
    g_ptr_array_add(request->fields, field);
}

static void read_json(Request *request, const char *name, const cJSON *json, int depth) {
    if (!json->child) {
        g_autofree char *literal =
            cJSON_IsNumber(json) || cJSON_IsBool(json) ? json_print(json) : NULL;
        add_field(request, name,
                  cJSON_IsString(json) ? json->valuestring
                  : literal            ? literal
                                       : "",
                  depth);
        return;
    }
    const cJSON *child = NULL;
    cJSON_ArrayForEach (child, json) {
        g_autofree char *inner = child->string
                                     ? g_strconcat(name, *name ? "." : "", child->string, NULL)
                                     : g_strconcat(name, "[]", NULL);
        read_json(request, inner, child, depth + 1);
    }
}

static char *unescape(const char *text) {
    g_autofree char *spaced = g_strdelimit(g_strdup(text), "+", ' ');
    g_autofree char *plain = g_uri_unescape_string(spaced, NULL);
    return g_utf8_make_valid(plain ? plain : spaced, -1);
}

static void read_pairs(Request *request, const char *prefix, const char *text) {
    g_auto(GStrv) pairs = g_strsplit(text, "&", MOST_FIELDS + 2);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) halves = g_strsplit(*pair, "=", 2);
        if (!halves[0])
            continue;
        /* In `?/create`, as SvelteKit has it, the name is all that is said. */
        gboolean is_bare = !halves[1] || *halves[0] == '/';
        g_autofree char *key = unescape(is_bare ? "" : halves[0]);
        g_autofree char *value = unescape(halves[is_bare ? 0 : 1]);
        g_autofree char *name = g_strconcat(prefix, key, NULL);
        add_field(request, name, value, 0);
    }
}

static void read_multipart(Request *request, const char *body) {
    g_autofree char *boundary = g_strndup(body, strcspn(body, "\r"));
    g_auto(GStrv) parts = g_strsplit(body, boundary, MOST_FIELDS + 2);
    for (char **part = parts; *part; part++) {
        char *content = strstr(*part, "\r\n\r\n");
        if (!content)
            continue;
        *content = '\0';
        content += 4;
        const char *start = strstr(*part, "; name=\"");
        g_autofree char *name =
            start ? g_strndup(start + 8, strcspn(start + 8, "\"")) : g_strdup("");
        add_field(request, name, strstr(*part, "filename=") ? "" : g_strchomp(content), 0);
    }
}

static void swap_characters(char *text, const char *from, const char *to) {
    for (; *from; from++, to++)
        g_strdelimit(text, (char[]){*from, '\0'}, *to);
}

/* `delete 7` and `add title=Milk`: a word with no name is known by its place. */
static void read_words(Request *request, const char *body, const GPtrArray *texts) {
    g_autoptr(GString) text = g_string_new(body);
    for (guint i = 0; texts && i < texts->len; i++) {
        g_autofree char *whole = g_strdup(texts->pdata[i]);
        swap_characters(whole, SEPARATORS, GLUE);
        if (*whole)
            g_string_replace(text, texts->pdata[i], whole, 0);
    }
    g_auto(GStrv) words = g_strsplit_set(text->str, " \n\t;&", MOST_FIELDS + 2);
    guint place = 0;
    for (char **word = words; *word; word++) {
        char *sign = strchr(*word, '=');
        if (!**word)
            continue;
        g_autofree char *name =
            sign ? g_strndup(*word, sign - *word) : g_strdup_printf("word%u", ++place);
        swap_characters(*word, GLUE, SEPARATORS);
        add_field(request, name, sign ? sign + 1 : *word, 0);
    }
}

static const char *find_header(const cJSON *sent, const char *name) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(json_get(sent, "headers"), name));
}

/* NULL if there is a body that the browser does not show. The content of a file is left out. */
static char *read_body(const cJSON *sent) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, json_get(sent, "postDataEntries")) {
        gsize length = 0;
        g_autofree guchar *part = g_base64_decode(json_text(entry, "bytes"), &length);
        g_string_append_len(bytes, (const char *)part, (gssize)length);
    }
    if (bytes->len == 0)
        g_string_append(bytes, json_text(sent, "postData"));
    gboolean is_hidden =
        bytes->len == 0 && json_flag(sent, "hasPostData") && !json_string(sent, "postData");
    return is_hidden || bytes->len > MOST_BODY_BYTES
               ? NULL
               : g_utf8_make_valid(bytes->str, (gssize)bytes->len);
}

Request *request_read(const cJSON *sent, const GPtrArray *texts) {
    Request *request = g_new0(Request, 1);
    const char *url = json_text(sent, "url"), *query = strchr(url, '?');
    *request = (Request){g_strdup(json_text(sent, "method")), g_strndup(url, strcspn(url, "?")),
                         g_ptr_array_new_with_free_func((GDestroyNotify)field_free)};
    request->has_build_id =
        find_header(sent, ACTION_HEADER) || words_match(BUILD_HASH "/?$", request->url);
    if (query)
        read_pairs(request, "?", query + 1);
    g_autofree char *body = read_body(sent);
    g_autoptr(cJSON) json =
        body && (*body == '{' || *body == '[') ? json_parse(body, strlen(body), NULL) : NULL;
    const char *type = find_header(sent, "Content-Type");
    if (!body)
        request->is_unread = TRUE;
    else if (json)
        read_json(request, "", json, 0);
    else if (g_str_has_prefix(body, "--") && strstr(body, "; name=\""))
        read_multipart(request, body);
    else if (type && strstr(type, "urlencoded"))
        read_pairs(request, "", body);
    else
        read_words(request, body, texts);
    return request;
}

void request_free(Request *request) {
    g_free(request->method);
    g_free(request->url);
    g_ptr_array_unref(request->fields);
    g_free(request);
}
