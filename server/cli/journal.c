#include "server/cli/journal.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Change it along with the meaning of a JournalEntry. */
enum { LAYOUT = 0x676a0001 };

/* The two names follow it. */
typedef struct {
    int64_t output_bytes;
    uint32_t layout, is_filled, name_lengths[2];
    Marks marks[2];
} JournalEntry;

/* -1 unless standard output is a file. */
static int64_t output_bytes(void) {
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode) ? output.st_size : -1;
}

static bool find_path(Journal *journal) {
    char output[PATH_MAX] = {0};
    if (output_bytes() < 0 || readlink("/proc/self/fd/1", output, sizeof output - 1) < 0)
        return false;
    char *slash = strrchr(output, '/');
    if (!slash) return false;
    *slash = '\0';
    return snprintf(journal->path, sizeof journal->path, "%s/.%s.gomokud", output, slash + 1) <
           (int)sizeof journal->path;
}

/* The folder may be shared, so nothing that another user has put under that name is opened. */
static FILE *open_own_file(const char *path) {
    int descriptor = open(path, O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (descriptor < 0) return NULL;
    struct stat status;
    bool is_own = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                  status.st_uid == geteuid() && status.st_nlink == 1;
    FILE *file = is_own ? fdopen(descriptor, "a+") : NULL;
    if (!file) close(descriptor);
    return file;
}

static bool read_name(FILE *file, size_t length, Buffer *name) {
    char *room = length <= 4 * (size_t)MAX_FACT_BYTES ? buffer_reserve(name, length + 1) : NULL;
    if (room) name->length = fread(room, 1, length, file);
    return room && name->length == length;
}

static bool count_entry(FILE *file, JournalEntry *entry, Players *players) {
    if (fread(entry, sizeof *entry, 1, file) != 1 || entry->layout != LAYOUT) return false;
    Scorecard card = {entry->is_filled, .marks = {entry->marks[BLACK], entry->marks[WHITE]}};
    bool is_whole = read_name(file, entry->name_lengths[BLACK], &card.names[BLACK]) &&
                    read_name(file, entry->name_lengths[WHITE], &card.names[WHITE]);
    if (is_whole) players_count(players, &card);
    scorecard_free(&card);
    return is_whole;
}

bool journal_open(Journal *journal, int64_t skip, Players *players) {
    FILE *file = journal->file = find_path(journal) ? open_own_file(journal->path) : NULL;
    if (!file) return false;
    JournalEntry last = {0};
    int64_t count = 0;
    bool is_readable = fseeko(file, 0, SEEK_SET) == 0;
    while (is_readable && count < skip && (is_readable = count_entry(file, &last, players)))
        count++;
    bool fits = is_readable && last.output_bytes > 0 && last.output_bytes == output_bytes();
    off_t kept = fits ? ftello(file) : 0;
    if (!fits) players_free(players);
    if (ftruncate(fileno(file), kept) != 0 || fseeko(file, kept, SEEK_SET) != 0)
        journal_close(journal, true);
    return fits;
}

void journal_add(Journal *journal, const Scorecard *card) {
    if (!journal->file) return;
    Span black = buffer_span(&card->names[BLACK]), white = buffer_span(&card->names[WHITE]);
    JournalEntry entry = {output_bytes(),
                          LAYOUT,
                          card->is_filled,
                          {(uint32_t)black.length, (uint32_t)white.length},
                          {card->marks[BLACK], card->marks[WHITE]}};
    fwrite(&entry, sizeof entry, 1, journal->file);
    fwrite(black.data, 1, black.length, journal->file);
    fwrite(white.data, 1, white.length, journal->file);
    /* No entry may follow one that is lost. */
    if (fflush(journal->file) != 0 || ferror(journal->file)) journal_close(journal, false);
}

void journal_close(Journal *journal, bool is_finished) {
    if (!journal->file) return;
    bool is_empty = ftello(journal->file) == 0;
    fclose(journal->file);
    journal->file = NULL;
    if (is_finished || is_empty) unlink(journal->path);
}
