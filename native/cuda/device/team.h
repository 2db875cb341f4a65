// The threads of a block that work on one line together.
#pragma once

namespace kindling::cuda {

class Team {
 public:
  // `block` counts the blocks among which the lines are shared out.
  __forceinline__ Team(const Teams& teams, int64_t block) : lanes(static_cast<int>(teams.lanes)) {
    const int perBlock = kBlockThreads / lanes, thread = threadIdx.x;
    lane = teams.isAcross ? thread / perBlock : thread % lanes;
    line = block * perBlock + (teams.isAcross ? thread % perBlock : thread / lanes);
    hasLine = line < teams.lines;
    spacing_ = teams.isAcross ? perBlock : 1;
  }

  // Gives every lane the merger of all their states. Each thread of the block must call it, with a line or
  // without.
  template <class State>
  __forceinline__ State merged(State state, auto merge) const {
    __shared__ State states[kBlockThreads];
    if (lanes == 1) return state;
    states[threadIdx.x] = state;
    __syncthreads();
    for (int half = lanes / 2; half > 0; half /= 2) {
      if (lane < half) merge(states[threadIdx.x], states[threadIdx.x + half * spacing_]);
      __syncthreads();
    }
    state = states[threadIdx.x - lane * spacing_];
    __syncthreads();
    return state;
  }

  const int lanes;
  int lane;
  int64_t line;
  bool hasLine;

 private:
  int spacing_;
};

}  // namespace kindling::cuda
