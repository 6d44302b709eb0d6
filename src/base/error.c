#include "base/error.h"

#include <stdio.h>
#include <string.h>

void error_set(Error *error, troth_status status, const char *format, ...) {
    if (!error)
        return;
    /* A copy, since an argument may be the error's own message. */
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof message) {
        size_t end = sizeof message - sizeof "...";
        while (end && ((unsigned char)message[end] & 0xC0) == 0x80)
            end--;
        memcpy(message + end, "...", sizeof "...");
    }
    error->status = status;
    memcpy(error->message, message, strlen(message) + 1);
}
