/* What the language tables call each member of the forms' enums. NULL ends each list. */
#pragma once

extern const char *const region_names[],
    *const role_names[], *const comparison_names[],
                             *const state_names[], *const arithmetic_names[],
                                                       *const claim_names[], *const action_names[];
