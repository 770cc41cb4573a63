// The session rules, after FIX 4.4's own list of test cases.
#include <doctest/doctest.h>

#include "desk.h"

using namespace std::chrono_literals;

namespace {
const std::string kAgain = "43=Y|122=20240131-11:59:00|";
const std::string kReset = "98=0|108=30|141=Y|";
}

TEST_CASE("a logon is answered, and so is a logout") {
  Desk desk(false);
  CHECK(said(desk.send("A", "98=0|108=7|141=Y|"), {34, 56, 108, 141}) == "35=A 34=1 56=ME 108=7 141=Y");
  CHECK(said(desk.send("1", "112=hello|"), {112}) == "35=0 112=hello");
  CHECK(said(desk.send("5")) == "35=5");
  CHECK(desk.translator.closed());
}

TEST_CASE("whoever does not begin with a good logon is cut off") {
  const std::string logon = headed("A", 1, "98=0|108=30|");
  for (const auto& [bytes, answer] : std::vector<std::pair<std::string, std::string>>{
           {sealed(headed("D", 1, kOrder)), ""},
           {"GET / HTTP/1.1\r\n", ""},
           {sealed(with(logon, "TRANSLATOR", "OTHER")), ""},
           {sealed(logon, 0, "FIX.4.2"), "35=5"},
           {sealed(with(logon, "108=30|", "")), "35=5"},
           {sealed(with(logon, "98=0", "98=1")), "35=5"}}) {
    Desk desk(false);
    CHECK(said(desk.feed(bytes)) == answer);
    CHECK(desk.translator.closed());
  }
  Desk silent(false);
  silent.translator.tick(kNoon + 10s);
  CHECK(silent.translator.closed());
}

TEST_CASE("silence brings a heartbeat, then a test request, then the end") {
  Desk desk;
  const auto after = [&](std::chrono::seconds time) {
    desk.translator.tick(kNoon + time);
    return said(desk.replies());
  };
  CHECK(after(29s) == "");
  CHECK(after(30s) == "35=0");
  CHECK(after(36s) == "35=1");
  CHECK(after(60s) == "");
  CHECK(after(72s) == "35=5");
  CHECK(desk.translator.closed());
}

TEST_CASE("a garbled message is ignored, and asked for again once the gap shows") {
  const std::string order = headed("D", 2, kOrder);
  for (const std::string& garbled : {with(sealed(order), "38=100", "38=900"), sealed(order, -1), sealed(order, 20),
                                     sealed(order, 9000), sealed(with(order, "35=D|34=2|", "34=2|35=D|"))}) {
    Desk desk;
    CHECK(said(desk.feed(garbled)) == "");
    CHECK(said(desk.feed(sealed(headed("0", 3)) + sealed(headed("0", 4))), {7, 16}) == "35=2 7=2 16=0");
    CHECK(said(desk.feed(sealed(headed("D", 2, kAgain + kOrder))), {32}) == "35=8 32=100");
    CHECK(said(desk.feed(sealed(headed("4", 3, kAgain + "123=Y|36=5|")) + sealed(headed("1", 5, "112=x|")))) == "35=0");
  }
}

TEST_CASE("a number that has been seen is ignored if it says so, and otherwise fatal") {
  Desk desk;
  desk.send("D", kOrder);
  CHECK(said(desk.feed(sealed(headed("D", 2, kAgain + kOrder)))) == "");
  CHECK(said(desk.feed(sealed(headed("D", 2, kOrder))), {58}) == "35=5 58=MsgSeqNum is too low");
}

TEST_CASE("a duplicate needs its original's time, unless it is a gap fill") {
  Desk desk;
  desk.send("D", kOrder);
  CHECK(said(desk.feed(sealed(headed("D", 2, "43=Y|" + kOrder))), {45, 371, 373}) == "35=3 45=2 371=122 373=1");
  CHECK(said(desk.feed(sealed(headed("4", 3, "43=Y|123=Y|36=9|")) + sealed(headed("1", 9, "112=x|")))) == "35=0");
}

TEST_CASE("a duplicate may not be older than its original, by even a millisecond") {
  const auto answer = [](const std::string& sent, const std::string& original) {
    const std::string duplicate = with(headed("0", 1), "12:00:00|", sent + "|43=Y|122=20240131-" + original + "|");
    return said(Desk().feed(sealed(duplicate)), {371, 373});
  };
  CHECK(answer("12:00:00.100", "12:00:00.101") == "35=3 371=122 373=10; 35=5");
  CHECK(answer("12:00:00.100", "12:00:00.100") == "");
  CHECK(answer("12:00:00", "12:00:00.500") == "");
}

TEST_CASE("a logon can start both ends' numbers again, in the middle of a session") {
  Desk desk;
  desk.send("D", with(kOrder, "11=a", "11=before"));
  CHECK(said(desk.feed(sealed(headed("0", 50)))) == "35=2");
  desk.next = 1;
  CHECK(said(desk.send("A", kReset), {34, 141}) == "35=A 34=1 141=Y");
  CHECK(said(desk.send("D", with(kOrder, "11=a", "11=after")), {34, 11}) == "35=8 34=2 11=after");
  CHECK(said(desk.send("2", "7=2|16=0|"), {34, 11}) == "35=8 34=2 11=after");
  CHECK(said(desk.feed(sealed(headed("0", 9))), {7}) == "35=2 7=4");
}

