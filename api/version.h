#pragma once

#define GOMOKUD_VERSION "1.0.0"
