/* Draws the runner's sketch of a page. Its first line is the window's width and height, and each
 * other line one shape, from the back to the front, all parted by tabs:
 *
 *     shape  x  y  width  height  font size  font weight  text */
#pragma once

#include <glib.h>

/* With secrets masked. NULL if it is no sketch. */
char *sketch_to_svg(const char *sketch);
