/* Replays the fuzzers' seeds and past findings, whole and cut short at every byte. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/fuzz_targets.h"
#include "tests/support/unit.h"

typedef struct {
    const char *files;
    void (*run)(Span input);
} Corpus;

static void replay(void **state) {
    const Corpus *corpus = *state;
    glob_t found;
    assert_int_equal(glob(corpus->files, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char bytes[4096];
        FILE *file = fopen(found.gl_pathv[i], "rb");
        assert_non_null(file);
        size_t length = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        for (size_t cut = 1; cut <= length; cut++) {
            /* An exact copy, so that ASan sees any read past the end. */
            char *copy = malloc(cut);
            assert_non_null(copy);
            corpus->run((Span){memcpy(copy, bytes, cut), cut});
            free(copy);
        }
    }
    globfree(&found);
}

#define REPLAY(target)                                       \
    {                                                        \
#target, replay, NULL, NULL, &(Corpus) {             \
            "tests/fuzz/corpus/" #target "/*", fuzz_##target \
        }                                                    \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        REPLAY(request),   REPLAY(batch),  REPLAY(move_text), REPLAY(psq), REPLAY(sgf),
        REPLAY(json_tree), REPLAY(renlib), REPLAY(pos),       REPLAY(rif), REPLAY(sav),
        REPLAY(contest),   REPLAY(link),   REPLAY(csv),       REPLAY(bdt), REPLAY(gomocup)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
