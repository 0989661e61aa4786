#include "api/reports/unstamped.h"

#include "api/text/text.h"
#include "api/tree/properties.h"

/* Takes the text off `rest` if it fits. In a pattern, # is a number and @ a word. */
static bool take(Span *rest, const char *pattern) {
    Span after = *rest;
    for (; *pattern; pattern++) {
        size_t length = *pattern == span_at(after, 0);
        if (*pattern == '#' || *pattern == '@') length = 0;
        for (char c; (*pattern == '#' || *pattern == '@') && (c = span_at(after, length)) &&
                     (is_digit(c) || (*pattern == '@' && (is_letter(c) || c == '_')));)
            length++;
        if (!length) return false;
        after = span_from(after, length);
    }
    *rest = after;
    return true;
}

typedef struct {
    const char *mark, *grade; /* that the last verdict was given */
    bool begins_a_line;
} Findings;

static void note_judgement(Span judgement, Findings *findings) {
    static const char *const marks[][3] = {{"inaccuracy", "DO", ""},
                                           {"mistake", "BM", "1"},
                                           {"blunder", "BM", "2"},
                                           {"missed_win", "BM", "2"},
                                           {"best", "TE", "1"}};
    findings->mark = NULL;
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        if (!text_starts_with(judgement, marks[i][0])) continue;
        findings->mark = marks[i][1];
        findings->grade = marks[i][2];
    }
}

static bool begins_with_ours(Span line, void *context, size_t *length) {
    Findings *findings = context;
    Span rest = line;
    if (take(&rest, "Black's win rate: #.#%. Judgement: ")) {
        note_judgement(rest, findings);
        take(&rest, "@.");
        take(&rest, " It loses #%; @ was better.");
    } else if (take(&rest, "Black's win rate: #.#%.") || take(&rest, "This wins within # plies.")) {
        findings->begins_a_line = true;
    } else if (!take(&rest, "Accuracy: Black #, White #.")) {
        return false;
    }
    *length = line.length - rest.length;
    return true;
}

bool unstamped_remove_texts(Tree *tree, NodeId node) {
    Findings findings = {0};
    tree_remove_from_lines(tree, node, "C", begins_with_ours, &findings);
    Property mark = findings.mark ? tree_property(tree, node, findings.mark) : 0;
    if (mark && text_is(tree_value(tree, tree_first_value(tree, mark)), findings.grade))
        tree_remove_property(tree, node, findings.mark);
    return findings.begins_a_line;
}
