/* A downloaded file, and the claims about it. */
#pragma once

#include "lib/check/evaluate.h"

typedef struct {
    char *name;
    gsize size;
    char *text;            /* UTF-8, with plain line ends; NULL if it cannot be read */
    char *unreadable;      /* why not */
    char *values;          /* of CSV and JSON: each row's, with their quoting undone; else NULL */
    int rows;              /* without the header; -1 if they cannot be counted */
    const char *uncounted; /* why not */
} File;

File *file_new(const char *name, const char *bytes, gsize length);
void file_free(File *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(File, file_free)

/* As the judge saves it. The evidence of file_evaluate stands verbatim in it. */
char *file_to_text(const File *file);
Finding *file_evaluate(const File *file, const Claim *claim, GHashTable *values);
