format: 1
title: Find the bytes to escape
lesson: simd
summary: A long search for a few bytes, which the compiler cannot speed up.
brief: |
  A day's messages are to be stored as JSON. That needs an escape for each quotation mark, each backslash, and each byte
  below 32. `find_escapes` writes the position of every such byte to `found`, in order, and returns how many there are.

  `text` can have any length, and can hold any bytes. Those from 128 up need no escape. In the timed input, fewer than
  one byte in a thousand does. `found` has room for all that do, and perhaps for no more. Do not read past the end of
  `text`. You may use AVX2, from `<immintrin.h>`.
flags: -O3 -march=x86-64-v3
features: [avx2]
checked: [0, 1, 2, 5, 17, 31, 32, 33, 63, 64, 65, 100, 257, 1000]
timed: 40000007
pass: 3
stretch: 5
hints:
  - The compiler will not vectorise this loop, since where it writes depends on every byte before. But how often does
    it write at all?
  - "`_mm256_cmpeq_epi8` compares 32 bytes at once, and `_mm256_movemask_epi8` turns the result into 32 bits. Take care
    with `_mm256_cmpgt_epi8`, which treats bytes as signed."
  - A byte is below 32 if it equals `byte & 31`. Join the three comparisons into one mask. While that is not zero, note
    its lowest bit with `std::countr_zero`, and clear it. Finish the last few bytes with the original loop.
explanation: |
  The original tests one byte at a time. Its branches are easy to guess, but there are a great many of them, and the
  compiler cannot vectorise a loop that adds to a list as it goes.

  You know something that it does not: nearly every block has nothing to add. The solution tests 32 bytes with a few
  instructions, and gets a bit for each. Usually all are zero, and it moves on. What is left is mostly the time to bring
  the text in from memory.
