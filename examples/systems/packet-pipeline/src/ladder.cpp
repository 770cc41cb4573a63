#include <absl/container/flat_hash_map.h>
#include <immintrin.h>

#include <memory>
#include <unordered_map>

#include "flow_table.h"
#include "ladder.h"

using namespace packets;
using NodeMap = std::unordered_map<Key, Rule, KeyHash>;
using SwissMap = absl::flat_hash_map<Key, Rule, KeyHash>;

// 1. One function for each job, and a call to each for every packet.
[[gnu::noinline]] Key extract(const Header& header) { return key_of(header); }

[[gnu::noinline]] const Rule* look_up(const NodeMap& map, const Key& key) {
  const auto flow = map.find(key);
  return flow == map.end() ? nullptr : &flow->second;
}

[[gnu::noinline]] void apply_rule(Header& header, const Rule& rule) {
  rewrite(header, rule.keep, rule.set);
}

Hits naive(const NodeMap& map, Burst burst) {
  Hits hits = 0;
  for (size_t i = 0; i < burst.size(); ++i) {
    const Rule* rule = look_up(map, extract(burst[i]));
    if (rule == nullptr) continue;
    apply_rule(burst[i], *rule);
    hits |= 1U << i;
  }
  return hits;
}

// 2. The same loop with no calls. Steps 3 to 6 use it too.
template <auto kRewrite>
inline Hits one_by_one(const auto& map, Burst burst) {
  Hits hits = 0;
  for (size_t i = 0; i < burst.size(); ++i) {
    const auto flow = map.find(key_of(burst[i]));
    if (flow == map.end()) continue;
    kRewrite(burst[i], flow->second);
    hits |= 1U << i;
  }
  return hits;
}

[[gnu::always_inline]] inline void plainly(Header& header, const Rule& rule) {
  rewrite(header, rule.keep, rule.set);
}

[[gnu::flatten]] Hits inlined(const NodeMap& map, Burst burst) {
  return one_by_one<plainly>(map, burst);
}

// 3. What -mavx2 -mbmi2 does for a file, done for one function.
#define TUNED gnu::flatten, gnu::target("avx2,bmi,bmi2")

[[TUNED]] Hits with_flags(const NodeMap& map, Burst burst) {
  return one_by_one<plainly>(map, burst);
}

// 4. The rewrite by hand, 32 bytes at once.
[[TUNED]] inline __m256i load(const Header& bytes) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes.data()));
}

[[TUNED]] inline void by_avx2(Header& header, const Rule& rule) {
  const __m256i kept = _mm256_and_si256(load(header), load(rule.keep));
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(header.data()),
                      _mm256_or_si256(kept, load(rule.set)));
}

[[TUNED]] Hits with_avx2(const NodeMap& map, Burst burst) {
  return one_by_one<by_avx2>(map, burst);
}

// 5. AND and OR as one instruction. 0xEA is the truth table of (a & b) | c.
#define AVX512 gnu::flatten, gnu::target("avx512f,avx512vl,bmi,bmi2")

[[AVX512]] inline void by_avx512(Header& header, const Rule& rule) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(header.data()),
                      _mm256_ternarylogic_epi64(load(header), load(rule.keep),
                                                load(rule.set), 0xEA));
}

[[AVX512]] Hits with_avx512(const NodeMap& map, Burst burst) {
  return one_by_one<by_avx512>(map, burst);
}

// 6. Step 3 with another table.
[[TUNED]] Hits swiss(const SwissMap& map, Burst burst) {
  return one_by_one<plainly>(map, burst);
}

// 7. Each stage asks for what the next needs, for the whole burst.
inline const Rule* find_and_fetch(const SwissMap& map, const Header& header) {
  const auto flow = map.find(key_of(header));
  if (flow == map.end()) return nullptr;
  __builtin_prefetch(&flow->second.set.back());  // The slot's second line.
  return &flow->second;
}

[[gnu::always_inline]] inline Hits finish(Header& header, const Rule* rule) {
  if (rule != nullptr) plainly(header, *rule);
  return rule != nullptr;
}

[[TUNED]] Hits in_stages(const SwissMap& map, Burst burst) {
  const size_t count = burst.size();
  std::array<const Rule*, kLongestBurst> rules;
  Hits hits = 0;
  for (size_t i = 0; i < count; ++i) map.prefetch(key_of(burst[i]));
  for (size_t i = 0; i < count; ++i) rules[i] = find_and_fetch(map, burst[i]);
  for (size_t i = 0; i < count; ++i) hits |= finish(burst[i], rules[i]) << i;
  return hits;
}

// 8. Four packets to a turn. The compiler writes the code for those left over.
[[TUNED]] Hits unrolled(const SwissMap& map, Burst burst) {
  const size_t count = burst.size();
  std::array<const Rule*, kLongestBurst> rules;
  Hits hits = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i) map.prefetch(key_of(burst[i]));
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i) rules[i] = find_and_fetch(map, burst[i]);
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i) hits |= finish(burst[i], rules[i]) << i;
  return hits;
}

// 9 and 10. A table made for the job: see flow_table.h.
[[gnu::target("avx2,bmi,bmi2")]] Hits own(const FlowTable& table, Burst burst) {
  return table.process(burst);
}

std::vector<Step> packets::ladder(const std::vector<Flow>& flows) {
  const auto nodes = std::make_shared<NodeMap>(flows.size());
  const auto flat = std::make_shared<SwissMap>();
  const auto small = std::make_shared<FlowTable>(flows.size(), Pages::kDefault);
  const auto huge = std::make_shared<FlowTable>(flows.size(), Pages::kHuge);
  flat->reserve(flows.size());
  for (const auto& [key, rule] : flows) nodes->insert_or_assign(key, rule);
  for (const auto& [key, rule] : flows) flat->insert_or_assign(key, rule);
  for (const auto& [key, rule] : flows) small->assign(key, rule);
  for (const auto& [key, rule] : flows) huge->assign(key, rule);

  std::vector<Step> steps;
  const auto add = [&](auto name, auto label, auto process, const auto& table) {
    const auto bound = [=](Burst burst) { return process(*table, burst); };
    steps.push_back({name, label, bound, table.get()});
  };
  add("NaiveUnorderedMap", "1 Naive", naive, nodes);
  add("InlinedUnorderedMap", "2 Inlined", inlined, nodes);
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) {
    return steps;
  }
  add("CompilerFlags", "3 Compiler flags", with_flags, nodes);
  add("Avx2", "4 AVX2 by hand", with_avx2, nodes);
  if (__builtin_cpu_supports("avx512vl")) {
    add("Avx512", "5 AVX-512 by hand", with_avx512, nodes);
  }
  add("AbslFlatHashMap", "6 Swiss table", swiss, flat);
  add("Bursts", "7 Bursts and prefetch", in_stages, flat);
  add("Unrolled", "8 Unrolled", unrolled, flat);
  add("OwnTable", "9 Our own table", own, small);
  add("HugePages", "10 On huge pages", own, huge);
  return steps;
}
