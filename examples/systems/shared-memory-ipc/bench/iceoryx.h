// iceoryx 2 as a link: zero-copy, polled, and set to lose nothing.
#pragma once

#include <iceoryx_hoofs/log/logmanager.hpp>
#include <iceoryx_posh/popo/untyped_publisher.hpp>
#include <iceoryx_posh/popo/untyped_subscriber.hpp>
#include <iceoryx_posh/runtime/posh_runtime.hpp>

#include "transports.h"

// Its daemon, which owns all of its memory.
class Roudi {
 public:
  Roudi()
      : child_([] {
          prctl(PR_SET_PDEATHSIG, SIGTERM);
          if (std::freopen("/dev/null", "w", stdout) == nullptr) return;
          execl(ROUDI, ROUDI, "--log-level", "off", "--monitoring-mode", "off", nullptr);
        }) {}
  ~Roudi() { child_.end(SIGTERM); }

 private:
  Child child_;
};

struct Iceoryx {
  size_t size;
  std::string name = fresh_name();

  iox::capro::ServiceDescription join() const {
    static const bool joined = [] {
      iox::log::LogManager::GetLogManager().SetDefaultLogLevel(iox::log::LogLevel::kError,
                                                               iox::log::LogLevelOutput::kHideLogLevel);
      iox::runtime::PoshRuntime::initRuntime({iox::cxx::TruncateToCapacity, fresh_name()});
      return true;
    }();
    static_cast<void>(joined);
    return {"hotpath", "bench", {iox::cxx::TruncateToCapacity, name}};
  }

  struct Sender {
    static iox::popo::PublisherOptions options() {
      iox::popo::PublisherOptions options;
      options.subscriberTooSlowPolicy = iox::popo::ConsumerTooSlowPolicy::WAIT_FOR_CONSUMER;
      return options;
    }
    explicit Sender(const Iceoryx& link) : size(link.size), own(link.join(), options()) {}
    void send(uint64_t value) {
      while (!connected) connected = own.hasSubscribers();
      auto loan = own.loan(size);
      if (loan.has_error()) throw std::runtime_error("iceoryx had no room.");
      write_message({static_cast<std::byte*>(loan.value()), size}, value);
      own.publish(loan.value());
    }
    size_t size;
    iox::popo::UntypedPublisher own;
    bool connected = false;
  };

  struct Receiver {
    static iox::popo::SubscriberOptions options() {
      iox::popo::SubscriberOptions options;
      options.queueFullPolicy = iox::popo::QueueFullPolicy::BLOCK_PRODUCER;
      return options;
    }
    explicit Receiver(const Iceoryx& link) : size(link.size), own(link.join(), options()) {}
    uint64_t receive() {
      for (;; ipc::detail::relax()) {
        auto taken = own.take();
        if (taken.has_error()) continue;
        const uint64_t value = read_message({static_cast<const std::byte*>(taken.value()), size});
        own.release(taken.value());
        return value;
      }
    }
    size_t size;
    iox::popo::UntypedSubscriber own;
  };
};
