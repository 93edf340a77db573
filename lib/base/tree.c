#include "lib/base/tree.h"

#include "lib/base/quotes.h"

#include <yaml.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_event_t, yaml_event_delete)

typedef struct {
    const Source *source;
    const char *yaml;
    yaml_parser_t parser;
    GHashTable *anchors; /* name to a Tree of its own */
    gsize copied_bytes;
} Loader;

static Tree *tree_new(const Source *source, TreeKind kind, Mark mark, const char *text) {
    Tree *tree = g_new(Tree, 1);
    *tree = (Tree){kind, source, mark, g_strdup(text),
                   g_ptr_array_new_with_free_func((GDestroyNotify)tree_free)};
    return tree;
}

void tree_free(Tree *tree) {
    g_free(tree->text);
    g_free(tree->key);
    g_ptr_array_unref(tree->items);
    g_free(tree);
}

static Mark mark_from(yaml_mark_t mark) {
    return (Mark){(guint)mark.line + 1, (guint)mark.column + 1};
}

static Mark mark_at_offset(const char *text, gsize offset) {
    Mark mark = {1, 1};
    for (const char *at = text; at < text + offset; at = g_utf8_next_char(at))
        mark = *at == '\n' ? (Mark){mark.line + 1, 1} : (Mark){mark.line, mark.column + 1};
    return mark;
}

static const char *syntax_hint(const Loader *loader, Mark mark) {
    const char *line =
        mark.line <= loader->source->line_count ? loader->source->lines[mark.line - 1] : "";
    gunichar first = g_utf8_get_char(line + strspn(line, " "));
    if (g_unichar_isspace(first))
        return "indent with plain spaces, not tabs or wide spaces";
    for (guint i = 0; i < MIN(mark.line, loader->source->line_count); i++) {
        const char *earlier = loader->source->lines[i];
        if (g_str_has_prefix(earlier, "```"))
            return "remove the ``` lines, which belong to Markdown";
        if (i + 2 >= mark.line &&
            g_regex_match_simple("^[ -]*\\w+(：|:[\\x{A0}\\x{3000}])", earlier, 0, 0))
            return "after a key, type a plain colon and a plain space, not wide or no-break ones";
    }
    if (strstr(loader->parser.problem, "escape"))
        return "double the backslash, or use single quotes";
    if (strstr(loader->parser.problem, "expected ':'"))
        return "write this line as \"key: value\", or indent it like the list it belongs to";
    if (loader->parser.context && strstr(loader->parser.context, "flow"))
        return "close this bracket, and put the values in it in quotes";
    if (loader->parser.context && strstr(loader->parser.context, "quoted"))
        return "close this quote";
    return "line this up with its neighbours, and put a value that holds : { or [ in quotes";
}

static gboolean next_event(Loader *loader, yaml_event_t *event, GError **error) {
    yaml_parser_t *parser = &loader->parser;
    yaml_event_delete(event);
    if (yaml_parser_parse(parser, event))
        return TRUE;
    if (parser->error == YAML_READER_ERROR)
        return source_fail(loader->source, mark_at_offset(loader->yaml, parser->problem_offset),
                           error, "remove this character", "broken YAML: %s", parser->problem);
    /* What was left open is noticed far from where it was opened. */
    gboolean left_open =
        parser->context && (strstr(parser->context, "flow") || parser->error == YAML_SCANNER_ERROR);
    Mark mark = mark_from(left_open ? parser->context_mark : parser->problem_mark);
    return source_fail(loader->source, mark, error, syntax_hint(loader, mark), "broken YAML: %s",
                       parser->problem);
}

static gboolean check_depth(const Loader *loader, guint depth, Mark mark, GError **error) {
    return depth <= TREE_MAX_DEPTH ||
           source_fail(loader->source, mark, error, "flatten this",
                       "lists and maps may nest at most %d deep", TREE_MAX_DEPTH);
}

