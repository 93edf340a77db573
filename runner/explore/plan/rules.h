/* The guide that needs no model: it reads the goal with a vocabulary and searches best-first. */
#pragma once

#include "runner/explore/plan/guide.h"
#include "runner/session/session.h"

Guide *rules_guide_new(Session *session);
