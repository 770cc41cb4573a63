#include "quickfix_peer.h"

#include <quickfix/Application.h>
#include <quickfix/MessageStore.h>
#include <quickfix/Session.h>
#include <quickfix/SessionFactory.h>
#include <quickfix/SessionSettings.h>
#include <quickfix/SocketInitiator.h>
#include <quickfix/fix44/NewOrderSingle.h>

#include <cmath>
#include <condition_variable>
#include <exception>
#include <mutex>

namespace {

template <typename Field>
auto value_of(const FIX::FieldMap& fields) {
  Field field;
  fields.getField(field);
  return field.getValue();
}

class Trader : public FIX::NullApplication {
 public:
  using Received = std::vector<std::map<int, std::string>>;

  // Until it has taken that many of that type, or it is plain that it will not.
  Received await(const std::string& type, int count) {
    std::unique_lock<std::mutex> lock(mutex_);
    changed_.wait_for(lock, std::chrono::seconds(20), [&] { return counts_[type] >= count; });
    return received_;
  }

 private:
  void onLogon(const FIX::SessionID& session) override {
    FIX44::NewOrderSingle order(FIX::ClOrdID("q-1"), FIX::Side(FIX::Side_BUY), FIX::TransactTime(),
                                FIX::OrdType(FIX::OrdType_LIMIT));
    order.set(FIX::Symbol("AAA"));
    order.set(FIX::OrderQty(7500));
    order.set(FIX::Price(101.25));
    FIX::Session::sendToTarget(order, session);
  }
  void fromAdmin(const FIX::Message& message, const FIX::SessionID&) noexcept override { keep(message); }
  void fromApp(const FIX::Message& message, const FIX::SessionID& session) noexcept override {
    // It then takes both fills to have been lost, which the next heartbeat shows. The number is set here because
    // QuickFIX adds one to it when this returns, and another thread would race with that.
    try {
      if (keep(message) == 2) FIX::Session::lookupSession(session)->setNextTargetMsgSeqNum(1);
    } catch (const FIX::IOException&) {
      std::terminate();  // Its store is in memory, and cannot fail.
    }
  }

  // Returns how many of its type have come.
  int keep(const FIX::Message& message) {
    const std::lock_guard<std::mutex> lock(mutex_);
    received_.emplace_back();
    for (const auto& field : message.getHeader()) received_.back()[field.getTag()] = field.getString();
    for (const auto& field : message) received_.back()[field.getTag()] = field.getString();
    changed_.notify_all();
    return ++counts_[received_.back()[FIX::FIELD::MsgType]];
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::string, int> counts_;
  Received received_;
};

// Stands for the socket, and keeps what QuickFIX writes to it.
struct Connection : FIX::Responder {
  bool send(const std::string& message) override {
    written += message;
    return true;
  }
  void disconnect() override {}

  std::string written;
};

}  // namespace

uint64_t quickfix_parse(const std::string& bytes) {
  static FIX::Message message;  // Used again, which is its quickest way.
  message.setString(bytes, true);
  value_of<FIX::TransactTime>(message);
  const int letters = value_of<FIX::Side>(message) + value_of<FIX::OrdType>(message) + value_of<FIX::TimeInForce>(message);
  return message.getField(FIX::FIELD::ClOrdID).size() + message.getField(FIX::FIELD::Symbol).size() + letters +
         std::llround(value_of<FIX::OrderQty>(message)) + std::llround(value_of<FIX::Price>(message) * 1e8);
}

std::vector<std::map<int, std::string>> quickfix_trade(int port) {
  std::istringstream text(
      "[SESSION]\nConnectionType=initiator\nBeginString=FIX.4.4\nSenderCompID=QUICKFIX\nTargetCompID=TRANSLATOR\n"
      "StartTime=00:00:00\nEndTime=00:00:00\nHeartBtInt=1\nUseDataDictionary=N\nSocketConnectHost=127.0.0.1\n"
      "SocketConnectPort=" + std::to_string(port) + "\n");
  const FIX::SessionSettings settings(text);
  Trader trader;
  FIX::MemoryStoreFactory store;
  FIX::SocketInitiator initiator(trader, store, settings);
  initiator.start();
  trader.await("8", 4);
  initiator.stop();
  return trader.await("5", 1);
}

std::vector<std::string> quickfix_answers(const std::vector<std::string>& messages) {
  // The messages' times are not today's, so their age is not checked.
  std::istringstream text(
      "[SESSION]\nConnectionType=acceptor\nBeginString=FIX.4.4\nSenderCompID=TRANSLATOR\nTargetCompID=ME\n"
      "StartTime=00:00:00\nEndTime=00:00:00\nUseDataDictionary=N\nCheckLatency=N\n");
  const FIX::SessionSettings settings(text);
  const FIX::SessionID id("FIX.4.4", "TRANSLATOR", "ME");
  FIX::NullApplication application;
  FIX::MemoryStoreFactory store;
  FIX::SessionFactory factory(application, store, nullptr);
  FIX::Session* session = factory.create(id, settings.get(id));
  Connection connection;
  std::vector<std::string> answers;
  for (const std::string& message : messages) {
    session->setResponder(&connection);
    session->next(message, FIX::UtcTimeStamp());
    answers.push_back(connection.written);
    connection.written.clear();
  }
  factory.destroy(session);
  return answers;
}