static Tree *copy_node(Loader *loader, const Tree *node, guint depth, Mark at, GError **error) {
    loader->copied_bytes += sizeof(Tree) + strlen(node->text) + (node->key ? strlen(node->key) : 0);
    if (loader->copied_bytes > TREE_MAX_ALIAS_BYTES) {
        source_fail(loader->source, at, error, "use fewer aliases",
                    "aliases may expand to at most %ld MiB", TREE_MAX_ALIAS_BYTES >> 20);
        return NULL;
    }
    if (!check_depth(loader, depth, at, error))
        return NULL;
    g_autoptr(Tree) copy = tree_new(node->source, node->kind, node->mark, node->text);
    copy->key = g_strdup(node->key);
    copy->key_mark = node->key_mark;
    copy->is_quoted = node->is_quoted;
    for (guint i = 0; i < node->items->len; i++) {
        Tree *item = copy_node(loader, tree_item(node, i), depth + 1, at, error);
        if (item == NULL)
            return NULL;
        g_ptr_array_add(copy->items, item);
    }
    return g_steal_pointer(&copy);
}

static Tree *read_alias(Loader *loader, const yaml_event_t *event, guint depth, GError **error) {
    const char *name = (const char *)event->data.alias.anchor;
    const Tree *anchored = g_hash_table_lookup(loader->anchors, name);
    Mark mark = mark_from(event->start_mark);
    if (anchored != NULL)
        return copy_node(loader, anchored, depth, mark, error);
    source_fail(loader->source, mark, error, "put a value that starts with * in quotes",
                "nothing above is anchored as &%s", name);
    return NULL;
}

static Tree *read_scalar(const Loader *loader, const yaml_event_t *event, GError **error) {
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    const char *text = (const char *)event->data.scalar.value;
    const char *tag = (const char *)event->data.scalar.tag;
    Mark mark = mark_from(event->start_mark);
    if (tag != NULL && *tag == '!') {
        source_fail(loader->source, mark, error, "put a value that starts with ! in quotes",
                    "tags are not supported");
        return NULL;
    }
    if (!g_utf8_validate_len(text, event->data.scalar.length, NULL)) {
        source_fail(loader->source, mark, error, "remove the escape", "this is not valid text");
        return NULL;
    }
    gboolean is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    /* YAML's own quotes, after an editor has curled them. */
    g_autofree char *inside = is_plain ? quotes_inside(text) : NULL;
    TreeKind kind = is_plain && g_strv_contains(nulls, text) ? TREE_NULL : TREE_TEXT;
    Tree *scalar = tree_new(loader->source, kind, mark, inside ? inside : text);
    scalar->is_quoted = !is_plain || inside || g_strcmp0(tag, YAML_STR_TAG) == 0;
    return scalar;
}

static Tree *read_node(Loader *loader, const yaml_event_t *event, guint depth, GError **error);

static gboolean read_items(Loader *loader, Tree *parent, guint depth, GError **error) {
    g_auto(yaml_event_t) event = {0};
    while (next_event(loader, &event, error)) {
        if (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT)
            return TRUE;
        Tree *item = read_node(loader, &event, depth + 1, error);
        if (item == NULL)
            return FALSE;
        g_ptr_array_add(parent->items, item);
    }
    return FALSE;
}

/* `<<: *base` adds the keys of base that the map does not have itself. */
static void merge_into(Tree *map, GHashTable *seen) {
    Tree *merged = g_hash_table_lookup(seen, "<<");
    if (merged == NULL || merged->kind != TREE_MAP)
        return;
    for (guint i = merged->items->len; i-- > 0;)
        if (!g_hash_table_contains(seen, tree_item(merged, i)->key))
            g_ptr_array_add(map->items, g_ptr_array_steal_index(merged->items, i));
    g_ptr_array_remove(map->items, merged);
}

