#pragma once

#define GOMOKUD_VERSION "2.0.0"
