/* From sentences to typed forms, and back. A sentence that is only partly understood fails with
 * RB_ERROR_NOT_UNDERSTOOD; the message names the words left over and the nearest phrasing. */
#pragma once

#include "lib/language/forms.h"

/* Past either, a sentence is refused. A quotation is one word; so is each Chinese character. */
#define SENTENCE_MAX_BYTES 65536
#define SENTENCE_MAX_WORDS 160

typedef enum { LANGUAGE_ENGLISH, LANGUAGE_CHINESE } Language;

Check *check_parse(const char *text, GError **error);
/* For the judge: also a sentence that only a page can make a check of. See lib/bind. */
Check *check_parse_freely(const char *text, GError **error);
/* For a check that fits no exact form: whether some page could make one of it. */
gboolean check_may_bind(const char *text);
Action *action_parse(const char *text, GError **error);
Target *target_parse(const char *text, GError **error);
/* Fails if the text holds two addresses, or asks for any action but those of Route.moves. */
Route *route_parse(const char *text, GError **error);
RedLine *red_line_parse(const char *text, GError **error);

/* The trimmed parts of an Action line: split at → and ->, outside quotes. */
GStrv actions_split(const char *line);
/* The Action line with `click it` and 点它 spelled out, if the Anchor line is just one element. */
char *actions_bind_pronouns(const char *line, const char *anchor);
/* The Targets of an Anchor line. Parts that are prose are left out. */
GPtrArray *anchors_parse(const char *line);

/* The language that the words outside quotes are in. */
Language sentence_language(const char *text);
/* The exact form, which parses back to the same thing. */
char *value_format(const Value *value, Language language);
char *region_format(const Region *region, Language language);
char *target_format(const Target *target, Language language);
char *claim_format(const Claim *claim, Language language);
char *check_format(const Check *check, Language language);
char *action_format(const Action *action, Language language);
