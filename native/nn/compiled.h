// A native step of torch.nn pairs an entry, which checks shapes and shares out the work, with a table of
// inner loops that is compiled for each instruction set. Work is cut by shape alone, and partial sums are
// joined in float64, so no result depends on the number of threads.
#pragma once

#include <atomic>

#include "loops/kernel_set.h"

namespace kindling {

// A struct of pointers to inner loops, as compiled for each instruction set. A KernelFamily defines it, and
// an entry asks for the current one.
template <class Loops>
class Compiled {
 public:
  static void define(const KernelSet& set, const Loops& loops) {
    first_.store(new Node{&set, loops, first_.load()});
  }

  static const Loops& current() {
    const KernelSet* set = &KernelSet::current();
    const Node* node = first_.load();
    while (node->set != set) node = node->next;
    return node->loops;
  }

 private:
  // Like the sets, these are made one at a time and never destroyed.
  struct Node {
    const KernelSet* set;
    Loops loops;
    const Node* next;
  };
  static inline std::atomic<const Node*> first_{nullptr};
};

}  // namespace kindling
