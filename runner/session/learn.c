#include "runner/session/learn.h"

#include "lib/base/secrets.h"
#include "lib/page/query/region.h"
#include "protocol/proposal.h"
#include "runner/memory/holes.h"
#include "runner/memory/row_mark.h"
#include "runner/memory/variant.h"
#include "runner/session/stage.h"

#include <string.h>

#define WIDEST_PICTURE 240
#define TALLEST_PICTURE 96

struct Lesson {
    Session *session;
    Atom *home;
    Entry *entry; /* NULL for an element that is new to the memory */
    Entry *healed;
    char *target, *description;
    Use use;
    Variant *variant; /* NULL if its look is known */
    GBytes *picture;
};

Atoms *learn_get_atoms(Session *session) {
    if (session->atoms)
        return session->atoms;
    session->atoms = atoms_load(ATOMS_FOLDER);
    for (guint i = 0; i < session->atoms->atoms->len; i++) {
        const Atom *atom = session->atoms->atoms->pdata[i];
        if (atom->flaw)
            session_note(session, "an atom is neither used nor updated; mend or delete it: %s",
                         atom->flaw);
    }
    return session->atoms;
}

/* Named after the page's path, without the parts that name one record. */
static Atom *page_atom(Session *session, const Snapshot *snapshot) {
    g_autoptr(GUri) uri = g_uri_parse(snapshot->url, G_URI_FLAGS_PARSE_RELAXED, NULL);
    const char *route = uri ? g_uri_get_fragment(uri) : NULL;
    g_autofree char *raw =
        g_strconcat(uri ? g_uri_get_path(uri) : "", route && *route == '/' ? route : NULL, NULL);
    g_autofree char *valid = g_utf8_make_valid(raw, -1);
    g_autofree char *path = holes_make(valid, session_get_values(session));
    g_auto(GStrv) parts = g_strsplit_set(path, "/?", -1);
    g_autoptr(GString) words = g_string_new(NULL);
    for (char **part = parts; *part; part++)
        if (**part && !strpbrk(*part, "{=0123456789"))
            g_string_append_printf(words, "%.*s ", (int)strcspn(*part, "."), *part);
    g_autofree char *page = atom_name_from(words->str);
    g_autofree char *name =
        g_strconcat(*page ? page : "home", snapshot_find_dialog(snapshot) ? "-dialog" : "", NULL);
    return atoms_get(learn_get_atoms(session), name);
}

static Atom *home_atom(Session *session, const Snapshot *snapshot) {
    const Stage *stage = stage_get(session);
    const char *reference = stage ? stage->step->fields[FIELD_REFERENCE] : NULL;
    g_autofree char *name = atom_name_from(reference ? reference : "");
    return *name ? atoms_get(learn_get_atoms(session), name) : page_atom(session, snapshot);
}

/* The role is left out: to the memory, `"Save"` and `the button "Save"` are one name. */
static char *key_of(const Target *target) {
    Target plain = *target;
    plain.kind = plain.name ? KIND_ANY : plain.kind;
    g_autofree char *text = target_format(&plain, LANGUAGE_ENGLISH);
    return secrets_mask_label(text);
}

Entry *learn_recall_exactly(Session *session, const Snapshot *snapshot, const Target *target,
                            Use use) {
    g_autofree char *key = key_of(target);
    Entry *entry = atom_find(home_atom(session, snapshot), use_word(use), key);
    return entry ? entry : atom_find(page_atom(session, snapshot), use_word(use), key);
}

Entry *learn_recall(Session *session, const Snapshot *snapshot, const Target *target, Use use) {
    g_autofree char *key = key_of(target);
    Atom *home = home_atom(session, snapshot);
    Entry *entry = learn_recall_exactly(session, snapshot, target, use);
    return entry ? entry
                 : atoms_recall(learn_get_atoms(session), home, use_word(use), key,
                                target->name ? target->name->pattern : NULL);
}

/* A page's address can change with every run, and a header is on every page. */
static Entry *find_elsewhere(const Atoms *atoms, const Lesson *lesson) {
    const Element *element = lesson->variant->element;
    for (guint i = 0; i < atoms->atoms->len; i++) {
        Entry *entry = atom_find(atoms->atoms->pdata[i], use_word(lesson->use), lesson->target);
        const Variant *last = entry ? entry->variants->pdata[entry->variants->len - 1] : NULL;
        if (last && entry_has_look(entry, element) &&
            !g_strcmp0(last->element->properties[PROPERTY_PATH],
                       element->properties[PROPERTY_PATH]) &&
            !g_strcmp0(last->element->properties[PROPERTY_SECTION],
                       element->properties[PROPERTY_SECTION]))
            return entry;
    }
    return NULL;
}

/* Only of what looks the same in every run. */
static GBytes *take_picture(Session *session, const Snapshot *snapshot, const Node *node,
                            const Variant *variant) {
    Box box = node->box;
    const char *name = variant->element->properties[PROPERTY_NAME];
    gboolean in_view = box.x >= 0 && box.y >= 0 && box.x + box.width <= snapshot->viewport.width &&
                       box.y + box.height <= snapshot->viewport.height;
    if (!in_view || box.width < 4 || box.height < 4 || box.width > WIDEST_PICTURE ||
        box.height > TALLEST_PICTURE || node->flags & NODE_EDITABLE || (name && strchr(name, '{')))
        return NULL;
    return tab_screenshot(session_get_tab(session), &box, NULL);
}

