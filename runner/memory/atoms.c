#include "runner/memory/atoms.h"

#include "lib/base/text.h"
#include "lib/base/tree.h"

#include <string.h>

#define MOST_VARIANTS 4
#define LONGEST_NAME_CHARACTERS 40
/* How like a step's words a remembered name must be, and how much more so than the next. */
#define RECALL_THRESHOLD 0.7
#define RECALL_MARGIN 0.1

Variant *variant_new(Element *element) {
    Variant *variant = g_new0(Variant, 1);
    *variant = (Variant){element, g_new0(char *, 1)};
    return variant;
}

void variant_free(Variant *variant) {
    element_free(variant->element);
    g_strfreev(variant->others);
    g_free(variant->row);
    g_free(variant->column);
    g_free(variant->checksum);
    g_free(variant->picture);
    g_free(variant);
}

static void entry_free(Entry *entry) {
    g_free(entry->description);
    g_free(entry->use);
    g_ptr_array_unref(entry->called);
    g_ptr_array_unref(entry->variants);
    g_ptr_array_unref(entry->effects);
    g_free(entry);
}

static void atom_free(Atom *atom) {
    g_free(atom->name);
    g_free(atom->flaw);
    g_ptr_array_unref(atom->entries);
    g_free(atom);
}

void atoms_free(Atoms *atoms) {
    g_free(atoms->folder);
    g_ptr_array_unref(atoms->atoms);
    g_free(atoms);
}

char *atom_name_from(const char *text) {
    GString *name = g_string_new(NULL);
    gboolean parted = FALSE;
    for (guint count = 0; *text && count < LONGEST_NAME_CHARACTERS; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (g_unichar_isalnum(character)) {
            g_string_append(name, parted && name->len ? "-" : "");
            g_string_append_unichar(name, g_unichar_tolower(character));
            count++;
        }
        parted = !g_unichar_isalnum(character);
    }
    return g_string_free(name, FALSE);
}

Atom *atoms_get(Atoms *atoms, const char *name) {
    for (guint i = 0; i < atoms->atoms->len; i++)
        if (g_str_equal(((Atom *)atoms->atoms->pdata[i])->name, name))
            return atoms->atoms->pdata[i];
    Atom *atom = g_new0(Atom, 1);
    *atom = (Atom){g_strdup(name), g_ptr_array_new_with_free_func((GDestroyNotify)entry_free)};
    g_ptr_array_add(atoms->atoms, atom);
    return atom;
}

Entry *atom_add_entry(Atom *atom, const char *use, const char *description, Variant *variant) {
    Entry *entry = g_new0(Entry, 1);
    *entry = (Entry){atom,
                     NULL,
                     g_strdup(use),
                     g_ptr_array_new_with_free_func(g_free),
                     g_ptr_array_new_with_free_func((GDestroyNotify)variant_free),
                     g_ptr_array_new_with_free_func((GDestroyNotify)effect_free)};
    g_ptr_array_add(atom->entries, entry);
    entry_take_variant(entry, description, variant);
    return entry;
}

void entry_take_variant(Entry *entry, const char *description, Variant *variant) {
    g_free(entry->description);
    entry->description = g_strdup(description);
    if (entry->variants->len == MOST_VARIANTS)
        g_ptr_array_remove_index(entry->variants, 0);
    g_ptr_array_add(entry->variants, variant);
    entry->atom->changed = TRUE;
}

static gboolean is_called(const Entry *entry, const char *target) {
    return g_ptr_array_find_with_equal_func(entry->called, target, g_str_equal, NULL);
}

void entry_add_target(Entry *entry, const char *target) {
    if (is_called(entry, target))
        return;
    g_ptr_array_add(entry->called, g_strdup(target));
    entry->atom->changed = TRUE;
}

Effect *entry_get_effect(Entry *entry, const char *flow, guint turn) {
    for (guint i = 0; i < entry->effects->len; i++) {
        Effect *effect = entry->effects->pdata[i];
        if (effect->turn == turn && g_str_equal(effect->flow, flow))
            return effect;
    }
    Effect *effect = effect_new(flow, turn);
    g_ptr_array_add(entry->effects, effect);
    return effect;
}

