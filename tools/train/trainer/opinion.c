#include "tools/train/trainer/opinion.h"

#include <string.h>

#include "engine/tactics/move_picker.h"

bool opinion_of(const void *network, int kernel, const Sighting *sighting, const uint16_t *moves,
                int count, Opinion *opinion) {
    static Network aligned;
    static Nnue nnue;
    static Board board;
    const Kernels *kernels = kernels_available(kernel);
    if (!kernels) return false;
    memcpy(&aligned, network, sizeof aligned);

    /* The last two moves are made on the board, as in a search. */
    Position earlier = sighting->position;
    int recent = (sighting->recent[0] != NO_POINT) + (sighting->recent[1] != NO_POINT);
    for (int back = 0; back < recent; back++) {
        earlier.to_play = opponent_of(earlier.to_play);
        set_remove(&earlier.stones[earlier.to_play], sighting->recent[back]);
    }
    board_setup(&board, &earlier);
    nnue_reset(&nnue, &board, &aligned, kernels);
    while (recent) board_make(&board, sighting->recent[--recent]);

    *opinion = (Opinion){.draw_share = (float)nnue_draw_share(&nnue, &board)};
    for (Head stage = HEAD_FIRST_STAGE; stage < HEADS; stage++)
        opinion->evaluations[stage] = nnue_evaluate(&nnue, &board, stage);
    PointSet points = {0};
    for (int i = 0; i < count; i++) set_add(&points, moves[i]);
    for (int with_neighbours = 0; with_neighbours < 2; with_neighbours++) {
        MovePicker list;
        picker_start(&list, &nnue, &board, NULL, &points, with_neighbours);
        int policy = 0;
        for (Point move; (move = picker_next(&list, &policy));)
            opinion->policy[with_neighbours][move] = policy;
    }
    return true;
}
