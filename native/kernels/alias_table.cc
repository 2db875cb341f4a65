// The table for Walker's alias method, built in one pass by Vose's pairing of light and heavy categories.
#include "loops/call.h"

namespace kindling {
namespace {

// (aliases, shares). `shares` comes in as weights whose mean is 1. Afterwards a draw picks a category evenly,
// keeps it with the probability that is its share, and otherwise takes its alias.
const Routine aliasTable("aliasTable", [](Call& call) {
  const View aliasView = call.output();
  const View shareView = call.output();
  require(aliasView.count() == shareView.count(), "expected as many aliases as shares");
  int64_t* aliases = aliasView.array<int64_t>();
  double* shares = shareView.array<double>();
  const int64_t count = shareView.count();

  // Light categories are stacked from the front, and heavy ones from the back.
  const Scratch<int64_t> scratch(static_cast<size_t>(count));
  int64_t* pending = scratch.data();
  int64_t light = 0, heavy = count;
  const auto poll = [&](int64_t turn) {
    if (turn % kWorkBetweenPolls == 0) call.execution.stop.check();
  };
  for (int64_t category = 0; category < count; ++category) {
    poll(category);
    aliases[category] = category;
    pending[shares[category] < 1 ? light++ : --heavy] = category;
  }
  for (int64_t turn = 0; light > 0 && heavy < count; ++turn) {
    poll(turn);
    const int64_t taker = pending[--light], giver = pending[heavy];
    aliases[taker] = giver;
    shares[giver] -= 1 - shares[taker];
    if (shares[giver] < 1) pending[light++] = pending[heavy++];
  }
  // What is left differs from 1 by rounding alone.
  for (int64_t category = 0; category < count; ++category) {
    poll(category);
    if (aliases[category] == category) shares[category] = 1;
  }
});

}  // namespace
}  // namespace kindling
