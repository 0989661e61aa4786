#include "tools/network/opinion.h"

#include <string.h>

#include "engine/search/order.h"

bool opinion_of(const void *network, int kernel, const Sighting *sighting, const uint16_t *moves,
                int count, Opinion *opinion) {
    static Network aligned;
    static Inference evaluator;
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
    inference_reset(&evaluator, &board, &aligned, kernels);
    while (recent) board_make(&board, sighting->recent[--recent]);

    *opinion = (Opinion){.draw_share = (float)inference_draw_share(&evaluator, &board)};
    for (Look look = LOOK_QUICK; look < LOOKS; look++)
        opinion->appraisals[look] = inference_appraise(&evaluator, &board, look);
    PointSet points = {0};
    for (int i = 0; i < count; i++) set_add(&points, moves[i]);
    for (int with_neighbours = 0; with_neighbours < 2; with_neighbours++) {
        MoveList list;
        order_by_policy(&evaluator, &board, NULL, &points, with_neighbours, &list);
        int merit = 0;
        for (Point move; (move = move_list_take(&list, &merit));)
            opinion->merits[with_neighbours][move] = merit;
    }
    return true;
}