static gboolean same_but_for_figures(const char *a, const char *b) {
    for (a = a ? a : "", b = b ? b : "";; a++, b++) {
        a += strspn(a, "0123456789 ");
        b += strspn(b, "0123456789 ");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

gboolean entry_has_look(const Entry *entry, const Element *element) {
    for (guint i = 0; i < entry->variants->len; i++) {
        char *const *known = ((Variant *)entry->variants->pdata[i])->element->properties;
        if (!g_strcmp0(known[PROPERTY_ROLE], element->properties[PROPERTY_ROLE]) &&
            same_but_for_figures(known[PROPERTY_NAME], element->properties[PROPERTY_NAME]))
            return TRUE;
    }
    return FALSE;
}

Entry *atom_find(const Atom *atom, const char *use, const char *target) {
    for (guint i = 0; i < atom->entries->len; i++) {
        Entry *entry = atom->entries->pdata[i];
        if (g_str_equal(entry->use, use) && is_called(entry, target))
            return entry;
    }
    return NULL;
}

static double name_likeness(const Entry *entry, const Words *name) {
    double best = 0;
    for (guint i = 0; i < entry->variants->len; i++) {
        const Variant *variant = entry->variants->pdata[i];
        const Words *known = element_words(variant->element, PROPERTY_NAME);
        /* A step's words must not lead to a control that does more, or something else. */
        Traits gap = words_traits_beyond(known, name) | words_traits_beyond(name, known);
        if (!(gap & ~TRAIT_FILLER) && !words_differ_in_number(known, name))
            best = MAX(best, words_similarity(name, known));
    }
    return best;
}

static Entry *find_similar(const Atom *atom, const char *use, const char *name) {
    g_autoptr(Words) words = words_new(name);
    Entry *found = NULL;
    double best = 0, second = 0;
    for (guint i = 0; i < atom->entries->len; i++) {
        Entry *entry = atom->entries->pdata[i];
        double likeness = g_str_equal(entry->use, use) ? name_likeness(entry, words) : 0;
        second = MAX(second, MIN(best, likeness));
        if (likeness > best) {
            best = likeness;
            found = entry;
        }
    }
    return best >= RECALL_THRESHOLD && best - second >= RECALL_MARGIN ? found : NULL;
}

Entry *atoms_recall(const Atoms *atoms, const Atom *home, const char *use, const char *target,
                    const char *name) {
    Entry *found = atom_find(home, use, target);
    if (found || (found = find_similar(home, use, name)))
        return found;
    /* The page may have moved. Of several, the one whose atom has the nearest name is meant. */
    guint nearest = G_MAXUINT;
    for (guint i = 0; i < atoms->atoms->len; i++) {
        const Atom *atom = atoms->atoms->pdata[i];
        Entry *entry = atom_find(atom, use, target);
        guint distance = entry ? text_edit_distance(atom->name, home->name) : G_MAXUINT;
        if (entry && distance <= nearest)
            found = distance < nearest ? entry : NULL;
        nearest = MIN(nearest, distance);
    }
    return found;
}

/* Like 46x21 at 8,93. */
static gboolean read_box(const char *text, Box *box) {
    g_auto(GStrv) figures = g_regex_split_simple("x| at |,", text, 0, 0);
    if (g_strv_length(figures) != 4)
        return FALSE;
    *box = (Box){g_ascii_strtod(figures[2], NULL), g_ascii_strtod(figures[3], NULL),
                 g_ascii_strtod(figures[0], NULL), g_ascii_strtod(figures[1], NULL)};
    return TRUE;
}

static Variant *read_variant(const Tree *map, GError **error) {
    g_autoptr(Variant) variant = variant_new(element_new());
    for (Property property = 0; property < PROPERTY_COUNT; property++) {
        g_autofree char *text = NULL;
        if (!tree_read_text(tree_get(map, property_key(property)), &text, error))
            return NULL;
        element_set(variant->element, property, text);
    }
    g_autofree char *box_text = NULL;
    if (!tree_read_text(tree_get(map, "box"), &box_text, error) ||
        !tree_read_text(tree_get(map, "row"), &variant->row, error) ||
        !tree_read_text(tree_get(map, "column"), &variant->column, error) ||
        !tree_read_text(tree_get(map, "checksum"), &variant->checksum, error) ||
        !tree_read_text(tree_get(map, "picture"), &variant->picture, error) ||
        !tree_read_flag(tree_get(map, "in_dialog"), &variant->in_dialog, error) ||
        !tree_read_texts(tree_get(map, "others"), &variant->others, error))
        return NULL;
    variant->element->has_box = box_text && read_box(box_text, &variant->element->box);
    return g_steal_pointer(&variant);
}

static gboolean read_entry(Atom *atom, const Tree *map, GError **error) {
    static const char *const keys[] = {"description", "use", "called", "variants", "effects", NULL};
    g_autofree char *description = g_strdup(""), *use = g_strdup("click");
    g_auto(GStrv) called = NULL;
    if (!tree_check_keys(map, keys, error) ||
        !tree_read_text(tree_get(map, "description"), &description, error) ||
        !tree_read_text(tree_get(map, "use"), &use, error) ||
        !tree_read_texts(tree_get(map, "called"), &called, error))
        return FALSE;
    const Tree *variants = tree_get(map, "variants");
    if (!variants || variants->kind != TREE_LIST || !variants->items->len)
        return source_fail(map->source, map->mark, error, NULL, "an element needs `variants`");
    Entry *entry = NULL;
    for (guint i = 0; i < variants->items->len; i++) {
        Variant *variant = read_variant(tree_item(variants, i), error);
        if (!variant)
            return FALSE;
        if (entry)
            entry_take_variant(entry, description, variant);
        else
            entry = atom_add_entry(atom, use, description, variant);
    }
    for (char **target = called; target && *target; target++)
        entry_add_target(entry, *target);
    const Tree *effects = tree_get(map, "effects");
    for (guint i = 0; effects && i < effects->items->len; i++) {
        Effect *effect = effect_read(tree_item(effects, i), error);
        if (!effect)
            return FALSE;
        g_ptr_array_add(entry->effects, effect);
    }
    return TRUE;
}

static gboolean read_atom(Atom *atom, const char *folder, const char *file, GError **error) {
    static const char *const keys[] = {"version", "elements", NULL};
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autoptr(Source) source = source_load(path, error);
    g_autoptr(Tree) tree = source ? tree_parse(source, source->text, error) : NULL;
    if (!tree || !tree_check_keys(tree, keys, error) || !tree_check_version(tree, error))
        return FALSE;
    const Tree *elements = tree_get(tree, "elements");
    for (guint i = 0; elements && i < elements->items->len; i++)
        if (!read_entry(atom, tree_item(elements, i), error))
            return FALSE;
    return TRUE;
}

Atoms *atoms_load(const char *folder) {
    Atoms *atoms = g_new0(Atoms, 1);
    *atoms = (Atoms){g_strdup(folder), g_ptr_array_new_with_free_func((GDestroyNotify)atom_free)};
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *file; listing && (file = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(file, ".yaml") || !g_utf8_validate(file, -1, NULL))
            continue;
        g_autofree char *name = g_strndup(file, strlen(file) - strlen(".yaml"));
        Atom *atom = atoms_get(atoms, name);
        g_autoptr(GError) failure = NULL;
        if (!read_atom(atom, folder, file, &failure)) {
            atom->flaw = g_strdup(failure->message);
            g_ptr_array_set_size(atom->entries, 0);
        }
        atom->changed = FALSE;
    }
    return atoms;
}

static cJSON *variant_to_json(const Variant *variant) {
    const Element *element = variant->element;
    cJSON *json = cJSON_CreateObject();
    for (Property property = 0; property < PROPERTY_COUNT; property++)
        if (element->properties[property])
            cJSON_AddStringToObject(json, property_key(property), element->properties[property]);
    Box box = element->box;
    g_autofree char *place =
        g_strdup_printf("%.0fx%.0f at %.0f,%.0f", box.width, box.height, box.x, box.y);
    if (element->has_box)
        cJSON_AddStringToObject(json, "box", place);
    if (variant->row)
        cJSON_AddStringToObject(json, "row", variant->row);
    if (variant->column)
        cJSON_AddStringToObject(json, "column", variant->column);
    if (variant->checksum)
        cJSON_AddStringToObject(json, "checksum", variant->checksum);
    if (variant->in_dialog)
        cJSON_AddTrueToObject(json, "in_dialog");
    if (variant->picture)
        cJSON_AddStringToObject(json, "picture", variant->picture);
    if (*variant->others)
        cJSON_AddItemToObject(json, "others", json_from_strv((const char *const *)variant->others));
    return json;
}

static cJSON *entry_to_json(const Entry *entry) {
    cJSON *variants = cJSON_CreateArray();
    for (guint i = 0; i < entry->variants->len; i++)
        cJSON_AddItemToArray(variants, variant_to_json(entry->variants->pdata[i]));
    g_autoptr(cJSON) effects = cJSON_CreateArray();
    for (guint i = 0; i < entry->effects->len; i++)
        if (!effect_is_blank(entry->effects->pdata[i]))
            cJSON_AddItemToArray(effects, effect_to_json(entry->effects->pdata[i]));
    return json_object_new("ssooo", "description", entry->description, "use", entry->use, "called",
                           json_from_lines(entry->called), "variants", variants, "effects",
                           effects->child ? g_steal_pointer(&effects) : NULL);
}

gboolean atoms_save(Atoms *atoms, GError **error) {
    for (guint i = 0; i < atoms->atoms->len; i++) {
        Atom *atom = atoms->atoms->pdata[i];
        if (!atom->changed || atom->flaw)
            continue;
        cJSON *entries = cJSON_CreateArray();
        for (guint j = 0; j < atom->entries->len; j++)
            cJSON_AddItemToArray(entries, entry_to_json(atom->entries->pdata[j]));
        g_autofree char *path = g_strdup_printf("%s/%s.yaml", atoms->folder, atom->name);
        g_mkdir_with_parents(atoms->folder, 0777);
        if (!tree_save(json_object_new("o", "elements", entries), path, error))
            return FALSE;
        atom->changed = FALSE;
    }
    return TRUE;
}