Lesson *learn_observe(Session *session, const Snapshot *snapshot, const Node *node,
                      const Target *target, Use use, Entry *healed) {
    if (target->focused)
        return NULL;
    GHashTable *values = session_get_values(session);
    g_autoptr(Lesson) lesson = g_new0(Lesson, 1);
    *lesson =
        (Lesson){session, home_atom(session, snapshot), NULL, healed, key_of(target), .use = use};
    lesson->entry = atom_find(lesson->home, use_word(use), lesson->target);
    if (!lesson->entry && healed && healed->atom == lesson->home)
        lesson->entry = healed;
    g_autoptr(Element) glance = variant_glance(node, values);
    /* What `the first link` or `{title}` finds is named anew by each run's data. */
    gboolean is_data = !target->name || strchr(target->name->pattern, '{');
    gboolean is_known = lesson->entry && (is_data || entry_has_look(lesson->entry, glance));
    if (is_known && !healed)
        return g_steal_pointer(&lesson);
    lesson->variant = variant_record(snapshot, node, use, values);
    Entry *elsewhere = lesson->entry || healed ? NULL : find_elsewhere(session->atoms, lesson);
    if (elsewhere || json_flag(session->job->order, "frozen")) {
        lesson->entry = elsewhere ? elsewhere : lesson->entry;
        g_clear_pointer(&lesson->variant, variant_free);
        return g_steal_pointer(&lesson);
    }
    g_autofree char *mark = row_mark_of(target, values);
    g_autofree char *column = mark ? row_mark_find_column(node, mark, NULL) : NULL;
    lesson->variant->column = column ? holes_make(column, values) : NULL;
    lesson->variant->checksum = column ? row_mark_sum(target, values) : NULL;
    lesson->description = variant_describe(lesson->variant);
    if (use == USE_CLICK)
        lesson->picture = take_picture(session, snapshot, node, lesson->variant);
    return g_steal_pointer(&lesson);
}

/* Named by its content, so that runs side by side never disagree over a file. */
static char *save_picture(const Lesson *lesson) {
    const char *label = lesson->variant->element->properties[PROPERTY_NAME];
    g_autofree char *stem = atom_name_from(label ? label : "");
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, lesson->picture);
    g_autofree char *name = g_strdup_printf("%s.%.8s.png", *stem ? stem : "icon", digest);
    g_autofree char *path = g_build_filename(ATOMS_FOLDER, name, NULL);
    g_mkdir_with_parents(ATOMS_FOLDER, 0777);
    gboolean saved = g_file_set_contents_full(path, g_bytes_get_data(lesson->picture, NULL),
                                              (gssize)g_bytes_get_size(lesson->picture),
                                              G_FILE_SET_CONTENTS_NONE, 0666, NULL);
    return saved ? g_steal_pointer(&name) : NULL;
}

static Entry *keep_look(Lesson *lesson) {
    Entry *entry = lesson->entry;
    const Element *element = lesson->variant->element;
    gboolean is_new =
        !entry || !entry_has_look(entry, element) || !element->properties[PROPERTY_NAME];
    gboolean is_shared = lesson->healed && lesson->healed != entry;
    if (lesson->picture && (is_new || is_shared))
        lesson->variant->picture = save_picture(lesson);
    if (is_shared) {
        entry_take_variant(lesson->healed, lesson->description, variant_copy(lesson->variant));
        entry_add_target(lesson->healed, lesson->target);
    }
    if (!entry)
        entry = atom_add_entry(lesson->home, use_word(lesson->use), lesson->description,
                               g_steal_pointer(&lesson->variant));
    else if (is_new)
        entry_take_variant(entry, lesson->description, g_steal_pointer(&lesson->variant));
    entry_add_target(entry, lesson->target);
    return entry;
}

static guint count_turns(const Session *session, const Entry *entry) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(session->call->turns, entry));
}

const Effect *learn_recall_effect(const Session *session, Entry *entry) {
    const Effect *effect =
        entry ? entry_get_effect(entry, session->call->flow->name, count_turns(session, entry) + 1)
              : NULL;
    return effect && !effect_is_blank(effect) ? effect : NULL;
}

const Effect *lesson_get_effect(const Lesson *lesson) {
    const Effect *effect = learn_recall_effect(lesson->session, lesson->healed);
    return effect ? effect : learn_recall_effect(lesson->session, lesson->entry);
}

static guint add_turn(const Session *session, Entry *entry) {
    guint turn = count_turns(session, entry) + 1;
    g_hash_table_insert(session->call->turns, entry, GUINT_TO_POINTER(turn));
    return turn;
}

Effect *learn_keep(Lesson *lesson, Atom **atom) {
    if (!lesson || lesson->home->flaw)
        return NULL;
    const Session *session = lesson->session;
    Entry *entry = lesson->variant ? keep_look(lesson) : lesson->entry;
    if (lesson->healed && lesson->healed != entry)
        add_turn(session, lesson->healed);
    guint turn = entry ? add_turn(session, entry) : 0;
    if (!entry || json_flag(session->job->order, "frozen"))
        return NULL;
    *atom = entry->atom;
    return entry_get_effect(entry, session->call->flow->name, turn);
}

void lesson_free(Lesson *lesson) {
    g_free(lesson->target);
    g_free(lesson->description);
    g_clear_pointer(&lesson->variant, variant_free);
    g_bytes_unref(lesson->picture);
    g_free(lesson);
}

GBytes *learn_read_picture(const char *name) {
    g_autofree char *path = g_build_filename(ATOMS_FOLDER, name, NULL);
    char *content = NULL;
    gsize length = 0;
    if (strchr(name, '/') || !g_file_get_contents(path, &content, &length, NULL))
        return NULL;
    return g_bytes_new_take(content, length);
}
