import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeOnEachInstructionSet } from "../testing/instruction-sets.ts";

describeOnEachInstructionSet(() => {
  test.each(["uint8", "int16", "float32", "float64"])("a copy of %s follows any two strides", (dtype) => {
    const values = Array.from({ length: 2000 }, (_, place) => place % 251);
    const storage = torch.tensor(values, dtype);
    const wrong = [];
    for (const rows of [1, 2, 3, 9]) {
      for (const columns of [2, 3, 4, 5, 8, 9, 16, 17, 32, 33, 47]) {
        for (const strides of [0, 1, 200].flatMap((row) =>
          [0, 1, 2, 3, 4, 5].map((column) => [row, column]),
        )) {
          // It ends with the storage, so the sanitizer sees a read too far.
          const start = values.length - 1 - (rows - 1) * strides[0] - (columns - 1) * strides[1];
          const view = storage.asStrided([rows, columns], strides, start);
          const wanted = Array.from({ length: rows }, (_, row) =>
            Array.from(
              { length: columns },
              (_, column) => values[start + row * strides[0] + column * strides[1]],
            ),
          );
          const padded = torch.full([rows * columns + 32], 255, { dtype });
          padded
            .narrow(0, 0, rows * columns)
            .view(rows, columns)
            .copy_(view);
          const isRight =
            String(padded.tolist()) === String([...wanted, ...Array(32).fill(255)]) &&
            String(view.flip(1).tolist()) === String(wanted.map((line) => line.toReversed()));
          if (!isRight) wrong.push({ rows, columns, strides });
        }
      }
    }
    expect(wrong).toEqual([]);
  });
});