TEST_CASE("a duplicate of such a logon, or somebody else's, starts nothing again") {
  Desk desk;
  desk.send("D", kOrder);
  CHECK(said(desk.feed(sealed(headed("A", 1, kAgain + kReset)) + sealed(headed("D", 2, kAgain + kOrder)))) == "");
  CHECK(said(desk.feed(sealed(with(headed("A", 1, kReset), "49=ME", "49=YOU"))), {34}) == "35=3 34=3; 35=5 34=4");
}

TEST_CASE("the end that began answers a request for new numbers, but not the answer to its own") {
  fix::Session session(fix::kOurName, "ME", kNoon);
  session.log_on(30s);
  CHECK(said(replies_in(std::exchange(session.out.bytes, "")), {141}) == "35=A 141=Y");
  const auto answer = [&](const std::string& fields) {
    session.receive(sealed(fields), kNoon, [](fix::Message&) {});
    return said(replies_in(std::exchange(session.out.bytes, "")), {34, 141});
  };
  CHECK(answer(headed("A", 1, kReset)) == "");
  CHECK(answer(headed("1", 2, "112=x|")) == "35=0 34=2");
  CHECK(answer(headed("A", 1, kReset)) == "35=A 34=1 141=Y");
}

TEST_CASE("a reset may go forward but not back, whatever its own number") {
  Desk desk;
  CHECK(said(desk.feed(sealed(headed("4", 99, "36=10|")) + sealed(headed("1", 10, "112=x|")))) == "35=0");
  CHECK(said(desk.feed(sealed(headed("4", 1, "36=5|"))), {373}) == "35=3 373=5");
}

TEST_CASE("fills are sent again, and gap fills stand for the rest") {
  Desk desk;
  desk.send("D", kOrder);
  desk.send("1", "112=x|");
  CHECK(said(desk.send("2", "7=1|16=0|"), {34, 43, 36, 32}) == "35=4 34=1 43=Y 36=2; 35=8 34=2 43=Y 32=100; 35=4 34=3 43=Y 36=4");
  for (int order = 0; order < 1100; ++order) desk.send("D", with(kOrder, "38=100", "38=1"));
  const std::vector<Reply> again = desk.send("2", "7=1|16=0|");
  CHECK(again.size() == 1025);
  CHECK(again.at(0).at(36) == again.at(1).at(34));
}

TEST_CASE("a bad field is rejected with its tag and the reason, and takes its number") {
  for (const auto& [from, to, answer] : std::vector<std::array<std::string, 3>>{
           {"55=AAA|", "", "371=55 373=1"},
           {"44=10.5|", "", "371=44 373=1"},
           {"55=AAA", "55=", "371=55 373=4"},
           {"54=1", "54=Z", "371=54 373=5"},
           {"38=100", "38=1.5", "371=38 373=5"},
           {"11=a", "11=" + std::string(65, 'a'), "371=11 373=5"},
           {"44=10.5", "44=1e1", "371=44 373=6"},
           {"60=20240131", "60=20241331", "371=60 373=6"},
           {"11=a|", "95=900|96=x|11=a|", "371=96 373=6"},
           {"38=100|", "38=100|38=200|", "371=38 373=13"},
           {"11=a|", "x=1|11=a|", "373=0"},
           {"11=a|", "4294967307=a|", "373=0"},
           {"11=a|", "43=Y|11=a|", "371=122 373=1"}}) {
    Desk desk;
    CHECK(said(desk.send("D", with(kOrder, from, to)), {45, 371, 373}) == "35=3 45=2 " + answer);
    CHECK(said(desk.send("D", kOrder), {39}) == "35=8 39=2");
  }
}

TEST_CASE("groups, private tags and data that holds a delimiter are passed over") {
  CHECK(said(Desk().send("D", kOrder + "78=2|79=x|79=y|9001=z|354=7|355=|38=999|"), {32}) == "35=8 32=100");
}

TEST_CASE("an unknown type is rejected, and an unsupported one declined") {
  Desk desk;
  CHECK(said(desk.send("*"), {373}) == "35=3 373=11");
  CHECK(said(desk.send("F"), {372, 380}) == "35=j 372=F 380=3");
}

TEST_CASE("the wrong sender, time or version ends the session") {
  const std::string beat = headed("0", 2);
  CHECK(said(Desk().feed(sealed(with(beat, "49=ME", "49=YOU"))), {373}) == "35=3 373=9; 35=5");
  CHECK(said(Desk().feed(sealed(with(beat, "12:00", "11:57"))), {373}) == "35=3 373=10; 35=5");
  CHECK(said(Desk().feed(sealed(beat, 0, "FIX.4.1"))) == "35=5");
  CHECK(said(Desk().feed(sealed(with(beat, "34=2|", "")))) == "35=5");
}
