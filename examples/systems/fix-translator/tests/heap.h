#pragma once

#include <cstddef>

// How many times this thread has called `new`.
size_t allocations();
