#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <map>
#include <random>

#include "flow_table.h"
#include "traffic.h"

using namespace packets;

namespace {

// Written from the header's layout, with none of the library's code.
using Fields = std::vector<uint8_t>;
Fields fields_of(const Header& header) {
  Fields fields(header.begin() + 12, header.begin() + 24);
  fields.push_back(header[9]);
  return fields;
}

Hits by_the_book(const std::map<Fields, Rule>& rules, Burst burst) {
  Hits hits = 0;
  for (size_t i = 0; i < burst.size(); ++i) {
    const auto found = rules.find(fields_of(burst[i]));
    if (found == rules.end()) continue;
    hits += Hits{1} << i;
    for (size_t at = 0; at < 32; ++at) {
      burst[i][at] &= found->second.keep[at];
      burst[i][at] |= found->second.set[at];
    }
  }
  return hits;
}

Header noise(std::mt19937_64& random) {
  Header bytes;
  for (uint8_t& byte : bytes) byte = random();
  return bytes;
}

}  // namespace

TEST_CASE("every step rewrites as the book does, for any rule and burst size") {
  std::mt19937_64 random(1);
  for (const size_t count : {0, 1, 15, 16, 3000}) {
    std::vector<Header> known;
    std::vector<Flow> flows;
    std::map<Fields, Rule> rules;
    for (size_t i = 0; i < count; ++i) {
      known.push_back(noise(random));
      flows.push_back({key_of(known[i]), {noise(random), noise(random)}});
      rules[fields_of(known[i])] = flows[i].rule;
    }
    const std::vector<Step> steps = ladder(flows);
    for (size_t turn = 0; turn < 20 * (kLongestBurst + 1); ++turn) {
      std::vector<Header> sent(turn % (kLongestBurst + 1));
      for (Header& header : sent) {
        // Zeros are the key of a free slot. A flipped bit may be in the key.
        if (count > 0 && random() % 9 != 0) header = known[random() % count];
        if (random() % 3 == 0) header[random() % 32] ^= 1U << random() % 8;
      }
      std::vector<Header> wanted = sent;
      const Hits hits = by_the_book(rules, wanted);
      for (const Step& step : steps) {
        CAPTURE(step.name);
        std::vector<Header> got = sent;
        REQUIRE(step.process(got) == hits);
        REQUIRE((got == wanted));
      }
    }
  }
}

TEST_CASE("the table agrees with a map through random changes, up to full") {
  std::mt19937_64 random(2);
  constexpr size_t kCapacity = 400;
  // Half of the keys want the first bucket, which overflows past counting.
  std::vector<Header> pool;
  while (pool.size() < 1200) {
    const Header header = noise(random);
    const bool first = KeyHash{}(key_of(header)) < UINT64_MAX / 64;
    if (first || pool.size() >= 600) pool.push_back(header);
  }
  FlowTable table(kCapacity);
  std::map<Fields, Rule> rules;
  int refusals = 0;
  for (int turn = 0; turn < 40'000; ++turn) {
    Header header = pool[random() % (turn < 10'000 ? 600 : pool.size())];
    const Key key = key_of(header);
    const Rule rule{pool[random() % 5], noise(random)};
    if (random() % 8 < (turn / 5000 % 2 == 0 ? 1U : 7U)) {
      REQUIRE(table.erase(key) == (rules.erase(fields_of(header)) == 1));
      REQUIRE(!table.find(key));
    } else if (rules.size() < kCapacity || rules.contains(fields_of(header))) {
      table.assign(key, rule);
      rules[fields_of(header)] = rule;
      REQUIRE((table.find(key) == rule));
    } else {
      REQUIRE_THROWS_WITH(table.assign(key, rule), "the flow table is full");
      ++refusals;
    }
    std::array<Header, 2> got = {header, pool[random() % pool.size()]};
    std::array<Header, 2> wanted = got;
    REQUIRE(table.process(got) == by_the_book(rules, wanted));
    REQUIRE((got == wanted));
    REQUIRE(table.size() == rules.size());
  }
  CHECK(refusals > 0);
}

TEST_CASE("past a limit, the table refuses") {
  std::vector<Header> burst(kLongestBurst + 1);
  CHECK_THROWS_AS(FlowTable(1).process(burst), std::length_error);
  CHECK_THROWS_AS(FlowTable(SIZE_MAX), std::length_error);
}

TEST_CASE("the made-up traffic has strangers, and bursts of every size") {
  const Outcome outcome = outcome_of(ladder(make_flows(500))[0], {500, 1}, 20'000);
  CHECK(outcome.hits == doctest::Approx(18'000).epsilon(0.02));
  std::map<size_t, int> sizes;
  Traffic traffic(500, 1);
  for (const Burst burst : traffic.receive(20'000)) ++sizes[burst.size()];
  CHECK(sizes.size() == kLongestBurst);
}
