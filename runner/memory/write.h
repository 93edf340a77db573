/* What is remembered of a request: all that is the same in every run, and no token or secret. */
#pragma once

#include "runner/memory/request.h"

typedef struct {
    char *line;         /* `DELETE /users/{id}` */
    GPtrArray *fields;  /* the names of all its fields */
    GPtrArray *carries; /* `title={title}`: a field, and the value that the flow typed for it */
    GPtrArray *says;    /* `op=archive`: a field that holds a few words or a small number */
    gboolean is_unread;
    gboolean is_vague; /* other deeds may send the very same, so it proves nothing */
} Write;

/* What the run knows of the values in a request. All is lent. */
typedef struct {
    GHashTable *values;     /* the run's */
    GHashTable *typed;      /* a value as the playbook writes it, to the text that was typed */
    const GPtrArray *shown; /* what the page's fields hold, which is data; may be NULL */
    const char *typing;     /* the text being typed, whose beginnings an autosave sends; or NULL */
    const char *label;      /* of a renamed button, which a form sends as its value; or NULL */
} Inputs;

typedef enum {
    FIT_DEED,  /* the same address, words and typed values */
    FIT_WHOLE, /* also the same fields, apart from new ones that are empty */
} Fit;

Write *write_new(const char *line);
Write *write_from_request(const Request *request, const Inputs *inputs);
void write_free(Write *write);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Write, write_free)

gboolean write_fits(const Write *write, const Request *request, const Inputs *inputs, Fit fit);
/* Whether the request has a field, empty or not, that the write lacks. */
gboolean write_lacks_field(const Write *write, const Request *request);
gboolean request_carries_typed(const Request *request, const Inputs *inputs);
/* Forgets the words and values in which the two differ. FALSE if more than those differ. */
gboolean write_generalise(Write *write, const Write *other);
/* `POST /tasks (op=add, title={title}, tags)` */
char *write_describe(const Write *write);
