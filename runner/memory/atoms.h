/* The element memory: a folder with one YAML file, an atom, for each part of the UI. All its text
 * is patterns, with holes for the values of a run. */
#pragma once

#include "runner/memory/effect.h"
#include "runner/memory/element.h"

/* One look that an element has had. */
typedef struct {
    Element *element;
    GStrv others; /* the names of the other controls that were there with it; never NULL */
    char *row;    /* what told its row from the other rows, or NULL */
    gboolean in_dialog;
    char *picture;  /* the name of a PNG in the folder, or NULL */
    char *column;   /* of row_mark_find_column, for the target that found it */
    char *checksum; /* of row_mark_sum: the run value that `column` holds for */
} Variant;

typedef struct Atom Atom;

typedef struct {
    Atom *atom;
    char *description;
    char *use;           /* click, type, tick, choose or upload */
    GPtrArray *called;   /* the targets by which playbooks have named it */
    GPtrArray *variants; /* Variant, oldest first; never empty */
    GPtrArray *effects;  /* Effect */
} Entry;

struct Atom {
    char *name;
    GPtrArray *entries; /* Entry */
    gboolean changed;
    char *flaw; /* why its file could not be read; it is then never written */
};

typedef struct {
    char *folder;
    GPtrArray *atoms; /* Atom */
} Atoms;

Variant *variant_new(Element *element);
void variant_free(Variant *variant);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Variant, variant_free)

/* A missing folder is an empty memory. */
Atoms *atoms_load(const char *folder);
void atoms_free(Atoms *atoms);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Atoms, atoms_free)
/* Writes the atoms that changed. */
gboolean atoms_save(Atoms *atoms, GError **error);

/* Any text as the name of a file: `/Notes/new` gives notes-new. */
char *atom_name_from(const char *text);
/* Makes it if there is none. */
Atom *atoms_get(Atoms *atoms, const char *name);
/* The entry that goes by this target, or NULL. */
Entry *atom_find(const Atom *atom, const char *use, const char *target);
/* The entry that a step probably means by `target`, whose name is `name` (may be NULL): by the
 * target, then by similar words; in `home` first, then in any atom. NULL if none is clear. */
Entry *atoms_recall(const Atoms *atoms, const Atom *home, const char *use, const char *target,
                    const char *name);

/* Takes `variant`. */
Entry *atom_add_entry(Atom *atom, const char *use, const char *description, Variant *variant);
void entry_take_variant(Entry *entry, const char *description, Variant *variant);
void entry_add_target(Entry *entry, const char *target);
/* Makes a blank one if there is none. */
Effect *entry_get_effect(Entry *entry, const char *flow, guint turn);
/* Whether a variant has the element's role and name, figures aside. */
gboolean entry_has_look(const Entry *entry, const Element *element);
