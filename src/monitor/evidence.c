/* Weighing and wording what was counted. */
#include "monitor/proposer.h"

enum { VALUES_PER_STRAY_FAULT = 200 };

const char *evidence_share(Arena *arena, uint64_t part, uint64_t whole) {
    const char *values = text_counted(arena, whole, "value");
    if (part != whole)
        return text_format(arena, "%s of %s", text_grouped(arena, part), values);
    return whole == 1 ? "the only value" : text_format(arena, "all %s", values);
}

bool faults_are_stray(uint64_t faults, uint64_t values) {
    return faults && faults * VALUES_PER_STRAY_FAULT <= values;
}

void tolerate(Arena *arena, Proposal *proposal, Tolerance tolerance, uint64_t faults) {
    static const struct {
        const char *percent;
        uint64_t one_in;
    } steps[] = {{"0.01", 10000}, {"0.05", 2000}, {"0.1", 1000}, {"0.5", 200}, {"1", 100}, {"2", 50}, {"5", 20}};
    size_t step = 0;
    while (step + 1 < COUNT_OF(steps) && (faults * 3 + 5) * steps[step].one_in > proposal->profile->present)
        step++;
    tolerance.percent = steps[step].percent;
    LIST_PUSH(arena, &proposal->tolerances, tolerance);
}
