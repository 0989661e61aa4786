/* A position from a game file: the record and game fields. */
#pragma once

#include "api/formats/reader.h"
#include "api/request/fields.h"

/* The terms, with the size and to_play fields. */
FileTerms read_file_terms(const Fields *fields, FileTerms terms);

/* 0 if the field is absent. */
int64_t read_game_number(const Fields *fields);

/* Reads the game that the fields choose. */
void read_record(const Fields *fields, FileTerms terms, Record *record);

/* Gives the record's game its rule, and says how that was chosen. `stated` may be NO_RULE. */
void settle_rule(Record *record, int stated);

/* NOBODY if to_play is absent. */
int read_player(const Fields *fields);
