#include <immintrin.h>

#include <bit>
#include <string_view>

static unsigned escapes_in(const char* block) {
  const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(block));
  // This comparison is signed, so it takes bytes from 128 up to be below 32.
  const __m256i control = _mm256_cmpgt_epi8(_mm256_set1_epi8(32), bytes);
  const __m256i quote = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('"'));
  const __m256i slash = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('\\'));
  return _mm256_movemask_epi8(_mm256_or_si256(control, _mm256_or_si256(quote, slash)));
}

int find_escapes(std::string_view text, int* found) {
  const int size = static_cast<int>(text.size());
  int count = 0;
  int at = 0;
  for (; at + 32 <= size; at += 32) {
    for (unsigned bits = escapes_in(&text[at]); bits != 0; bits &= bits - 1) {
      found[count++] = at + std::countr_zero(bits);
    }
  }
  for (; at < size; ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (byte < 32 || byte == '"' || byte == '\\') found[count++] = at;
  }
  return count;
}
