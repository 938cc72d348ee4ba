/* The limits that several parts share. docs/limits.md states them all. */
#pragma once

enum {
    LONGEST_KEY = 1 << 20,
    LONGEST_RECORD = 16 << 20, /* of which one field is a key */
    LONGEST_COMMAND = 16 << 20,
    LONGEST_DOCUMENT_LINE = 256 << 20,
    LARGEST_SCRIPT = 256 << 20,
};
