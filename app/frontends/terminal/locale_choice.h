/* What the locale's variables say about the user's language and terminal. The locale need not be installed. */
#pragma once

/* Chooses the language, and makes the program's own locale a UTF-8 one. If the terminal is not UTF-8, the
 * language stays English, and this returns a line of ASCII that says so. Otherwise it returns NULL. The caller
 * frees it. */
char *locale_adopt(void);
