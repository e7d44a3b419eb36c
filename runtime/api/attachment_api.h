#pragma once

#include "world/schema.h"

extern const Field attach_fields[];
