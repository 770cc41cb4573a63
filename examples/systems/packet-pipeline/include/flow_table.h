// A table of flows in which a packet costs one trip to main memory, and the
// trips of a burst overlap. It is for one thread, and never grows.
#pragma once

#include <emmintrin.h>

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <stdexcept>

#include "packets.h"
#include "pages.h"

namespace packets {

class FlowTable {
  // A flow is one cache line. Its key and rule would not fit, but there are
  // few different masks, so flows share those.
  struct alignas(64) Slot {
    Header set;
    Key key;
    const Header* keep;
  };

  // A byte of each slot's hash, or 0 if it is free. These are kept apart, where
  // they are small enough to stay in the caches.
  static constexpr size_t kWays = 15;
  struct alignas(16) Bucket {
    std::array<uint8_t, kWays> tags;
    uint8_t passed;  // How many flows found it full, and went further.
  };

 public:
  // Throws std::length_error if the burst is longer than kLongestBurst.
  [[gnu::always_inline]] Hits process(Burst burst) const {
    if (burst.size() > kLongestBurst) {
      throw std::length_error("a burst may have 32 packets");
    }
    std::array<Place, kLongestBurst> places;
    for (size_t i = 0; i < burst.size(); ++i) {  // 1. Ask for the tags.
      places[i] = place_of(key_of(burst[i]));
      __builtin_prefetch(&buckets_[places[i].bucket]);
    }

    std::array<const Slot*, kLongestBurst> guesses;
    Hits likely = 0;
    for (size_t i = 0; i < burst.size(); ++i) {  // 2. Ask for the flow.
      const auto [bucket, tag] = places[i];
      const uint32_t ways = matches(buckets_[bucket], tag);
      // No branch, as nobody can predict which packets are strangers.
      const size_t slot = bucket * kWays + std::countr_zero(ways | 1U << kWays);
      guesses[i] = &slots_[slot & -size_t{ways != 0}];
      __builtin_prefetch(guesses[i]);
      likely |= Hits((ways | buckets_[bucket].passed) != 0) << i;
    }

    Hits hits = likely;
    for (; likely != 0; likely &= likely - 1) {  // 3. Check, and rewrite.
      const int i = std::countr_zero(likely);
      const Slot* slot = guesses[i];
      if (slot->keep == nullptr || slot->key != key_of(burst[i])) [[unlikely]] {
        slot = search(key_of(burst[i]));
        if (slot == nullptr) {
          hits &= ~(Hits{1} << i);
          continue;
        }
      }
      rewrite(burst[i], *slot->keep, slot->set);
    }
    return hits;
  }

  explicit FlowTable(size_t capacity, Pages pages = Pages::kHuge)
      : capacity_(checked(capacity)),
        bucket_count_(capacity / kFlowsPerBucket + 1),
        bucket_memory_(bucket_count_ * sizeof(Bucket), pages),
        slot_memory_(bucket_count_ * kWays * sizeof(Slot), pages) {}

  size_t size() const { return size_; }

  std::optional<Rule> find(const Key& key) const {
    const Slot* slot = search(key);
    if (slot == nullptr) return std::nullopt;
    return Rule{*slot->keep, slot->set};
  }

  // Adds a flow, or replaces its rule. Throws std::length_error if it is full.
  void assign(const Key& key, const Rule& rule) {
    Slot* slot = search(key);
    if (slot == nullptr && size_ == capacity_) {
      throw std::length_error("the flow table is full");
    }
    const auto mask = masks_.try_emplace(rule.keep, 0).first;
    ++mask->second;
    if (slot == nullptr) {
      slot = take_slot(place_of(key));
    } else {
      release_mask(*slot);
    }
    *slot = {rule.set, key, &mask->first};
  }

  bool erase(const Key& key) {
    Slot* slot = search(key);
    if (slot == nullptr) return false;
    const size_t index = slot - slots_;
    for (size_t at = place_of(key).bucket; at != index / kWays; at = next(at)) {
      if (buckets_[at].passed != kCountless) --buckets_[at].passed;
    }
    buckets_[index / kWays].tags[index % kWays] = 0;
    release_mask(*slot);
    slot->keep = nullptr;
    --size_;
    return true;
  }

 private:
  // With 9 of 15 in use on average, about one bucket in fifty overflows.
  static constexpr size_t kFlowsPerBucket = 9;
  static constexpr uint8_t kCountless = UINT8_MAX;

  struct Place {
    uint32_t bucket;
    uint32_t tag;
  };

  static size_t checked(size_t capacity) {
    if (capacity <= UINT32_MAX) return capacity;
    throw std::length_error("a flow table holds fewer than 2^32 flows");
  }

  Place place_of(const Key& key) const {
    const uint64_t hash = KeyHash{}(key);
    return {uint32_t((hash >> 32) * bucket_count_ >> 32),
            std::max(uint32_t(hash & 0xFF), 1U)};
  }

  // A bit for each way that has this tag.
  static uint32_t matches(const Bucket& bucket, uint32_t tag) {
    const auto* tags = reinterpret_cast<const __m128i*>(&bucket);
    const __m128i equal = _mm_cmpeq_epi8(*tags, _mm_set1_epi8(char(tag)));
    return _mm_movemask_epi8(equal) & ((1U << kWays) - 1);
  }

  size_t next(size_t at) const { return at + 1 == bucket_count_ ? 0 : at + 1; }

  [[gnu::noinline]] Slot* search(const Key& key) const {
    auto [at, tag] = place_of(key);
    for (size_t tried = 0; tried < bucket_count_; ++tried, at = next(at)) {
      for (auto ways = matches(buckets_[at], tag); ways; ways &= ways - 1) {
        Slot& slot = slots_[at * kWays + std::countr_zero(ways)];
        if (slot.key == key) return &slot;
      }
      if (buckets_[at].passed == 0) break;
    }
    return nullptr;
  }

  Slot* take_slot(Place place) {
    size_t at = place.bucket;
    for (; matches(buckets_[at], 0) == 0; at = next(at)) {
      if (buckets_[at].passed != kCountless) ++buckets_[at].passed;
    }
    const int way = std::countr_zero(matches(buckets_[at], 0));
    buckets_[at].tags[way] = place.tag;
    ++size_;
    return &slots_[at * kWays + way];
  }

  void release_mask(const Slot& slot) {
    const auto mask = masks_.find(*slot.keep);
    if (--mask->second == 0) masks_.erase(mask);
  }

  size_t capacity_;
  size_t bucket_count_;
  size_t size_ = 0;
  Mapping bucket_memory_;
  Mapping slot_memory_;
  Bucket* buckets_ = bucket_memory_.as<Bucket>();
  Slot* slots_ = slot_memory_.as<Slot>();
  std::map<Header, size_t> masks_;  // How many flows use each.
};

}  // namespace packets
