/* The curses screen: taking it over, showing a canvas on it, and always giving it back. */
#pragma once

#include "views/cells/canvas.h"

enum function_key {
    KEY_IS_OTHER,
    KEY_IS_F1,
    KEY_IS_F12 = KEY_IS_F1 + 11,
    KEY_IS_PAGE_UP,
    KEY_IS_PAGE_DOWN,
    KEY_IS_LEFT,
    KEY_IS_RIGHT
};

/* False, with nothing changed, if this terminal cannot place its cursor. Sets the look's palette. */
bool terminal_open(struct look *look, bool wants_colour);
void terminal_close(void);

/* Gives the terminal back, stops until the shell resumes us, and takes it again. */
void terminal_suspend(void);

/* Asks the terminal its size again, and repaints everything at the next terminal_show. */
void terminal_refresh(void);

struct box terminal_box(void);
void terminal_show(const struct canvas *canvas, int cursor_x, int cursor_y);

enum function_key terminal_key(const char *sequence);
