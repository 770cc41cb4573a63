// The same messages, given to our session and to QuickFIX's, must get the same answers.
#include <doctest/doctest.h>

#include <random>

#include "desk.h"
#include "quickfix_peer.h"

#ifdef WITH_QUICKFIX
namespace {

const std::string kLogon = "98=0|108=30|";
const std::string kReset = kLogon + "141=Y|";
const std::vector<int> kCompared = {34, 43, 7, 16, 36, 45, 112, 141, 373};

// Up to our first Logout, after which nothing is answered.
void check_answers(const std::vector<std::string>& script) {
  std::vector<std::string> messages;
  messages.reserve(script.size());
  for (const std::string& fields : script) messages.push_back(sealed(fields));
  const std::vector<std::string> theirs = quickfix_answers(messages);
  Desk desk(false);
  std::string so_far;
  for (size_t at = 0; at < script.size() && !desk.translator.closed(); ++at) {
    so_far += script[at] + "\n";
    CAPTURE(so_far);
    REQUIRE(said(desk.feed(messages[at]), kCompared) == said(replies_in(theirs[at]), kCompared));
  }
}

// Test requests, whose answers show both ends' numbers, among resets, duplicates and gap fills.
std::vector<std::string> random_script(std::mt19937& random) {
  const std::array<std::string, 2> duplicates = {"43=Y|", "43=Y|122=20240131-11:59:00|"};
  std::vector<std::string> script = {headed("A", 1, random() % 2 == 0 ? kLogon : kReset)};
  int next = 2;
  while (script.size() < 20) {
    const std::string& duplicate = duplicates.at(random() % 2);
    const int seen = 1 + static_cast<int>(random() % (next - 1));
    switch (random() % 6) {
      case 0:
        script.push_back(headed("A", random() % 2 == 0 ? 1 : next, kReset));
        next = 2;
        break;
      case 1:
        script.push_back(headed("D", seen, duplicate + kOrder));
        break;
      case 2:
        script.push_back(headed("4", seen, duplicate + "123=Y|36=" + std::to_string(next) + "|"));
        break;
      case 3:
        script.push_back(headed("4", next, duplicate + "123=Y|36=" + std::to_string(next + 3) + "|"));
        next += 3;
        break;
      default:
        script.push_back(headed("1", next++, "112=x|"));
    }
  }
  return script;
}

}  // namespace

TEST_CASE("QuickFIX answers resets, duplicates and gap fills as we do") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) check_answers(random_script(random));
}

TEST_CASE("QuickFIX answers a logon with a high number, and a duplicate from the future, as we do") {
  check_answers({headed("A", 7, kLogon)});
  check_answers({headed("A", 7, kReset), headed("1", 2, "112=x|")});
  check_answers({headed("A", 1, kLogon), headed("0", 2), headed("0", 2, "43=Y|122=20240131-12:00:01|")});
}

TEST_CASE("QuickFIX takes our logon when it still has the numbers of an earlier connection") {
  fix::Session session("ME", fix::kOurName, kNoon);
  session.log_on(std::chrono::seconds(30));
  const auto answers = quickfix_answers({sealed(headed("A", 1, kLogon)), sealed(headed("5", 2)), session.out.bytes});
  CHECK(said(replies_in(answers.back()), {34}) == "35=A 34=1");
}
#endif
