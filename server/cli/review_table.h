/* A review as a table for the terminal, with the last position and a summary. */
#pragma once

#include "api/reports/report.h"

extern const Report table_report;
