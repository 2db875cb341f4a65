#include "encoded/expression.h"

#include "encoded/decode.h"
#include "encoded/pieces.h"

namespace kindling {

EncodedExpression::EncodedExpression(const fusion::Program& program, Wholes shape)
    : program_(program), constants_(program.constants.begin(), program.constants.end()) {
  program_.constants = constants_;
  for (int place = 0; place < program.tensorCount; ++place)
    tensors_.push_back(program.tensors[place]->broadcast(shape));
}

bool EncodedExpression::suits(const fusion::Program& program) {
  return std::any_of(program.tensors, program.tensors + program.tensorCount,
                     [](const View* tensor) { return tensor->encoding(); });
}

const View& EncodedExpression::model() const {
  return *std::ranges::max_element(tensors_, {}, [](const View& view) {
    return std::pair(view.encoding() != nullptr, view.distinctCount());
  });
}

View EncodedExpression::allocate(const Cell& cell) const {
  const auto rank = static_cast<size_t>(model().rank);
  Extents strides{};
  int64_t count[] = {1};
  for (const int dim : fastestFirst(model()))
    strides[dim] = std::exchange(count[0], count[0] * cell.size[dim]);
  return View::allocate(program_.dtype(), count, nullptr)
      .restrided({cell.size.data(), rank}, {strides.data(), rank});
}

void EncodedExpression::compute(const Execution& execution, const View& output, const Cell& cell,
                                bool mayBeRepeated) const {
  std::vector<View> parts;
  for (const View& tensor : tensors_)
    parts.push_back(decoded(execution, partOf(tensor, cell), mayBeRepeated));
  fusion::Program program = program_;
  for (size_t place = 0; place < parts.size(); ++place) program.tensors[place] = &parts[place];
  fusion::run(execution, program, output);
  for (const View& part : parts) part.checkIntact();
}

namespace {

// Numbers that are worked out from those that are stored, such as by a scale and an offset.
class Computed : public Encoding {
 public:
  Computed(Wholes shape, DType dtype, std::unique_ptr<const EncodedExpression> expression)
      : Encoding({dtype, shape, chunksFollowing(expression->model())}), expression_(std::move(expression)) {}

  Decoded decode(const Request& request) const override {
    Decoded result = request.allocate(request.wanted);
    expression_->compute(request.execution, result.elements, request.wanted, request.mayBeRepeated);
    return result;
  }

 private:
  const std::unique_ptr<const EncodedExpression> expression_;
};

using fusion::Operand;

void encodeFused(Call& call, int64_t target, Wholes shape, Wholes steps, Reals constants,
                 Stored<In<Any>> first, Operand second, Operand third, Operand fourth, Operand fifth,
                 Operand sixth, Operand seventh) {
  using fusion::viewOf;
  const fusion::Program program(steps, constants,
                                {&first.view, viewOf(second), viewOf(third), viewOf(fourth), viewOf(fifth),
                                 viewOf(sixth), viewOf(seventh)});
  for (int place = 0; place < program.tensorCount; ++place) kept(*program.tensors[place]);
  install(call, target,
          std::make_shared<Computed>(shape, program.dtype(),
                                     std::make_unique<EncodedExpression>(program, shape)));
}

const Entry entry("encodeFused", "target shape steps constants first second third fourth fifth sixth seventh",
                  Device::Cpu, encodeFused);

}  // namespace
}  // namespace kindling
