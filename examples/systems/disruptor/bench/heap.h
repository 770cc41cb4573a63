// Counts what the whole program asks of `new`.
#pragma once

#include <cstddef>

size_t bytes_allocated();
