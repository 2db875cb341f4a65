// The table for Walker's alias method, built in one pass by Vose's pairing of light and heavy categories.
#include "loops/entry.h"

namespace kindling {
namespace {

// The shares come in as weights whose mean is 1. Afterwards a draw picks a category evenly,
// keeps it with the probability that is its share, and otherwise takes its alias.
void aliasTable(const Execution& execution, Out<int64_t> aliasTensor, Out<double> shareTensor) {
  require(aliasTensor.count() == shareTensor.count(), "expected as many aliases as shares");
  int64_t* aliases = aliasTensor.array();
  double* shares = shareTensor.array();
  const int64_t count = shareTensor.count();

  // Light categories are stacked from the front, and heavy ones from the back.
  const Scratch<int64_t> scratch(static_cast<size_t>(count));
  int64_t* pending = scratch.data();
  int64_t light = 0, heavy = count;
  const auto poll = [&](int64_t turn) {
    if (turn % kWorkBetweenPolls == 0) execution.stop.check();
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
}

const Entry aliasTableEntry("aliasTable", "aliases shares", Device::Cpu, aliasTable);

}  // namespace
}  // namespace kindling
