#include "inspect/tile.h"

#include "inspect/walk.h"

namespace kindling {

void copyTile(const Operand& operand, const View& output) {
  require(output.hasShapeOf(operand.first()), "a tile must have the shape of its view");
  output.requireContiguous();
  if (operand.isDifference()) output.requireType(operand.isComplex() ? DType::Complex128 : DType::Float64);

  const Walk walk(operand, {.readsRepeats = true});
  const int64_t size = bytesOf(output.dtype);
  Block spare;
  for (int64_t number = 0; number < walk.pieceCount(); ++number) {
    walk.forEachPortion(walk.piece(number), [&](const Portion& portion) {
      const Patch& source = portion.patches[0];
      const Patch target{output.bytes() + portion.position * size, output.dtype, source.columns,
                         portion.columnPositions * size,           source.rows,  portion.rowPositions * size};
      scatterPatch(target,
                   operand.isDifference() ? operand.differences(portion, spare)
                                          : operand.elements(portion, 0, output.dtype, spare),
                   output.dtype);
    });
  }
  operand.checkIntact();
}

}  // namespace kindling
