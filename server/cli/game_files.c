#include "server/cli/game_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/text/text.h"
#include "server/cli/folders.h"
#include "server/cli/run.h"

typedef struct {
    char *const *paths;
    int count, taken;
    BatchTerms terms;
    Buffer listing; /* of the path in hand */
    Span unread;    /* of that */
    bool has_folder;
    const char *path; /* of the file in hand; NULL between files */
    Reading reading;
    Collection collection;
    /* One is read ahead, to know whether the first is alone. */
    bool has_begun, has_next;
    Entry next;
} GameFiles;

/* NULL at the end. */
static const char *next_path(GameFiles *files) {
    while (!files->unread.length) {
        if (files->taken == files->count) return NULL;
        const char *named = files->paths[files->taken++];
        if (!strcmp(named, "-")) return named;
        files->listing.length = 0;
        files->has_folder |= folder_list(named, &files->listing);
        files->unread = buffer_span(&files->listing);
    }
    const char *path = files->unread.data;
    files->unread = span_from(files->unread, strlen(path) + 1);
    return path;
}

static void close_file(GameFiles *files) {
    collection_close(&files->collection);
    if (files->path && files->reading.descriptor > STDIN_FILENO) close(files->reading.descriptor);
    files->path = NULL;
}

/* A file may also be one JSON request. True if it is, and then the entry has it. */
static bool open_file(GameFiles *files, Entry *entry) {
    bool is_input = strcmp(files->path, "-") == 0;
    int descriptor = is_input ? STDIN_FILENO : open(files->path, O_RDONLY | O_CLOEXEC);
    files->reading = (Reading){descriptor, -1, descriptor < 0 ? errno : 0};
    Stream stream = stream_open(run_source(&files->reading));
    stream_obey_mark(&stream);
    if (!request_is_json(stream_ahead(&stream, HEAD_BYTES))) {
        files->collection = collection_open(stream, files->terms.file);
        return false;
    }
    Span text = text_trim(stream_ahead(&stream, MAX_FILE_BYTES + 1));
    entry->format = FORMAT_JSON;
    entry->line = entry->problem.kind = 0;
    entry->text.length = 0;
    buffer_append(&entry->text, text.data, text.length);
    entry->outline = json_outline_of(buffer_span(&entry->text));
    stream_close(&stream);
    return true;
}

static bool read_entry(GameFiles *files, Entry *entry) {
    for (;; close_file(files)) {
        bool is_json = false;
        if (!files->path) {
            if (!(files->path = next_path(files))) return false;
            is_json = open_file(files, entry);
        }
        if (!is_json && !entry_from_collection(entry, &files->collection, files->terms.game) &&
            !files->reading.error)
            continue;
        entry->file.length = 0;
        if (strcmp(files->path, "-") != 0) {
            text_append_printable(&entry->file, span_of(files->path), false);
            buffer_append(&entry->file, "", 1);
        }
        if (files->reading.error) {
            entry->format = FORMAT_JSON;
            entry->line = entry->problem.kind = 0;
            problem_set(&entry->problem, PROBLEM_UNREADABLE_RECORD, NULL, "Cannot read %s: %s.",
                        entry->file.length ? entry->file.data : "the input",
                        strerror(files->reading.error));
        }
        if (is_json || files->reading.error) close_file(files);
        return true;
    }
}

static bool next_entry(void *state, Entry *entry) {
    GameFiles *files = state;
    bool is_first = !files->has_begun;
    if (is_first) files->has_next = read_entry(files, &files->next);
    files->has_begun = true;
    if (!files->has_next) return false;
    Entry spare = *entry;
    *entry = files->next;
    files->next = spare;
    files->has_next = read_entry(files, &files->next);
    entry->is_alone = is_first && !files->has_next && !files->has_folder;
    return true;
}

static void close_files(void *state) {
    GameFiles *files = state;
    close_file(files);
    buffer_free(&files->listing);
    entry_free(&files->next);
    free(files);
}

Feed game_files_open(char *const *paths, int count, const BatchTerms *terms) {
    GameFiles *files = calloc(1, sizeof *files);
    if (files) *files = (GameFiles){paths, count, .terms = *terms};
    return (Feed){files, next_entry, close_files};
}

bool game_files_can_be_reread(char *const *paths, int count) {
    struct stat file;
    for (int i = 0; i < count; i++)
        if (!strcmp(paths[i], "-") ||
            (stat(paths[i], &file) == 0 && !S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode)))
            return false;
    return true;
}
