// The same loop as `translate`, on Boost.Asio.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>

#include "serving.h"

class AsioLoop {
 public:
  static void translate(fix::Translator& translator, Socket client,
                        Socket exchange) {
    AsioLoop loop(translator, client.release(), exchange.release());
    loop.read(loop.client_);
    loop.read(loop.exchange_);
    loop.tick();
    loop.context_.run();
  }

 private:
  using Tcp = boost::asio::ip::tcp;
  using Error = boost::system::error_code;
  struct End {
    Tcp::socket socket;
    std::array<char, 8192> bytes{};
  };

  void read(End& end) {
    const auto then = [this, &end](Error error, size_t size) {
      const std::string_view bytes(end.bytes.data(), size);
      if (&end == &client_) {
        if (error) return context_.stop();
        translator_.from_client(bytes, utc());
      } else {
        if (error) translator_.exchange_failed();
        translator_.from_exchange(bytes, utc());
      }
      flush();
      read(end);
    };
    end.socket.async_read_some(boost::asio::buffer(end.bytes), then);
  }

  void tick() {
    timer_.expires_after(std::chrono::milliseconds(100));
    timer_.async_wait([this](Error) {
      translator_.tick(utc());
      flush();
      tick();
    });
  }

  void flush() {
    if (!write(exchange_, translator_.to_exchange)) translator_.exchange_failed();
    if (!write(client_, translator_.to_client) || translator_.closed()) context_.stop();
  }

  static bool write(End& end, std::string& bytes) {
    Error error;
    if (!bytes.empty()) boost::asio::write(end.socket, boost::asio::buffer(bytes), error);
    bytes.clear();
    return !error;
  }

  AsioLoop(fix::Translator& translator, int client, int exchange)
      : translator_(translator), client_{{context_, Tcp::v4(), client}}, exchange_{{context_, Tcp::v4(), exchange}} {}

  fix::Translator& translator_;
  boost::asio::io_context context_{1};  // It is told that there is one thread.
  End client_, exchange_;
  boost::asio::steady_timer timer_{context_};
};
