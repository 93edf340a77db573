/* Text as a set of stemmed words, each with its meaning from vocabulary.txt. */
#pragma once

#include <glib.h>

typedef enum {
    TRAIT_VERB = 1 << 0, /* names what a control does */
    TRAIT_HARMS = 1 << 1,
    TRAIT_CANCELS = 1 << 2,
    TRAIT_NEGATES = 1 << 3,
    TRAIT_AFFIRMS = 1 << 4,
    TRAIT_OPENS = 1 << 5,   /* names a menu */
    TRAIT_NARROWS = 1 << 6, /* with it, a name means something else: "Delete all" */
    TRAIT_FILLER = 1 << 7,
} Traits;

typedef struct {
    guint stem;              /* a hash */
    guint16 meaning, family; /* 0 when it has none */
    guint8 traits;
    gboolean is_number;
} Word;

typedef struct {
    guint count;
    guint spelling; /* a hash of its letters, in any case */
    Traits traits;  /* of all its words */
    Word items[];
} Words;

/* Reads the first few dozen words of prose. Free with g_free. */
Words *words_new(const char *text);
/* The same for identifiers, which are also split where the case changes: saveButton. */
Words *words_from_code(const char *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Words, g_free)

/* Of one word in small letters. */
char *word_stem(const char *word);

/* From 0 to 1, for names. A word that was added or dropped costs less than one that was swapped:
 * "Add" is nearer to "Add task" than "Add user" is. */
double words_similarity(const Words *a, const Words *b);
/* The share of the words of both that they have in common, for longer texts. */
double words_overlap(const Words *a, const Words *b);
/* The share of `part` that is found in `whole`, synonyms included. */
double words_coverage(const Words *part, const Words *whole);
/* The traits of those words of `words` that have no synonym in `other`. */
Traits words_traits_beyond(const Words *words, const Words *other);
/* Whether `words` has a verb with no relative in `other`, and none of the traits `unless`. */
gboolean words_add_verb(const Words *words, const Words *other, Traits unless);
/* Whether each has a number that the other lacks: "Line 1" and "Line 2". */
gboolean words_differ_in_number(const Words *a, const Words *b);
/* Whether `words` names a thing that `other` does not. */
gboolean words_add_subject(const Words *words, const Words *other);
/* Whether they share a word, and each names a thing that the other lacks: "Delete comment" and
 * "Delete project". */
gboolean words_swap_subject(const Words *a, const Words *b);
/* Whether the vocabulary knows both as things, and as different ones: "Phone" and "Company". */
gboolean words_name_other_things(const Words *a, const Words *b);
/* Whether `words` has one that has not even a distant relative in `other`. */
gboolean words_have_stranger(const Words *words, const Words *other);
/* Whether one has a word of the other behind a negating prefix: "Mute" and "Unmute". Takes NULL. */
gboolean names_are_opposed(const char *a, const char *b);
