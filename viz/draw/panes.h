// The parts of the window, each drawn by the file of its name.
#pragma once

#include "viz/draw/widgets.h"

void draw_title(const Painter *painter);
void draw_legend(const Painter *painter);
void draw_overview(const Painter *painter);
void draw_ruler(const Painter *painter);
void draw_waves(const Painter *painter);
void draw_operations(const Painter *painter, const Row *row);
void draw_arrows(const Painter *painter);
void draw_measure(const Painter *painter);
void draw_listing(const Painter *painter);
void draw_details(const Painter *painter);
void draw_popups(const Painter *painter);

// Lines of details from the top of the box down. Returns their height.
int draw_lines(const Painter *painter, Rect box, const GArray *lines);

// Where in the window a row shows its instructions, and one lane of its memory operations.
Rect wave_strip(const View *view, const Row *row);
Rect lane_strip(const View *view, const Row *row, uint32_t lane);
