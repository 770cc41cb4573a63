// For libFuzzer, which steers by coverage. The tests run the same target on seeded damage.
#include "fuzz_target.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t most);

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  fuzz({reinterpret_cast<const char*>(bytes), size});
  return 0;
}

// Now and then it starts again from a sound conversation, so it needs no corpus.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t most, unsigned seed) {
  static const std::vector<std::string> seeds = fuzz_seeds();
  if (seed % 64 != 0) return LLVMFuzzerMutate(bytes, size, most);
  return seeds[seed / 64 % seeds.size()].copy(reinterpret_cast<char*>(bytes), most);
}
