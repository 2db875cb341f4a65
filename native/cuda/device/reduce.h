// Runs a reducer of kernels/. How elements are grouped depends on shapes and strides alone, so a result is
// the same on every run and every card.
#pragma once

#include "cuda/device/elements.h"
#include "cuda/device/team.h"

namespace kindling::cuda {

// Operand 0 is the output, and term(addresses) gives an element.
template <class Reducer, class Output, int kOperands>
__forceinline__ void reduce(const Operands& operands, const Reduction& plan, auto term) {
  using State = typename Reducer::State;
  // Several loads are started before the first is waited for.
  constexpr int kAtOnce = 4;
  const Teams& teams = plan.teams;
  const int64_t chunks = plan.isMerging ? 1 : plan.chunks, chunk = blockIdx.x % chunks;
  const Team team(teams, blockIdx.x / chunks);
  const auto line = Addresses<kOperands>(operands).moved(plan.kept, team.line);
  State* const states = static_cast<State*>(plan.states) + team.line * plan.chunks;

  const int64_t chunkLength = divideUp(divideUp(teams.length, chunks), team.lanes) * team.lanes;
  const int64_t end = team.hasLine ? std::min(teams.length, (chunk + 1) * chunkLength) : 0;
  int64_t position = chunk * chunkLength + team.lane;
  State state = Reducer::initial();
  if (plan.isMerging) {
    for (; position < end; position += team.lanes) Reducer::merge(state, states[position]);
  }
  for (; plan.reduced.rank == 1 && position + (kAtOnce - 1) * team.lanes < end;
       position += kAtOnce * team.lanes) {
    decltype(term(line)) values[kAtOnce];
#pragma unroll
    for (int turn = 0; turn < kAtOnce; ++turn) {
      auto at = line;
      at.advance(plan.reduced, 0, position + turn * team.lanes);
      values[turn] = term(at);
    }
#pragma unroll
    for (int turn = 0; turn < kAtOnce; ++turn)
      Reducer::step(state, valueOf(values[turn]), position + turn * team.lanes);
  }
  for (; position < end; position += team.lanes)
    Reducer::step(state, valueOf(term(line.moved(plan.reduced, position))), position);

  state = team.merged(state, [](State& own, State other) { Reducer::merge(own, other); });
  if (!team.hasLine || team.lane != 0) return;
  if (chunks > 1) {
    states[chunk] = state;
  } else {
    *reinterpret_cast<Output*>(line.of[0]) =
        convert<Output>(Reducer::finish(state, plan.folded, plan.parameter));
  }
}

}  // namespace kindling::cuda
