// QuickFIX, behind an interface that a later C++ can include.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// Checks an order's length and checksum, reads the fields that ours does, and
// returns the same digest of them as `digest_of`.
uint64_t quickfix_parse(const std::string& bytes);

// Logs on, buys 7,500 AAA at 101.25, asks for the fills again, waits for a
// heartbeat and logs out. Returns the fields of every message that it took.
std::vector<std::map<int, std::string>> quickfix_trade(int port);

// Gives each message in turn to one session of QuickFIX's, which accepts ME as
// TRANSLATOR. Returns the bytes with which it answered each. After a logout,
// the next message comes on a new connection.
std::vector<std::string> quickfix_answers(const std::vector<std::string>& messages);
