#pragma once

/* Writes "gomokud: " and one line to standard error. It may quote any text, such as a file's name.
 */
__attribute__((format(printf, 1, 2))) void message_print(const char *format, ...);
