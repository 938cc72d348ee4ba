/* The text files that are built into the program. */
#pragma once

/* The lines of FOLDER/NAME.txt, which must be among them. The caller frees the result. */
char **asset_lines(const char *folder, const char *name);
