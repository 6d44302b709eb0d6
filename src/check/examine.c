#include "check/examine.h"

#include "check/judge.h"
#include "check/samples.h"

/* A scan can show that numbers need more digits, or that a JSON key never occurs; the plan is then made again. */
static bool measure_until_settled(Examination *out, Session *session, Subject *subject, Error *error) {
    Engine *engine = session->engine;
    PlanOptions options = {.where = session->options->where, .now = session->options->now};
    for (Settled settled = SETTLED_VOID; settled != SETTLED_SAME;) {
        if (settled == SETTLED_VOID)
            out->measures = (Measures){0};
        out->plan = plan_build(engine, subject, session->subjects, &options);
        if (!measure_plan(&out->measures, engine, out->plan,
                          (MeasureOptions){session->options->samples, session->split != NULL}, error) ||
            !engine->ops->settle(&settled, engine, error))
            return false;
    }
    return true;
}

bool examine(Examination *out, Session *session, Subject *subject, Error *error) {
    Arena *arena = session->arena;
    *out = (Examination){0};
    session->engine->activity = text_format(arena, "checking %s", subject->dataset->name);
    if (!subject->table)
        return true;
    if (!measure_until_settled(out, session, subject, error)) {
        out->plan = NULL;
        subject->reason = text_copy(arena, error->message);
        return error_is_local(error);
    }
    const Plan *plan = out->plan;
    out->checks = NEW_ARRAY(arena, Check, plan->checks.count);
    for (size_t index = 0; index < plan->checks.count; index++)
        out->checks[index] = judge_check(arena, plan->checks.items[index], &out->measures, session->has_sensitive);
    SampleOptions samples = {.count = session->options->samples, .mask_queries = session->has_sensitive};
    return samples_fetch(out->checks, session->engine, plan, &out->measures, &samples, error);
}
