/* How a call into core ended. */
#pragma once

enum status {
    STATUS_OK,
    STATUS_NO_MEMORY,
    STATUS_FULL,
    STATUS_TOO_MANY_COPIES,
    STATUS_SYNTAX,
    STATUS_TOO_COMPLEX,
    STATUS_OVERFLOW,
    STATUS_DIVISION_BY_ZERO,
    STATUS_NEGATIVE_POWER,
};
