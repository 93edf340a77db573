/* The files by which the runner proposes changes, in its private folder. It writes each whole and
 * atomically, as often as it likes. */
#pragma once

/* Beside a flow's staged playbook.md: the playbook that lands if the run passes. */
#define PROPOSED_PLAYBOOK "playbook.proposed.md"
/* Beside it too: the one that lands if the run does not pass. It holds no heals, and its explored
 * steps are marked unconfirmed. */
#define JOURNALLED_PLAYBOOK "playbook.journalled.md"
/* A copy of the project's atoms. Files that are new or changed in it land if the run passes. */
#define ATOMS_FOLDER "atoms"
/* In that folder: the user's own topics for fields, which the runner only reads. */
#define LABELLED_FIELDS "field-topics.txt"
