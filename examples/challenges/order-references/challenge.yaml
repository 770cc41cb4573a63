format: 1
title: Decode the references
lesson: constexpr
summary: A decoder that asks the same few questions millions of times.
brief: |
  After a restart, a gateway must find the highest order reference that it has used. A reference is a number in base 32,
  written as eight characters from `kDigits`. `text` holds references one after another, with nothing between them.

  A few are damaged: they hold a byte that is not in `kDigits`, and it can be any byte at all. `highest_reference` skips
  those, and returns the highest of the rest, or -1 if there are none. The length of `text` is a multiple of eight, and
  the references are in no order.
checked: [0, 1, 2, 3, 5, 8, 17, 50, 99, 1000]
timed: 1000000
pass: 3
stretch: 4.5
hints:
  - What does `find` do for each character? Look for a call in the listing.
  - A byte has only 256 values, and `kDigits` is known while compiling.
  - Fill a `constexpr` array with the digit for every byte, and -1 for those that are not digits. Index it with an
    `unsigned char`, since a `char` can be negative.
explanation: |
  For every character, the original calls `memchr` to search the digits. Yet the answer depends on nothing but that one
  byte.

  The solution works out all 256 answers while compiling, and the search becomes one load. The table is small, often
  used, and replaces a call, so it earns its place in L1. Its -1 also does away with the test for damage. Once that has
  been joined in with `|`, the number stays negative, and can never be the highest.