/* A map is read as key, value, key, value; this moves each key into its value. */
static gboolean pair_up(Tree *map, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) flat = map->items;
    map->items = g_ptr_array_new_with_free_func((GDestroyNotify)tree_free);
    g_ptr_array_set_free_func(flat, NULL);
    gboolean ok = TRUE;
    for (guint i = 0; i + 1 < flat->len; i += 2) {
        g_autoptr(Tree) key = g_ptr_array_index(flat, i);
        Tree *value = g_ptr_array_index(flat, i + 1);
        const Tree *first = g_hash_table_lookup(seen, key->text);
        if (ok && (key->kind == TREE_LIST || key->kind == TREE_MAP))
            ok = source_fail(map->source, key->mark, error,
                             "put text that starts with { or [ in quotes", "a key must be text");
        if (ok && first != NULL)
            ok = source_fail(map->source, key->mark, error, "keep one of the two, or join them",
                             "the key \"%s\" is repeated; it is also on line %u", key->text,
                             first->key_mark.line);
        g_free(value->key);
        value->key = g_steal_pointer(&key->text);
        value->key_mark = key->mark;
        g_ptr_array_add(map->items, value);
        g_hash_table_insert(seen, value->key, value);
    }
    if (ok)
        merge_into(map, seen);
    return ok;
}

/* To YAML a bare {env.NAME} is a map; to whoever typed it, it is text. */
static void restore_placeholder(Tree *map) {
    const Tree *only = map->items->len == 1 ? tree_item(map, 0) : NULL;
    if (only == NULL || only->kind != TREE_NULL || !g_str_has_prefix(only->key, "env."))
        return;
    g_free(map->text);
    map->text = g_strdup_printf("{%s}", only->key);
    map->kind = TREE_TEXT;
    g_ptr_array_set_size(map->items, 0);
}

static Tree *read_collection(Loader *loader, TreeKind kind, Mark mark, guint depth,
                             GError **error) {
    g_autoptr(Tree) tree = tree_new(loader->source, kind, mark, "");
    if (!check_depth(loader, depth, mark, error) || !read_items(loader, tree, depth, error))
        return NULL;
    if (kind == TREE_MAP) {
        if (!pair_up(tree, error))
            return NULL;
        restore_placeholder(tree);
    }
    return g_steal_pointer(&tree);
}

static Tree *read_node(Loader *loader, const yaml_event_t *event, guint depth, GError **error) {
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(loader, event, depth, error);
    Mark mark = mark_from(event->start_mark);
    g_autoptr(Tree) node = NULL;
    const yaml_char_t *anchor = NULL;
    if (event->type == YAML_SCALAR_EVENT) {
        node = read_scalar(loader, event, error);
        anchor = event->data.scalar.anchor;
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        node = read_collection(loader, TREE_LIST, mark, depth, error);
        anchor = event->data.sequence_start.anchor;
    } else {
        node = read_collection(loader, TREE_MAP, mark, depth, error);
        anchor = event->data.mapping_start.anchor;
    }
    if (node != NULL && anchor != NULL) {
        Tree *copy = copy_node(loader, node, depth, mark, error);
        if (copy == NULL)
            return NULL;
        g_hash_table_insert(loader->anchors, g_strdup((const char *)anchor), copy);
    }
    return g_steal_pointer(&node);
}

static Tree *read_stream(Loader *loader, GError **error) {
    g_autoptr(Tree) root = tree_new(loader->source, TREE_NULL, (Mark){1, 1}, "");
    g_auto(yaml_event_t) event = {0};
    while (next_event(loader, &event, error)) {
        if (event.type == YAML_STREAM_END_EVENT)
            return g_steal_pointer(&root);
        if (event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        Mark start = mark_from(event.start_mark);
        g_autoptr(Tree) document =
            next_event(loader, &event, error) ? read_node(loader, &event, 1, error) : NULL;
        if (document == NULL)
            return NULL;
        if (document->kind == TREE_NULL)
            continue;
        if (root->kind != TREE_NULL) {
            source_fail(loader->source, start, error, "remove this line and join the two parts",
                        "a file holds one YAML document, and a second starts here");
            return NULL;
        }
        tree_free(root);
        root = g_steal_pointer(&document);
    }
    return NULL;
}

Tree *tree_parse(const Source *source, const char *yaml, GError **error) {
    g_autoptr(GHashTable) anchors =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tree_free);
    Loader loader = {.source = source, .yaml = yaml, .anchors = anchors};
    yaml_parser_initialize(&loader.parser);
    yaml_parser_set_encoding(&loader.parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&loader.parser, (const unsigned char *)yaml, strlen(yaml));
    Tree *root = read_stream(&loader, error);
    yaml_parser_delete(&loader.parser);
    return root;
}
