/* What the files that make proposals share. */
#pragma once

#include "monitor/names.h"
#include "monitor/proposal.h"

/* evidence.c */
/* "3 of 1,000 values", or "all 1,000 values". */
const char *evidence_share(Arena *arena, uint64_t part, uint64_t whole);
/* Whether so few faults among so many values suggest a rule that was broken, rather than no rule. */
bool faults_are_stray(uint64_t faults, uint64_t values);
/* Leaves room for the next batch to have a few times as many faults. */
void tolerate(Arena *arena, Proposal *proposal, Tolerance tolerance, uint64_t faults);

/* personal.c. `holder` has the words of the dataset's or the parent's name. */
void propose_personal(Arena *arena, ProposalList siblings, StringList holder, bool inherited);

/* keys.c and value_set.c. The first of each pair asks for a closer look, and the second follows that. */
void keys_ask(ProposalList columns);
void keys_propose(Arena *arena, ProposalList columns, StringList dataset_words);
void value_set_ask(Proposal *proposal);
void value_set_propose(Arena *arena, Proposal *proposal);

/* freshness.c */
Freshness propose_freshness(Arena *arena, ProposalList columns, int64_t now);
