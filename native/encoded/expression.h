// A fused expression some of whose tensors may be encoded, computed a cell at a time.
#pragma once

#include "encoded/encoding.h"
#include "loops/fused.h"

namespace kindling {

class EncodedExpression {
 public:
  // It keeps its own copy of the program's views and constants.
  EncodedExpression(const fusion::Program& program, Wholes shape);
  EncodedExpression(const EncodedExpression&) = delete;

  static bool suits(const fusion::Program& program);

  // The tensor whose chunks a pass should follow, in the expression's shape.
  const View& model() const;
  // `output` has the cell's shape.
  void compute(const Execution& execution, const View& output, const Cell& cell, bool mayBeRepeated) const;
  // New memory for a cell's results, in the model's order.
  View allocate(const Cell& cell) const;

 private:
  fusion::Program program_;
  std::vector<double> constants_;
  std::vector<View> tensors_;
};

}  // namespace kindling
