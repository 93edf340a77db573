/* Finds a small picture in a screenshot. OpenCV is loaded on the first call. */
#pragma once

#include "runner/heal/vision/opencv.h"

#include <glib.h>

/* Sighting, best first; both images are PNGs. */
GArray *vision_find(GBytes *screenshot, GBytes *picture, GError **error);
